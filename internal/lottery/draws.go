// Package lottery opens the house's public draws, takes in real results,
// and audits either history. The house itself seals, draws and pays, as the rules tell it to.
package lottery

import (
	"context"
	"encoding/json"
	"slices"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/lotto"
	"github.com/baize/baize/internal/clock"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/jobs"
	"github.com/baize/baize/internal/lottery/results"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/projections"
)

// Draws opens draws and keeps their history, through a house.
type Draws struct {
	// Lotteries are the real ones whose results the house takes.
	Lotteries results.Lotteries

	house    house.Writer
	schedule Schedule
	// importing makes each import or correction see the whole of the one before.
	importing sync.Mutex
	reports   *lru.Cache[historyAt, results.Report]
}

// New makes the Draws of a house. Without lotteries, it has the built-in ones.
func New(w house.Writer, lotteries results.Lotteries, schedule Schedule) *Draws {
	if lotteries == nil {
		lotteries = results.BuiltIn()
	}
	reports, _ := lru.New[historyAt, results.Report](16) // fails only for a size below 1
	return &Draws{Lotteries: lotteries, house: w, schedule: schedule, reports: reports}
}

// Open opens a draw outside the schedule. It starts at the first jackpot and passes none on.
func (d *Draws) Open(ctx context.Context, rules string, closesIn time.Duration, act house.Act) (replay.Game, error) {
	if err := house.CheckOpenFor(closesIn); err != nil {
		return replay.Game{}, err
	}
	plan, err := lotto.PlanOf(rules)
	if err != nil {
		return replay.Game{}, err
	}
	return d.open(ctx, rules, lotto.Public{Jackpot: plan.FirstJackpot}, closesIn, act)
}

func (d *Draws) open(ctx context.Context, rules string, terms lotto.Public, closesIn time.Duration, act house.Act) (replay.Game, error) {
	return d.house.Host(ctx, house.Draw{Kind: lotto.Kind, ClientSeed: lotto.SalesSeed, ClosesIn: closesIn, Options: func(c games.Closing) (json.RawMessage, error) {
		terms.ClosesAt, terms.BeaconRound = c.At, c.BeaconRound
		return json.Marshal(lotto.Options{Rules: rules, Public: &terms})
	}}, act)
}

// Schedule is how the house opens draws by itself.
type Schedule struct {
	// Every is how long each draw is on sale. 0 means that none is opened.
	Every time.Duration
	Rules string
}

// Jobs opens the scheduled draws, in a house that has the lotto and a schedule.
func (d *Draws) Jobs() []jobs.Job {
	if _, err := d.house.Catalog.Newest(lotto.Kind); err != nil || d.schedule.Every <= 0 {
		return nil
	}
	open := func(ctx context.Context) error {
		if d.house.Relay != "" && d.house.CheckBeaconTime() != nil {
			return nil // the server's log and every admin page say why
		}
		return d.OpenNext(ctx, d.schedule)
	}
	const every = 200 * time.Millisecond
	return []jobs.Job{{Failure: "the next draw could not be opened", Delay: every, Every: every, Run: open}}
}

// OpenNext opens a scheduled draw if the one before has ended.
func (d *Draws) OpenNext(ctx context.Context, s Schedule) error {
	plan, err := lotto.PlanOf(s.Rules)
	if err != nil {
		return err
	}
	views := d.house.Views
	if err := views.Sync(ctx); err != nil {
		return err
	}
	latest, err := views.LastScheduledDraw("")
	if err != nil {
		return err
	}
	if latest.ID != "" && !latest.Over() {
		return d.openStandIn(ctx, s, plan)
	}
	previous, err := views.LastScheduledDraw(s.Rules)
	if err != nil {
		return err
	}
	terms := lotto.Public{Scheduled: true, Previous: previous.ID, Jackpot: plan.FirstJackpot}
	if previous.ID != "" {
		terms.Jackpot = previous.NextJackpot
	}
	// With this key, a draw has one successor however often a commit's fate is in doubt.
	_, err = d.open(ctx, s.Rules, terms, s.Every, house.Act{By: event.House, Key: event.RequestOf("draw after "+string(latest.ID), nil)})
	return err
}

// openStandIn keeps a draw on sale, in a house that has since turned its beacon off, while the scheduled one is stranded:
// opened by a clock that ran ahead, and sealed for a beacon round that is far off. The jackpot waits with that one.
func (d *Draws) openStandIn(ctx context.Context, s Schedule, plan *lotto.Plan) error {
	if d.house.Clock.Read().Ahead() <= clock.Tolerance {
		return nil
	}
	live, err := d.house.Views.LiveDraws(projections.DrawFilter{Lottery: projections.HouseLottery})
	if err != nil || slices.ContainsFunc(live, func(d projections.Draw) bool { return d.State == projections.DrawOpen || d.DueAt == d.ClosesAt }) {
		return err
	}
	_, err = d.open(ctx, s.Rules, lotto.Public{Jackpot: plan.FirstJackpot}, s.Every, house.Act{By: event.House})
	return err
}

// Tickets gives a public draw's sealed list.
func (d *Draws) Tickets(ctx context.Context, id games.ID) (lotto.TicketList, error) {
	g, err := d.house.Reader.Current(ctx, id, replay.Viewer{})
	if err != nil {
		return lotto.TicketList{}, err
	}
	draw, isDraw := games.StateOf[lotto.State](g.Table)
	if !isDraw || g.Mode != event.ModePublic {
		return lotto.TicketList{}, replay.ErrNoGame
	}
	list, sealed := draw.SealedList()
	if !sealed {
		return lotto.TicketList{}, games.Refuse("not_sealed", "This draw's tickets have not been sealed. They are when sales close.")
	}
	return list, nil
}
