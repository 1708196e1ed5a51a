package results

import (
	"cmp"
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

	report := Report{Lottery: lottery.Name, Title: cmp.Or(lottery.Title, lottery.Name), Words: lottery.Words.OrUsual(), Eras: []EraReport{}, Findings: []Finding{}}
	periods := splitByEra(lottery, rows)
	for _, p := range periods {
		report.Draws += len(p.draws)
		report.Eras = append(report.Eras, p.summarise())
	}
	report.Findings = append(report.Findings, slices.Concat(findings, checkBias(report.Words, report.Eras), checkRepeats(periods))...)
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
