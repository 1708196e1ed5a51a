package klondike_test

import (
	"fmt"
	"testing"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/gametest"
	"github.com/baize/baize/games/klondike"
)

func TestTheBotEndsEveryGameAndWinsItsShare(t *testing.T) {
	const deals = 150
	for options, leastWins := range map[string]int{
		`{"draw":1}`:                   55,
		`{"draw":3}`:                   12,
		`{"draw":3,"auto_flip":false}`: 12,
		`{"draw":1,"scoring":"vegas"}`: 1,
		`{"draw":3,"scoring":"vegas"}`: 3,
	} {
		wins := 0
		for seed := range deals {
			g := start(t, gametest.Setup{Options: options, Chance: gametest.Shuffles(fmt.Sprint(seed))})
			for moves := 0; !g.Status().Over; moves++ {
				move, ok := g.Bot(g.Turn.Seat)
				if !ok || moves > 500 {
					t.Fatalf("%s, seed %d: the bot has not ended the game after %d moves", options, seed, moves)
				}
				g.Accept(g.Decide(move, g.Turn))
			}
			if g.View().Assisted {
				t.Fatalf("%s, seed %d: the bot undid a move", options, seed)
			}
			if g.Status().Result == games.Won {
				wins++
			}
		}
		if wins < leastWins {
			t.Errorf("%s: the bot won %d of %d, want at least %d", options, wins, deals, leastWins)
		}
	}
}

func TestTheBotUncoversTheDeepestPileFirst(t *testing.T) {
	g := sit(t, "", deal{tableau: [7]string{"9D", "8C", "KH", "KD", "KS", "8S", "KC"}})
	state, _ := games.StateOf[klondike.State](g.Table.Table)
	rules := klondike.Rules{}
	if got := formatStep(rules.Bot(g.View(), rules.Moves(state, g.Turn.Seat))); got != "t6>t1" {
		t.Errorf("the bot plays %s, want t6>t1", got)
	}
}
