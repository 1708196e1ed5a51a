package history

import (
	"context"
	"encoding/json"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/dealer"
	"github.com/baize/baize/internal/fair"
	"github.com/baize/baize/internal/replay"
)

// hands shows one viewer the private hands of one game. It is the only way in which a hand leaves the house while its seed is secret.
type hands struct {
	reader *Reader
	viewer replay.Viewer
	// revealed is set in the replay of a Private game that has revealed its seed. Its earlier events then show every hand too.
	revealed bool
	// seed is nil until it is first needed.
	seed *fair.Seed
}

// peek gives the chance that turns up a player's hand. It is nil if they have none, or if the viewer may not see it.
func (h *hands) peek(g *event.Game, player games.PlayerID) (*dealer.Peek, error) {
	isOwnHand := h.viewer.Player == player && h.viewer.May(g.Access()).Hand
	if !h.revealed && (!replay.HasHand(g, player) || !isOwnHand && !replay.ShowsAllHands(g)) {
		return nil, nil
	}
	if h.seed == nil {
		seed, err := h.reader.seed(g.Start)
		if err != nil {
			return nil, err
		}
		h.seed = &seed
	}
	return dealer.NewPeek(g, *h.seed), nil
}

// moves lists what a seat can play. In some games that depends on its hand.
func (h *hands) moves(g *event.Game, seat games.Seat) ([]json.RawMessage, error) {
	peek, err := h.peek(g, seat.Player)
	if peek == nil || g.Over() {
		return replay.LegalMoves(g, seat), err
	}
	return g.Table.OwnMoves(seat, peek), nil
}

func (r *Reader) show(ctx context.Context, g *event.Game, seat games.Seat, viewer replay.Viewer) (replay.Game, error) {
	shown, err := replay.Show(ctx, g, seat)
	if err != nil || g.Mode != event.ModeSeated {
		return shown, err
	}
	own := hands{reader: r, viewer: viewer}
	peek, err := own.peek(g, seat.Player)
	if peek == nil {
		return shown, err
	}
	shown.View, shown.Deal = replay.PrivateView(g, seat.Player, peek)
	shown.Moves, err = own.moves(g, seat)
	return shown, err
}

// ViewAt gives a game's view as the viewer had it at a version that the views have.
func (r *Reader) ViewAt(ctx context.Context, id games.ID, version int, viewer replay.Viewer) (json.RawMessage, error) {
	if _, err := r.Find(id, viewer); err != nil {
		return nil, err
	}
	g, err := r.at(ctx, id, version)
	if err != nil {
		return nil, err
	}
	shown, err := r.show(ctx, g, games.Seat{Player: viewer.Player}, viewer)
	return shown.View, err
}

// Moves lists what the viewer can play with a balance.
func (r *Reader) Moves(g *event.Game, viewer replay.Viewer, balance games.Cents) ([]json.RawMessage, error) {
	own := hands{reader: r, viewer: viewer}
	return own.moves(g, games.Seat{Player: viewer.Player, Balance: balance})
}
