package blackjack

import "github.com/baize/baize/games"

// Refusals with fixed words are made once, since Moves asks about every action on every turn.
var (
	errHandInPlay      = games.Refuse("hand_in_play", "Finish this hand before you bet again.")
	errNoHand          = games.Refuse("no_hand", "There is no hand in play. Place a bet.")
	errInsuranceFirst  = games.Refuse("insurance_first", "The dealer shows an ace. Insure or decline first.")
	errNoInsurance     = games.Refuse("no_insurance", "Insurance is offered only under a dealer's ace, before any other move.")
	errDoubleTwoCards  = games.Refuse("cannot_double", "You can double only on your first two cards.")
	errDoubleNineTo11  = games.Refuse("cannot_double", "At this table you can double only on 9, 10 or 11.")
	errNoSplitting     = games.Refuse("cannot_split", "This table does not allow splitting.")
	errSplitPair       = games.Refuse("cannot_split", "You can split only two cards of the same value.")
	errSplitFourHands  = games.Refuse("cannot_split", "You can split to four hands at most.")
	errNoSurrender     = games.Refuse("cannot_surrender", "This table does not allow surrender.")
	errSurrenderOnDeal = games.Refuse("cannot_surrender", "You can surrender only as the first move of an unsplit hand.")
)

// price is what an action costs, or why the table does not allow it now.
// It reads only the state, so no refusal can depend on the hole card.
func (s *State) price(move Move) (games.Cents, error) {
	switch move.Type {
	case Leave:
		return 0, nil
	case Bet:
		if err := s.table.checkBet(move.Cents); err != nil {
			return 0, err
		}
		if s.phase == Insurance || s.phase == Playing {
			return 0, errHandInPlay
		}
		return move.Cents, nil
	case Insure, Decline:
		if s.phase != Insurance {
			return 0, errNoInsurance
		}
		if move.Type == Insure {
			return s.insurancePrice(), nil
		}
		return 0, nil
	}
	switch s.phase {
	case Playing:
		return s.priceInPlay(move.Type)
	case Insurance:
		return 0, errInsuranceFirst
	}
	return 0, errNoHand
}

func (s *State) insurancePrice() games.Cents { return s.firstBet / 2 }

func (s *State) priceInPlay(action Action) (games.Cents, error) {
	hand := &s.hands[s.active]
	switch action {
	case Double:
		if hand.count != 2 {
			return 0, errDoubleTwoCards
		}
		if total := hand.total(); !s.table.liberal && (total < 9 || total > 11) {
			return 0, errDoubleNineTo11
		}
		return hand.bet, nil
	case Split:
		switch {
		case !s.table.liberal:
			return 0, errNoSplitting
		case !hand.pair():
			return 0, errSplitPair
		case s.handCount == maxHands:
			return 0, errSplitFourHands
		}
		return hand.bet, nil
	case Surrender:
		if !s.table.liberal {
			return 0, errNoSurrender
		}
		if hand.count != 2 || s.handCount != 1 {
			return 0, errSurrenderOnDeal
		}
	}
	return 0, nil
}

// Moves lists what the table allows and the player can afford.
func (Rules) Moves(s *State, seat games.Seat) []Move { return s.appendMoves(make([]Move, 0, 7), seat) }

func (s *State) appendMoves(moves []Move, seat games.Seat) []Move {
	switch s.phase {
	case Playing:
		for _, action := range [...]Action{Hit, Stand, Double, Split, Surrender} {
			if price, err := s.priceInPlay(action); err == nil && price <= seat.Balance {
				moves = append(moves, Move{Type: action})
			}
		}
	case Insurance:
		if s.insurancePrice() <= seat.Balance {
			moves = append(moves, Move{Type: Insure})
		}
		moves = append(moves, Move{Type: Decline})
	default:
		for _, stake := range s.table.bets {
			if stake <= seat.Balance {
				moves = append(moves, Move{Type: Bet, Cents: stake})
			}
		}
	}
	return append(moves, Move{Type: Leave})
}
