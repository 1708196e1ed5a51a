package klondike_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/gametest"
	"github.com/baize/baize/games/klondike"
)

// stuck has no move at all: every ace is face down, and nothing in sight or in the stock fits anywhere.
var stuck = deal{
	tableau: [7]string{"2C", "2D", "2H", "2S", "4C", "4D", "AC AD AH AS 4H"},
	stock:   "5C 5D 5H 5S 6C 6D 6H 6S 7C 7D 7H 7S 8C 8D 8H 8S 9C 9D 9H 9S TC TD TH TS",
}

func (g table) wantAdvice(advice games.Advice[json.RawMessage], step string, outlook games.Outlook, why string) {
	g.t.Helper()
	var got string
	if advice.Move != nil {
		var move klondike.Move
		if err := json.Unmarshal(*advice.Move, &move); err != nil {
			g.t.Fatal(err)
		}
		got = formatStep(move)
	}
	if got != step || advice.Outlook != outlook || advice.Why != why {
		g.t.Fatalf("the advice is %q, %q, %q; want %q, %q, %q", got, advice.Outlook, advice.Why, step, outlook, why)
	}
}

func (g table) advises(step, why string) {
	g.t.Helper()
	advice, _ := g.Advise(g.Turn.Seat)
	g.wantAdvice(advice, step, "", why)
}

func (g table) solve() games.Advice[json.RawMessage] {
	advice, _ := g.Solve(g.t.Context(), g.Turn.Chance)
	return advice
}

func TestAdviceIsTheBotsMoveInWords(t *testing.T) {
	g := sit(t, `{"auto_flip":false}`, deal{tableau: [7]string{"9D", "8C", "KH", "KD", "KS", "AS 8S", "KC"}})
	g.advises("t6>t1", "Uncover a face-down card: move the eight of spades onto the nine of diamonds.")
	g.play("t6>t1")
	g.advises("flip:t6", "A card is waiting: turn up the top card of column 6.")
	g.play("flip:t6")
	g.advises("t6>f", "No other card needs this one to build on: move the ace of spades to its foundation.")
}

func TestAdviceNeverSaysToLeave(t *testing.T) {
	g := sit(t, "", stuck)
	g.advises("draw", "Nothing on the table helps: draw from the stock.")
	g.play(times(8, "draw"))
	g.advises("draw", "Nothing on the table helps: turn the waste over.")
	g.play(times(9, "draw"))
	g.advises("", "No useful move was found.")
}

func TestFollowingTheViewsAdviceComesToAnEnd(t *testing.T) {
	for _, options := range []string{`{"draw":1}`, `{"draw":3,"auto_flip":false}`, `{"scoring":"vegas"}`} {
		for seed := range uint64(8) {
			g := start(t, gametest.Setup{Options: options, Chance: gametest.Shuffles(fmt.Sprint(seed))})
			// Aimless play first, for positions that the bot would never reach. Leave is listed last.
			aimless := rand.New(rand.NewPCG(seed, 0))
			for range 60 {
				moves := g.Moves(g.Turn.Seat)
				g.Accept(g.Decide(moves[aimless.IntN(len(moves)-1)], g.Turn))
			}
			for followed := 0; !g.Status().Over; followed++ {
				advice, _ := g.Advise(g.Turn.Seat)
				if advice.Move == nil {
					break
				}
				if followed == 1000 {
					t.Fatalf("%s, seed %d: the advice goes on and on: %s", options, seed, advice.Why)
				}
				g.Accept(g.Decide(*advice.Move, g.Turn))
			}
		}
	}
}

func TestAStuckDealIsUnwinnableEvenInVegas(t *testing.T) {
	for _, options := range []string{`{}`, `{"scoring":"vegas"}`} {
		g := sit(t, options, stuck)
		g.wantAdvice(g.solve(), "", games.Unwinnable, "This game cannot be won from here, however it is played.")
	}
}

func TestVegasIsBeyondTheSolverUntilItCanBeFinished(t *testing.T) {
	g := sit(t, `{"draw":1,"scoring":"vegas"}`, descending)
	g.wantAdvice(g.solve(), "", games.Inapplicable,
		"The solver does not cover Vegas scoring's limit on passes through the stock, so it cannot say whether this game can be won.")
	g.play(clearTableau + times(24, "draw"))
	g.wantAdvice(g.solve(), "finish", games.Winnable, "This game can be won: finish the game.")
}

func TestTheSolverAdvisesAWaitingFlip(t *testing.T) {
	g := sit(t, `{"draw":1,"auto_flip":false}`, ascending)
	g.play("t7>f")
	g.wantAdvice(g.solve(), "flip:t7", games.Winnable, "This game can be won: turn up the top card of column 7.")
}

func TestFollowingTheSolverWinsWithoutGoingInCircles(t *testing.T) {
	for options, seeds := range map[string][]int{
		`{"draw":1}`:                   {5, 6},
		`{"draw":3}`:                   {2},
		`{"draw":3,"auto_flip":false}`: {8},
	} {
		for _, seed := range seeds {
			g := start(t, gametest.Setup{Options: options, Chance: gametest.Shuffles(fmt.Sprint(seed))})
			// The player strays from the first plan before asking.
			g.play("draw draw")
			seen := map[string]bool{}
			for !g.Status().Over {
				view, advice := g.View(), g.solve()
				here := fmt.Sprint(view.Tableau, view.Foundations, view.Stock, view.WasteCount)
				if advice.Outlook != games.Winnable || seen[here] {
					t.Fatalf("%s, seed %d, after %d moves: been here before: %v; %s", options, seed, len(seen), seen[here], advice.Why)
				}
				seen[here] = true
				g.Accept(g.Decide(*advice.Move, g.Turn))
			}
			g.wantWon()
		}
	}
}
