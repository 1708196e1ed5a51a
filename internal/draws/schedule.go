package draws

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/baize/baize/events"
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/lotto"
	"github.com/baize/baize/internal/clock"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/jobs"
	"github.com/baize/baize/projections"
)

// Schedule is how the house opens draws by itself. A draw that sold a ticket is followed at once. After one that
// sold none, the next waits until somebody looks, so that an idle house logs nothing.
type Schedule struct {
	// Every is how long each draw is on sale. 0 means that none is opened.
	Every time.Duration
	Rules string
	// IsOff, if set, reports whether a kind is turned off. No draw is opened while the lotto is.
	IsOff func(kind string) bool
}

const (
	pollEvery = 200 * time.Millisecond
	// offerWait is the longest that somebody who looks is kept waiting for a draw.
	offerWait = time.Second
)

func (d *Draws) hasSchedule() bool {
	_, err := d.house.Catalog.Newest(lotto.Kind)
	return err == nil && d.schedule.Every > 0
}

// Jobs opens the first scheduled draw, and the one after each that sold a ticket.
func (d *Draws) Jobs() []jobs.Job {
	if !d.hasSchedule() {
		return nil
	}
	follow := func(ctx context.Context) error {
		latest, err := d.house.Views.LastScheduledDraw("")
		if err == nil && (latest.ID == "" || latest.Over() && latest.TicketsSold > 0) {
			err = d.openScheduled(ctx)
		}
		return err
	}
	return []jobs.Job{{Failure: "the next draw could not be opened", Delay: pollEvery, Every: pollEvery, Run: follow}}
}

// Offer puts a scheduled draw on sale for somebody who is about to read the house's draws from the views.
// If none can be opened, they read the draws that there are.
func (d *Draws) Offer(ctx context.Context) {
	if !d.hasSchedule() {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, offerWait)
	defer cancel()
	for {
		latest, err := d.house.Views.LastScheduledDraw("")
		// The house is about to end such a draw, as it is just after a start. One that needs the beacon may take long.
		isEnding := latest.ID != "" && !latest.Over() && latest.DueAt == latest.ClosesAt && !d.house.Time().Before(latest.DueAt.Time())
		if err != nil || !isEnding || !events.Pause(ctx, pollEvery/10) {
			break
		}
	}
	if err := d.openScheduled(ctx); err != nil {
		d.house.Logger.Debug("no draw could be put on offer", "cause", err)
	}
}

func (d *Draws) openScheduled(ctx context.Context) error {
	if d.schedule.IsOff != nil && d.schedule.IsOff(lotto.Kind) {
		return nil
	}
	if d.checkBeaconTime(d.usualChance) != nil {
		return nil // the server's log and every admin page say why
	}
	_, err, _ := d.opening.Do("", func() (any, error) {
		// Others may be waiting for this try, so it goes on if its caller leaves.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 10*offerWait)
		defer cancel()
		return nil, d.OpenNext(ctx, d.schedule)
	})
	return err
}

// OpenNext opens a scheduled draw if the one before has ended, and waits until the views have it.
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
		return d.openStandIn(ctx, s)
	}
	previous, err := views.LastScheduledDraw(s.Rules)
	if err != nil {
		return err
	}
	terms := lotto.Public{Scheduled: true, Previous: previous.ID, Jackpot: plan.FirstJackpot}
	if previous.ID != "" {
		terms.Jackpot = previous.NextJackpot
	}
	withClosing := func(closing games.Closing) (json.RawMessage, error) {
		terms.ClosesAt, terms.BeaconRound = closing.At, closing.BeaconRound
		return json.Marshal(lotto.Options{Rules: s.Rules, Public: &terms})
	}
	// With this key, a draw gets only one successor, even if the request is repeated after a lost answer.
	act := house.Act{By: event.House, Key: event.RequestOf("draw after "+string(latest.ID), nil)}
	_, err = d.Host(ctx, Opening{Kind: lotto.Kind, ClientSeed: lotto.SalesSeed, ClosesIn: s.Every, Options: withClosing}, act)
	return cmp.Or(err, views.Sync(ctx))
}

// openStandIn keeps a draw on sale while the scheduled one is stuck. That happens when a clock that ran ahead
// named a beacon round that is far off, and the beacon has since been turned off. The jackpot stays with the stuck draw.
func (d *Draws) openStandIn(ctx context.Context, s Schedule) error {
	if d.house.Clock.Read().Ahead() <= clock.Tolerance {
		return nil
	}
	live, err := d.house.Views.LiveDraws(projections.DrawFilter{Lottery: projections.HouseLottery})
	if err != nil || slices.ContainsFunc(live, func(d projections.Draw) bool { return d.State == projections.DrawOpen || d.DueAt == d.ClosesAt }) {
		return err
	}
	_, err = d.Open(ctx, s.Rules, s.Every, house.Act{By: event.House})
	return cmp.Or(err, d.house.Views.Sync(ctx))
}
