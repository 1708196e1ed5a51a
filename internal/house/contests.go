package house

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/dealer"
	"github.com/baize/baize/projections"
)

// maxOpenContests bounds what a term reads as it begins, and keeps.
const maxOpenContests = 100

// ErrNoContest says that there is no such contest.
var ErrNoContest = games.NotFound.Refuse("contest_not_found", "There is no such contest.")

// openContest is a contest that has not closed. The writer has every one in memory, with its entrants.
type openContest struct {
	opening, void *event.Event
	stopped       bool
	entered       map[games.PlayerID]games.ID
	// live counts the entries that are not over.
	live int
}

// contestBook is the writer's, but for due, which it publishes for any goroutine to read.
type contestBook struct {
	open map[games.ID]*openContest
	due  atomic.Pointer[map[games.ID]event.Time]
}

func (b *contestBook) load(views *projections.Views) error {
	found, err := views.Contests(projections.ContestFilter{Over: new(false), Limit: -1})
	b.open = map[games.ID]*openContest{}
	for i := 0; i < len(found) && err == nil; i++ {
		contest := &openContest{opening: found[i].Opening, void: found[i].Void, stopped: !found[i].Repeat, entered: map[games.PlayerID]games.ID{}}
		var entries []projections.Entry
		entries, err = views.Entries(found[i].ID)
		for _, entry := range entries {
			contest.entered[entry.Player] = entry.Game
			if !entry.Over {
				contest.live++
			}
		}
		b.open[found[i].ID] = contest
	}
	b.publish()
	return err
}

func (b *contestBook) publish() {
	due := map[games.ID]event.Time{}
	for id, contest := range b.open {
		due[id] = contest.opening.ClosesAt
		if contest.void != nil {
			due[id] = 0
		}
	}
	b.due.Store(&due)
}

// DueContests lists the contests that should close now.
func (h *House) DueContests() (due []games.ID) {
	if t := h.term.Load(); t != nil {
		for id, at := range *t.contests.due.Load() {
			if at <= event.TimeOf(h.Time()) {
				due = append(due, id)
			}
		}
	}
	return due
}

// AwaitEntries waits until the views have every entry that the writer has taken so far.
func (h *House) AwaitEntries(ctx context.Context) error {
	if _, err := h.submit(ctx, request{decide: func(*term) error { return nil }}); err != nil {
		return err
	}
	return h.Views.Sync(ctx)
}

// errNotOpen is the writer's word for a contest that it does not have, which has closed or never was.
var errNotOpen = errors.New("no such contest is open")

// closedContest looks in the views for a contest that the writer does not have.
func (h *House) closedContest(ctx context.Context, id games.ID) (projections.Contest, error) {
	if err := h.Views.Sync(ctx); err != nil {
		return projections.Contest{}, err
	}
	return h.FindContest(id)
}

// FindContest gives a contest as the views have it.
func (h *House) FindContest(id games.ID) (projections.Contest, error) {
	contest, err := h.Views.Contest(id)
	if errors.Is(err, projections.ErrNotFound) {
		err = ErrNoContest
	}
	return contest, err
}

// OpenContest logs an opening that has its game, nonce, client seed and terms.
// It closes at the opening's ClosesAt or, without one, after closesIn.
func (a SeedAccess) OpenContest(ctx context.Context, opening *event.Event, closesIn time.Duration, act Act) (*event.Event, error) {
	return a.house.submitForEvent(ctx, act.Key, func(t *term) (*event.Event, error) {
		if len(t.contests.open) >= maxOpenContests {
			return nil, games.Refuse("too_many_contests", "%d contests are open, which is the limit. Void one, or wait for a close.", maxOpenContests)
		}
		e := *opening
		e.By, e.Request = act.By, act.Key
		e.ClosesAt = cmp.Or(opening.ClosesAt, t.now+event.Time(closesIn.Milliseconds()))
		if e.ClosesAt <= t.now {
			return nil, games.Invalid("invalid_value", "That time has passed. Choose a later close.")
		}
		return &e, t.openContest(&e)
	})
}

func (t *term) openContest(e *event.Event) error {
	if !t.house.seeds.isCurrent(e.Nonce) {
		return errEpochEnded
	}
	seed, err := t.house.seeds.Of(e)
	if err != nil {
		return err
	}
	e.Type, e.Contest, e.Commitment = event.ContestOpened, games.ID(newID("c_")), seed.Commitment()
	if err := t.record(e); err != nil {
		return err
	}
	t.contests.open[e.Contest] = &openContest{opening: e, stopped: e.Terms.RepeatMS == 0, entered: map[games.PlayerID]games.ID{}}
	t.contests.publish()
	return nil
}

// CloseContest reveals the seed of a contest that is due and has no live entry. In the same commit it
// opens next, unless that is nil or the series has been stopped.
func (a SeedAccess) CloseContest(ctx context.Context, id games.ID, next *event.Event) error {
	_, err := a.house.submit(ctx, request{decide: func(t *term) error {
		contest := t.contests.open[id]
		switch {
		case contest == nil, contest.void == nil && t.now < contest.opening.ClosesAt:
			return nil
		case contest.live > 0:
			return fmt.Errorf("%d of its entries are still live; void any that have been set aside", contest.live)
		}
		if next != nil && !t.house.seeds.isCurrent(next.Nonce) {
			return errEpochEnded
		}
		seed, err := t.house.seeds.Of(contest.opening)
		if err != nil {
			return err
		}
		e := &event.Event{Type: event.ContestClosed, By: event.House, Contest: id, ServerSeed: seed.Reveal()}
		if contest.void != nil {
			e.Reason = contest.void.Reason
		}
		if err := t.record(e); err != nil {
			return err
		}
		delete(t.contests.open, id)
		t.contests.publish()
		if next == nil || contest.stopped {
			return nil
		}
		following := *next
		following.By, following.Follows, following.ClosesAt = event.House, id, nextClose(contest.opening, t.now)
		return t.openContest(&following)
	}})
	return err
}

// nextClose keeps a series to its time of day, however late or early a close came. It passes over a
// time that would leave less than a tenth of the usual.
func nextClose(opening *event.Event, now event.Time) event.Time {
	every := event.Time(opening.Terms.RepeatMS)
	earliest := now + every/10
	if opening.ClosesAt > earliest {
		return opening.ClosesAt
	}
	return opening.ClosesAt + (1+(earliest-opening.ClosesAt)/every)*every
}

// StopContest makes an open contest the last of its series.
func (h *House) StopContest(ctx context.Context, id games.ID, act Act) (*event.Event, error) {
	e, err := h.submitForEvent(ctx, act.Key, func(t *term) (*event.Event, error) {
		contest := t.contests.open[id]
		switch {
		case contest == nil:
			return nil, errNotOpen
		case contest.stopped:
			return nil, games.Refuse("not_repeating", "This contest is already the last of its series.")
		}
		e := &event.Event{Type: event.ContestStopped, By: act.By, Contest: id, Reason: act.Reason, Request: act.Key}
		err := t.record(e)
		contest.stopped = err == nil
		return e, err
	})
	if !errors.Is(err, errNotOpen) {
		return e, err
	}
	closed, err := h.closedContest(ctx, id)
	if err == nil && closed.Next != "" {
		return nil, games.Refuse("contest_closed", "This contest has closed, and its series has gone on to %s. Stop the one that is open.", closed.Next)
	}
	return nil, cmp.Or(err, dealer.ErrContestClosed)
}

var errContestVoid = games.Refuse("already_void", "This contest is already void.")

// VoidContest voids a contest, open or closed.
func (h *House) VoidContest(ctx context.Context, id games.ID, act Act) (*event.Event, error) {
	void := func(isClosed bool) (*event.Event, error) {
		return h.submitForEvent(ctx, act.Key, func(t *term) (*event.Event, error) {
			contest := t.contests.open[id]
			switch {
			case contest == nil && !isClosed:
				return nil, errNotOpen
			case contest != nil && contest.void != nil:
				return nil, errContestVoid
			}
			e := &event.Event{Type: event.ContestVoided, By: act.By, Contest: id, Reason: act.Reason, Request: act.Key}
			err := t.record(e)
			if err == nil && contest != nil {
				contest.void = e
				t.contests.publish()
			}
			return e, err
		})
	}
	if e, err := void(false); !errors.Is(err, errNotOpen) {
		return e, err
	}
	// Two at once may both be logged. The first one's reason stands.
	if closed, err := h.closedContest(ctx, id); err != nil || closed.Void != nil {
		return nil, cmp.Or(err, errContestVoid)
	}
	return void(true)
}
