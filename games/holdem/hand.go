package holdem

import (
	"iter"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/cards"
)

const fullBoard = 5

// hand is one hand, from the blinds to the payment of its pots.
type hand struct {
	number               int
	inPlay               bool
	button, bigBlindSeat int
	bigBlind             games.Cents
	// players are by seat. One who was not dealt in has no id.
	players [maxSeats + 1]player
	board   []cards.Card
	steps   []Step
	// turn is the seat that must act, or 0.
	turn int
	// bet is what each player must have put into this round of betting. fullRaise is the least by which it can be raised.
	bet, fullRaise games.Cents
}

// player is one seat's part in a hand.
type player struct {
	id games.PlayerID
	// stack is what they had as the hand began. bet is the part of paid that is from this round of betting.
	stack, paid, bet, won games.Cents
	// places are where their cards lie in the deal. shown has the cards once everyone has seen them.
	places []int
	shown  []cards.Card
	folded bool
	// acted is set once they have had a turn in this round. The hand's bet then stood at actedAt.
	acted    bool
	actedAt  games.Cents
	lastStep FactType
	// The house acts for a player who is gone from the table, or away from a tournament, or has just timed out.
	gone, away, timedOut bool
}

// behind is what the player has yet to put in.
func (p *player) behind() games.Cents { return p.stack - p.paid }

func (p *player) canAct() bool { return !p.folded && p.behind() > 0 }

// after goes round the table once through the players who were dealt in, from the left of a seat.
func (h *hand) after(from int) iter.Seq2[int, *player] {
	return func(yield func(int, *player) bool) {
		for step := range maxSeats {
			seat := (from+step)%maxSeats + 1
			if p := &h.players[seat]; p.id != "" && !yield(seat, p) {
				return
			}
		}
	}
}

func (h *hand) fromButton() iter.Seq2[int, *player] { return h.after(h.button) }

// seatOf gives the seat at which a player was dealt in, or 0.
func (h *hand) seatOf(id games.PlayerID) int {
	for seat, p := range h.fromButton() {
		if p.id == id {
			return seat
		}
	}
	return 0
}

func (h *hand) count(counts func(*player) bool) (n int) {
	for _, p := range h.fromButton() {
		if counts(p) {
			n++
		}
	}
	return n
}

func (h *hand) dealtIn() int { return h.count(func(*player) bool { return true }) }

func (h *hand) stillIn() int { return h.count(func(p *player) bool { return !p.folded }) }

func (h *hand) newRound() {
	h.bet, h.fullRaise = 0, h.bigBlind
	for _, p := range h.fromButton() {
		p.bet, p.acted, p.lastStep = 0, false, ""
	}
}

// nextToAct gives the first seat on the left of another that has a decision to make, or 0 if the round is over.
func (h *hand) nextToAct(from int) int {
	for seat, p := range h.after(from) {
		if !p.canAct() || p.acted && p.bet == h.bet {
			continue
		}
		// With everyone else all-in, there is a decision only if one of them has bet more.
		hasRival := h.count(func(other *player) bool { return other != p && !other.folded && (other.canAct() || other.bet > p.bet) }) > 0
		if hasRival {
			return seat
		}
	}
	return 0
}

// owes is what a call costs a seat.
func (h *hand) owes(seat int) games.Cents {
	p := &h.players[seat]
	return min(h.bet-p.bet, p.behind())
}

var (
	errNothingToRaise = games.Refuse("cannot_raise", "You have no more chips than a call takes.")
	errNobodyToRaise  = games.Refuse("cannot_raise", "Nobody else has the chips to call a raise.")
	errNotReopened    = games.Refuse("cannot_raise", "That all-in was less than a full raise, so you can only call or fold.")
)

// raises gives the least and the most that a seat can raise to, or says why it cannot raise.
func (h *hand) raises(seat int) (least, most games.Cents, err error) {
	p := &h.players[seat]
	most = p.bet + p.behind()
	switch {
	case most <= h.bet:
		return 0, 0, errNothingToRaise
	case h.count(func(other *player) bool { return other != p && !other.folded && other.bet+other.behind() > h.bet }) == 0:
		return 0, 0, errNobodyToRaise
	case p.acted && h.bet-p.actedAt < h.fullRaise:
		return 0, 0, errNotReopened
	}
	return min(h.bet+h.fullRaise, most), most, nil
}

// choices lists the moves of the seat whose turn it is.
func (h *hand) choices() []Move {
	moves := append(make([]Move, 0, 8), Move{Type: Call})
	if h.owes(h.turn) == 0 {
		moves[0].Type = Check
	}
	if least, most, err := h.raises(h.turn); err == nil {
		moves = append(moves, Move{Type: Raise, To: least})
		if most > least {
			moves = append(moves, Move{Type: Raise, To: most})
		}
	}
	return append(moves, Move{Type: Fold})
}

// cardsAt turns up some places of the hand's deck.
func (h *hand) cardsAt(chance games.Chance, places ...int) []cards.Card {
	deck, turned := games.DeckOf(chance, h.number), make([]cards.Card, len(places))
	for i, place := range places {
		turned[i] = cards.At(deck, 1, place)
	}
	return turned
}
