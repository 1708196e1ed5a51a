package results

import (
	"cmp"
	"fmt"
)

// checkCalendar compares one file with the calendar, between its own first and last draw. The
// calendar is not known before the first era, so nothing is asked of those days.
func checkCalendar(lottery Lottery, file File) []Finding {
	if len(lottery.Calendar) == 0 {
		return nil
	}
	var findings []Finding
	var first, last Date
	has := make(map[Date]bool, len(file.Draws))
	for _, draw := range file.Draws {
		if _, ok := lottery.EraOf(draw); !ok {
			continue
		}
		has[draw.Date] = true
		first, last = min(cmp.Or(first, draw.Date), draw.Date), max(last, draw.Date)
		if day := draw.Date.Time(); !lottery.DrawsOn(day) {
			draw.Source = cmp.Or(draw.Source, file.Name)
			findings = append(findings, Finding{
				Kind: KindOffCalendar, Date: draw.Date,
				Detail: fmt.Sprintf("%s has a draw on a %s, when the calendar has none.", draw.place(), day.Weekday()),
			})
		}
	}
	for day, end := first.Time(), last.Time(); day.Before(end); day = day.AddDate(0, 0, 1) {
		if lottery.DrawsOn(day) && !has[DateOf(day)] {
			findings = append(findings, Finding{
				Kind: KindMissing, Date: DateOf(day),
				Detail: fmt.Sprintf("%s has no draw for this %s.", cmp.Or(file.Name, "The history"), day.Weekday()),
			})
		}
	}
	return findings
}
