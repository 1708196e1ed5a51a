package drand_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/fair"
	"github.com/baize/baize/internal/fair/drand"
)

// Whatever a relay answers, a round has one signature, in one spelling, and one time.
func FuzzAnswer(f *testing.F) {
	const (
		round     = 123
		signature = "b75c69d0b72a5d906e854e808ba7e2accb1542ac355ae486d591aa9d43765482e26cd02df835d3546d23c4b13e0dfc92"
		honest    = `{"round":123,"signature":"` + signature + `"}`
	)
	var next atomic.Pointer[string]
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte(*next.Load())) }))
	f.Cleanup(server.Close)
	for _, answer := range []string{
		honest, strings.ToUpper(honest), strings.Replace(honest, "123", "124", 1), `{"signature":"c0` + strings.Repeat("0", 94) + `"}`, "<html>",
	} {
		f.Add(answer)
	}
	relay := drand.Relays{drand.Relay(server.URL)}
	f.Fuzz(func(t *testing.T, answer string) {
		next.Store(&answer)
		if got, err := relay.Signature(t.Context(), fair.Chain{}, round); err == nil && got != signature || err != nil && answer == honest {
			t.Fatalf("the signature is %q, %v", got, err)
		}
		if at, err := relay.Latest(t.Context(), fair.Chain{}); err == nil && !at.Equal(games.BeaconTime(round)) || err != nil && answer == honest {
			t.Fatalf("the latest round is of %v, %v", at, err)
		}
	})
}
