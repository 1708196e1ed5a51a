package blackjack_test

import (
	"testing"

	"github.com/baize/baize/games"
	bj "github.com/baize/baize/games/blackjack"
)

func TestAdviceIsBasicStrategyInASentence(t *testing.T) {
	for _, c := range []struct {
		table, deck string
		left        games.Cents // after the bet
		move        bj.Move
		why         string
	}{
		{"vegas", "TS KH 6D 5C", 10_00, surrender, "With hard 16 against a 10, basic strategy surrenders."},
		{"classic", "TS KH 6D 5C", 10_00, hit, "With hard 16 against a 10, basic strategy hits."},
		{"vegas", "AS 8H 7D 5C", 10_00, stand, "With soft 18 against an 8, basic strategy stands."},
		{"vegas", "8S 6H 8D 5C", 10_00, split, "With a pair of 8s against a 6, basic strategy splits."},
		{"vegas", "AS 6H AD 5C", 10_00, split, "With a pair of aces against a 6, basic strategy splits."},
		{"vegas", "5S 6H 6D 5C", 10_00, double, "With hard 11 against a 6, basic strategy doubles."},
		{"vegas", "5S 6H 6D 5C", 9_00, hit, "With hard 11 against a 6, basic strategy hits."},
		{"vegas", "TS AH TD KC", 10_00, decline, "Basic strategy never insures: it pays 2:1, and the dealer has a natural less than one time in three."},
		{"vegas", "AS 6H KD 5C", 5_00, bet(5_00), "The house has the edge on every bet, so the smallest, 5.00, loses least."},
	} {
		g := sit(t, c.table, c.deck)
		g.Play(bet10)
		g.Turn.Balance = c.left
		if advice, _ := g.Advise(g.Turn.Seat); advice.Why != c.why || advice.Move == nil || string(*advice.Move) != string(games.Line(c.move)[0]) {
			t.Errorf("%s at %s: got %+v, want %v and %q", c.deck, c.table, advice, c.move, c.why)
		}
	}
}

func TestThereIsNoMoveToAdviseWithoutTheSmallestBet(t *testing.T) {
	g := sit(t, "classic", "")
	g.Turn.Balance = 9_99
	if advice, _ := g.Advise(g.Turn.Seat); advice.Move != nil || advice.Why != "You cannot afford this table's smallest bet." {
		t.Errorf("got %+v", advice)
	}
}
