package results

import (
	"cmp"
	"fmt"
)

// checkCalendar compares one file with the calendar, between its own first and last draw. The
// calendar is not known before the first era, so nothing is asked of those days.
func checkCalendar(lottery Lottery, file File) []Finding {
	var findings []Finding
	var first, last Date
	calendar := lottery.Calendar
	has := make(map[Date][]row, len(file.Draws))
	for _, draw := range file.Draws {
		if _, ok := lottery.EraOf(draw); !ok || !calendar.Covers(draw.Date) {
			continue
		}
		draw.Source = cmp.Or(draw.Source, file.Name)
		has[draw.Date] = append(has[draw.Date], row{Draw: draw})
		first, last = min(cmp.Or(first, draw.Date), draw.Date), max(last, draw.Date)
		if calendar.DrawsOn(draw.Date) == 0 {
			findings = append(findings, Finding{
				Kind: KindOffCalendar, Date: draw.Date,
				Detail: fmt.Sprintf("%s has a draw on a %s, when the calendar has none.", draw.Place(), draw.Date.Time().Weekday()),
			})
		}
	}
	withdrawn := map[Date]int{}
	for _, date := range file.Withdrawn {
		withdrawn[date]++
	}
	var before Draw
	name := cmp.Or(file.Name, "The history")
	for day, end := first.Time(), last.Time(); !day.After(end) && len(has) > 0; day = day.AddDate(0, 0, 1) {
		date := DateOf(day)
		rows, due := has[date], calendar.DrawsOn(date)-withdrawn[date]
		var detail string
		switch {
		case len(rows) == 0 && due > 0:
			detail = fmt.Sprintf("%s has no draw for this %s. The gap follows %s (%s).", name, day.Weekday(), before.Date, before.Place())
		case due > 1 && len(distinct(rows)) < due:
			detail = fmt.Sprintf("%s has %d of this %s's %d draws (%s).", name, len(distinct(rows)), day.Weekday(), due, rows[0].Place())
		}
		if detail != "" {
			findings = append(findings, Finding{Kind: KindMissing, Date: date, Detail: detail})
		}
		if len(rows) > 0 {
			before = rows[len(rows)-1].Draw
		}
	}
	return findings
}
