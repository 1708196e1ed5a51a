package deal

import (
	"cmp"
	"fmt"

	"github.com/baize/baize/games"
)

// Advise weighs an offer against the mean. Nothing else in the game is a real choice.
func (Rules) Advise(view View, moves []Move) games.Advice[Move] {
	advise := func(move Move, why string) games.Advice[Move] { return games.Advice[Move]{Move: &move, Why: why} }
	switch view.Phase {
	case Picking:
		return advise(moves[0], "It makes no difference which case you pick: each is as likely to hold any amount.")
	case Opening:
		return advise(moves[0], "It makes no difference which case you open: each is as likely to hold any amount in play.")
	case KeepOrSwap:
		return advise(moves[0], "It makes no difference whether you keep or swap: each case is as likely to hold the larger amount.")
	case Ended:
		return games.Advice[Move]{Why: "The game is over."}
	}
	offer, mean := money(view.Currency, view.Offer), money(view.Currency, view.Mean)
	switch againstMean(view.Offer, view.Remaining) {
	case below:
		return advise(Move{Type: NoDeal}, fmt.Sprintf("The offer of %s is below the mean of %s, so playing on wins more on average.", offer, mean))
	case above:
		return advise(Move{Type: Deal}, fmt.Sprintf("The offer of %s is above the mean of %s, so it is worth more than your case.", offer, mean))
	}
	return advise(Move{Type: Deal}, fmt.Sprintf("The offer of %s is the mean, rounded, so it is worth as much as playing on, without the risk.", offer))
}

// Where an offer can stand against the mean, as cmp.Compare gives it.
const (
	below = -1
	level = 0
	above = 1
)

// againstMean rounds the mean as offers are rounded, so that odd cents never make a fair offer a poor one.
func againstMean(offer games.Cents, remaining amounts) int {
	return cmp.Compare(offer, MeanBanker.offer(nil, remaining))
}

func money(currency string, amount games.Cents) string { return currency + amount.String() }
