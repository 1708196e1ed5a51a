package browsertest_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/baize/baize/api/browsertest"
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/deal"
	"github.com/baize/baize/games/gametest"
)

func TestBoardsSayWhatLeavingDoes(t *testing.T) {
	b := browsertest.Start(t)
	b.Visit("/")
	for call, want := range map[[2]string]string{
		{"deal", `leaving({phase: "offer", currency: "£", offer: 775300})`}:             "you win nothing: neither the offer of £7,753",
		{"deal", `leaving({phase: "picking"})`}:                                         "nothing is lost",
		{"deal_tracker", `leaving({})`}:                                                 "stops tracking",
		{"klondike", `leaving({options: {scoring: "vegas"}, score: -47})`}:              "with a score of −47",
		{"blackjack", `leaving({phase: "playing", hands: [{bet: 2500}, {bet: 5000}]})`}: "the 75 that you have bet",
		{"blackjack", `leaving({phase: "payout", hands: [{bet: 2500}]})`}:               "costs nothing",
	} {
		if got := boardSays(b, call[0], call[1]); !strings.Contains(got, want) {
			t.Errorf("%s says %q, want %q in it", call, got, want)
		}
	}
}

func boardSays(b *browsertest.Browser, kind, call string) string {
	return browsertest.Eval[string](b, fmt.Sprintf(`import("/assets/games/%s/board.js").then(board => board.%s)`, kind, call))
}

func TestDealScoresAreInTheirBoardsMoney(t *testing.T) {
	b := browsertest.Start(t)
	b.Visit("/")
	for variant, want := range map[string]string{"uk-show": "£7,753.00", "us-mean": "$7,753.00"} {
		if got := boardSays(b, "deal", fmt.Sprintf(`score(775300, %q)`, variant)); got != want {
			t.Errorf("a %s score is %s, want %s", variant, got, want)
		}
	}
}

func TestDealsRulesGiveEveryOfferOfTheShowBanker(t *testing.T) {
	b := browsertest.Start(t)
	for _, board := range []string{"us", "uk"} {
		b.Sit(fmt.Sprintf(`{"kind":"deal","options":{"board":%q,"banker":"show"}}`, board))
		b.Click(`[data-key="rules"]`)
		b.WantText("The show's share of the mean")
		b.Look("deal-rules-" + board)
		shares := browsertest.Eval[[]float64](b, `[...document.querySelectorAll(".shares td.number")].map(cell => parseFloat(cell.textContent))`)

		g := gametest.Start(t, deal.TrackerRules{}, gametest.Setup{Options: fmt.Sprintf(`{"board":%q}`, board)})
		for view := g.View(); len(view.Remaining) > 1; view = g.View() {
			if want := games.Cents(math.Round(float64(view.Mean)*shares[view.Round-1]/100_00) * 100); view.Prediction != want {
				t.Errorf("%s, round %d: the banker offers %v, and the rules give %v", board, view.Round, view.Prediction, want)
			}
			g.Play(deal.TrackerMove{Type: deal.Toggle, Cents: view.Remaining[0]})
		}
	}
}
