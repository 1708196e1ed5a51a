package results

import (
	"slices"
	"strings"

	"github.com/samber/lo"
)

// mergeByDate takes rows in date order. It gives the results that count, the other results, and a finding
// for each date on which the sources disagree.
func mergeByDate(calendar Calendar, rows []row) (kept, others []row, findings []Finding) {
	kept = make([]row, 0, len(rows))
	for _, day := range runs(rows, func(r row) Date { return r.Date }) {
		if len(day) == 1 && day[0].possible {
			kept = append(kept, day[0])
			continue
		}
		results := distinct(day)
		trusted, room, agree := trustedRows(calendar, day, results)
		isTrusted := lo.SliceToMap(trusted, func(r row) (string, bool) { return r.Numbers(), true })
		for _, r := range results {
			// Another file may have the special balls that a trusted row lacks.
			if r.possible && room > 0 && (isTrusted[r.Numbers()] || isTrusted[Draw{White: r.White}.Numbers()]) {
				kept, room = append(kept, r), room-1
			} else {
				others = append(others, r)
			}
		}
		if !agree {
			claims := lo.Map(day, func(r row, _ int) string { return r.Place() + " has " + r.Numbers() })
			findings = append(findings, Finding{Kind: KindConflict, Date: day[0].Date, Detail: strings.Join(claims, "; ") + "."})
		}
	}
	return kept, others, findings
}

// trustedRows gives the rows of a date that may count, and how many draws the date has room for. Without a calendar they are
// those of the first file with a possible draw. A file may then list only some, so the files agree if one has every result.
func trustedRows(calendar Calendar, day, results []row) (trusted []row, room int, agree bool) {
	if calendar.Covers(day[0].Date) {
		room = max(calendar.DrawsOn(day[0].Date), 1)
		return results, room, len(results) <= room
	}
	for _, file := range runs(day, func(r row) int { return r.file }) {
		draws := distinct(file)
		agree = agree || len(draws) == len(results)
		if trusted == nil && slices.ContainsFunc(draws, func(r row) bool { return r.possible }) {
			trusted = draws
		}
	}
	return trusted, len(trusted), agree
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
