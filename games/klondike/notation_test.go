package klondike_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/baize/baize/games/cards"
	"github.com/baize/baize/games/gametest"
	"github.com/baize/baize/games/klondike"
)

// formatStep writes a legal move as klondike.ParseStep reads it.
func formatStep(move klondike.Move) string {
	if move.Type != klondike.MoveCards {
		return strings.TrimSuffix(string(move.Type)+":"+string(move.Pile), ":")
	}
	from, to := strings.Replace(string(move.From), "waste", "w", 1), string(move.To)
	if to[0] == 'f' {
		to = "f"
	}
	if move.Count != nil {
		to += fmt.Sprint(":", *move.Count)
	}
	return from + ">" + to
}

func FuzzSteps(f *testing.F) {
	for _, step := range []string{"draw", "t1>t6", "t2>f", "w>f", "t7>t4:2", "fC>t4", "flip:t3"} {
		f.Add(step)
	}
	view := gametest.Start(f, klondike.Rules{}, gametest.Setup{}).View()
	f.Fuzz(func(t *testing.T, step string) {
		// A foundation is written without its suit, which only a legal move is sure to have right.
		if move, err := klondike.ParseStep(step, view); err == nil && !strings.HasPrefix(string(move.To), "f") {
			if again, err := klondike.ParseStep(formatStep(move), view); err != nil || !reflect.DeepEqual(again, move) {
				t.Fatalf("%+v comes back as %+v, %v", move, again, err)
			}
		}
	})
}

func TestStepsAreWrittenAsTheyAreRead(t *testing.T) {
	g := sit(t, "", opening)
	g.play("draw")
	for step, want := range map[string]string{
		"draw":    `{"type":"draw"}`,
		"t1>t6":   `{"type":"move","from":"t1","to":"t6"}`,
		"w>f":     `{"type":"move","from":"waste","to":"fC"}`,
		"t7>t4:2": `{"type":"move","from":"t7","to":"t4","count":2}`,
		"fC>t4":   `{"type":"move","from":"fC","to":"t4"}`,
		"flip:t3": `{"type":"flip","pile":"t3"}`,
	} {
		move := g.parse(step)
		if text, err := json.Marshal(move); err != nil || string(text) != want || formatStep(move) != step {
			t.Errorf("%s is read as %s (%v) and written as %s", step, text, err, formatStep(move))
		}
	}
	for step, code := range map[string]string{
		"": "invalid_step", "t1": "invalid_step", "t1>t2:x": "invalid_step", "t1>t2:0": "invalid_count",
		"t9>f": "invalid_pile", "t1>": "invalid_pile", "flip": "invalid_pile",
	} {
		_, err := klondike.ParseStep(step, g.View())
		wantInvalid(t, step, err, code)
	}
}

func TestAnotherSolversWinningLinesWin(t *testing.T) {
	wins := 0
	for line := range bytes.Lines(gametest.ReadReference(t, "klondike/deals.jsonl")) {
		var solved struct {
			ID    string
			Draw  int
			Deck  []cards.Card
			Moves []string
		}
		if err := json.Unmarshal(line, &solved); err != nil {
			t.Fatal(err)
		}
		if len(solved.Moves) == 0 {
			continue
		}
		wins++
		t.Run(solved.ID, func(t *testing.T) {
			g := start(t, gametest.Setup{Options: fmt.Sprintf(`{"draw":%d}`, solved.Draw), Deck: cards.Join(solved.Deck)})
			for _, step := range solved.Moves {
				g.play(step)
			}
			g.wantWon()
		})
	}
	if wins == 0 {
		t.Fatal("the reference has no winning line")
	}
}
