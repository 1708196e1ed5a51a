// Package highlow is the worked example of docs/adding-a-game.md. The player bets, sees one card,
// and calls whether a second, face down, is higher or lower. A right call wins 3 for 10, and a tie loses.
package highlow

import (
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/cards"
)

// Options are chosen when a game starts.
type Options struct {
	Stake games.Cents `json:"stake_cents" enum:"1000,5000"`
}

// Move is an order from the player.
type Move struct {
	Type string `json:"type"`
}

// Fact is one thing that happened. Cents is the change to the wallet.
type Fact struct {
	Type  string      `json:"type" enum:"bet_placed,card_shown,hole_shown,settled,stake_returned"`
	Card  cards.Card  `json:"card,omitzero"`
	Cents games.Cents `json:"cents,omitzero"`
}

// View is the table as the player sees it.
type View struct {
	Cards   []cards.Card `json:"cards"`
	AtStake games.Cents  `json:"at_stake_cents"`
	Net     games.Cents  `json:"net_cents"`
}

// State has only what has been shown: the hole card is cards.Hidden until a fact names it.
type State struct {
	Options
	up, hole              cards.Card
	atStake, wagered, net games.Cents
	over                  bool
}

// The places of the two cards in the shuffle.
const upPlace, holePlace = 0, 1

// Rules implements games.Rules.
type Rules struct{}

// About implements games.Rules. The better call wins 480 times in 663, so the house keeps 1 in 17.
func (Rules) About() games.About {
	return games.About{
		Kind: "highlow", Version: 1, Title: "Higher or Lower", Summary: "Call the card that lies face down.",
		Edges: map[string]float64{"standard": 5.88},
		Moves: []games.MoveType{
			{Type: "bet", Summary: "Pay the stake and see the first card."},
			{Type: "higher", Summary: "Call the second card higher. Aces are low."},
			{Type: "lower", Summary: "Call the second card lower."},
			{Type: games.Leave, Summary: "End the game, and give up any stake."},
		},
	}
}

// Defaults implements games.Rules.
func (Rules) Defaults() Options { return Options{Stake: 10_00} }

// New implements games.Rules.
func (Rules) New(options Options) (*State, error) {
	if options.Stake != 10_00 && options.Stake != 50_00 {
		return nil, games.Invalid("invalid_option", "The stake is 1000 or 5000 cents.")
	}
	return &State{Options: options}, nil
}

// Decide implements games.Rules.
func (Rules) Decide(s *State, move Move, turn games.Turn) ([]Fact, error) {
	switch {
	case move.Type == games.Leave:
		return []Fact{{Type: "settled"}}, nil
	case move.Type == "bet" && s.atStake > 0:
		return nil, games.Refuse("already_bet", "You have bet. Call higher or lower.")
	case move.Type == "bet":
		if err := turn.Afford(s.Stake); err != nil {
			return nil, err
		}
		return []Fact{{Type: "bet_placed", Cents: -s.Stake}, {Type: "card_shown", Card: cards.At(turn.Chance, 1, upPlace)}}, nil
	case s.atStake == 0:
		return nil, games.Refuse("no_bet", "Bet before you call.")
	}
	// Every refusal is behind us, so it is safe to look.
	hole, settled := cards.At(turn.Chance, 1, holePlace), Fact{Type: "settled"}
	if move.Type == "higher" && hole.Rank() > s.up.Rank() || move.Type == "lower" && hole.Rank() < s.up.Rank() {
		settled.Cents = s.Stake * 13 / 10 // both stakes divide exactly
	}
	return []Fact{{Type: "hole_shown", Card: hole}, settled}, nil
}

// Evolve implements games.Rules.
func (Rules) Evolve(s *State, fact Fact) {
	switch fact.Type {
	case "bet_placed":
		s.atStake = -fact.Cents
	case "card_shown":
		s.up = fact.Card
	case "hole_shown":
		s.hole = fact.Card
	case "settled":
		s.wagered, s.net, s.atStake, s.over = s.atStake, fact.Cents-s.atStake, 0, true
	case "stake_returned":
		s.atStake, s.over = 0, true
	}
}

// Moves implements games.Rules.
func (Rules) Moves(s *State, seat games.Seat) []Move {
	switch {
	case s.over:
		return nil
	case s.atStake > 0:
		return []Move{{"higher"}, {"lower"}, {games.Leave}}
	case seat.Balance >= s.Stake:
		return []Move{{"bet"}, {games.Leave}}
	}
	return []Move{{games.Leave}}
}

// View implements games.Rules.
func (Rules) View(s *State, _ games.PlayerID) View {
	return View{Cards: []cards.Card{s.up, s.hole}, AtStake: s.atStake, Net: s.net}
}

// Status implements games.Rules.
func (Rules) Status(s *State) games.Status {
	return games.Status{
		Over: s.over, Result: games.ResultOf(s.net), Score: int64(s.net), Wagered: s.wagered, Ranked: s.wagered > 0, Variant: "standard",
	}
}

// An ability is found by its methods, so a slip in a signature would otherwise lose it in silence.
var _ interface {
	games.Banked[State, Fact]
	games.Dealt[State]
	games.Botted[Move, View]
} = Rules{}

// Transfer implements games.Banked.
func (Rules) Transfer(fact Fact) (games.Transfer, bool) {
	return games.Transfer{Change: fact.Cents}, fact.Cents != 0
}

// AtStake implements games.Banked.
func (Rules) AtStake(s *State, _ games.PlayerID) games.Cents { return s.atStake }

// Void implements games.Banked.
func (Rules) Void(s *State) ([]Fact, error) {
	return []Fact{{Type: "stake_returned", Cents: s.atStake}}, nil
}

// Decks implements games.Dealt.
func (Rules) Decks(*State) int { return 1 }

// Bot implements games.Botted.
func (Rules) Bot(view View, moves []Move) Move {
	if view.AtStake > 0 && view.Cards[0].Rank() > 7 {
		return Move{"lower"}
	}
	return moves[0]
}
