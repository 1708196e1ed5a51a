package accounts

import (
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/baize/baize/events"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/keys"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// wire stands between a book and NATS. It counts what is published, and can cut the book off.
type wire struct {
	jetstream.JetStream
	// cutAt is the write that is the last to arrive, and whose answer is lost. 0 is none.
	cutAt, writes   int
	messages, bytes int
}

var errCutOff = errors.New("cut off")

func through[T any](w *wire, write func() (T, error)) (result T, err error) {
	w.writes++
	if w.cutAt == 0 || w.writes <= w.cutAt {
		result, err = write()
	}
	if w.cutAt != 0 && w.writes >= w.cutAt {
		err = errCutOff
	}
	return result, err
}

func (w *wire) Publish(ctx context.Context, subject string, data []byte, options ...jetstream.PublishOpt) (*jetstream.PubAck, error) {
	w.messages++
	w.bytes += len(data)
	return through(w, func() (*jetstream.PubAck, error) { return w.JetStream.Publish(ctx, subject, data, options...) })
}

func (w *wire) CreateStream(ctx context.Context, config jetstream.StreamConfig) (jetstream.Stream, error) {
	return through(w, func() (jetstream.Stream, error) { return w.JetStream.CreateStream(ctx, config) })
}

func (w *wire) UpdateStream(ctx context.Context, config jetstream.StreamConfig) (jetstream.Stream, error) {
	return through(w, func() (jetstream.Stream, error) { return w.JetStream.UpdateStream(ctx, config) })
}

func (w *wire) DeleteStream(ctx context.Context, name string) error {
	_, err := through(w, func() (bool, error) { return true, w.JetStream.DeleteStream(ctx, name) })
	return err
}

// folder is a data folder whose embedded NATS server runs.
type folder struct {
	t      testing.TB
	dir    string
	broker *events.Broker
	wire   *wire
}

func openFolder(t testing.TB, dir string) *folder {
	broker, err := events.Embed(filepath.Join(dir, "log"), slog.New(slog.DiscardHandler))
	must(t, err)
	t.Cleanup(broker.Close)
	_, err = events.Open(t.Context(), broker, 1, true)
	must(t, err)
	f := &folder{t, dir, broker, &wire{JetStream: broker.JetStream}}
	broker.JetStream = f.wire
	return f
}

func openBook(t testing.TB, broker *events.Broker, dir string) (*Book, error) {
	return Open(t.Context(), Config{
		Broker: broker, Now: time.Now, Logger: slog.New(slog.DiscardHandler), Tokens: keys.NewTokenKey([32]byte{1}),
		KeysDir: dir, MarkFile: filepath.Join(dir, "mark"), EndingsFile: filepath.Join(dir, "backups", "ended"),
	})
}

func (f *folder) activate() (*Book, error) {
	b, err := openBook(f.t, f.broker, f.dir)
	if err == nil {
		err = b.Activate(f.t.Context())
	}
	if err == nil {
		err = b.upkeep(f.t.Context())
	}
	return b, err
}

func (f *folder) active() *Book {
	f.t.Helper()
	b, err := f.activate()
	must(f.t, err)
	return b
}

// holders lists the files in a folder that hold some text.
func holders(dir, text string) (found []string) {
	_ = filepath.WalkDir(dir, func(path string, _ fs.DirEntry, _ error) error {
		if held, _ := os.ReadFile(path); bytes.Contains(held, []byte(text)) {
			found = append(found, path)
		}
		return nil
	})
	return found
}

// keyTo returns the stored key that opens a record, as a keyring spells it.
func (b *Book) keyTo(key string) string {
	return base64.StdEncoding.EncodeToString(b.store.ring.Starts[shardOf(key)].Key)
}

func TestWhatIsErasedLosesItsKey(t *testing.T) {
	t.Parallel()
	f, ctx := openFolder(t, t.TempDir()), t.Context()
	b := f.active()
	set := func(key, value string) func() error { return func() error { return b.set(ctx, key, value) } }
	for key, steps := range map[string][2]func() error{
		"p_renamed":       {set("p_renamed", "Secret"), set("p_renamed", "Maple")},
		"epoch.secrets":   {set("epoch.secrets", "Secret"), set("epoch.secrets", "")},
		listPart("l", 1):  {func() error { return b.PutList(ctx, "l", strings.Repeat("Secret", 50_000)) }, func() error { return b.EraseList(ctx, "l") }},
		"identity.p_gone": {set("identity.p_gone", `[{"subject":"Secret"}]`), func() error { return b.Delete(ctx, "p_gone") }},
	} {
		must(t, steps[0]())
		opener := b.keyTo(key)
		if len(holders(f.dir, opener)) != 1 || len(holders(f.dir, "Secret")) > 0 {
			t.Errorf("%s: its key is in %q, and its text in %q", key, holders(f.dir, opener), holders(f.dir, "Secret"))
		}
		must(t, steps[1]())
		if left := holders(f.dir, opener); len(left) > 0 {
			t.Errorf("the key to the erased %s is in %q", key, left)
		}
	}
	if again := f.active(); !maps.Equal(again.values, b.values) || again.Name("p_renamed") != "Maple" {
		t.Errorf("the accounts come back as %v", again.values)
	}
}

func TestACrashAtAnyStepIsNoDamageAndTheErasureIsFinished(t *testing.T) {
	t.Parallel()
	for cutAt, finished := 1, false; !finished; cutAt++ {
		f, ctx := openFolder(t, t.TempDir()), t.Context()
		// The house begins as the second release left it.
		_, err := f.broker.CreateStream(ctx, jetstream.StreamConfig{Name: releasedStream, Subjects: []string{"baize.accounts"}})
		must(t, err)
		for _, record := range []string{`{"key":"p_a","value":"Secret"}`, `{"key":"p_b","value":"Birch"}`} {
			_, err = f.broker.Publish(ctx, "baize.accounts", []byte(record))
			must(t, err)
		}
		f.wire.cutAt = f.wire.writes + cutAt
		opener, answered := "", false
		if b, err := f.activate(); err == nil {
			opener, answered = b.keyTo("p_a"), b.SetName(ctx, "p_a", "Maple") == nil
		}
		finished = f.wire.writes < f.wire.cutAt
		f.broker.Close()

		b := openFolder(t, f.dir).active()
		renamed := b.Name("p_a") == "Maple"
		if b.Name("p_b") != "Birch" || !renamed && (answered || finished || b.Name("p_a") != "Secret") {
			t.Errorf("cut off at write %d, the accounts are %v", cutAt, b.values)
		}
		if len(holders(f.dir, "Secret")) > 0 || renamed && len(holders(f.dir, opener)) > 0 {
			t.Errorf("cut off at write %d, the name is in %q and its key in %q", cutAt, holders(f.dir, "Secret"), holders(f.dir, opener))
		}
	}
}

func TestAFlippedBitOrACutTailChangesNothingUnnoticed(t *testing.T) {
	t.Parallel()
	whole := openFolder(t, t.TempDir())
	b := whole.active()
	for i := range 9 {
		must(t, b.SetName(t.Context(), games.PlayerID(fmt.Sprint("p_", i%7)), fmt.Sprint("Name ", i)))
	}
	must(t, b.Revoke(t.Context(), "support", time.Now()))
	whole.broker.Close()
	blocks, _ := fs.Glob(os.DirFS(whole.dir), "log/jetstream/$G/streams/BAIZE_ACCOUNTS*/msgs/*.blk")
	refused := 0
	for _, block := range blocks {
		stored, err := os.ReadFile(filepath.Join(whole.dir, block))
		must(t, err)
		for at := 1; at < len(stored); at += len(stored)/12 + 1 {
			flipped := bytes.Clone(stored)
			flipped[at] ^= 4
			for i, spoilt := range [][]byte{flipped, stored[:at]} {
				dir := t.TempDir()
				must(t, os.CopyFS(dir, os.DirFS(whole.dir)))
				must(t, os.WriteFile(filepath.Join(dir, block), spoilt, 0o600))
				if at%2 == 0 { // as after a kill
					must(t, os.RemoveAll(filepath.Join(dir, filepath.Dir(block), "index.db")))
				}
				f := openFolder(t, dir)
				again, err := openBook(t, f.broker, dir)
				if IsDamage(err) {
					refused++
				} else if err != nil || !maps.Equal(again.values, b.values) {
					t.Errorf("%s at byte %d of %s is not found as damage: %v", []string{"a flip", "a cut"}[i], at, block, err)
				}
				f.broker.Close()
			}
		}
	}
	if len(blocks) != 2 || refused < 30 {
		t.Errorf("%d copies of %q were refused", refused, blocks)
	}
}

func TestAStandbyFollowsErasuresAndTakesOver(t *testing.T) {
	t.Parallel()
	f, ctx := openFolder(t, t.TempDir()), t.Context()
	active := f.active()
	standby, err := openBook(t, f.broker, t.TempDir())
	must(t, err)
	for round := range 4 {
		for i := range 5 {
			must(t, active.SetName(ctx, games.PlayerID(fmt.Sprint("p_", i)), []string{"Ash", "Birch", ""}[(round+i)%3]))
		}
		must(t, standby.upkeep(ctx))
		if !maps.Equal(standby.values, active.values) {
			t.Fatalf("the standby has %v, and the active server %v", standby.values, active.values)
		}
	}
	must(t, standby.Activate(ctx))
	must(t, standby.SetName(ctx, "p_0", "Maple"))
	if err := active.SetName(ctx, "p_0", "Deposed"); !errors.Is(err, games.ErrUnavailable) || f.active().Name("p_0") != "Maple" {
		t.Errorf("a deposed server has written: %v", err)
	}
}

func names(count int) func(func(Record, error) bool) {
	return func(yield func(Record, error) bool) {
		for i := range count {
			if !yield(Record{fmt.Sprintf("p_%016x", i), fmt.Sprint("Player number ", i)}, nil) {
				return
			}
		}
	}
}

func TestWritesDoNotGrowWithTheHouse(t *testing.T) {
	t.Parallel()
	f, ctx := openFolder(t, t.TempDir()), t.Context()
	b := f.active()
	must(t, b.Load(ctx, names(5000)))
	if f.wire.messages > shardCount {
		t.Errorf("a restore wrote %d messages", f.wire.messages)
	}
	rename := func(name string) int {
		before := f.wire.bytes
		must(t, b.SetName(ctx, "p_0000000000000007", name))
		return f.wire.bytes - before
	}
	before := rename("Ash")
	must(t, b.PutList(ctx, "raffle", strings.Repeat("label ", 400_000)))
	if after := rename("Elm"); after > before+10 || before > 32<<10 {
		t.Errorf("a rename wrote %d bytes, and %d after a raffle", before, after)
	}
	for i := range 2 * maxShardMessages {
		must(t, b.Revoke(ctx, "support", time.UnixMilli(int64(i))))
	}
	must(t, b.upkeep(ctx))
	info, err := b.store.stream.Info(ctx)
	must(t, err)
	if info.State.Msgs > shardCount+50 || !maps.Equal(f.active().values, b.values) {
		t.Errorf("%d messages are kept", info.State.Msgs)
	}
}

func BenchmarkAMillionNames(b *testing.B) {
	f := openFolder(b, b.TempDir())
	var book *Book
	b.Run("restore", func(b *testing.B) {
		for b.Loop() {
			book = openFolder(b, b.TempDir()).active()
			must(b, book.Load(b.Context(), names(1e6)))
		}
	})
	book = f.active()
	must(b, book.Load(b.Context(), names(1e6)))
	b.Run("start", func(b *testing.B) {
		for b.Loop() {
			book = f.active()
		}
	})
	b.Run("rename", func(b *testing.B) {
		before := f.wire.bytes
		for i := 0; b.Loop(); i++ {
			must(b, book.SetName(b.Context(), "p_0000000000000007", fmt.Sprint(i)))
		}
		b.ReportMetric(float64(f.wire.bytes-before)/float64(b.N), "stored-B/op")
	})
}

// heldStreams makes a stream only once it is let go.
type heldStreams struct {
	jetstream.JetStream
	asked, letGo chan struct{}
}

func (h heldStreams) CreateStream(ctx context.Context, config jetstream.StreamConfig) (jetstream.Stream, error) {
	close(h.asked)
	<-h.letGo
	return h.JetStream.CreateStream(ctx, config)
}

func TestChangesGoOnWhileAnErasureWaitsForItsKeyring(t *testing.T) {
	t.Parallel()
	f, ctx := openFolder(t, t.TempDir()), t.Context()
	b := f.active()
	must(t, b.SetName(ctx, "p_a", "Secret"))
	held, erased := heldStreams{f.wire.JetStream, make(chan struct{}), make(chan struct{})}, make(chan error)
	f.broker.JetStream = held
	go func() { erased <- b.SetName(ctx, "p_a", "") }()
	<-held.asked
	err := b.SetName(ctx, "p_a", "Maple")
	close(held.letGo)
	must(t, errors.Join(err, <-erased))
	if name := f.active().Name("p_a"); name != "Maple" {
		t.Errorf("the name is %q", name)
	}
}
