package raffle

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/baize/baize/games"
)

// Audit gives the raffle's wording for the verdict.
func (Rules) Audit(s *State) games.Report {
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
		Outcome: fmt.Sprintf("The results, in which %s won,", s.WinningEntries().Called(s.terms.ByTicket())),
		Prizes:  fmt.Sprintf("%d of %d went out in order, each %s.", len(s.winners), len(s.terms.Prizes), among),
	}}
}

// Called gives some entries as a sentence calls them, such as "no entry", "ticket 7" or "entries 3, 12 and 5".
func (l List) Called(byTicket bool) string {
	one, several := "entry", "entries"
	if byTicket {
		one, several = "ticket", "tickets"
	}
	numbers := make([]string, len(l))
	for i, entry := range l {
		numbers[i] = strconv.FormatInt(entry.Number, 10)
	}
	switch last := len(l) - 1; last {
	case -1:
		return "no " + one
	case 0:
		return one + " " + numbers[0]
	default:
		return several + " " + strings.Join(numbers[:last], ", ") + " and " + numbers[last]
	}
}
