package main

import (
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/baize/baize/internal/replay"
	ht "github.com/baize/baize/internal/server/housetest"
)

// tokenCounter is a server that counts the tokens it is sent, and passes each request to a handler.
type tokenCounter struct {
	*httptest.Server
	handler atomic.Pointer[http.Handler]
	tokens  atomic.Int64
}

func countTokens(t *testing.T, handler http.Handler) *tokenCounter {
	counter := new(tokenCounter)
	counter.handler.Store(&handler)
	counter.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "" {
			counter.tokens.Add(1)
		}
		(*counter.handler.Load()).ServeHTTP(w, r)
	}))
	t.Cleanup(counter.Close)
	return counter
}

func proxyTo(server *process) http.Handler {
	target, _ := url.Parse(server.url)
	return httputil.NewSingleHostReverseProxy(target)
}

func TestCommandsFindTheServerOfTheirFolder(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	server := startServer(t, data, "--beacon", "off")
	export, _ := baize(t, exitFine, "export", "--data", data)
	wantText(t, export, "log_opened")
	baize(t, exitFine, "watch", "--once", "--out", filepath.Join(t.TempDir(), "seen"), "--data", data)
	_, port, _ := net.SplitHostPort(server.url[len("http://"):])
	baize(t, exitFine, "export", "--data", data, "--server", "localhost:"+port)

	server.kill()
	_, said := baize(t, exitUnable, "export", "--data", data)
	wantText(t, said, "no server is running on "+data)

	startServer(t, data, "--beacon", "")
	baize(t, exitFine, "export", "--data", data)
	stranger := countTokens(t, http.NotFoundHandler())
	if err := os.WriteFile(filepath.Join(data, "address"), []byte(stranger.URL), 0o600); err != nil {
		t.Fatal(err)
	}
	_, said = baize(t, exitUnable, "export", "--data", data)
	wantText(t, said, "was sent no token")
	if stranger.tokens.Load() != 0 {
		t.Error("the server that has the noted port was sent a token")
	}
}

func TestATokenThatACommandMakesGoesToItsHouseOnly(t *testing.T) {
	t.Parallel()
	data, otherData := t.TempDir(), t.TempDir()
	public := countTokens(t, http.NotFoundHandler())
	home, other := startServer(t, data, "--beacon", "off", "--public-url", public.URL), startServer(t, otherData, "--beacon", "off")
	otherHouse := countTokens(t, proxyTo(other))
	for name, server := range map[string]*tokenCounter{
		"another house":                   otherHouse,
		"a redirect to this house":        countTokens(t, http.RedirectHandler(home.url+"/healthz", http.StatusTemporaryRedirect)),
		"a proxy that is not the house's": countTokens(t, proxyTo(home)),
	} {
		_, said := baize(t, exitUnable, "export", "--data", data, "--server", server.URL)
		wantText(t, said, "was sent no token", "--token")
		baize(t, exitUnable, "replay", "NOSUCHGAME", "--data", data, "--server", server.URL)
		if server.tokens.Load() != 0 {
			t.Errorf("%s was sent a token", name)
		}
	}

	player := other.api.Join()
	id := string(ht.As[replay.Game](player.Post("/games", `{"kind":"klondike"}`)).ID)
	player.Post("/games/"+id+"/moves", `{"type":"leave"}`).Want(200)
	baize(t, exitFine, "replay", id, "--data", data, "--server", other.url)

	public.handler.Store(new(proxyTo(home)))
	baize(t, exitFine, "export", "--data", data, "--server", public.URL)
	redirecting := http.NewServeMux()
	redirecting.Handle("/healthz", proxyTo(home))
	redirecting.Handle("/", http.RedirectHandler(otherHouse.URL+"/api/v1/admin/log", http.StatusTemporaryRedirect))
	public.handler.Store(new(http.Handler(redirecting)))
	baize(t, exitUnable, "export", "--data", data, "--server", public.URL)
	if otherHouse.tokens.Load() != 0 {
		t.Error("a token followed a redirect")
	}
	baize(t, exitFine, "export", "--data", data, "--server", otherHouse.URL, "--token", staffToken(t, "auditor", "--data", otherData))
}
