package results

import (
	"fmt"
	"math"

	"github.com/samber/lo"
	"gonum.org/v1/gonum/stat/distuv"
)

// remote is a probability so far below every level that its exact size does not matter.
const remote = 1e-9

// chanceOfAbsent is the exact chance that fair draws leave at least so many balls undrawn, down to
// remote. It follows the number of undrawn balls from draw to draw, because the closed formula
// alternates in sign and loses every digit when the draws are few.
func chanceOfAbsent(pool Pool, draws, absent int) float64 {
	if absent == 0 {
		return 1
	}
	// left[u] is the chance that u balls are still undrawn.
	left := make([]float64, pool.Balls+1)
	left[pool.Balls] = 1
	total := 1.0
	for ; draws > 0 && total >= remote; draws-- {
		for taken := range pool.Drawn {
			// The next ball comes from those not yet taken in this draw, and every undrawn ball is among them.
			for u := absent; u <= pool.Balls-taken; u++ {
				fresh := left[u] * float64(u) / float64(pool.Balls-taken)
				left[u] -= fresh
				left[u-1] += fresh
			}
		}
		total = lo.Sum(left[absent:])
	}
	return total
}

// exactDraws is the longest era whose repeats are judged exactly, since that work grows faster than the draws.
const exactDraws = 5000

// chanceOfRepeats is the chance that at least so many fair draws repeat an earlier one: the
// birthday problem, with a day for each outcome.
func chanceOfRepeats(outcomes float64, draws, repeats int) float64 {
	if repeats == 0 {
		return 1
	}
	if draws > exactDraws {
		return nearChanceOfRepeats(outcomes, draws, repeats)
	}
	// Counts too unlikely to matter are dropped from both ends, so that the work for each draw is
	// the spread of the count and not the length of the history.
	const negligible = 1e-16
	// odds[r] is the chance of r repeats so far, for r from low to high.
	odds := make([]float64, draws+1)
	odds[0] = 1
	low, high, each := 0, 0, 1/outcomes
	for before := range draws {
		for r := high; r >= low; r-- {
			again := odds[r] * float64(before-r) * each
			odds[r] -= again
			odds[r+1] += again
		}
		for high++; odds[high] < negligible; high-- {
			odds[high] = 0
		}
		for ; odds[low] < negligible; low++ {
			odds[low] = 0
		}
		if low >= repeats {
			return 1
		}
	}
	return lo.Sum(odds[repeats:])
}

// nearChanceOfRepeats takes the repeats as a Poisson count, shifted to have their mean and variance.
func nearChanceOfRepeats(outcomes float64, draws, repeats int) float64 {
	n := float64(draws)
	load := n / outcomes
	mean, shift := choose(draws, 2)/outcomes, 0.0
	// With fewer draws for each outcome, the repeats are the equal pairs and these differences lose their digits.
	if load > 1e-5 {
		mean = n + outcomes*math.Expm1(n*math.Log1p(-1/outcomes))
		unseen := math.Exp(-load)
		variance := outcomes * unseen * (-math.Expm1(-load) - load*unseen)
		shift = math.Round(mean - variance)
	}
	if float64(repeats) <= shift {
		return 1
	}
	return distuv.Poisson{Lambda: max(mean-shift, 0)}.Survival(float64(repeats) - shift - 1)
}

// choose is the binomial coefficient, as a float because a large pool's overflows an int.
func choose(n, k int) float64 {
	ways := 1.0
	for i := range k {
		ways = ways * float64(n-i) / float64(i+1)
	}
	return ways
}

// chance puts a small probability into words.
func chance(p float64) string {
	if p < remote {
		return "a chance of less than 1 in a billion"
	}
	return fmt.Sprintf("a chance of 1 in %.0f", 1/p)
}
