package contests

import (
	"context"
	"errors"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/contests/contest"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/jobs"
	"github.com/baize/baize/projections"
)

// A close is several steps, any of which a kill may cut off: the live entries are ended, and then one commit
// reveals the seed, pays the prizes and opens the next of a series. Each step is worked out from the log, so it is done once.

// entriesAtOnce is how many entries are ended together at a close. More would keep players waiting behind them.
const entriesAtOnce = 4

// Jobs closes contests as they fall due.
func (c *Contests) Jobs() []jobs.Job {
	return []jobs.Job{{
		Failure: "a contest cannot close yet; void any of its entries that have been set aside", Every: 100 * time.Millisecond,
		Due: func() (_, rest []games.ID, _ error) { return nil, c.Due(), nil }, Each: c.Close,
	}}
}

// Due lists the contests that should close now.
func (c *Contests) Due() (due []games.ID) {
	for id, at := range *c.book.due.Load() {
		if at <= event.TimeOf(c.house.Time()) {
			due = append(due, id)
		}
	}
	return due
}

// Close closes a contest that is due or void, and does nothing to any other.
func (c *Contests) Close(ctx context.Context, id games.ID) error {
	if err := c.house.AwaitQueue(ctx); err != nil {
		return err
	}
	found, err := c.Find(id)
	if err != nil || found.Over || event.TimeOf(c.house.Time()) < found.DueAt() {
		return err
	}
	if err := c.endEntries(ctx, found); err != nil {
		return err
	}
	var next *event.Event
	if goesOn(&found.State) {
		next, err = c.deal(ctx, found.Kind, found.Options, *found.Opening.Terms)
		if refusal, ok := errors.AsType[*games.Refusal](err); ok && refusal.Never {
			c.house.Logger.Error("a series ends here, because the game's newest rules do not allow it", "contest", id, "cause", err)
		} else if err != nil {
			return err
		}
	}
	closing := &event.Event{Type: event.ContestClosed, By: event.House, Contest: id}
	_, err = c.settle(ctx, closing, func(t *house.Term, _ *contest.State, pay func() error) error {
		return c.recordClose(t, closing, next, pay)
	})
	return err
}

// goesOn reports whether another contest opens as this one closes: the next of its series, or the same
// one on a new deal, if a restore has voided it before it could open.
func goesOn(state *contest.State) bool {
	return state.Repeats() || state.VoidedUnopened() && state.Void.Reason == house.RestoredReason
}

func (c *Contests) endEntries(ctx context.Context, found projections.Contest) error {
	live, err := c.house.Views.LiveEntries(found.ID)
	if err != nil {
		return err
	}
	var group errgroup.Group
	group.SetLimit(entriesAtOnce)
	for _, entry := range live {
		group.Go(func() error {
			if found.Void == nil {
				return c.house.PlayDueMoves(ctx, entry.Game)
			}
			_, err := c.house.Void(ctx, entry.Game, house.Act{By: found.Void.By, Reason: found.VoidReason})
			if errors.Is(err, games.ErrOver) {
				return nil
			}
			return err
		})
	}
	return group.Wait()
}

// recordClose reveals a contest's seed, pays its prizes, and opens next unless that is nil or the series has been stopped.
func (c *Contests) recordClose(t *house.Term, closing, next *event.Event, pay func() error) (err error) {
	id := closing.Contest
	state := c.book.All[id]
	if state == nil || t.Now() < state.DueAt() {
		return nil
	}
	if next != nil {
		if err := t.CommitToSeed(next); err != nil {
			return err
		}
	}
	if closing.ServerSeed, err = t.RevealSeed(state.Opening); err != nil {
		return err
	}
	if state.Void != nil {
		closing.Reason = state.Void.Reason
	}
	if err := t.Record(closing); err != nil {
		return err
	}
	defer delete(c.book.All, id) // the rules check the next opening against it
	if err := pay(); err != nil || next == nil || !goesOn(state) {
		return err
	}
	return t.Record(state.Successor(*next, t.Now(), c.zone()))
}
