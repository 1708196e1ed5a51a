package results

import (
	"fmt"
	"slices"

	"github.com/samber/lo"
)

const (
	// fewestStuck is how often a result must come to be reported as a span of dates. A single copy is left to
	// checkRepeats, whose finding has the copy's date.
	fewestStuck = 3
	// rareOutcomes is how many possible results an era needs for each of its draws before scattered
	// copies are judged. With fewer, a result that keeps coming is a sign of favoured balls.
	rareOutcomes = 100
)

// checkStuck finds each result that was copied over several dates. It gives the periods without the
// copies, which are no draws, and their number. A house's own results are not copied from anywhere.
func checkStuck(lottery Lottery, periods []period) (rest []period, copies int, findings []Finding) {
	if lottery.Unscheduled {
		return periods, 0, nil
	}
	for _, p := range periods {
		// Half of an era's share is for copies in a row, and half for scattered ones.
		groups := p.stuck(stuckLevel / float64(2*len(periods)))
		for _, group := range groups[:min(len(groups), listedRepeats)] {
			findings = append(findings, p.stuckFinding(group, len(groups)))
		}
		rest = append(rest, p.withoutCopies(groups))
		copies += len(p.draws) - len(rest[len(rest)-1].draws)
	}
	return rest, copies, findings
}

// stuck gives, for each result that was copied over several dates, its indexes in p.draws.
func (p period) stuck(level float64) (groups [][]int) {
	recurring := p.recurring()
	if len(recurring) == 0 {
		return nil
	}
	n, outcomes, dates := float64(len(p.draws)), p.outcomes(), p.numberDates()
	for _, places := range recurring {
		// The expected number of equal sets of that size is never less than the chance of any.
		sets := n
		for i := 1; i < len(places); i++ {
			sets *= (n - float64(i)) / float64(i+1) / outcomes
		}
		if n*rareOutcomes <= outcomes && sets <= level {
			groups = append(groups, places)
			continue
		}
		start, odds := 0, n
		for i, place := range places {
			if i+1 < len(places) && dates[places[i+1]].number == dates[place].number+1 {
				odds *= float64(dates[places[i+1]].draws) / outcomes
				continue
			}
			if i+1-start >= fewestStuck && odds <= level {
				groups = append(groups, places[start:i+1])
			}
			start, odds = i+1, n
		}
	}
	return groups
}

// recurring returns the indexes in p.draws of each result that came at least fewestStuck times.
func (p period) recurring() (groups [][]int) {
	groupOf := map[int]int{} // by a draw's index
	for _, r := range p.repeats() {
		group, known := groupOf[r.earlier]
		if !known {
			group = len(groups)
			groups = append(groups, []int{r.earlier})
		}
		groups[group], groupOf[r.draw] = append(groups[group], r.draw), group
	}
	return slices.DeleteFunc(groups, func(places []int) bool { return len(places) < fewestStuck })
}

// drawDate is a date's place among those of a period, and how many draws it has.
type drawDate struct{ number, draws int }

// numberDates returns a drawDate for each draw of the period.
func (p period) numberDates() []drawDate {
	dates := make([]drawDate, 0, len(p.draws))
	for number, draws := range runs(p.draws, func(d Draw) Date { return d.Date }) {
		for range draws {
			dates = append(dates, drawDate{number, len(draws)})
		}
	}
	return dates
}

func (p period) stuckFinding(places []int, groups int) Finding {
	first, last := p.draws[places[0]], p.draws[places[len(places)-1]]
	detail := fmt.Sprintf("One result, %s, is given for %d dates, from %s (%s) to %s (%s). Get those dates' results from another source. "+
		"It counts once, on the first date.", first.Numbers(), len(places), first.Date, first.Place(), last.Date, last.Place())
	if groups > listedRepeats {
		detail += fmt.Sprintf(" The era has %d such results; %d are listed.", groups, listedRepeats)
	}
	return Finding{Kind: KindRepeated, Date: first.Date, Until: last.Date, Detail: detail}
}

func (p period) withoutCopies(groups [][]int) period {
	if len(groups) == 0 {
		return p
	}
	isCopy := make([]bool, len(p.draws))
	for _, places := range groups {
		for _, place := range places[1:] {
			isCopy[place] = true
		}
	}
	p.draws = lo.Reject(p.draws, func(_ Draw, i int) bool { return isCopy[i] })
	return p
}
