package deal

import "github.com/baize/baize/games"

// check says why a move cannot be played now. It sees no chance, so no refusal can depend on what
// a closed case holds.
func (s *State) check(move Move) error {
	if (move.Type == Pick || move.Type == Open) && (move.Case < 1 || move.Case > len(s.cases)) {
		return games.Invalid("invalid_case", "There is no case %d. The cases are numbered 1 to %d.", move.Case, len(s.cases))
	}
	switch {
	case move.Type == Leave:
		return nil
	case move.Type == Pick:
		if s.phase != Picking {
			return games.Refuse("already_picked", "You have already picked case %d.", s.own)
		}
		return nil
	case s.phase == Picking:
		return games.Refuse("pick_first", "Pick your own case first.")
	case move.Type == Open:
		return s.checkOpen(move.Case)
	case (move.Type == Deal || move.Type == NoDeal) && s.phase != Offering:
		return games.Refuse("no_offer", "There is no offer to answer. The banker calls when a round's cases are open.")
	case (move.Type == Keep || move.Type == Swap) && s.phase != KeepOrSwap:
		return games.Refuse("not_last_two", "You can keep or swap only with two cases left, after turning down the last offer.")
	}
	return nil
}

func (s *State) checkOpen(number int) error {
	switch {
	case s.phase == Offering:
		return games.Refuse("offer_waiting", "The banker is waiting. Answer deal or no deal first.")
	case s.phase == KeepOrSwap:
		return games.Refuse("keep_or_swap", "Only two cases are left. Keep yours or swap it.")
	case number == s.own:
		return games.Refuse("own_case", "Case %d is yours and stays closed until the end. Open another.", number)
	case s.cases[number-1].opened:
		return games.Refuse("already_opened", "Case %d is already open. Open another.", number)
	}
	return nil
}

// Moves lists every legal move, with the cases in order.
func (Rules) Moves(s *State, _ games.Seat) []Move {
	moves := make([]Move, 0, len(s.remaining)+1)
	switch s.phase {
	case Picking:
		for _, number := range s.others() {
			moves = append(moves, Move{Type: Pick, Case: number})
		}
	case Opening:
		for _, number := range s.others() {
			moves = append(moves, Move{Type: Open, Case: number})
		}
	case Offering:
		moves = append(moves, Move{Type: Deal}, Move{Type: NoDeal})
	case KeepOrSwap:
		moves = append(moves, Move{Type: Keep}, Move{Type: Swap})
	}
	return append(moves, Move{Type: Leave})
}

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
		return s.end(Fact{Type: OfferTaken, Cents: offer}, offer, turn), nil
	case Keep:
		return s.end(Fact{Type: CaseKept, Case: s.own}, s.inside(s.own, turn.Chance), turn), nil
	case Swap:
		other := s.others()[0]
		return s.end(Fact{Type: CaseSwapped, Case: other}, s.inside(other, turn.Chance), turn), nil
	}
	return s.end(Fact{Type: PlayerLeft}, 0, turn), nil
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

// end follows the player's last decision by showing every closed case or, on a shared deal, only one that they take.
func (s *State) end(decision Fact, winnings games.Cents, turn games.Turn) []Fact {
	facts := append(make([]Fact, 0, len(s.remaining)+2), decision)
	for i, c := range s.cases {
		if !c.opened && (!turn.SameDeal || decision.Case == i+1) {
			facts = append(facts, Fact{Type: CaseShown, Case: i + 1, Cents: s.inside(i+1, turn.Chance)})
		}
	}
	return append(facts, Fact{Type: GameEnded, Cents: winnings})
}
