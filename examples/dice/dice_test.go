package main

import (
	"testing"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/gametest"
)

func TestTheCommonSuite(t *testing.T) { gametest.Suite(t, games.KindOf(Dice{})) }

// loaded throws a three and a four.
type loaded struct{ games.Chance }

func (loaded) At(label string, _, _ int) int {
	return map[string]int{"die 0": 2, "die 1": 3, "die 2": 2, "die 3": 3}[label]
}

func TestSevenPaysFourToOneAndBeatsTheOtherCalls(t *testing.T) {
	table := gametest.Start(t, Dice{}, gametest.Setup{Chance: loaded{}})
	table.WantRefused(Move{Type: "roll", Call: "eleven"}, "invalid_call")
	table.Play(Move{Type: "roll", Call: "seven"})
	table.WantBalance(204_00)
	table.Play(Move{Type: "roll", Call: "under"})
	table.WantBalance(203_00)
}
