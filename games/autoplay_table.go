package games

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"time"
)

// botTable is a Seated game with a bot in every seat.
type botTable[O, S, M, F, V any] struct {
	*kind[O, S, M, F, V]
	bot   Botted[M, V]
	state *S
	turn  Turn
	// secrets has each Secret move by its version.
	secrets map[int]json.RawMessage
}

// withSecrets is the chance of a simulation, from which the rules can read Secret moves.
type withSecrets struct {
	Chance
	secrets map[int]json.RawMessage
}

func (c withSecrets) Secret(version int) ([]byte, error) { return c.secrets[version], nil }

func botSeat(number int) Seat {
	return Seat{Player: PlayerID(fmt.Sprint("bot-", number)), Balance: math.MaxInt64 / 2}
}

// playTable plays one game. If there were stakes, its status sums all the seats, and otherwise it is that of the first seat.
func (k *kind[O, S, M, F, V]) playTable(options O, bot Botted[M, V], chance Chance, rounds int) (Status, error) {
	state, err := k.rules.New(options)
	if err != nil {
		return Status{}, err
	}
	t := botTable[O, S, M, F, V]{kind: k, bot: bot, state: state, secrets: map[int]json.RawMessage{}}
	t.turn = Turn{Seat: botSeat(1), Chance: withSecrets{chance, t.secrets}, At: time.Unix(0, 0), ClientSeed: "simulation", Version: 1}
	err = t.accept(k.rules.(Opener[S, F]).Open(state, t.turn))
	var sit M
	_ = Decode([]byte(`{"type":"`+Sit+`"}`), &sit) // the catalog's check requires that move
	for number := 2; err == nil && k.seated.Roster(state).Open(); number++ {
		err = t.play(botSeat(number), sit)
	}
	for err == nil {
		if status := k.rules.Status(state); status.Over || status.Rounds >= rounds || status.Rounds > 0 && t.turn.Version >= maxBotMoves {
			return t.sum(status), nil
		}
		err = t.step()
	}
	return Status{}, err
}

// step makes the move of the first bot that has one, or else lets the clock run out.
func (t *botTable[O, S, M, F, V]) step() error {
	if t.turn.Version >= maxBotMoves {
		return fmt.Errorf("no end after %d moves", maxBotMoves)
	}
	for _, sitter := range t.seated.Roster(t.state).Sitters() {
		seat := Seat{Player: sitter.Player, Balance: t.turn.Balance}
		moves := t.rules.Moves(t.state, seat)
		if sitter.Seat == 0 || len(moves) < 2 { // the one move would be to leave
			continue
		}
		view := t.rules.View(t.state, seat.Player)
		if t.private != nil {
			view = t.private.OwnView(t.state, seat.Player, t.turn.Chance)
		}
		if t.judged != nil {
			moves = t.judged.OwnMoves(view, moves)
		}
		if move := t.bot.Bot(view, moves); !isZero(move) {
			return t.play(seat, move)
		}
	}
	if hosted, ok := t.rules.(Hosted[S, M]); ok {
		if due, ok := hosted.Due(t.state); ok {
			t.turn.At = due.At
			return t.play(Seat{Balance: t.turn.Balance}, due.Move)
		}
	}
	return errors.New("no seat has a move, and no clock is running")
}

func (t *botTable[O, S, M, F, V]) play(seat Seat, move M) error {
	t.turn.Seat, t.turn.ByHouse = seat, seat.Player == ""
	if t.about.hasSecretMoves() {
		whole := encode(move)
		if shape, _ := t.about.typeOfMove(whole); shape.Secret {
			t.secrets[t.turn.Version], move = whole, conceal[M](whole)
		}
	}
	return t.accept(t.rules.Decide(t.state, move, t.turn))
}

func (t *botTable[O, S, M, F, V]) accept(facts []F, err error) error {
	for _, fact := range facts {
		t.rules.Evolve(t.state, fact)
	}
	t.turn.Version++
	return err
}

func (t *botTable[O, S, M, F, V]) sum(status Status) Status {
	sitters := t.seated.Roster(t.state).Sitters()
	status.Score, status.Wagered = 0, 0
	for _, sitter := range sitters {
		status.Score += sitter.Score
		status.Wagered += sitter.Wagered
	}
	if status.Wagered == 0 {
		status.Score, status.Result = sitters[0].Score, sitters[0].Result()
	}
	return status
}
