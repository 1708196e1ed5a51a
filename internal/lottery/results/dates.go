package results

import "fmt"

// listedMissing is how many of a file's missing dates may have a finding each. A gap that would go
// past it is one finding, so that a mistyped year does not give a million.
const listedMissing = 1000

// calendarCheck compares one file with the calendar.
type calendarCheck struct {
	name string
	// due is how many draws the file should have for each day from first.
	first    day
	due      []int32
	listed   int
	findings []Finding
}

// checkCalendar takes a file's rows by date, oldest first. It does not check the days outside the
// file's own first and last draw.
func checkCalendar(calendar Calendar, file File, dates [][]row) []Finding {
	first, last := dates[0][0].Date, dates[len(dates)-1][0].Date
	c := calendarCheck{name: file.title(), first: first.day(), due: calendar.drawsByDay(first, last)}
	for _, date := range file.Withdrawn {
		if first <= date && date <= last {
			c.due[date.day()-c.first]--
		}
	}
	for i, rows := range dates {
		if !calendar.Covers(rows[0].Date) {
			continue
		}
		if i > 0 {
			c.checkGap(dates[i-1][len(dates[i-1])-1].Draw, rows[0].Date.day())
		}
		c.checkDate(calendar, rows)
	}
	return c.findings
}

func (c *calendarCheck) checkDate(calendar Calendar, rows []row) {
	date := rows[0].Date
	due := int(c.due[date.day()-c.first])
	if due <= 0 && calendar.DrawsOn(date) == 0 {
		for _, r := range rows {
			c.findings = append(c.findings, Finding{
				Kind: KindOffCalendar, Date: date,
				Detail: fmt.Sprintf("%s has a draw on a %s, when the calendar has none.", r.Place(), date.Time().Weekday()),
			})
		}
	}
	if due > 1 && len(distinct(rows)) < due {
		c.findings = append(c.findings, Finding{
			Kind: KindMissing, Date: date,
			Detail: fmt.Sprintf("%s has %d of this %s's %d draws (%s).", c.name, len(distinct(rows)), date.Time().Weekday(), due, rows[0].Place()),
		})
	}
}

func (c *calendarCheck) checkGap(before Draw, next day) {
	var missing []day
	for d := before.Date.day() + 1; d < next; d++ {
		if c.due[d-c.first] > 0 {
			missing = append(missing, d)
		}
	}
	if len(missing) == 0 {
		return
	}
	follows := fmt.Sprintf("The gap follows %s (%s).", before.Date, before.Place())
	if len(missing) > max(listedMissing-c.listed, 1) {
		c.findings = append(c.findings, Finding{
			Kind: KindMissing, Date: missing[0].date(), Until: missing[len(missing)-1].date(),
			Detail: fmt.Sprintf("%s has no draw for %d draw days in a row. %s Check that date and the next, %s.", c.name, len(missing), follows, next.date()),
		})
		return
	}
	c.listed += len(missing)
	for _, d := range missing {
		c.findings = append(c.findings, Finding{
			Kind: KindMissing, Date: d.date(),
			Detail: fmt.Sprintf("%s has no draw for this %s. %s", c.name, d.date().Time().Weekday(), follows),
		})
	}
}
