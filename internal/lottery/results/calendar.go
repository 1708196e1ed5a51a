package results

import (
	"cmp"
	"time"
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

func isWeekday(name string) bool {
	for day := range time.Weekday(7) {
		if day.String() == name {
			return true
		}
	}
	return false
}
