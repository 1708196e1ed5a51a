package results

import (
	"fmt"
	"math"
	"slices"

	"github.com/samber/lo"
)

const (
	// steadyLevel is how often a top ball that is rare all along may pass for one that was added or taken out.
	steadyLevel = 0.001
	// spanMiss is how often a drum changed outside the dates that its finding gives.
	spanMiss = 0.01
	// fewestSmall is the fewest draws that show a smaller drum, so that a specimen row of 1 2 3 4 5 does not.
	fewestSmall = 5
)

// size is how many balls a drum had for the draws from start up to end.
type size struct{ balls, start, end int }

// checkSizes finds the drums that changed size within an era. It gives each drum's stretches of one
// size, to be tested for bias, and the periods with their smallest pools, to be tested for repeats.
func checkSizes(lottery Lottery, periods []period) (stretches []stretch, smallest []period, findings []Finding) {
	// A house's own draws name their pools, so there is no change of size to look for.
	level := lo.Ternary(lottery.Unscheduled, 0, resizeLevel/float64(2*len(periods)))
	for _, p := range periods {
		white, special := p.stretches(lottery.Words.OrUsual())
		// Bonus balls come from the white balls' drum, and so show its size too.
		drums := [][]stretch{{white}, {special}}
		if p.Special.Drawn == 0 || p.partial {
			drums = drums[:1]
		} else if p.Special.SameDrum {
			drums = [][]stretch{{white, special}}
		}
		for _, sets := range drums {
			tops := newTops(sets)
			sizes := tops.split(size{sets[0].pool.Balls, 0, len(p.draws)}, level)
			for i, s := range sizes {
				if i > 0 && s.balls != sizes[i-1].balls {
					findings = append(findings, tops.finding(sets[0], sizes[i-1], s))
				}
				for _, set := range sets {
					stretches = append(stretches, set.during(s))
					pool := lo.Ternary(set.special, &p.Special, &p.White)
					pool.Balls = min(pool.Balls, s.balls)
				}
			}
		}
		smallest = append(smallest, p)
	}
	return stretches, smallest, findings
}

func (s stretch) during(part size) stretch {
	if part.start > 0 {
		s.span.From = s.draws[part.start].Date
	}
	s.span.Until = s.draws[part.end-1].Date
	s.pool.Balls, s.draws = part.balls, s.draws[part.start:part.end]
	return s
}

// tops has the highest ball of each draw from one drum, which shows how small the drum can have been.
type tops struct {
	// needs is the fewest balls that the drum can have had at each draw.
	needs []int
	drawn int
}

func newTops(sets []stretch) tops {
	t := tops{needs: make([]int, len(sets[0].draws))}
	for _, set := range sets {
		t.drawn += set.pool.Drawn
		for i, draw := range set.draws {
			t.needs[i] = max(t.needs[i], slices.Max(set.ballsOf(draw))-set.pool.Lowest()+1)
		}
	}
	return t
}

// logWithin is the log of the chance that a fair draw from the larger drum fits the smaller.
func (t tops) logWithin(smaller, larger int) float64 {
	return math.Log(choose(smaller, t.drawn) / choose(larger, t.drawn))
}

// split cuts the draws wherever those at the start or at the end keep to a smaller drum for longer than chance allows.
func (t tops) split(whole size, level float64) []size {
	// Every smaller size is tried from both ends.
	least := math.Log(level / float64(2*max(whole.balls-t.drawn, 1)))
	var parts []size
	try := func(small, large size) {
		logChance := float64(small.end-small.start) * t.logWithin(small.balls, whole.balls)
		if small.end-small.start >= fewestSmall && logChance < least && t.isSudden(small, large) {
			least, parts = logChance, []size{small, large}
		}
	}
	// A drum must hold more than it gives.
	for i, need := whole.start, t.drawn+1; i < whole.end; i++ {
		if t.needs[i] > need {
			try(size{need, whole.start, i}, size{whole.balls, i, whole.end})
			need = t.needs[i]
		}
	}
	for i, need := whole.end-1, t.drawn+1; i >= whole.start; i-- {
		if t.needs[i] > need {
			try(size{need, i + 1, whole.end}, size{whole.balls, whole.start, i + 1})
			need = t.needs[i]
		}
	}
	if parts == nil {
		return []size{whole}
	}
	slices.SortFunc(parts, func(a, b size) int { return a.start - b.start })
	return append(t.split(parts[0], level), t.split(parts[1], level)...)
}

// isSudden reports whether the high balls come too often in the large part to have missed the small
// part by chance. If they do not, they are rare throughout, and that is bias.
func (t tops) isSudden(small, large size) bool {
	inside := float64(large.end - large.start)
	all := inside + float64(small.end-small.start)
	odds := 1.0
	for _, need := range t.needs[large.start:large.end] {
		if need <= small.balls {
			continue
		}
		odds *= inside / all
		if odds <= steadyLevel {
			return true
		}
		inside, all = inside-1, all-1
	}
	return false
}

// finding reports when a drum changed size. A larger drum can give low balls for a while, so the span reaches that far into the smaller's draws.
func (t tops) finding(set stretch, before, after size) Finding {
	small := min(before.balls, after.balls)
	unsure := int(math.Log(spanMiss) / t.logWithin(small, max(before.balls, after.balls)))
	highest := small + set.pool.Lowest() - 1
	var f Finding
	var change, evidence string
	if before.balls < after.balls {
		first := set.draws[after.start]
		f = Finding{Kind: KindPoolGrew, Date: set.draws[max(after.start-unsure, before.start)].Date, Until: first.Date}
		change, evidence = "grew", fmt.Sprintf("the %s before %s (%s)", counted(before.end-before.start, "draw"), first.Date, first.Place())
	} else {
		last := set.draws[before.end-1]
		f = Finding{Kind: KindPoolShrank, Date: last.Date, Until: set.draws[min(after.start+unsure, after.end-1)].Date}
		change, evidence = "shrank", fmt.Sprintf("the %s after %s (%s)", counted(after.end-after.start, "draw"), last.Date, last.Place())
	}
	f.Detail = fmt.Sprintf("The drum of %s balls %s from %d to %d between %s and %s: no ball above %d came in %s. "+
		"If the rules changed then, give each size an era in a lottery file, since the counts here mix them. If not, balls were left out of the drum.",
		set.word, change, before.balls, after.balls, f.Date, f.Until, highest, evidence)
	return f
}
