package audit

import (
	"slices"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
)

// followPrizes takes every event, once the contests have. A payment must be the one that the event before it called for.
func (c *contestAudit) followPrizes(e *event.Event) {
	due := c.prizesDue
	c.prizesDue = nil
	switch paid := e.Type == event.PrizesPaid; {
	case paid && due == nil:
		c.add(failed(checkPrizes, e.Seq, "it pays prizes of contest %.40s, and none were due", e.Contest))
	case paid && (e.By != due.By || e.Contest != due.Contest || !slices.Equal(e.Chips, due.Chips)):
		c.add(failed(checkPrizes, e.Seq, "these are not the prizes that the standings of contest %s give", due.Contest))
	case paid:
		c.paidPrizes = true
	case due != nil:
		c.add(unpaid(due))
	}
	if state := c.book.All[e.Contest]; state != nil && state.Settles(e) {
		c.prizesDue = state.Dues(c.ranked(e.Contest)).Payment(e.Contest, c.balanceOf)
	}
	if c.prizesDue != nil {
		c.prizesDue.Seq = e.Seq
	}
}

// unpaid takes a payment that has the seq of the event which called for it.
func unpaid(due *event.Event) *Check {
	return failed(checkPrizes, due.Seq, "prizes of contest %s fell due here, and the next event does not pay them", due.Contest)
}

func (c *contestAudit) balanceOf(id games.PlayerID) games.Cents {
	if player := c.books.players[id]; player != nil {
		return player.balance
	}
	return 0
}

func (c *contestAudit) finishPrizes() {
	if c.prizesDue != nil {
		c.add(unpaid(c.prizesDue))
	}
	if c.paidPrizes {
		c.conclude(passed(checkPrizes, "Every prize was paid once, as its contest's standings gave it, and moved only when staff changed those."))
	}
}
