package audit

import (
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/grants/grant"
)

const checkGrants = "grants"

// grantAudit holds refills and allowances to the terms that the log had at the time.
type grantAudit struct {
	*findings
	book                *grant.Book
	refills, allowances chipSum
}

// chipSum adds up some payments.
type chipSum struct {
	count int
	chips games.Cents
}

func (s *chipSum) add(e *event.Event) {
	s.count++
	for _, chips := range e.Chips {
		s.chips = s.chips.PlusCapped(max(chips.Change, -chips.Change))
	}
}

func newGrantAudit(x *export) *grantAudit {
	return &grantAudit{findings: &x.findings, book: grant.NewBook()}
}

func (*grantAudit) owns(e *event.Event) bool {
	return e.Type == event.GrantsSet || e.Type == event.AllowancePaid
}

func (a *grantAudit) take(e *event.Event, _ *openGame) error {
	if err := a.book.Check(e, nil); err != nil {
		a.add(failed(checkGrants, e.Seq, "this %s event breaks the house's own terms: %v", e.Type, err))
	}
	a.book.Apply(e, nil)
	switch {
	case e.Type == event.Refilled:
		a.refills.add(e)
	case e.Type == event.AllowancePaid:
		a.allowances.add(e)
	case e.Type == event.GrantsSet && e.By.IsStaff():
		a.add(noted(checkGrants, e.Seq, "In event %d, %q set refills to %q and the weekly allowance to %v.", e.Seq, e.By, e.Grants.Refills, e.Grants.Allowance))
	}
	return nil
}

func (*grantAudit) dealt(*event.Game, Record) {}

func (a *grantAudit) finish() {
	if a.refills.count+a.allowances.count > 0 {
		a.conclude(passed(checkGrants, "The house gave %v in %s and %v in %s, each under the terms of its time.",
			a.refills.chips, plural(a.refills.count, "refill"), a.allowances.chips, plural(a.allowances.count, "weekly allowance")))
	}
}
