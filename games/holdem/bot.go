package holdem

import (
	"slices"

	"github.com/baize/baize/games/cards"
)

// strength is the bot's rough opinion of its cards.
type strength int

const (
	weak strength = iota
	fair
	strong
)

// Bot plays its own cards, and neither bluffs nor reads the other players. It leaves when it has no chips.
func (Rules) Bot(view View, moves []Move) Move {
	offered := func(action Action) int { return slices.IndexFunc(moves, func(m Move) bool { return m.Type == action }) }
	own := view.Seats[slices.IndexFunc(view.Seats, func(s SeatView) bool { return s.Seat == view.You })]
	switch {
	case own.SittingOut:
		return Move{Type: Sit}
	case own.Stack == 0 && !own.AllIn:
		return Move{Type: Leave}
	case offered(Fold) < 0:
		return Move{}
	}
	opinion, raise := strengthOf(view.YourCards, view.Board), offered(Raise)
	switch {
	case opinion == strong && raise >= 0 && own.Bet <= view.BigBlind:
		byHalfThePot := own.Bet + view.ToCall + view.Pot/2
		return Move{Type: Raise, To: min(max(moves[raise].To, byHalfThePot), own.Bet+own.Stack)}
	case view.ToCall == 0:
		return Move{Type: Check}
	case opinion == strong, opinion == fair && view.ToCall <= max(3*view.BigBlind, view.Pot/2), view.ToCall <= view.Pot/3 && len(view.Board) == 0:
		return Move{Type: Call}
	}
	return Move{Type: Fold}
}

func strengthOf(hole, board []cards.Card) strength {
	high, low := max(height(hole[0]), height(hole[1])), min(height(hole[0]), height(hole[1]))
	if len(board) == 0 {
		switch {
		case high == low && low >= 9, high == aceHigh && low >= 12:
			return strong
		case high == low, high == aceHigh, low >= 9, high-low == 1 && hole[0].Suit() == hole[1].Suit():
			return fair
		}
		return weak
	}
	rank, _ := Best(slices.Concat(hole, board))
	pairsBoard := func(h int) bool { return slices.ContainsFunc(board, func(c cards.Card) bool { return height(c) == h }) }
	hasOwnPair := high == low || pairsBoard(high) || pairsBoard(low)
	switch category := rank.Category(); {
	case category >= Straight, category >= TwoPair && hasOwnPair:
		return strong
	case hasOwnPair:
		return fair
	}
	return weak
}
