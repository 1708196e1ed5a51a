package deal_test

import (
	"strings"
	"testing"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/deal"
)

// follow checks the advice, and plays it.
func follow(t *testing.T, g *game, move deal.Move, why string) {
	t.Helper()
	advice, _ := g.Advise(g.Turn.Seat)
	if advice.Move == nil || string(*advice.Move) != string(games.Line(move)[0]) || !strings.HasPrefix(advice.Why, why) {
		t.Fatalf("got %+v, want %+v and %q", advice, move, why)
	}
	g.Play(move)
}

func TestAdviceWeighsAnOfferAgainstTheMean(t *testing.T) {
	g := start(t, "us", "show", ascending{})
	g.Play(pick(1))
	for range 8 {
		openRound(g)
		follow(t, g, noDeal, "The offer of $")
	}
	openRound(g)
	follow(t, g, take, "The offer of $508,500.00 is above the mean of $500,000.01, so it is worth more than your case.")
}

func TestRoundingDoesNotMakeAFairOfferPoor(t *testing.T) {
	g := start(t, "uk", "mean", ascending{})
	g.Play(pick(1))
	for range 5 {
		openRound(g)
		g.Play(noDeal)
	}
	openRound(g)
	follow(t, g, take, "The offer of £125,000.00 is the mean, rounded,")
}

func TestNoOtherChoiceMakesADifference(t *testing.T) {
	g := start(t, "uk", "mean", ascending{})
	follow(t, g, pick(1), "It makes no difference which case you pick")
	follow(t, g, open(2), "It makes no difference which case you open")
	playToLastTwo(g)
	follow(t, g, keep, "It makes no difference whether you keep or swap")
}
