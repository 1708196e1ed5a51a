package whist

import (
	"cmp"
	"slices"
	"time"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/cards"
)

// Fact is one thing that happened. Everyone is given it, so it has no card or bid that is still hidden.
type Fact struct {
	Type     string         `json:"type" enum:"sat,left,dealt,clock_set,bid_made,played,trick_won,bid_shown,timed_out,forfeited,ended"`
	Seat     int            `json:"seat,omitzero"`
	Player   games.PlayerID `json:"player,omitzero"`
	Version  int            `json:"version,omitzero" doc:"Of the event that has the secret bid."`
	Position int            `json:"position,omitzero"`
	Card     cards.Card     `json:"card,omitzero"`
	Bid      *int           `json:"bid,omitzero"`
	Points   int64          `json:"points,omitzero"`
	Deadline time.Time      `json:"deadline,omitzero"`
}

// State is what the facts add up to.
type State struct {
	roster games.Roster
	deal   int
	// hands are by seat. turn is the seat that must play a card, and is 0 while the players bid.
	hands            [maxSeats + 1]hand
	turn             int
	trick, lastTrick []cards.Card
	over             bool
}

type hand struct {
	// places are where the unplayed cards lie in the deal. bidAt is the version of the bid, while that is secret.
	places        []int
	bidAt, tricks int
	lastBid       *int
}

func (s *State) mustBid(seat int) bool {
	return s.hands[seat].places != nil && s.hands[seat].bidAt == 0
}

// after gives the seat that is some steps round the table.
func (s *State) after(seat, steps int) int { return (seat+steps-1)%s.roster.Seats + 1 }

// Evolve implements games.Rules. It replaces a list and never writes to one, since Decide works on a shallow copy.
func (Rules) Evolve(s *State, f Fact) {
	h := &s.hands[f.Seat]
	switch f.Type {
	case "sat":
		s.roster.Sit(f.Player, f.Seat, "")
	case "left":
		s.roster.Release(f.Player)
	case "dealt":
		s.deal++
		s.roster.Closed = true
		for seat := 1; seat <= s.roster.Seats; seat++ {
			n := (seat - 1) * handSize
			s.hands[seat] = hand{places: []int{n, n + 1, n + 2, n + 3, n + 4}, lastBid: s.hands[seat].lastBid}
		}
	case "clock_set":
		s.turn, s.roster.Deadline = f.Seat, f.Deadline
	case "bid_made":
		h.bidAt = f.Version
	case "played":
		h.places = slices.Concat(h.places[:f.Position-1], h.places[f.Position:])
		s.trick = append(slices.Clip(s.trick), f.Card)
	case "trick_won":
		h.tricks++
		s.trick, s.lastTrick = nil, s.trick
	case "bid_shown":
		h.bidAt, h.lastBid = 0, f.Bid
		s.roster.Score(f.Player, f.Points, 0)
	case "forfeited":
		s.roster.Score(f.Player, f.Points, 0)
	case "ended":
		s.over, s.turn, s.roster.Deadline = true, 0, time.Time{}
	}
}

// Open implements games.Opener. It seats the player who starts the table.
func (r Rules) Open(s *State, turn games.Turn) ([]Fact, error) {
	return r.Decide(s, Move{Type: games.Sit}, turn)
}

// Decide implements games.Rules.
func (Rules) Decide(s *State, move Move, turn games.Turn) ([]Fact, error) {
	t := table{State: *s, move: move, now: turn}
	err := s.roster.Dispatch(move.Type, move.ClientSeed, turn, &t)
	return t.facts, err
}

// table works a move out on a copy of the state. It is the game's games.Seating.
type table struct {
	State
	move  Move
	now   games.Turn
	facts []Fact
}

// note adds a fact about whoever sits in a seat, or with seat 0 about the table.
func (t *table) note(seat int, fact Fact) {
	fact.Seat, fact.Player = seat, cmp.Or(fact.Player, t.roster.At(seat))
	t.facts = append(t.facts, fact)
	Rules{}.Evolve(&t.State, fact)
}

func (t *table) setClock(seat int) {
	t.note(seat, Fact{Type: "clock_set", Deadline: t.now.At.Add(t.roster.TurnTime)})
}

func (t *table) dealNext() {
	t.note(0, Fact{Type: "dealt"})
	t.setClock(0)
}

func (t *table) Sit(seat int) error {
	t.note(seat, Fact{Type: "sat", Player: t.now.Player})
	if t.roster.Taken() == t.roster.Seats {
		t.dealNext()
	}
	return nil
}

func (t *table) Leave(seat int) {
	if t.deal > 0 {
		t.forfeit(seat)
	}
	t.note(seat, Fact{Type: "left"})
	if t.deal > 0 || t.roster.Taken() == 0 {
		t.Close()
	}
}

// TimeOut cannot play a card for anyone: to find one that follows suit, it would have to open their whole hand.
func (t *table) TimeOut() {
	for seat := 1; seat <= t.roster.Seats; seat++ {
		if seat == t.turn || t.mustBid(seat) {
			t.note(seat, Fact{Type: "timed_out"})
			t.forfeit(seat)
		}
	}
	t.Close()
}

// forfeit costs the most that playing on could, so that leaving is no way out of a bad hand.
func (t *table) forfeit(seat int) {
	t.note(seat, Fact{Type: "forfeited", Points: int64(-handSize * (deals - t.deal + 1))})
}

func (t *table) Close() { t.note(0, Fact{Type: "ended"}) }

func (t *table) Resume() { t.setClock(t.turn) }

func (t *table) Play(seat int) error {
	places := t.hands[seat].places
	switch {
	case t.move.Type == "bid" && t.mustBid(seat):
		t.bid(seat)
	case t.move.Type == "bid" || seat != t.turn:
		return games.ErrNotYourTurn
	case t.move.Position < 1 || t.move.Position > len(places):
		return games.Refuse("no_such_card", "Give a position from 1 to %d.", len(places))
	default:
		card := cards.At(games.DeckOf(t.now.Chance, t.deal), 1, places[t.move.Position-1])
		t.note(seat, Fact{Type: "played", Position: t.move.Position, Card: card})
		t.playOn(t.after(seat, 1))
	}
	return nil
}

// bid notes only where the bid is. The last one starts the play, and the lead moves round by one seat each deal.
func (t *table) bid(seat int) {
	t.note(seat, Fact{Type: "bid_made", Version: t.now.Version})
	for other := range t.hands {
		if t.mustBid(other) {
			return
		}
	}
	t.setClock(t.after(0, t.deal))
}

// playOn gives the turn to the next seat. If the trick is complete, that seat led it.
func (t *table) playOn(next int) {
	if len(t.trick) == t.roster.Seats {
		best := 0
		for i, card := range t.trick {
			if card.Suit() == t.trick[0].Suit() && height(card) > height(t.trick[best]) {
				best = i
			}
		}
		next = t.after(next, best)
		t.note(next, Fact{Type: "trick_won"})
	}
	if len(t.hands[next].places) > 0 {
		t.setClock(next)
	} else {
		t.endDeal()
	}
}

// endDeal opens the bids. One that is met scores a point more than its tricks, and any other loses a point for each trick that it is out by.
func (t *table) endDeal() {
	for seat := 1; seat <= t.roster.Seats; seat++ {
		bid, taken := games.SecretMove[Move](t.now.Chance, t.hands[seat].bidAt).Tricks, t.hands[seat].tricks
		points := -max(*bid-taken, taken-*bid)
		if points == 0 {
			points = 1 + taken
		}
		t.note(seat, Fact{Type: "bid_shown", Bid: bid, Points: int64(points)})
	}
	if t.deal < deals {
		t.dealNext()
	} else {
		t.Close()
	}
}

const queen = 10

// height orders the ranks from the two, 0, to the ace, 12.
func height(card cards.Card) int { return (int(card.Rank()) + 11) % 13 }
