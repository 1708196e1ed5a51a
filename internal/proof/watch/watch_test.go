package watch_test

import (
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"testing"

	"github.com/baize/baize/internal/proof/watch"
	"github.com/baize/baize/internal/web/client"
)

func TestAnEmptyAnswerIsNoCheckpoint(t *testing.T) {
	_, key, _ := honestServer(t)
	silent := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	defer silent.Close()
	watcher, err := watch.Open(filepath.Join(t.TempDir(), "watch"), client.Client{Server: silent.URL}, key)
	must(t, err)
	if _, seen, err := watcher.Look(t.Context()); err == nil || seen != nil {
		t.Errorf("the first look gives %v, %v", seen, err)
	}
	must(t, watcher.Close())
}
