package results

import (
	"fmt"
	"strconv"
	"strings"
)

// checkBias puts two tests to each pool of each era: uneven counts, and balls that never appear.
func checkBias(words Words, eras []EraReport) []Finding {
	tests := 0
	for _, era := range eras {
		tests += 2 * len(era.drums(words))
	}
	var findings []Finding
	for _, era := range eras {
		for _, d := range era.drums(words) {
			level := biasLevel / float64(tests)
			for _, fault := range []string{d.uneven(level), d.absent(level)} {
				if fault != "" {
					findings = append(findings, Finding{
						Kind:   KindBias,
						Detail: fmt.Sprintf("In the %s of %s, %s.", counted(era.Draws, "draw"), era.span(), fault),
					})
				}
			}
		}
	}
	return findings
}

// drum is a pool's statistics with what is needed to judge and to name them.
type drum struct {
	PoolReport
	colour string
	draws  int
}

func (e EraReport) drums(words Words) []drum {
	drums := []drum{{e.White, words.White, e.Draws}}
	if e.Mega != nil {
		drums = append(drums, drum{*e.Mega, words.Special, e.Draws})
	}
	return drums
}

func (d drum) pool() Pool { return Pool{Balls: d.Balls, Drawn: d.Drawn} }

// uneven describes counts that are less even than chance allows, or is empty.
func (d drum) uneven(level float64) string {
	most, least := d.Most[0], d.Least[0]
	if d.Reliable {
		if d.P > level {
			return ""
		}
		return fmt.Sprintf("the %s balls are uneven (chi-squared %.1f, %s): ball %d came %s and ball %d came %s, against %.1f expected",
			d.colour, d.Chi2, chance(d.P), most.Ball, counted(most.Count, "time"), least.Ball, counted(least.Count, "time"), d.Expected)
	}
	// One ball's count is exactly binomial however few the draws. Any ball could have been the most called.
	p := float64(d.Balls) * d.pool().count(d.draws).Survival(float64(most.Count-1))
	if p > level {
		return ""
	}
	return fmt.Sprintf("%s %d came %s, against %.1f expected (%s)", d.colour, most.Ball, counted(most.Count, "time"), d.Expected, chance(p))
}

// absent describes more balls never drawn than chance allows, or is empty.
func (d drum) absent(level float64) string {
	var balls []string
	for _, seen := range d.LastSeen {
		if seen.Never {
			balls = append(balls, strconv.Itoa(seen.Ball))
		}
	}
	p := chanceOfAbsent(d.pool(), d.draws, len(balls))
	if p > level {
		return ""
	}
	return fmt.Sprintf("%s never came: %s (%s)", counted(len(balls), d.colour+" ball"), strings.Join(balls, ", "), chance(p))
}
