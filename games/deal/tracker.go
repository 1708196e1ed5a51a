package deal

import "github.com/baize/baize/games"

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
