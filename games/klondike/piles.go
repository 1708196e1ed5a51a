package klondike

import (
	"slices"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/cards"
)

// Pile is the name of a pile: waste, t1 to t7, or fC, fD, fH or fS.
type Pile string

// Waste is the pile of cards turned from the stock.
const Waste Pile = "waste"

// Foundation names the foundation of a suit.
func Foundation(suit cards.Suit) Pile { return foundationSpot(suit).pile() }

// spot numbers the piles: the tableau, then the foundations in suit order, then the waste.
type spot int8

const (
	columns        = 7
	suits          = 4
	wasteSpot spot = columns + suits
)

var pileNames = [...]Pile{"t1", "t2", "t3", "t4", "t5", "t6", "t7", "fC", "fD", "fH", "fS", Waste}

func foundationSpot(suit cards.Suit) spot { return columns + spot(suit) }

func (s spot) pile() Pile         { return pileNames[s] }
func (s spot) inTableau() bool    { return s < columns }
func (s spot) isFoundation() bool { return s >= columns && s < wasteSpot }
func (s spot) suit() cards.Suit   { return cards.Suit(s - columns) }

// spot is for a pile that has passed check.
func (p Pile) spot() spot { return spot(slices.Index(pileNames[:], p)) }

func (p Pile) check() error {
	if !slices.Contains(pileNames[:], p) {
		return games.Invalid("invalid_pile", "There is no pile %.40q. The piles are waste, t1 to t7, fC, fD, fH and fS.", p)
	}
	return nil
}
