package blackjack

import (
	"fmt"

	"github.com/baize/baize/games"
)

// Advise is the bot's play, except that it never tells anyone to leave.
func (Rules) Advise(view View, legal []Move) games.Advice[Move] {
	move := choose(&view, legal)
	advice := games.Advice[Move]{Move: &move}
	switch move.Type {
	case Leave:
		return games.Advice[Move]{Why: "You cannot afford this table's smallest bet."}
	case Bet:
		advice.Why = fmt.Sprintf("The house has the edge on every bet, so the smallest, %v, loses least.", move.Cents)
	case Decline:
		advice.Why = "Basic strategy never insures: it pays 2:1, and the dealer has a natural less than one time in three."
	default:
		advice.Why = fmt.Sprintf("With %s against %s, basic strategy %ss.", handInWords(&view, move.Type), upCardInWords(&view), move.Type)
	}
	return advice
}

// handInWords calls the hand a pair only where it is to be split, since every other play goes by the total.
func handInWords(view *View, play Action) string {
	hand := &view.Hands[view.Active]
	switch {
	case play == Split && hand.Soft:
		return "a pair of aces"
	case play == Split:
		return fmt.Sprintf("a pair of %ds", hand.Total/2)
	case hand.Soft:
		return fmt.Sprintf("soft %d", hand.Total)
	}
	return fmt.Sprintf("hard %d", hand.Total)
}

func upCardInWords(view *View) string {
	switch view.Dealer.Total {
	case upAce:
		return "an ace"
	case 8:
		return "an 8"
	}
	return fmt.Sprintf("a %d", view.Dealer.Total)
}
