package audit

import (
	"cmp"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/raffle"
)

// families holds each raffle that has been drawn, with its redraws, by the id of the first.
type families map[games.ID]*family

type family struct {
	raffle.Family
	// remainder is the hash of the list of those who have not won.
	remainder string
}

// opened checks that a redraw keeps to the rules, and is among all who had not won and no others.
func (all families) opened(game *event.Game) *Check {
	state, isRaffle := games.StateOf[raffle.State](game.Table)
	if !isRaffle || state.Terms().Redraw == nil {
		return nil
	}
	terms, start := state.Terms(), game.Start
	f := cmp.Or(all[terms.Redraw.First], new(family))
	err := f.CheckRedraw(*terms.Redraw, start.Follows)
	f.Add(game.ID(), terms.Redraw)
	switch listHash := cmp.Or(terms.List, new(raffle.Promise)).Hash; {
	case err != nil:
		return failed(checkRedraw, start.Seq, "it is a redraw of %.40q that the rules refuse: %v", terms.Redraw.Of, err)
	case listHash != f.remainder:
		return failed(checkRedraw, start.Seq, "its list hashes to %.64s, and that of all who had not won to %s", listHash, f.remainder)
	}
	return describeRedraw(start, terms.Redraw)
}

// ended takes a game that has been dealt again.
func (all families) ended(game *event.Game) {
	state, isRaffle := games.StateOf[raffle.State](game.Table)
	if !isRaffle {
		return
	}
	first, winners := game.ID(), len(state.Winners())
	if redraw := state.Terms().Redraw; redraw != nil {
		first = redraw.First
	} else if winners > 0 {
		all[first] = new(family)
		all[first].Add(first, nil)
	}
	f := all[first]
	if f == nil || f.Latest != game.ID() {
		return
	}
	f.End(winners)
	if winners > 0 {
		f.remainder = state.Remainder().Hash()
	}
}

// doubtRedraws says what the proof of one raffle cannot show.
func doubtRedraws(game *event.Game, f *findings) {
	state, isRaffle := games.StateOf[raffle.State](game.Table)
	if !isRaffle {
		return
	}
	if redraw := state.Terms().Redraw; redraw != nil {
		f.add(describeRedraw(game.Start, redraw))
		f.doubt("That this redraw's list is of all who had not won: that takes the whole log.")
	}
	f.doubt("That no prize was redrawn afterwards: a redraw has a proof of its own, and only the whole log shows them all.")
}

func describeRedraw(start *event.Event, redraw *raffle.Redraw) *Check {
	return noted(checkRedraw, start.Seq, "Prize %d of %s was taken from its winner and put into %s in event %d by %q, for the reason %q.",
		redraw.Prize, redraw.Of, start.Game, start.Seq, start.By, redraw.Reason)
}
