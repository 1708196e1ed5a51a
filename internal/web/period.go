package web

import (
	"cmp"
	"time"

	"github.com/baize/baize/games"
	"github.com/baize/baize/projections"
)

// Period is the parameters of a filter by time.
type Period struct {
	From string `query:"from" doc:"A date in the house's time zone, such as 2026-01-31, or an RFC 3339 time. Included."`
	To   string `query:"to" doc:"A date or a time. Included."`
}

// BoundsIn gives the period's first instant and the first one after it, with its dates taken in a time zone. Either may be zero.
func (p Period) BoundsIn(zone *time.Location) (from, until time.Time, err error) {
	return p.bounds("", 0, zone)
}

func (p Period) bounds(prefix string, firstMS int64, zone *time.Location) (from, until time.Time, err error) {
	from, _, err = parseInstant(prefix+"from", p.From, zone)
	if err != nil {
		return from, until, err
	}
	_, after, err := parseInstant(prefix+"to", p.To, zone)
	if p.From != "" {
		from = within(from, firstMS)
	}
	if p.To != "" {
		until = within(after, firstMS)
	}
	return from, until, err
}

// within keeps a bound to the years of four digits, from a first instant. The views compare times as
// text, where the year 10000 would come first, and take the year 1 for no bound.
func within(t time.Time, firstMS int64) time.Time {
	const lastMS = 253402300799999
	return time.UnixMilli(min(max(t.UnixMilli(), firstMS), lastMS)).UTC()
}

// parseInstant returns the start of a date or a time, and the first instant after it.
func parseInstant(name, text string, zone *time.Location) (start, after time.Time, err error) {
	if text == "" {
		return start, after, nil
	}
	if date, err := time.Parse(time.DateOnly, text); err == nil {
		return StartOfDay(date, zone), StartOfDay(date.AddDate(0, 0, 1), zone), nil
	}
	start, err = time.Parse(time.RFC3339, text)
	if err == nil {
		return start, start.Add(time.Millisecond), nil
	}
	return start, after, games.Invalid("invalid_parameter", "%q must be a date such as 2026-01-31, or a time such as 2026-01-31T18:00:00Z.", name)
}

// StartOfDay returns a date's first instant in a zone. Where the clocks skip midnight, that is when they do.
func StartOfDay(date time.Time, zone *time.Location) time.Time {
	start := time.Date(date.Year(), date.Month(), date.Day(), 0, 0, 0, 0, zone)
	if start.Day() != date.Day() {
		_, start = start.ZoneBounds()
	}
	return start
}

// SeqsOf gives the stretch of the log in a period, and below a seq if that is set.
func (s *Site) SeqsOf(p Period, before int64) (projections.Seqs, error) {
	from, until, err := p.BoundsIn(s.Accounts.Zone())
	if err != nil {
		return projections.Seqs{}, err
	}
	in, err := s.Views.SeqsOf(from, until)
	in.Before = min(in.Before, cmp.Or(before, in.Before))
	return in, err
}

// year1000MS is the start of the year 1000.
const year1000MS = -30610224000000

// HistoricalBounds reads a period of records that may be older than any log.
func (p Period) HistoricalBounds() (from, until time.Time, err error) {
	return p.bounds("", year1000MS, time.UTC)
}
