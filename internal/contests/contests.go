// Package contests opens contests, takes their entries and closes them. Their rules are in package contest.
package contests

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/coach"
	"github.com/baize/baize/internal/contests/contest"
	"github.com/baize/baize/internal/fair"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/projections"
)

// How long a contest may be open.
const (
	shortest = time.Second
	longest  = 366 * 24 * time.Hour
)

// maxOpen bounds what the writer reads as a term begins, and keeps in memory.
const maxOpen = 100

var (
	errNoContest = games.NotFound.Refuse("contest_not_found", "There is no such contest.")
	errVoid      = games.Refuse("already_void", "This contest is already void.")
	// errNotOpen says that the writer does not have a contest. The views tell whether it has closed or never was.
	errNotOpen = errors.New("no such contest is open")
)

// Contests runs the contests of one house.
type Contests struct {
	house house.Writer
	coach *coach.Coach
	book  book
}

// New makes the Contests of a house.
func New(w house.Writer, coach *coach.Coach) *Contests {
	c := &Contests{house: w, coach: coach}
	c.book.due.Store(new(map[games.ID]event.Time))
	w.AddBook(&c.book)
	return c
}

// Suits reports whether a game can be a contest.
func Suits(kind games.Kind) bool { return kind.Abilities().Alone() && !kind.About().NoChance }

// Plan is a contest that is to be opened.
type Plan struct {
	Title, Kind string
	Options     json.RawMessage
	ClosesIn    time.Duration
	Repeat      bool
	Every       time.Duration
	MembersOnly bool
	// ClosesAt, if it is set, takes the place of ClosesIn.
	ClosesAt time.Time
}

// Open opens a contest.
func (c *Contests) Open(ctx context.Context, plan Plan, act house.Act) (projections.Contest, error) {
	if !plan.ClosesAt.IsZero() {
		// The writer refuses a time that has passed, since only it knows a request that is sent again.
		plan.ClosesIn = max(plan.ClosesAt.Sub(c.house.Time()), shortest)
	}
	if plan.ClosesIn < shortest || plan.ClosesIn > longest || plan.Repeat && (plan.Every < shortest || plan.Every > longest) {
		return projections.Contest{}, games.Invalid("invalid_value", "A contest is open for at least a second, and at most 366 days.")
	}
	opening, err := c.deal(ctx, plan.Kind, plan.Options, event.Terms{Title: plan.Title, RepeatMS: plan.Every.Milliseconds(), MembersOnly: plan.MembersOnly})
	if err != nil {
		return projections.Contest{}, err
	}
	if !plan.ClosesAt.IsZero() {
		opening.ClosesAt = max(event.TimeOf(plan.ClosesAt), 1) // 0 would mean none
	}
	opening.By, opening.Request = act.By, act.Key
	e, err := c.house.DecideEvent(ctx, act.Key, func(t *house.Term) (*event.Event, error) {
		if len(c.book.All) >= maxOpen {
			return nil, games.Refuse("too_many_contests", "%d contests are open, which is the limit. Void one, or wait for a close.", maxOpen)
		}
		opening.ClosesAt = cmp.Or(opening.ClosesAt, t.Now()+event.Time(plan.ClosesIn.Milliseconds()))
		if opening.ClosesAt <= t.Now() {
			return nil, games.Invalid("invalid_value", "That time has passed. Choose a later close.")
		}
		if err := t.CommitToSeed(opening); err != nil {
			return nil, err
		}
		return opening, t.Record(opening)
	})
	return c.after(ctx, e, err)
}

// deal makes an opening event with a contest's game and seeds. The caller adds its actor, close and commitment.
func (c *Contests) deal(ctx context.Context, name string, options json.RawMessage, terms event.Terms) (*event.Event, error) {
	kind, err := c.house.Catalog.Newest(name)
	if err != nil {
		return nil, err
	}
	if !Suits(kind) {
		return nil, games.Invalid("no_contest", "%s cannot be a contest, which takes a game for one player with chance in it.", kind.About().Title)
	}
	e := &event.Event{Type: event.ContestOpened, Contest: games.ID(house.NewID("c_")), Kind: name, Options: options, ClientSeed: fair.NewNonce(), Terms: &terms}
	// Options that no player could start a game with are refused now, and not at each entry.
	trial := house.Start{Player: "trial", Kind: name, Options: options, ClientSeed: e.ClientSeed, Practice: &event.Practice{}}
	game, err := c.house.Rehearse(trial, c.house.NewNonce())
	if err != nil {
		return nil, err
	}
	e.RulesVersion, e.Options = game.Start.RulesVersion, game.Start.Options
	if e.Nonce, terms.Winnable, err = c.coach.FindDeal(ctx, kind, e.Options, e.ClientSeed); err != nil {
		return nil, err
	}
	return e, nil
}

// Find gives a contest as the views have it.
func (c *Contests) Find(id games.ID) (projections.Contest, error) {
	found, err := c.house.Views.Contest(id)
	if errors.Is(err, projections.ErrNotFound) {
		err = errNoContest
	}
	return found, err
}

// findLatest is Find, once the views have every commit.
func (c *Contests) findLatest(ctx context.Context, id games.ID) (projections.Contest, error) {
	if err := c.house.Views.Sync(ctx); err != nil {
		return projections.Contest{}, err
	}
	return c.Find(id)
}

// after gives a contest as it stands after one of its events, unless making that event failed.
func (c *Contests) after(ctx context.Context, e *event.Event, err error) (projections.Contest, error) {
	if err != nil {
		return projections.Contest{}, err
	}
	return c.findLatest(ctx, e.Contest)
}

// recordAct logs a stop or a void unless check refuses it. check gets nil for a contest that is not open.
func (c *Contests) recordAct(ctx context.Context, id games.ID, what event.Type, act house.Act, check func(*contest.State) error) (projections.Contest, error) {
	e, err := c.house.DecideEvent(ctx, act.Key, func(t *house.Term) (*event.Event, error) {
		if err := check(c.book.All[id]); err != nil {
			return nil, err
		}
		e := &event.Event{Type: what, By: act.By, Contest: id, Reason: act.Reason, Request: act.Key}
		return e, t.Record(e)
	})
	return c.after(ctx, e, err)
}

// Stop makes an open contest the last of its series.
func (c *Contests) Stop(ctx context.Context, id games.ID, act house.Act) (projections.Contest, error) {
	stopped, err := c.recordAct(ctx, id, event.ContestStopped, act, func(state *contest.State) error {
		switch {
		case state == nil:
			return errNotOpen
		case !state.Repeats():
			return games.Refuse("not_repeating", "This contest is already the last of its series.")
		}
		return nil
	})
	if !errors.Is(err, errNotOpen) {
		return stopped, err
	}
	closed, err := c.findLatest(ctx, id)
	if err == nil && closed.Next != "" {
		err = games.Refuse("contest_closed", "This contest has closed, and its series has gone on to %s. Stop the one that is open.", closed.Next)
	}
	return projections.Contest{}, cmp.Or[error](err, event.ErrEntriesClosed)
}

// Void takes a contest's ranks away. One that is still open then closes at once.
func (c *Contests) Void(ctx context.Context, id games.ID, act house.Act) (projections.Contest, error) {
	voided, err := c.recordAct(ctx, id, event.ContestVoided, act, func(state *contest.State) error {
		switch {
		case state == nil:
			return errNotOpen
		case state.Void != nil:
			return errVoid
		}
		return nil
	})
	if !errors.Is(err, errNotOpen) {
		return voided, err
	}
	if closed, err := c.findLatest(ctx, id); err != nil || closed.Void != nil {
		return projections.Contest{}, cmp.Or[error](err, errVoid)
	}
	// Two voids of a closed contest that come at once may both be logged. The first one's reason stands.
	return c.recordAct(ctx, id, event.ContestVoided, act, func(*contest.State) error { return nil })
}
