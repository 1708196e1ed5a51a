package results

import (
	"cmp"
	"slices"
	"sort"

	"github.com/samber/lo"
	"gonum.org/v1/gonum/stat/distuv"
)

const (
	// ranked is how many of the most and the least called balls a report lists.
	ranked = 5
	// bandTail is the chance left outside the band on each side.
	bandTail = 0.025
	// leastExpected is Cochran's rule for trusting the chi-squared approximation.
	leastExpected = 5
)

// Fit tests whether every ball of a pool is drawn equally often; counts[0] is the lowest ball's. A draw never
// holds a ball twice, which makes fair counts more even than Pearson's statistic assumes, so it is
// scaled by (N-1)/(N-k). With no draws, or a pool that is drawn whole, the answer is 0 and 1.
// The p is an approximation: judge by it only where FitIsReliable.
func Fit(counts []int, draws int, pool Pool) (chi2, p float64) {
	if draws <= 0 || pool.Drawn <= 0 || pool.Drawn >= pool.Balls {
		return 0, 1
	}
	expected := pool.expected(draws)
	for _, count := range counts {
		off := float64(count) - expected
		chi2 += off * off / expected
	}
	freedom := float64(pool.Balls - 1)
	chi2 *= freedom / float64(pool.Balls-pool.Drawn)
	return chi2, distuv.ChiSquared{K: freedom}.Survival(chi2)
}

// FitIsReliable reports whether there are enough draws for Fit's p: each ball must be expected at
// least five times in a draw, and five times out of one.
func FitIsReliable(draws int, pool Pool) bool {
	return pool.Balls > 0 && draws*min(pool.Drawn, pool.Balls-pool.Drawn) >= leastExpected*pool.Balls
}

func (p Pool) expected(draws int) float64 { return float64(draws*p.Drawn) / float64(p.Balls) }

// count returns the distribution of one fair ball's count.
func (p Pool) count(draws int) distuv.Binomial {
	return distuv.Binomial{N: float64(draws), P: p.expected(1)}
}

func (p Pool) band(draws int) Band {
	count := p.count(draws)
	quantile := func(q float64) int {
		return sort.Search(draws, func(n int) bool { return count.CDF(float64(n)) >= q })
	}
	return Band{Low: quantile(bandTail), High: quantile(1 - bandTail)}
}

func (p period) summarise() EraReport {
	white, special := p.stretches(Words{})
	report := EraReport{Name: p.Name, From: white.span.From, To: white.span.Until, Draws: len(p.draws), White: white.tally()}
	if p.partial {
		special.draws = slices.DeleteFunc(slices.Clone(p.draws), func(d Draw) bool { return len(d.Specials) == 0 })
	}
	if p.Special.Drawn > 0 && len(special.draws) > 0 {
		report.Mega = new(special.tally())
	}
	return report
}

func (s stretch) tally() PoolReport {
	pool, n := s.pool, len(s.draws)
	counts := make([]int, pool.Balls)
	seen := lo.Times(pool.Balls, func(i int) LastSeen { return LastSeen{Ball: i + pool.Lowest(), DrawsAgo: n, Never: true} })
	for i, draw := range s.draws {
		for _, ball := range s.ballsOf(draw) {
			counts[ball-pool.Lowest()]++
			seen[ball-pool.Lowest()] = LastSeen{Ball: ball, DrawsAgo: n - 1 - i, Date: draw.Date}
		}
	}
	chi2, p := Fit(counts, n, pool)
	return PoolReport{
		Balls: pool.Balls, Lowest: pool.Lowest(), Drawn: pool.Drawn, SameDrum: pool.SameDrum,
		Counts: counts, Expected: pool.expected(n), Band: pool.band(n),
		Chi2: chi2, P: p, Reliable: FitIsReliable(n, pool), LastSeen: seen,
		Most:  rank(counts, pool.Lowest(), func(a, b Called) int { return cmp.Compare(b.Count, a.Count) }),
		Least: rank(counts, pool.Lowest(), func(a, b Called) int { return cmp.Compare(a.Count, b.Count) }),
	}
}

func rank(counts []int, lowest int, order func(a, b Called) int) []Called {
	balls := lo.Map(counts, func(count, i int) Called { return Called{Ball: i + lowest, Count: count} })
	// A stable sort gives ties to the lower ball.
	slices.SortStableFunc(balls, order)
	for i := 1; i < len(balls); i++ {
		if balls[i].Count == balls[i-1].Count {
			balls[i].Tied, balls[i-1].Tied = true, true
		}
	}
	return balls[:min(ranked, len(balls))]
}
