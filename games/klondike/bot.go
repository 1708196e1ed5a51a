package klondike

import (
	"slices"

	"github.com/baize/baize/games/cards"
)

// merit orders the moves for the bot. The steps leave room for a bonus that orders moves of one kind.
type merit int

const (
	useless merit = iota * 10
	givesUp
	drawsOn
	freesForFoundation
	toFoundation
	fromWaste
	makesSpace
	uncovers
	safeToFoundation
	flips
	wins
)

// Bot plays greedily, and leaves once a whole pass through the stock has given it nothing.
//
// It cannot loop, for each card that it moves does something that it never reverses: it builds a
// foundation, shortens the waste, uncovers a card or empties a column. The one exception splits a
// run to free a card for its foundation, and that card outranks any further split.
func (Rules) Bot(view View, moves []Move) Move {
	best, bestMerit := Move{Type: Leave}, givesUp
	for _, move := range moves {
		if merit := view.meritOf(move); merit > bestMerit {
			best, bestMerit = move, merit
		}
	}
	return best
}

func (v *View) meritOf(move Move) merit {
	switch move.Type {
	case Finish:
		return wins
	case Flip:
		return flips
	case MoveCards:
		return v.meritOfCarry(move.From.spot(), move.To.spot(), move.count())
	case Draw:
		if !v.stockExhausted() {
			return drawsOn
		}
	}
	return useless
}

// stockExhausted reports that a whole pass has just ended with no card moved, so the next would be
// the same. More idle draws than a pass takes must include turning the waste over.
func (v *View) stockExhausted() bool {
	drawsInPass := (v.WasteCount + v.Options.Draw - 1) / v.Options.Draw
	return v.Stock == 0 && v.IdleDraws > drawsInPass
}

func (v *View) meritOfCarry(from, to spot, count int) merit {
	pile := v.pile(from)
	card, under := pile[len(pile)-count], pile[:len(pile)-count]
	switch {
	case from.isFoundation():
		return useless
	case to.isFoundation() && v.unneeded(card):
		return safeToFoundation
	case from.inTableau() && len(under) > 0 && len(under) == v.FaceDown[from]:
		// The deepest pile first, as it takes longest to dig out.
		return uncovers + merit(len(under))
	case to.isFoundation():
		return toFoundation
	case from == wasteSpot:
		return fromWaste
	case len(under) == 0:
		if card.Rank() != cards.King && v.kingNeedsSpace() {
			return makesSpace
		}
	case v.nextOnFoundation(under[len(under)-1]):
		return freesForFoundation
	}
	return useless
}

func (v *View) nextOnFoundation(card cards.Card) bool {
	return int(card.Rank()) == len(v.Foundations.Of(card.Suit()))+1
}

// unneeded reports that no card still in play has to be built on this one.
func (v *View) unneeded(card cards.Card) bool {
	others := [2]cards.Suit{cards.Diamonds, cards.Hearts}
	if card.Red() {
		others = [2]cards.Suit{cards.Clubs, cards.Spades}
	}
	built := min(len(v.Foundations.Of(others[0])), len(v.Foundations.Of(others[1])))
	// An ace never needs a place in the tableau, so a two is never needed.
	return int(card.Rank()) <= max(built+1, 2)
}

// kingNeedsSpace reports that there is no space, and a king on the waste or on face-down cards.
func (v *View) kingNeedsSpace() bool {
	if slices.ContainsFunc(v.Tableau, func(pile []cards.Card) bool { return len(pile) == 0 }) {
		return false
	}
	for i, pile := range v.Tableau {
		if down := v.FaceDown[i]; down > 0 && down < len(pile) && pile[down].Rank() == cards.King {
			return true
		}
	}
	return len(v.Waste) > 0 && v.Waste[len(v.Waste)-1].Rank() == cards.King
}
