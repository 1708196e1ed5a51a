package events_test

import (
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"testing"

	"golang.org/x/mod/sumdb/tlog"

	"github.com/baize/baize/events"
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/internal/keys"
)

func TestTheTreeIsRFC6962s(t *testing.T) {
	var tree event.Tree
	var stored []tlog.Hash
	reader := tlog.HashReaderFunc(func(indexes []int64) (hashes []tlog.Hash, _ error) {
		for _, index := range indexes {
			hashes = append(hashes, stored[index])
		}
		return hashes, nil
	})
	for n := range int64(70) {
		line := fmt.Appendf(nil, "leaf %d", n)
		hashes, _ := tlog.StoredHashes(n, line, reader)
		stored = append(stored, hashes...)
		tree.Add(line, func(node event.Node) {
			if stored[tlog.StoredHashIndex(node.Level, node.Index)] != node.Hash {
				t.Errorf("subtree %d at level %d is wrong", node.Index, node.Level)
			}
		})
		tree, _ = event.TreeFromPeaks(tree.Size(), tree.Peaks())
		if want, _ := tlog.TreeHash(n+1, reader); tree.Root() != want {
			t.Fatalf("the root of %d leaves is wrong", n+1)
		}
	}
}

func TestALineHasOneMeaning(t *testing.T) {
	const good = `{"seq":2,"at":"2026-03-01T18:04:05.120Z","type":"committed","player":"p_a","commitment":"c","nonce":"n"}`
	e, err := event.Parse([]byte(good))
	if err != nil {
		t.Fatal(err)
	}
	if line, _ := e.Encode(); string(line) != good {
		t.Errorf("written again as %s", line)
	}
	for name, change := range map[string][2]string{
		"a repeated name":           {`"nonce"`, `"player":"p_b","nonce"`},
		"a name in another case":    {`"nonce"`, `"Player":"p_b","nonce"`},
		"an unknown name":           {`"nonce"`, `"bonus":1,"nonce"`},
		"a field of another type":   {`"nonce"`, `"chips":[],"nonce"`},
		"a missing field":           {`,"nonce":"n"`, ``},
		"a second value":            {`"n"}`, `"n"}{}`},
		"a first event, not opened": {`"seq":2`, `"seq":1`},
	} {
		if _, err := event.Parse([]byte(strings.Replace(good, change[0], change[1], 1))); err == nil || errors.Is(err, event.ErrUnknown) {
			t.Errorf("%s: %v", name, err)
		}
	}
	if _, err := event.Parse([]byte(`{"seq":2,"type":"tipped","dealer":1}`)); !errors.Is(err, event.ErrUnknown) {
		t.Errorf("a newer event: %v", err)
	}
}

func TestTheFenceStopsASecondWriter(t *testing.T) {
	broker, err := events.Embed(t.TempDir(), slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	defer broker.Close()
	log, err := events.Open(t.Context(), broker, 1, true)
	if err != nil {
		t.Fatal(err)
	}
	secrets, _ := keys.Create(t.TempDir())
	commit := func(at event.Time) error {
		writer := log.Writer(secrets.Signer, event.Head{})
		if err := writer.Add(&event.Event{At: at, Type: event.LogOpened, Format: 1, Key: secrets.Public, SeedKeyCheck: "x"}); err != nil {
			t.Fatal(err)
		}
		return writer.Commit(t.Context())
	}
	if first, second := commit(1), commit(2); first != nil || !errors.Is(second, events.ErrFenced) {
		t.Errorf("the two commits gave %v and %v", first, second)
	}
	if head, err := log.Scan(t.Context(), secrets.Verifier, func(events.Commit) error { return nil }); err != nil || head.Size() != 1 {
		t.Errorf("the log has %d events: %v", head.Size(), err)
	}
	other, _ := keys.Create(t.TempDir())
	if _, err := log.Scan(t.Context(), other.Verifier, func(events.Commit) error { return nil }); err == nil {
		t.Error("another house's key passed the log")
	}
}
