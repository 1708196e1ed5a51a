package lotto

import (
	"slices"
	"strconv"

	"github.com/baize/baize/games"
)

// Limits on sales. A player's own tickets are all in their view, which bounds how many they may hold.
const (
	maxQuickPicks     = 100
	MaxTickets        = 1_000_000
	maxTicketsAHolder = 10_000
)

// Ticket is one line of numbers.
type Ticket struct {
	Number     int             `json:"number" doc:"The ticket's place among all sold, from 1."`
	White      [WhiteBalls]int `json:"white" doc:"Ascending."`
	Mega       int             `json:"mega"`
	Multiplier int             `json:"multiplier" doc:"1 under rules without multipliers."`
}

func (s *State) ticket(at int) Ticket {
	kept := s.tickets[at]
	ticket := Ticket{Number: at + 1, Mega: int(kept.mega), Multiplier: int(kept.multiplier)}
	for i, ball := range kept.white {
		ticket.White[i] = int(ball)
	}
	return ticket
}

func (s *State) keep(player games.PlayerID, tickets []Ticket) {
	for _, ticket := range tickets {
		kept := sold{mega: uint8(ticket.Mega), multiplier: uint8(ticket.Multiplier)}
		for i, ball := range ticket.White {
			kept.white[i] = uint8(ball)
		}
		s.add(player, kept)
	}
}

func (s *State) sell(move Move, turn games.Turn) ([]Fact, error) {
	count, err := s.plan.ticketsAsked(move)
	if err != nil {
		return nil, err
	}
	if s.public != nil && !turn.At.Before(s.public.ClosesAt) {
		return nil, errSalesClosed
	}
	if err := s.canSell(turn.Seat, count); err != nil {
		return nil, err
	}
	tickets := make([]Ticket, count)
	for i := range tickets {
		ticket := &tickets[i]
		ticket.Number = len(s.tickets) + i + 1
		prefix := "pick/" + strconv.Itoa(ticket.Number) + "/"
		if move.QuickPicks != nil {
			ticket.White, ticket.Mega = s.plan.Balls(turn.Chance, prefix)
		} else {
			ticket.White, ticket.Mega = [WhiteBalls]int(move.White), *move.Mega
		}
		slices.Sort(ticket.White[:])
		ticket.Multiplier = s.plan.multiplier(turn.Chance, prefix)
	}
	return []Fact{{Type: TicketsSold, Player: turn.Player, Tickets: tickets, Cents: games.Cents(count) * s.plan.Price}}, nil
}

var errSalesClosed = games.Refuse("sales_closed", "Sales for this draw have closed.")

func (s *State) canSell(seat games.Seat, count int) error {
	switch held := len(s.heldBy(seat.Player)); {
	case s.phase != Selling:
		return errSalesClosed
	case len(s.tickets)+count > MaxTickets:
		return games.Refuse("sold_out", "This draw has only %d tickets left.", MaxTickets-len(s.tickets))
	case held+count > maxTicketsAHolder:
		return games.Refuse("too_many_tickets", "One player may hold %d tickets in a draw, and you have %d.", maxTicketsAHolder, held)
	}
	return seat.Afford(games.Cents(count) * s.plan.Price)
}

// ticketsAsked checks an order for tickets and counts them.
func (p *Plan) ticketsAsked(move Move) (int, error) {
	const code = "invalid_ticket"
	switch {
	case move.QuickPicks != nil && (move.White != nil || move.Mega != nil):
		return 0, games.Invalid(code, "Give either \"white\" and \"mega\", or \"quick_picks\", not both.")
	case move.QuickPicks != nil && (*move.QuickPicks < 1 || *move.QuickPicks > maxQuickPicks):
		return 0, games.Invalid(code, "\"quick_picks\" must be from 1 to %d.", maxQuickPicks)
	case move.QuickPicks != nil:
		return *move.QuickPicks, nil
	case len(move.White) != WhiteBalls || move.Mega == nil:
		return 0, games.Invalid(code, "A ticket needs five \"white\" balls and a \"mega\" ball. Or ask for \"quick_picks\".")
	case *move.Mega < 1 || *move.Mega > p.MegaPool:
		return 0, games.Invalid(code, "There is no mega ball %d. They run from 1 to %d.", *move.Mega, p.MegaPool)
	}
	for i, ball := range move.White {
		if ball < 1 || ball > p.WhitePool {
			return 0, games.Invalid(code, "There is no white ball %d. They run from 1 to %d.", ball, p.WhitePool)
		}
		if slices.Contains(move.White[:i], ball) {
			return 0, games.Invalid(code, "White ball %d is on the ticket twice.", ball)
		}
	}
	return 1, nil
}
