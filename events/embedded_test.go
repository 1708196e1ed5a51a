package events_test

import (
	"log/slog"
	"os"
	"path/filepath"
	"testing"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/baize/baize/events"
)

func TestOnlyAStreamThatFailedToLoadMakesTheStoreUnhealthy(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	dir := t.TempDir()
	streams := filepath.Join(dir, "jetstream", "$G", "streams")
	broker, err := events.Embed(dir, slog.New(slog.DiscardHandler))
	check(err)
	defer broker.Close()
	_, err = broker.CreateStream(t.Context(), jetstream.StreamConfig{Name: "KEPT"})
	check(err)

	// These are the folders of a stream that is being made, and of one that is being deleted.
	check(os.Mkdir(filepath.Join(streams, "NEW"), 0o700))
	check(os.CopyFS(filepath.Join(streams, ".OLD"), os.DirFS(filepath.Join(streams, "KEPT"))))
	check(broker.Health())
	check(broker.Restart())
	check(broker.Health())

	check(os.WriteFile(filepath.Join(streams, "KEPT", "meta.sum"), []byte("wrong"), 0o600))
	check(broker.Restart())
	if broker.Health() == nil {
		t.Error("a stream that could not be loaded goes unnoticed")
	}
}
