package blackjack

import (
	"iter"
	"time"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/cards"
)

// The facts that only a shared table has.
const (
	Sat          FactType = "sat"
	Left         FactType = "left"
	SeatFreed    FactType = "seat_freed"
	ShoeShuffled FactType = "shoe_shuffled"
	RoundDealt   FactType = "round_dealt"
	ClockSet     FactType = "clock_set"
	TimedOut     FactType = "timed_out"
	RoundEnded   FactType = "round_ended"
)

// TableFact is one thing that happened at a shared table.
type TableFact struct {
	Type       FactType       `json:"type" enum:"sat,left,seat_freed,shoe_shuffled,round_dealt,clock_set,timed_out,round_ended,bet_placed,card_shown,hole_dealt,hole_shown,insurance_offered,insured,insurance_declined,insurance_settled,doubled,hand_split,hand_ended,hand_settled,discards_shuffled,stake_returned,shoe_ended"`
	Seat       int            `json:"seat,omitzero" doc:"From 1. Left out where the fact is of the dealer or the whole table."`
	Player     games.PlayerID `json:"player,omitzero" doc:"Whose seat or hand it is."`
	To         Side           `json:"to,omitzero" enum:"player,dealer"`
	Hand       int8           `json:"hand,omitzero" doc:"Which of the seat's hands, from 0. Left out for the first."`
	Card       cards.Card     `json:"card,omitzero"`
	Result     Result         `json:"result,omitzero" enum:"blackjack,win,push,lose,bust,surrender"`
	Cents      games.Cents    `json:"cents,omitzero" doc:"The amount staked, or paid with the stake included."`
	ClientSeed string         `json:"client_seed,omitzero" doc:"A player's as they sit, and the shoe's as it is shuffled."`
	Deadline   time.Time      `json:"deadline,omitzero"`
}

// alone gives the fact as a table for one has it.
func (f *TableFact) alone() Fact {
	return Fact{Type: f.Type, To: f.To, Hand: f.Hand, Card: f.Card, Result: f.Result, Cents: f.Cents}
}

// TableState is everything that has been shown of a shared shoe.
type TableState struct {
	shoe
	roster games.Roster
	phase  Phase
	over   bool
	rounds int
	// boxes and missed are by seat. Box 0 is nobody's, and stands in for one while the dealer plays.
	boxes  [maxSeats + 1]seatBox
	missed [maxSeats + 1]int8
	// turn is the seat that the clock runs for, or 0 for all.
	turn int
}

// seatBox is a seat's part in the round in play, or in the last one. It has no player if there was no bet.
type seatBox struct {
	box
	player games.PlayerID
	// away is set when the player has left or run out of time, and the house then declines and stands for the box.
	away, departed bool
}

// inRound goes through the boxes that have a bet, in the order of their seats.
func (s *TableState) inRound() iter.Seq2[int, *seatBox] {
	return func(yield func(int, *seatBox) bool) {
		for seat := 1; seat <= maxSeats; seat++ {
			if s.boxes[seat].player != "" && !yield(seat, &s.boxes[seat]) {
				return
			}
		}
	}
}

// boxOf gives the seat of a player's box, or 0.
func (s *TableState) boxOf(player games.PlayerID) int {
	for seat, box := range s.inRound() {
		if box.player == player {
			return seat
		}
	}
	return 0
}

// alone gives the table as if one seat had it to itself.
func (s *TableState) alone(seat int) State { return State{shoe: s.shoe, box: s.boxes[seat].box} }

var (
	errAlreadyBet = games.Refuse("already_bet", "You have a bet in this round. It is dealt when the others have bet.")
	errNextRound  = games.Refuse("not_your_turn", "You are not in this round. You play from the next.")
)

// waitsFor says why the table is not waiting for an occupied seat, or is nil if it is.
func (s *TableState) waitsFor(seat int) error {
	box := &s.boxes[seat]
	switch {
	case s.phase == Payout:
		return nil
	case s.phase == Betting && s.boxOf(s.roster.At(seat)) != 0:
		return errAlreadyBet
	case s.phase == Betting && box.player == "":
		return nil
	case box.player == "" || box.departed:
		return errNextRound
	case s.phase == Insurance && box.phase == Insurance, s.phase == Playing && s.turn == seat:
		return nil
	}
	return games.ErrNotYourTurn
}

// Copy is an assignment, since a roster shares nothing that changes.
func (TableRules) Copy(s *TableState) *TableState { return new(*s) }

// Evolve applies a fact.
func (TableRules) Evolve(s *TableState, f TableFact) { s.evolve(&f) }

func (s *TableState) evolve(f *TableFact) {
	switch f.Type {
	case Sat:
		s.roster.Sit(f.Player, f.Seat, f.ClientSeed)
		s.missed[f.Seat] = 0
	case Left, SeatFreed:
		if (TableRules{}).AtStake(s, f.Player) == 0 {
			s.roster.Release(f.Player)
		} else {
			s.roster.Leave(f.Player)
		}
		if box := &s.boxes[f.Seat]; box.player == f.Player {
			box.away, box.departed = true, true
		}
	case ShoeShuffled:
		s.roster.Seal()
	case RoundDealt:
		s.countMissed()
		s.phase, s.roster.Deadline = Playing, time.Time{}
	case ClockSet:
		s.turn, s.roster.Deadline = f.Seat, f.Deadline
	case TimedOut:
		s.boxes[f.Seat].away = true
	case RoundEnded:
		s.phase, s.turn, s.roster.Deadline = Payout, 0, time.Time{}
		s.rounds++
	case ShoeEnded:
		s.over, s.turn, s.roster.Deadline = true, 0, time.Time{}
	case BetPlaced:
		if s.phase == Payout {
			s.phase, s.boxes = Betting, [maxSeats + 1]seatBox{}
		}
		s.boxes[f.Seat].player, s.missed[f.Seat] = f.Player, 0
		s.evolveBox(f)
	default:
		s.evolveBox(f)
	}
}

// countMissed adds a missed round to each seat that could have bet. A bet that a departed player left behind may have blocked one.
func (s *TableState) countMissed() {
	for _, sitter := range s.roster.Sitters() {
		if sitter.Seat != 0 && s.waitsFor(sitter.Seat) == nil {
			s.missed[sitter.Seat]++
		}
	}
}

// evolveBox applies a fact of the one-player round to a seat's box, or to the dealer.
func (s *TableState) evolveBox(f *TableFact) {
	alone, fact, box := s.alone(f.Seat), f.alone(), &s.boxes[f.Seat]
	alone.evolve(&fact)
	if alone.rounds > box.rounds {
		s.roster.Score(box.player, int64(alone.change), alone.firstBet)
	}
	s.shoe, box.box = alone.shoe, alone.box
	switch f.Type {
	case InsuranceOffered:
		s.phase = Insurance
	case Insured, InsuranceDeclined:
		s.phase = Playing
		for _, other := range s.inRound() {
			if other.phase == Insurance {
				s.phase = Insurance
			}
		}
	}
}
