package results

import (
	"slices"
	"strings"

	"github.com/samber/lo"
)

// mergeByDate takes rows in date order. It gives those that the statistics count, how many different
// results there were, and a finding for each date on which the sources disagree.
func mergeByDate(times timetable, rows []row) (merged []row, results int, findings []Finding) {
	merged = make([]row, 0, len(rows))
	for _, day := range runs(rows, func(r row) Date { return r.Date }) {
		if len(day) == 1 {
			merged = append(merged, day[0])
			results++
			continue
		}
		results += len(distinct(day))
		kept, agree := mergeDate(times, day)
		merged = append(merged, kept...)
		if !agree {
			findings = append(findings, conflict(day))
		}
	}
	return merged, results, findings
}

// mergeDate merges the rows of a date. It is a conflict if they have more results than the calendar has draws.
func mergeDate(times timetable, day []row) (kept []row, agree bool) {
	if !times.Covers(day[0].Date) {
		return mergeManyDraws(day)
	}
	room, results := max(times.on(day[0].Date.day()), 1), distinct(day)
	agree = len(results) <= room
	kept = slices.DeleteFunc(results, func(r row) bool { return !r.possible })
	return kept[:min(room, len(kept))], agree
}

// mergeManyDraws merges the rows of a day that may have had several draws. A file may list only
// some of them, so the files agree if one has every draw that the others have.
func mergeManyDraws(day []row) (kept []row, agree bool) {
	all := len(distinct(day))
	for _, file := range runs(day, func(r row) int { return r.file }) {
		draws := distinct(file)
		agree = agree || len(draws) == all
		if kept == nil && slices.ContainsFunc(draws, func(r row) bool { return r.possible }) {
			kept = draws
		}
	}
	return kept, agree
}

func conflict(day []row) Finding {
	claims := lo.Map(day, func(r row, _ int) string { return r.Place() + " has " + r.Numbers() })
	return Finding{Kind: KindConflict, Date: day[0].Date, Detail: strings.Join(claims, "; ") + "."}
}

func checkDisputed(files []File) (findings []Finding) {
	for _, file := range files {
		for _, draw := range file.Disputed {
			detail := draw.Place() + " has " + draw.Numbers() + ", which is in conflict with what counts for that date."
			findings = append(findings, Finding{Kind: KindConflict, Date: draw.Date, Detail: detail})
		}
	}
	return findings
}

// distinct keeps the first row of each result. One without its special balls is the same result as one that has them.
func distinct(rows []row) []row {
	var firsts []row
	seen := map[string]bool{}
	for _, r := range rows {
		if len(r.Specials) > 0 {
			seen[Draw{White: r.White}.Numbers()] = true
		}
	}
	for _, r := range rows {
		if numbers := r.Numbers(); !seen[numbers] {
			seen[numbers] = true
			firsts = append(firsts, r)
		}
	}
	return firsts
}

// runs cuts rows wherever the key changes.
func runs[R any, K comparable](rows []R, key func(R) K) [][]R {
	var all [][]R
	start := 0
	for i := range rows {
		if i+1 == len(rows) || key(rows[i+1]) != key(rows[i]) {
			all = append(all, rows[start:i+1])
			start = i + 1
		}
	}
	return all
}
