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
	// stuckLevel is for one result on three or more dates, and resizeLevel for a drum that changed size.
	stuckLevel  = 0.0002
	resizeLevel = 0.0005
)

// period is an era with the draws that count in it, oldest first. It has at least one draw.
type period struct {
	Era
	draws []Draw
	// partial is set where some draws lack their special balls, which the tests against chance then leave out.
	partial bool
}

// Audit checks each file by itself, compares the files, and tests each era's draws against chance.
// Where files have the same date, the statistics take it from the first that has a possible draw.
// The draws of an unscheduled lottery must come oldest first. The files are not changed.
func Audit(lottery Lottery, files []File) Report {
	report := Report{Lottery: lottery.Name, Title: cmp.Or(lottery.Title, lottery.Name), Words: lottery.Words.OrUsual(), Eras: []EraReport{}}
	var unread []Finding
	report.Unread, unread = checkUnread(files)
	files, swapped := unswapAll(lottery.Calendar, files)
	rows, unplaced, findings := placeRows(lottery, files)
	read := len(rows)
	if !lottery.Unscheduled {
		findings = append(findings, checkFiles(lottery.Calendar, files, rows)...)
		sortByDate(rows)
		report.Unchecked = unchecked(lottery.Calendar, rows)
		kept, others, conflicts := mergeByDate(lottery.Calendar, rows)
		rows, read = kept, len(kept)+len(others)
		findings = slices.Concat(findings, conflicts, checkDisputed(files))
	}

	periods, copies, stuck := checkStuck(lottery, splitByEra(lottery, rows))
	report.Copies = copies
	for _, p := range periods {
		report.Draws += len(p.draws)
		report.Eras = append(report.Eras, p.summarise())
	}
	report.LeftOut = unplaced + read - report.Draws
	// A change of a drum's size would pass for bias and repeats, so it is found first and allowed for.
	stretches, periods, resized := checkSizes(lottery, periods)
	report.Findings = append([]Finding{}, slices.Concat(unread, swapped, findings, stuck, resized, checkBias(stretches), checkRepeats(periods))...)
	// The sort is stable, so the unread rows stay first among the findings with no date.
	slices.SortStableFunc(report.Findings, func(a, b Finding) int { return cmp.Compare(a.Date, b.Date) })
	return report
}

// checkFiles checks each file's dates. The rows come file by file, and each file's are left sorted.
func checkFiles(calendar Calendar, files []File, rows []row) (findings []Finding) {
	for _, own := range runs(rows, func(r row) int { return r.file }) {
		sortByDate(own)
		file, dates := files[own[0].file], runs(own, func(r row) Date { return r.Date })
		findings = append(findings, slices.Concat(checkTruncated(file), checkCalendar(calendar, file, dates), checkHoles(calendar, file, dates))...)
	}
	return findings
}

func splitByEra(lottery Lottery, rows []row) []period {
	periods := make([]period, len(lottery.Eras))
	sizes := make([]int, len(lottery.Eras))
	for i := range rows {
		sizes[rows[i].era]++
	}
	for i, era := range lottery.Eras {
		periods[i] = period{Era: era, draws: make([]Draw, 0, sizes[i])}
	}
	for _, r := range rows {
		if p := &periods[r.era]; r.possible {
			p.draws, p.partial = append(p.draws, r.Draw), p.partial || len(r.Specials) < p.Special.Drawn
		}
	}
	return slices.DeleteFunc(periods, func(p period) bool { return len(p.draws) == 0 })
}
