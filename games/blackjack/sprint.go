package blackjack

import (
	"sync"

	"github.com/baize/baize/games"
)

// glance is what the bot is shown. A simulation reuses them, since it may shuffle after every round.
type glance struct {
	view  View
	legal []Move
}

var glances = sync.Pool{New: func() any { return new(glance) }}

// Sprint plays the bot's moves through the same round as Decide does, and keeps no facts.
func (Rules) Sprint(s *State, turn games.Turn, rounds int) (err error) {
	g := glances.Get().(*glance)
	defer glances.Put(g)
	r := round{State: *s, chance: turn.Chance}
	for err == nil && !r.over && r.rounds < rounds {
		r.fillView(&g.view)
		g.legal = r.appendMoves(g.legal[:0], turn.Seat)
		err = r.play(choose(&g.view, g.legal), turn.Seat)
	}
	*s = r.State
	return err
}
