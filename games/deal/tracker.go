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
	ChangeOffer Action = "change_offer"
	RemoveOffer Action = "remove_offer"
)

// TrackerMove is a note from the viewer.
type TrackerMove struct {
	Type   Action      `json:"type"`
	Cents  games.Cents `json:"cents,omitzero" doc:"The amount on the board, or the banker's offer."`
	Offer  int         `json:"offer,omitzero" doc:"The number of the recorded offer to change or remove."`
	Opened int         `json:"opened,omitzero" doc:"How many cases were open when the offer was made. With it, the offer follows corrections of those cases."`
}

// About describes the tracker.
func (TrackerRules) About() games.About {
	return games.About{
		Kind: TrackerKind, Version: 1, Title: "Deal or No Deal tracker", NoChance: true,
		Summary: "Follow a game on television, and see how the banker's offers compare with the mean.",
		Moves: []games.MoveType{
			{Type: string(Toggle), Summary: "Mark an amount off the board, or put it back.", Required: []string{"cents"}},
			{Type: string(RecordOffer), Summary: "Note what the real banker offered.", Required: []string{"cents"}, Optional: []string{"opened"}},
			{Type: string(ChangeOffer), Summary: "Correct a recorded offer.", Required: []string{"offer", "cents"}, Optional: []string{"opened"}},
			{Type: string(RemoveOffer), Summary: "Take a recorded offer off the list.", Required: []string{"offer"}},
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
		return s.record(move)
	case ChangeOffer:
		return s.change(move)
	case RemoveOffer:
		return s.remove(move.Offer)
	}
	return []TrackerFact{{Type: TrackingEnded}}, nil
}

func (s *TrackerState) toggle(amount games.Cents) ([]TrackerFact, error) {
	switch {
	case !s.board.amounts.has(amount):
		return nil, games.Invalid("invalid_amount", "%s is not on this board.", money(s.board.currency, amount))
	case !s.remaining.has(amount):
		return []TrackerFact{{Type: AmountRestored, Cents: amount}}, nil
	case len(s.remaining) == 1:
		return nil, games.Refuse("last_amount", "The last amount cannot be marked off: it is in the player's case.")
	}
	return []TrackerFact{{Type: AmountMarkedOff, Cents: amount}}, nil
}

// Moves lists every toggle, the two bankers' offers as the usual ones to record, and each recorded
// offer's corrections. A change is listed with the amount that the offer has, and takes any other.
func (TrackerRules) Moves(s *TrackerState, _ games.Seat) []TrackerMove {
	moves := make([]TrackerMove, 0, len(s.board.amounts)+2*len(s.offers)+3)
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
	for _, offer := range s.offers {
		moves = append(moves,
			TrackerMove{Type: ChangeOffer, Offer: offer.Number, Cents: offer.Cents},
			TrackerMove{Type: RemoveOffer, Offer: offer.Number})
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
	OfferChanged    TrackerFactType = "offer_changed"
	OfferRemoved    TrackerFactType = "offer_removed"
	TrackingEnded   TrackerFactType = "tracking_ended"
)

// TrackerFact is one thing that the viewer noted.
type TrackerFact struct {
	Type   TrackerFactType `json:"type" enum:"amount_marked_off,amount_restored,offer_recorded,offer_changed,offer_removed,tracking_ended"`
	Cents  games.Cents     `json:"cents,omitzero" doc:"The amount on the board, or the offer."`
	Offer  int             `json:"offer,omitzero" doc:"The number of the offer that was changed or removed."`
	Opened int             `json:"opened,omitzero" doc:"How many cases were open at the offer, if the move said."`
}

// TrackerState is what the viewer has noted of a show.
type TrackerState struct {
	board     *board
	remaining amounts
	// marked are the amounts that are off the board, in the order of the show. A 0 keeps the place of
	// one that was put back, for the amount that should have been marked.
	marked []games.Cents
	offers []TrackerOffer
	// recorded counts the removed offers too, so that no number is used twice.
	recorded int
	over     bool
}

// Copy shares the offers so far, which are added to or replaced, and never changed in place.
func (TrackerRules) Copy(s *TrackerState) *TrackerState {
	copied := *s
	copied.offers, copied.marked = slices.Clip(s.offers), slices.Clone(s.marked)
	return &copied
}

// Evolve applies a fact.
func (TrackerRules) Evolve(s *TrackerState, f TrackerFact) {
	switch f.Type {
	case AmountMarkedOff:
		s.remaining = s.remaining.without(f.Cents)
		s.mark(f.Cents)
	case AmountRestored:
		s.remaining = s.remaining.with(f.Cents)
		s.unmark(f.Cents)
	case OfferRecorded:
		s.recorded++
		s.closeGaps()
		offer := TrackerOffer{Number: s.recorded, Cents: f.Cents, Opened: f.Opened}
		s.offers = append(s.offers, offer.against(s.board, s.remaining))
	case OfferChanged:
		at := s.indexOf(f.Offer)
		s.offers = slices.Clone(s.offers)
		s.offers[at] = s.offers[at].withCents(f.Cents)
		if f.Opened > 0 {
			s.closeGaps()
			s.offers[at].Opened = f.Opened
		}
	case OfferRemoved:
		at := s.indexOf(f.Offer)
		s.offers = slices.Concat(s.offers[:at], s.offers[at+1:])
	case TrackingEnded:
		s.over = true
	}
}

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
	RoundEnds  []int          `json:"round_ends" doc:"How many cases are open at the end of each round."`
}

// View shows the board, the prediction and the recorded offers.
func (TrackerRules) View(s *TrackerState, _ games.PlayerID) TrackerView {
	round, toOpen := s.board.progress(s.remaining)
	return TrackerView{
		Board: s.board.name, Currency: s.board.currency, Amounts: slices.Clone(s.board.amounts),
		Remaining: slices.Clone(s.remaining), Mean: s.remaining.mean(), Round: round, ToOpen: toOpen,
		Prediction: ShowBanker.offer(s.board, s.remaining), Offers: s.measuredOffers(), RoundEnds: s.board.roundEnds(),
	}
}
