package solve

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/baize/baize/games/cards"
	"github.com/baize/baize/games/gametest"
)

// A text is tried as cards and as a file of deals. What is read can be written and read again.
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
		"TS 6H ?? AC",
		fmt.Sprintf(`{"id":"a","draw":3,"deck":%s}`+"\r\n\n"+`{"id":-1.5,"draw":1,"deck":%[1]s}`, written),
	} {
		f.Add(text)
	}
	slices.Sort(deck)
	f.Fuzz(func(t *testing.T, text string) {
		if parsed, err := cards.Parse(text); err == nil && cards.Join(parsed) != strings.Join(strings.Fields(text), " ") {
			t.Fatalf("the cards come back as %q", cards.Join(parsed))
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
