package blackjack

import (
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/cards"
)

// Decide plays a move, and then plays on until the player has a choice again.
func (Rules) Decide(s *State, move Move, turn games.Turn) ([]Fact, error) {
	r := round{State: *s, chance: turn.Chance, facts: make([]Fact, 0, 6)}
	if err := r.play(move, turn.Seat); err != nil {
		return nil, err
	}
	return r.facts, nil
}

// round works a move out on a copy of the state, noting each fact as it happens.
type round struct {
	State
	chance games.Chance
	facts  []Fact // nil in a simulation, which keeps no facts
}

// play is a move at a table for one, where the dealer has nobody else to wait for.
func (r *round) play(move Move, seat games.Seat) error {
	price, err := r.charge(move, seat)
	if err != nil {
		return err
	}
	switch move.Type {
	case Bet:
		r.deal(price)
	case Insure, Decline:
		r.answerInsurance(price)
		r.peek()
	case Surrender:
		r.showHole()
		r.playHand(Surrender, price)
	case Leave:
		// The round is played out, so that leaving never saves a stake.
		if r.phase == Insurance {
			r.answerInsurance(0)
			r.peek()
		}
		r.standEverything()
	default:
		r.playHand(move.Type, price)
	}
	if r.phase == Playing && !r.hasChoice() {
		r.playDealer(r.isStanding())
		r.settleHands()
	}
	if move.Type == Leave || r.phase == Payout && r.cardsLeft() < r.table.cut {
		r.note(Fact{Type: ShoeEnded})
	}
	return nil
}

// charge gives what a move costs, if the table allows it and the seat can pay.
func (s *State) charge(move Move, seat games.Seat) (games.Cents, error) {
	price, err := s.price(move)
	if err != nil {
		return 0, err
	}
	return price, seat.Afford(price)
}

func (r *round) playHand(action Action, price games.Cents) {
	switch action {
	case Hit:
		r.drawToPlayer()
		r.playOn()
	case Stand:
		r.endHand()
	case Double:
		r.note(Fact{Type: Doubled, Hand: r.active, Cents: price})
		r.drawToPlayer()
		r.endHand()
	case Split:
		r.note(Fact{Type: HandSplit, Hand: r.active, Cents: price})
		r.playOn()
	case Surrender:
		r.settle(0, Surrendered)
	}
}

func (r *round) note(fact Fact) {
	if r.facts != nil {
		r.facts = append(r.facts, fact)
	}
	r.evolve(&fact)
}

// next reads the top card of the shoe. Past the shoe's end come the earlier rounds' cards, shuffled.
func (r *round) next() cards.Card {
	place := r.dealt
	if beyond := place - r.table.size(); beyond >= 0 {
		if beyond == 0 {
			r.note(Fact{Type: DiscardsShuffled})
		}
		place = r.chance.At("discards", r.roundStart, beyond)
	}
	return cards.At(r.chance, r.table.decks, place)
}

// hole reads the hole card. The cut leaves enough for a deal, so it is never a discard.
func (r *round) hole() cards.Card { return cards.At(r.chance, r.table.decks, r.holeAt) }

func (r *round) drawToPlayer() {
	r.note(Fact{Type: CardShown, To: Player, Hand: r.active, Card: r.next()})
}

func (r *round) drawToDealer() { r.note(Fact{Type: CardShown, To: Dealer, Card: r.next()}) }

func (r *round) showHole() { r.note(Fact{Type: HoleShown, Card: r.hole()}) }

func (r *round) deal(stake games.Cents) {
	r.note(Fact{Type: BetPlaced, Cents: stake})
	r.drawToPlayer()
	r.drawToDealer()
	r.drawToPlayer()
	r.note(Fact{Type: HoleDealt})
	if r.dealer.hasAce {
		r.note(Fact{Type: InsuranceOffered})
		return
	}
	r.peek()
}

// answerInsurance takes insurance, or declines it if the price is 0.
func (r *round) answerInsurance(price games.Cents) {
	if price > 0 {
		r.note(Fact{Type: Insured, Cents: price})
	} else {
		r.note(Fact{Type: InsuranceDeclined})
	}
}

func (r *round) dealerHasNatural() bool {
	peeked := r.dealer
	peeked.add(r.hole())
	return peeked.twoCard21()
}

// peek ends the round at once if either side has a natural.
func (r *round) peek() {
	dealerHas := r.dealerHasNatural()
	if dealerHas || r.hands[0].twoCard21() {
		r.showHole()
	}
	r.settleNaturals(dealerHas)
}

// settleNaturals settles insurance, and the hand too if either side has a natural.
func (r *round) settleNaturals(dealerHas bool) {
	playerHas := r.hands[0].twoCard21()
	if r.insurance > 0 && dealerHas {
		r.note(Fact{Type: InsuranceSettled, Result: Win, Cents: 3 * r.insurance})
	} else if r.insurance > 0 {
		r.note(Fact{Type: InsuranceSettled, Result: Lose})
	}
	switch {
	case dealerHas && playerHas:
		r.settle(0, Push)
	case dealerHas:
		r.settle(0, Lose)
	case playerHas:
		r.settle(0, Natural)
	}
}

// playOn gives a split hand its second card, and ends a hand that leaves the player no choice.
func (r *round) playOn() {
	hand := &r.hands[r.active]
	if hand.count == 1 {
		r.drawToPlayer()
	}
	splitAce := r.handCount > 1 && hand.cards[0].Rank() == cards.Ace
	if splitAce || hand.total() >= 21 {
		r.endHand()
	}
}

func (r *round) endHand() {
	r.note(Fact{Type: HandEnded, Hand: r.active})
	if r.active < r.handCount {
		r.playOn()
	}
}

func (r *round) playDealer(anyStanding bool) {
	r.showHole()
	for anyStanding && r.dealerMustDraw() {
		r.drawToDealer()
	}
}

func (r *round) settleHands() {
	for i := range r.handCount {
		r.settle(i, compare(r.hands[i].total(), r.dealer.total()))
	}
}

func (r *round) dealerMustDraw() bool {
	total := r.dealer.total()
	return total < 17 || total == 17 && r.dealer.soft() && r.table.hitsSoft17
}

// compare gives a hand's result from the totals. It can ignore naturals, which peek has settled.
func compare(player, dealer int) Result {
	switch {
	case player > 21:
		return Bust
	case dealer > 21 || player > dealer:
		return Win
	case player == dealer:
		return Push
	}
	return Lose
}

func (r *round) settle(hand int8, result Result) {
	r.note(Fact{Type: HandSettled, Hand: hand, Result: result, Cents: result.payout(r.hands[hand].bet)})
}

func (r *round) standEverything() {
	for r.hasChoice() {
		r.endHand()
	}
}
