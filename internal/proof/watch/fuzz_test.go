package watch_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"
	"time"

	"golang.org/x/mod/sumdb/note"
	"golang.org/x/mod/sumdb/tlog"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/internal/proof/audit"
	"github.com/baize/baize/internal/proof/watch"
	"github.com/baize/baize/internal/web/client"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// honestServer has a log of two events. It is given with its key, and a watch file from when it had one event.
func honestServer(t testing.TB) (server client.Client, key string, file []byte) {
	secret, key, err := note.GenerateKey(rand.NewChaCha8([32]byte{}), "baize/test")
	must(t, err)
	signer, err := note.NewSigner(secret)
	must(t, err)
	var tree event.Tree
	tree.Add([]byte("first"), nil)
	first, err := event.Sign(signer, &tree)
	must(t, err)
	tree.Add([]byte("second"), nil)
	second, err := event.Sign(signer, &tree)
	must(t, err)
	answers := map[string]string{
		"/api/v1/log/key":         key,
		"/api/v1/log/checkpoint":  second.Note,
		"/api/v1/log/consistency": `{"proof":["` + tlog.RecordHash([]byte("second")).String() + `"]}`,
	}
	running := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { _, _ = io.WriteString(w, answers[r.URL.Path]) }))
	t.Cleanup(running.Close)
	file, err = json.Marshal(audit.Sighting{Seen: time.Date(2026, 3, 1, 18, 0, 0, 0, time.UTC), Checkpoint: first.Note, Key: key})
	must(t, err)
	return client.Client{Server: running.URL}, key, append(file, '\n')
}

// A watch file is refused and left alone, or else it goes on as one that a watcher and the audit can both read.
func FuzzFile(f *testing.F) {
	server, key, line := honestServer(f)
	f.Add([]byte{}, false)
	f.Add(line, false)
	f.Add(line[:len(line)/2], true)
	f.Add(bytes.Join([][]byte{line, bytes.Replace(line, []byte(`{`), []byte(`{"conflict":true,`), 1)}, nil), true)
	path := filepath.Join(f.TempDir(), "watch.jsonl")
	f.Fuzz(func(t *testing.T, before []byte, knowsKey bool) {
		given := ""
		if knowsKey {
			given = key
		}
		must(t, os.WriteFile(path, before, 0o600))
		watcher, refusal := watch.Open(path, server, given)
		if refusal == nil {
			_, _, err := watcher.Look(t.Context())
			must(t, errors.Join(err, watcher.Close()))
		}
		after, err := os.ReadFile(path)
		must(t, err)
		if !bytes.HasPrefix(after, before) || refusal != nil && len(after) != len(before) {
			t.Fatalf("the file became %q, with %v", after, refusal)
		}
		if refusal != nil {
			return
		}
		watcher, err = watch.Open(path, server, given)
		must(t, err)
		must(t, watcher.Close())
		kept, err := audit.AppendKept(t.Context(), nil, bytes.NewReader(after))
		if err != nil || len(kept) != bytes.Count(after, []byte("\n")) || kept[len(kept)-1].Checkpoint.Size != 2 {
			t.Fatalf("the audit reads %q as %+v, %v", after, kept, err)
		}
	})
}
