// Package grants keeps the terms of refills and of the weekly allowance in the log, and pays that allowance.
// It is paid at a player's first request in each week, so a player who stays away costs the log nothing.
package grants

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/grants/grant"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/projections"
)

// Grants is the service of one house.
type Grants struct {
	house house.Writer
	zone  func() *time.Location
	book  book
	// paidWeek gives, for a player, the week whose allowance is known to be on disk. It spares the writer a request.
	paidWeek sync.Map
}

// book is the writer's house.Book of grants.
type book struct {
	*grant.Book
	// terms is the only field that other goroutines may read.
	terms atomic.Pointer[event.Grants]
}

func (b *book) Load(views *projections.Views) error {
	recent, err := views.RecentGrants(grant.LookBack)
	b.Book = grant.NewBook()
	for _, e := range recent {
		b.Book.Apply(e, nil)
	}
	b.terms.Store(new(b.Terms))
	return err
}

func (b *book) Apply(e, start *event.Event) {
	b.Book.Apply(e, start)
	if e.Type == event.GrantsSet {
		b.terms.Store(new(b.Terms))
	}
}

// Restored has nothing to log. A payment that a restore lost went with its chips, and is made again.
func (*book) Restored(*house.Term, *event.Event) error { return nil }

// New makes the Grants of a house, whose time zone the function gives.
func New(w house.Writer, zone func() *time.Location) *Grants {
	g := &Grants{house: w, zone: zone}
	g.book.terms.Store(&event.FirstGrants)
	w.AddBook(&g.book)
	return g
}

// Terms returns the terms that are in force.
func (g *Grants) Terms() event.Grants { return *g.book.terms.Load() }

// inHouseZone returns some terms with the calendar that the house has at an instant.
func (g *Grants) inHouseZone(terms event.Grants, at event.Time) event.Grants {
	zone := g.zone()
	_, seconds := at.Time().In(zone).Zone()
	terms.TimeZone, terms.OffsetMinutes = zone.String(), seconds/60
	return terms
}

// Change logs what edit makes of the terms, with the house's calendar. If that changes nothing, it logs nothing.
func (g *Grants) Change(ctx context.Context, by event.Actor, edit func(*event.Grants)) error {
	return g.house.Decide(ctx, func(t *house.Term) error {
		terms := g.inHouseZone(g.book.Terms, t.Now())
		edit(&terms)
		if terms == g.book.Terms {
			return nil
		}
		if terms.Refills == g.book.Terms.Refills && terms.Allowance == g.book.Terms.Allowance {
			return t.Record(&event.Event{Type: event.GrantsSet, By: event.House, Grants: &terms})
		}
		reason := fmt.Sprintf("Refills: %s. Weekly allowance: %v.", terms.Refills, terms.Allowance)
		return t.Record(&event.Event{Type: event.GrantsSet, By: by, Grants: &terms, Reason: reason})
	})
}

// Arrive is called before each request of a player. It logs a change of the clocks, and pays an allowance that is due.
func (g *Grants) Arrive(ctx context.Context, player games.PlayerID) error {
	now, terms := event.TimeOf(g.house.Time()), g.Terms()
	if g.inHouseZone(terms, now) != terms {
		if err := g.Change(ctx, event.House, func(*event.Grants) {}); err != nil {
			return err
		}
		terms = g.Terms()
	}
	if terms.Allowance == 0 {
		return nil
	}
	week := grant.Week(terms, now)
	if paid, _ := g.paidWeek.Load(player); paid == week {
		return nil
	}
	err := g.pay(ctx, player)
	switch {
	case errors.Is(err, house.ErrBanned), errors.Is(err, house.ErrUnknownPlayer):
		return nil
	case err == nil, errors.Is(err, grant.ErrNoAllowance):
		g.paidWeek.Store(player, week)
		return nil
	}
	return err
}

func (g *Grants) pay(ctx context.Context, player games.PlayerID) error {
	return g.house.Decide(ctx, func(t *house.Term) error {
		wallet, err := t.WalletInGoodStanding(player)
		if err != nil {
			return err
		}
		amount := g.book.Terms.Allowance
		return t.Record(&event.Event{Type: event.AllowancePaid, Player: player, Chips: []event.Chips{{Player: player, Change: amount, Balance: wallet.Balance + amount}}})
	})
}
