// Package housetest starts a real house for a test: NATS in process, a SQLite file, and a clock and
// a wire that the test controls. When the test ends, the audit that users run must pass.
package housetest

import (
	"bytes"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/baize/baize/events"
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/catalog"
	"github.com/baize/baize/internal/fair"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/proof/audit"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/internal/server"
	"github.com/baize/baize/projections"
)

// House is a running backend.
type House struct {
	*server.Backend
	Wire *Wire

	t       testing.TB
	config  server.Config
	clock   atomic.Int64
	leap    atomic.Int64
	stop    func()
	stopped chan error
}

var firstTime = time.Date(2026, 3, 1, 18, 0, 0, 0, time.UTC)

// collectLessOften saves a fifth of the tests' processor time, since each house is garbage so soon.
var collectLessOften = sync.OnceValue(func() int { return debug.SetGCPercent(400) })

// Start starts a house in a new folder. Its clock stands still until Wait moves it.
func Start(t testing.TB, adjust ...func(*server.Config)) *House {
	t.Helper()
	collectLessOften()
	h := &House{t: t, Wire: new(Wire)}
	h.clock.Store(firstTime.UnixNano())
	h.config = server.Config{
		DataDir: t.TempDir(), Catalog: catalog.All(), Idle: time.Hour,
		Logger: slog.New(slog.NewTextHandler(t.Output(), &slog.HandlerOptions{Level: slog.LevelWarn})),
		Now:    func() time.Time { return time.Unix(0, h.clock.Load()) },
		Wire:   func(js jetstream.JetStream) jetstream.JetStream { return wired{js, h.Wire} },
	}
	for _, change := range adjust {
		change(&h.config)
	}
	steady := h.config.Now
	h.config.Uptime = func() time.Duration { return steady().Sub(firstTime) }
	h.config.Now = func() time.Time { return steady().Add(time.Duration(h.leap.Load())) }
	h.Restart()
	t.Cleanup(func() {
		defer h.Stop()
		if h.stop != nil && !t.Failed() {
			h.WantAuditPasses()
		}
	})
	return h
}

// StartingAt has the house's clock start at another time than the usual.
func StartingAt(first time.Time) func(*server.Config) {
	return func(c *server.Config) {
		usual := c.Now
		c.Now = func() time.Time { return first.Add(usual().Sub(firstTime)) }
	}
}

// Stop shuts the house down, if it runs.
func (h *House) Stop() {
	if h.stop != nil {
		h.stop()
		h.stop = nil
	}
}

// Halted waits for the house to stop by itself, and gives the cause. No audit follows.
func (h *House) Halted() error {
	defer h.Stop()
	return <-h.stopped
}

// Restart stops the house and starts it again from its folder.
func (h *House) Restart() {
	h.t.Helper()
	h.Stop()
	b, err := server.Open(context.Background(), h.config)
	h.Check(err)
	ctx, cancel := context.WithCancel(context.Background())
	stopped := make(chan error, 1)
	go func() {
		defer cancel()
		stopped <- b.Run(ctx)
		close(stopped)
	}()
	h.stopped = stopped
	h.Backend, h.stop = b, func() {
		cancel()
		if err := <-stopped; err != nil {
			h.t.Errorf("the house stopped: %v", err)
		}
		h.Check(b.Close())
	}
	h.Check(b.House.AwaitReady(ctx))
}

// RestartWith does so with other settings.
func (h *House) RestartWith(change func(*server.Config)) {
	h.t.Helper()
	change(&h.config)
	h.Restart()
}

// Rebuild restarts the house without its views.
func (h *House) Rebuild() {
	h.t.Helper()
	h.Stop()
	h.Check(os.RemoveAll(filepath.Join(h.DataDir, "views")))
	h.Restart()
}

// Wait moves the clock on, and makes the timed moves that fall due.
func (h *House) Wait(d time.Duration) {
	h.t.Helper()
	h.Advance(d)
	h.Check(h.PlayDueMoves())
}

// PlayDueMoves makes the timed moves that are due, and says why any of them must wait.
func (h *House) PlayDueMoves() error {
	h.t.Helper()
	h.Sync()
	draws, rest, err := h.House.DueGames()
	for _, id := range append(draws, rest...) {
		err = errors.Join(err, h.House.PlayDueMoves(context.Background(), id))
	}
	return err
}

// Advance only moves the clock on.
func (h *House) Advance(d time.Duration) { h.clock.Add(int64(d)) }

// Leap sets the machine's clock forward or back, while no time passes.
func (h *House) Leap(d time.Duration) { h.leap.Add(int64(d)) }

// Join adds a player.
func (h *House) Join() games.PlayerID {
	h.t.Helper()
	player := house.NewPlayerID()
	_, err := h.House.Join(context.Background(), player)
	h.Check(err)
	return player
}

// Begin starts a game. Its options are JSON, or empty.
func (h *House) Begin(player games.PlayerID, kind, options string) replay.Game {
	h.t.Helper()
	game, err := h.House.Start(context.Background(), house.Start{
		Player: player, Kind: kind, Options: json.RawMessage(options), ClientSeed: string(house.NewPlayerID()),
	})
	h.Check(err)
	return game
}

// Play makes a move that must be legal.
func (h *House) Play(player games.PlayerID, id games.ID, move string) replay.Game {
	h.t.Helper()
	game, err := h.House.Play(context.Background(), house.Move{Game: id, Player: player, Move: json.RawMessage(move)})
	h.Check(err)
	return game
}

// Sync waits until the house writes and the views have every answered move.
func (h *House) Sync() {
	h.t.Helper()
	h.Check(h.House.AwaitReady(context.Background()))
	h.Check(h.Views.Sync(context.Background()))
}

// HoldViews keeps the views from storing anything until release is called.
func (h *House) HoldViews() (release func()) {
	h.t.Helper()
	db, err := sql.Open("sqlite3", filepath.Join(h.DataDir, "views", projections.FileName)+"?_txlock=immediate")
	h.Check(err)
	tx, err := db.Begin()
	h.Check(err)
	return func() { h.Check(errors.Join(tx.Rollback(), db.Close())) }
}

// Game shows a game as it stands.
func (h *House) Game(player games.PlayerID, id games.ID) replay.Game {
	h.t.Helper()
	h.Sync()
	game, err := h.Reader.Game(context.Background(), id, replay.Viewer{Player: player})
	h.Check(err)
	return game
}

// Balance reads a wallet.
func (h *House) Balance(player games.PlayerID) games.Cents {
	h.t.Helper()
	h.Sync()
	wallet, err := h.Views.Wallet(player)
	h.Check(err)
	return wallet.Balance
}

// Events reads the whole log from JetStream.
func (h *House) Events() []*event.Event {
	h.t.Helper()
	var all []*event.Event
	_, err := h.Log.Scan(context.Background(), h.Keys.Verifier, func(commit events.Commit) error {
		parsed, err := commit.Events()
		all = append(all, parsed...)
		return err
	})
	h.Check(err)
	return all
}

// Seed gives the seed of an event that has a nonce, as one who could read the keys and the accounts would.
func (h *House) Seed(e *event.Event) fair.Seed {
	h.t.Helper()
	secrets, err := h.Accounts.EditEpochSecrets(context.Background(), func(fair.EpochSecrets) {})
	h.Check(err)
	seed, _ := secrets.Seed(h.Keys.Seeds, e.Nonce)
	if seed.Commitment() != e.Commitment {
		h.t.Fatalf("the seed of event %d is not known", e.Seq)
	}
	return seed
}

// Export gives the whole log as "baize export" does.
func (h *House) Export() []byte {
	h.t.Helper()
	var file bytes.Buffer
	h.Check(h.Evidence.Export(context.Background(), &file))
	return file.Bytes()
}

// AuditGame audits one game.
func (h *House) AuditGame(id games.ID) (audit.Verdict, error) {
	h.t.Helper()
	game, err := h.Views.Game(id)
	h.Check(err)
	return h.Evidence.AuditGame(context.Background(), game)
}

// WantAuditPasses verifies the export.
func (h *House) WantAuditPasses() {
	h.t.Helper()
	verdict, err := h.Evidence.AuditLog(context.Background(), nil)
	h.Check(err)
	if !verdict.OK {
		h.t.Errorf("the audit fails: %+v", verdict.Checks)
	}
}

// Check ends the test on an error.
func (h *House) Check(err error) {
	h.t.Helper()
	if err != nil {
		h.t.Fatal(err)
	}
}
