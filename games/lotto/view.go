package lotto

import (
	"fmt"
	"slices"
	"time"

	"github.com/baize/baize/games"
)

// View is a draw as one player sees it.
type View struct {
	Rules       string       `json:"rules"`
	Phase       Phase        `json:"phase" enum:"selling,drawing,sealed,paying,refunding,ended"`
	WhitePool   int          `json:"white_pool"`
	MegaPool    int          `json:"mega_pool"`
	Price       games.Cents  `json:"price"`
	White       []int        `json:"white" doc:"In the order drawn."`
	Mega        int          `json:"mega,omitzero"`
	Tickets     []TicketView `json:"tickets" doc:"The viewer's own."`
	TicketsSold int          `json:"tickets_sold"`
	Jackpot     games.Cents  `json:"jackpot"`
	Won         games.Cents  `json:"won" doc:"The sum of the viewer's prizes."`
	Void        bool         `json:"void,omitzero"`

	// The rest is a public draw's.
	ClosesAt    time.Time `json:"closes_at,omitzero"`
	BeaconRound uint64    `json:"beacon_round,omitzero"`
	Room        bool      `json:"room,omitzero" doc:"Dice rolled after the close decide the balls."`
	BeaconAt    time.Time `json:"beacon_at,omitzero" doc:"When that round, and so the balls, become known."`
	Previous    games.ID  `json:"previous,omitzero"`
	TicketsHash string    `json:"tickets_hash,omitzero"`
	Winners     []Winners `json:"winners,omitzero" doc:"Once the balls are out: every tier, the jackpot first."`
}

// Winners is how many tickets won in a tier.
type Winners struct {
	Tier
	Tickets int         `json:"tickets"`
	Prize   games.Cents `json:"prize" doc:"For each ticket, before its multiplier."`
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
		White: slices.Clone(s.result.white), Mega: s.result.mega, TicketsSold: len(s.tickets), Jackpot: s.jackpot, Void: s.void,
	}
	if s.public != nil {
		s.viewPublic(&view)
	}
	held := s.heldBy(viewer)
	view.Tickets = slices.Grow(view.Tickets, len(held))
	for _, at := range held {
		match, prize := s.result.match(s.tickets[at]), s.prize(&s.result, s.tickets[at])
		view.Tickets = append(view.Tickets, TicketView{Ticket: s.ticket(int(at)), Matches: match.White, MegaMatch: match.Mega, Prize: prize})
		view.Won += prize
	}
	return view
}

func (s *State) viewPublic(view *View) {
	view.ClosesAt, view.Previous, view.TicketsHash = s.public.ClosesAt, s.public.Previous, s.sealing.ListHash
	view.BeaconRound, view.Room = s.public.BeaconRound, s.public.Room
	if view.BeaconRound != 0 {
		view.BeaconAt = games.BeaconTime(view.BeaconRound)
	}
	if s.result.mega == 0 {
		return
	}
	for i, tier := range Tiers {
		view.Winners = append(view.Winners, Winners{Tier: tier, Tickets: s.result.winners[i], Prize: s.plan.prizes[i]})
	}
	view.Winners[jackpotTier].Prize = s.jackpot / games.Cents(max(s.result.winners[jackpotTier], 1))
}

// Unveil is the plain view, since no ball lies face down.
func (r Rules) Unveil(s *State, viewer games.PlayerID, _ games.Chance) View { return r.View(s, viewer) }

// ToCome names the balls that the draw would have had.
func (Rules) ToCome(s *State, chance games.Chance) string {
	if s.public != nil {
		if round := s.public.BeaconRound; round != 0 && !s.sealing.Late {
			return fmt.Sprintf("The balls would have come from beacon round %d, of %s.", round, games.BeaconTime(round).Format(time.RFC3339))
		}
		if s.public.Room {
			return "The balls would have come from dice rolled after the close."
		}
		chance = chance.For(s.hashTickets())
	}
	white, mega := s.plan.Balls(chance, "")
	return fmt.Sprintf("The balls would have been %v and mega ball %d.", white, mega)
}
