package raffle

import (
	"fmt"

	"github.com/baize/baize/games"
)

// Audit gives the raffle's wording for the verdict.
func (Rules) Audit(s *State) games.Report {
	winners := make([]int64, len(s.winners))
	for i, winner := range s.winners {
		winners[i] = winner.Entry
	}
	name, origin := fmt.Sprintf("Raffle no. %d, %q,", s.terms.Number, s.terms.Title), "Each is a player who entered once, before the close."
	if s.firstRules {
		name = fmt.Sprintf("The raffle %q", s.terms.Title)
	}
	if s.terms.List != nil {
		origin = "Its hash was fixed as the raffle opened."
	}
	entries, _ := s.Entries()
	called, among := "entries", "by weight among the entries that had not yet won"
	if s.terms.ByTicket() {
		called = "tickets"
	}
	switch s.terms.PrizesEach {
	case OnePrize:
		among = fmt.Sprintf("among the %s of people who had not yet won", called)
	case AnyPrizes:
		among = "among the chances that had not yet won, so a person with several could win again"
	}
	return games.Report{Draw: &games.DrawReport{
		ListCheck: "entries", OutcomeCheck: "winners",
		List:    fmt.Sprintf("%s has a list of %d, with a weight of %d in all. %s", name, len(entries), s.weight, origin),
		Outcome: fmt.Sprintf("The winning %s %v", called, winners),
		Prizes:  fmt.Sprintf("%d of %d went out in order, each %s.", len(winners), len(s.terms.Prizes), among),
	}}
}
