package deal_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/deal"
	"github.com/baize/baize/games/gametest"
)

type tracker = gametest.Table[deal.TrackerMove, deal.TrackerFact, deal.TrackerView]

func toggle(cents games.Cents) deal.TrackerMove {
	return deal.TrackerMove{Type: deal.Toggle, Cents: cents}
}

func record(cents games.Cents) deal.TrackerMove {
	return deal.TrackerMove{Type: deal.RecordOffer, Cents: cents}
}

func track(t *testing.T, board string) *tracker {
	t.Helper()
	return gametest.Start(t, deal.TrackerRules{}, gametest.Setup{Options: fmt.Sprintf(`{"board":%q}`, board)})
}

func TestARecordedOfferKeepsTheComparisonsOfItsTime(t *testing.T) {
	g := track(t, "uk")
	board := g.View().Amounts
	marks := []deal.TrackerMove{toggle(1), toggle(10), toggle(50), toggle(1_00), toggle(250_000_00)}
	g.Play(marks...)
	g.Play(record(5_000_00))
	g.Play(marks...)

	// 315,665 in 17 cases, and .233 of that mean.
	want := deal.TrackerOffer{
		Number: 1, Round: 1, Cents: 5_000_00, Mean: 18_568_53, Prediction: 4_326_00, PercentOfMean: 27, PercentOfPrediction: 116,
	}
	view := g.View()
	if !slices.Equal(view.Offers, []deal.TrackerOffer{want}) {
		t.Errorf("the offers are %+v, want %+v", view.Offers, want)
	}
	if !slices.Equal(view.Remaining, board) {
		t.Errorf("toggling twice leaves %v, want the whole board", view.Remaining)
	}
}

func TestAMistypedOfferIsChangedOrRemoved(t *testing.T) {
	g := track(t, "uk")
	g.Play(toggle(1), toggle(10), toggle(50), toggle(1_00), toggle(250_000_00))
	g.Play(record(7), record(500_00), toggle(100_000_00))
	removeFirst := deal.TrackerMove{Type: deal.RemoveOffer, Offer: 1}
	g.Play(removeFirst, deal.TrackerMove{Type: deal.ChangeOffer, Offer: 2, Cents: 5_000_00})

	want := deal.TrackerOffer{
		Number: 2, Round: 1, Cents: 5_000_00, Mean: 18_568_53, Prediction: 4_326_00, PercentOfMean: 27, PercentOfPrediction: 116,
	}
	if got := g.View().Offers; !slices.Equal(got, []deal.TrackerOffer{want}) {
		t.Errorf("the offers are %+v, want %+v", got, want)
	}
	g.Play(record(9_000_00))
	g.WantRefused(removeFirst, "no_such_offer")
	g.WantRefused(deal.TrackerMove{Type: deal.ChangeOffer, Offer: 1, Cents: 1}, "no_such_offer")
	if got := g.View().Offers[1].Number; got != 3 {
		t.Errorf("the third offer recorded has the number %d", got)
	}
}

func TestTheRoundFollowsTheAmountsMarkedOff(t *testing.T) {
	g := track(t, "uk")
	var rounds, toOpen string
	for i, amount := range g.View().Amounts {
		view := g.View()
		rounds, toOpen = rounds+fmt.Sprint(view.Round), toOpen+fmt.Sprint(view.ToOpen)
		if i == 6 && view.Prediction != 11_914_00 {
			t.Errorf("one amount into round 2 the prediction is %v, want .337 of the mean %v", view.Prediction, view.Mean)
		}
		if len(view.Remaining) > 1 {
			g.Play(toggle(amount))
		}
	}
	if rounds != "1111112223334445556666" || toOpen != "5432102102102102102100" {
		t.Errorf("the rounds go %s, with %s to open", rounds, toOpen)
	}
}

func TestTheLastAmountCannotBeMarkedOff(t *testing.T) {
	g := track(t, "us")
	for _, amount := range g.View().Amounts[1:] {
		g.Play(toggle(amount))
	}
	g.WantRefused(toggle(1), "last_amount")
	g.Play(record(1), toggle(5_00), toggle(1))
	if view := g.View(); !slices.Equal(view.Remaining, []games.Cents{5_00}) || view.Mean != 5_00 {
		t.Errorf("the board is %+v, want 5.00 alone", view)
	}
}

func TestImpossibleNotesAreInvalid(t *testing.T) {
	g := track(t, "us")
	for _, c := range []struct{ move, code string }{
		{`{"type":"toggle","cents":10}`, "invalid_amount"},
		{`{"type":"toggle","cents":0}`, "invalid_amount"},
		{`{"type":"record_offer","cents":0}`, "invalid_offer"},
		{`{"type":"change_offer","offer":1,"cents":0}`, "invalid_offer"},
		{`{"type":"record_offer","cents":-100}`, "invalid_offer"},
		{`{"type":"record_offer","cents":1000000001}`, "invalid_offer"},
	} {
		_, err := g.Decide(json.RawMessage(c.move), g.Turn)
		wantInvalid(t, err, c.code)
	}
	_, err := games.KindOf(deal.TrackerRules{}).NewTable(json.RawMessage(`{"board":"fr"}`))
	wantInvalid(t, err, "invalid_option")
}

func TestAFullTrackerTakesNoMoreOffersAndCanStillEnd(t *testing.T) {
	g := track(t, "us")
	for range 100 {
		g.Play(record(10_000_000_00))
	}
	g.WantRefused(record(g.View().Prediction), "too_many_offers")
	playBot(t, g)
}

func TestTheTrackerBotRecordsEveryRoundAndLeaves(t *testing.T) {
	for board, rounds := range map[string]int{"us": 9, "uk": 6} {
		g := track(t, board)
		playBot(t, g)
		if got := g.View().Offers; len(got) != rounds {
			t.Errorf("%s: the bot recorded %+v, want %d offers", board, got, rounds)
		}
		if got, want := g.Status(), (games.Status{Over: true, Result: games.Lost, Variant: board}); got != want {
			t.Errorf("the status is %+v, want %+v", got, want)
		}
	}
}
