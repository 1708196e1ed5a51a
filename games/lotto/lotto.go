// Package lotto is a lottery in the style of Mega Millions: five white balls, then a mega ball.
//
// A private draw is one player's own machine. A public draw is sold to everyone, then sealed, drawn
// and paid by the house. Tickets, balls and prizes work the same way in both.
package lotto

import (
	"slices"

	"github.com/baize/baize/games"
)

// Kind is this game's name in the catalog.
const Kind = "lotto"

// Rules implements games.Rules.
type Rules struct{}

// Options choose the pools and prizes.
type Options struct {
	Rules  string  `json:"rules" enum:"2005,2025" default:"2005" doc:"The edition: its pools, price and prizes."`
	Public *Public `json:"public,omitzero" readOnly:"true" doc:"Set by the house in a public draw."`
}

// Action is a type of move.
type Action string

// The moves.
const (
	Buy      Action = "buy"
	NextBall Action = "next_ball"
	Leave    Action = games.Leave
	Seal     Action = games.Seal
	Draw     Action = games.Draw
	Pay      Action = "pay"
	Refund   Action = "refund"
)

// Move is an order from a player or the house.
type Move struct {
	Type       Action `json:"type"`
	White      []int  `json:"white,omitzero" doc:"Five different white balls."`
	Mega       *int   `json:"mega,omitzero"`
	QuickPicks *int   `json:"quick_picks,omitzero" minimum:"1" maximum:"100"`
}

// About describes the game.
func (Rules) About() games.About {
	return games.About{
		Kind: Kind, Version: 1, Title: "Lotto",
		Summary: "Match five white balls and the mega ball.",
		Edges:   edges(),
		Moves: []games.MoveType{
			{Type: string(Buy), Summary: "Buy a ticket with white and mega, or up to 100 quick_picks.", Optional: []string{"white", "mega", "quick_picks"}},
			{Type: string(NextBall), Summary: "Draw the next ball of a private draw. The first ends sales."},
			{Type: string(Leave), Summary: "Draw the remaining balls of a private draw and pay."},
			{Type: string(Seal), Summary: "End a public draw's sales and log the hash of its tickets.", House: true},
			{Type: string(Draw), Summary: "Draw a public draw's balls.", House: true},
			{Type: string(Pay), Summary: "Pay the next winners of a public draw.", House: true},
			{Type: string(Refund), Summary: "Refund the next players of a void draw.", House: true},
		},
	}
}

// Defaults is the 2005 game.
func (Rules) Defaults() Options { return Options{Rules: "2005"} }

// New sets out a draw with no tickets.
func (Rules) New(options Options) (*State, error) {
	plan, err := PlanOf(options.Rules)
	if err != nil {
		return nil, err
	}
	s := &State{plan: plan, public: options.Public, phase: Selling, jackpot: plan.FirstJackpot, sales: newSales()}
	if s.public != nil {
		s.jackpot = s.public.Jackpot
		s.sealing.Closing = games.Closing{At: s.public.ClosesAt, BeaconRound: s.public.BeaconRound, Room: s.public.Room}
	}
	return s, nil
}

// Decide judges a move.
func (Rules) Decide(s *State, move Move, turn games.Turn) ([]Fact, error) {
	if s.public != nil {
		return s.decidePublic(move, turn)
	}
	switch move.Type {
	case Buy:
		return s.sell(move, turn)
	case NextBall:
		return s.drawPrivately(turn.Chance, len(s.result.white)+1), nil
	}
	if turn.SameDeal && len(s.tickets) == 0 {
		return []Fact{{Type: DrawEnded}}, nil
	}
	return s.drawPrivately(turn.Chance, ballsInDraw), nil
}

// Moves offers the usual purchases that the player can afford.
func (Rules) Moves(s *State, seat games.Seat) []Move {
	var moves []Move
	for _, count := range []int{1, 5, 10} {
		if s.canSell(seat, count) == nil {
			moves = append(moves, Move{Type: Buy, QuickPicks: &count})
		}
	}
	if s.public != nil {
		return moves
	}
	return append(moves, Move{Type: NextBall}, Move{Type: Leave})
}

// Bot buys one quick pick and draws the balls.
func (Rules) Bot(view View, legal []Move) Move {
	if len(view.Tickets) > 0 && slices.ContainsFunc(legal, func(m Move) bool { return m.Type == NextBall }) {
		return Move{Type: NextBall}
	}
	return legal[0]
}

// Status scores a draw by its players' net winnings.
func (Rules) Status(s *State) games.Status {
	net := s.paid - s.Sales()
	return games.Status{
		Over: s.phase == Ended, Result: games.ResultOf(net), Score: int64(net), Ranked: len(s.tickets) > 0, Variant: s.plan.Name,
		Wagered: s.Sales(),
	}
}

// Transfer takes the price of tickets and pays prizes and refunds.
func (Rules) Transfer(f Fact) (games.Transfer, bool) {
	switch f.Type {
	case TicketsSold:
		return games.Transfer{Player: f.Player, Change: -f.Cents}, true
	case PrizePaid, Refunded:
		return games.Transfer{Player: f.Player, Change: f.Cents}, true
	}
	return games.Transfer{}, false
}

// AtStake is the price of the player's tickets, until the draw ends.
func (Rules) AtStake(s *State, player games.PlayerID) games.Cents {
	if s.phase == Ended {
		return 0
	}
	return games.Cents(len(s.heldBy(player))) * s.plan.Price
}

// Void refunds the tickets.
func (Rules) Void(s *State) ([]Fact, error) {
	if s.phase == Refunding {
		return nil, games.Refuse("already_void", "This draw is void, and its tickets are being refunded.")
	}
	return append([]Fact{{Type: DrawVoided}}, s.refunds()...), nil
}
