package deal

import (
	"slices"

	"github.com/baize/baize/games"
)

// TrackerKind is the tracker's name in the catalog.
const TrackerKind = "deal_tracker"

// TrackerRules implements games.Rules for someone who is watching the show and wants to know
// whether the banker just takes the mean. It uses no chance.
type TrackerRules struct{}

// TrackerOptions choose the board.
type TrackerOptions struct {
	Board string `json:"board" enum:"us,uk" default:"us" doc:"Which country's show is on."`
}

// The tracker's moves, besides Leave.
const (
	Toggle      Action = "toggle"
	RecordOffer Action = "record_offer"
)

// TrackerMove is a note from the viewer.
type TrackerMove struct {
	Type  Action      `json:"type"`
	Cents games.Cents `json:"cents,omitzero" doc:"The amount on the board, or the banker's offer."`
}

const (
	// maxOffers keeps the view small, with room for many corrections in a show's nine offers.
	maxOffers = 100
	// maxOfferInTopPrizes is far above any real offer, so it catches only slips of the keyboard.
	maxOfferInTopPrizes = 10
)

// About describes the tracker.
func (TrackerRules) About() games.About {
	return games.About{
		Kind: TrackerKind, Version: 1, Title: "Deal or No Deal tracker",
		Summary: "Follow a game on television, and see how the banker's offers compare with the mean.",
		Moves: []games.MoveType{
			{Type: string(Toggle), Summary: "Mark an amount off the board, or put it back.", Required: []string{"cents"}},
			{Type: string(RecordOffer), Summary: "Note what the real banker offered.", Required: []string{"cents"}},
			{Type: string(Leave), Summary: "Stop tracking."},
		},
	}
}

// Defaults is the US board.
func (TrackerRules) Defaults() TrackerOptions { return TrackerOptions{Board: us.name} }

// New sets out a full board.
func (TrackerRules) New(options TrackerOptions) (*TrackerState, error) {
	board, err := boardNamed(options.Board)
	if err != nil {
		return nil, err
	}
	return &TrackerState{board: board, remaining: board.amounts}, nil
}

// Decide takes a note. An offer may be recorded in the middle of a round, as real shows do not
// always keep to their schedule.
func (TrackerRules) Decide(s *TrackerState, move TrackerMove, _ games.Turn) ([]TrackerFact, error) {
	switch move.Type {
	case Toggle:
		return s.toggle(move.Cents)
	case RecordOffer:
		return s.record(move.Cents)
	}
	return []TrackerFact{{Type: TrackingEnded}}, nil
}

func (s *TrackerState) toggle(amount games.Cents) ([]TrackerFact, error) {
	switch {
	case !s.board.amounts.has(amount):
		return nil, games.Invalid("invalid_amount", "%v is not on this board: \"cents\" is one of %d.", amount, s.board.amounts)
	case !s.remaining.has(amount):
		return []TrackerFact{{Type: AmountRestored, Cents: amount}}, nil
	case len(s.remaining) == 1:
		return nil, games.Refuse("last_amount", "The last amount cannot be marked off: it is in the contestant's case.")
	}
	return []TrackerFact{{Type: AmountMarkedOff, Cents: amount}}, nil
}

func (s *TrackerState) record(offer games.Cents) ([]TrackerFact, error) {
	most := maxOfferInTopPrizes * s.board.amounts[len(s.board.amounts)-1]
	switch {
	case offer < 1 || offer > most:
		return nil, games.Invalid("invalid_offer", "An offer on this board is from 0.01 to %v: \"cents\" is from 1 to %d.", most, most)
	case len(s.offers) >= maxOffers:
		return nil, games.Refuse("too_many_offers", "A tracker holds %d offers at most. Start another.", maxOffers)
	}
	return []TrackerFact{{Type: OfferRecorded, Cents: offer}}, nil
}

// Moves lists every toggle, and the two bankers' offers as the usual ones to record.
func (TrackerRules) Moves(s *TrackerState, _ games.Seat) []TrackerMove {
	moves := make([]TrackerMove, 0, len(s.board.amounts)+3)
	for _, amount := range s.board.amounts {
		if len(s.remaining) > 1 || !s.remaining.has(amount) {
			moves = append(moves, TrackerMove{Type: Toggle, Cents: amount})
		}
	}
	if len(s.offers) < maxOffers {
		show, mean := ShowBanker.offer(s.board, s.remaining), MeanBanker.offer(s.board, s.remaining)
		moves = append(moves, TrackerMove{Type: RecordOffer, Cents: show})
		if mean != show {
			moves = append(moves, TrackerMove{Type: RecordOffer, Cents: mean})
		}
	}
	return append(moves, TrackerMove{Type: Leave})
}

// Status is never ranked: a tracker has nothing to win, and ends only when its viewer leaves.
func (TrackerRules) Status(s *TrackerState) games.Status {
	return games.Status{Over: s.over, Result: games.Lost, Variant: s.board.name}
}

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

// TrackerView is the board as the viewer has marked it.
type TrackerView struct {
	Board      string         `json:"board" enum:"us,uk"`
	Currency   string         `json:"currency" doc:"The sign of the board's money."`
	Amounts    []games.Cents  `json:"amounts" doc:"The whole board, ascending."`
	Remaining  []games.Cents  `json:"remaining" doc:"The amounts not marked off, ascending."`
	Mean       games.Cents    `json:"mean" doc:"Of the remaining amounts, to the cent."`
	Round      int            `json:"round" doc:"From 1. A round lasts until an amount of the next is marked off."`
	ToOpen     int            `json:"to_open" doc:"How many amounts to mark off before this round's offer is due."`
	Prediction games.Cents    `json:"prediction" doc:"What the show banker would offer if this round ended now."`
	Offers     []TrackerOffer `json:"offers" doc:"The recorded offers, oldest first."`
}

// TrackerOffer is a real offer against the mean and the prediction of its time.
type TrackerOffer struct {
	Round               int         `json:"round"`
	Cents               games.Cents `json:"cents"`
	Mean                games.Cents `json:"mean"`
	Prediction          games.Cents `json:"prediction"`
	PercentOfMean       int64       `json:"percent_of_mean" doc:"The offer as a whole percentage of the mean."`
	PercentOfPrediction int64       `json:"percent_of_prediction" doc:"The offer as a whole percentage of the prediction."`
}

// View shows the board, the prediction and the recorded offers.
func (TrackerRules) View(s *TrackerState, _ games.PlayerID) TrackerView {
	round, toOpen := s.board.progress(s.remaining)
	return TrackerView{
		Board: s.board.name, Currency: s.board.currency, Amounts: slices.Clone(s.board.amounts),
		Remaining: slices.Clone(s.remaining), Mean: s.remaining.mean(), Round: round, ToOpen: toOpen,
		Prediction: ShowBanker.offer(s.board, s.remaining), Offers: slices.Clone(s.offers),
	}
}
