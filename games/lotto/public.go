package lotto

import (
	"time"

	"github.com/baize/baize/games"
)

// SalesSeed is a public draw's client seed, from which its quick picks come.
// Its balls take the hash of the sealed tickets instead.
const SalesSeed = "sales"

// playersAnEvent keeps an event that pays or refunds well under the log's limit.
const playersAnEvent = 1000

// Public is the terms of a public draw, which only the house sets.
type Public struct {
	ClosesAt time.Time   `json:"closes_at"`
	Jackpot  games.Cents `json:"jackpot"`
	// Scheduled draws under one set of rules form a chain, along which the jackpot rolls over.
	Scheduled   bool     `json:"scheduled,omitzero"`
	Previous    games.ID `json:"previous,omitzero" doc:"The scheduled draw before this one."`
	BeaconRound uint64   `json:"beacon_round,omitzero" doc:"The drand quicknet round that decides the balls."`
	Room        bool     `json:"room,omitzero" doc:"Dice rolled after the close decide the balls."`
}

// DrawOptions makes a draw outside the schedule, which starts at the first jackpot and passes none on.
func (Rules) DrawOptions(options Options, closing games.Closing) (Options, error) {
	if options.Public != nil {
		return Options{}, games.Invalid("unknown_field", "The house sets \"public\". Leave it out.")
	}
	plan, err := PlanOf(options.Rules)
	if err != nil {
		return Options{}, err
	}
	options.Public = &Public{ClosesAt: closing.At, BeaconRound: closing.BeaconRound, Room: closing.Room, Jackpot: plan.FirstJackpot}
	return options, nil
}

// Sealing reports false in a private draw.
func (Rules) Sealing(s *State) (games.Sealing, bool) { return s.sealing, s.public != nil }

// Terms gives a public draw's terms, and nil for a private draw.
func (s *State) Terms() *Public { return s.public }

// NextJackpot is the jackpot of the scheduled draw after this one, which has ended. Sales are whole
// units, so their half is exact.
func (s *State) NextJackpot() games.Cents {
	switch {
	case s.void:
		return s.jackpot
	case s.result.winners[jackpotTier] > 0:
		return s.plan.FirstJackpot
	}
	return s.jackpot + s.Sales()/2
}

// Open checks that only the house opens a public draw, and with the right jackpot.
func (Rules) Open(s *State, turn games.Turn) ([]Fact, error) {
	const code = "invalid_option"
	switch p := s.public; {
	case turn.ByHouse != (p != nil):
		return nil, games.Invalid(code, "Only the house opens a public draw, and it opens no other. Leave \"public\" out.")
	case p == nil:
		return nil, nil
	case p.Previous == "" && p.Jackpot != s.plan.FirstJackpot, p.Previous != "" && !p.Scheduled:
		return nil, games.Invalid(code, "Only a scheduled draw takes over a jackpot. Any other starts at %v.", s.plan.FirstJackpot)
	}
	return nil, nil
}

// Due is the next step of a public draw: seal, draw, then pay or refund until that is done.
func (Rules) Due(s *State) (games.Appointment[Move], bool) {
	if s.public == nil || s.phase == Ended {
		return games.Appointment[Move]{}, false
	}
	due := games.Appointment[Move]{At: s.public.ClosesAt}
	switch s.phase {
	case Selling, Sealed:
		due = games.DueDraw(s.sealing, Move{Type: Seal}, Move{Type: Draw})
	case Paying:
		due.Move.Type = Pay
	case Refunding:
		due.At, due.Move.Type = time.Unix(0, 0), Refund
	}
	return due, true
}

func (s *State) decidePublic(move Move, turn games.Turn) ([]Fact, error) {
	switch move.Type {
	case Buy:
		return s.sell(move, turn)
	case Seal:
		return []Fact{{Type: TicketsSealed, TicketsHash: s.hashTickets(), Late: s.sealing.Closing.Late(turn.At)}}, nil
	case Draw:
		white, mega := s.plan.Balls(turn.Chance.For(s.sealing.ListHash), "")
		return append(whitesDrawn(white[:]), Fact{Type: MegaDrawn, Ball: mega}), nil
	case Pay:
		return s.payPrizes(&s.result), nil
	case Refund:
		return s.refunds(), nil
	}
	return nil, games.Refuse("public_draw", "In a public draw you can only buy. The house draws the balls when sales close.")
}

func (s *State) refunds() []Fact {
	return s.settle(Refunded, func(tickets []int32) games.Cents { return games.Cents(len(tickets)) * s.plan.Price })
}

// settle pays the next holders who are owed anything, and ends the draw after the last of them.
func (s *State) settle(as FactType, owed func(tickets []int32) games.Cents) []Fact {
	var facts []Fact
	for _, player := range s.players[s.settled:] {
		if amount := owed(s.heldBy(player)); amount > 0 {
			if len(facts) == playersAnEvent {
				return facts
			}
			facts = append(facts, Fact{Type: as, Player: player, Cents: amount})
		}
	}
	return append(facts, Fact{Type: DrawEnded})
}
