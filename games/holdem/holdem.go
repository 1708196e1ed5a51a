// Package holdem is no-limit Texas Hold'em for two to nine, for chips or as a one-table tournament.
//
// Its decks are sealed, so a card that was not shown at the table is never disclosed. The state names a hole card only by its place in the deal.
package holdem

import (
	"embed"
	"io/fs"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/cards"
)

// Kind is the game's name in the catalog.
const Kind = "holdem"

// Rules is no-limit Texas Hold'em.
type Rules struct{}

const (
	maxSeats    = 9
	maxBigBlind = 10_000_00
	// These are in big blinds.
	usualBuyIn = 100
	leastBuyIn = 2
	mostBuyIn  = 10_000
)

// Options set out a table.
type Options struct {
	Seats        int         `json:"seats" enum:"2,3,4,5,6,7,8,9" default:"6" doc:"How many can play."`
	BigBlind     games.Cents `json:"big_blind" minimum:"2" maximum:"1000000" default:"100" doc:"In cents, and even. The small blind is half of it."`
	BuyIn        games.Cents `json:"buy_in,omitzero" doc:"The cents that a player brings to the table. Left out, it is 100 big blinds."`
	TurnSeconds  int         `json:"turn_seconds" minimum:"2" maximum:"120" default:"30" doc:"How long a player has for each decision."`
	PauseSeconds int         `json:"pause_seconds" minimum:"0" maximum:"10" default:"4" doc:"The pause before each hand."`
	Listed       bool        `json:"listed" doc:"Show the table in the lobby while it has a free seat."`
	Tournament   bool        `json:"tournament" doc:"Play for places. Everyone gets one stack from a purse, and the blinds rise."`
	LevelHands   int         `json:"level_hands" minimum:"1" maximum:"100" default:"10" doc:"In a tournament, the blinds rise after this many hands."`
}

// Action is the type of a move.
type Action string

// The moves.
const (
	Sit    Action = games.Sit
	Leave  Action = games.Leave
	Fold   Action = "fold"
	Check  Action = "check"
	Call   Action = "call"
	Raise  Action = "raise"
	TopUp  Action = "top_up"
	SitOut Action = "sit_out"
	Show   Action = "show"
	Start  Action = "start"
	Deal   Action = "deal"
)

// Move is an order from a player or the house.
type Move struct {
	Type       Action      `json:"type"`
	To         games.Cents `json:"to,omitzero" doc:"What the player's bet in this round of betting comes to, after the raise."`
	ClientSeed string      `json:"client_seed,omitzero" doc:"Your share of the next hand's shuffle: fresh and unpredictable."`
}

var about = games.About{
	Kind: Kind, Version: 1, Title: "Hold'em",
	Summary: "No-limit Texas Hold'em for two to nine. Every card that is shown is proved, and a folded hand is never shown.",
	Moves: games.SeatedMoves(
		"Free your seat, and take your stack back to your wallet. A hand that you hold is folded when its turn comes.",
		"Check, or else fold, for the player whose time is up.",
		games.MoveType{Type: string(Check), Summary: "Pass, when there is nothing to call."},
		games.MoveType{Type: string(Call), Summary: "Match the bet, or go all-in for less."},
		games.MoveType{Type: string(Raise), Summary: "Bet or raise. The list of moves has the smallest raise, and all-in.", Required: []string{"to"}},
		games.MoveType{Type: string(Fold), Summary: "Give up the hand."},
		games.MoveType{Type: string(TopUp), Summary: "While you hold no hand, bring your stack up to the buy-in, as far as your wallet goes.", AnyTime: true},
		games.MoveType{Type: string(SitOut), Summary: "Miss the coming hands. Play sit to come back.", AnyTime: true},
		games.MoveType{Type: string(Show), Summary: "In the pause after a hand, show your cards to everyone.", AnyTime: true},
		games.MoveType{Type: string(Start), Summary: "Begin a tournament without waiting for the last seat to be taken.", AnyTime: true},
		games.MoveType{Type: string(Deal), Summary: "Deal the next hand.", House: true},
	),
}

// About describes the game.
func (Rules) About() games.About { return about }

// Defaults is an unlisted table for six, with blinds of 0.50 and 1.00.
func (Rules) Defaults() Options {
	return Options{Seats: 6, BigBlind: 1_00, TurnSeconds: 30, PauseSeconds: 4, LevelHands: 10}
}

// New sets out empty seats.
func (Rules) New(o Options) (*State, error) {
	roster, err := games.NewRoster(o.Seats, maxSeats, o.TurnSeconds, o.Listed)
	roster.Tournament = o.Tournament
	if o.BuyIn == 0 {
		o.BuyIn = usualBuyIn * o.BigBlind
	}
	switch {
	case err != nil:
		return nil, err
	case o.BigBlind < 2 || o.BigBlind > maxBigBlind || o.BigBlind%2 != 0:
		return nil, games.Invalid("invalid_option", "The big blind is an even number of cents, from 2 to %d.", maxBigBlind)
	case o.BuyIn < leastBuyIn*o.BigBlind || o.BuyIn > mostBuyIn*o.BigBlind:
		return nil, games.Invalid("invalid_option", "The buy-in is given in cents. With this big blind it is from %d to %d.", leastBuyIn*o.BigBlind, mostBuyIn*o.BigBlind)
	case o.PauseSeconds < 0 || o.PauseSeconds > 10:
		return nil, games.Invalid("invalid_option", "The pause between hands lasts 0 to 10 seconds.")
	case o.LevelHands < 1 || o.LevelHands > 100:
		return nil, games.Invalid("invalid_option", "The blinds rise every 1 to 100 hands.")
	}
	return &State{options: o, roster: roster}, nil
}

// Roster says who sits where.
func (Rules) Roster(s *State) games.Roster { return s.roster }

// Deals counts the hands that have begun.
func (Rules) Deals(s *State) (begun, size int) { return s.hand.number, cards.PerDeck }

// Decks lets a test stack the deck.
func (Rules) Decks(*State) int { return 1 }

// Due is the end of a turn, or of the pause before a hand.
func (Rules) Due(s *State) (games.Appointment[Move], bool) {
	if s.hand.inPlay {
		return games.ClockDue(s.roster, Move{Type: games.TimeOut})
	}
	return games.ClockDue(s.roster, Move{Type: Deal})
}

// Status has no score, since the house takes no part in a hand. Each player's own result is in the roster.
// A tournament is one contest from its first hand to its last, and so has no rounds.
func (Rules) Status(s *State) games.Status {
	if s.roster.Tournament {
		return games.Status{Over: s.over, Variant: "tournament"}
	}
	return games.Status{Over: s.over, Variant: "cash", Rounds: s.finishedHands}
}

// Transfer moves chips between a wallet and the table. A tournament has neither of these facts.
func (Rules) Transfer(f Fact) (games.Transfer, bool) {
	switch f.Type {
	case BoughtIn:
		return games.Transfer{Player: f.Player, Change: -f.Cents}, true
	case CashedOut:
		return games.Transfer{Player: f.Player, Change: f.Cents}, true
	}
	return games.Transfer{}, false
}

// AtStake is a player's stack, with what they have paid into the hand in play.
func (Rules) AtStake(s *State, player games.PlayerID) (stake games.Cents) {
	if s.roster.Tournament {
		return 0
	}
	if seat := s.hand.seatOf(player); s.hand.inPlay {
		stake = s.hand.players[seat].paid
	}
	return stake + s.seats[s.roster.SeatOf(player)].stack
}

// Void calls off the hand in play, and gives everyone their chips back. Finished hands stand.
func (Rules) Void(s *State) ([]Fact, error) {
	t := table{State: *s}
	t.callOffHand()
	t.freeEverySeat()
	return t.facts, nil
}

// Moves lists what a player can do now. The moves of a turn come first.
func (Rules) Moves(s *State, who games.Seat) (moves []Move) {
	seat := s.roster.SeatOf(who.Player)
	if seat == 0 {
		if s.roster.Offers(who.Player) && s.checkBuyIn(who) == nil {
			return []Move{{Type: Sit}}
		}
		return nil
	}
	if s.hand.turn == seat {
		moves = s.hand.choices()
	}
	offer := func(action Action, refusal error) {
		if refusal == nil {
			moves = append(moves, Move{Type: action})
		}
	}
	offer(Start, s.checkStart(who.Player))
	offer(Show, s.checkShow(who.Player))
	offer(TopUp, s.checkTopUp(seat, who))
	if s.seats[seat].sittingOut {
		return append(moves, Move{Type: Sit}, Move{Type: Leave})
	}
	return append(moves, Move{Type: SitOut}, Move{Type: Leave})
}

//go:embed board
var boardFiles embed.FS

// Board is the table's page.
func (Rules) Board() fs.FS {
	board, _ := fs.Sub(boardFiles, "board") // fails only for a malformed name
	return board
}
