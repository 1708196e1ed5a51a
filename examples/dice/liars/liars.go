// Package liars is Liar's Dice: several players, each with five dice that only they can see.
//
// The revealed seed shows every hand, so a game is one hand long.
package liars

import (
	"embed"
	"io/fs"

	"github.com/baize/baize/games"
)

// Rules is Liar's Dice. Players bid in turn on how many of all the dice show a face, until one calls a bid a lie.
type Rules struct{}

const (
	maxSeats = 6
	faces    = 6
)

// Options set out a table.
type Options struct {
	Seats       int  `json:"seats" enum:"2,3,4,5,6" default:"4" doc:"How many can play."`
	TurnSeconds int  `json:"turn_seconds" minimum:"2" maximum:"120" default:"45" doc:"How long a player has for each turn."`
	Listed      bool `json:"listed" doc:"Show the table in the lobby while it has a free seat."`
}

// Move is an order from a player or the house.
type Move struct {
	Type       string `json:"type"`
	Count      int    `json:"count,omitzero"`
	Face       int    `json:"face,omitzero"`
	ClientSeed string `json:"client_seed,omitzero" doc:"Your share of the roll: fresh and unpredictable."`
}

// About implements games.Rules.
func (Rules) About() games.About {
	return games.About{
		Kind: "liars_dice", Version: 1, Title: "Liar's Dice", Summary: "Bid on everyone's dice, and see only your own. For two to six.",
		Moves: games.SeatedMoves(
			"Free your seat. During a hand that loses a point, and your dice still count.",
			"Put the player whose time is up out of the hand.",
			games.MoveType{Type: "start", Summary: "Roll without waiting for the last seat to be taken."},
			games.MoveType{Type: "bid", Summary: "Say that at least so many dice show a face: more than the last bid, or as many of a higher face.", Required: []string{"count", "face"}},
			games.MoveType{Type: "call", Summary: "Call the last bid a lie. Whoever is right wins a point, and the other loses one."},
		),
	}
}

// Defaults implements games.Rules.
func (Rules) Defaults() Options { return Options{Seats: 4, TurnSeconds: 45} }

// New implements games.Rules.
func (Rules) New(o Options) (*State, error) {
	roster, err := games.NewRoster(o.Seats, maxSeats, o.TurnSeconds, o.Listed)
	return &State{roster: roster}, err
}

// Roster implements games.Seated.
func (Rules) Roster(s *State) games.Roster { return s.roster }

// Due implements games.Hosted.
func (Rules) Due(s *State) (games.Appointment[Move], bool) {
	return games.ClockDue(s.roster, Move{Type: games.TimeOut})
}

// Status implements games.Rules. Each player's own result is in the roster.
func (Rules) Status(s *State) games.Status { return games.Status{Over: s.over, Variant: "standard"} }

// Moves implements games.Rules. It lists bids from the lowest.
func (Rules) Moves(s *State, who games.Seat) (moves []Move) {
	seat := s.roster.SeatOf(who.Player)
	switch {
	case s.roster.Offers(who.Player):
		return []Move{{Type: games.Sit}}
	case seat == 0:
		return nil
	case s.checkStart(who.Player) == nil:
		moves = append(moves, Move{Type: "start"})
	case seat == s.turn:
		if s.bid.Count > 0 {
			moves = append(moves, Move{Type: "call"})
		}
		for count := 1; count <= s.diceInPlay(); count++ {
			for face := 1; face <= faces; face++ {
				if s.bid.isRaisedBy(count, face) {
					moves = append(moves, Move{Type: "bid", Count: count, Face: face})
				}
			}
		}
	}
	return append(moves, Move{Type: games.Leave})
}

//go:embed board
var boardFiles embed.FS

// Board implements games.Boarded.
func (Rules) Board() fs.FS {
	board, _ := fs.Sub(boardFiles, "board") // fails only for a malformed name
	return board
}
