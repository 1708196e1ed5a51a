package house

import (
	"context"
	"errors"
	"time"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/projections"
)

// BanNotes keeps a note of each ban outside the log, so that it outlasts a restore.
type BanNotes interface {
	NoteBan(ctx context.Context, player games.PlayerID, banned bool) error
	NotedBans() []games.PlayerID
}

// ErrAlreadyBanned refuses a second ban.
var ErrAlreadyBanned = games.Refuse("already_banned", "This player is already banned.")

// Ban stops a player from playing. Their live games end when they have been idle long enough.
func (h *House) Ban(ctx context.Context, player games.PlayerID, act Act) (*event.Event, error) {
	defer h.noteBan(ctx, player)
	return h.setBan(ctx, player, event.Banned, act, ErrAlreadyBanned)
}

// Unban lets a banned player play again. The note is removed first, or the next start would take it for a lost ban, and ban the player again.
func (h *House) Unban(ctx context.Context, player games.PlayerID, act Act) (*event.Event, error) {
	if err := h.Bans.NoteBan(ctx, player, false); err != nil {
		return nil, err
	}
	defer h.noteBan(ctx, player)
	return h.setBan(ctx, player, event.Unbanned, act, games.Refuse("not_banned", "This player is not banned."))
}

// noteWait is how long a ban waits for views that have stalled.
const noteWait = 10 * time.Second

// noteBan copies a player's ban from the views to the notes. The request's own outcome will not do: it may be a refusal, or an old retry.
func (h *House) noteBan(ctx context.Context, player games.PlayerID) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), noteWait)
	defer cancel()
	var wallet projections.Wallet
	err := h.AwaitViews(ctx)
	if err == nil {
		wallet, err = h.Views.Wallet(player)
	}
	if err == nil {
		err = h.Bans.NoteBan(ctx, player, wallet.Banned)
	}
	if err != nil && !errors.Is(err, projections.ErrNotFound) {
		h.Logger.Warn("a ban could not be noted beside the backups; to note it, ban the player again", "player", player, "cause", err)
	}
}

// RenewLostBans logs the bans again that a restore or a rollback has lost.
func (h *House) RenewLostBans(ctx context.Context) error {
	wallets, err := h.Views.Wallets(h.Bans.NotedBans())
	act := Act{By: event.Staff("operator"), Reason: "banned before the house was restored"}
	for _, wallet := range wallets {
		if !wallet.Banned {
			_, failure := h.setBan(ctx, wallet.Player, event.Banned, act, ErrAlreadyBanned)
			if failure != nil && !errors.Is(failure, ErrAlreadyBanned) {
				return failure
			}
		}
	}
	return err
}

func (h *House) setBan(ctx context.Context, player games.PlayerID, what event.Type, act Act, already error) (*event.Event, error) {
	banned := what == event.Banned
	return h.actOn(ctx, player, act, func(t *Term, wallet *projections.Wallet) (*event.Event, error) {
		if wallet.Banned == banned {
			return nil, already
		}
		e := &event.Event{Type: what, By: act.By, Player: player, Reason: act.Reason, Request: act.Key}
		if err := t.Record(e); err != nil {
			return nil, err
		}
		t.wallets.change(player, e.Seq).Banned = banned
		return e, nil
	})
}
