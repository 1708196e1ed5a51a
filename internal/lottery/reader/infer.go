package reader

import (
	"slices"
	"strings"
)

// inferLayout works out the columns of a table without a full header, from its first draws. One layout
// serves all rows, so that a row which lacks a ball does not make up for it from another column.
// heading is the row above the draws, which may name some of the columns.
func inferLayout(sample []row, heading []string, want shape) (layout, bool) {
	l := layout{date: dateColumns(sample)}
	if l.date == nil {
		return l, false
	}
	widest := 0
	for _, r := range sample {
		widest = max(widest, min(len(r.cells), maxColumns))
	}
	l.width = usual(sample, func(r row) int { return len(r.cells) })
	if len(heading) == 1 {
		heading = strings.Fields(heading[0])
	}
	roles := make([]role, widest)
	if named := rolesOf(heading); len(named) == widest || len(named) > widest && slices.Contains(named, roleSpecial) && named[l.date[0]] == roleDate {
		copy(roles, named)
	}

	var before, after []ballColumn
	lacking := want.white + want.special
	for index := range widest {
		c := describeColumn(sample, index)
		switch {
		case slices.Contains(l.date, index), roles[index] == roleExtra, c.idle:
		case c.count > 0 && (roles[index] == roleSpecial || c.labelled):
			l.special, lacking = append(l.special, index), max(want.white, lacking-c.count)
		case index < l.date[0]:
			before = append(before, c)
		default:
			after = append(after, c)
		}
	}
	columns := fromFirstBall(after, want)
	if held(columns) < want.white && held(fromFirstBall(before, want)) > held(columns) {
		columns = fromFirstBall(before, want)
	}
	// From the first ball on no column is left out, even one that is unreadable throughout.
	for _, c := range columns {
		if lacking > 0 {
			l.white, lacking = append(l.white, c.index), lacking-max(c.count, 1)
		}
	}
	return l, l.white != nil
}

// ballColumn is what a column is like in most rows.
type ballColumn struct {
	index int
	// count is how many balls it holds.
	count int
	// labelled is set where it holds only special balls, behind a label.
	labelled bool
	// idle is set where it is empty, or holds only a label.
	idle bool
	// other is set where it is plainly something else, such as a weekday or a draw's number.
	other bool
}

func describeColumn(sample []row, index int) ballColumn {
	c := ballColumn{index: index}
	read := func(cell string) balls {
		b, _ := parseBalls(cell)
		return b
	}
	c.count = usual(sample, func(r row) int { b := read(r.cell(index)); return len(b.white) + len(b.special) })
	c.labelled = mostly(sample, index, func(cell string) bool { b := read(cell); return b.white == nil && b.special != nil })
	// In a row or two, an empty cell may as well be a missing ball.
	c.idle = !slices.ContainsFunc(sample, func(r row) bool {
		b, err := parseBalls(r.cell(index))
		return err != nil || b.white != nil || b.special != nil || r.cell(index) == "" && len(sample) < 3 && index > 0 && isNumber(r.cell(index-1))
	})
	c.other = c.count == 0 && mostly(sample, index, func(cell string) bool { return len(cell) > 2 }) ||
		mostly(sample, index, func(cell string) bool { return isNumber(cell) && number(cell) > largestBall }) || counts(sample, index)
	return c
}

// counts reports whether a column numbers the rows.
func counts(sample []row, index int) bool {
	var values []int
	for _, r := range sample {
		if isNumber(r.cell(index)) {
			values = append(values, number(r.cell(index)))
		}
	}
	slices.Sort(values)
	values = slices.Compact(values)
	return len(sample) >= 5 && len(values) == len(sample) && values[len(values)-1]-values[0] == len(values)-1
}

// fromFirstBall drops the columns before the balls. A cell with all the white balls is their start.
func fromFirstBall(columns []ballColumn, want shape) []ballColumn {
	if i := slices.IndexFunc(columns, func(c ballColumn) bool { return c.count > 1 && c.count >= want.white }); i >= 0 {
		return columns[i:]
	}
	if i := slices.IndexFunc(columns, func(c ballColumn) bool { return !c.other }); i >= 0 {
		return columns[i:]
	}
	return nil
}

func held(columns []ballColumn) (count int) {
	for _, c := range columns {
		count += c.count
	}
	return count
}

// dateColumns finds the one column, or the three, with the date.
func dateColumns(sample []row) []int {
	width := min(maxColumns, usual(sample, func(r row) int { return len(r.cells) }))
	written := func(cell string) bool { return !isNumber(cell) && isDate(cell) }
	year := func(cell string) bool { return len(cell) == 4 && isNumber(cell) && plausibleYear(number(cell)) }
	part := func(cell string) bool {
		return isNumber(cell) && number(cell) <= 31 || monthName.MatchString(cell)
	}
	// A bare number is the last resort, since a draw's number or a jackpot may pass for a serial date.
	for _, pattern := range [][]func(string) bool{{written}, {part, part, year}, {year, part, part}, {isDate}} {
		for first := 0; first+len(pattern) <= width; first++ {
			var columns []int
			for i, is := range pattern {
				if !mostly(sample, first+i, is) {
					break
				}
				columns = append(columns, first+i)
			}
			if len(columns) == len(pattern) {
				return columns
			}
		}
	}
	return nil
}

// mostly reports whether a column's cell passes a test in at least half of the rows.
func mostly(sample []row, column int, is func(string) bool) bool {
	count := 0
	for _, r := range sample {
		if is(r.cell(column)) {
			count++
		}
	}
	return count > 0 && 2*count >= len(sample)
}

// usual gives the median of a measure of rows.
func usual(sample []row, measure func(row) int) int {
	values := make([]int, len(sample))
	for i, r := range sample {
		values[i] = measure(r)
	}
	slices.Sort(values)
	return values[len(values)/2]
}
