package web

import (
	"strconv"
	"time"

	"github.com/baize/baize/games"
)

// List is one page of a list.
type List[Item any] struct {
	Items []Item `json:"items"`
	Next  string `json:"next,omitzero" doc:"The cursor of the next page. The last page has none."`
}

// Page is the parameters of every list. A cursor is made of places in the log, so it survives a rebuild.
type Page struct {
	Limit  int    `query:"limit" minimum:"1" maximum:"1000" default:"100" doc:"The most items wanted. A page of large ones may have fewer, and a next."`
	Cursor string `query:"cursor" doc:"The next of the page before."`
}

// cost is what a page counts for before it is read.
func (p Page) cost() int { return p.Limit * 64 }

// ErrCursor refuses a cursor that this server did not make.
var ErrCursor = games.Invalid("invalid_cursor", "That is not a cursor of this list. Pass the \"next\" of the page before, as it is.")

// Position reads a cursor that is one number. It is 0 on the first page.
func (p Page) Position() (int64, error) {
	if p.Cursor == "" {
		return 0, nil
	}
	position, err := strconv.ParseInt(p.Cursor, 10, 54)
	if err != nil || position < 1 {
		return 0, ErrCursor
	}
	return position, nil
}

// PageOf makes a page from items fetched with a limit one higher, which shows whether more follow.
func PageOf[Item any](p Page, items []Item, position func(Item) int64) List[Item] {
	if len(items) <= p.Limit {
		return List[Item]{Items: items}
	}
	return List[Item]{Items: items[:p.Limit], Next: strconv.FormatInt(position(items[p.Limit-1]), 10)}
}

// Slice makes a page of a short list that is held whole.
func Slice[Item any](p Page, all []Item) (List[Item], error) {
	from, err := p.Position()
	return PageOf(p, all[min(int(from), len(all)):], func(Item) int64 { return from + int64(p.Limit) }), err
}

// Period is the parameters of a filter by time.
type Period struct {
	From string `query:"from" doc:"A date, such as 2026-01-31, or an RFC 3339 time. Included."`
	To   string `query:"to" doc:"A date or a time. Included."`
}

// Bounds gives the period's first instant and the first one after it. Either may be zero.
func (p Period) Bounds() (from, until time.Time, err error) { return p.bounds("", 0) }

func (p Period) bounds(prefix string, firstMS int64) (from, until time.Time, err error) {
	if from, _, err = parseInstant(prefix+"from", p.From); err != nil {
		return from, until, err
	}
	to, length, err := parseInstant(prefix+"to", p.To)
	if p.From != "" {
		from = within(from, firstMS)
	}
	if p.To != "" {
		until = within(to.Add(length), firstMS)
	}
	return from, until, err
}

// within keeps a bound to the years of four digits, from a first instant. The views compare times as
// text, where the year 10000 would come first, and take the year 1 for no bound.
func within(t time.Time, firstMS int64) time.Time {
	const lastMS = 253402300799999
	return time.UnixMilli(min(max(t.UnixMilli(), firstMS), lastMS)).UTC()
}

func parseInstant(name, text string) (start time.Time, length time.Duration, err error) {
	if text == "" {
		return start, 0, nil
	}
	if start, err = time.Parse(time.DateOnly, text); err == nil {
		return start, 24 * time.Hour, nil
	}
	if start, err = time.Parse(time.RFC3339, text); err == nil {
		return start, time.Millisecond, nil
	}
	return start, 0, games.Invalid("invalid_parameter", "%q must be a date such as 2026-01-31, or a time such as 2026-01-31T18:00:00Z.", name)
}
