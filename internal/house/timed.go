package house

import (
	"context"
	"errors"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/baize/baize/events"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/problem"
)

const (
	tickEvery = 200 * time.Millisecond
	// gamesATick and gamesAtOnce let a backlog share commits without filling the queue.
	gamesATick  = 2048
	gamesAtOnce = 32
)

// KeepTime makes the house's timed moves until ctx ends. The deadlines come from the views, so one
// that passed while the server was down is met at start-up.
func (h *House) KeepTime(ctx context.Context) {
	for h.AwaitReady(ctx) == nil {
		if err := h.Tick(ctx); err != nil && ctx.Err() == nil && !errors.Is(err, problem.Unavailable) {
			h.Logger.Error("a timed move failed and will be tried again", "cause", err)
		}
		if !events.Pause(ctx, tickEvery) {
			return
		}
	}
}

// Tick makes the timed moves that are due now.
func (h *House) Tick(ctx context.Context) error {
	if err := h.Views.Sync(ctx); err != nil {
		return err
	}
	due, err := h.Views.DueGames(h.Now(), gamesATick)
	if err != nil {
		return err
	}
	var group errgroup.Group
	group.SetLimit(gamesAtOnce)
	for _, id := range due {
		group.Go(func() error {
			if err := h.attend(ctx, id); err != nil {
				return fmt.Errorf("game %s: %w", id, err)
			}
			return nil
		})
	}
	return group.Wait()
}

// attend makes one game's moves for as long as one is due. Each is a request of its own, so that
// players are answered between them. The writer asks the game itself, as the views may be behind.
func (h *House) attend(ctx context.Context, id games.ID) error {
	for moved := true; moved; {
		_, err := h.submit(ctx, request{decide: func(t *term) error {
			game, err := t.game(id)
			if err != nil {
				return err
			}
			due, ok := game.Due()
			if moved = ok && !t.now.Time().Before(due.At); !moved {
				return nil
			}
			return t.deal(game, &events.Event{Type: events.Moved, By: events.House, Move: due.Move})
		}})
		if err != nil {
			return err
		}
	}
	return nil
}
