package results

import (
	"fmt"
	"slices"
)

// swapped exchanges day and month.
func (d Date) swapped() Date { return d[:5] + d[8:] + d[4:7] }

// Unswapped undoes what a spreadsheet of another country does to dates: it exchanges day and month wherever the day is 12 or
// less. It gives the file with those dates put right and one finding, or the file as it is if the calendar does not show that.
func (f File) Unswapped(calendar Calendar) (File, []Finding) {
	var swappable []int
	var asWritten, exchanged int // how many of those are on the calendar's days, each way
	for i, draw := range f.Draws {
		if calendar.Covers(draw.Date) && draw.Date[8:] <= "12" && draw.Date != draw.Date.swapped() {
			swappable = append(swappable, i)
			asWritten += min(calendar.DrawsOn(draw.Date), 1)
			exchanged += min(calendar.DrawsOn(draw.Date.swapped()), 1)
		}
	}
	if f.Stored || exchanged-asWritten < 3 || 20*exchanged < 19*len(swappable) || 4*asWritten > 3*len(swappable) {
		return f, nil
	}
	first := f.Draws[swappable[0]]
	f.Draws = slices.Clone(f.Draws)
	for _, i := range swappable {
		f.Draws[i].Date = f.Draws[i].Date.swapped()
	}
	return f, []Finding{{Kind: KindSwapped, Detail: fmt.Sprintf(
		"In %s, day and month are swapped where the day is 12 or less: %s has %s for %s. Those %d dates are taken the other way round.",
		f.title(), first.Place(), first.Date, first.Date.swapped(), len(swappable))}}
}

func unswapAll(calendar Calendar, files []File) (right []File, findings []Finding) {
	for _, file := range files {
		file, found := file.Unswapped(calendar)
		right, findings = append(right, file), append(findings, found...)
	}
	return right, findings
}
