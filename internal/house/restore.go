package house

import (
	"context"
	"errors"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/jobs"
	"github.com/baize/baize/projections"
)

// A log that goes on from an earlier copy of itself has lost events, and those may have revealed any seed in it.
// So one commit logs log_restored, begins an epoch, and has each Book void what depends on a secret seed. An earlier
// game is voided when somebody tries to move in it, or else by VoidRestoredGames. The exception is a game whose rules
// refuse a void, such as a draw past its final time: its entries are fixed, so the house goes on to finish it.

// RestoredReason is logged with each void that a restore causes.
const RestoredReason = "the log was restored from a backup"

var errRestored = games.Refuse("game_over", "This game has been voided and its stakes returned, because the house went back to a backup.")

// LogRestore logs that the log goes on from an earlier copy. newKey is set if it goes on under a new origin.
func (h *House) LogRestore(ctx context.Context, act Act, newKey string) error {
	h.changingEpoch.Lock()
	defer h.changingEpoch.Unlock()
	return h.logRestore(ctx, act, newKey)
}

// logRestore is LogRestore for a caller that holds changingEpoch.
func (h *House) logRestore(ctx context.Context, act Act, newKey string) error {
	_, err := h.beginEpochWith(ctx, func(t *Term) error { return t.recordRestore(act, newKey) })
	return err
}

// recordRestore needs an epoch that has just begun, in which nothing has been committed to.
func (t *Term) recordRestore(act Act, newKey string) error {
	restored := &event.Event{Type: event.LogRestored, By: act.By, Reason: act.Reason, Key: newKey}
	if err := t.Record(restored); err != nil {
		return err
	}
	t.house.restored.Store(restored)
	t.house.needsUpkeep.Store(true)
	for _, book := range t.house.books {
		if err := book.Restored(t, restored); err != nil {
			return err
		}
	}
	return nil
}

// LatestRestore gives the log's latest log_restored event, or a zero Event.
func (h *House) LatestRestore() *event.Event { return h.restored.Load() }

// refuseIfRestored voids a game from before the latest restore, in the place of a move in it.
func (t *Term) refuseIfRestored(game *LiveGame, order *event.Event) error {
	restored := t.house.LatestRestore()
	if order.Type != event.Moved || game.Start.Seq > restored.Seq || game.Void != nil || game.Over() {
		return nil
	}
	err := t.Deal(game, &event.Event{Type: event.Voided, By: restored.By, Reason: RestoredReason})
	switch {
	case err == nil:
		return errRestored
	case refusedByRules(err):
		return nil
	}
	return err
}

func refusedByRules(err error) bool {
	refusal, ok := errors.AsType[*games.Refusal](err)
	return ok && refusal.Ground == games.ByTheRules
}

// VoidRestoredGames voids the live games from before the latest restore, and counts them.
func (h *House) VoidRestoredGames(ctx context.Context) (int, error) {
	restored := h.LatestRestore()
	if restored.Seq == 0 {
		return 0, nil
	}
	if err := h.AwaitQueue(ctx); err != nil {
		return 0, err
	}
	live, err := h.Views.Games(projections.GameFilter{Over: new(false), Before: restored.Seq, Limit: -1})
	if err != nil {
		return 0, err
	}
	var voided atomic.Int64
	var group errgroup.Group
	group.SetLimit(jobs.AtOnce)
	for _, game := range live {
		group.Go(func() error {
			_, err := h.Void(ctx, game.ID, Act{By: restored.By, Reason: RestoredReason})
			if refusedByRules(err) {
				return nil
			}
			voided.Add(1)
			return err
		})
	}
	err = group.Wait()
	return int(voided.Load()), err
}

// upkeep finishes a restore and erases unused secrets, if there has been a start or a restore since it last succeeded.
func (h *House) upkeep(ctx context.Context) error {
	if !h.needsUpkeep.Swap(false) {
		return nil
	}
	_, err := h.VoidRestoredGames(ctx)
	if err == nil {
		h.changingEpoch.Lock()
		err = h.eraseUnusedSecrets(ctx)
		h.changingEpoch.Unlock()
	}
	if err != nil {
		h.needsUpkeep.Store(true)
	}
	return err
}
