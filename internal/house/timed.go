package house

import (
	"context"
	"errors"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/baize/baize/events"
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
)

const (
	tickEvery = 200 * time.Millisecond
	// gamesAtOnce lets a backlog share commits without filling the queue.
	gamesAtOnce = 512
	// retryAfter spaces out the tries at a timed move that fails, as when the beacon is down.
	retryAfter = 2 * time.Second
)

// RunTimedMoves makes the house's timed moves until ctx ends. The deadlines come from the views, so one
// that passed while the server was down is met at start-up. No game waits for another.
func (h *House) RunTimedMoves(ctx context.Context) {
	var playing sync.Map
	var group errgroup.Group
	group.SetLimit(gamesAtOnce)
	var outage int64
	beating, stopBeating := context.WithCancel(ctx)
	var heart sync.WaitGroup
	heart.Go(func() { h.runHeartbeat(beating) })
	defer heart.Wait()
	defer stopBeating()
	for clockAhead := false; h.AwaitReady(ctx) == nil && h.Views.Err() == nil; {
		clockAhead = h.reportClock(clockAhead)
		tables, tablesErr := h.tablesToResume(&outage)
		due, err := h.Views.DueGames(h.Time(), 2*gamesAtOnce+h.GamesSetAside())
		if err := errors.Join(err, tablesErr); err != nil {
			h.Logger.Error("the house cannot read its deadlines", "cause", err)
		}
		for _, id := range append(tables, due...) {
			if h.aside.has(id, event.House) {
				continue
			}
			if _, busy := playing.LoadOrStore(id, true); busy {
				continue
			}
			group.Go(func() error {
				defer playing.Delete(id)
				err := h.PlayDueMoves(ctx, id)
				switch {
				case errors.Is(err, errRulesFailed):
					h.Logger.Error("a timed move failed, and is not tried again; void the game, or mend its rules and restart", "game", id, "cause", err)
				case err != nil && ctx.Err() == nil && !errors.Is(err, games.ErrUnavailable):
					h.Logger.Warn("a timed move must wait", "game", id, "cause", err)
					events.Pause(ctx, retryAfter)
				}
				return nil
			})
		}
		if !events.Pause(ctx, tickEvery) {
			break
		}
	}
	_ = group.Wait() // the goroutines log their own errors
}

// PlayDueMoves makes one game's moves for as long as one is due. Each is a request of its own, so that
// players are answered between them. The writer asks the game itself, as the views may be behind.
func (h *House) PlayDueMoves(ctx context.Context, id games.ID) error {
	var beacon *event.Beacon
	for {
		var isDue bool
		var wanted uint64 // a beacon round that has to be fetched first
		_, err := h.submit(ctx, request{by: event.House, decide: func(t *term) error {
			game, err := t.game(id)
			if err != nil {
				return err
			}
			if h.aside.has(id, event.House) {
				return nil
			}
			if err := t.resumeClock(game); err != nil {
				return err
			}
			due, ok := game.Due()
			isDue = ok && !t.now.Time().Before(due.At)
			if !isDue {
				return nil
			}
			order := &event.Event{Type: event.Moved, By: event.House, Move: due.Move}
			if due.Void != "" {
				order = &event.Event{Type: event.Voided, By: event.House, Reason: due.Void}
			}
			if due.BeaconRound != 0 {
				order.Beacon = beacon
				if beacon == nil || beacon.Round != due.BeaconRound {
					wanted = due.BeaconRound
					return nil
				}
			}
			return t.deal(game, order)
		}})
		if err != nil || !isDue {
			return err
		}
		if wanted != 0 {
			if games.BeaconTime(wanted).After(h.Now().Add(AheadLimit)) {
				return nil // it is due by a log that is ahead, and the beacon keeps true time
			}
			beacon = &event.Beacon{Round: wanted}
			if beacon.Signature, err = h.Relay.Signature(ctx, h.Chain, wanted); err != nil {
				return err
			}
		}
	}
}
