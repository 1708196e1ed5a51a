// Package deal is Deal or No Deal: Rules is the game, and TrackerRules follows a game on television.
//
// What a closed case holds is only a place in the shuffle, so the state never has it and the banker
// cannot know it. No chips move: winnings are a score.
package deal

import "github.com/baize/baize/games"

// Kind is the game's name in the catalog.
const Kind = "deal"

// Rules implements games.Rules for the game.
type Rules struct{}

// Options choose the board and the banker.
type Options struct {
	Board  string `json:"board" enum:"us,uk" default:"us" doc:"Whose amounts and rounds to play."`
	Banker Banker `json:"banker" enum:"mean,show" default:"mean" doc:"Offer the mean of the amounts in play, or the share of it that the real show offers."`
}

// Action is a type of move.
type Action string

// The moves.
const (
	Pick   Action = "pick"
	Open   Action = "open"
	Deal   Action = "deal"
	NoDeal Action = "no_deal"
	Keep   Action = "keep"
	Swap   Action = "swap"
	Leave  Action = games.Leave
)

// Move is an order from the player.
type Move struct {
	Type Action `json:"type"`
	Case int    `json:"case,omitzero" doc:"The case to pick or open, from 1."`
}

// About describes the game.
func (Rules) About() games.About {
	return games.About{
		Kind: Kind, Version: 1, Title: "Deal or No Deal", ScoresCents: true,
		Summary: "Pick a case, open the others, and choose between what yours may hold and the banker's offer.",
		Moves: []games.MoveType{
			{Type: string(Pick), Summary: "Choose your own case.", Required: []string{"case"}},
			{Type: string(Open), Summary: "Open a case, which takes its amount out of play.", Required: []string{"case"}},
			{Type: string(Deal), Summary: "Win the banker's offer and end the game."},
			{Type: string(NoDeal), Summary: "Turn the offer down and play on."},
			{Type: string(Keep), Summary: "With two cases left, win what yours holds."},
			{Type: string(Swap), Summary: "With two cases left, win what the other holds."},
			{Type: string(Leave), Summary: "End the game and win nothing."},
		},
	}
}

// Defaults is the US board and the banker who offers the mean.
func (Rules) Defaults() Options { return Options{Board: us.name, Banker: MeanBanker} }

// New sets out the closed cases.
func (Rules) New(options Options) (*State, error) {
	board, err := boardNamed(options.Board)
	if err != nil {
		return nil, err
	}
	if options.Banker != MeanBanker && options.Banker != ShowBanker {
		return nil, games.Invalid("invalid_option", "There is no banker %.40q. Choose mean or show.", options.Banker)
	}
	return &State{
		board: board, banker: options.Banker, phase: Picking,
		cases: make([]briefcase, len(board.amounts)), remaining: board.amounts,
	}, nil
}

// Status scores a game by its winnings. Every case and offer is worth a cent or more, so only leaving loses.
func (Rules) Status(s *State) games.Status {
	status := games.Status{
		Over: s.phase == Ended, Result: games.Lost, Score: int64(s.winnings),
		Ranked: s.phase == Ended && s.ending != Leave, Variant: s.board.name + "-" + string(s.banker),
	}
	if s.winnings > 0 {
		status.Result = games.Won
	}
	return status
}
