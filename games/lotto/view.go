package lotto

import (
	"fmt"
	"slices"

	"github.com/baize/baize/games"
)

// View is a draw as one player sees it.
type View struct {
	Rules       string       `json:"rules"`
	Phase       Phase        `json:"phase" enum:"selling,drawing,ended"`
	WhitePool   int          `json:"white_pool"`
	MegaPool    int          `json:"mega_pool"`
	Price       games.Cents  `json:"price"`
	White       []int        `json:"white" doc:"In the order drawn."`
	Mega        int          `json:"mega,omitzero"`
	Tickets     []TicketView `json:"tickets" doc:"The viewer's own."`
	TicketsSold int          `json:"tickets_sold"`
	Jackpot     games.Cents  `json:"jackpot"`
	Won         games.Cents  `json:"won" doc:"The sum of the viewer's prizes."`
}

// TicketView is a ticket with how it has done so far.
type TicketView struct {
	Ticket
	Matches   int         `json:"matches" doc:"How many of its white balls have been drawn."`
	MegaMatch bool        `json:"mega_match"`
	Prize     games.Cents `json:"prize" doc:"0 until the mega ball is drawn."`
}

// View shows the balls and the viewer's own tickets.
func (Rules) View(s *State, viewer games.PlayerID) View {
	view := View{
		Rules: s.plan.Name, Phase: s.phase, WhitePool: s.plan.WhitePool, MegaPool: s.plan.MegaPool, Price: s.plan.Price,
		White: slices.Clone(s.result.white), Mega: s.result.mega, TicketsSold: len(s.tickets), Jackpot: s.jackpot,
	}
	for _, at := range s.heldBy(viewer) {
		match, prize := s.result.match(s.tickets[at]), s.prize(&s.result, s.tickets[at])
		view.Tickets = append(view.Tickets, TicketView{Ticket: s.ticket(int(at)), Matches: match.White, MegaMatch: match.Mega, Prize: prize})
		view.Won += prize
	}
	return view
}

// Unveil is the plain view, since no ball lies face down.
func (r Rules) Unveil(s *State, viewer games.PlayerID, _ games.Chance) View { return r.View(s, viewer) }

// ToCome names the balls that the draw would have had.
func (Rules) ToCome(s *State, chance games.Chance) string {
	white, mega := s.plan.Balls(chance, "")
	return fmt.Sprintf("The balls would have been %v and mega ball %d.", white, mega)
}
