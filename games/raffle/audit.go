package raffle

import (
	"fmt"

	"github.com/baize/baize/games"
)

// Audit gives the raffle's terms, and what has come of it.
func (Rules) Audit(s *State) games.Report {
	t, winners := s.terms, make([]int, len(s.winners))
	for i, winner := range s.winners {
		winners[i] = winner.Entry
	}
	report := &games.DrawReport{
		SealMove: string(Seal), DrawMove: string(Draw), ListMove: string(Add), BeaconRound: t.BeaconRound, ListHash: s.hash,
		EntriesCheck: "entries", OutcomeCheck: "winners",
		Entries: fmt.Sprintf("The raffle %q has a list of %d, with a weight of %d in all. Each is a player who entered once, before the close.", t.Title, len(s.entries), s.weight),
		Outcome: fmt.Sprintf("The winning entries %v", winners),
		Prizes:  fmt.Sprintf("%d of %d went out in order, each by weight among the entries that had not yet won.", len(winners), len(t.Prizes)),
		Awarded: len(winners), Redraw: t.Redraw, Remainder: func() string { return s.Remainder().Hash() },
	}
	if t.List != nil {
		report.ListHash = t.List.Hash
		report.Entries = fmt.Sprintf("The raffle %q has a list of %d, with a weight of %d in all. Its hash was fixed as the raffle opened.", t.Title, len(s.entries), s.weight)
	}
	if s.phase == Sealed {
		report.Final = t.ClosesAt
	}
	return games.Report{Draw: report}
}
