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

// spot gives the number of a pile. The name must have passed check.
func (p Pile) spot() spot { return spot(slices.Index(pileNames[:], p)) }

func (p Pile) check() error {
	if !slices.Contains(pileNames[:], p) {
		return games.Invalid("invalid_pile", "There is no pile %.40q. The piles are waste, t1 to t7, fC, fD, fH and fS.", p)
	}
	return nil
}

const (
	longestRun = int(cards.King)
	// talonCards is what the deal leaves for the stock.
	talonCards = cards.PerDeck - columns*(columns+1)/2
)

// layout is where the cards lie, with cards.Hidden for one that has never been shown.
// It is made of arrays, so that assignment copies it.
type layout struct {
	tableau     [columns]column
	foundations [suits]cards.Rank
	// talon is the waste, bottom first, and then the stock in the order in which it is drawn.
	// Drawing and turning the waste over only move the boundary, so neither can reorder a card.
	talon     [talonCards]cards.Card
	talonSize int8
	wasteSize int8
	recycles  int32
}

// column is a tableau pile, bottom first. Its face-up cards are always one run.
type column struct {
	cards [columns - 1 + longestRun]cards.Card
	size  int8
	down  int8
}

// fullFoundations lets a foundation, which is only a rank, be read as a pile of cards.
var fullFoundations = func() (full [suits][longestRun]cards.Card) {
	for value := range cards.PerDeck {
		card := cards.FromValue(value)
		full[card.Suit()][card.Rank()-1] = card
	}
	return full
}()

// dealtPlace is the place in the shuffle of the card dealt to a column in a row, both from 0.
// Each row is a card shorter than the one before, and starts a column further right.
func dealtPlace(column spot, row int) int { return row*columns - row*(row+1)/2 + int(column) }

// stockPlace is the place in the shuffle of a talon card that has never been drawn. It counts from
// the end, since only cards ahead of that one can have left the talon.
func (l *layout) stockPlace(index int) int { return cards.PerDeck - int(l.talonSize) + index }

func (l *layout) stockSize() int { return int(l.talonSize - l.wasteSize) }

// faceUp gives a pile's face-up cards, top last. The caller neither changes nor keeps them.
func (l *layout) faceUp(at spot) []cards.Card {
	switch {
	case at.inTableau():
		column := &l.tableau[at]
		return column.cards[column.down:column.size]
	case at.isFoundation():
		return fullFoundations[at.suit()][:l.foundations[at.suit()]]
	}
	return l.talon[:l.wasteSize]
}

// top gives the top count face-up cards of a pile, on the same terms as faceUp.
func (l *layout) top(at spot, count int) []cards.Card {
	up := l.faceUp(at)
	return up[len(up)-count:]
}

// awaitsFlip reports whether a pile has a face-down card on top.
func (l *layout) awaitsFlip(at spot) bool {
	return at.inTableau() && l.tableau[at].down > 0 && l.tableau[at].down == l.tableau[at].size
}

// carry moves cards without judging the move, so an undo can carry them back.
func (l *layout) carry(from, to spot, count int) {
	for _, card := range l.top(from, count) {
		l.put(to, card)
	}
	switch {
	case from.inTableau():
		l.tableau[from].size -= int8(count)
	case from.isFoundation():
		l.foundations[from.suit()]--
	default:
		copy(l.talon[l.wasteSize-1:], l.talon[l.wasteSize:l.talonSize])
		l.wasteSize--
		l.talonSize--
	}
}

func (l *layout) put(to spot, card cards.Card) {
	switch {
	case to.inTableau():
		column := &l.tableau[to]
		column.cards[column.size] = card
		column.size++
	case to.isFoundation():
		l.foundations[to.suit()]++
	default:
		copy(l.talon[l.wasteSize+1:], l.talon[l.wasteSize:l.talonSize])
		l.talon[l.wasteSize] = card
		l.wasteSize++
		l.talonSize++
	}
}

func (l *layout) recycle() {
	l.wasteSize = 0
	l.recycles++
}

func (l *layout) allShown() bool {
	for i := range l.tableau {
		if column := &l.tableau[i]; slices.Contains(column.cards[:column.down], cards.Hidden) {
			return false
		}
	}
	return !slices.Contains(l.talon[:l.talonSize], cards.Hidden)
}

func (l *layout) won() bool {
	return l.foundations == [suits]cards.Rank{cards.King, cards.King, cards.King, cards.King}
}
