package cmd

import (
	"net"
	"testing"
)

type everyAddress struct{ net.Listener }

func (everyAddress) Addr() net.Addr { return &net.TCPAddr{IP: net.IPv6unspecified, Port: 8080} }

func TestAServerOnEveryAddressIsNamedByOneThatOpens(t *testing.T) {
	if got := localURL(everyAddress{}); got != "http://127.0.0.1:8080" {
		t.Errorf("it is at %s", got)
	}
}
