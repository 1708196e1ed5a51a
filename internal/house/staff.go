package house

import (
	"context"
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
	return h.submitForGame(ctx, request{key: act.Key, game: id, by: act.By}, func(t *term) (*liveGame, error) {
		game, err := t.game(id)
		if err != nil {
			return nil, err
		}
		return game, t.deal(game, &event.Event{Type: event.Voided, By: act.By, Reason: act.Reason, Request: act.Key})
	})
}

// Credit gives a player chips.
func (h *House) Credit(ctx context.Context, player games.PlayerID, amount games.Cents, act Act) (*event.Event, error) {
	if amount <= 0 || amount > MaxBalance {
		return nil, games.Invalid("invalid_value", "\"cents\" must be from 1 to %d.", MaxBalance)
	}
	return h.actOn(ctx, player, act, func(t *term, wallet *projections.Wallet) (*event.Event, error) {
		if wallet.Balance+amount > MaxBalance {
			return nil, games.Refuse("wallet_full", "A credit cannot raise a wallet above %v.", MaxBalance)
		}
		e := &event.Event{Type: event.Credited, By: act.By, Player: player, Chips: grant(wallet, amount), Reason: act.Reason, Request: act.Key}
		return e, t.record(e)
	})
}

// Ban stops a player from playing. Their live games end when they have been idle long enough.
func (h *House) Ban(ctx context.Context, player games.PlayerID, act Act) (*event.Event, error) {
	return h.actOn(ctx, player, act, func(t *term, wallet *projections.Wallet) (*event.Event, error) {
		if wallet.Banned {
			return nil, games.Refuse("already_banned", "This player is already banned.")
		}
		e := &event.Event{Type: event.Banned, By: act.By, Player: player, Reason: act.Reason, Request: act.Key}
		if err := t.record(e); err != nil {
			return nil, err
		}
		t.wallets.change(player, e.Seq).Banned = true
		return e, nil
	})
}

// Import logs results of a real lottery.
func (h *House) Import(ctx context.Context, results event.Import, act Act) error {
	_, err := h.submit(ctx, request{decide: func(t *term) error {
		return t.record(&event.Event{Type: event.Imported, By: act.By, Import: &results, Reason: act.Reason})
	}})
	return err
}

func (h *House) actOn(
	ctx context.Context, player games.PlayerID, act Act, decide func(*term, *projections.Wallet) (*event.Event, error),
) (*event.Event, error) {
	e, err := h.submitForEvent(ctx, act.Key, func(t *term) (*event.Event, error) {
		wallet, err := t.wallet(player)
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
