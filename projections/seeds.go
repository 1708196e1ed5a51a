package projections

import (
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
)

// UnrevealedNonces lists the nonces of the live games and of the shared deals that are still secret.
func (v *Views) UnrevealedNonces() ([]string, error) {
	return selectAll(v, column[string], `
		SELECT coalesce(line ->> 'nonce', '') FROM events WHERE seq IN (
			SELECT no FROM games INDEXED BY games_live WHERE over = 0 UNION ALL `+selectSecretDeals+`)`)
}

// SeedEvent gives the event that revealed a game's seed, or that ended it and kept the seed. Before that, it is ErrNotFound.
func (v *Views) SeedEvent(id games.ID) (*event.Event, error) {
	game, err := v.Game(id)
	if err != nil {
		return nil, err
	}
	return v.Event(game.RevealedSeq)
}
