package deal

import "slices"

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
