package holdem

import (
	"slices"
	"time"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/cards"
)

// FactType says what a Fact records.
type FactType string

// The types of fact.
const (
	Sat               FactType = "sat"
	BoughtIn          FactType = "bought_in"
	StackGiven        FactType = "stack_given"
	SatOut            FactType = "sat_out"
	CameBack          FactType = "came_back"
	CashedOut         FactType = "cashed_out"
	Left              FactType = "left"
	TournamentStarted FactType = "tournament_started"
	Placed            FactType = "placed"
	ClockSet          FactType = "clock_set"
	TimedOut          FactType = "timed_out"
	HandBegun         FactType = "hand_begun"
	CardsDealt        FactType = "cards_dealt"
	BlindPosted       FactType = "blind_posted"
	Folded            FactType = "folded"
	Checked           FactType = "checked"
	Called            FactType = "called"
	Raised            FactType = "raised"
	BoardDealt        FactType = "board_dealt"
	CardsShown        FactType = "cards_shown"
	BetReturned       FactType = "bet_returned"
	PotWon            FactType = "pot_won"
	HandEnded         FactType = "hand_ended"
	HandCalledOff     FactType = "hand_called_off"
	TableClosed       FactType = "table_closed"
)

// Fact is one thing that happened. Everyone is given it, so it has no card that is still hidden.
type Fact struct {
	Type     FactType       `json:"type" enum:"sat,bought_in,stack_given,sat_out,came_back,cashed_out,left,tournament_started,placed,clock_set,timed_out,hand_begun,cards_dealt,blind_posted,folded,checked,called,raised,board_dealt,cards_shown,bet_returned,pot_won,hand_ended,hand_called_off,table_closed"`
	Seat     int            `json:"seat,omitzero" doc:"From 1. As a hand begins, it is the button's."`
	Player   games.PlayerID `json:"player,omitzero"`
	Cents    games.Cents    `json:"cents,omitzero" doc:"The chips that moved. As a hand begins, it is the big blind."`
	To       games.Cents    `json:"to,omitzero" doc:"What a raise brings the bet to."`
	Places   []int          `json:"places,omitzero" doc:"Where a seat's cards lie in the order of dealing."`
	Cards    []cards.Card   `json:"cards,omitzero"`
	Place    int            `json:"place,omitzero" doc:"Where a player finished in a tournament."`
	Deadline time.Time      `json:"deadline,omitzero" doc:"When the turn or the pause ends. A clock that is set without one is stopped."`
}

// State is everything that has been shown at a table.
type State struct {
	options Options
	roster  games.Roster
	// seats are by number. Seat 0 is nobody's, and stays empty.
	seats [maxSeats + 1]seat
	// hand is the one in play, or else the last.
	hand          hand
	finishedHands int
	over          bool
}

// seat is what a player keeps from hand to hand.
type seat struct {
	stack      games.Cents
	sittingOut bool
	// missedHands and timeOuts count how many there have been in a row.
	missedHands, timeOuts int
}

// Copy is an assignment, since Evolve replaces a list and never writes to one.
func (Rules) Copy(s *State) *State { return new(*s) }

// Evolve applies a fact.
func (Rules) Evolve(s *State, f Fact) {
	seated, holder := &s.seats[f.Seat], s.holder(f.Seat)
	switch f.Type {
	case Sat:
		s.roster.Sit(f.Player, f.Seat, "")
		*seated = seat{}
	case BoughtIn, StackGiven:
		seated.stack += f.Cents
	case CashedOut:
		if f.Seat != 0 {
			seated.stack -= f.Cents
		}
	case SatOut:
		seated.sittingOut = true
		holder.away = s.roster.Tournament
	case CameBack:
		seated.sittingOut, seated.timeOuts, holder.away = false, 0, false
	case Left:
		s.evolveLeft(f)
	case TournamentStarted:
		s.roster.Closed = true
	case Placed:
		s.roster.Finish(f.Player, f.Place)
	case ClockSet:
		s.hand.turn, s.roster.Deadline = f.Seat, f.Deadline
	case TimedOut:
		seated.timeOuts++
		holder.timedOut = true
	case TableClosed:
		s.over, s.roster.Deadline = true, time.Time{}
	default:
		s.evolveHand(f)
	}
}

// holder gives the part in the hand of whoever sits in a seat now. If they have none, writing to the result changes nothing.
func (s *State) holder(seat int) *player {
	if p := &s.hand.players[seat]; p.id != "" && !p.gone {
		return p
	}
	return new(player)
}

func (s *State) evolveLeft(f Fact) {
	if s.hand.seatOf(f.Player) != 0 {
		s.roster.Leave(f.Player)
	} else {
		s.roster.Release(f.Player)
	}
	s.holder(f.Seat).gone = true
	s.seats[f.Seat] = seat{}
}

func (s *State) evolveHand(f Fact) {
	h := &s.hand
	p := &h.players[f.Seat]
	switch f.Type {
	case HandBegun:
		*h = hand{number: h.number + 1, inPlay: true, button: f.Seat, bigBlind: f.Cents, bet: f.Cents, fullRaise: f.Cents}
		for _, sitter := range s.roster.Sitters() {
			if sitter.Seat != 0 {
				s.seats[sitter.Seat].missedHands++
			}
		}
	case CardsDealt:
		seated := &s.seats[f.Seat]
		*p = player{id: f.Player, stack: seated.stack, places: f.Places, away: seated.sittingOut}
		seated.missedHands = 0
	case BlindPosted:
		s.pay(f.Seat, f.Cents)
		h.bigBlindSeat = f.Seat // it is posted last
	case Folded, Checked, Called, Raised:
		s.evolveTurn(f)
	case BoardDealt:
		h.board, h.steps = slices.Concat(h.board, f.Cards), append(slices.Clip(h.steps), Step{Type: f.Type, Cards: f.Cards})
		h.newRound()
	case CardsShown:
		p.shown = f.Cards
	case BetReturned, PotWon:
		p.won += f.Cents
		if !p.gone {
			s.seats[f.Seat].stack += f.Cents
		}
	case HandEnded:
		s.finishedHands++
		for _, p := range h.fromButton() {
			if !s.roster.Tournament {
				s.roster.Score(p.id, int64(p.won-p.paid), p.paid)
			}
		}
		h.inPlay, h.turn, s.roster.Deadline = false, 0, time.Time{}
	case HandCalledOff:
		*h = hand{number: h.number}
	}
}

func (s *State) evolveTurn(f Fact) {
	h := &s.hand
	p := &h.players[f.Seat]
	s.pay(f.Seat, f.Cents)
	if f.Type == Raised {
		h.fullRaise, h.bet = max(h.fullRaise, f.To-h.bet), f.To
	}
	if !p.timedOut && !p.gone {
		s.seats[f.Seat].timeOuts = 0
	}
	p.folded, p.acted, p.actedAt, p.timedOut, p.lastStep = f.Type == Folded, true, h.bet, false, f.Type
	h.turn, h.steps = 0, append(slices.Clip(h.steps), Step{Type: f.Type, Seat: f.Seat, To: f.To})
}

func (s *State) pay(seat int, cents games.Cents) {
	s.seats[seat].stack -= cents
	s.hand.players[seat].paid += cents
	s.hand.players[seat].bet += cents
}
