// Package house is the one writer of the log. It checks each request against the rules and the
// wallets, commits its events, and makes the house's own timed moves. Features plug in through Writer and Book.
//
// One goroutine orders everything, so a wallet cannot be overdrawn and the log has one order to sign.
// No answer or refusal leaves the package before the commit is on disk: a
// card shown by a move that then failed would be a free look at the deck.
package house

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/mod/sumdb/tlog"

	"github.com/baize/baize/events"
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/clock"
	"github.com/baize/baize/internal/fair"
	"github.com/baize/baize/internal/fair/drand"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/replay/history"
	"github.com/baize/baize/internal/server/metrics"
	"github.com/baize/baize/projections"
)

// Config is what a house works with.
type Config struct {
	Log    *events.Log
	Mark   *events.Mark
	Views  *projections.Views
	Reader *history.Reader
	Epochs EpochStore
	Bans   BanNotes
	// StampFile, if set, is a file outside the data folder by which a rollback of that folder is found.
	StampFile string
	Catalog   games.Catalog
	Logger    *slog.Logger
	Clock     *clock.Clock
	// Relays are where beacon rounds come from, if anywhere, and Chain checks them.
	Relays drand.Relays
	Chain  fair.Chain
	// Idle is how long a game may go without a move.
	Idle time.Duration
	// MaxGames is how many live games a player may have. 0 is no limit.
	MaxGames int
	Metrics  *metrics.Metrics
	// Cached is how many games, how many wallets and how many idempotency keys stay in memory.
	Cached int
	// LeaseLapsed reports whether another server may have taken over the log.
	LeaseLapsed func() bool
}

// House takes requests from any goroutine while Run runs.
type House struct {
	Config
	// keys are not in Config, where whoever has the house could read them.
	keys  *keys.Keys
	seeds *Seeds
	// changingEpoch is held from storing an epoch's secret until the writer has begun it.
	changingEpoch sync.Mutex
	// restored is the latest log_restored event. needsUpkeep is set after one, and when this server takes over the log.
	restored    atomic.Pointer[event.Event]
	needsUpkeep atomic.Bool
	books       []Book
	startChecks []func(*event.Event) error
	moveChecks  []func(*event.Game) error
	preludes    []func(*event.Game) []json.RawMessage
	// latest is the stamp of the last commit. startedAt is the house's time, in milliseconds, at which this run of the writer began.
	latest    atomic.Pointer[stamp]
	startedAt atomic.Int64
	// term is nil while the house cannot write.
	term atomic.Pointer[Term]
	// opened closes when the next term begins.
	opened atomic.Pointer[chan struct{}]
	aside  setAside
	// joining lets one JoinOnce at a time run for a player.
	joining   Locks[games.PlayerID]
	heartbeat heartbeat
}

// New makes a house. Handlers get only the House that is inside the Writer.
func New(config Config, secrets *keys.Keys, seeds *Seeds) Writer {
	h := &House{Config: config, keys: secrets, seeds: seeds, aside: setAside{actors: map[games.ID]map[event.Actor]bool{}}}
	h.opened.Store(new(make(chan struct{})))
	h.restored.Store(new(event.Event))
	h.latest.Store(new(stamp))
	return Writer{h}
}

// Now is the time that the house believes, by which tokens expire and beacon rounds come out.
func (h *House) Now() time.Time { return h.Clock.Now() }

// Time is the time by which events are dated, and deadlines fall.
func (h *House) Time() time.Time { return h.Clock.Read().Time }

// Ready reports whether moves can be played.
func (h *House) Ready() bool { return h.term.Load() != nil && h.Views.Err() == nil && !h.LeaseLapsed() }

// AwaitViews waits until the views have every commit that was made, answered or not. Only a house that
// is writing can know that: a commit whose fate is in doubt ends its term, and the next term begins with
// the views up to date.
func (h *House) AwaitViews(ctx context.Context) error {
	if !h.Ready() || h.Views.Stalled() {
		return games.ErrUnavailable
	}
	return h.Views.Sync(ctx)
}

// AwaitQueue waits until the views have the events of every request that has reached the writer so far.
func (h *House) AwaitQueue(ctx context.Context) error {
	if _, err := h.submit(ctx, request{decide: func(*Term) error { return nil }}); err != nil {
		return err
	}
	return h.Views.Sync(ctx)
}

// AwaitReady waits until the writer runs.
func (h *House) AwaitReady(ctx context.Context) error {
	for opened := h.opened.Load(); h.term.Load() == nil; opened = h.opened.Load() {
		select {
		case <-*opened:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

// Run writes until ctx ends or the views stop. After a commit that failed or may have, it forgets
// everything, lets the views catch up with the log, and begins a new term from there.
// Its error is for a log that no new term could write to.
func (h *House) Run(ctx context.Context) error {
	var written tlog.Hash // the log's root as this run left it
	var lastCause string  // so that one cause is logged once
	for {
		t, err := h.beginTerm(ctx)
		if err == nil && t.writer.Head().Checkpoint.Root != written {
			err = t.takeOver(ctx)
		}
		hasBegun := err == nil
		if hasBegun {
			h.Clock.NoteOutage()
			t.stampHead()
			h.term.Store(t)
			close(*h.opened.Swap(new(make(chan struct{}))))
			lastCause = ""
			err = t.write(ctx)
			h.beat() // the time up to here is no outage, though a shutdown may have stopped the views first
			h.term.Store(nil)
			t.end()
			t.resend(ctx, err)
			written = t.writer.Head().Checkpoint.Root
		}
		_, isDamage := errors.AsType[*events.DamageError](err)
		switch {
		case ctx.Err() != nil || h.Views.Err() != nil:
			return nil
		case isDamage:
			return err
		case err.Error() != lastCause:
			lastCause = err.Error()
			h.Logger.Warn("the house is reading the log again before it writes", "cause", err)
		}
		if !hasBegun {
			events.Pause(ctx, retryPause)
		}
	}
}

// OpenLog writes the first event of an empty log.
func OpenLog(ctx context.Context, log *events.Log, secrets *keys.Keys, now time.Time) error {
	writer := log.Writer(secrets.Signer, event.Head{})
	err := writer.Add(&event.Event{
		At: event.TimeOf(now), Type: event.LogOpened,
		Format: event.Format, Key: secrets.Public, SeedKeyCheck: secrets.Seeds.Check(),
	})
	if err != nil {
		return err
	}
	return writer.Commit(ctx)
}

// NewID makes an id of 100 random bits, which cannot be guessed.
func NewID(prefix string) string { return prefix + strings.ToLower(rand.Text()[:20]) }

// NewPlayerID makes the id for a player who is about to join.
func NewPlayerID() games.PlayerID { return games.PlayerID(NewID("p_")) }
