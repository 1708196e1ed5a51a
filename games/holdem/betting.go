package holdem

import (
	"slices"

	"github.com/baize/baize/games"
)

// deal begins a hand without looking at a card.
//
// The big blind moves on by one player each hand, and the button follows from it. So nobody pays it twice in a row,
// whoever comes or goes. With two players, the button posts the small blind.
func (t *table) deal() {
	seats := t.ready()
	n := len(seats)
	behindButton := min(2, n-1) // how far the big blind sits from the button
	big := behindButton
	if t.hand.number > 0 {
		big, _ = slices.BinarySearch(seats, t.hand.bigBlindSeat+1)
	}
	seatAt := func(offset int) int { return seats[(big+n+offset)%n] }
	bigBlind := t.bigBlindOf(t.hand.number + 1)
	t.note(Fact{Type: HandBegun, Seat: seatAt(-behindButton), Cents: bigBlind})
	for i := range n {
		t.noteOf(seatAt(i+1-behindButton), Fact{Type: CardsDealt, Places: []int{i, n + i}})
	}
	t.post(seatAt(-1), bigBlind/2)
	t.post(seatAt(0), bigBlind)
	for _, seat := range t.taken() {
		if t.seats[seat].missedHands >= mostMissedHands {
			t.freeSeat(seat)
		}
	}
}

func (t *table) post(seat int, blind games.Cents) {
	t.noteOf(seat, Fact{Type: BlindPosted, Cents: min(blind, t.seats[seat].stack)})
}

// act plays a move of a turn.
func (t *table) act(seat int) error {
	h := &t.hand
	if seat != h.turn {
		return games.ErrNotYourTurn
	}
	switch owes := h.owes(seat); {
	case t.move.Type == Fold:
		t.noteOf(seat, Fact{Type: Folded})
	case t.move.Type == Check && owes > 0:
		return games.Refuse("cannot_check", "There is %v to call.", owes)
	case t.move.Type == Check:
		t.noteOf(seat, Fact{Type: Checked})
	case t.move.Type == Call && owes == 0:
		return games.Refuse("nothing_to_call", "There is no bet to call. You can check.")
	case t.move.Type == Call:
		t.noteOf(seat, Fact{Type: Called, Cents: owes})
	default:
		return t.raise(seat, t.move.To)
	}
	return nil
}

func (t *table) raise(seat int, to games.Cents) error {
	switch least, most, err := t.hand.raises(seat); {
	case err != nil:
		return err
	case to < least:
		return games.Refuse("raise_too_small", "The smallest raise is to %v.", least)
	case to > most:
		return games.Refuse("raise_too_large", "All your chips make a raise to %v.", most)
	}
	t.noteOf(seat, Fact{Type: Raised, Cents: to - t.hand.players[seat].bet, To: to})
	return nil
}

// advanceHand takes one step that needs no player, and reports false if the hand waits for one.
func (t *table) advanceHand() bool {
	h := &t.hand
	seat := h.nextToAct(h.lastToAct())
	p := &h.players[seat]
	switch {
	case h.stillIn() == 1:
		t.endHand()
	case seat == 0 && len(h.board) < fullBoard:
		t.dealBoard()
	case seat == 0:
		t.showDown()
		t.endHand()
	case p.gone, (p.away || p.timedOut) && h.owes(seat) > 0:
		t.note(Fact{Type: Folded, Seat: seat, Player: p.id})
	case p.away || p.timedOut:
		t.noteOf(seat, Fact{Type: Checked})
	case seat != h.turn:
		t.setClock(seat, t.roster.TurnTime)
	default:
		return false
	}
	return true
}

// lastToAct gives the seat on whose left the round of betting goes on.
func (h *hand) lastToAct() int {
	if len(h.steps) == 0 {
		return h.bigBlindSeat
	}
	if seat := h.steps[len(h.steps)-1].Seat; seat != 0 {
		return seat
	}
	return h.button
}

// dealBoard deals the flop, the turn or the river. The board lies after the hole cards, and no card is burnt.
func (t *table) dealBoard() {
	h := &t.hand
	next := 2*h.dealtIn() + len(h.board)
	places := []int{next}
	if len(h.board) == 0 {
		places = append(places, next+1, next+2)
	}
	t.note(Fact{Type: BoardDealt, Cards: h.cardsAt(t.turn.Chance, places...)})
}

func (t *table) showDown() {
	for seat, p := range t.hand.fromButton() {
		if !p.folded {
			t.show(seat)
		}
	}
}

func (t *table) show(seat int) {
	p := &t.hand.players[seat]
	t.note(Fact{Type: CardsShown, Seat: seat, Player: p.id, Cards: t.hand.cardsAt(t.turn.Chance, p.places...)})
}
