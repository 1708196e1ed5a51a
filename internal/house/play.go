package house

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"slices"

	"github.com/baize/baize/events"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/dealer"
	"github.com/baize/baize/internal/problem"
	"github.com/baize/baize/internal/replay"
)

// Move is a player's order in a game.
type Move struct {
	Game   games.ID
	Player games.PlayerID
	Move   json.RawMessage
	// IfVersion, unless nil, lists the versions at which the player wants the move made.
	IfVersion []int
	Key       *events.Request
}

// Play makes a move.
func (h *House) Play(ctx context.Context, m Move) (replay.Game, error) {
	return h.submitForGame(ctx, m.Key, m.Game, func(t *term) (*table, error) {
		game, err := t.game(m.Game)
		switch {
		case err != nil:
			return nil, err
		case !replay.Plays(game.Game, m.Player) && game.Over():
			return nil, problem.New(http.StatusForbidden, "not_your_game", "This is another player's game.")
		case !replay.Plays(game.Game, m.Player):
			return nil, problem.NoGame
		}
		wallet, err := t.walletInGoodStanding(m.Player)
		if err != nil {
			return nil, err
		}
		if m.IfVersion != nil && !slices.Contains(m.IfVersion, game.Version()) {
			return nil, problem.New(http.StatusPreconditionFailed, "version_mismatch",
				"The game has moved on to version %d. Look at it again before you move.", game.Version())
		}
		err = t.deal(game, &events.Event{Type: events.Moved, By: events.Actor(m.Player), Move: m.Move, Request: m.Key})
		if refusal, ok := problem.Of(err); ok && refusal.Status == http.StatusConflict {
			seat := games.Seat{Player: m.Player, Balance: wallet.Balance}
			if game.Practice() {
				seat.Balance = game.Balance()
			}
			refusal.Moves = append([]json.RawMessage{}, replay.Show(game.Game, seat).Moves...)
			return nil, refusal
		}
		return game, err
	})
}

// submitForGame submits a request whose answer is the game that it advanced.
func (h *House) submitForGame(
	ctx context.Context, key *events.Request, named games.ID, decide func(*term) (*table, error),
) (replay.Game, error) {
	var answer replay.Game
	done, err := h.submit(ctx, request{key: key, game: named, decide: func(t *term) error {
		game, err := decide(t)
		if err == nil {
			answer = replay.Show(game.Game, games.Seat{Player: game.Last.By.Player(), Balance: game.Balance()})
		}
		return err
	}})
	switch {
	case err != nil:
		return replay.Game{}, err
	case done.earlier != nil:
		return h.Reader.Answer(done.earlier)
	}
	if answer.Receipt.Checkpoint = done.checkpoint; answer.Version > 1 {
		h.Metrics.Moves.WithLabelValues(answer.Kind).Inc()
	}
	return answer, nil
}

// deal has the dealer carry out an order, and records the event.
func (t *term) deal(game *table, order *events.Event) error {
	// The owner's wallet lists their live games, so it is needed even where no chips move.
	if !game.Public() {
		if _, err := t.wallet(game.Player()); err != nil {
			return err
		}
	}
	order.At = t.now
	if err := game.Deal(order, t.balance); err != nil {
		if missing, ok := errors.AsType[*dealer.MissingWalletsError](err); ok {
			return &cold{players: missing.Players}
		}
		return err
	}
	t.record(order)
	game.noteRequest(order)
	t.games.put(game.ID(), game, order.Seq)
	if order.Type != events.Started && !game.Over() {
		return nil
	}
	if game.Over() {
		t.finished = append(t.finished, game.ID())
	}
	live := &t.public
	if !game.Public() {
		live = &t.wallets.change(game.Player(), order.Seq).Live
	}
	if *live = slices.DeleteFunc(*live, func(id games.ID) bool { return id == game.ID() }); !game.Over() {
		*live = append(*live, game.ID())
	}
	return nil
}
