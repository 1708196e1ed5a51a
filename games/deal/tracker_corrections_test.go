package deal_test

import (
	"testing"

	"github.com/baize/baize/games/deal"
)

func TestAnOfferFollowsACorrectionOfItsCases(t *testing.T) {
	const wrong, right, next, later = 100_000_00, 250_000_00, 5_00, 10_00
	offer := deal.TrackerMove{Type: deal.RecordOffer, Cents: 5_000_00, Opened: 5}
	moved := deal.TrackerMove{Type: deal.ChangeOffer, Offer: 1, Cents: 5_000_00, Opened: 5}
	// 315,665 in 17 cases, and .233 of that mean.
	want := deal.TrackerOffer{
		Number: 1, Round: 1, Opened: 5, Cents: 5_000_00, Mean: 18_568_53, Prediction: 4_326_00, PercentOfMean: 27, PercentOfPrediction: 116,
	}
	for name, moves := range map[string][]deal.TrackerMove{
		"put back first":      {toggle(wrong), offer, toggle(wrong), toggle(right), toggle(next)},
		"put back second":     {toggle(wrong), offer, toggle(right), toggle(wrong), toggle(next)},
		"noticed a round on":  {toggle(wrong), offer, toggle(next), toggle(later), toggle(wrong), toggle(right)},
		"one mark too many":   {toggle(wrong), toggle(right), offer, toggle(wrong), toggle(next)},
		"typed one case late": {toggle(right), toggle(next), record(5_000_00), moved},
	} {
		g := track(t, "uk")
		g.Play(toggle(1), toggle(10), toggle(50), toggle(1_00))
		g.Play(moves...)
		if got := g.View().Offers[0]; got != want {
			t.Errorf("%s: the offer is %+v, want %+v", name, got, want)
		}
	}
	track(t, "uk").WantRefused(offer, "invalid_offer")
}
