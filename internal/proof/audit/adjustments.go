package audit

import (
	"fmt"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
)

// mostReasons is how many reasons of one person's credits, or debits, get a note each. The rest share one.
const mostReasons = 10

// adjustments sums up the credits and debits by who made them and why, so that a gift to every member is one note.
type adjustments struct {
	sums    map[adjustmentKey]*adjustmentSum
	reasons map[adjustmentKey]int
}

type adjustmentKey struct {
	what   event.Type
	by     event.Actor
	reason string
}

type adjustmentSum struct {
	chipSum
	first, last *event.Event
	largest     *event.Event
	players     map[games.PlayerID]bool
}

func amountOf(e *event.Event) games.Cents { return max(e.Chips[0].Change, -e.Chips[0].Change) }

// add takes a credit or a debit whose chips have been checked.
func (a *adjustments) add(e *event.Event) {
	if a.sums == nil {
		a.sums, a.reasons = map[adjustmentKey]*adjustmentSum{}, map[adjustmentKey]int{}
	}
	key, otherReasons := adjustmentKey{e.Type, e.By, e.Reason}, adjustmentKey{what: e.Type, by: e.By}
	if a.sums[key] == nil && a.reasons[otherReasons] >= mostReasons {
		key = otherReasons
	}
	if a.sums[key] == nil {
		a.sums[key] = &adjustmentSum{first: e, largest: e, players: map[games.PlayerID]bool{}}
		a.reasons[otherReasons]++
	}
	sum := a.sums[key]
	sum.add(e)
	sum.last, sum.players[e.Player] = e, true
	if amountOf(e) > amountOf(sum.largest) {
		sum.largest = e
	}
}

func (a *adjustments) addNotes(f *findings) {
	for key, sum := range a.sums {
		name, toward, e := noteCredit, "to", sum.first
		if key.what == event.Debited {
			name, toward = noteDebit, "from"
		}
		if sum.count == 1 {
			f.add(noted(name, e.Seq, "In event %d, %q %s %v %s %s, for the reason %q.", e.Seq, e.By, e.Type, sum.chips, toward, e.Player, e.Reason))
			continue
		}
		why := "other reasons"
		if key.reason != "" {
			why = fmt.Sprintf("the reason %q", key.reason)
		}
		f.add(noted(name, e.Seq, "In %d events from %d to %d, %q %s %v in all %s %s, for %s. The largest was %v %s %s.",
			sum.count, e.Seq, sum.last.Seq, e.By, e.Type, sum.chips, toward, plural(len(sum.players), "player"), why, amountOf(sum.largest), toward, sum.largest.Player))
	}
}
