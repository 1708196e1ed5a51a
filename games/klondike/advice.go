package klondike

import (
	"fmt"

	"github.com/baize/baize/games"
)

// Advise is the bot's move, except that it never tells anyone to give up.
func (r Rules) Advise(view View, moves []Move) games.Advice[Move] {
	move := r.Bot(view, moves)
	if move.Type == Leave {
		return games.Advice[Move]{Why: "No useful move was found."}
	}
	return games.Advice[Move]{Move: &move, Why: fmt.Sprintf("%s: %s.", view.meritOf(move).inWords(), view.inWords(move))}
}

func (m merit) inWords() string {
	switch {
	case m >= wins:
		return "Nothing stands in the way of a win"
	case m >= flips:
		return "A card is waiting"
	case m >= safeToFoundation:
		return "No other card needs this one to build on"
	case m >= uncovers:
		return "Uncover a face-down card"
	case m >= makesSpace:
		return "Make a space for a king"
	case m >= fromWaste:
		return "Bring a card into play"
	case m >= toFoundation:
		return "Build up a suit"
	case m >= freesForFoundation:
		return "Free a card for its foundation"
	}
	return "Nothing on the table helps"
}

// inWords gives a legal move as an order, to go inside a sentence.
func (v *View) inWords(move Move) string {
	switch {
	case move.Type == Finish:
		return "finish the game"
	case move.Type == Flip:
		return fmt.Sprintf("turn up the top card of column %d", move.Pile.spot()+1)
	case move.Type == Draw && v.Stock == 0:
		return "turn the waste over"
	case move.Type == Draw:
		return "draw from the stock"
	}
	from, to := move.From.spot(), move.To.spot()
	pile, onto := v.pile(from), v.pile(to)
	moved := pile[len(pile)-move.count()].Name()
	switch {
	case move.count() > 1:
		moved = "the run from " + moved
	case from == wasteSpot:
		moved += " from the waste"
	case from.isFoundation():
		moved += " from its foundation"
	}
	switch {
	case to.isFoundation():
		return fmt.Sprintf("move %s to its foundation", moved)
	case len(onto) == 0:
		return fmt.Sprintf("move %s to the space in column %d", moved, to+1)
	}
	return fmt.Sprintf("move %s onto %s", moved, onto[len(onto)-1].Name())
}
