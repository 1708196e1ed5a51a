package holdem

import (
	"slices"

	"github.com/baize/baize/games"
)

// Pot is the main pot or a side pot. Its lists of seats run from the button's left.
type Pot struct {
	Cents   games.Cents `json:"cents"`
	Seats   []int       `json:"seats" doc:"Those that can win it."`
	Winners []int       `json:"winners,omitzero" doc:"Once the hand is over."`
}

// called gives the most of any one player's chips that are in the pots. The rest of a larger bet goes back.
func (h *hand) called(paid func(*player) games.Cents) games.Cents {
	var most, second, mostStillIn games.Cents
	for _, p := range h.fromButton() {
		most, second = max(most, paid(p)), max(second, min(most, paid(p)))
		if !p.folded {
			mostStillIn = max(mostStillIn, paid(p))
		}
	}
	return min(second, mostStillIn)
}

// pots divides what the players have paid into the main pot and then the side pots.
func (h *hand) pots(paid func(*player) games.Cents) (pots []Pot) {
	for floor, top := games.Cents(0), h.called(paid); floor < top; {
		ceiling := top
		var pot Pot
		for seat, p := range h.fromButton() {
			if !p.folded && paid(p) > floor {
				ceiling, pot.Seats = min(ceiling, paid(p)), append(pot.Seats, seat)
			}
		}
		for _, p := range h.fromButton() {
			pot.Cents += min(paid(p), ceiling) - min(paid(p), floor)
		}
		pots, floor = append(pots, pot), ceiling
	}
	return pots
}

func paidInAll(p *player) games.Cents { return p.paid }

func paidBeforeThisRound(p *player) games.Cents { return p.paid - p.bet }

// finalPots gives the pots of a hand whose betting is over, with their winners.
func (h *hand) finalPots() []Pot {
	var ranks [maxSeats + 1]Rank
	for seat, p := range h.fromButton() {
		if !p.folded && h.stillIn() > 1 {
			ranks[seat], _ = Best(slices.Concat(p.shown, h.board))
		}
	}
	pots := h.pots(paidInAll)
	for i, pot := range pots {
		var best Rank
		for _, seat := range pot.Seats {
			best = max(best, ranks[seat])
		}
		pots[i].Winners = slices.DeleteFunc(slices.Clone(pot.Seats), func(seat int) bool { return ranks[seat] < best })
	}
	return pots
}

// endHand pays the pots. Those with the same winners are added up and then split, and the odd cents go to the first winner on the button's left.
func (t *table) endHand() {
	h := &t.hand
	called := h.called(paidInAll)
	for seat, p := range h.fromButton() {
		t.award(seat, BetReturned, p.paid-called)
	}
	// Each pot is open to fewer players than the one before, so pots with the same winners are next to each other.
	for pots := h.finalPots(); len(pots) > 0; {
		winners, sum := pots[0].Winners, games.Cents(0)
		for len(pots) > 0 && slices.Equal(pots[0].Winners, winners) {
			sum, pots = sum+pots[0].Cents, pots[1:]
		}
		share := sum / games.Cents(len(winners))
		t.award(winners[0], PotWon, sum-share*games.Cents(len(winners)-1))
		for _, seat := range winners[1:] {
			t.award(seat, PotWon, share)
		}
	}
	t.note(Fact{Type: HandEnded})
	if t.roster.Tournament {
		t.putOut(slices.DeleteFunc(t.taken(), func(seat int) bool { return t.seats[seat].stack > 0 }))
	}
}

// award gives a player chips from the middle. One who has left the table gets them in their wallet.
func (t *table) award(seat int, how FactType, cents games.Cents) {
	if cents <= 0 {
		return
	}
	p := &t.hand.players[seat]
	t.note(Fact{Type: how, Seat: seat, Player: p.id, Cents: cents})
	if p.gone && !t.roster.Tournament {
		t.note(Fact{Type: CashedOut, Player: p.id, Cents: cents})
	}
}
