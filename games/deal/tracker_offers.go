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
	Opened              int         `json:"opened,omitzero" doc:"How many cases were open at it. Without this, it keeps the figures from when it was recorded."`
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

// against gives the offer with the round and the comparisons that it has when these amounts remain.
func (o TrackerOffer) against(b *board, remaining amounts) TrackerOffer {
	o.Round, _ = b.progress(remaining)
	o.Mean, o.Prediction = remaining.mean(), ShowBanker.offer(b, remaining)
	return o.withCents(o.Cents)
}

// measuredOffers gives the offers, each against the cases that were open at it as they are now marked.
func (s *TrackerState) measuredOffers() []TrackerOffer {
	offers := slices.Clone(s.offers)
	for i, offer := range offers {
		if offer.Opened > 0 {
			open := s.marked[:min(offer.Opened, len(s.marked))]
			remaining := slices.DeleteFunc(slices.Clone(s.board.amounts), func(amount games.Cents) bool { return slices.Contains(open, amount) })
			offers[i] = offer.against(s.board, remaining)
		}
	}
	return offers
}

func (s *TrackerState) mark(amount games.Cents) {
	if gap := slices.Index(s.marked, 0); gap >= 0 {
		s.marked[gap] = amount
	} else {
		s.marked = append(s.marked, amount)
	}
}

// unmark keeps the amount's place if an offer came after it. If just one amount has been marked since the
// last offer, that one is taken to be the correction, made in the other order.
func (s *TrackerState) unmark(amount games.Cents) {
	lastOffer := 0
	for _, offer := range s.offers {
		lastOffer = max(lastOffer, offer.Opened)
	}
	if at := slices.Index(s.marked, amount); at < lastOffer && len(s.marked) != lastOffer+1 {
		s.marked[at] = 0
	} else {
		s.marked = slices.Delete(s.marked, at, at+1)
	}
}

func (s *TrackerState) closeGaps() {
	s.marked = slices.DeleteFunc(s.marked, func(amount games.Cents) bool { return amount == 0 })
}

func percent(part, of games.Cents) int64 { return halfUp(100*int64(part), int64(of)) }

var errNoSuchOffer = games.Refuse("no_such_offer", "That offer is not on the list. It may have been removed already.")

func (s *TrackerState) record(move TrackerMove) ([]TrackerFact, error) {
	if err := s.checkOffer(move); err != nil {
		return nil, err
	}
	if len(s.offers) >= maxOffers {
		return nil, games.Refuse("too_many_offers", "A tracker holds %d offers at most. Remove one, or start another.", maxOffers)
	}
	return []TrackerFact{{Type: OfferRecorded, Cents: move.Cents, Opened: move.Opened}}, nil
}

func (s *TrackerState) change(move TrackerMove) ([]TrackerFact, error) {
	if err := s.checkOffer(move); err != nil {
		return nil, err
	}
	if s.indexOf(move.Offer) < 0 {
		return nil, errNoSuchOffer
	}
	return []TrackerFact{{Type: OfferChanged, Offer: move.Offer, Cents: move.Cents, Opened: move.Opened}}, nil
}

func (s *TrackerState) remove(number int) ([]TrackerFact, error) {
	at := s.indexOf(number)
	if at < 0 {
		return nil, errNoSuchOffer
	}
	return []TrackerFact{{Type: OfferRemoved, Offer: number, Cents: s.offers[at].Cents}}, nil
}

func (s *TrackerState) checkOffer(move TrackerMove) error {
	if open := len(s.board.amounts) - len(s.remaining); move.Opened < 0 || move.Opened > open {
		return games.Invalid("invalid_offer", "An offer cannot come after %d cases, with %d marked off.", move.Opened, open)
	}
	most := maxOfferInTopPrizes * s.board.amounts[len(s.board.amounts)-1]
	if move.Cents < 1 || move.Cents > most {
		return games.Invalid("invalid_offer", "An offer on this board is from %s to %s.", money(s.board.currency, 1), money(s.board.currency, most))
	}
	return nil
}

// indexOf is -1 for an offer that is not on the list.
func (s *TrackerState) indexOf(number int) int {
	return slices.IndexFunc(s.offers, func(o TrackerOffer) bool { return o.Number == number })
}
