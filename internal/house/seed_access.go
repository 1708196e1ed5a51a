package house

import (
	"context"
	"errors"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/dealer"
	"github.com/baize/baize/internal/replay"
)

// SeedAccess lets its holder look at a deal before it is played, and choose one. It takes any nonce, and
// the log shows every game's, so it is as secret as the seed key.
type SeedAccess struct{ house *House }

var errNotPractice = errors.New("only a practice game's deal can be looked at before it is over")

// NewNonce makes a nonce of the current epoch.
func (a SeedAccess) NewNonce() string { return a.house.seeds.epoch().NewNonce() }

// Chance gives a practice game's shuffle.
func (a SeedAccess) Chance(game *event.Game) (games.Chance, error) {
	if game.Mode != event.ModePractice {
		return nil, errNotPractice
	}
	d, err := a.house.dealerFor(game)
	if err != nil {
		return nil, err
	}
	return d.Chance, nil
}

// Rehearse deals the practice game that Start would, and logs nothing. It needs a ClientSeed.
func (a SeedAccess) Rehearse(s Start, nonce string) (*dealer.Dealer, error) {
	if s.Practice == nil {
		return nil, errNotPractice
	}
	start := &event.Event{By: event.Actor(s.Player), Kind: s.Kind, Options: s.Options, ClientSeed: s.ClientSeed, Nonce: nonce, Practice: s.Practice}
	game, err := a.house.newGame(start)
	if err != nil {
		return nil, err
	}
	return game.Dealer, game.Deal(start, nil) // a practice game asks no bank
}

// Start starts the game that was rehearsed with a nonce.
func (a SeedAccess) Start(ctx context.Context, s Start, nonce string) (replay.Game, error) {
	s.nonce = nonce
	return a.house.Start(ctx, s)
}
