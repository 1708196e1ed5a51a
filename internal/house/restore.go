package house

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/projections"
)

// renewalsAtOnce keeps a request's events far below the size of one large event.
const renewalsAtOnce = 500

// Restored makes a log that was copied from a backup safe to play on. Any seed in it may have been
// revealed since, so live games and open contests are voided and every commitment is replaced. A sealed draw goes on,
// since knowing its seed can no longer change anything. It gives the number of games voided.
// newKey is set if the log goes on under a new origin.
func (h *House) Restored(ctx context.Context, act Act, newKey string) (int, error) {
	if err := h.AwaitReady(ctx); err != nil {
		return 0, err
	}
	live, err := h.Views.Games(projections.GameFilter{Over: new(false), Limit: -1})
	if err != nil {
		return 0, err
	}
	players, err := h.Views.Players()
	if err != nil {
		return 0, err
	}
	err = h.submitEvent(ctx, &event.Event{Type: event.LogRestored, By: act.By, Reason: act.Reason, Key: newKey})
	for some := range slices.Chunk(players, renewalsAtOnce) {
		if err == nil {
			_, err = h.submit(ctx, request{decide: func(t *term) error { return t.renew(some) }})
		}
	}
	if err != nil {
		return 0, err
	}
	const reason = "the log was restored from a backup"
	contests, err := h.Views.Contests(projections.ContestFilter{Over: new(false), Limit: -1})
	for i := 0; i < len(contests) && err == nil; i++ {
		if contests[i].Void == nil {
			_, err = h.VoidContest(ctx, contests[i].ID, Act{By: act.By, Reason: reason})
		}
	}
	if err != nil {
		return 0, err
	}
	var voided atomic.Int64
	var group errgroup.Group
	group.SetLimit(gamesAtOnce)
	for _, game := range live {
		group.Go(func() error {
			_, err := h.Void(ctx, game.ID, Act{By: act.By, Reason: reason})
			// Only the rules may keep a game alive. After any other failure the restore must be run again.
			if refusal, ok := errors.AsType[*games.Refusal](err); ok && refusal.Ground == games.ByTheRules {
				return nil
			}
			voided.Add(1)
			return err
		})
	}
	err = group.Wait()
	return int(voided.Load()), err
}

func (t *term) renew(players []games.PlayerID) error {
	if err := t.needWallets(players); err != nil {
		return err
	}
	for _, player := range players {
		if err := t.commitTo(player); err != nil {
			return err
		}
	}
	return nil
}
