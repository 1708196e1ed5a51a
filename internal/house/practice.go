package house

import (
	"errors"

	"github.com/baize/baize/events"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/dealer"
)

// These are the only ways in which a live game's seed leaves the writer, and only a practice game's does.
var errNotPractice = errors.New("only a practice game's deal can be looked at before it is over")

// PracticeChance gives a practice game's shuffle.
func (h *House) PracticeChance(game *events.Game) (games.Chance, error) {
	if !game.Practice() {
		return nil, errNotPractice
	}
	seed, err := h.seedOf(game.Start)
	if err != nil {
		return nil, err
	}
	d, err := dealer.New(game, seed, h.Chain)
	if err != nil {
		return nil, err
	}
	return d.Chance, nil
}

// Rehearse deals the practice game that Start would, and logs nothing. It needs the Nonce and ClientSeed.
func (h *House) Rehearse(s Start) (*dealer.Dealer, error) {
	if s.Practice == nil {
		return nil, errNotPractice
	}
	start := &events.Event{By: events.Actor(s.Player), Kind: s.Kind, Options: s.Options, ClientSeed: s.ClientSeed, Nonce: s.Nonce, Practice: s.Practice}
	game, err := h.newTable(start)
	if err != nil {
		return nil, err
	}
	return game.Dealer, game.Deal(start, nil) // a practice game asks no bank
}
