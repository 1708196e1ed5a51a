package house

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/projections"
)

// Act is who does something on the house's behalf, and why. The log keeps both.
type Act struct {
	By     event.Actor
	Reason string
	Key    *event.Request
}

// MaxBalance is as far as a credit may raise a wallet. It keeps every amount exact in JavaScript.
const MaxBalance games.Cents = 1e15

// Void ends a live game and returns its open stakes.
func (h *House) Void(ctx context.Context, id games.ID, act Act) (replay.Game, error) {
	return h.order(ctx, id, act, event.Event{Type: event.Voided})
}

// End leaves a game for its player, with whatever the rules make of their stake.
func (h *House) End(ctx context.Context, id games.ID, act Act) (replay.Game, error) {
	return h.order(ctx, id, act, event.Event{Type: event.Moved, Move: event.LeaveMove})
}

// Roll decides a draw that waits for the room's dice, with the rolls as they were typed.
func (h *House) Roll(ctx context.Context, id games.ID, typed string, act Act) (replay.Game, error) {
	dice, err := games.ReadDice(typed)
	if err != nil {
		return replay.Game{}, err
	}
	// The close may have passed a moment ago. Any cause of an error here is met again by the roll itself.
	if summary, err := h.Views.Game(id); err == nil && summary.Mode() == event.ModePublic {
		_ = h.PlayDueMoves(ctx, id)
	}
	return h.order(ctx, id, act, event.Event{Type: event.Moved, Move: json.RawMessage(`{"type":"` + games.Draw + `"}`), Dice: dice})
}

func (h *House) order(ctx context.Context, id games.ID, act Act, order event.Event) (replay.Game, error) {
	order.By, order.Reason, order.Request = act.By, act.Reason, act.Key
	return h.submitForGame(ctx, request{key: act.Key, game: id, by: act.By, viewer: replay.Viewer{Staff: true}}, func(t *Term) (*LiveGame, error) {
		game, err := t.Game(id)
		if err != nil {
			return nil, err
		}
		return game, t.Deal(game, new(order))
	})
}

// Credit gives a player chips.
func (h *House) Credit(ctx context.Context, player games.PlayerID, amount games.Cents, act Act) (*event.Event, error) {
	return h.adjust(ctx, player, event.Credited, amount, amount, act)
}

// Debit takes chips from a player.
func (h *House) Debit(ctx context.Context, player games.PlayerID, amount games.Cents, act Act) (*event.Event, error) {
	return h.adjust(ctx, player, event.Debited, amount, -amount, act)
}

func (h *House) adjust(ctx context.Context, player games.PlayerID, what event.Type, amount, change games.Cents, act Act) (*event.Event, error) {
	if amount <= 0 || amount > MaxBalance {
		return nil, games.Invalid("invalid_value", "\"cents\" must be from 1 to %d.", MaxBalance)
	}
	return h.actOn(ctx, player, act, func(t *Term, wallet *projections.Wallet) (*event.Event, error) {
		switch after := wallet.Balance + change; {
		case change > 0 && after > MaxBalance:
			return nil, games.Refuse("wallet_full", "A credit cannot raise a wallet above %v.", MaxBalance)
		case after < 0:
			return nil, games.Refuse("insufficient_funds", "The wallet holds %v, which is less than %v.", wallet.Balance, amount)
		}
		e := &event.Event{Type: what, By: act.By, Player: player, Chips: grant(wallet, change), Reason: act.Reason, Request: act.Key}
		return e, t.Record(e)
	})
}

func (h *House) actOn(
	ctx context.Context, player games.PlayerID, act Act, decide func(*Term, *projections.Wallet) (*event.Event, error),
) (*event.Event, error) {
	e, err := h.submitForEvent(ctx, act.Key, func(t *Term) (*event.Event, error) {
		wallet, err := t.Wallet(player)
		if err != nil {
			return nil, err
		}
		return decide(t, wallet)
	})
	if errors.Is(err, ErrUnknownPlayer) {
		return nil, ErrNoPlayer
	}
	return e, err
}
