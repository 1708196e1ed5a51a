package lotto

import (
	"slices"

	"github.com/baize/baize/games"
)

// result is the balls drawn so far and, once the mega ball is out, how many tickets won in each tier.
type result struct {
	white   []int
	mega    int
	winners [len(Tiers)]int
}

func (s *State) resultOf(white []int, mega int) result {
	r := result{white: white, mega: mega}
	for _, ticket := range s.tickets {
		if tier, wins := r.tierOf(ticket); wins {
			r.winners[tier]++
		}
	}
	return r
}

func (r *result) match(ticket sold) Tier {
	match := Tier{Mega: int(ticket.mega) == r.mega}
	for _, ball := range ticket.white {
		if slices.Contains(r.white, int(ball)) {
			match.White++
		}
	}
	return match
}

func (r *result) tierOf(ticket sold) (int, bool) {
	tier := slices.Index(Tiers[:], r.match(ticket))
	return tier, tier >= 0 && r.mega != 0
}

// prize is what a ticket wins. Winning tickets share the jackpot, and its odd cents stay with the house.
func (s *State) prize(r *result, ticket sold) games.Cents {
	switch tier, wins := r.tierOf(ticket); {
	case !wins:
		return 0
	case tier == jackpotTier:
		return s.jackpot / games.Cents(r.winners[tier])
	default:
		return s.plan.prizes[tier] * games.Cents(ticket.multiplier)
	}
}

// payPrizes pays the next holders who have won anything under a result.
func (s *State) payPrizes(r *result) []Fact {
	return s.settle(PrizePaid, func(tickets []int32) games.Cents {
		var total games.Cents
		for _, at := range tickets {
			total += s.prize(r, s.tickets[at])
		}
		return total
	})
}

// drawPrivately draws until the given number of balls is out. The sixth pays and ends the draw.
func (s *State) drawPrivately(chance games.Chance, balls int) []Fact {
	white, mega := s.plan.Balls(chance, "")
	facts := whitesDrawn(white[len(s.result.white):min(balls, WhiteBalls)])
	if balls < ballsInDraw {
		return facts
	}
	result := s.resultOf(white[:], mega)
	return slices.Concat(facts, []Fact{{Type: MegaDrawn, Ball: mega}}, s.payPrizes(&result))
}

func whitesDrawn(balls []int) []Fact {
	facts := make([]Fact, len(balls))
	for i, ball := range balls {
		facts[i] = Fact{Type: WhiteDrawn, Ball: ball}
	}
	return facts
}
