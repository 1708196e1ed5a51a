// Package projections keeps the SQLite views of the log: boards, hands, draws, wallets, and events
// by game. They hold nothing that the log does not, so the file can be deleted and built again.
//
// Queries see the views as they are. A reader that must see every answered move calls Sync first.
package projections

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"

	"golang.org/x/mod/sumdb/note"

	"github.com/baize/baize/events"
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
)

// FileName is the database's name in its folder.
const FileName = "baize.db"

// ErrNotFound says that the views have no such row.
var ErrNotFound = errors.New("not found")

// Config is what the views are built from.
type Config struct {
	Dir     string
	Log     *events.Log
	Key     note.Verifier
	Catalog games.Catalog
	Logger  *slog.Logger
	// SealHash is a hash under one of the house's keys.
	SealHash func(string) string
	// IgnoreEdits is for tests of the comparison, which need a false row that nothing else has noticed.
	IgnoreEdits bool
}

// Views is the database and the projector that fills it.
type Views struct {
	Listeners Listeners

	config Config
	// A query holds the swapping lock while it uses db. Only Run replaces db.
	swapping   sync.RWMutex
	db         *database
	rebuilding rebuilding
	onStored   atomic.Pointer[func(map[games.ID]int)]
	// comparing has a value while the scratch file is in use.
	comparing chan struct{}
	snapshots snapshots

	// committed is the size of the log as the house last reported it.
	committed      atomic.Int64
	historyVersion atomic.Int64
	generation     atomic.Int64
	progress       atomic.Pointer[progress]
	stalled        atomic.Bool
	// waiting counts the callers of Await. While there are any, the projector stores events at once.
	waiting atomic.Int32
	hurry   chan struct{}
}

// progress is how far the views have come. Its channel closes when it is out of date.
type progress struct {
	head    event.Head
	failure error
	stale   chan struct{}
}

// Open opens the database, or starts an empty one if it is missing, unreadable, edited or out of date.
// One that is out of date stays, under another name, until Retire is called.
func Open(config Config) (*Views, error) {
	if err := os.MkdirAll(config.Dir, 0o700); err != nil {
		return nil, err
	}
	path := filepath.Join(config.Dir, FileName)
	for _, left := range []string{scratchFile, FileName + rebuilt} { // a kill leaves these behind
		if err := removeDatabase(filepath.Join(config.Dir, left)); err != nil {
			config.Logger.Warn("a scratch file could not be removed", "cause", err)
		}
	}
	v, err := open(config, path)
	if err == nil {
		return v, nil
	}
	config.Logger.Warn("building the views again", "cause", err)
	discard := setAside
	if errors.Is(err, errEdited) {
		discard = removeDatabase
	}
	if err := discard(path); err != nil {
		return nil, fmt.Errorf("the views cannot be replaced; check the disk and the permissions of %s: %w", config.Dir, err)
	}
	return open(config, path)
}

const retired = ".old"

func setAside(path string) error { return moveDatabase(path, path+retired) }

// Retire removes the database that this one replaced. Call it once this one has caught up.
func (v *Views) Retire() error { return removeDatabase(filepath.Join(v.config.Dir, FileName+retired)) }

func open(config Config, path string) (*Views, error) {
	db, head, err := openGuarded(config, path, false)
	if err == nil && head.Size() > 0 && head.Checkpoint.Verify(config.Key) != nil {
		err = errors.Join(errors.New("they were built from another log"), db.close())
	}
	if err != nil {
		return nil, err
	}
	return newViews(config, db, head), nil
}

func newViews(config Config, db *database, head event.Head) *Views {
	v := &Views{
		config: config, db: db, hurry: make(chan struct{}, 1), comparing: make(chan struct{}, 1),
		rebuilding: rebuilding{asked: make(chan struct{}, 1)},
	}
	v.progress.Store(&progress{head: head, stale: make(chan struct{})})
	return v
}

// Close closes the database. Run must have returned.
func (v *Views) Close() error { return v.db.close() }

// Head is the place in the log that the views have reached.
func (v *Views) Head() event.Head { return v.progress.Load().head }

// Err is why the projector stopped, if it has.
func (v *Views) Err() error { return v.progress.Load().failure }

// Stalled reports whether the file has failed, or its disk is full, and nothing has been stored since.
func (v *Views) Stalled() bool { return v.stalled.Load() }

// Committed tells the views how many events the log is known to have.
func (v *Views) Committed(size int64) { v.committed.Store(size) }

// Lag counts the committed events that the views do not have yet.
func (v *Views) Lag() int64 { return max(v.committed.Load()-v.Head().Size(), 0) }

// Sync waits until the views have every event that was committed when it was called.
func (v *Views) Sync(ctx context.Context) error { return v.Await(ctx, v.committed.Load()) }

// Await waits until the views have the event numbered seq.
func (v *Views) Await(ctx context.Context, seq int64) error {
	for {
		now := v.progress.Load()
		switch {
		case now.failure != nil:
			return now.failure
		case now.head.Size() >= seq:
			return nil
		}
		v.waiting.Add(1)
		signal(v.hurry)
		select {
		case <-now.stale:
		case <-ctx.Done():
		}
		v.waiting.Add(-1)
		if ctx.Err() != nil {
			return ctx.Err()
		}
	}
}

// publish records how far the views have come, and wakes those who wait for them.
func (v *Views) publish(head event.Head, failure error) {
	v.stalled.Store(false)
	close(v.progress.Swap(&progress{head: head, failure: failure, stale: make(chan struct{})}).stale)
}
