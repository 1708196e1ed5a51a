package main

import (
	"fmt"
	"slices"

	"github.com/baize/baize/games"
)

// Dice is Under and Over Seven. The player calls the sum of two dice, for up to ten rolls.
type Dice struct{}

// Options are chosen when a game starts.
type Options struct {
	Stake games.Cents `json:"stake_cents" enum:"100,1000"`
}

// Move is an order from the player.
type Move struct {
	Type string `json:"type"`
	Call string `json:"call,omitzero" enum:"under,seven,over"`
}

// Fact is one thing that happened. Cents is the change to the wallet.
type Fact struct {
	Type  string      `json:"type" enum:"rolled,left"`
	Dice  []int       `json:"dice,omitzero"`
	Cents games.Cents `json:"cents,omitzero"`
}

// View is the table as the player sees it.
type View struct {
	Dice      []int       `json:"dice" doc:"The last roll."`
	RollsLeft int         `json:"rolls_left"`
	Net       games.Cents `json:"net_cents"`
}

// State is what the facts add up to.
type State struct {
	Options
	dice  []int
	rolls int
	net   games.Cents
	over  bool
}

const rollsInAGame = 10

var calls = []string{"under", "seven", "over"}

// About implements games.Rules. Each call returns 30 stakes in 36 rolls.
func (Dice) About() games.About {
	return games.About{
		Kind: "dice", Version: 1, Title: "Under and Over", Summary: "Call two dice under seven, over seven, or seven.",
		Edges: map[string]float64{"standard": 16.67},
		Moves: []games.MoveType{
			{Type: "roll", Summary: "Stake on a call. Under and over pay 1 to 1, and seven 4 to 1.", Required: []string{"call"}},
			{Type: games.Leave, Summary: "End the game."},
		},
	}
}

// Defaults implements games.Rules.
func (Dice) Defaults() Options { return Options{Stake: 1_00} }

// New implements games.Rules.
func (Dice) New(options Options) (*State, error) {
	if options.Stake != 1_00 && options.Stake != 10_00 {
		return nil, games.Invalid("invalid_option", "The stake is 100 or 1000 cents.")
	}
	return &State{Options: options}, nil
}

// Decide implements games.Rules.
func (Dice) Decide(s *State, move Move, turn games.Turn) ([]Fact, error) {
	if move.Type == games.Leave {
		return []Fact{{Type: "left"}}, nil
	}
	if !slices.Contains(calls, move.Call) {
		return nil, games.Invalid("invalid_call", "Call under, seven or over.")
	}
	if err := turn.Afford(s.Stake); err != nil {
		return nil, err
	}
	// Every refusal is behind us, so it is safe to look.
	die := func(n int) int { return 1 + turn.Chance.At(fmt.Sprint("die ", n), 6, 0) }
	first, second := die(2*s.rolls), die(2*s.rolls+1)
	return []Fact{{Type: "rolled", Dice: []int{first, second}, Cents: s.Stake * stakesWon(move.Call, first+second)}}, nil
}

func stakesWon(call string, sum int) games.Cents {
	switch {
	case call == "seven" && sum == 7:
		return 4
	case call == "under" && sum < 7, call == "over" && sum > 7:
		return 1
	}
	return -1
}

// Evolve implements games.Rules.
func (Dice) Evolve(s *State, fact Fact) {
	if fact.Type == "rolled" {
		s.dice = fact.Dice
		s.rolls++
		s.net += fact.Cents
	}
	s.over = fact.Type == "left" || s.rolls == rollsInAGame
}

// Moves implements games.Rules.
func (Dice) Moves(s *State, seat games.Seat) (moves []Move) {
	if seat.Balance >= s.Stake {
		for _, call := range calls {
			moves = append(moves, Move{Type: "roll", Call: call})
		}
	}
	return append(moves, Move{Type: games.Leave})
}

// View implements games.Rules.
func (Dice) View(s *State, _ games.PlayerID) View {
	return View{Dice: s.dice, RollsLeft: rollsInAGame - s.rolls, Net: s.net}
}

// Status implements games.Rules.
func (Dice) Status(s *State) games.Status {
	return games.Status{
		Over: s.over, Result: games.ResultOf(s.net), Score: int64(s.net), Ranked: s.rolls > 0, Variant: "standard",
		Rounds: s.rolls, Wagered: s.Stake * games.Cents(s.rolls),
	}
}

// Transfer implements games.Banked.
func (Dice) Transfer(fact Fact) (games.Transfer, bool) {
	return games.Transfer{Change: fact.Cents}, fact.Cents != 0
}

// AtStake implements games.Banked. A roll is settled in the move that stakes it.
func (Dice) AtStake(*State, games.PlayerID) games.Cents { return 0 }

// Void implements games.Banked.
func (Dice) Void(*State) ([]Fact, error) { return []Fact{{Type: "left"}}, nil }

// Bot implements games.Botted. No call is better than another.
func (Dice) Bot(_ View, moves []Move) Move { return moves[0] }
