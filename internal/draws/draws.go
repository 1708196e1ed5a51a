// Package draws opens public draws: the lotto on a schedule, and any game with a sealed draw when staff ask.
// The house itself then seals, draws and pays, as the rules tell it to.
package draws

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/lotto"
	"github.com/baize/baize/internal/clock"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/jobs"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/projections"
)

// Draws opens a house's public draws.
type Draws struct {
	house    house.Writer
	schedule Schedule
}

// New makes the Draws of a house.
func New(w house.Writer, schedule Schedule) *Draws {
	d := &Draws{house: w, schedule: schedule}
	w.AddMoveCheck(d.checkRoundIsSecret)
	return d
}

// Open opens a lotto draw outside the schedule, under the named rules.
func (d *Draws) Open(ctx context.Context, rules string, closesIn time.Duration, act house.Act) (replay.Game, error) {
	options, _ := json.Marshal(lotto.Options{Rules: rules}) // it holds one string
	return d.OpenGame(ctx, lotto.Kind, options, closesIn, act)
}

// OpenGame opens a draw of any game that is a games.SealedDraw, with the options that staff chose.
func (d *Draws) OpenGame(ctx context.Context, name string, options json.RawMessage, closesIn time.Duration, act house.Act) (replay.Game, error) {
	kind, err := d.house.Catalog.Newest(name)
	if err := cmp.Or(CheckOpenFor(closesIn), err, house.CheckSize("The options", options)); err != nil {
		return replay.Game{}, err
	}
	withClosing := func(closing games.Closing) (json.RawMessage, error) { return kind.DrawOptions(options, closing) }
	return d.Host(ctx, Opening{Kind: name, ClientSeed: lotto.SalesSeed, ClosesIn: closesIn, Options: withClosing}, act)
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
		if d.checkBeaconTime() != nil {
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
	return err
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
