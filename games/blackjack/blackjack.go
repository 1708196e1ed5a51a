// Package blackjack is Blackjack against the dealer. One game is one shoe.
//
// The hole card is only a place in the shuffle until the hand ends, so the state never holds it.
package blackjack

import (
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/cards"
)

// Kind is this game's name in the catalog.
const Kind = "blackjack"

// Rules implements games.Rules.
type Rules struct{}

// Options choose the table.
type Options struct {
	Table string `json:"table" enum:"classic,vegas,vegas_h17" default:"classic" doc:"The house rules."`
}

// Action is a type of move.
type Action string

// The moves.
const (
	Bet       Action = "bet"
	Hit       Action = "hit"
	Stand     Action = "stand"
	Double    Action = "double"
	Split     Action = "split"
	Surrender Action = "surrender"
	Insure    Action = "insure"
	Decline   Action = "decline"
	Leave     Action = games.Leave
)

// Move is an order from the player.
type Move struct {
	Type  Action      `json:"type"`
	Cents games.Cents `json:"cents,omitzero" doc:"The stake of a bet."`
}

// About describes the game.
func (Rules) About() games.About {
	return games.About{
		Kind: Kind, Version: 1, Title: "Blackjack",
		Summary: "Get closer to 21 than the dealer without going over. One game is one shoe.",
		Edges:   map[string]float64{classic.name: classic.edge, vegas.name: vegas.edge, vegasH17.name: vegasH17.edge},
		Moves: []games.MoveType{
			{Type: string(Bet), Summary: "Stake chips and deal a hand.", Required: []string{"cents"}},
			{Type: string(Hit), Summary: "Take a card."},
			{Type: string(Stand), Summary: "Take no more cards."},
			{Type: string(Double), Summary: "Double the stake and take exactly one card."},
			{Type: string(Split), Summary: "Play two cards of one value as two hands."},
			{Type: string(Surrender), Summary: "Give up the hand for half the stake."},
			{Type: string(Insure), Summary: "Stake half the bet, at 2:1, that the dealer has a natural."},
			{Type: string(Decline), Summary: "Refuse insurance."},
			{Type: string(Leave), Summary: "Stand whatever is open and end the shoe."},
		},
	}
}

// Defaults is the classic table.
func (Rules) Defaults() Options { return Options{Table: classic.name} }

// New sets out a full shoe.
func (Rules) New(options Options) (*State, error) {
	if t := tableNamed(options.Table); t != nil {
		return &State{shoe: shoe{table: t}, box: box{phase: Betting}}, nil
	}
	return nil, games.Invalid("invalid_option", "There is no table %.40q. Choose classic, vegas or vegas_h17.", options.Table)
}

// Decks is the size of the shoe.
func (Rules) Decks(s *State) int { return s.table.decks }

// Status scores a shoe by the player's net winnings.
func (Rules) Status(s *State) games.Status {
	return games.Status{
		Over: s.over, Result: games.ResultOf(s.net), Score: int64(s.net), Ranked: s.rounds > 0, Variant: s.table.name,
		Rounds: s.rounds, Wagered: s.wagered,
	}
}

// Transfer takes a stake when it is placed and pays when a hand is settled.
func (Rules) Transfer(f Fact) (games.Transfer, bool) {
	switch f.Type {
	case BetPlaced, Doubled, HandSplit, Insured:
		return games.Transfer{Change: -f.Cents}, true
	case HandSettled, InsuranceSettled, StakeReturned:
		return games.Transfer{Change: f.Cents}, f.Cents != 0
	}
	return games.Transfer{}, false
}

// AtStake is the bets and insurance that have not been settled.
func (Rules) AtStake(s *State, _ games.PlayerID) games.Cents { return s.atStake() }

// Void returns what is at stake and ends the shoe.
func (r Rules) Void(s *State) ([]Fact, error) {
	var facts []Fact
	if stake := r.AtStake(s, ""); stake > 0 {
		facts = append(facts, Fact{Type: StakeReturned, Cents: stake})
	}
	return append(facts, Fact{Type: ShoeEnded}), nil
}

// points is what a card counts for, an ace as 1.
func points(card cards.Card) int { return int(min(card.Rank(), cards.Ten)) }
