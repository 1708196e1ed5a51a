package raffle

import (
	"slices"

	"github.com/baize/baize/games"
)

// FirstRules is version 1, under which the oldest raffles were held and are still redrawn. A raffle has no number, no
// tickets and no dice. Each line of a list can win once, nobody is left out, and a redraw's list counts from 1 again.
type FirstRules struct{ Rules }

// About describes the game.
func (r FirstRules) About() games.About {
	about := r.Rules.About()
	about.Version = 1
	about.Moves = slices.DeleteFunc(about.Moves, func(m games.MoveType) bool { return m.Type == string(LeaveOut) })
	return about
}

// New refuses the terms that came with version 2.
func (r FirstRules) New(options Options) (*State, error) {
	s, err := r.Rules.New(options)
	s.firstRules = true
	if t := s.terms; t.Number != 0 || t.PrizesEach != "" || t.Room || t.ByTicket() || t.Redraw != nil && t.Redraw.Without != "" {
		return nil, games.Invalid(invalidOption, "This raffle is under version 1 of the rules, which has no dice, tickets or number.")
	}
	return s, err
}

// AsLogged gives entries as this raffle's moves and facts have them.
func (s *State) AsLogged(entries List) List {
	if !s.firstRules {
		return entries
	}
	bare := slices.Clone(entries)
	for i := range bare {
		bare[i].Number = 0
	}
	return bare
}
