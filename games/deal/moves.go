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
