package raffle

import (
	"fmt"

	"github.com/baize/baize/games"
)

// Audit gives the raffle's wording for the verdict.
func (Rules) Audit(s *State) games.Report {
	winners := make([]int, len(s.winners))
	for i, winner := range s.winners {
		winners[i] = winner.Entry
	}
	origin := "Each is a player who entered once, before the close."
	if s.terms.List != nil {
		origin = "Its hash was fixed as the raffle opened."
	}
	return games.Report{Draw: &games.DrawReport{
		ListCheck: "entries", OutcomeCheck: "winners",
		List:    fmt.Sprintf("The raffle %q has a list of %d, with a weight of %d in all. %s", s.terms.Title, len(s.entries), s.weight, origin),
		Outcome: fmt.Sprintf("The winning entries %v", winners),
		Prizes:  fmt.Sprintf("%d of %d went out in order, each by weight among the entries that had not yet won.", len(winners), len(s.terms.Prizes)),
	}}
}
