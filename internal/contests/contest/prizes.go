package contest

import (
	"maps"
	"slices"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
)

// Prizes follow the standings. They are worked out at the close, and again at each disqualification, reinstatement or void
// after it. The very next event pays the difference from what each entrant holds, so no place is ever paid twice.

const (
	maxPrizes             = 100
	maxPrize  games.Cents = 1_000_000_00
	// maxWinners keeps a payment within one event. Of a tie that goes beyond it, the earliest entries share.
	maxWinners = 1000
)

// CheckPrizes refuses a list of prizes that a contest cannot have.
func CheckPrizes(prizes []games.Cents) error {
	for i, prize := range prizes {
		if i >= maxPrizes || prize < 1 || prize > maxPrize || i > 0 && prize > prizes[i-1] {
			const rule = "up to %d prizes, each from 0.01 to %v, and none larger than the one before it"
			return fault(games.Invalid("invalid_value", "A contest has "+rule+".", maxPrizes, maxPrize), "a contest has "+rule, maxPrizes, maxPrize)
		}
	}
	return nil
}

// Settles reports whether prizes are worked out after an event that the state has taken.
func (s *State) Settles(e *event.Event) bool {
	switch e.Type {
	case event.ContestClosed, event.ContestVoided, event.Disqualified, event.Reinstated:
		return s.Closing != nil && len(s.Opening.Terms.Prizes) > 0
	}
	return false
}

// Dues is what each entrant is owed, or has to give back if it is negative.
type Dues map[games.PlayerID]games.Cents

// Dues compares what the standings award with what each entrant holds. Those who tie share the
// prizes of the places that they fill, and odd cents go one each to the earliest entries.
func (s *State) Dues(standings []Place) Dues {
	dues := Dues{}
	for player, ruling := range s.Rulings {
		dues[player] = -ruling.Prize
	}
	prizes, places := s.Opening.Terms.Prizes, standings[:min(len(standings), maxWinners)]
	for first := 0; first < min(len(prizes), len(places)) && places[first].Rank != 0; {
		var pool, tied games.Cents
		last := first
		for ; last < len(places) && places[last].Rank == places[first].Rank; last++ {
			tied++
			if last < len(prizes) {
				pool += prizes[last]
			}
		}
		for i, place := range places[first:last] {
			dues[place.Player] += pool / tied
			if games.Cents(i) < pool%tied {
				dues[place.Player]++
			}
		}
		first = last
	}
	maps.DeleteFunc(dues, func(_ games.PlayerID, due games.Cents) bool { return due == 0 })
	return dues
}

// Players lists those who have a due, in the order of their ids.
func (d Dues) Players() []games.PlayerID { return slices.Sorted(maps.Keys(d)) }

// Payment makes the event that settles the dues, or nil if no chips would move. It takes back no more than a wallet holds.
func (d Dues) Payment(id games.ID, balanceOf func(games.PlayerID) games.Cents) *event.Event {
	var chips []event.Chips
	for _, player := range d.Players() {
		balance := balanceOf(player)
		if change := max(d[player], -balance); change != 0 {
			chips = append(chips, event.Chips{Player: player, Change: change, Balance: balance + change})
		}
	}
	if chips == nil {
		return nil
	}
	return &event.Event{Type: event.PrizesPaid, By: event.House, Contest: id, Chips: chips}
}
