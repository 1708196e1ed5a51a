package results

import (
	"cmp"
	"slices"
)

// Calendar is when a lottery draws.
type Calendar struct {
	From  Date        `json:"from,omitzero" format:"date" doc:"Earlier dates are not checked."`
	Days  []DrawDay   `json:"days" nullable:"false" doc:"Where two entries cover a date, the later one counts."`
	Moved []MovedDraw `json:"moved,omitzero"`
}

// DrawDay is a weekday with a draw, always or for a time.
type DrawDay struct {
	Day   string `json:"day" enum:"Monday,Tuesday,Wednesday,Thursday,Friday,Saturday,Sunday"`
	From  Date   `json:"from,omitzero" format:"date"`
	Until Date   `json:"until,omitzero" format:"date" doc:"Included."`
	Draws int    `json:"draws,omitzero" doc:"How many draws the day has, if more than one."`
}

// MovedDraw is a date whose draws were held on another, or not at all.
type MovedDraw struct {
	From Date `json:"from" format:"date"`
	To   Date `json:"to,omitzero" format:"date" doc:"Left out if the draw was not held."`
}

// Covers reports whether the calendar knows which days had a draw at that time.
func (c Calendar) Covers(date Date) bool { return len(c.Days) > 0 && date >= c.From }

// DrawsOn gives how many draws a date has. It is 0 for one that the calendar does not cover.
func (c Calendar) DrawsOn(date Date) int {
	draws := c.usualDraws(date)
	for _, moved := range c.Moved {
		switch date {
		case moved.From:
			draws -= c.usualDraws(date)
		case moved.To:
			draws += c.usualDraws(moved.From)
		}
	}
	return draws
}

func (c Calendar) usualDraws(date Date) (draws int) {
	if !c.Covers(date) {
		return 0
	}
	weekday := date.Time().Weekday().String()
	for _, d := range c.Days {
		if d.Day == weekday && d.From <= date && date <= cmp.Or(d.Until, date) {
			draws = max(d.Draws, 1)
		}
	}
	return draws
}

// weekdays are in the order of time.Weekday.
var weekdays = []string{"Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"}

// drawsByDay gives DrawsOn for each day from first to last. Asking day by day would cost the calendar's
// length each time, and one mistyped year makes a great many days.
func (c Calendar) drawsByDay(first, last Date) []int32 {
	start := first.day()
	draws := make([]int32, last.day()-start+1)
	for _, entry := range c.Days {
		from, until := max(first, c.From, entry.From), min(last, cmp.Or(entry.Until, last)).day()
		wait := (slices.Index(weekdays, entry.Day) + 7 - int(from.Time().Weekday())) % 7
		for d := from.day() + day(wait); d <= until; d += 7 {
			draws[d-start] = int32(max(entry.Draws, 1))
		}
	}
	for _, moved := range c.Moved {
		for _, date := range []Date{moved.From, moved.To} {
			if first <= date && date <= last {
				draws[date.day()-start] = int32(c.DrawsOn(date))
			}
		}
	}
	return draws
}
