package results

import (
	"cmp"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"
)

// listedRepeats keeps a stuck generator from giving a finding for every draw of its era.
const listedRepeats = 10

// repeat is a draw with the same balls, white and special, as an earlier one. Both are indexes in a period's draws.
type repeat struct{ draw, earlier int }

// checkRepeats tests each era for too many repeats, and for too many that come straight after the
// draw they repeat. The second test still sees one copied draw where chance repeats several.
func checkRepeats(periods []period) []Finding {
	// An era cannot raise a false alarm more often than it has a repeat at all. So the eras least
	// likely to have one go first, and leave the rest of their share to the others.
	periods = slices.Clone(periods)
	slices.SortStableFunc(periods, func(a, b period) int { return cmp.Compare(a.equalPairs(), b.equalPairs()) })
	var findings []Finding
	unspent := repeatLevel
	for i, p := range periods {
		level := unspent / float64(len(periods)-i)
		unspent -= min(level, p.equalPairs())
		findings = append(findings, p.judgeRepeats(level, echoLevel/float64(len(periods)))...)
	}
	return findings
}

func (p period) judgeRepeats(level, levelOfEchoes float64) []Finding {
	repeats, n := p.repeats(), len(p.draws)
	if odds := chanceOfRepeats(p.outcomes(), n, len(repeats)); odds <= level {
		return p.listRepeats(repeats, fmt.Sprintf("%s in %d draws (%s)", counted(len(repeats), "repeat"), n, chance(odds)))
	}
	echoes := slices.DeleteFunc(repeats, func(r repeat) bool { return r.earlier != r.draw-1 })
	if len(echoes) == 0 {
		return nil
	}
	fair := distuv.Binomial{N: float64(n - 1), P: 1 / p.outcomes()}
	if odds := fair.Survival(float64(len(echoes) - 1)); odds <= levelOfEchoes {
		return p.listRepeats(echoes, fmt.Sprintf("%s of the draw just before in %d draws (%s)", counted(len(echoes), "repeat"), n, chance(odds)))
	}
	return nil
}

// repeats gives every repeat in the order of the draws, each with the latest draw before it that has its result.
func (p period) repeats() (repeats []repeat) {
	latest := make(map[string]int, len(p.draws))
	for i, draw := range p.draws {
		numbers := draw.Numbers()
		if earlier, ok := latest[numbers]; ok {
			repeats = append(repeats, repeat{i, earlier})
		}
		latest[numbers] = i
	}
	return repeats
}

func (p period) listRepeats(repeats []repeat, total string) []Finding {
	if len(repeats) > listedRepeats {
		repeats = repeats[:listedRepeats]
		total += fmt.Sprintf("; the first %d are listed", listedRepeats)
	}
	findings := make([]Finding, len(repeats))
	for i, r := range repeats {
		draw, earlier := p.draws[r.draw], p.draws[r.earlier]
		place := " (" + earlier.Place() + ")"
		if earlier.ID != "" {
			place = earlier.ClosesAt.UTC().Format(" at 15:04 UTC")
		}
		findings[i] = Finding{
			Kind: KindRepeated, Date: draw.Date, Draw: draw.ID, ClosesAt: draw.ClosesAt,
			Detail: fmt.Sprintf("%s has %s, the same as the draw of %s%s. The era has %s.", draw.Place(), draw.Numbers(), earlier.Date, place, total),
		}
	}
	return findings
}

// outcomes is how many different draws the era allows.
func (p period) outcomes() float64 {
	if p.partial {
		return choose(p.White.Balls, p.White.Drawn)
	}
	left := p.Special.Balls
	if p.Special.SameDrum {
		left -= p.White.Drawn
	}
	return choose(p.White.Balls, p.White.Drawn) * choose(left, p.Special.Drawn)
}

// equalPairs is how many pairs of fair draws are expected to be equal, which is never less than the
// chance of any repeat.
func (p period) equalPairs() float64 { return choose(len(p.draws), 2) / p.outcomes() }
