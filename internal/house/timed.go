package house

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/baize/baize/events"
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/clock"
	"github.com/baize/baize/projections"
)

const (
	tickEvery = 200 * time.Millisecond
	// gamesAtOnce lets a backlog share commits without filling the queue.
	gamesAtOnce = 512
	// drawsHeadStart is the longest that other games wait for a draw, whose beacon may be slow.
	drawsHeadStart = time.Second
	// retryAfter spaces out the tries at a timed move that fails, as when the beacon is down.
	retryAfter = 2 * time.Second
)

// RunTimedMoves makes the house's timed moves until ctx ends. The deadlines come from the views, so one
// that passed while the server was down is met at start-up. Draws go first, and otherwise no game waits for another.
func (h *House) RunTimedMoves(ctx context.Context) {
	var playing sync.Map
	var backlog errgroup.Group
	backlog.SetLimit(gamesAtOnce)
	var others sync.WaitGroup
	var outage event.Time
	beating, stopBeating := context.WithCancel(ctx)
	others.Go(func() { h.runHeartbeat(beating) })
	defer others.Wait()
	defer stopBeating()
	skip := func(id games.ID) bool {
		if h.aside.has(id, event.House) {
			return true
		}
		_, busy := playing.LoadOrStore(id, true)
		return busy
	}
	play := func(id games.ID, tried func()) {
		defer playing.Delete(id)
		err := h.PlayDueMoves(ctx, id)
		tried()
		h.afterTimedMove(ctx, id, err)
	}
	for h.AwaitReady(ctx) == nil && h.Views.Err() == nil {
		tables, tablesErr := h.tablesToResume(&outage)
		draws, rest, err := h.DueGames()
		if err := errors.Join(err, tablesErr); err != nil && !errors.Is(err, projections.ErrUnreadable) {
			h.Logger.Error("the house cannot read its deadlines", "cause", err)
		}
		headStart, giveUp := context.WithTimeout(ctx, drawsHeadStart)
		var tries []context.Context
		for _, id := range slices.DeleteFunc(draws, skip) {
			try, tried := context.WithCancel(headStart)
			tries = append(tries, try)
			others.Go(func() { play(id, tried) })
		}
		for _, try := range tries {
			<-try.Done()
		}
		giveUp()
		for _, id := range slices.DeleteFunc(append(tables, rest...), skip) {
			backlog.Go(func() error {
				play(id, func() {})
				return nil
			})
		}
		if !events.Pause(ctx, tickEvery) {
			break
		}
	}
	_ = backlog.Wait() // the goroutines log their own errors
}

func (h *House) afterTimedMove(ctx context.Context, id games.ID, err error) {
	switch {
	case errors.Is(err, errRulesFailed):
		h.Logger.Error("a timed move failed, and is not tried again; void the game, or mend its rules and restart", "game", id, "cause", err)
	case err != nil && ctx.Err() == nil && !errors.Is(err, games.ErrUnavailable):
		h.Logger.Warn("a timed move must wait", "game", id, "cause", err)
		events.Pause(ctx, retryAfter)
	}
}

// DueGames lists every draw in which the house has a move to make, and the first of the other such games.
func (h *House) DueGames() (draws, rest []games.ID, err error) {
	now, limit := h.Time(), 2*gamesAtOnce+h.GamesSetAside()
	draws, drawsErr := h.Views.DueDraws(now)
	timed, timedErr := h.Views.DueGames(now, limit)
	idle, idleErr := h.Views.IdleGames(h.Clock.RunningAgo, limit)
	return draws, append(timed, idle...), errors.Join(drawsErr, timedErr, idleErr)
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
			if isDue && game.EndsWhenIdle() {
				isDue = game.Last.At <= event.TimeOf(h.Clock.RunningAgo(game.Start.IdleLimit()))
			}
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
			if games.BeaconTime(wanted).After(h.Now().Add(clock.Tolerance)) {
				return nil // it is due by a log that is ahead, and the beacon keeps true time
			}
			beacon = &event.Beacon{Round: wanted}
			if beacon.Signature, err = h.Relay.Signature(ctx, h.Chain, wanted); err != nil {
				return err
			}
		}
	}
}
