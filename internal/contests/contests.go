// Package contests opens contests, takes their entries and closes them. Their rules are in package contest.
package contests

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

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

// openingGrace is how far in the past an opening may be, so that the present minute can be chosen.
const openingGrace event.Time = 60_000

// maxOpen bounds what the writer reads as a term begins, and keeps in memory.
const maxOpen = 100

var (
	errNoContest = games.NotFound.Refuse("contest_not_found", "There is no such contest.")
	// errNotOpen says that the writer does not have a contest. The views tell whether it has closed or never was.
	errNotOpen = errors.New("no such contest is open")
)

// Contests runs the contests of one house.
type Contests struct {
	house house.Writer
	coach *coach.Coach
	// zone gives the house's time zone.
	zone func() *time.Location
	// screened has the unlikely entries of the closed contests that staff looked at last.
	screened *lru.Cache[screenKey, Screening]
	book     book
}

// New makes the Contests of a house.
func New(w house.Writer, coach *coach.Coach, zone func() *time.Location) *Contests {
	screened, _ := lru.New[screenKey, Screening](32) // fails only for a size below 1
	c := &Contests{house: w, coach: coach, zone: zone, screened: screened}
	c.book.due.Store(new(map[games.ID]event.Time))
	w.AddBook(&c.book)
	return c
}

// Suits reports whether a game can be a contest.
func Suits(kind games.Kind) bool { return kind.Abilities().Alone() && !kind.About().NoChance }

// Plan is a contest that is to be opened.
type Plan struct {
	Title, Kind       string
	Options           json.RawMessage
	ClosesIn          time.Duration
	Repeat            bool
	Every             time.Duration
	MembersOnly, Bots bool
	Season            games.ID
	Prizes            []games.Cents
	// OpensAt, if it is set, is when the contest begins to take entries. ClosesIn counts from then.
	OpensAt time.Time
	// ClosesAt, if it is set, takes the place of ClosesIn.
	ClosesAt time.Time
}

// Open opens a contest.
func (c *Contests) Open(ctx context.Context, plan Plan, act house.Act) (projections.Contest, error) {
	terms := event.Terms{Title: plan.Title, RepeatMS: plan.Every.Milliseconds(), MembersOnly: plan.MembersOnly, Bots: plan.Bots}
	if len(plan.Prizes) > 0 {
		terms.Prizes = plan.Prizes
	}
	if !plan.OpensAt.IsZero() {
		terms.OpensAt = max(event.TimeOf(plan.OpensAt), 1) // 0 would mean none
	}
	// The writer refuses a time that has passed, since only it knows a request that is sent again.
	switch {
	case plan.OpensAt.Sub(c.house.Time()) > longest:
		return projections.Contest{}, games.Invalid("invalid_value", "A contest can be scheduled at most 366 days ahead.")
	case plan.ClosesAt.IsZero():
	case plan.OpensAt.IsZero():
		plan.ClosesIn = max(plan.ClosesAt.Sub(c.house.Time()), shortest)
	case !plan.ClosesAt.After(plan.OpensAt):
		return projections.Contest{}, games.Invalid("invalid_value", "The contest would close before it opens. Choose a later close.")
	default:
		plan.ClosesIn = plan.ClosesAt.Sub(plan.OpensAt)
	}
	if plan.ClosesIn < shortest || plan.ClosesIn > longest || plan.Repeat && (plan.Every < shortest || plan.Every > longest) {
		return projections.Contest{}, games.Invalid("invalid_value", "A contest is open for at least a second, and at most 366 days.")
	}
	opening, err := c.deal(ctx, plan.Kind, plan.Options, terms)
	if err != nil {
		return projections.Contest{}, err
	}
	if !plan.ClosesAt.IsZero() {
		opening.ClosesAt = max(event.TimeOf(plan.ClosesAt), 1) // 0 would mean none
	}
	opening.By, opening.Season, opening.Request = act.By, plan.Season, act.Key
	e, err := c.house.DecideEvent(ctx, act.Key, func(t *house.Term) (*event.Event, error) {
		if len(c.book.All) >= maxOpen {
			return nil, games.Refuse("too_many_contests", "%d contests are open or scheduled, which is the limit. Void one, or wait for a close.", maxOpen)
		}
		if terms.OpensAt != 0 && terms.OpensAt < t.Now()-openingGrace {
			return nil, games.Invalid("invalid_value", "That time has passed. Choose a later opening, or open the contest now.")
		}
		opening.ClosesAt = cmp.Or(opening.ClosesAt, max(terms.OpensAt, t.Now())+event.Time(plan.ClosesIn.Milliseconds()))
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
	found.SetTime(c.house.Time())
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
