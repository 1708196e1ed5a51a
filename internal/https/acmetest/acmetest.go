// Package acmetest runs Pebble, Let's Encrypt's test authority, and a name server on loopback. Only tests import it.
package acmetest

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"testing"

	"github.com/letsencrypt/pebble/v2/ca"
	"github.com/letsencrypt/pebble/v2/db"
	"github.com/letsencrypt/pebble/v2/va"
	"github.com/letsencrypt/pebble/v2/wfe"
	"github.com/miekg/dns"
)

// Host is the one name that the authority can look up. It is at 127.0.0.1.
const Host = "games.example"

// Authority is a running Pebble.
type Authority struct {
	Directory string
	// Own is the certificate of Directory, and Root is the one that the authority issues under.
	Own, Root *x509.Certificate
}

// Start runs an authority that sends its challenges to two ports, and whose certificates last for some seconds.
func Start(t testing.TB, httpPort, httpsPort int, seconds uint64) Authority {
	_ = os.Setenv("PEBBLE_VA_NOSLEEP", "1") // t.Setenv would forbid parallel tests
	_ = os.Setenv("PEBBLE_WFE_NONCEREJECT", "0")
	quiet, store := log.New(io.Discard, "", 0), db.NewMemoryStore()
	issuer := ca.New(quiet, store, "", "ecdsa", 0, 1, map[string]ca.Profile{"default": {ValidityPeriod: seconds}})
	front := wfe.New(quiet, store, va.New(quiet, httpPort, httpsPort, false, startNameServer(t), store), issuer, nil, false, false, 0, 0)
	server := httptest.NewTLSServer(front.Handler())
	t.Cleanup(server.Close)
	return Authority{Directory: server.URL + wfe.DirectoryPath, Own: server.Certificate(), Root: issuer.GetRootCert(0).Cert}
}

func startNameServer(t testing.TB) string {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	go dns.ActivateAndServe(listener, nil, dns.HandlerFunc(func(w dns.ResponseWriter, query *dns.Msg) { //nolint:errcheck // it ends with the listener
		answer := new(dns.Msg).SetReply(query)
		if asked := query.Question[0]; asked.Name == Host+"." && asked.Qtype == dns.TypeA {
			answer.Answer = []dns.RR{&dns.A{Hdr: dns.RR_Header{Name: asked.Name, Rrtype: dns.TypeA, Class: dns.ClassINET}, A: net.IPv4(127, 0, 0, 1)}}
		}
		_ = w.WriteMsg(answer)
	}))
	return listener.Addr().String()
}

// Roots has both of the authority's certificates.
func (a Authority) Roots() *x509.CertPool {
	roots := x509.NewCertPool()
	roots.AddCert(a.Own)
	roots.AddCert(a.Root)
	return roots
}

// Transport trusts the authority, and finds every name at 127.0.0.1.
func (a Authority) Transport() *http.Transport {
	dial := func(ctx context.Context, network, address string) (net.Conn, error) {
		_, port, _ := net.SplitHostPort(address) // net/http made it
		return new(net.Dialer).DialContext(ctx, network, "127.0.0.1:"+port)
	}
	return &http.Transport{DialContext: dial, TLSClientConfig: &tls.Config{RootCAs: a.Roots()}, ForceAttemptHTTP2: true, DisableKeepAlives: true}
}
