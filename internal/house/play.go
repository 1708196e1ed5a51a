package house

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/replay"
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
	if err := CheckSize("A move", m.Move); err != nil {
		return replay.Game{}, err
	}
	by, viewer := event.Actor(m.Player), replay.Viewer{Player: m.Player}
	return h.submitForGame(ctx, request{key: m.Key, game: m.Game, by: by, viewer: viewer}, func(t *Term) (*LiveGame, error) {
		game, err := t.Game(m.Game)
		if err != nil {
			return nil, err
		}
		switch may := viewer.May(game.Access()); {
		case !may.See:
			return nil, replay.ErrNoGame
		case !may.Move:
			return nil, games.Forbidden.Refuse("not_your_game", "This is another player's game.")
		case h.aside.has(m.Game, by) && !bytes.Equal(m.Move, event.LeaveMove):
			return nil, errSetAside
		}
		wallet, err := t.WalletInGoodStanding(m.Player)
		if err != nil {
			return nil, err
		}
		if m.IfVersion != nil && !slices.Contains(m.IfVersion, game.Version()) {
			return nil, games.Outdated.Refuse("version_mismatch",
				"The game has moved on to version %d. Look at it again before you move.", game.Version())
		}
		if game.Mode == event.ModeSeated && !game.Over() && !slices.Contains(wallet.Live, m.Game) {
			if err := t.CheckRoomForGame(wallet); err != nil {
				return nil, err
			}
		}
		order := &event.Event{Type: event.Moved, By: by, Move: m.Move, Request: m.Key}
		// Deal checks the order too, but a feature's refusal must not list the moves that the game's rules would allow.
		if err := cmp.Or(t.check(order, game.Start), firstRefusal(h.moveChecks, game.Game), t.resumeClock(game)); err != nil {
			return nil, err
		}
		err = t.Deal(game, order)
		if games.RefusedForNow(err) {
			seat := games.Seat{Player: m.Player, Balance: wallet.Balance}
			if game.Mode.FromPurse() {
				seat.Balance = game.Balance()
			}
			if replay.HasHand(game.Game, m.Player) && !game.Over() {
				return nil, &IllegalMoveError{err, game.OwnMoves(seat)}
			}
			return nil, &IllegalMoveError{err, replay.LegalMoves(game.Game, seat)}
		}
		return game, err
	})
}

func firstRefusal[T any](checks []func(T) error, checked T) error {
	for _, check := range checks {
		if err := check(checked); err != nil {
			return err
		}
	}
	return nil
}

// PlayAsHouse makes a move of the house's own.
func (h *House) PlayAsHouse(ctx context.Context, id games.ID, move json.RawMessage) error {
	_, err := h.submit(ctx, request{by: event.House, decide: func(t *Term) error {
		game, err := t.Game(id)
		if err != nil {
			return err
		}
		return t.Deal(game, &event.Event{Type: event.Moved, By: event.House, Move: move})
	}})
	return err
}

// MaxMoveBytes is the longest JSON of a move or of a game's options, which the writer has to read.
const MaxMoveBytes = 4 << 10

// CheckSize refuses a move or options that are longer than MaxMoveBytes. what names them in the refusal.
func CheckSize(what string, text json.RawMessage) error {
	if len(text) > MaxMoveBytes {
		return games.TooLarge.Refuse("too_large", "%s cannot be over 4 KiB of JSON.", what)
	}
	return nil
}
