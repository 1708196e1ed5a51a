package blackjack

import (
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/cards"
)

// Result is how a hand ended.
type Result string

// The results of a hand.
const (
	Natural     Result = "blackjack"
	Win         Result = "win"
	Push        Result = "push"
	Lose        Result = "lose"
	Bust        Result = "bust"
	Surrendered Result = "surrender"
)

// hand holds its cards in an array, so that a State is copied by assignment.
// Every card is worth a point or more and a hand stops at 21, so 21 places are enough.
type hand struct {
	cards  [21]cards.Card
	count  int8
	hard   int8 // the total with every ace as 1
	hasAce bool
	bet    games.Cents
	result Result
}

func (h *hand) add(card cards.Card) {
	h.cards[h.count] = card
	h.count++
	h.hard += int8(points(card))
	h.hasAce = h.hasAce || card.Rank() == cards.Ace
}

// soft reports whether an ace counts as 11. Two never can, as they would make 22.
func (h *hand) soft() bool { return h.hasAce && h.hard <= 11 }

func (h *hand) total() int {
	if h.soft() {
		return int(h.hard) + 10
	}
	return int(h.hard)
}

func (h *hand) twoCard21() bool { return h.count == 2 && h.total() == 21 }

func (h *hand) pair() bool { return h.count == 2 && points(h.cards[0]) == points(h.cards[1]) }

// payout is what a result returns to the player, their stake included.
func (r Result) payout(bet games.Cents) games.Cents {
	switch r {
	case Natural:
		return bet * 5 / 2
	case Win:
		return bet * 2
	case Push:
		return bet
	case Surrendered:
		return bet / 2
	}
	return 0
}
