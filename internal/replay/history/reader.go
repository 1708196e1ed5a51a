// Package history reads games back from the views: as they stand, a page of frames at a time, or live.
package history

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"sync/atomic"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/dealer"
	"github.com/baize/baize/internal/fair"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/projections"
)

// Reader reads games from the views.
type Reader struct {
	views   *projections.Views
	catalog games.Catalog
	known   atomic.Pointer[states]
	feed    feed
	// seed gives the secret seed of a live game. Only the type hands may call it.
	seed func(start *event.Event) (fair.Seed, error)
}

// NewReader makes a Reader.
func NewReader(views *projections.Views, catalog games.Catalog, seed func(start *event.Event) (fair.Seed, error)) *Reader {
	r := &Reader{views: views, catalog: catalog, seed: seed, feed: feed{watched: map[games.ID]*watched{}}}
	views.OnStored(r.feed.stored)
	return r
}

// Find gives a game's summary, if the viewer may see the game. Another player's game is no different
// from one that does not exist.
func (r *Reader) Find(id games.ID, viewer replay.Viewer) (projections.GameSummary, error) {
	summary, err := r.views.Game(id)
	hidden := err == nil && !viewer.May(summary.Access()).See
	switch {
	case hidden && summary.Mode().Shared():
		return projections.GameSummary{}, replay.ErrOutsider
	case hidden, errors.Is(err, projections.ErrNotFound):
		return projections.GameSummary{}, replay.ErrNoGame
	}
	return summary, err
}

// Game shows a game as it stands.
func (r *Reader) Game(ctx context.Context, id games.ID, viewer replay.Viewer) (replay.Game, error) {
	g, err := r.Current(ctx, id, viewer)
	if err != nil {
		return replay.Game{}, err
	}
	seat, err := r.Seat(g, viewer.Player)
	if err != nil {
		return replay.Game{}, err
	}
	shown, err := r.show(ctx, g, seat, viewer)
	if err == nil {
		shown.Receipt.Checkpoint, err = r.views.CheckpointOver(g.Last.Seq)
	}
	if err == nil && g.Mode == event.ModeEntry {
		shown.Fairness.ServerSeed, err = r.views.SharedSeed(g.Start)
	}
	return shown, err
}

// Answer is ShowMover for an earlier event, with the receipt's checkpoint.
func (r *Reader) Answer(ctx context.Context, e *event.Event, viewer replay.Viewer) (replay.Game, error) {
	g, err := r.at(ctx, e.Game, e.Version)
	if err != nil {
		return replay.Game{}, err
	}
	shown, err := r.ShowMover(ctx, g, viewer)
	if err == nil {
		shown.Receipt.Checkpoint, err = r.views.CheckpointOver(g.Last.Seq)
	}
	return shown, err
}

// ShowMover shows a game from the seat that made its last event. Only the player of that seat gets its private hand,
// and a viewer who may not see the game gets no cards at all. The caller adds the receipt's checkpoint.
func (r *Reader) ShowMover(ctx context.Context, g *event.Game, viewer replay.Viewer) (replay.Game, error) {
	shown, err := r.show(ctx, g, replay.MoverOf(g), viewer)
	if !viewer.May(g.Access()).See {
		shown.View, shown.Facts, shown.Moves = json.RawMessage("null"), json.RawMessage("[]"), nil
	}
	return shown, err
}

// Seat gives a player's place at a game. The balance is their wallet as it stands if they play from
// it, and otherwise what a one-player game last recorded.
func (r *Reader) Seat(g *event.Game, player games.PlayerID) (games.Seat, error) {
	seat := games.Seat{Player: player}
	if !g.Mode.Shared() {
		seat.Balance = g.Balance()
	}
	if replay.Plays(g, player) && !g.Mode.FromPurse() {
		wallet, err := r.views.Wallet(player)
		if err != nil && !errors.Is(err, projections.ErrNotFound) {
			return seat, err
		}
		seat.Balance = wallet.Balance
	}
	return seat, nil
}

// Current gives a game as it stands. Others may be reading it too, so it must not be changed.
func (r *Reader) Current(ctx context.Context, id games.ID, viewer replay.Viewer) (*event.Game, error) {
	summary, err := r.Find(id, viewer)
	if err != nil {
		return nil, err
	}
	return r.at(ctx, id, summary.Version)
}

// at gives a game as it was at a version that the views have.
func (r *Reader) at(ctx context.Context, id games.ID, version int) (*event.Game, error) {
	known := r.states()
	if near := known.near(id, version); near != nil && near.Version() == version {
		return near, nil
	}
	g, err := r.play(ctx, known, id, nil, version-1, func(g *event.Game, _ []byte) (bool, error) { return g.Version() < version, nil })
	if err == nil {
		known.keep(g.Copy())
	}
	return g, err
}

// Load advances the caller's own table, or a new one if g is nil, by every event that the views have
// beyond it, and calls each with the game after every one of those events.
func (r *Reader) Load(ctx context.Context, id games.ID, g *event.Game, each func(*event.Game)) (*event.Game, error) {
	return r.play(ctx, r.states(), id, g, 0, func(g *event.Game, _ []byte) (bool, error) {
		each(g)
		return true, nil
	})
}

// ErrNotOver refuses what would need a live game's seed.
var ErrNotOver = games.Refuse("game_not_over", "This is only for a game that is over, since it takes the revealed seed.")

var errSeedKept = games.Invalid("seed_kept", "This takes the seed, which a game with sealed decks never reveals.")

// Revealed gives a finished game's chance, from the seed in the event that revealed it.
func (r *Reader) Revealed(summary projections.GameSummary) (games.Chance, error) {
	if !summary.Over {
		return nil, ErrNotOver
	}
	if summary.RevealedSeq == 0 {
		return nil, event.ErrDealSecret
	}
	last, err := r.views.Event(summary.RevealedSeq)
	if err != nil {
		return nil, err
	}
	if last.ServerSeed == "" {
		return nil, errSeedKept
	}
	seed, err := fair.ParseSeed(last.ServerSeed)
	if err != nil {
		return nil, err
	}
	start, err := r.views.Event(summary.No)
	if err != nil {
		return nil, err
	}
	opened, err := event.NewGame(r.catalog, start)
	if err != nil {
		return nil, err
	}
	d, err := dealer.New(opened, seed, fair.Chain{})
	if err != nil {
		return nil, err
	}
	return d.Chance, nil
}

// runFits reports whether a run of events begins just after a game's last, and ends by version skip.
// A run has only facts, and the events of a Private game can also seal decks and moves.
func runFits(g *event.Game, skip int) bool {
	return g != nil && g.Version()%projections.RunLength == 0 && g.Version()+projections.RunLength <= skip && !g.Table.Kind().Abilities().Private
}

// applyRun advances a game by a whole run of events, if one fits and the views have it.
func (r *Reader) applyRun(ctx context.Context, known *states, g *event.Game, skip int) (applied bool, err error) {
	if !runFits(g, skip) {
		return false, nil
	}
	run, err := r.views.RunAfter(g)
	if errors.Is(err, projections.ErrNotFound) {
		return false, nil
	}
	if err := cmp.Or(err, games.YieldAfter(ctx, len(run.Facts))); err != nil {
		return false, err
	}
	if _, err := g.Table.Apply(run.Facts); err != nil {
		return false, err
	}
	g.Record(run.BeforeLast, nil)
	// The last event is applied by itself, so that the game has the transfers of that event alone.
	if _, err := event.Advance(r.catalog, g, run.Last); err != nil {
		return false, err
	}
	known.keep(g.Copy())
	return true, nil
}

// play advances the caller's own table, or a new one if g is nil, until the callback returns false.
// It may jump over the events up to version skip, by starting from a cached state and by applying whole runs.
func (r *Reader) play(
	ctx context.Context, known *states, id games.ID, g *event.Game, skip int, each func(g *event.Game, line []byte) (more bool, err error),
) (*event.Game, error) {
	for {
		if near := known.near(id, skip); near != nil && (g == nil || near.Version() > g.Version()) {
			g = near.Copy()
		}
		if applied, err := r.applyRun(ctx, known, g, skip); err != nil {
			return nil, err
		} else if applied {
			continue
		}
		from, overtaken := 1, false
		if g != nil {
			from = g.Version() + 1
		}
		err := r.views.EachEvent(id, from, func(e *event.Event, line []byte) (more bool, err error) {
			if err := games.YieldAfter(ctx, len(line)); err != nil {
				return false, err
			}
			if g, err = event.Advance(r.catalog, g, e); err != nil {
				return false, err
			}
			if e.Version%stateEvery == 0 {
				known.keep(g.Copy())
				// Readers who come to a long game together share the work of reading it.
				near := known.near(id, skip)
				overtaken = near != nil && near.Version() > e.Version || runFits(g, skip)
				if overtaken {
					return false, nil
				}
			}
			return each(g, line)
		})
		switch {
		case err != nil:
			return nil, err
		case g == nil:
			return nil, replay.ErrNoGame
		case !overtaken:
			return g, nil
		}
	}
}
