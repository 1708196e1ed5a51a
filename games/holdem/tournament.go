package holdem

import "github.com/baize/baize/games"

// isTournamentOn reports whether the table is a tournament that has started.
func (s *State) isTournamentOn() bool { return s.roster.Closed }

// isDecided reports whether a tournament has only its winner left.
func (s *State) isDecided() bool { return s.isTournamentOn() && s.roster.Taken() == 1 }

var (
	errNothingToStart = games.Refuse("cannot_start", "This table has no tournament that is waiting to start.")
	errNotOpener      = games.Refuse("cannot_start", "The player who opened the table starts the tournament.")
	errTooFew         = games.Refuse("too_few_players", "It takes two to play. Send someone the link.")
)

func (s *State) checkStart(id games.PlayerID) error {
	switch {
	case !s.roster.Tournament || s.isTournamentOn():
		return errNothingToStart
	case !s.roster.Leads(id):
		return errNotOpener
	case s.roster.Taken() < 2:
		return errTooFew
	}
	return nil
}

// lastLevel keeps the blinds within Cents. They are far above every stack by then.
const lastLevel = 40

// bigBlindOf gives the big blind of a hand. A tournament's goes up to 2, 3, 4, 6, 8, 12, 16… times the first.
func (s *State) bigBlindOf(hand int) games.Cents {
	level := min((hand-1)/s.options.LevelHands, lastLevel)
	if !s.roster.Tournament || level == 0 {
		return s.options.BigBlind
	}
	return s.options.BigBlind * games.Cents(3-level%2) << ((level - 1) / 2)
}

// putOut gives some players the lowest places that are left, and frees their seats. Of those who go out
// together, whoever began the hand with more chips is placed higher.
func (t *table) putOut(seats []int) {
	t.placeByStacks(seats, func(seat int) games.Cents { return t.hand.players[seat].stack })
	for _, seat := range seats {
		t.freeSeat(seat)
	}
}

// placeByStacks places some seats below all the other players at the table. Equal stacks share a place.
func (t *table) placeByStacks(seats []int, stackOf func(seat int) games.Cents) {
	for _, seat := range seats {
		place := 1 + t.roster.Taken() - len(seats)
		for _, other := range seats {
			if stackOf(other) > stackOf(seat) {
				place++
			}
		}
		t.noteOf(seat, Fact{Type: Placed, Place: place})
	}
}
