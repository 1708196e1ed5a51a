package projections

import "github.com/baize/baize/games"

// UnrevealedNonces lists the nonces of the live games and of the shared deals that are still secret.
func (v *Views) UnrevealedNonces() ([]string, error) {
	return selectAll(v, column[string], `
		SELECT coalesce(line ->> 'nonce', '') FROM events WHERE seq IN (
			SELECT no FROM games INDEXED BY games_live WHERE over = 0 UNION ALL `+selectSecretDeals+`)`)
}

// RevealedSeed gives a game's server seed, or ErrNotFound while that is secret.
func (v *Views) RevealedSeed(id games.ID) (string, error) {
	game, err := v.Game(id)
	if err != nil {
		return "", err
	}
	revealing, err := v.Event(game.RevealedSeq)
	if err != nil {
		return "", err
	}
	return revealing.ServerSeed, nil
}
