package results

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// The limits of a lottery.
const (
	MaxDrawn = 30
	MaxBalls = 999
	// MaxDrawsADate leaves room for a keno that draws every five minutes.
	MaxDrawsADate = 300

	maxEras    = 100
	maxEntries = 500
	maxText    = 60
)

var namePattern = regexp.MustCompile(`^[a-z][a-z0-9_-]{0,39}$`)

// mistakeList gathers what is wrong with a lottery's file, so that it can all be mended at once.
type mistakeList []error

// unless notes a mistake in a field, unless right is true.
func (m *mistakeList) unless(right bool, field, format string, args ...any) {
	if !right {
		*m = append(*m, fmt.Errorf("%s: %s", field, fmt.Sprintf(format, args...)))
	}
}

func (m *mistakeList) text(field, text string) {
	m.unless(len([]rune(text)) <= maxText && !strings.ContainsFunc(text, unicode.IsControl), field, "must be one line of at most %d characters", maxText)
}

func (m *mistakeList) date(field string, date Date) {
	m.unless(date.Valid(), field, "must be a date such as 2004-02-13, not %.40q", date)
}

func (m *mistakeList) dateIfAny(field string, date Date) {
	if date != "" {
		m.date(field, date)
	}
}

func (l Lottery) mistakes() error {
	var m mistakeList
	m.unless(namePattern.MatchString(l.Name), "name", "must be 1 to 40 small letters, digits, - and _, with a letter first")
	m.unless(l.Name != "house" && l.Name != "private", "name", "%q is kept for the house's own draws", l.Name)
	m.unless(strings.TrimSpace(l.Title) != "", "title", "is needed")
	m.text("title", l.Title)
	m.text("words.white", l.Words.White)
	m.text("words.special", l.Words.Special)
	m.unless(l.Dates == "" || l.Dates == DayFirst || l.Dates == MonthFirst, "dates", "must be %s or %s", DayFirst, MonthFirst)
	for i, word := range l.KnownBy {
		field := fmt.Sprintf("known_by[%d]", i)
		m.text(field, word)
		m.unless(len(word) >= 4, field, "is too short to tell one lottery from another")
	}
	m.unless(len(l.Eras) >= 1 && len(l.Eras) <= maxEras, "eras", "must list 1 to %d eras", maxEras)
	for i, era := range l.Eras {
		field := fmt.Sprintf("eras[%d]", i)
		m.era(field, era)
		m.unless(i == 0 || !era.From.Valid() || era.From > l.Eras[i-1].From, field+".from", "must be later than that of the era before it")
	}
	m.calendar(l.Calendar)
	const listed = 10
	return errors.Join(m[:min(len(m), listed)]...)
}

func (m *mistakeList) era(field string, era Era) {
	m.date(field+".from", era.From)
	m.pool(field+".white", era.White)
	m.unless(!era.White.SameDrum, field+".white.same_drum", "belongs with the special balls")
	switch special := era.Special; {
	case special.SameDrum:
		m.unless(special.Balls == era.White.Balls && special.FromZero == era.White.FromZero, field+".special.balls", "is that of the white balls with same_drum: leave it out")
		m.unless(special.Drawn >= 1 && special.Drawn <= min(MaxDrawn, era.White.Balls-era.White.Drawn), field+".special.drawn",
			"must be from 1 to %d, and no more than the white balls leave in the drum", MaxDrawn)
	case special != Pool{}:
		m.pool(field+".special", special)
	}
}

func (m *mistakeList) pool(field string, pool Pool) {
	m.unless(pool.Drawn >= 1 && pool.Drawn <= MaxDrawn, field+".drawn", "must be from 1 to %d", MaxDrawn)
	m.unless(pool.Balls > max(pool.Drawn, 1) && pool.Balls <= MaxBalls, field+".balls", "must be more than are drawn (%d), and at most %d", pool.Drawn, MaxBalls)
}

func (m *mistakeList) calendar(c Calendar) {
	if len(c.Days)+len(c.Moved) > maxEntries {
		m.unless(false, "calendar", "may have %d days and moved dates in all", maxEntries)
		return
	}
	m.unless(len(c.Days) > 0 || c.From == "" && c.Moved == nil, "calendar.days", "is needed; leave the calendar out if it is not known")
	m.dateIfAny("calendar.from", c.From)
	for i, day := range c.Days {
		field := fmt.Sprintf("calendar.days[%d]", i)
		m.unless(slices.Contains(weekdays, day.Day), field+".day", "must be a weekday such as Friday, not %.40q", day.Day)
		m.dateIfAny(field+".from", day.From)
		m.dateIfAny(field+".until", day.Until)
		m.unless(day.Until == "" || day.Until >= day.From, field+".until", "is before its from")
		m.unless(day.Draws >= 0 && day.Draws <= MaxDrawsADate, field+".draws", "must be from 1 to %d", MaxDrawsADate)
	}
	for i, moved := range c.Moved {
		field := fmt.Sprintf("calendar.moved[%d]", i)
		m.date(field+".from", moved.From)
		m.dateIfAny(field+".to", moved.To)
		m.unless(!moved.From.Valid() || c.usualDraws(moved.From) > 0, field+".from", "the calendar has no draw on %s to move", moved.From)
		m.unless(moved.To != moved.From, field+".to", "is the date that it is moved from")
		m.unless(!slices.ContainsFunc(c.Moved[:i], func(other MovedDraw) bool { return other.From == moved.From }), field+".from", "%s is moved twice", moved.From)
	}
}
