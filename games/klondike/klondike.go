// Package klondike is Klondike solitaire, scored as Windows Solitaire scores it.
//
// A card that the player has not seen is only a place in the shuffle, so the state never holds it.
// A card that an undo hides again stays in the state, since the player knows it, but leaves the view.
package klondike

import (
	"fmt"

	"github.com/baize/baize/games"
)

// Kind is this game's name in the catalog.
const Kind = "klondike"

// Rules implements games.Rules.
type Rules struct{}

// Options choose how the stock is turned and how the game is scored.
type Options struct {
	Draw     int     `json:"draw" enum:"1,3" default:"3" doc:"How many cards a draw turns."`
	Scoring  Scoring `json:"scoring" enum:"standard,vegas,none" default:"standard" doc:"How points are counted. Vegas also limits the passes through the stock."`
	Timed    bool    `json:"timed" default:"false" doc:"Under standard scoring, time costs points and a quick win earns a bonus."`
	AutoFlip bool    `json:"auto_flip" default:"true" doc:"An uncovered card turns up by itself. Otherwise it waits for a flip."`
}

// Action is a type of move.
type Action string

// The moves.
const (
	Draw      Action = "draw"
	MoveCards Action = "move"
	Flip      Action = "flip"
	Undo      Action = "undo"
	Finish    Action = "finish"
	Leave     Action = games.Leave
)

// Move is an order from the player.
type Move struct {
	Type Action `json:"type"`
	From Pile   `json:"from,omitzero" enum:"waste,t1,t2,t3,t4,t5,t6,t7,fC,fD,fH,fS" doc:"The pile that the cards leave."`
	To   Pile   `json:"to,omitzero" enum:"t1,t2,t3,t4,t5,t6,t7,fC,fD,fH,fS" doc:"The pile that the cards go to."`
	// Count is a pointer so that a count of 0 is refused and not taken for the default.
	Count *int `json:"count,omitzero" doc:"How many cards move, from 1 to 13. Left out, it is 1."`
	Pile  Pile `json:"pile,omitzero" enum:"t1,t2,t3,t4,t5,t6,t7" doc:"The pile whose top card a flip turns up."`
}

// Carry is the move of count cards from one pile to another, in the form in which it is listed.
func Carry(from, to Pile, count int) Move {
	move := Move{Type: MoveCards, From: from, To: to}
	if count != 1 {
		move.Count = new(count)
	}
	return move
}

func (m Move) count() int {
	if m.Count == nil {
		return 1
	}
	return *m.Count
}

// About describes the game.
func (Rules) About() games.About {
	return games.About{
		Kind: Kind, Version: 1, Title: "Klondike",
		Summary: "The classic solitaire: build each suit up from its ace to its king.",
		Moves: []games.MoveType{
			{Type: string(Draw), Summary: "Turn cards from the stock, or turn the waste over if the stock is empty."},
			{Type: string(MoveCards), Summary: "Move a card, or a run of cards, to another pile.", Required: []string{"from", "to"}, Optional: []string{"count"}},
			{Type: string(Flip), Summary: "Turn up the face-down card on top of a tableau pile.", Required: []string{"pile"}},
			{Type: string(Undo), Summary: "Take back the last move. The game is then unranked."},
			{Type: string(Finish), Summary: "Play out a game that needs only draws and moves to the foundations."},
			{Type: string(Leave), Summary: "Give the game up."},
		},
	}
}

// Defaults is draw 3 with standard scoring.
func (Rules) Defaults() Options { return Options{Draw: 3, Scoring: Standard, AutoFlip: true} }

// New sets out the table, which is empty until Open deals.
func (Rules) New(options Options) (*State, error) {
	if options.Draw != 1 && options.Draw != 3 {
		return nil, games.Invalid("invalid_option", "A draw turns 1 card or 3, not %d.", options.Draw)
	}
	tariff, ok := tariffOf(options)
	if !ok {
		return nil, games.Invalid("invalid_option", "There is no scoring %.40q. Choose standard, vegas or none.", options.Scoring)
	}
	return &State{position: position{options: options, tariff: tariff}}, nil
}

// Decks is always 1.
func (Rules) Decks(*State) int { return 1 }

// Status scores a game by its points. An undo shows cards ahead of time, so it costs the ranking.
func (Rules) Status(s *State) games.Status {
	status := games.Status{
		Over: s.over, Result: games.Lost, Score: int64(s.score),
		Ranked:  !s.assisted && s.options.Scoring != Unscored,
		Variant: fmt.Sprintf("draw%d-%s", s.options.Draw, s.options.Scoring),
	}
	if s.won() {
		status.Result = games.Won
	}
	if s.options.Timed {
		status.Variant += "-timed"
	}
	return status
}
