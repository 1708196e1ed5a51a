package house

import (
	"context"
	"errors"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/dealer"
	"github.com/baize/baize/internal/replay"
)

// Rehearser is the only way in which a live game's chance leaves the writer, or a caller chooses one. It takes any nonce, and
// the log shows every game's, so it is as secret as the seed key.
type Rehearser struct{ house *House }

var errNotPractice = errors.New("only a practice game's deal can be looked at before it is over")

// Chance gives a practice game's shuffle.
func (r Rehearser) Chance(game *event.Game) (games.Chance, error) {
	if !game.Practice() {
		return nil, errNotPractice
	}
	d, err := r.house.dealerFor(game)
	if err != nil {
		return nil, err
	}
	return d.Chance, nil
}

// Rehearse deals the practice game that Start would, and logs nothing. It needs a ClientSeed.
func (r Rehearser) Rehearse(s Start, nonce string) (*dealer.Dealer, error) {
	if s.Practice == nil {
		return nil, errNotPractice
	}
	start := &event.Event{By: event.Actor(s.Player), Kind: s.Kind, Options: s.Options, ClientSeed: s.ClientSeed, Nonce: nonce, Practice: s.Practice}
	game, err := r.house.newGame(start)
	if err != nil {
		return nil, err
	}
	return game.Dealer, game.Deal(start, nil) // a practice game asks no bank
}

// Start starts the game that was rehearsed with a nonce.
func (r Rehearser) Start(ctx context.Context, s Start, nonce string) (replay.Game, error) {
	s.nonce = nonce
	return r.house.Start(ctx, s)
}
