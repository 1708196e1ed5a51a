package lotto

import (
	"github.com/baize/baize/games"
)

// WhiteBalls is how many white balls a ticket and a draw have.
const WhiteBalls = 5

const ballsInDraw = WhiteBalls + 1

// Plan is one edition of the lottery: its pools, price and prizes.
type Plan struct {
	Name         string
	WhitePool    int
	MegaPool     int
	Price        games.Cents
	FirstJackpot games.Cents
	// prizes are in the order of Tiers. The jackpot's place is empty.
	prizes [len(Tiers)]games.Cents
	// multipliers are ascending, and absent from a plan without them.
	multipliers []weighted
}

type weighted struct{ multiplier, weight int }

// Tier is a way to win: how many white balls match, and whether the mega ball does.
type Tier struct {
	White int  `json:"white"`
	Mega  bool `json:"mega"`
}

// Tiers lists the ways to win, the jackpot first.
var Tiers = [...]Tier{{5, true}, {5, false}, {4, true}, {4, false}, {3, true}, {3, false}, {2, true}, {1, true}, {0, true}}

const jackpotTier = 0

var plans = []*Plan{
	{
		Name: "2005", WhitePool: 56, MegaPool: 46, Price: 1_00, FirstJackpot: 12_000_000_00,
		prizes: [...]games.Cents{0, 250_000_00, 10_000_00, 150_00, 150_00, 7_00, 10_00, 3_00, 2_00},
	},
	{
		Name: "2025", WhitePool: 70, MegaPool: 24, Price: 5_00, FirstJackpot: 50_000_000_00,
		prizes:      [...]games.Cents{0, 1_000_000_00, 10_000_00, 500_00, 200_00, 10_00, 10_00, 7_00, 5_00},
		multipliers: []weighted{{2, 15}, {3, 10}, {4, 4}, {5, 2}, {10, 1}},
	},
}

// PlanOf finds a plan by the name that options give it.
func PlanOf(name string) (*Plan, error) {
	for _, plan := range plans {
		if plan.Name == name {
			return plan, nil
		}
	}
	return nil, games.Invalid("invalid_option", "There are no lotto rules %.40q. Choose \"2005\" or \"2025\".", name)
}

// Balls reads a draw's balls from chance: the whites in the order drawn, then the mega ball.
// A quick pick is read the same way, under a prefix of its own.
func (p *Plan) Balls(chance games.Chance, prefix string) (white [WhiteBalls]int, mega int) {
	label := prefix + "white"
	for i := range white {
		white[i] = chance.At(label, p.WhitePool, i) + 1
	}
	return white, chance.At(prefix+"mega", p.MegaPool, 0) + 1
}

func (p *Plan) multiplier(chance games.Chance, prefix string) int {
	if len(p.multipliers) == 0 {
		return 1
	}
	left, at := chance.At(prefix+"multiplier", p.totalWeight(), 0), 0
	for ; left >= p.multipliers[at].weight; at++ {
		left -= p.multipliers[at].weight
	}
	return p.multipliers[at].multiplier
}

func (p *Plan) totalWeight() int {
	total := 0
	for _, m := range p.multipliers {
		total += m.weight
	}
	return total
}
