package results

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/samber/lo"
)

// stretch is the white or the special balls of draws that all came from one pool.
type stretch struct {
	pool    Pool
	special bool
	word    string
	era     string
	span    Span
	draws   []Draw
}

// stretches gives the whole period as one stretch for each kind of ball.
func (p period) stretches(words Words) (white, special stretch) {
	span := Span{From: cmp.Or(p.From, p.draws[0].Date), Until: p.draws[len(p.draws)-1].Date}
	white = stretch{pool: p.White, word: words.White, era: p.Name, span: span, draws: p.draws}
	special = stretch{pool: p.Special, special: true, word: words.Special, era: p.Name, span: span, draws: p.draws}
	return white, special
}

func (s stretch) ballsOf(draw Draw) []int {
	if s.special {
		return draw.Specials
	}
	return draw.White
}

// checkBias puts two tests to each stretch: uneven counts, and balls that never appear.
func checkBias(stretches []stretch) []Finding {
	level := biasLevel / float64(2*len(stretches))
	var findings []Finding
	for _, s := range stretches {
		d := drum{s.tally(), s.word, len(s.draws)}
		for _, fault := range []string{d.uneven(level), d.absent(level)} {
			if fault != "" {
				findings = append(findings, Finding{
					Kind:   KindBias,
					Detail: fmt.Sprintf("In the %s of %s, %s.", counted(d.draws, "draw"), s.span.named(s.era), fault),
				})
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
	balls := lo.FilterMap(d.LastSeen, func(seen LastSeen, _ int) (string, bool) { return strconv.Itoa(seen.Ball), seen.Never })
	p := chanceOfAbsent(d.pool(), d.draws, len(balls))
	if p > level {
		return ""
	}
	return fmt.Sprintf("%s never came: %s (%s)", counted(len(balls), d.colour+" ball"), strings.Join(balls, ", "), chance(p))
}
