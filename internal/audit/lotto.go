package audit

import (
	"fmt"

	"github.com/baize/baize/events"
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/lotto"
)

// publicDraw gives the state of a game that is a public lotto draw.
func publicDraw(game *events.Game) (*lotto.State, bool) {
	draw, ok := games.StateOf[lotto.State](game.Table)
	return draw, ok && draw.Terms() != nil
}

// milestone finds the first event in which the house made a move of the given type.
func (r Record) milestone(move lotto.Action) *events.Event {
	for _, e := range r.Events {
		if e.By == events.House && string(e.Move) == `{"type":"`+string(move)+`"}` {
			return e
		}
	}
	return nil
}

// describeDraw spells out, in a draw's own terms, what dealing it again has shown.
func (r Record) describeDraw(game *events.Game) []Check {
	draw, ok := publicDraw(game)
	if !ok {
		return nil
	}
	view := lotto.Rules{}.View(draw, "")
	checks := []Check{passed("tickets", "All %d tickets were sold before the close at %v, and every quick pick and multiplier follows from the seed.",
		view.TicketsSold, events.TimeOf(view.ClosesAt))}
	seal, balls := r.milestone(lotto.Seal), r.milestone(lotto.Draw)
	if seal != nil {
		checks = append(checks, passed("seal", "Sales were sealed in event %d, at %v, and the list of tickets hashes to %s.", seal.Seq, seal.At, view.TicketsHash))
	}
	if balls == nil {
		return checks
	}
	source := "the committed seed"
	if balls.Beacon != nil {
		source = fmt.Sprintf("round %d of the drand beacon, whose signature is good,", balls.Beacon.Round)
	}
	return append(checks,
		passed("balls", "The balls %v and %d were drawn once, in event %d, after the seal. They follow from %s and that hash.", view.White, view.Mega, balls.Seq, source),
		passed("prizes", "Every winning ticket was paid once and in full: %v in all.", draw.Paid()))
}

// unprovedOfDraw says what it would take to show that nobody knew a public draw's balls.
func unprovedOfDraw(game *events.Game) []string {
	switch draw, ok := publicDraw(game); {
	case !ok:
		return nil
	case draw.Terms().BeaconRound == 0:
		return []string{"That nobody knew the balls in advance: without a beacon, whoever holds the seed can add a last ticket that suits it."}
	}
	return []string{"That the tickets were sealed when the log says: that takes a checkpoint seen outside before the beacon round's time."}
}
