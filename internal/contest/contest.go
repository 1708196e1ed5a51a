// Package contest opens contests and closes them when they are due. The writer takes the entries.
//
// A close is several steps, any of which a kill may cut off: live entries are left, and then one
// commit reveals the seed and opens the next of a series. Each step is worked out from the log, so
// whichever server is active finishes the job, once.
package contest

import (
	"context"
	"encoding/json"
	"errors"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/baize/baize/events"
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/coach"
	"github.com/baize/baize/internal/fair"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/projections"
)

// How long a contest may be open.
const (
	shortest = time.Second
	longest  = 366 * 24 * time.Hour
)

// entriesAtOnce is how many entries are left together at a close. More would keep players waiting behind them.
const entriesAtOnce = 4

// Contests are one house's.
type Contests struct {
	house *house.House
	seeds house.SeedAccess
	coach *coach.Coach
}

// New makes the Contests of a house.
func New(h *house.House, seeds house.SeedAccess, c *coach.Coach) *Contests {
	return &Contests{house: h, seeds: seeds, coach: c}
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
	e, err := c.seeds.OpenContest(ctx, opening, plan.ClosesIn, act)
	return c.after(ctx, e, err)
}

// deal gives a contest's game and seeds, as the start of its opening event.
func (c *Contests) deal(ctx context.Context, name string, options json.RawMessage, terms event.Terms) (*event.Event, error) {
	kind, err := c.house.Catalog.Newest(name)
	if err != nil {
		return nil, err
	}
	if !Suits(kind) {
		return nil, games.Invalid("no_contest", "%s cannot be a contest, which takes a game for one player with chance in it.", kind.About().Title)
	}
	e := &event.Event{Kind: name, Options: options, ClientSeed: fair.NewNonce(), Terms: &terms}
	// Options that no player could start a game with are refused now, and not at each entry.
	trial := house.Start{Player: "trial", Kind: name, Options: options, ClientSeed: e.ClientSeed, Practice: &event.Practice{}}
	game, err := c.seeds.Rehearse(trial, c.seeds.NewNonce())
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
	return c.house.FindContest(id)
}

// after gives a contest as it stands after one of its events.
func (c *Contests) after(ctx context.Context, e *event.Event, err error) (projections.Contest, error) {
	if err == nil {
		err = c.house.Views.Sync(ctx)
	}
	if err != nil {
		return projections.Contest{}, err
	}
	return c.Find(e.Contest)
}

// Stop makes a contest the last of its series.
func (c *Contests) Stop(ctx context.Context, id games.ID, act house.Act) (projections.Contest, error) {
	e, err := c.house.StopContest(ctx, id, act)
	return c.after(ctx, e, err)
}

// Void takes a contest's ranks away. One that is still open then closes at once.
func (c *Contests) Void(ctx context.Context, id games.ID, act house.Act) (projections.Contest, error) {
	e, err := c.house.VoidContest(ctx, id, act)
	return c.after(ctx, e, err)
}

// Run closes contests as they fall due, until ctx ends. One that cannot close holds up no other.
func (c *Contests) Run(ctx context.Context) {
	var closing sync.Map
	var group sync.WaitGroup
	defer group.Wait()
	for c.house.AwaitReady(ctx) == nil && events.Pause(ctx, 100*time.Millisecond) {
		for _, id := range c.house.DueContests() {
			if _, busy := closing.LoadOrStore(id, true); busy {
				continue
			}
			group.Go(func() {
				defer closing.Delete(id)
				if err := c.Close(ctx, id); err != nil && ctx.Err() == nil && !errors.Is(err, games.ErrUnavailable) {
					c.house.Logger.Error("a contest cannot close yet", "contest", id, "cause", err)
					events.Pause(ctx, 5*time.Second)
				}
			})
		}
	}
}

// Close closes a contest that is due or void, and does nothing to any other.
func (c *Contests) Close(ctx context.Context, id games.ID) error {
	if err := c.house.AwaitEntries(ctx); err != nil {
		return err
	}
	contest, err := c.Find(id)
	if err != nil || contest.Over || contest.Void == nil && event.TimeOf(c.house.Time()) < contest.ClosesAt {
		return err
	}
	if err := c.endEntries(ctx, contest); err != nil {
		return err
	}
	var next *event.Event
	if contest.Repeat {
		next, err = c.deal(ctx, contest.Kind, contest.Options, *contest.Opening.Terms)
		if refusal, ok := errors.AsType[*games.Refusal](err); ok && refusal.Never {
			c.house.Logger.Error("a series ends here, because the game's newest rules do not allow it", "contest", id, "cause", err)
		} else if err != nil {
			return err
		}
	}
	return c.seeds.CloseContest(ctx, id, next)
}

func (c *Contests) endEntries(ctx context.Context, contest projections.Contest) error {
	live, err := c.house.Views.LiveEntries(contest.ID)
	if err != nil {
		return err
	}
	var group errgroup.Group
	group.SetLimit(entriesAtOnce)
	for _, entry := range live {
		group.Go(func() error {
			if contest.Void == nil {
				return c.house.PlayDueMoves(ctx, entry.Game)
			}
			_, err := c.house.Void(ctx, entry.Game, house.Act{By: contest.Void.By, Reason: contest.VoidReason})
			if errors.Is(err, games.ErrOver) {
				return nil
			}
			return err
		})
	}
	return group.Wait()
}
