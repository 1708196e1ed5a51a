package replay

import (
	"github.com/baize/baize/events"
	"github.com/baize/baize/games"
)

const (
	framesAtOnce = 100
	// busyPublicGame is the version past which followers of a public game get only its latest frame.
	// Each would otherwise hold a million tickets, and be told of every purchase.
	busyPublicGame = 256
)

// Tail follows one game for one viewer.
type Tail struct {
	reader *Reader
	id     games.ID
	viewer Viewer
	game   *events.Game
	// sent is the version of the last frame that the viewer has.
	sent int
}

// Tail follows a game from just after a version.
func (r *Reader) Tail(id games.ID, viewer Viewer, after int) *Tail {
	return &Tail{reader: r, id: id, viewer: viewer, sent: after}
}

// Next gives the next few frames, or none if the viewer is up to date, and says whether the game
// has none beyond these to come.
func (t *Tail) Next() (frames []Frame, done bool, err error) {
	summary, err := t.reader.Find(t.id, t.viewer)
	if err != nil || summary.Version <= t.sent {
		return nil, summary.Over, err
	}
	take := func(g *events.Game, _ []byte) {
		if g.Version() > t.sent {
			frames, t.sent, done = append(frames, frameOf(g, t.viewer.Player)), g.Version(), g.Over()
		}
	}
	if summary.Player == "" && summary.Version > busyPublicGame {
		t.game = nil
		err = t.reader.Inspect(t.id, t.viewer, func(g *events.Game) error { take(g, nil); return nil })
	} else {
		t.game, err = t.reader.play(t.id, t.game, t.sent+framesAtOnce, take)
	}
	return frames, done, err
}
