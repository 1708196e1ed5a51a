package lotto

import (
	"fmt"

	"github.com/baize/baize/games"
)

// Audit gives the balls that have been drawn, and a public draw's wording for the verdict.
func (r Rules) Audit(s *State) (report games.Report) {
	view := r.View(s, "")
	if view.Mega != 0 {
		report.Samples = []games.Sample{
			{Name: "white balls under the " + view.Rules + " rules", Pool: view.WhitePool, Values: view.White},
			{Name: "mega balls under the " + view.Rules + " rules", Pool: view.MegaPool, Values: []int{view.Mega}},
		}
	}
	if s.public == nil {
		return report
	}
	report.Draw = &games.DrawReport{
		ListCheck: "tickets", OutcomeCheck: "balls",
		List: fmt.Sprintf("Every ticket, of %d, was sold before the close at %s, and every quick pick and multiplier follows from the seed.",
			view.TicketsSold, view.ClosesAt.UTC().Format("2006-01-02T15:04:05.000Z")),
		Outcome: fmt.Sprintf("The balls %v and %d", view.White, view.Mega),
		Prizes:  fmt.Sprintf("Every winning ticket was paid once and in full: %v in all.", s.paid),
	}
	return report
}
