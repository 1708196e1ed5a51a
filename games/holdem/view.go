package holdem

import (
	"time"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/cards"
)

// View is the table. Everyone sees the same, but for their own cards and what their own turn would cost.
type View struct {
	Hand      int            `json:"hand" doc:"The number of the hand in play, or else of the last one. It is 0 before the first."`
	InPlay    bool           `json:"in_play" doc:"A hand is being played."`
	Button    int            `json:"button" doc:"The seat that has it in that hand."`
	BigBlind  games.Cents    `json:"big_blind" doc:"Of the hand in play, or else of the next."`
	BuyIn     games.Cents    `json:"buy_in"`
	Board     []cards.Card   `json:"board"`
	Pot       games.Cents    `json:"pot" doc:"All that has been paid into the hand in play."`
	Pots      []Pot          `json:"pots,omitzero" doc:"The main pot and the side pots of the hand in play, without the bets of this round."`
	Turn      games.PlayerID `json:"turn,omitzero"`
	Deadline  time.Time      `json:"deadline,omitzero" doc:"When the turn ends, or the next hand is dealt, by the house's time."`
	SeatCount int            `json:"seat_count"`
	Seats     []SeatView     `json:"seats" doc:"Those that have a player, in order."`

	You       int          `json:"you,omitzero" doc:"The viewer's seat."`
	YourCards []cards.Card `json:"your_cards,omitzero" doc:"The viewer's cards in that hand, even if they have folded or left."`
	ToCall    games.Cents  `json:"to_call,omitzero" doc:"What a call would cost the viewer as the bet stands."`

	Result     *Hand           `json:"result,omitzero" doc:"Between hands, the last one, without its steps."`
	Tournament *TournamentView `json:"tournament,omitzero"`
}

// SeatView is one player's place at the table.
type SeatView struct {
	Seat       int            `json:"seat"`
	Player     games.PlayerID `json:"player"`
	Stack      games.Cents    `json:"stack"`
	DealtIn    bool           `json:"dealt_in" doc:"They have or had cards in the hand in play, or else in the last one."`
	Paid       games.Cents    `json:"paid" doc:"What they have put into the hand in play."`
	Bet        games.Cents    `json:"bet" doc:"The part of that which is from this round of betting."`
	Folded     bool           `json:"folded"`
	AllIn      bool           `json:"all_in,omitzero"`
	Did        FactType       `json:"did,omitzero" enum:"folded,checked,called,raised" doc:"Their last move in this round of betting."`
	SittingOut bool           `json:"sitting_out,omitzero"`
	Left       bool           `json:"left,omitzero" doc:"They have left in the middle of the hand, and the seat is free."`
	Cards      []cards.Card   `json:"cards,omitzero" doc:"The viewer's own, or those that were shown."`
}

// TournamentView is how a tournament stands. The places are in the Game's players.
type TournamentView struct {
	Started      bool        `json:"started"`
	NextBigBlind games.Cents `json:"next_big_blind"`
	RisesAtHand  int         `json:"rises_at_hand" doc:"The number of the first hand with that big blind."`
}

// View has only the cards that everyone has been shown.
func (Rules) View(s *State, viewer games.PlayerID) View {
	h := &s.hand
	current := h.number
	if !h.inPlay {
		current++
	}
	view := View{
		Hand: h.number, InPlay: h.inPlay, Button: h.button, BigBlind: s.bigBlindOf(current), BuyIn: s.options.BuyIn, Board: h.board,
		Turn: h.players[h.turn].id, Deadline: s.roster.Deadline, SeatCount: s.roster.Seats, You: s.roster.SeatOf(viewer),
		Seats: make([]SeatView, 0, s.roster.Seats), YourCards: h.players[h.seatOf(viewer)].shown,
	}
	for seat := 1; seat <= s.roster.Seats; seat++ {
		if shown := s.seatView(seat); shown.Player != "" {
			view.Seats = append(view.Seats, shown)
		}
	}
	if h.inPlay {
		view.Pots = h.pots(paidBeforeThisRound)
		for seat, p := range h.fromButton() {
			view.Pot += p.paid
			if p.id == viewer && !p.folded && !p.gone {
				view.ToCall = h.owes(seat)
			}
		}
	} else if result, ok := s.LastHand(); ok {
		result.Steps = nil
		view.Result = &result
	}
	if s.roster.Tournament {
		rises := ((current-1)/s.options.LevelHands+1)*s.options.LevelHands + 1
		view.Tournament = &TournamentView{Started: s.isTournamentOn(), NextBigBlind: s.bigBlindOf(rises), RisesAtHand: rises}
	}
	return view
}

func (s *State) seatView(seat int) SeatView {
	view := SeatView{Seat: seat, Player: s.roster.At(seat), Stack: s.seats[seat].stack, SittingOut: s.seats[seat].sittingOut}
	p := &s.hand.players[seat]
	if p.gone && view.Player == "" && s.hand.inPlay {
		view.Player, view.Left = p.id, true
	} else if p.id == "" || p.gone {
		return view
	}
	view.DealtIn, view.Folded, view.Cards = true, p.folded, p.shown
	if s.hand.inPlay {
		view.Paid, view.Bet, view.AllIn, view.Did = p.paid, p.bet, p.behind() == 0, p.lastStep
	}
	return view
}

// OwnView turns up the player's own two cards.
func (r Rules) OwnView(s *State, player games.PlayerID, chance games.Chance) View {
	view, seat := r.View(s, player), s.hand.seatOf(player)
	if seat == 0 || view.YourCards != nil {
		return view
	}
	view.YourCards = s.hand.cardsAt(chance, s.hand.players[seat].places...)
	for i, shown := range view.Seats {
		if shown.Player == player && shown.DealtIn {
			view.Seats[i].Cards = view.YourCards
		}
	}
	return view
}
