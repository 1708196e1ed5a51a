package games

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"time"

	jsonv2 "github.com/go-json-experiment/json"
)

// Autoplay lets a game's bot play one game by the real rules, with no JSON in between, from a
// wallet that cannot run out. At a table it plays every seat. It stops early once the given number of rounds is settled.
type Autoplay func(chance Chance, rounds int) (Status, error)

// maxBotMoves stops a faulty bot that never ends its game.
const maxBotMoves = 10_000

func (k *kind[O, S, M, F, V]) Autoplay(text json.RawMessage) (Autoplay, error) {
	rules := k.rules
	bot, ok := rules.(Botted[M, V])
	if !ok {
		return nil, Invalid("no_bot", "%s has no bot.", k.about.Title)
	}
	opener, _ := rules.(Opener[S, F])
	sprinter, _ := rules.(Sprinter[S])
	options, err := k.options(text)
	if err == nil {
		_, err = rules.New(options)
	}
	if k.seated != nil {
		return func(chance Chance, rounds int) (Status, error) { return k.playTable(options, bot, chance, rounds) }, err
	}
	return func(chance Chance, rounds int) (Status, error) {
		state, err := rules.New(options)
		turn := Turn{Seat: Seat{Player: "bot", Balance: math.MaxInt64 / 2}, Chance: chance}
		if err == nil && sprinter != nil {
			err = sprinter.Sprint(state, turn, rounds)
		}
		var facts []F
		if err == nil && sprinter == nil && opener != nil {
			facts, err = opener.Open(state, turn)
		}
		for moves := 0; err == nil && moves < maxBotMoves; moves++ {
			for i := range facts {
				rules.Evolve(state, facts[i])
			}
			if status := rules.Status(state); status.Over || status.Rounds >= rounds {
				return status, nil
			}
			turn.Elapsed += time.Second
			facts, err = rules.Decide(state, bot.Bot(rules.View(state, turn.Player), rules.Moves(state, turn.Seat)), turn)
		}
		if err == nil {
			err = fmt.Errorf("no end after %d moves", maxBotMoves)
		}
		return Status{}, fmt.Errorf("the bot of %s: %w", k.about.Title, err)
	}, err
}

// BotMove calls k.BotMove. It is kept for games that were written against an earlier release.
func BotMove(k Kind, view json.RawMessage, moves []json.RawMessage) (json.RawMessage, bool) {
	return k.BotMove(view, moves)
}

func (k *kind[O, S, M, F, V]) BotMove(shown json.RawMessage, listed []json.RawMessage) (json.RawMessage, bool) {
	bot, ok := k.rules.(Botted[M, V])
	var view V
	if !ok || jsonv2.Unmarshal(shown, &view) != nil {
		return nil, false
	}
	var moves []M
	hasChoice := len(listed) > 1 // even a seat that sits out, which can sit again or leave
	for _, text := range listed {
		move, shape, err := k.read(text)
		if err != nil {
			return nil, false
		}
		moves = append(moves, move)
		hasChoice = hasChoice || k.seated == nil || shape.Type != Sit && shape.Type != Leave
	}
	if !hasChoice {
		return nil, false
	}
	move := bot.Bot(view, moves)
	return encode(move), !isZero(move)
}

func isZero[Move any](move Move) bool { return reflect.ValueOf(move).IsZero() }
