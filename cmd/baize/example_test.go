package main

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"sync/atomic"
	"testing"
)

func TestTheExampleBot(t *testing.T) {
	if _, err := exec.LookPath("node"); err != nil && os.Getenv("CI") == "" {
		t.Skip("this test needs node")
	}
	t.Parallel()
	target, err := url.Parse(startServer(t, t.TempDir()).url)
	if err != nil {
		t.Fatal(err)
	}
	server := httputil.NewSingleHostReverseProxy(target)
	run := func(between http.HandlerFunc) (string, error) {
		proxy := httptest.NewServer(between)
		defer proxy.Close()
		out, err := exec.CommandContext(t.Context(), "node", "../../examples/bot.mjs", proxy.URL).CombinedOutput()
		return string(out), err
	}

	// The answers to the start and to the first move are lost. Under a new key, a second start
	// would be refused for its spent commitment.
	var requests atomic.Int32
	out, err := run(func(w http.ResponseWriter, r *http.Request) {
		if n := requests.Add(1); n == 2 || n == 4 {
			server.ServeHTTP(httptest.NewRecorder(), r)
			panic(http.ErrAbortHandler)
		}
		server.ServeHTTP(w, r)
	})
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	wantText(t, out, "is over. Net: ", "The revealed seed matches the commitment.")

	out, err = run(func(w http.ResponseWriter, r *http.Request) {
		r.Header.Del("Accept-Encoding")
		honest := httptest.NewRecorder()
		server.ServeHTTP(honest, r)
		w.WriteHeader(honest.Code)
		_, _ = strings.NewReplacer(`"server_seed":"`, `"server_seed":"00`).WriteString(w, honest.Body.String())
	})
	if err == nil || !strings.Contains(out, "Error: The seeds are not the ones agreed on.") {
		t.Errorf("the bot took a false seed: %v\n%s", err, out)
	}
}
