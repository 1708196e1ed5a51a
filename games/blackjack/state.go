package blackjack

import (
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/cards"
)

// Phase is the stage of a round.
type Phase string

// The phases. A bet is taken in Betting, before the first round, and in Payout, after each.
const (
	Betting   Phase = "betting"
	Insurance Phase = "insurance"
	Playing   Phase = "playing"
	Payout    Phase = "payout"
)

// FactType says what happened.
type FactType string

// The facts.
const (
	BetPlaced         FactType = "bet_placed"
	CardShown         FactType = "card_shown"
	HoleDealt         FactType = "hole_dealt"
	HoleShown         FactType = "hole_shown"
	InsuranceOffered  FactType = "insurance_offered"
	Insured           FactType = "insured"
	InsuranceDeclined FactType = "insurance_declined"
	InsuranceSettled  FactType = "insurance_settled"
	Doubled           FactType = "doubled"
	HandSplit         FactType = "hand_split"
	HandEnded         FactType = "hand_ended"
	HandSettled       FactType = "hand_settled"
	DiscardsShuffled  FactType = "discards_shuffled"
	StakeReturned     FactType = "stake_returned"
	ShoeEnded         FactType = "shoe_ended"
)

// Side is who gets a card.
type Side string

// The sides of the table.
const (
	Player Side = "player"
	Dealer Side = "dealer"
)

// Fact is one thing that happened at the table.
type Fact struct {
	Type   FactType    `json:"type" enum:"bet_placed,card_shown,hole_dealt,hole_shown,insurance_offered,insured,insurance_declined,insurance_settled,doubled,hand_split,hand_ended,hand_settled,discards_shuffled,stake_returned,shoe_ended"`
	To     Side        `json:"to,omitzero" enum:"player,dealer"`
	Hand   int8        `json:"hand,omitzero" doc:"Which of the player's hands, from 0. Left out for the first."`
	Card   cards.Card  `json:"card,omitzero"`
	Result Result      `json:"result,omitzero" enum:"blackjack,win,push,lose,bust,surrender"`
	Cents  games.Cents `json:"cents,omitzero" doc:"The amount staked, or paid with the stake included."`
}

const maxHands = 4

// State is everything that has been shown of a shoe.
type State struct {
	shoe
	box
	over bool
}

// shoe is the dealer's side of the table, which all its players share.
type shoe struct {
	table *table
	// dealt counts the cards taken from the shoe. It passes the shoe's size if a hand needs the discards.
	dealt int
	// roundStart and holeAt are the places in the shuffle of the round's first card and of the hole card.
	roundStart, holeAt int
	dealer             hand
	holeDown           bool
}

// box is one player's side of the table.
type box struct {
	rounds int
	// net and wagered sum the settled rounds: what they won, and their first stakes.
	net, wagered games.Cents

	// The round in play, or the last one.
	phase     Phase
	firstBet  games.Cents
	hands     [maxHands]hand
	handCount int8
	active    int8 // equals handCount once every hand has been played
	insurance games.Cents
	change    games.Cents
}

// hasChoice reports whether the player has a hand left to play.
func (b *box) hasChoice() bool { return b.phase == Playing && b.active < b.handCount }

// isStanding reports whether the player has an unsettled hand that the dealer must beat.
func (b *box) isStanding() bool {
	for i := range b.handCount {
		if b.phase == Playing && b.hands[i].total() <= 21 {
			return true
		}
	}
	return false
}

func (b *box) atStake() games.Cents {
	stake := b.insurance
	for i := range b.handCount {
		if b.hands[i].result == "" {
			stake += b.hands[i].bet
		}
	}
	return stake
}

// Copy is an assignment, since the state has no lists.
func (Rules) Copy(s *State) *State { return new(*s) }

// Evolve applies a fact.
func (Rules) Evolve(s *State, f Fact) { s.evolve(&f) }

func (s *State) evolve(f *Fact) {
	switch f.Type {
	case BetPlaced:
		s.phase, s.roundStart, s.dealer = Playing, s.dealt, hand{}
		s.hands[0], s.handCount, s.active = hand{bet: f.Cents}, 1, 0
		s.firstBet, s.change = f.Cents, -f.Cents
	case CardShown:
		s.dealt++
		if f.To == Dealer {
			s.dealer.add(f.Card)
		} else {
			s.hands[f.Hand].add(f.Card)
		}
	case HoleDealt:
		s.holeAt, s.holeDown = s.dealt, true
		s.dealt++
	case HoleShown:
		s.holeDown = false
		s.dealer.add(f.Card)
	case InsuranceOffered:
		s.phase = Insurance
	case Insured, InsuranceDeclined:
		s.phase, s.insurance = Playing, f.Cents
		s.change -= f.Cents
	case InsuranceSettled:
		s.insurance = 0
		s.change += f.Cents
	case Doubled:
		s.hands[f.Hand].bet += f.Cents
		s.change -= f.Cents
	case HandSplit:
		s.split(f.Hand)
		s.change -= f.Cents
	case HandEnded:
		s.active++
	case HandSettled:
		s.hands[f.Hand].result = f.Result
		s.change += f.Cents
		if f.Hand == s.handCount-1 {
			s.phase = Payout
			s.rounds++
			s.net += s.change
			s.wagered += s.firstBet
		}
	case StakeReturned:
		s.phase, s.insurance = Payout, 0
		s.change += f.Cents
		for i := range s.hands {
			s.hands[i].bet = 0
		}
	case ShoeEnded:
		s.over = true
	}
}

// split gives a pair's second card a hand of its own, next in turn.
func (s *State) split(at int8) {
	pair := s.hands[at]
	copy(s.hands[at+1:], s.hands[at:s.handCount])
	s.handCount++
	for i := range int8(2) {
		s.hands[at+i] = hand{bet: pair.bet}
		s.hands[at+i].add(pair.cards[i])
	}
}

func (s *shoe) cardsLeft() int { return max(s.table.size()-s.dealt, 0) }
