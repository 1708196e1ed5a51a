package replay

import (
	"errors"
	"math"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/baize/baize/events"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/dealer"
	"github.com/baize/baize/internal/fair"
	"github.com/baize/baize/internal/problem"
	"github.com/baize/baize/projections"
)

// Viewer is who is looking. The zero Viewer is a stranger.
type Viewer struct {
	Player games.PlayerID
	Staff  bool
}

// Reader reads games from the views.
type Reader struct {
	views   *projections.Views
	catalog games.Catalog
	// recent keeps games as they last stood, so that looking again reads only the new events.
	recent *lru.Cache[games.ID, *standing]
}

type standing struct {
	sync.Mutex
	game *events.Game
}

const recentGames = 1024

// NewReader makes a Reader.
func NewReader(views *projections.Views, catalog games.Catalog) *Reader {
	recent, _ := lru.New[games.ID, *standing](recentGames) // fails only for a size below 1
	return &Reader{views: views, catalog: catalog, recent: recent}
}

// Find gives a game's summary, if the viewer may see the game. A live game is its player's and
// staff's alone, and to anyone else is no different from one that does not exist.
func (r *Reader) Find(id games.ID, viewer Viewer) (projections.GameSummary, error) {
	summary, err := r.views.Game(id)
	if errors.Is(err, projections.ErrNotFound) ||
		err == nil && !summary.Over && summary.Player != "" && summary.Player != viewer.Player && !viewer.Staff {
		return projections.GameSummary{}, problem.NoGame
	}
	return summary, err
}

// Game shows a game as it stands.
func (r *Reader) Game(id games.ID, viewer Viewer) (Game, error) {
	var shown Game
	err := r.Inspect(id, viewer, func(g *events.Game) error {
		seat, err := r.Seat(g, viewer.Player)
		if err == nil {
			shown = Show(g, seat)
		}
		return err
	})
	if err == nil {
		shown.Receipt.Checkpoint, err = r.views.CheckpointOver(shown.Receipt.Seq)
	}
	return shown, err
}

// Seat gives a player's place at a game. The balance is their wallet as it stands if they play from
// it, and otherwise what a one-player game last recorded.
func (r *Reader) Seat(g *events.Game, player games.PlayerID) (games.Seat, error) {
	seat := games.Seat{Player: player}
	if !g.Public() {
		seat.Balance = g.Balance()
	}
	if Plays(g, player) && !g.Practice() {
		wallet, err := r.views.Wallet(player)
		if err != nil && !errors.Is(err, projections.ErrNotFound) {
			return seat, err
		}
		seat.Balance = wallet.Balance
	}
	return seat, nil
}

// Inspect lends a game, as it stands, to a function that only reads it.
func (r *Reader) Inspect(id games.ID, viewer Viewer, look func(*events.Game) error) error {
	summary, err := r.Find(id, viewer)
	if err != nil {
		return err
	}
	entry, known := r.recent.Get(id)
	if !known {
		entry = new(standing)
		if other, raced, _ := r.recent.PeekOrAdd(id, entry); raced {
			entry = other
		}
	}
	entry.Lock()
	defer entry.Unlock()
	if entry.game == nil || entry.game.Version() < summary.Version {
		if entry.game, err = r.play(id, entry.game, math.MaxInt, nil); err != nil {
			return err
		}
	}
	return look(entry.game)
}

// Load reads a game into a table that is the caller's own, and shows each event on the way.
func (r *Reader) Load(id games.ID, each func(*events.Event)) (*events.Game, error) {
	return r.play(id, nil, math.MaxInt, func(g *events.Game, _ []byte) { each(g.Last) })
}

// Answer shows a game as it was shown to whoever made one of its events.
func (r *Reader) Answer(e *events.Event) (Game, error) {
	g, err := r.play(e.Game, nil, e.Version, nil)
	if err != nil {
		return Game{}, err
	}
	shown := Show(g, games.Seat{Player: e.By.Player(), Balance: g.Balance()})
	shown.Receipt.Checkpoint, err = r.views.CheckpointOver(e.Seq)
	return shown, err
}

// Span picks some frames of a game.
type Span struct {
	// From is the first version.
	From, Limit int
	// Unveil turns up what lay face down, which takes a finished game's seed.
	Unveil bool
	// Raw adds each event's line.
	Raw bool
}

// Frames replays a game.
func (r *Reader) Frames(id games.ID, viewer Viewer, span Span) ([]Frame, error) {
	summary, err := r.Find(id, viewer)
	if err != nil || span.From > summary.Version {
		return nil, err
	}
	var chance games.Chance
	if span.Unveil {
		if chance, err = r.Revealed(summary); err != nil {
			return nil, err
		}
	}
	var frames []Frame
	_, err = r.play(id, nil, span.From+span.Limit-1, func(g *events.Game, line []byte) {
		if g.Version() < span.From {
			return
		}
		frame := frameOf(g, viewer.Player)
		if span.Unveil {
			frame.View = g.Table.Unveil(viewpoint(g, viewer.Player), chance)
		}
		if span.Raw {
			frame.Line = string(line)
		}
		frames = append(frames, frame)
	})
	return frames, err
}

// ErrNotOver refuses what would need a live game's seed.
var ErrNotOver = problem.Conflict("game_not_over", "This is only for a game that is over, since it takes the revealed seed.")

// Revealed gives a finished game's chance, from the seed in its last event.
func (r *Reader) Revealed(summary projections.GameSummary) (games.Chance, error) {
	if !summary.Over {
		return nil, ErrNotOver
	}
	last, err := r.views.Event(summary.LastSeq)
	if err != nil {
		return nil, err
	}
	seed, err := fair.ParseSeed(last.ServerSeed)
	if err != nil {
		return nil, err
	}
	opened, err := r.play(summary.ID, nil, 1, nil)
	if err != nil {
		return nil, err
	}
	d, err := dealer.New(opened, seed, fair.Chain{})
	if err != nil {
		return nil, err
	}
	return d.Chance, nil
}

// play advances a game, or opens it if g is nil, up to a version. It calls after, if set, at each.
func (r *Reader) play(id games.ID, g *events.Game, through int, after func(g *events.Game, line []byte)) (*events.Game, error) {
	from := 1
	if g != nil {
		from = g.Version() + 1
	}
	err := r.views.EachEvent(id, from, func(e *events.Event, line []byte) (more bool, err error) {
		if g, err = events.Advance(r.catalog, g, e); err == nil && after != nil {
			after(g, line)
		}
		return e.Version < through, err
	})
	switch {
	case err != nil:
		return nil, err
	case g == nil:
		return nil, problem.NoGame
	}
	return g, nil
}
