package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/baize/baize/api"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/internal/replay/history"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/web"
)

// sharedOutput is a command's output, which a server may look at meanwhile.
type sharedOutput struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (s *sharedOutput) Write(more []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.text.Write(more)
}

func (s *sharedOutput) String() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.text.String()
}

func TestReplayWritesEachPageAsItComesAndOutlastsRefusals(t *testing.T) {
	t.Parallel()
	h := ht.Start(t)
	player := h.Join()
	id := h.Begin(player, "deal_tracker", "").ID
	for range 100 {
		h.Play(player, id, `{"type":"record_offer","cents":100000}`)
	}
	for range 60 {
		h.Play(player, id, `{"type":"toggle","cents":100}`)
	}
	last := h.Play(player, id, `{"type":"leave"}`).Version
	h.Sync()
	site := web.New(h.Services(), web.Policy{})
	api.Mount(site, h.Features)

	// replayed has the second page refused once, by when the first must have been written.
	replayed := func(t *testing.T, refusal *web.Problem, inFirstPage string, flags ...string) string {
		var out, said sharedOutput
		refusals := make(chan *web.Problem, 1)
		refusals <- refusal
		close(refusals)
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.FormValue("cursor") == "" || <-refusals == nil {
				site.ServeHTTP(w, r)
				return
			}
			wantText(t, out.String(), inFirstPage)
			w.Header().Set("Retry-After", "1")
			w.WriteHeader(refusal.Status)
			_ = json.NewEncoder(w).Encode(refusal)
		}))
		defer server.Close()
		args := append([]string{"replay", string(id), "--server", server.URL, "--data", t.TempDir()}, flags...)
		if exit := run(t.Context(), args, &out, &said); exit != exitFine {
			t.Fatalf("exit %d: %s", exit, &said)
		}
		wantText(t, said.String(), "a wait of 1s")
		return out.String()
	}

	t.Run("in words", func(t *testing.T) {
		t.Parallel()
		story := replayed(t, &web.Problem{Status: 503, Code: "busy"}, "\n 100  ")
		for version := 1; version <= last; version++ {
			if told := strings.Count(story, fmt.Sprintf("\n%4d  2", version)); told != 1 {
				t.Errorf("move %d is told %d times", version, told)
			}
		}
		wantText(t, story, "The game is over")
	})
	t.Run("as JSON", func(t *testing.T) {
		t.Parallel()
		var whole web.List[replay.Frame]
		for len(whole.Items) < last {
			page, err := h.Reader.Frames(t.Context(), id, replay.Viewer{}, history.Span{From: len(whole.Items) + 1, Limit: last})
			h.Check(err)
			whole.Items = append(whole.Items, page.Items...)
		}
		want, err := json.Marshal(whole)
		h.Check(err)
		if replayed(t, &web.Problem{Status: 429, Code: "rate_limited"}, `{"version":100,`, "--json") != string(want)+"\n" {
			t.Error("the output is not the one list of all the frames")
		}
	})
}
