package deal

import (
	"slices"

	"github.com/baize/baize/games"
)

// TrackerFactType says what the viewer noted.
type TrackerFactType string

// The tracker's facts.
const (
	AmountMarkedOff TrackerFactType = "amount_marked_off"
	AmountRestored  TrackerFactType = "amount_restored"
	OfferRecorded   TrackerFactType = "offer_recorded"
	TrackingEnded   TrackerFactType = "tracking_ended"
)

// TrackerFact is one thing that the viewer noted.
type TrackerFact struct {
	Type  TrackerFactType `json:"type" enum:"amount_marked_off,amount_restored,offer_recorded,tracking_ended"`
	Cents games.Cents     `json:"cents,omitzero" doc:"The amount on the board, or the offer."`
}

// TrackerState is what the viewer has noted of a show.
type TrackerState struct {
	board     *board
	remaining amounts
	// offers keep the comparisons of their own time, whatever is toggled later.
	offers []TrackerOffer
	over   bool
}

// Copy shares the offers so far, which are only added to.
func (TrackerRules) Copy(s *TrackerState) *TrackerState {
	copied := *s
	copied.offers = slices.Clip(s.offers)
	return &copied
}

// Evolve applies a fact.
func (TrackerRules) Evolve(s *TrackerState, f TrackerFact) {
	switch f.Type {
	case AmountMarkedOff:
		s.remaining = s.remaining.without(f.Cents)
	case AmountRestored:
		s.remaining = s.remaining.with(f.Cents)
	case OfferRecorded:
		round, _ := s.board.progress(s.remaining)
		mean, prediction := s.remaining.mean(), ShowBanker.offer(s.board, s.remaining)
		s.offers = append(s.offers, TrackerOffer{
			Round: round, Cents: f.Cents, Mean: mean, Prediction: prediction,
			PercentOfMean: percent(f.Cents, mean), PercentOfPrediction: percent(f.Cents, prediction),
		})
	case TrackingEnded:
		s.over = true
	}
}

func percent(part, of games.Cents) int64 { return halfUp(100*int64(part), int64(of)) }
