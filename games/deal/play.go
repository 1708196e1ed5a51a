package deal

import "github.com/baize/baize/games"

// casesLabel names the shuffle that fills the cases.
const casesLabel = "cases"

// Decide plays a move, and the banker's call if the move ends a round.
func (Rules) Decide(s *State, move Move, turn games.Turn) ([]Fact, error) {
	if err := s.check(move); err != nil {
		return nil, err
	}
	switch move.Type {
	case Pick:
		return []Fact{{Type: CasePicked, Case: move.Case}}, nil
	case Open:
		return s.open(move.Case, turn.Chance), nil
	case NoDeal:
		return []Fact{{Type: OfferDeclined}}, nil
	case Deal:
		offer := s.offers[len(s.offers)-1].Cents
		return s.end(Fact{Type: OfferTaken, Cents: offer}, offer, turn.Chance), nil
	case Keep:
		return s.end(Fact{Type: CaseKept, Case: s.own}, s.inside(s.own, turn.Chance), turn.Chance), nil
	case Swap:
		other := s.others()[0]
		return s.end(Fact{Type: CaseSwapped, Case: other}, s.inside(other, turn.Chance), turn.Chance), nil
	}
	return s.end(Fact{Type: PlayerLeft}, 0, turn.Chance), nil
}

// inside is the only way to look into a case.
func (s *State) inside(number int, chance games.Chance) games.Cents {
	return s.board.amounts[chance.At(casesLabel, len(s.cases), number-1)]
}

func (s *State) open(number int, chance games.Chance) []Fact {
	amount := s.inside(number, chance)
	facts := []Fact{{Type: CaseOpened, Case: number, Cents: amount}}
	if s.toOpen() == 1 {
		facts = append(facts, Fact{Type: OfferMade, Cents: s.banker.offer(s.board, s.remaining.without(amount))})
	}
	return facts
}

// end follows the player's last decision by showing every closed case.
func (s *State) end(decision Fact, winnings games.Cents, chance games.Chance) []Fact {
	facts := append(make([]Fact, 0, len(s.remaining)+2), decision)
	for i, c := range s.cases {
		if !c.opened {
			facts = append(facts, Fact{Type: CaseShown, Case: i + 1, Cents: s.inside(i+1, chance)})
		}
	}
	return append(facts, Fact{Type: GameEnded, Cents: winnings})
}
