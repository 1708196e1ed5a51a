package klondike_test

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/cards"
	"github.com/baize/baize/games/gametest"
	"github.com/baize/baize/games/klondike"
)

func TestCardsAreDealtRowByRow(t *testing.T) {
	var deck []cards.Card
	for value := range cards.PerDeck {
		deck = append(deck, cards.FromValue(value))
	}
	g := start(t, gametest.Setup{Deck: cards.Join(deck)})
	g.wantCards(g.Facts[0].Cards, "AC 8C AD 6D TD KD 2H")
	g.wantCards(g.View().Tableau[2], "?? ?? AD")
	g.play("draw")
	g.wantCards(g.View().Waste, "3H 4H 5H")

	var unveiled klondike.View
	if err := json.Unmarshal(g.Unveil(gametest.Player, g.Turn.Chance), &unveiled); err != nil {
		t.Fatal(err)
	}
	g.wantCards(unveiled.Tableau[1], "2C 8C")
	g.wantCards(unveiled.Tableau[6], "7C KC 5D 9D QD AH 2H")
	g.wantCards(unveiled.StockCards, cards.Join(deck[31:]))
	if toCome := g.ToCome(g.Turn.Chance); !strings.Contains(toCome, "[[] [2C] [3C 9C]") || !strings.Contains(toCome, "[6H 7H") {
		t.Errorf("what was to come: %s", toCome)
	}
}

func TestTheViewOfANewGame(t *testing.T) {
	g := sit(t, `{"scoring":"vegas"}`, opening)
	want := `{"options":{"draw":3,"scoring":"vegas","timed":false,"auto_flip":true},"stock":24,"waste":[],"waste_count":0,` +
		`"foundations":{"C":[],"D":[],"H":[],"S":[]},"tableau":[["AH"],["??","2S"],["??","??","3H"],["??","??","??","3S"],` +
		`["??","??","??","??","2H"],["??","??","??","??","??","9D"],["??","??","??","??","??","??","TC"]],` +
		`"face_down":[0,1,2,3,4,5,6],"passes_left":2,"idle_draws":0,"seconds":0,"score":-52,"assisted":false,"won":false}`
	if got := string(g.Table.Table.View(gametest.Player)); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func wantInvalid(t *testing.T, what string, err error, code string) {
	t.Helper()
	if refusal, ok := errors.AsType[*games.Refusal](err); !ok || refusal.Code != code || !refusal.Never {
		t.Errorf("%s: got %#v, want it invalid with %s", what, err, code)
	}
}

func TestBadOptionsAreInvalid(t *testing.T) {
	for _, options := range []string{`{"draw":2}`, `{"draw":0}`, `{"scoring":"atlantic"}`, `{"scoring":""}`} {
		_, err := games.KindOf(klondike.Rules{}).NewTable(json.RawMessage(options))
		wantInvalid(t, options, err, "invalid_option")
	}
}

func TestMovesThatCanNeverBeRightAreInvalid(t *testing.T) {
	g := sit(t, "", opening)
	for move, code := range map[string]string{
		`{"type":"move","from":"t8","to":"t1"}`:              "invalid_pile",
		`{"type":"move","from":"t1","to":"f"}`:               "invalid_pile",
		`{"type":"move","from":"t1","to":"waste"}`:           "invalid_pile",
		`{"type":"move","from":"fH","to":"fS"}`:              "invalid_pile",
		`{"type":"move","from":"t1","to":"t1"}`:              "same_pile",
		`{"type":"move","from":"t1","to":"t2","count":0}`:    "invalid_count",
		`{"type":"move","from":"t1","to":"t2","count":14}`:   "invalid_count",
		`{"type":"move","from":"waste","to":"t2","count":2}`: "invalid_count",
		`{"type":"move","from":"t2","to":"fH","count":2}`:    "invalid_count",
		`{"type":"flip","pile":"waste"}`:                     "invalid_pile",
		`{"type":"flip","pile":"t0"}`:                        "invalid_pile",
	} {
		_, err := g.Decide(json.RawMessage(move), g.Turn)
		wantInvalid(t, move, err, code)
	}
}

func TestCardsGoOnlyWhereTheyFit(t *testing.T) {
	g := sit(t, "", opening)
	g.refuses("t5>f", "does_not_fit")
	g.refuses("t1>fS", "does_not_fit")
	g.refuses("t5>t3", "does_not_fit")
	g.refuses("t2>t6", "does_not_fit")
	g.refuses("w>t1", "empty_pile")
	g.refuses("t1>t2:2", "too_few_cards")
	g.play("t1>f")
	g.refuses("t7>t1", "kings_only")
	g.play("t2>t3 t2>t1")
	g.wantCards(g.View().Tableau[0], "KD")
}

func TestRunsAndPartsOfRunsMove(t *testing.T) {
	g := sit(t, "", opening)
	g.play("draw w>t6 w>t6 t6>t7:3")
	g.wantCards(g.View().Tableau[6][6:], "TC 9D 8C 7H")

	g = sit(t, "", deal{tableau: [7]string{"9D", "8C", "7H", "9H"}})
	g.play("t2>t1 t3>t1 t1>t4:2")
	g.wantCards(g.View().Tableau[0], "9D")
	g.wantCards(g.View().Tableau[3], "?? ?? ?? 9H 8C 7H")
}

func TestAFaceDownCardNeverTravelsWithARun(t *testing.T) {
	// The refusal is the same whether or not the hidden card would carry the run on.
	for _, hidden := range []string{"9D", "2S"} {
		g := sit(t, "", deal{tableau: [7]string{"TC", hidden + " 8C", "9H"}})
		g.refuses("t2>t1:2", "face_down")
		g.play("t2>t3 undo")
		g.refuses("t2>t1:2", "face_down")
	}
}

func TestOnlyOneCardLeavesAFoundation(t *testing.T) {
	g := sit(t, "", opening)
	g.play("t1>f t5>f")
	g.WantRefused(klondike.Carry("fH", "t2", 2), "invalid_count")
	g.WantRefused(klondike.Carry("fH", "t4", 2), "invalid_count")
	g.refuses("fH>t2", "does_not_fit")
	g.play("fH>t4")
	g.wantCards(g.View().Foundations.Hearts, "AH")
	g.wantCards(g.View().Tableau[3], "?? ?? ?? 3S 2H")
}

func TestTurningTheWasteOverKeepsItsOrderAndDrawsNothing(t *testing.T) {
	g := sit(t, "", opening)
	g.play("draw w>t6 " + times(8, "draw"))
	if view := g.View(); view.Stock != 23 || len(view.Waste) != 0 || view.IdleDraws != 8 {
		t.Fatalf("after the waste was turned over: %+v", view)
	}
	g.play("draw")
	g.wantCards(g.View().Waste, "8S 7H AS")
}

func TestThereIsNothingToDrawOnceTheStockIsPlayed(t *testing.T) {
	g := sit(t, `{"draw":1}`, deal{
		tableau: [7]string{"KS", "7H 6H", "7S 6S 5S", "4S 3S 2S AS", "5H 4H 3H 2H AH", "6D 5D 4D 3D 2D AD", "7C 6C 5C 4C 3C 2C AC"},
		stock:   "7D " + strings.TrimSuffix(ascending.stock, " KS"),
	})
	g.play(strings.TrimSuffix(clearTableau, "t1>f ") + times(24, "draw w>f"))
	g.refuses("draw", "nothing_to_draw")
	g.play("t1>f")
	g.wantWon()
}

func TestWithoutAutoFlipACardWaitsForAFlip(t *testing.T) {
	g := sit(t, `{"auto_flip":false}`, opening)
	g.refuses("flip:t2", "nothing_to_flip")
	g.play("t1>f t2>t3")
	g.wantCards(g.View().Tableau[1], "??")
	g.wantScore(10)
	g.refuses("flip:t1", "nothing_to_flip")
	g.refuses("t2>t1", "face_down")
	g.refuses("t7>t2", "face_down")
	g.play("flip:t2")
	g.wantCards(g.View().Tableau[1], "KD")
	g.wantScore(15)
	g.play("undo")
	g.wantCards(g.View().Tableau[1], "??")
	g.wantCards(g.View().Tableau[2], "?? ?? 3H 2S")
}

func TestLeavingLosesAndKeepsTheScore(t *testing.T) {
	for _, c := range []struct {
		options, line string
		want          games.Status
	}{
		{``, "t1>f", games.Status{Score: 10, Ranked: true, Variant: "draw3-standard"}},
		{``, "t1>f draw undo", games.Status{Score: 8, Variant: "draw3-standard"}},
		{`{"draw":1,"scoring":"vegas","timed":true}`, "t1>f", games.Status{Score: -47, Ranked: true, Variant: "draw1-vegas-timed"}},
		{`{"scoring":"none"}`, "t1>f", games.Status{Variant: "draw3-none"}},
	} {
		g := sit(t, c.options, opening)
		g.play(c.line + " leave")
		if c.want.Over, c.want.Result = true, games.Lost; g.Status() != c.want {
			t.Errorf("%s %s: got %+v, want %+v", c.options, c.line, g.Status(), c.want)
		}
	}
}
