package blackjack

import (
	"time"

	"github.com/baize/baize/games"
)

// Open seats the player who starts the table.
func (r TableRules) Open(s *TableState, turn games.Turn) ([]TableFact, error) {
	return r.Decide(s, TableMove{Type: Sit, ClientSeed: turn.ClientSeed}, turn)
}

// Decide plays a move, and then plays on until the table has to wait for someone.
func (TableRules) Decide(s *TableState, move TableMove, turn games.Turn) ([]TableFact, error) {
	t := sharedRound{TableState: *s, move: move, who: turn.Seat, house: turn.Chance, now: turn.At}
	if err := s.roster.Dispatch(string(move.Type), move.ClientSeed, turn, &t); err != nil {
		return nil, err
	}
	t.playOn()
	if t.roster.Taken() == 0 || t.phase == Payout && t.cardsLeft() < t.table.cut {
		t.note(TableFact{Type: ShoeEnded})
	}
	return t.facts, nil
}

// sharedRound works a move out on a copy of the state. It says whose turn it is, and leaves all that
// happens to a hand to the one-player round. It is the game's games.Seating.
type sharedRound struct {
	TableState
	move TableMove
	who  games.Seat
	// house is the house's chance. chance is the shoe's, made from house once the players' seeds are sealed.
	house, chance games.Chance
	now           time.Time
	facts         []TableFact
	// newClock is set when the seat whose turn it is has moved, so that its next decision gets a new clock.
	newClock bool
}

func (t *sharedRound) note(fact TableFact) {
	t.facts = append(t.facts, fact)
	t.evolve(&fact)
}

// at plays part of the one-player round for a seat, or with seat 0 for the dealer.
func (t *sharedRound) at(seat int, play func(*round)) {
	if t.chance == nil {
		t.chance = t.roster.Chance(t.house)
	}
	r := round{State: t.alone(seat), chance: t.chance, facts: make([]Fact, 0, 4)}
	play(&r)
	for _, f := range r.facts {
		t.note(TableFact{Type: f.Type, Seat: seat, Player: t.boxes[seat].player, To: f.To, Hand: f.Hand, Card: f.Card, Result: f.Result, Cents: f.Cents})
	}
}

func (t *sharedRound) Sit(seat int) error {
	t.note(TableFact{Type: Sat, Seat: seat, Player: t.who.Player, ClientSeed: t.move.ClientSeed})
	return nil
}

func (t *sharedRound) Leave(seat int) {
	t.note(TableFact{Type: Left, Seat: seat, Player: t.who.Player})
}

func (t *sharedRound) Close() {
	for _, sitter := range t.roster.Sitters() {
		if sitter.Seat != 0 {
			t.note(TableFact{Type: SeatFreed, Seat: sitter.Seat, Player: sitter.Player})
		}
	}
}

func (t *sharedRound) Resume() { t.setClock(t.turn) }

func (t *sharedRound) Play(seat int) error {
	move, who := Move{Type: t.move.Type, Cents: t.move.Cents}, t.who
	if move.Type == Bet {
		if err := t.table.checkBet(move.Cents); err != nil {
			return err
		}
	}
	if err := t.waitsFor(seat); err != nil {
		if move.Type != Bet && t.phase == Betting {
			return games.ErrNotYourTurn
		}
		return err
	}
	alone := t.alone(seat)
	price, err := alone.charge(move, who)
	if err != nil {
		return err
	}
	switch move.Type {
	case Bet:
		t.note(TableFact{Type: BetPlaced, Seat: seat, Player: who.Player, Cents: price})
	case Insure, Decline:
		t.answerInsurance(seat, price)
	default:
		t.at(seat, func(r *round) { r.playHand(move.Type, price) })
		t.newClock = true
	}
	return nil
}

func (t *sharedRound) TimeOut() {
	if t.phase == Betting {
		t.deal()
		return
	}
	for seat, box := range t.inRound() {
		if seat == t.turn || box.phase == Insurance {
			t.note(TableFact{Type: TimedOut, Seat: seat, Player: box.player})
		}
	}
}

func (t *sharedRound) setClock(seat int) {
	t.note(TableFact{Type: ClockSet, Seat: seat, Player: t.boxes[seat].player, Deadline: t.now.Add(t.roster.TurnTime)})
}

// playOn goes through the phases for as long as nobody has to be asked. Bets and insurance each have one clock for all.
func (t *sharedRound) playOn() {
	if t.phase == Betting && t.allHaveBet() {
		t.deal()
	}
	for seat, box := range t.inRound() {
		if box.phase == Insurance && box.away {
			t.answerInsurance(seat, 0)
		}
	}
	switch {
	case t.phase == Playing:
		t.playSeats()
	case t.phase != Payout && t.roster.Deadline.IsZero() && t.anyBet():
		t.setClock(0)
	}
}

func (t *sharedRound) anyBet() bool {
	for range t.inRound() {
		return true
	}
	return false
}

func (t *sharedRound) allHaveBet() bool {
	for _, sitter := range t.roster.Sitters() {
		if sitter.Seat != 0 && t.waitsFor(sitter.Seat) == nil {
			return false
		}
	}
	return t.anyBet()
}

func (t *sharedRound) deal() {
	if !t.roster.Sealed() {
		t.note(TableFact{Type: ShoeShuffled, ClientSeed: t.roster.ClientSeed()})
	}
	t.note(TableFact{Type: RoundDealt})
	for _, sitter := range t.roster.Sitters() {
		if t.missed[sitter.Seat] >= missedRounds {
			t.note(TableFact{Type: SeatFreed, Seat: sitter.Seat, Player: sitter.Player})
		}
	}
	t.eachBox((*round).drawToPlayer)
	t.at(0, (*round).drawToDealer)
	t.eachBox((*round).drawToPlayer)
	t.note(TableFact{Type: HoleDealt})
	if t.dealer.hasAce {
		t.eachBox(func(r *round) { r.note(Fact{Type: InsuranceOffered}) })
	} else {
		t.peek()
	}
}

// eachBox plays for each seat whose hands are not settled.
func (t *sharedRound) eachBox(play func(*round)) {
	for seat, box := range t.inRound() {
		if box.phase != Payout {
			t.at(seat, play)
		}
	}
}

func (t *sharedRound) answerInsurance(seat int, price games.Cents) {
	t.at(seat, func(r *round) { r.answerInsurance(price) })
	if t.phase == Playing {
		t.peek()
	}
}

func (t *sharedRound) peek() {
	var dealerHas bool
	t.at(0, func(r *round) {
		dealerHas = r.dealerHasNatural()
		if dealerHas {
			r.showHole()
		}
	})
	t.eachBox(func(r *round) { r.settleNaturals(dealerHas) })
}

// playSeats gives the turn to the first seat with a choice, or else plays the dealer's hand and pays.
func (t *sharedRound) playSeats() {
	anyStanding := false
	for seat, box := range t.inRound() {
		if box.away && box.hasChoice() {
			t.at(seat, (*round).standEverything)
		}
		if box.hasChoice() {
			if t.turn != seat || t.newClock {
				t.setClock(seat)
			}
			return
		}
		anyStanding = anyStanding || box.isStanding()
	}
	if t.holeDown {
		t.at(0, func(r *round) { r.playDealer(anyStanding) })
	}
	t.eachBox((*round).settleHands)
	t.note(TableFact{Type: RoundEnded})
}
