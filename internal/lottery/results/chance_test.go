package results

import (
	"math"
	"sort"
	"testing"
)

func TestExactChances(t *testing.T) {
	for _, c := range []struct {
		name      string
		got, want float64
	}{
		{"23 people share a birthday", chanceOfRepeats(365, 23, 1), 0.5072972343},
		{"four dice show one face", chanceOfRepeats(6, 4, 3), 1.0 / 216},
		{"ten dice repeat four times", chanceOfRepeats(6, 10, 4), 1},
		{"six dice miss a face", chanceOfAbsent(Pool{Balls: 6, Drawn: 1}, 6, 1), 1 - 720.0/46656},
		{"two draws of 2 from 5 are the same", chanceOfAbsent(Pool{Balls: 5, Drawn: 2}, 2, 3), 0.1},
		{"two draws of 2 from 5 overlap", chanceOfAbsent(Pool{Balls: 5, Drawn: 2}, 2, 2), 0.7},
		// Both say that 500 throws of a 200-sided die show at most 175 faces, by different routes.
		{"repeats and absences agree", chanceOfRepeats(200, 500, 325), chanceOfAbsent(Pool{Balls: 200, Drawn: 1}, 500, 25)},
	} {
		if math.Abs(c.got-c.want) > 1e-9 {
			t.Errorf("%s: the chance is %v, want %v", c.name, c.got, c.want)
		}
	}
}

func TestALongErasRepeatsAreJudgedNearlyExactly(t *testing.T) {
	for _, outcomes := range []float64{600, 1000, 3000, 20_000, 1e5, 1e6, 1.4e7, 3e8, 3.5e18} {
		// The count at which a finding begins is the one that matters.
		least := sort.Search(exactDraws, func(repeats int) bool { return chanceOfRepeats(outcomes, exactDraws, repeats) <= repeatLevel })
		exact, near := chanceOfRepeats(outcomes, exactDraws, least), nearChanceOfRepeats(outcomes, exactDraws, least)
		if near < exact*0.8 || near > exact*1.5 {
			t.Errorf("%d repeats among %g outcomes: the chance is %g, and nearly %g", least, outcomes, exact, near)
		}
	}
}
