// Package backend puts together everything below HTTP, in order: the data folder, NATS, the log,
// the keys, the views and the house. The server and the tests start the same one.
package backend

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/gofrs/flock"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/baize/baize/events"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/audit"
	"github.com/baize/baize/internal/draws"
	"github.com/baize/baize/internal/evidence"
	"github.com/baize/baize/internal/fair"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/names"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/projections"
)

// Config says where a backend keeps its data and how its house behaves.
type Config struct {
	DataDir string
	// KeysDir is DataDir/keys if it is empty.
	KeysDir string
	// NATS lists external servers. If it is empty, the log is embedded, in DataDir/log.
	NATS        string
	NATSOptions []nats.Option
	Catalog     games.Catalog
	Idle        time.Duration
	Schedule    draws.Schedule
	Beacon      fair.Relay
	Logger      *slog.Logger

	// The rest is left zero except by tests.
	Now    func() time.Time
	Cached int
	Chain  fair.Chain
	// Wire stands between the log and NATS, to lose commits or their answers.
	Wire func(jetstream.JetStream) jetstream.JetStream
}

// Backend is a house with all that it needs.
type Backend struct {
	Config
	Broker   *events.Broker
	Log      *events.Log
	Keys     *keys.Keys
	Views    *projections.Views
	Reader   *replay.Reader
	Names    *names.Book
	House    *house.House
	Draws    *draws.Office
	Evidence *evidence.Clerk

	mark    *events.Mark
	closers []func() error
}

// KeysIn is where a data folder keeps its keys.
func KeysIn(dataDir string) string { return filepath.Join(dataDir, "keys") }

// Open gets everything ready to Run. It refuses a log that it cannot trust.
func Open(ctx context.Context, config Config) (*Backend, error) {
	if config.KeysDir == "" {
		config.KeysDir = KeysIn(config.DataDir)
	}
	if config.Now == nil {
		config.Now = time.Now
	}
	if config.Cached == 0 {
		config.Cached = 10_000
	}
	b := &Backend{Config: config}
	for _, step := range []func(context.Context) error{b.lock, b.connect, b.openLog, b.openViews, b.openHouse} {
		if err := step(ctx); err != nil {
			return nil, errors.Join(err, b.Close())
		}
	}
	return b, nil
}

// lock keeps a second server out of the data folder. The system lifts it when the process dies.
func (b *Backend) lock(context.Context) error {
	if err := os.MkdirAll(b.DataDir, 0o700); err != nil {
		return fmt.Errorf("making the data folder: %w", err)
	}
	lock := flock.New(filepath.Join(b.DataDir, "lock"))
	locked, err := lock.TryLock()
	if err != nil {
		return fmt.Errorf("locking the data folder: %w", err)
	}
	if !locked {
		return fmt.Errorf("the data folder %s is in use by another Baize server; stop that one, or choose another folder with --data", b.DataDir)
	}
	b.closers = append(b.closers, lock.Unlock)
	return nil
}

func (b *Backend) connect(context.Context) (err error) {
	if b.NATS == "" {
		b.Broker, err = events.Embed(filepath.Join(b.DataDir, "log"), b.Logger)
	} else {
		b.Broker, err = events.Dial(b.NATS, b.NATSOptions...)
	}
	if err == nil {
		b.closers = append(b.closers, func() error { b.Broker.Close(); return nil })
	}
	return err
}

func (b *Backend) openViews(ctx context.Context) (err error) {
	b.Views, err = projections.Open(projections.Config{
		Dir: filepath.Join(b.DataDir, "views"), Log: b.Log, Key: b.Keys.Verifier, Catalog: b.Catalog, Logger: b.Logger,
	})
	if err != nil {
		return err
	}
	b.closers = append(b.closers, b.Views.Close)
	b.Reader = replay.NewReader(b.Views, b.Catalog)
	return b.checkViewsAgainstLog(ctx)
}

func (b *Backend) openHouse(ctx context.Context) (err error) {
	b.House = house.New(house.Config{
		Log: b.Log, Mark: b.mark, Views: b.Views, Reader: b.Reader, Catalog: b.Catalog, Keys: b.Keys,
		Logger: b.Logger, Now: b.Now, Idle: b.Idle, Cached: b.Cached, Relay: b.Beacon, Chain: b.Chain,
	})
	b.Draws = draws.New(b.House)
	b.Evidence = evidence.New(b.Log, b.Keys.Verifier, b.Views, audit.Auditor{Catalog: b.Catalog, Chain: b.Chain})
	b.Names, err = names.Open(ctx, b.Broker)
	return err
}

// Run keeps the views and the house going until ctx ends. It returns early, with the cause, if the
// views meet an event that they cannot apply; nothing can be played or read after that.
func (b *Backend) Run(ctx context.Context) error {
	ctx, stop := context.WithCancel(ctx)
	var running sync.WaitGroup
	defer running.Wait()
	defer stop()
	running.Go(func() { b.House.Run(ctx) })
	running.Go(func() { b.House.KeepTime(ctx) })
	running.Go(func() { b.Draws.Keep(ctx, b.Schedule) })
	running.Go(func() { b.Evidence.Run(ctx, b.Now) })
	return b.Views.Run(ctx)
}

// AuditGame audits a game that the viewer may see.
func (b *Backend) AuditGame(ctx context.Context, id games.ID, viewer replay.Viewer) (audit.Verdict, error) {
	game, err := b.Reader.Find(id, viewer)
	if err != nil {
		return audit.Verdict{}, err
	}
	return b.Evidence.AuditGame(ctx, game)
}

// Close undoes Open. Run must have returned.
func (b *Backend) Close() error {
	var errs []error
	for _, closer := range slices.Backward(b.closers) {
		errs = append(errs, closer())
	}
	b.closers = nil
	return errors.Join(errs...)
}
