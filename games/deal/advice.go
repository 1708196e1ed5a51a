package deal

import (
	"cmp"
	"fmt"
	"slices"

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

// Bot picks the first case and opens the others in order. It takes the first offer that beats the
// mean of the whole board, which is what a case was worth at the start, and otherwise keeps its case.
func (Rules) Bot(view View, moves []Move) Move {
	if view.Phase == Offering && view.Offer <= amounts(view.Amounts).mean() {
		return Move{Type: NoDeal}
	}
	return moves[0]
}

// Bot marks off the middle amount until a round is complete, records the prediction as that round's
// offer, and leaves after the last round. It never puts an amount back, so it cannot go in circles.
func (TrackerRules) Bot(view TrackerView, moves []TrackerMove) TrackerMove {
	record := TrackerMove{Type: RecordOffer, Cents: view.Prediction}
	recorded := slices.ContainsFunc(view.Offers, func(o TrackerOffer) bool { return o.Round == view.Round })
	switch {
	case view.ToOpen == 0 && !recorded && slices.Contains(moves, record):
		return record
	case len(view.Remaining) > 2:
		return TrackerMove{Type: Toggle, Cents: view.Remaining[len(view.Remaining)/2]}
	}
	return TrackerMove{Type: Leave}
}
