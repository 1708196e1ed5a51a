package house

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/dealer"
	"github.com/baize/baize/internal/limiter"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/internal/replay/history"
)

// Move is a player's order in a game.
type Move struct {
	Game   games.ID
	Player games.PlayerID
	Move   json.RawMessage
	// IfVersion, unless nil, lists the versions at which the player wants the move made.
	IfVersion []int
	Key       *event.Request
}

// IllegalMoveError is a move's refusal, with what could be played instead.
type IllegalMoveError struct {
	error
	Legal []json.RawMessage
}

func (e *IllegalMoveError) Unwrap() error { return e.error }

// Play makes a move.
func (h *House) Play(ctx context.Context, m Move) (replay.Game, error) {
	if err := checkSize("A move", m.Move); err != nil {
		return replay.Game{}, err
	}
	by := event.Actor(m.Player)
	return h.submitForGame(ctx, request{key: m.Key, game: m.Game, by: by}, func(t *term) (*liveGame, error) {
		game, err := t.game(m.Game)
		if err != nil {
			return nil, err
		}
		switch may := (replay.Viewer{Player: m.Player}).May(game.Access()); {
		case !may.See:
			return nil, replay.ErrNoGame
		case !may.Move:
			return nil, games.Forbidden.Refuse("not_your_game", "This is another player's game.")
		case h.aside.has(m.Game, by) && !bytes.Equal(m.Move, event.LeaveMove):
			return nil, errSetAside
		}
		wallet, err := t.walletInGoodStanding(m.Player)
		if err != nil {
			return nil, err
		}
		if m.IfVersion != nil && !slices.Contains(m.IfVersion, game.Version()) {
			return nil, games.Outdated.Refuse("version_mismatch",
				"The game has moved on to version %d. Look at it again before you move.", game.Version())
		}
		if game.Seated() && !game.Over() && !slices.Contains(wallet.Live, m.Game) {
			if err := h.checkRoomForGame(wallet); err != nil {
				return nil, err
			}
		}
		if err := cmp.Or(t.checkContest(game), t.resumeClock(game)); err != nil {
			return nil, err
		}
		err = t.deal(game, &event.Event{Type: event.Moved, By: by, Move: m.Move, Request: m.Key})
		if games.RefusedForNow(err) {
			seat := games.Seat{Player: m.Player, Balance: wallet.Balance}
			if game.FromPurse() {
				seat.Balance = game.Balance()
			}
			return nil, &IllegalMoveError{err, replay.LegalMoves(game.Game, seat)}
		}
		return game, err
	})
}

// MaxMoveBytes is the longest JSON of a move or of a game's options, which the writer has to read.
const MaxMoveBytes = 4 << 10

func checkSize(what string, text json.RawMessage) error {
	if len(text) > MaxMoveBytes {
		return games.TooLarge.Refuse("too_large", "%s cannot be over 4 KiB of JSON.", what)
	}
	return nil
}

// submitForGame submits a request whose answer is the game that it advanced. It is one job of its
// caller's, so nobody has more than a few requests waiting for the writer.
func (h *House) submitForGame(ctx context.Context, r request, decide func(*term) (*liveGame, error)) (replay.Game, error) {
	var copied *event.Game
	var answer replay.Game
	r.decide = func(t *term) error {
		game, err := decide(t)
		if err != nil {
			return err
		}
		copied = game.shown
		if copied == nil {
			answer, err = h.Reader.ShowMover(context.Background(), game.Game)
		}
		return err
	}
	return limiter.Do(ctx, func() (replay.Game, error) {
		done, err := h.submit(ctx, r)
		switch {
		case err != nil:
			return replay.Game{}, err
		case done.earlier != nil:
			return h.Reader.Answer(ctx, done.earlier)
		case copied != nil:
			answer, err = h.Reader.ShowMover(ctx, copied)
		}
		if errors.Is(err, limiter.ErrBusy) { // which would not say that the move was made
			err = games.ErrUnavailable
		}
		answer.Receipt.Checkpoint = done.checkpoint
		if answer.Version > 1 {
			h.Metrics.Moves.WithLabelValues(answer.Kind).Inc()
		}
		return answer, err
	})
}

// deal has the dealer carry out an order, and records the event.
func (t *term) deal(game *liveGame, order *event.Event) error {
	// A wallet lists its player's live games, so it is needed even where no chips move.
	concerned := game.Present()
	if mover := order.By.Player(); mover != "" && !game.Public() && !slices.Contains(concerned, mover) {
		concerned = append(concerned, mover)
	}
	if err := t.needWallets(concerned); err != nil {
		return err
	}
	order.At = t.now
	if err := game.Deal(order, t.balance); err != nil {
		if missing, ok := errors.AsType[*dealer.MissingWalletsError](err); ok {
			return &cold{players: missing.Players}
		}
		return err
	}
	// Whatever the views will ask of the rules is asked now, so that a fault stays out of the log.
	game.Status()
	game.Due()
	present := game.Present()
	game.shown, _ = game.Copy()
	if err := t.record(order); err != nil {
		return fmt.Errorf("%w: %w", errRulesFailed, err)
	}
	if game.shown != nil {
		t.writer.AddGame(game.shown)
	}
	game.noteRequest(order)
	t.games.put(game.ID(), game, order.Seq)
	t.changes = append(t.changes, history.Change{Event: order, Game: game.shown})
	t.taken = nil // from here on, a fault in the rules leaves the table whole
	if game.Over() {
		t.finished = append(t.finished, game.ID())
		t.house.aside.remove(game.ID())
	}
	if game.Entry() {
		t.countEntry(game)
	}
	if game.Public() && (order.Type == event.Started || game.Over()) {
		t.public = withGame(t.public, game.ID(), !game.Over())
	}
	for _, player := range concerned {
		wallet, _ := t.wallets.get(player)
		if isLive := slices.Contains(present, player); isLive != slices.Contains(wallet.Live, game.ID()) {
			t.wallets.change(player, order.Seq).Live = withGame(wallet.Live, game.ID(), isLive)
		}
	}
	return nil
}

// withGame puts a game that a list lacks into it, or takes one out.
func withGame(list []games.ID, id games.ID, in bool) []games.ID {
	if in {
		return append(list, id)
	}
	return slices.DeleteFunc(list, func(other games.ID) bool { return other == id })
}
