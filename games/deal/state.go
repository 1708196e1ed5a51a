package deal

import (
	"slices"

	"github.com/baize/baize/games"
)

// Phase is what the game is waiting for.
type Phase string

// The phases. Opening and Offering alternate, once a round.
const (
	Picking    Phase = "picking"
	Opening    Phase = "opening"
	Offering   Phase = "offer"
	KeepOrSwap Phase = "keep_or_swap"
	Ended      Phase = "ended"
)

// FactType says what happened.
type FactType string

// The facts. A case is opened in play, and shown once the game is decided.
const (
	CasePicked    FactType = "case_picked"
	CaseOpened    FactType = "case_opened"
	OfferMade     FactType = "offer_made"
	OfferDeclined FactType = "offer_declined"
	OfferTaken    FactType = "offer_taken"
	CaseKept      FactType = "case_kept"
	CaseSwapped   FactType = "case_swapped"
	PlayerLeft    FactType = "player_left"
	CaseShown     FactType = "case_shown"
	GameEnded     FactType = "game_ended"
)

// Fact is one thing that happened in the game.
type Fact struct {
	Type  FactType    `json:"type" enum:"case_picked,case_opened,offer_made,offer_declined,offer_taken,case_kept,case_swapped,player_left,case_shown,game_ended"`
	Case  int         `json:"case,omitzero" doc:"The case, from 1. In a swap, the one that the player takes."`
	Cents games.Cents `json:"cents,omitzero" doc:"What the case holds, the offer, or the winnings."`
}

// State is everything that has been shown of a game.
type State struct {
	board  *board
	banker Banker
	phase  Phase
	// round and own are 0 until the player has picked a case.
	round int
	own   int
	cases []briefcase
	// remaining loses only opened cases, so after the end it is still what the player decided on.
	remaining amounts
	// offers ends with the one that waits for an answer, while the phase is Offering.
	offers   []Offer
	ending   Action
	winnings games.Cents
}

type briefcase struct {
	opened bool
	cents  games.Cents // 0 until it is opened or shown
}

// Copy shares the offers so far, which are only added to.
func (Rules) Copy(s *State) *State {
	copied := *s
	copied.cases, copied.offers = slices.Clone(s.cases), slices.Clip(s.offers)
	return &copied
}

// Evolve applies a fact.
func (Rules) Evolve(s *State, f Fact) {
	switch f.Type {
	case CasePicked:
		s.phase, s.round, s.own = Opening, 1, f.Case
	case CaseOpened:
		s.cases[f.Case-1] = briefcase{opened: true, cents: f.Cents}
		s.remaining = s.remaining.without(f.Cents)
	case OfferMade:
		s.phase = Offering
		s.offers = append(s.offers, Offer{
			Round: s.round, Cents: f.Cents, Mean: s.remaining.mean(), Prediction: ShowBanker.offer(s.board, s.remaining),
		})
	case OfferDeclined:
		if s.round == len(s.board.rounds) {
			s.phase = KeepOrSwap
		} else {
			s.phase = Opening
			s.round++
		}
	case OfferTaken:
		s.ending = Deal
	case CaseKept:
		s.ending = Keep
	case CaseSwapped:
		s.ending, s.own = Swap, f.Case
	case PlayerLeft:
		s.ending = Leave
	case CaseShown:
		s.cases[f.Case-1].cents = f.Cents
	case GameEnded:
		s.phase, s.winnings = Ended, f.Cents
	}
}

// toOpen is how many cases must still be opened before the banker calls.
func (s *State) toOpen() int {
	if s.phase != Opening {
		return 0
	}
	toOpen := len(s.remaining) - len(s.cases)
	for _, r := range s.board.rounds[:s.round] {
		toOpen += r.opens
	}
	return toOpen
}

// others lists the closed cases that are not the player's.
func (s *State) others() []int {
	numbers := make([]int, 0, len(s.remaining))
	for i, c := range s.cases {
		if !c.opened && i+1 != s.own {
			numbers = append(numbers, i+1)
		}
	}
	return numbers
}
