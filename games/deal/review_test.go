package deal_test

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/deal"
)

// review plays the decisions, with the lowest-numbered cases opened between them, and reviews the game.
func review(t *testing.T, board, banker string, decisions ...deal.Move) games.Review {
	t.Helper()
	g := start(t, board, banker, ascending{})
	var history []games.Played
	for len(decisions) > 0 {
		move := g.Moves(g.Turn.Seat)[0]
		if g.View().Phase != deal.Opening {
			move, decisions = games.Line(decisions[0])[0], decisions[1:]
		}
		outcome, err := g.Decide(move, g.Turn)
		g.Accept(outcome, err)
		history = append(history, games.Played{Step: games.Step[json.RawMessage]{Version: len(history) + 1, Move: move}, Facts: outcome.Facts})
	}
	review, err := start(t, board, banker, ascending{}).Review(t.Context(), history, ascending{})
	if err != nil {
		t.Fatal(err)
	}
	return review
}

func TestAReviewWeighsEachOffer(t *testing.T) {
	const summary = "The player's case, 1, held £0.01. They dealt and won £13,606.00."
	want := games.Review{Summary: summary, Notes: []games.Note{
		{Version: 7, Tone: games.Good, Text: "The offer of £7,753.00 was turned down. It was 23% of the mean, £33,273.53, " +
			"and the real show's banker would have offered about £7,753.00. That was a good choice: on average it gains £25,520.53."},
		{Version: 11, Tone: games.Bad, Better: games.Line(noDeal), Text: "The offer of £13,606.00 was taken. It was 34% of the mean, £40,375.00, " +
			"and the real show's banker would have offered about £13,606.00. That was a poor choice: on average it costs £26,769.00."},
		{Version: 11, Tone: games.Remark, Text: summary},
	}}
	if got := review(t, "uk", "show", pick(1), noDeal, take); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
}

func TestAFairOfferHasNoWrongAnswer(t *testing.T) {
	got := review(t, "uk", "mean", pick(1), noDeal, take)
	const first = "The offer of £33,274.00 was turned down. It was 100% of the mean, £33,273.53, and the real show's banker would have offered about £7,753.00." +
		" The offer was fair, so neither answer cost anything."
	if got.Notes[0].Text != first || got.Notes[0].Tone != games.Remark || got.Notes[1].Tone != games.Remark {
		t.Errorf("got %+v", got)
	}
}

func TestLeavingAnOfferCostsTheWholeGame(t *testing.T) {
	got := review(t, "uk", "show", pick(1), leave).Notes[0]
	if got.Tone != games.Bad || !strings.HasSuffix(got.Text, "Leaving was a poor choice: it gave up a game worth £33,273.53.") {
		t.Errorf("got %+v", got)
	}
}

func TestAReviewEndsWithWhatTheCaseHeld(t *testing.T) {
	lastTwo := append([]deal.Move{pick(1)}, slices.Repeat([]deal.Move{noDeal}, 9)...)
	for want, decisions := range map[string][]deal.Move{
		"The player's case, 1, held $0.01. They kept it and won $0.01.":                        append(slices.Clone(lastTwo), keep),
		"The player's case, 1, held $0.01. They swapped it for case 26 and won $1,000,000.00.": append(slices.Clone(lastTwo), swap),
		"The player's case, 2, held $1.00. The game ended early, and they won nothing.":        {pick(2), leave},
		"The game ended before a case was picked, and nothing was won.":                        {leave},
	} {
		if got := review(t, "us", "mean", decisions...); got.Summary != want || got.Notes[len(got.Notes)-1].Text != want {
			t.Errorf("got %+v, want %q", got, want)
		}
	}
}
