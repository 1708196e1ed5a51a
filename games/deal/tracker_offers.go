package deal

import (
	"slices"

	"github.com/baize/baize/games"
)

const (
	// maxOffers keeps the view small, and is far more than a show's nine offers.
	maxOffers = 100
	// maxOfferInTopPrizes is far above any real offer, so it catches only slips of the keyboard.
	maxOfferInTopPrizes = 10
)

// TrackerOffer is a real offer against the mean and the prediction of its time.
type TrackerOffer struct {
	Number              int         `json:"number" doc:"From 1, in the order recorded. It stays the same when another offer is removed."`
	Round               int         `json:"round"`
	Cents               games.Cents `json:"cents"`
	Mean                games.Cents `json:"mean"`
	Prediction          games.Cents `json:"prediction"`
	PercentOfMean       int64       `json:"percent_of_mean" doc:"The offer as a whole percentage of the mean."`
	PercentOfPrediction int64       `json:"percent_of_prediction" doc:"The offer as a whole percentage of the prediction."`
}

func (o TrackerOffer) withCents(cents games.Cents) TrackerOffer {
	o.Cents, o.PercentOfMean, o.PercentOfPrediction = cents, percent(cents, o.Mean), percent(cents, o.Prediction)
	return o
}

func percent(part, of games.Cents) int64 { return halfUp(100*int64(part), int64(of)) }

var errNoSuchOffer = games.Refuse("no_such_offer", "That offer is not on the list. It may have been removed already.")

func (s *TrackerState) record(cents games.Cents) ([]TrackerFact, error) {
	if err := s.checkOffer(cents); err != nil {
		return nil, err
	}
	if len(s.offers) >= maxOffers {
		return nil, games.Refuse("too_many_offers", "A tracker holds %d offers at most. Remove one, or start another.", maxOffers)
	}
	return []TrackerFact{{Type: OfferRecorded, Cents: cents}}, nil
}

func (s *TrackerState) change(number int, cents games.Cents) ([]TrackerFact, error) {
	if err := s.checkOffer(cents); err != nil {
		return nil, err
	}
	if s.indexOf(number) < 0 {
		return nil, errNoSuchOffer
	}
	return []TrackerFact{{Type: OfferChanged, Offer: number, Cents: cents}}, nil
}

func (s *TrackerState) remove(number int) ([]TrackerFact, error) {
	at := s.indexOf(number)
	if at < 0 {
		return nil, errNoSuchOffer
	}
	return []TrackerFact{{Type: OfferRemoved, Offer: number, Cents: s.offers[at].Cents}}, nil
}

func (s *TrackerState) checkOffer(cents games.Cents) error {
	most := maxOfferInTopPrizes * s.board.amounts[len(s.board.amounts)-1]
	if cents < 1 || cents > most {
		return games.Invalid("invalid_offer", "An offer on this board is from %s to %s.", money(s.board.currency, 1), money(s.board.currency, most))
	}
	return nil
}

// indexOf is -1 for an offer that is not on the list.
func (s *TrackerState) indexOf(number int) int {
	return slices.IndexFunc(s.offers, func(o TrackerOffer) bool { return o.Number == number })
}
