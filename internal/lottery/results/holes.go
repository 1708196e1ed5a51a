package results

import (
	"fmt"
	"slices"
)

const (
	// The usual gap is taken from up to nearbyGaps gaps on each side of the one in question. A side with under fewestGaps is ignored.
	nearbyGaps = 12
	fewestGaps = 4
	// holidayDays is how long a lottery may pause, as many do at New Year.
	holidayDays = 21
)

// checkHoles finds long holes among the dates that the calendar does not cover. It takes a file's
// rows by date, oldest first.
func checkHoles(calendar Calendar, file File, dates [][]row) []Finding {
	var gaps []int
	for i := 1; i < len(dates) && !calendar.Covers(dates[i-1][0].Date); i++ {
		end := dates[i][0].Date
		if calendar.Covers(end) {
			end = calendar.From // from there on, checkCalendar reports each missing draw
		}
		gaps = append(gaps, int(end.day()-dates[i-1][0].Date.day()))
	}
	var findings []Finding
	for i, gap := range gaps {
		if gap <= longestPause(1) {
			continue
		}
		// The side with longer gaps counts, so that a change to fewer draws a week is not taken for a hole.
		usual := max(usualGap(gaps[max(i-nearbyGaps, 0):i]), usualGap(gaps[i+1:min(i+1+nearbyGaps, len(gaps))]))
		if usual == 0 || gap <= longestPause(usual) {
			continue
		}
		before, after := dates[i][len(dates[i])-1], dates[i+1][0]
		findings = append(findings, Finding{
			Kind: KindHole, Date: (before.Date.day() + 1).date(), Until: (before.Date.day() + day(gap) - 1).date(),
			Detail: fmt.Sprintf("%s has no draw between %s (%s) and %s (%s), though the draws nearby are seldom more than %s apart. "+
				"Look for the rows that are lacking, or confirm that the lottery paused.",
				file.title(), before.Date, before.Place(), after.Date, after.Place(), counted(usual, "day")),
		})
	}
	return findings
}

// usualGap is the upper quartile, which is the longer gap of an uneven week and is not moved by
// another hole nearby. It is 0 where the gaps are too few.
func usualGap(gaps []int) int {
	if len(gaps) < fewestGaps {
		return 0
	}
	return slices.Sorted(slices.Values(gaps))[(len(gaps)-1)*3/4]
}

// longestPause is the longest gap that is not reported: three usual gaps or, within holidayDays, ten of them.
func longestPause(usual int) int { return max(3*usual, min(holidayDays, 10*usual)) }

// unchecked gives the dates of the rows, which are oldest first, that the calendar does not cover.
func unchecked(calendar Calendar, rows []row) (span Span) {
	for i := 0; i < len(rows) && !calendar.Covers(rows[i].Date); i++ {
		span = Span{From: rows[0].Date, Until: rows[i].Date}
	}
	return span
}
