package lotto

import (
	"slices"

	"github.com/baize/baize/games"
)

// Phase is the stage of a draw.
type Phase string

// The phases. A private draw is Drawing while its balls come out; the next three are a public draw's.
const (
	Selling   Phase = "selling"
	Drawing   Phase = "drawing"
	Sealed    Phase = "sealed"
	Paying    Phase = "paying"
	Refunding Phase = "refunding"
	Ended     Phase = "ended"
)

// FactType says what happened.
type FactType string

// The facts.
const (
	TicketsSold   FactType = "tickets_sold"
	TicketsSealed FactType = "tickets_sealed"
	DrawVoided    FactType = "draw_voided"
	WhiteDrawn    FactType = "white_drawn"
	MegaDrawn     FactType = "mega_drawn"
	PrizePaid     FactType = "prize_paid"
	Refunded      FactType = "refunded"
	DrawEnded     FactType = "draw_ended"
)

// Fact is one thing that happened in a draw.
type Fact struct {
	Type        FactType       `json:"type" enum:"tickets_sold,tickets_sealed,draw_voided,white_drawn,mega_drawn,prize_paid,refunded,draw_ended"`
	Player      games.PlayerID `json:"player,omitzero"`
	Tickets     []Ticket       `json:"tickets,omitzero"`
	TicketsHash string         `json:"tickets_hash,omitzero"`
	Late        bool           `json:"late,omitzero" doc:"The seal came after the beacon round's time, which voids the draw."`
	Ball        int            `json:"ball,omitzero"`
	Cents       games.Cents    `json:"cents,omitzero"`
}

// State is a draw's tickets and the balls that have come out.
type State struct {
	plan    *Plan
	public  *Public // nil in a private draw
	phase   Phase
	jackpot games.Cents

	sales

	sealing games.Sealing
	void    bool

	result result
	paid   games.Cents
	// settled counts the holders up to the last one paid or refunded.
	settled int32
}

// Copy shares the tickets.
func (Rules) Copy(s *State) *State { return new(*s) }

// Evolve applies a fact.
func (Rules) Evolve(s *State, f Fact) {
	switch f.Type {
	case TicketsSold:
		s.keep(f.Player, f.Tickets)
	case TicketsSealed:
		s.phase = Sealed
		s.sealing.ListHash, s.sealing.Late = f.TicketsHash, f.Late
	case DrawVoided:
		s.phase, s.void = Refunding, true
	case WhiteDrawn:
		s.phase = Drawing
		s.result.white = append(slices.Clip(s.result.white), f.Ball) // a copy may share the list
	case MegaDrawn:
		s.phase, s.result = Paying, s.resultOf(s.result.white, f.Ball)
	case PrizePaid, Refunded:
		holder, _ := s.holding(f.Player)
		s.paid, s.settled = s.paid+f.Cents, holder+1
	case DrawEnded:
		s.phase = Ended
	}
}

// Sales is what all the tickets cost.
func (s *State) Sales() games.Cents { return games.Cents(len(s.tickets)) * s.plan.Price }
