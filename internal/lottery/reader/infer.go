package reader

import (
	"errors"
	"slices"
	"strings"
)

// inferLayout works out the columns of a table without a full header, from its first draws. One layout
// serves all rows, so that a row which lacks a ball does not make up for it from another column.
// heading is the row above the draws, which may name some of the columns.
func (t *table) inferLayout(sample []row) (layout, error) {
	heading, want := t.heading, t.shapes.widest()
	l := layout{date: dateColumns(sample)}
	widest := 0
	for _, r := range sample {
		widest = max(widest, min(len(r.cells), maxColumns))
	}
	l.width = usual(sample, func(r row) int { return len(r.cells) })
	if chosen := t.words.chosen; chosen != nil {
		return chosen.apply(layout{date: l.date, width: widest}, heading)
	}
	if l.date == nil {
		return l, errNoColumns
	}
	if len(heading) == 1 {
		heading = strings.Fields(heading[0])
	}
	roles := make([]role, widest)
	if named := t.words.rolesOf(heading); len(named) == widest || len(named) > widest && slices.Contains(named, roleSpecial) && named[l.date[0]] == roleDate {
		copy(roles, named)
	} else {
		heading = nil
	}

	var before, after []ballColumn
	lacking := want.white + want.special
	for index := range widest {
		c := describeColumn(sample, index, want)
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
	var spare []int
	for _, c := range columns {
		switch {
		case lacking > 0:
			l.white, lacking = append(l.white, c.index), lacking-max(c.count, 1)
		case !c.other && mostly(sample, c.index, want.mayBeBall) && slices.ContainsFunc(sample, func(r row) bool {
			return want.mayBeBall(r.cell(c.index)) && !want.mayBeMultiplier(r.cell(c.index))
		}):
			spare = append(spare, c.index)
		}
	}
	if l.white == nil {
		return l, errNoColumns
	}
	// The sample may be from an era with fewer balls.
	for i := 1; len(t.shapes) > 1 && i <= lacking; i++ {
		l.spill = append(l.spill, l.white[len(l.white)-1]+i)
	}
	if want.special == 0 {
		spare = append(spare, l.special...)
	}
	switch {
	case spare == nil:
	case len(l.white) > 1 && (heading != nil && roles[spare[0]] != roleSpecial || repeatsBalls(sample, l, want)):
		return l, want.tooManyColumns(append(l.white, spare...), heading)
	default:
		t.leaveOut(sample[0].line, "left out %s, since a draw has %s balls; if that is wrong, %s", listColumns(spare, heading), want, nameColumns)
	}
	return l, nil
}

var errNoColumns = errors.New("the date and the balls cannot be found, and dates are needed; add a header such as Date, Numbers, or " + nameColumns)

// repeatsBalls reports whether rows often have a white ball twice, as they do if a column that was
// taken for a ball is something else.
func repeatsBalls(sample []row, l layout, want shape) bool {
	count := 0
	for _, r := range sample {
		if drawn, err := l.balls(r, want); err == nil && len(slices.Compact(drawn.white)) < want.white {
			count++
		}
	}
	return count >= 2 && 50*count > len(sample)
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

func describeColumn(sample []row, index int, want shape) ballColumn {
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
		mostly(sample, index, func(cell string) bool { return isNumber(cell) && number(cell) > want.highest }) || counts(sample, index)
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
		return isNumber(cell) && number(cell) <= 31 || monthOf(cell) != ""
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
