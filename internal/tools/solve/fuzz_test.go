package solve

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/baize/baize/games/cards"
	"github.com/baize/baize/games/gametest"
	"github.com/baize/baize/games/klondike"
)

// A text is tried as cards, as a step of Klondike and as a file of deals. What is read can be written and read again.
func FuzzNotation(f *testing.F) {
	deck := make([]cards.Card, cards.PerDeck)
	for place := range deck {
		deck[place] = cards.At(gametest.Shuffles("fuzz"), 1, place)
	}
	written, err := json.Marshal(deck)
	if err != nil {
		f.Fatal(err)
	}
	for _, text := range []string{
		"TS 6H ?? AC", "draw", "t1>t6", "t2>f", "w>f", "t7>t4:2", "fC>t4", "flip:t3",
		fmt.Sprintf(`{"id":"a","draw":3,"deck":%s}`+"\r\n\n"+`{"id":-1.5,"draw":1,"deck":%[1]s}`, written),
	} {
		f.Add(text)
	}
	var view klondike.View
	if err := json.Unmarshal(gametest.Start(f, klondike.Rules{}, gametest.Setup{}).Table.View(gametest.Player), &view); err != nil {
		f.Fatal(err)
	}
	slices.Sort(deck)
	f.Fuzz(func(t *testing.T, text string) {
		if parsed, err := cards.Parse(text); err == nil && cards.Join(parsed) != strings.Join(strings.Fields(text), " ") {
			t.Fatalf("the cards come back as %q", cards.Join(parsed))
		}
		// A foundation is written without its suit, which only a legal move is sure to have right.
		if move, err := klondike.ParseStep(text, view); err == nil && !strings.HasPrefix(string(move.To), "f") {
			if again, err := klondike.ParseStep(klondike.FormatStep(move), view); err != nil || !reflect.DeepEqual(again, move) {
				t.Fatalf("%+v comes back as %+v, %v", move, again, err)
			}
		}
		puzzles, err := Read(strings.NewReader(text))
		if err != nil && !strings.HasPrefix(err.Error(), "line ") {
			t.Fatalf("the refusal names no line: %v", err)
		}
		for _, p := range puzzles {
			if !json.Valid(p.id) || p.draw != 1 && p.draw != 3 || !slices.Equal(slices.Sorted(slices.Values(p.deck[:])), deck) {
				t.Fatalf("%+v is no deal", p)
			}
		}
	})
}
