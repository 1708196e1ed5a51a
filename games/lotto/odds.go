package lotto

import "github.com/baize/baize/games"

// Odds is a plan's prizes and chances, worked out from its pools.
type Odds struct {
	Rules       string           `json:"rules"`
	WhitePool   int              `json:"white_pool"`
	MegaPool    int              `json:"mega_pool"`
	Price       games.Cents      `json:"price"`
	Tiers       []TierOdds       `json:"tiers" doc:"The jackpot first, at its starting size."`
	AnyOneIn    float64          `json:"any_prize_one_in"`
	Multipliers []MultiplierOdds `json:"multipliers"`
}

// TierOdds is one way to win.
type TierOdds struct {
	Tier
	Prize games.Cents `json:"prize" doc:"Before the ticket's multiplier."`
	OneIn float64     `json:"one_in"`
}

// MultiplierOdds is how often a ticket gets a multiplier.
type MultiplierOdds struct {
	Multiplier int     `json:"multiplier"`
	OneIn      float64 `json:"one_in"`
}

// Plans lists every edition, the oldest first.
func Plans() []*Plan { return plans }

// Odds counts the tickets that win in each tier, out of all that there are.
func (p *Plan) Odds() Odds {
	odds := Odds{Rules: p.Name, WhitePool: p.WhitePool, MegaPool: p.MegaPool, Price: p.Price}
	all, winning := choose(p.WhitePool, WhiteBalls)*p.MegaPool, 0
	for i, tier := range Tiers {
		ways := choose(WhiteBalls, tier.White) * choose(p.WhitePool-WhiteBalls, WhiteBalls-tier.White)
		if !tier.Mega {
			ways *= p.MegaPool - 1
		}
		winning += ways
		odds.Tiers = append(odds.Tiers, TierOdds{Tier: tier, Prize: p.prizes[i], OneIn: float64(all) / float64(ways)})
	}
	odds.Tiers[jackpotTier].Prize = p.FirstJackpot
	odds.AnyOneIn = float64(all) / float64(winning)
	for _, m := range p.multipliers {
		odds.Multipliers = append(odds.Multipliers, MultiplierOdds{m.multiplier, float64(p.totalWeight()) / float64(m.weight)})
	}
	return odds
}

// edges gives the share of a ticket's price that the house keeps, at the first jackpot.
func edges() map[string]float64 {
	edges := map[string]float64{}
	for _, plan := range plans {
		odds, multiplier := plan.Odds(), 0.0
		for _, m := range odds.Multipliers {
			multiplier += float64(m.Multiplier) / m.OneIn
		}
		back := float64(plan.FirstJackpot) / odds.Tiers[jackpotTier].OneIn
		for _, tier := range odds.Tiers[jackpotTier+1:] {
			back += float64(tier.Prize) * max(multiplier, 1) / tier.OneIn
		}
		edges[plan.Name] = 100 * (1 - back/float64(plan.Price))
	}
	return edges
}

func choose(n, k int) int {
	ways := 1
	for i := 1; i <= k; i++ {
		ways = ways * (n - k + i) / i
	}
	return ways
}
