package results

import (
	"cmp"
	"fmt"
	"slices"
)

// The chance of a false alarm that each family of tests may spend on one audit. They add up to less
// than 1 in 100, which leaves room for the chi-squared approximation being a little too eager.
const (
	// biasLevel is shared equally by two tests on each pool of each era.
	biasLevel = 0.0025
	// repeatLevel is the largest so that one copied draw shows even in twenty years of Mega
	// Millions, where chance alone repeats a draw in about 1 history in 280.
	repeatLevel = 0.005
	// echoLevel is for a draw that repeats the one just before it, and is shared equally by the eras.
	echoLevel = 0.0005
)

// period is an era with the draws that count in it, oldest first. It has at least one.
type period struct {
	Era
	draws []Draw
}

// Audit checks each file by itself, compares the files, and tests each era's draws against chance.
// Where files have the same date, the statistics take it from the first that has a possible draw.
// The draws of an unscheduled lottery must come oldest first. The files are not changed.
func Audit(lottery Lottery, files []File) Report {
	rows, findings := placeRows(lottery, files)
	if !lottery.Unscheduled {
		for _, file := range files {
			findings = append(findings, checkCalendar(lottery, file)...)
		}
		var conflicts []Finding
		rows, conflicts = mergeByDate(lottery, rows)
		findings = append(findings, conflicts...)
	}

	report := Report{Lottery: lottery.Name, Eras: []EraReport{}, Findings: []Finding{}}
	periods := splitByEra(lottery, rows)
	for _, p := range periods {
		report.Draws += len(p.draws)
		report.Eras = append(report.Eras, p.summarise())
	}
	report.Findings = append(report.Findings, slices.Concat(findings, checkBias(lottery.Name, report.Eras), checkRepeats(periods))...)
	slices.SortStableFunc(report.Findings, func(a, b Finding) int { return cmp.Compare(a.Date, b.Date) })
	return report
}

func splitByEra(lottery Lottery, rows []row) []period {
	periods := make([]period, len(lottery.Eras))
	for i, era := range lottery.Eras {
		periods[i].Era = era
	}
	for _, r := range rows {
		if r.possible {
			periods[r.era].draws = append(periods[r.era].draws, r.Draw)
		}
	}
	return slices.DeleteFunc(periods, func(p period) bool { return len(p.draws) == 0 })
}

// checkCalendar compares one file with the calendar, between its own first and last draw. The
// calendar is not known before the first era, so nothing is asked of those days.
func checkCalendar(lottery Lottery, file File) []Finding {
	if len(lottery.Calendar) == 0 {
		return nil
	}
	var findings []Finding
	var first, last Date
	has := make(map[Date]*Draw, len(file.Draws))
	for i, draw := range file.Draws {
		if _, ok := lottery.EraOf(draw); !ok {
			continue
		}
		has[draw.Date] = &file.Draws[i]
		first, last = min(cmp.Or(first, draw.Date), draw.Date), max(last, draw.Date)
		if day := draw.Date.Time(); !lottery.DrawsOn(day) {
			draw.Source = cmp.Or(draw.Source, file.Name)
			findings = append(findings, Finding{
				Kind: KindOffCalendar, Date: draw.Date,
				Detail: fmt.Sprintf("%s has a draw on a %s, when the calendar has none.", draw.place(), day.Weekday()),
			})
		}
	}
	var before Draw
	for day, end := first.Time(), last.Time(); day.Before(end); day = day.AddDate(0, 0, 1) {
		if draw := has[DateOf(day)]; draw != nil {
			before = *draw
			before.Source = cmp.Or(before.Source, file.Name)
		} else if lottery.DrawsOn(day) {
			findings = append(findings, Finding{
				Kind: KindMissing, Date: DateOf(day),
				Detail: fmt.Sprintf("%s has no draw for this %s. The gap follows %s (%s).",
					cmp.Or(file.Name, "The history"), day.Weekday(), before.Date, before.place()),
			})
		}
	}
	return findings
}
