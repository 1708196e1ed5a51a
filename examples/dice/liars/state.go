package liars

import (
	"fmt"
	"time"

	"github.com/baize/baize/games"
)

// Fact is one thing that happened. Everyone is given it, so it has no die that is still hidden.
type Fact struct {
	Type       string         `json:"type" enum:"sat,left,rolled,cup_filled,turn_given,bid,called,cup_lifted,dropped_out,scored,ended"`
	Seat       int            `json:"seat,omitzero"`
	Player     games.PlayerID `json:"player,omitzero"`
	ClientSeed string         `json:"client_seed,omitzero" doc:"A player's as they sit, and the table's as the dice are rolled."`
	Places     []int          `json:"places,omitzero" doc:"Which dice of the roll a cup holds."`
	Dice       []int          `json:"dice,omitzero"`
	Count      int            `json:"count,omitzero"`
	Face       int            `json:"face,omitzero"`
	Points     int64          `json:"points,omitzero"`
	Deadline   time.Time      `json:"deadline,omitzero"`
}

// Bid says that at least Count dice show Face.
type Bid struct {
	Seat  int `json:"seat"`
	Count int `json:"count"`
	Face  int `json:"face"`
}

func (b Bid) isRaisedBy(count, face int) bool {
	return count > b.Count || count == b.Count && face > b.Face
}

// State is what the facts add up to.
type State struct {
	roster games.Roster
	// cups are by seat. One has no player before the roll, or if its seat was empty then.
	cups [maxSeats + 1]cup
	bid  Bid
	// turn and caller are seats, or 0.
	turn, caller int
	over         bool
}

type cup struct {
	player games.PlayerID
	places []int
	// shown has the dice once the cup is lifted.
	shown   []int
	lastBid Bid
	out     bool
}

// peek gives what is under the cup, in the roll that all the players' seeds made.
func (c cup) peek(roll games.Chance) (dice []int) {
	for _, place := range c.places {
		dice = append(dice, 1+roll.At(fmt.Sprint("die ", place), faces, 0))
	}
	return dice
}

func (c cup) isIn() bool { return c.player != "" && !c.out }

func (s *State) diceInPlay() (n int) {
	for _, cup := range s.cups {
		n += len(cup.places)
	}
	return n
}

// after gives the next seat that is still in the hand, which may be the same one.
func (s *State) after(seat int) int {
	for range maxSeats {
		seat = seat%maxSeats + 1
		if s.cups[seat].isIn() {
			break
		}
	}
	return seat
}

// Copy implements games.Copier. Evolve replaces a list and never writes to one, so an assignment is enough.
func (Rules) Copy(s *State) *State { return new(*s) }

// Evolve implements games.Rules.
func (Rules) Evolve(s *State, f Fact) {
	switch f.Type {
	case "sat":
		s.roster.Sit(f.Player, f.Seat, f.ClientSeed)
	case "left":
		s.roster.Release(f.Player)
	case "rolled":
		s.roster.Seal()
		s.roster.Closed = true
	case "cup_filled":
		s.cups[f.Seat] = cup{player: f.Player, places: f.Places}
	case "turn_given":
		s.turn, s.roster.Deadline = f.Seat, f.Deadline
	case "bid":
		s.bid = Bid{Seat: f.Seat, Count: f.Count, Face: f.Face}
		s.cups[f.Seat].lastBid = s.bid
	case "called":
		s.caller = f.Seat
	case "cup_lifted":
		s.cups[f.Seat].shown = f.Dice
	case "dropped_out":
		s.cups[f.Seat].out = true
		s.roster.Score(f.Player, f.Points, 0)
	case "scored":
		s.roster.Score(f.Player, f.Points, 0)
	case "ended":
		s.over, s.turn, s.roster.Deadline = true, 0, time.Time{}
	}
}
