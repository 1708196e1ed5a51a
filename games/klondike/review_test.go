package klondike_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/klondike"
)

// review plays a line, whose first step is version 1, and reviews the game.
func review(t *testing.T, options string, d deal, line string) games.Review {
	t.Helper()
	g := sit(t, options, d)
	dealt, err := json.Marshal(g.Facts)
	if err != nil {
		t.Fatal(err)
	}
	history := []games.Played{{Facts: dealt}}
	for step := range strings.FieldsSeq(line) {
		outcome, err := g.Decide(games.Line(g.parse(step))[0], g.Turn)
		g.Accept(outcome, err)
		history = append(history, games.Played{Step: games.Step[json.RawMessage]{Version: len(history), Move: outcome.Move}, Facts: outcome.Facts})
	}
	empty, err := games.KindOf(klondike.Rules{}).NewTable(json.RawMessage(options))
	if err != nil {
		t.Fatal(err)
	}
	review, err := empty.Review(t.Context(), history, g.Turn.Chance)
	if err != nil {
		t.Fatal(err)
	}
	return review
}

// wantWinningNote checks that a review has one note, whose line wins in place of that step.
func wantWinningNote(t *testing.T, options string, d deal, line string, version int, tone games.Tone, summary string) {
	t.Helper()
	got := review(t, options, d, line)
	if got.Outlook != games.Winnable || got.Summary != summary || len(got.Notes) != 1 || got.Notes[0].Version != version || got.Notes[0].Tone != tone {
		t.Fatalf("got %+v, want %q and a %s note on move %d", got, summary, tone, version)
	}
	g := sit(t, options, d)
	g.play(strings.Join(strings.Fields(line)[:version-1], " "))
	for _, move := range got.Notes[0].Better {
		g.Accept(g.Decide(move, g.Turn))
	}
	g.wantWon()
}

// fork has one red nine in reach of two black eights. 8S covers the aces, and 8C only a king.
var fork = deal{
	tableau: [7]string{"9H", "KC 8C", "7H 7D KD", "9D 3C 3S KH", "QC QD QH 3D KS", "JC JD JH JS 3H QS", "2C 2D AS AH AD AC 8S"},
	stock:   "2H 2S 4C 4D 4H 4S 5C 5D 5H 5S 6C 6D 6H 6S 7C 7S 8D 8H 9C 9S TC TD TH TS",
}

func TestAReviewFindsTheMoveThatLost(t *testing.T) {
	const summary = "The deal could be won, until the choice to move the eight of clubs onto the nine of hearts."
	wantWinningNote(t, `{"draw":1}`, fork, "draw draw t2>t1 draw draw leave", 3, games.Bad, summary)
	wantWinningNote(t, `{"draw":1,"auto_flip":false}`, fork, "t2>t1 flip:t2 draw leave", 1, games.Bad, summary)
	// A mistake that was taken back lost nothing.
	wantWinningNote(t, `{"draw":1}`, fork, "t2>t1 draw undo undo draw t2>t1 leave", 6, games.Bad, summary)
}

func TestAReviewShowsHowAGameThatWasLeftCouldBeWon(t *testing.T) {
	const summary = "The deal could be won, and it still could when the game ended."
	wantWinningNote(t, `{"draw":1}`, ascending, "leave", 1, games.Remark, summary)
	wantWinningNote(t, `{"draw":1,"auto_flip":false}`, ascending, "draw t7>f leave", 3, games.Remark, summary)
}

func TestSomeReviewsHaveNoMoveToBlame(t *testing.T) {
	const never = "This deal could not be won, however it was played."
	for _, c := range []struct {
		options string
		deal    deal
		line    string
		outlook games.Outlook
		summary string
	}{
		{`{"draw":1,"scoring":"vegas"}`, descending, clearTableau + times(24, "draw") + "finish", games.Winnable, "The deal could be won, and it was."},
		{`{}`, stuck, "draw leave", games.Unwinnable, never},
		{`{"scoring":"vegas"}`, stuck, "draw leave", games.Unwinnable, never},
		{`{"scoring":"vegas"}`, ascending, "draw leave", games.Inapplicable,
			"The solver does not cover Vegas scoring's limit on passes through the stock, so it cannot say whether this deal could be won."},
	} {
		if got := review(t, c.options, c.deal, c.line); got.Outlook != c.outlook || got.Summary != c.summary || len(got.Notes) != 0 {
			t.Errorf("%s %s: got %+v, want %s and %q", c.options, c.line, got, c.outlook, c.summary)
		}
	}
}
