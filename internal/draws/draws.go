// Package draws opens public draws: the lotto on a schedule, and any game with a sealed draw when staff ask.
// The house itself then seals, draws and pays, as the rules tell it to.
package draws

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"golang.org/x/sync/singleflight"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/lotto"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/replay"
)

// Draws opens a house's public draws.
type Draws struct {
	house       house.Writer
	schedule    Schedule
	usualChance games.Source
	// opening lets all who want the next scheduled draw share one try at opening it.
	opening singleflight.Group
}

// New makes the Draws of a house.
func New(w house.Writer, schedule Schedule, useBeacon bool) *Draws {
	d := &Draws{house: w, schedule: schedule, usualChance: games.FromHouse}
	if useBeacon {
		d.usualChance = games.FromBeacon
	}
	w.AddMoveCheck(d.checkRoundIsSecret)
	return d
}

// UsualChance is where the chance of a draw for chips comes from, unless staff choose.
func (d *Draws) UsualChance() games.Source { return d.usualChance }

// Open opens a lotto draw outside the schedule, under the named rules.
func (d *Draws) Open(ctx context.Context, rules string, closesIn time.Duration, act house.Act) (replay.Game, error) {
	options, _ := json.Marshal(lotto.Options{Rules: rules}) // it holds one string
	return d.OpenGame(ctx, lotto.Kind, options, closesIn, "", act)
}

// OpenGame opens a draw of any game that is a games.SealedDraw, with the options that staff chose.
func (d *Draws) OpenGame(ctx context.Context, name string, options json.RawMessage, closesIn time.Duration, chance games.Source, act house.Act) (replay.Game, error) {
	kind, err := d.house.Catalog.Newest(name)
	if err := cmp.Or(err, house.CheckSize("The options", options)); err != nil {
		return replay.Game{}, err
	}
	withClosing := func(closing games.Closing) (json.RawMessage, error) { return kind.DrawOptions(options, closing) }
	opening := Opening{Kind: name, ClientSeed: lotto.SalesSeed, ClosesIn: closesIn, Chance: chance, Options: withClosing}
	if err := d.CheckOpening(ctx, opening, act); err != nil {
		return replay.Game{}, err
	}
	return d.Host(ctx, opening, act)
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
