package lotto

import "github.com/baize/baize/games"

// Phase is the stage of a draw.
type Phase string

// The phases.
const (
	Selling Phase = "selling"
	Drawing Phase = "drawing"
	Ended   Phase = "ended"
)

// FactType says what happened.
type FactType string

// The facts.
const (
	TicketsSold FactType = "tickets_sold"
	WhiteDrawn  FactType = "white_drawn"
	MegaDrawn   FactType = "mega_drawn"
	PrizePaid   FactType = "prize_paid"
	Refunded    FactType = "refunded"
	DrawEnded   FactType = "draw_ended"
)

// Fact is one thing that happened in a draw.
type Fact struct {
	Type    FactType       `json:"type" enum:"tickets_sold,white_drawn,mega_drawn,prize_paid,refunded,draw_ended"`
	Player  games.PlayerID `json:"player,omitzero"`
	Tickets []Ticket       `json:"tickets,omitzero"`
	Ball    int            `json:"ball,omitzero"`
	Cents   games.Cents    `json:"cents,omitzero"`
}

// State is a draw's tickets and the balls that have come out.
type State struct {
	plan    *Plan
	phase   Phase
	jackpot games.Cents

	tickets  []sold
	holders  []holder // in the order of their first tickets
	holderAt map[games.PlayerID]int32

	result result
	paid   games.Cents
}

// Evolve applies a fact.
func (Rules) Evolve(s *State, f Fact) {
	switch f.Type {
	case TicketsSold:
		s.keep(f.Player, f.Tickets)
	case WhiteDrawn:
		s.phase = Drawing
		s.result.white = append(s.result.white, f.Ball)
	case MegaDrawn:
		s.result = s.resultOf(s.result.white, f.Ball)
	case PrizePaid:
		s.paid += f.Cents
	case DrawEnded:
		s.phase = Ended
	}
}

// Sales is what all the tickets cost.
func (s *State) Sales() games.Cents { return games.Cents(len(s.tickets)) * s.plan.Price }

func (s *State) ballsDrawn() int { return len(s.result.white) }
