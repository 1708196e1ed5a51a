package games

import (
	"context"
	"math"
)

// Evidence is how well a player's choices fitted what they could not see. It accuses nobody.
type Evidence struct {
	Chance  float64 `json:"chance" doc:"A bound on how often choices made without knowing the deal fit it this well, from 0 to 1."`
	Summary string  `json:"summary" doc:"What the player did, in a sentence or two."`
	Notes   []Note  `json:"notes" doc:"The moves that it rests on, in the order of the game."`
}

// Staff are shown a game whose Evidence has a Chance of ListedAt or less, and it is marked at FlaggedAt.
const (
	ListedAt  = 0.1
	FlaggedAt = 0.001
)

// AtLeast is the chance that drawing some of all things blindly gets at least so many hits among the marked ones.
// It is the upper tail of the hypergeometric distribution.
func AtLeast(hits, drawn, marked, all int) (chance float64) {
	for n := max(hits, drawn+marked-all); n <= min(drawn, marked); n++ {
		chance += math.Exp(logChoose(marked, n) + logChoose(all-marked, drawn-n) - logChoose(all, drawn))
	}
	return min(chance, 1)
}

func logChoose(n, k int) float64 { return logFactorial(n) - logFactorial(k) - logFactorial(n-k) }

func logFactorial(n int) float64 {
	log, _ := math.Lgamma(float64(n + 1))
	return log
}

func (t *table[O, S, M, F, V]) Screen(ctx context.Context, history []Played) (Evidence, error) {
	screened, ok := t.rules.(Screened[S, M])
	if !ok {
		return Evidence{}, Refuse("no_screening", "This kind of game cannot say how unlikely a player's choices were.")
	}
	var err error
	evidence := screened.Screen(t.state(), t.steps(ctx, history, &err))
	return evidence, err
}
