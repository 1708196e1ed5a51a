package blackjack

import (
	"cmp"
	"slices"
	"time"

	"github.com/baize/baize/games"
)

// TableView is a shared table. Everyone gets the same view, except for the field You.
type TableView struct {
	Table      string         `json:"table"`
	Phase      Phase          `json:"phase" enum:"betting,insurance,playing,payout" doc:"Bets are taken in betting and in payout, which shows the last round until the next bet."`
	Dealer     DealerView     `json:"dealer"`
	CardsLeft  int            `json:"cards_left"`
	Seats      []SeatView     `json:"seats" doc:"Those that are taken, in order."`
	Departed   []SeatView     `json:"departed,omitzero" doc:"The hands of players who have left since they bet."`
	SeatCount  int            `json:"seat_count"`
	You        int            `json:"you,omitzero" doc:"The viewer's seat."`
	Turn       games.PlayerID `json:"turn,omitzero" doc:"Who is to play a hand."`
	Deadline   time.Time      `json:"deadline,omitzero" doc:"When the running clock ends, by the house's time."`
	ClientSeed string         `json:"client_seed,omitzero" doc:"The shoe's, from the first card on."`
}

// SeatView is one player's place.
type SeatView struct {
	Seat      int            `json:"seat"`
	Player    games.PlayerID `json:"player"`
	Hands     []HandView     `json:"hands" doc:"Empty without a bet."`
	Active    int            `json:"active" doc:"The hand being played, from 0."`
	Insurance games.Cents    `json:"insurance,omitzero" doc:"The price of insurance while it is offered."`
	Change    games.Cents    `json:"change" doc:"What this round has done to the player's balance so far, insurance included."`
	Net       games.Cents    `json:"net" doc:"What their settled rounds of this shoe have done to it."`
	Awaited   bool           `json:"awaited,omitzero" doc:"The running clock is for this seat."`
	TimedOut  bool           `json:"timed_out,omitzero" doc:"Its time ran out in this round, and the house declines and stands for it."`
	Missed    int            `json:"missed,omitzero" doc:"Rounds in a row without a bet. Three free the seat."`
}

// View shows the round in play, or the last one.
func (TableRules) View(s *TableState, viewer games.PlayerID) TableView {
	dealer := Rules{}.View(new(s.alone(0)), "")
	view := TableView{
		Table: dealer.Table, Phase: s.phase, Dealer: dealer.Dealer, CardsLeft: dealer.CardsLeft,
		SeatCount: s.roster.Seats, You: s.roster.SeatOf(viewer), Turn: s.boxes[s.turn].player, Deadline: s.roster.Deadline,
	}
	if s.roster.Sealed() {
		view.ClientSeed = s.roster.ClientSeed()
	}
	for _, sitter := range s.roster.Sitters() {
		if seat := s.boxOf(sitter.Player); seat != 0 && s.boxes[seat].departed {
			view.Departed = append(view.Departed, s.seatView(seat, sitter, true))
		}
		if box := &s.boxes[sitter.Seat]; sitter.Seat != 0 {
			shown := s.seatView(sitter.Seat, sitter, !box.departed)
			shown.Awaited = !s.roster.Deadline.IsZero() && s.waitsFor(sitter.Seat) == nil
			shown.TimedOut, shown.Missed = box.away && !box.departed, int(s.missed[sitter.Seat])
			view.Seats = append(view.Seats, shown)
		}
	}
	slices.SortFunc(view.Seats, func(a, b SeatView) int { return cmp.Compare(a.Seat, b.Seat) })
	return view
}

func (s *TableState) seatView(seat int, sitter games.Sitter, withBox bool) SeatView {
	shown := SeatView{Seat: seat, Player: sitter.Player, Net: games.Cents(sitter.Score)}
	if withBox {
		own := Rules{}.View(new(s.alone(seat)), "")
		shown.Hands, shown.Active, shown.Insurance, shown.Change = own.Hands, own.Active, own.Insurance, own.Change
	}
	return shown
}

// Unveil turns the hole card up.
func (r TableRules) Unveil(s *TableState, viewer games.PlayerID, chance games.Chance) TableView {
	view := r.View(s, viewer)
	view.Dealer = Rules{}.Unveil(new(s.alone(0)), "", s.roster.Chance(chance)).Dealer
	return view
}

// ToCome names the hole card and the top of the shoe.
func (TableRules) ToCome(s *TableState, chance games.Chance) string {
	return Rules{}.ToCome(new(s.alone(0)), s.roster.Chance(chance))
}

// alone gives the viewer's own part of the table, and their moves, as a table for one has them.
func (v *TableView) alone(legal []TableMove) (View, []Move) {
	view := View{Table: v.Table, Phase: v.Phase, Dealer: v.Dealer}
	for _, seat := range v.Seats {
		if seat.Seat == v.You {
			view.Hands, view.Active = seat.Hands, seat.Active
		}
	}
	moves := make([]Move, len(legal))
	for i, move := range legal {
		moves[i] = Move{Type: move.Type, Cents: move.Cents}
	}
	return view, moves
}

// Bot plays as it would alone.
func (r TableRules) Bot(view TableView, legal []TableMove) TableMove {
	if advice := r.Advise(view, legal); advice.Move != nil {
		return *advice.Move
	}
	return legal[0]
}

// Advise is the advice of a table for one.
func (TableRules) Advise(view TableView, legal []TableMove) games.Advice[TableMove] {
	isBetting := view.Phase == Betting || view.Phase == Payout
	own, moves := view.alone(legal)
	if view.You == 0 || len(legal) < 2 && (!isBetting || len(own.Hands) > 0 && view.Phase == Betting) {
		return games.Advice[TableMove]{Why: "There is nothing for you to decide just now."}
	}
	advice := Rules{}.Advise(own, moves)
	if advice.Move == nil {
		return games.Advice[TableMove]{Why: advice.Why}
	}
	return games.Advice[TableMove]{Move: &TableMove{Type: advice.Move.Type, Cents: advice.Move.Cents}, Why: advice.Why}
}
