// Package grant has the rules of the chips that a house gives to everyone: how often a player may refill, and the
// weekly allowance. The writer and the audit follow the same Book.
package grant

import (
	"slices"
	"time"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
)

// MaxAllowance is the largest weekly allowance.
const MaxAllowance games.Cents = 1_000_000_00

// LookBack is how long a payment can matter to a Book: a week, and the 26 hours between the furthest time zones.
const LookBack = 9 * 24 * time.Hour

// Why a player is given nothing.
var (
	ErrNoRefills     = games.Refuse("refills_off", "This house gives no refills.")
	ErrRefilledToday = games.Refuse("refilled_today", "This house gives one refill a day, and you have had today's. You can have another tomorrow.")
	ErrNoAllowance   = games.Refuse("no_allowance", "The player has had this week's allowance, or the house pays none.")
)

// Day numbers the day of an instant in the calendar of some terms. Day 0 is 1 January 1970.
func Day(terms event.Grants, at event.Time) int64 {
	return at.Time().Add(time.Duration(terms.OffsetMinutes)*time.Minute).Unix() / (24 * 60 * 60)
}

// Week numbers the week of an instant. A week begins on Monday, and day 0 was a Thursday.
func Week(terms event.Grants, at event.Time) int64 { return (Day(terms, at) + 3) / 7 }

// served lists the players who have been paid in the latest day or week. Its number never goes back, so a change of
// time zone cannot bring a day or a week round again.
type served struct {
	period  int64
	players map[games.PlayerID]bool
}

func (s *served) has(period int64, player games.PlayerID) bool {
	return period <= s.period && s.players[player]
}

func (s *served) add(period int64, player games.PlayerID) {
	if period > s.period || s.players == nil {
		*s = served{period, map[games.PlayerID]bool{}}
	}
	s.players[player] = true
}

// Book is the event.Book of refills and allowances.
type Book struct {
	Terms          event.Grants
	refilled, paid served
}

// NewBook makes the Book of an empty log.
func NewBook() *Book { return &Book{Terms: event.FirstGrants} }

// Check says why an event may not follow. The amount of a refill is for dealer.Refill to say.
func (b *Book) Check(e, _ *event.Event) error {
	switch e.Type {
	case event.GrantsSet:
		return b.checkChange(e.By, *e.Grants)
	case event.Refilled:
		if b.Terms.Refills == event.RefillNone {
			return ErrNoRefills
		}
		if b.Terms.Refills == event.RefillDaily && b.refilled.has(Day(b.Terms, e.At), e.Player) {
			return ErrRefilledToday
		}
	case event.AllowancePaid:
		if b.Terms.Allowance == 0 || b.paid.has(Week(b.Terms, e.At), e.Player) {
			return ErrNoAllowance
		}
		if len(e.Chips) != 1 || e.Chips[0].Player != e.Player || e.Chips[0].Change != b.Terms.Allowance {
			return games.Refuse("wrong_allowance", "The allowance is %v, and goes to its own player.", b.Terms.Allowance)
		}
	}
	return nil
}

func (b *Book) checkChange(by event.Actor, terms event.Grants) error {
	if !by.IsStaff() && (by != event.House || terms.Refills != b.Terms.Refills || terms.Allowance != b.Terms.Allowance) {
		return games.Forbidden.Refuse("staff_only", "Only staff change the refills or the allowance.")
	}
	return CheckTerms(terms)
}

// CheckTerms refuses terms that no house may have.
func CheckTerms(terms event.Grants) error {
	switch {
	case !slices.Contains([]event.Refills{event.RefillAny, event.RefillDaily, event.RefillNone}, terms.Refills):
		return games.Invalid("invalid_value", "\"refills\" must be any, daily or none.")
	case terms.Allowance < 0 || terms.Allowance > MaxAllowance:
		return games.Invalid("invalid_value", "\"allowance\" must be from 0 to %d cents, which is %v a week.", MaxAllowance, MaxAllowance)
	case terms.OffsetMinutes < -12*60 || terms.OffsetMinutes > 14*60:
		return games.Invalid("invalid_time_zone", "A time zone is from 12 hours behind UTC to 14 ahead.")
	}
	return nil
}

// Apply changes the Book as an event requires.
func (b *Book) Apply(e, _ *event.Event) {
	switch e.Type {
	case event.GrantsSet:
		b.Terms = *e.Grants
	case event.Refilled:
		b.refilled.add(Day(b.Terms, e.At), e.Player)
	case event.AllowancePaid:
		b.paid.add(Week(b.Terms, e.At), e.Player)
	}
}
