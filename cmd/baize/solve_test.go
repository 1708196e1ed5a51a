package main

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

// Two decks in dealing order. In the first, every card is uncovered just as its foundation wants it. In
// the second, the aces are buried and no card that shows can move.
const (
	easyDeck = "7D 7H 7S 4S 5H 6D 7C 6H 6S 3S 4H 5D 6C 5S 2S 3H 4D 5C AS 2H 3D 4C AH 2D 3C AD 2C AC " +
		"8C 9C TC JC QC KC 8D 9D TD JD QD KD 8H 9H TH JH QH KH 8S 9S TS JS QS KS"
	stuckDeck = "2C AC AD AH AS 3D 3H 2S 5D 5H 7D 7H 9D 4C 9H JD JH KD 4S KH KC KS 6C QC QS 6S 8C 8S " +
		"2D 2H 3C 3S 4D 4H 5C 5S 6D 6H 7C 7S 8D 8H 9C 9S TC TD TH TS JC JS QD QH"
)

func dealLine(id string, draw int, deck string) string {
	names, _ := json.Marshal(strings.Fields(deck))
	return fmt.Sprintf(`{"id":%s,"draw":%d,"deck":%s,"note":"ignored"}`+"\n", id, draw, names)
}

func TestSolveAnswersInOrder(t *testing.T) {
	t.Parallel()
	deals := dealLine(`"easy"`, 1, easyDeck) + "\n" + dealLine("12345678901234567890", 3, stuckDeck)
	out, _ := baize(t, exitFine, "solve", writeFile(t, "deals", deals), "--budget", "1h", "--json")
	first, second, _ := strings.Cut(out, "\n")
	wantText(t, first, `{"id":"easy","verdict":"winnable","moves":["t`, `"w>f"`)
	if want := `{"id":12345678901234567890,"verdict":"unwinnable","moves":[]}` + "\n"; second != want {
		t.Errorf("got %s, want %s", second, want)
	}
}

func TestSolveNamesABadLine(t *testing.T) {
	t.Parallel()
	good := dealLine("1", 3, easyDeck)
	for cause, line := range map[string]string{
		"not a deal":           "hello",
		"id must be":           dealLine("null", 3, easyDeck),
		"draw must be":         dealLine("2", 2, easyDeck),
		"has 51 cards":         dealLine("2", 3, easyDeck[3:]),
		"has KS twice":         dealLine("2", 3, "KS"+easyDeck[2:]),
		"card 1 of the deck":   dealLine("2", 3, "??"+easyDeck[2:]),
		`"1X" is not a card. `: dealLine("2", 3, "1X"+easyDeck[2:]),
	} {
		_, said := baize(t, exitUnable, "solve", writeFile(t, "deals", good+line))
		wantText(t, said, "line 2: ", cause)
	}
	baize(t, exitUnable, "solve", writeFile(t, "deals", good), "--budget", "0s")
}
