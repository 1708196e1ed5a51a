package blackjack

import (
	"sync"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/cards"
)

// Bot bets the least, never insures, and plays basic strategy.
func (Rules) Bot(view View, legal []Move) Move { return choose(&view, legal) }

func choose(view *View, legal []Move) Move {
	switch view.Phase {
	case Insurance:
		return Move{Type: Decline}
	case Playing:
		return Move{Type: basicStrategy(view, legal)}
	}
	return legal[0]
}

// spot is what basic strategy looks at: the table, the hand's total and the dealer's up card.
type spot struct {
	table *table
	total int
	soft  bool
	up    int // an ace is 11
}

const upAce = 11

// basicStrategy is the play that loses least, by total, for someone who does not count cards.
// Where the best play is not on offer, it gives the best of the rest.
func basicStrategy(view *View, legal []Move) Action {
	hand := &view.Hands[view.Active]
	s := spot{table: tableNamed(view.Table), total: hand.Total, soft: hand.Soft, up: view.Dealer.Total}
	var canSurrender, canSplit, canDouble bool
	for _, move := range legal {
		switch move.Type {
		case Surrender:
			canSurrender = true
		case Split:
			canSplit = true
		case Double:
			canDouble = true
		}
	}
	splits := canSplit && s.splits(hand.Cards[0])
	switch {
	// Of the pairs worth splitting, only eights against an ace that may hit soft 17 are given up.
	case canSurrender && s.surrenders() && (!splits || s.up == upAce && s.table.hitsSoft17):
		return Surrender
	case splits:
		return Split
	case canDouble && s.doubles():
		return Double
	case s.stands():
		return Stand
	}
	return Hit
}

func (s spot) upIn(low, high int) bool { return s.up >= low && s.up <= high }

func (s spot) oneDeck() bool { return s.table.decks == 1 }

func (s spot) surrenders() bool {
	feared := s.up == upAce && s.table.hitsSoft17
	return !s.soft && (s.total == 15 && (s.up == 10 || feared) || s.total == 16 && s.up >= 9 || s.total == 17 && feared)
}

func (s spot) splits(card cards.Card) bool {
	switch points(card) {
	case 1, 8:
		return true
	case 2, 3, 7:
		return s.up <= 7
	case 4:
		return s.upIn(5, 6)
	case 6:
		return s.up <= 6
	case 9:
		return s.up <= 9 && s.up != 7
	}
	return false
}

func (s spot) doubles() bool {
	if !s.soft {
		return s.total == 9 && (s.upIn(3, 6) || s.up == 2 && s.oneDeck()) ||
			s.total == 10 && s.up <= 9 ||
			s.total == 11 && (s.up != upAce || s.oneDeck() || s.table.hitsSoft17)
	}
	switch s.total {
	case 13, 14:
		return s.upIn(5, 6)
	case 15, 16:
		return s.upIn(4, 6)
	case 17, 18:
		return s.upIn(3, 6) || s.total == 18 && s.up == 2 && s.table.hitsSoft17
	}
	return s.total == 19 && s.up == 6 && s.table.hitsSoft17
}

func (s spot) stands() bool {
	if s.soft {
		return s.total >= 19 || s.total == 18 && (s.up <= 8 || s.up == upAce && s.oneDeck())
	}
	return s.total >= 17 || s.total >= 13 && s.up <= 6 || s.total == 12 && s.upIn(4, 6)
}

// botInput is the view and moves that the bot is shown. They are pooled, since a simulation may call Sprint for every round.
type botInput struct {
	view  View
	legal []Move
}

var botInputs = sync.Pool{New: func() any { return new(botInput) }}

// Sprint plays the bot's moves through the same round as Decide does, and keeps no facts.
func (Rules) Sprint(s *State, turn games.Turn, rounds int) (err error) {
	input := botInputs.Get().(*botInput)
	defer botInputs.Put(input)
	r := round{State: *s, chance: turn.Chance}
	for err == nil && !r.over && r.rounds < rounds {
		r.fillView(&input.view)
		input.legal = r.appendMoves(input.legal[:0], turn.Seat)
		err = r.play(choose(&input.view, input.legal), turn.Seat)
	}
	*s = r.State
	return err
}
