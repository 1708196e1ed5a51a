package reader

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

const (
	columnsExample = `"date=2; white=3-8; special=9"`
	nameColumns    = "name the columns with --columns, or Columns on the upload page, as " + columnsExample
)

// chosenColumns are the columns that the user named, as written. What is left out comes from the header.
type chosenColumns map[role][]string

var columnKeys = map[string]role{"date": roleDate, "white": roleWhite, "special": roleSpecial, "specials": roleSpecial}

// parseColumns gives nil for an empty text.
func parseColumns(text string) (chosenColumns, error) {
	const longest = 2000
	if len(text) > longest {
		return nil, fmt.Errorf("the columns are named in more than %d characters", longest)
	}
	var chosen chosenColumns
	for part := range strings.SplitSeq(text, ";") {
		if part = tidy(part); part == "" {
			continue
		}
		key, list, _ := strings.Cut(part, "=")
		key = strings.ToLower(strings.TrimSpace(key))
		r, known := columnKeys[key]
		switch {
		case !known:
			return nil, fmt.Errorf("%s does not start with date=, white= or special=: write the columns as %s", quote(part), columnsExample)
		case chosen[r] != nil:
			return nil, fmt.Errorf("the columns have %s= twice: put commas between its columns", key)
		case chosen == nil:
			chosen = chosenColumns{}
		}
		for item := range strings.SplitSeq(list, ",") {
			if item = tidy(item); item == "" {
				return nil, fmt.Errorf("%s lacks a column: write the columns as %s", quote(part), columnsExample)
			}
			chosen[r] = append(chosen[r], item)
		}
	}
	if chosen.numbered() {
		_, err := chosen.find(nil)
		return chosen, err
	}
	return chosen, nil
}

// numbered reports whether the columns can be found without a header.
func (c chosenColumns) numbered() bool {
	for _, items := range c {
		if slices.ContainsFunc(items, func(item string) bool { return strings.Trim(item, "0123456789- ") != "" }) {
			return false
		}
	}
	return true
}

// roleOf gives the role of a name that the user wrote, by itself or as an end of a range.
func (c chosenColumns) roleOf(name string) role {
	for _, r := range []role{roleDate, roleWhite, roleSpecial} {
		for _, item := range c[r] {
			from, to, _ := strings.Cut(item, "-")
			if slices.ContainsFunc([]string{item, from, to}, func(written string) bool { return sameName(written, name) }) {
				return r
			}
		}
	}
	return roleUnknown
}

func sameName(written, name string) bool {
	written = strings.TrimSpace(written)
	return written != "" && !isNumber(written) && len(name) <= maxCellBytes && (written == name || fold(written) != "" && fold(written) == fold(name))
}

// find gives the columns of each role, from 0.
func (c chosenColumns) find(header []string) (map[role][]int, error) {
	found, used := map[role][]int{}, map[int]bool{}
	for _, r := range []role{roleDate, roleWhite, roleSpecial} {
		for _, item := range c[r] {
			first, last, err := findRange(item, header)
			if err != nil {
				return nil, err
			}
			for column := first; column <= last; column++ {
				if used[column] {
					return nil, fmt.Errorf("column %d is named twice", column+1)
				}
				found[r], used[column] = append(found[r], column), true
			}
		}
	}
	if dates := len(found[roleDate]); dates == 2 || dates > 3 {
		return nil, fmt.Errorf("date= names %d columns, but a date is in one, or in three", dates)
	}
	return found, nil
}

var errNoSuchColumn = errors.New("no column is called")

// findRange tries each dash in turn, since a name may have dashes of its own.
func findRange(item string, header []string) (first, last int, err error) {
	if first, err = findColumn(item, header); !errors.Is(err, errNoSuchColumn) {
		return first, first, err
	}
	for i, c := range item {
		if c != '-' {
			continue
		}
		from, fromErr := findColumn(item[:i], header)
		to, toErr := findColumn(item[i+1:], header)
		switch {
		case errors.Is(fromErr, errNoSuchColumn), errors.Is(toErr, errNoSuchColumn):
		case fromErr == nil && toErr == nil && from > to:
			return 0, 0, fmt.Errorf("the columns %s run backwards", quote(item))
		default:
			return from, to, cmp.Or(fromErr, toErr)
		}
	}
	return 0, 0, err
}

func findColumn(name string, header []string) (int, error) {
	if name = strings.TrimSpace(name); isNumber(name) {
		if n := number(name); n < 1 || n > maxColumns {
			return 0, fmt.Errorf("there is no column %d: columns are numbered from 1 to %d", n, maxColumns)
		}
		return number(name) - 1, nil
	}
	var columns []int
	for column, heading := range header[:min(len(header), maxColumns)] {
		if sameName(name, heading) {
			columns = append(columns, column)
		}
	}
	switch len(columns) {
	case 0:
		return 0, fmt.Errorf("%w %s", errNoSuchColumn, quote(name))
	case 1:
		return columns[0], nil
	}
	return 0, fmt.Errorf("%s is the name of %s: give the number of one", quote(name), listColumns(columns, nil))
}

// apply puts the user's columns in the place of those that a header gave, if there is one.
func (c chosenColumns) apply(l layout, header []string) (layout, error) {
	found, err := c.find(header)
	if err != nil {
		return l, err
	}
	all := slices.Concat(found[roleDate], found[roleWhite], found[roleSpecial])
	if slices.Max(all) >= l.width {
		return l, fmt.Errorf("there is no column %d: the rows have %d", slices.Max(all)+1, l.width)
	}
	chosen := func(column int) bool { return slices.Contains(all, column) }
	l.white, l.special, l.spill = slices.DeleteFunc(l.white, chosen), slices.DeleteFunc(l.special, chosen), slices.DeleteFunc(l.spill, chosen)
	if date := found[roleDate]; date != nil {
		// A header knows which of three columns is the year, in whatever order they were named.
		if !slices.Equal(slices.Sorted(slices.Values(date)), slices.Sorted(slices.Values(l.date))) {
			l.date, l.yearFirst = date, false
		}
		l.otherDates = nil
	}
	if found[roleWhite] != nil {
		l.white, l.spill = found[roleWhite], nil
	}
	if found[roleSpecial] != nil {
		l.special, l.otherSpecials = found[roleSpecial], nil
	}
	if l.date == nil || len(l.white) == 0 {
		return l, fmt.Errorf("no header names the other columns, so give both date= and white=, as %s", columnsExample)
	}
	return l, nil
}

// listColumns names columns for a message, as in `columns 2 ("Date") and 4 to 9 ("N1" to "N6")`.
func listColumns(columns []int, header []string) string {
	const most = 6
	names := row{cells: header}
	var runs []string
	for len(columns) > 0 && len(runs) < most {
		length := 1
		for length < len(columns) && columns[length] == columns[0]+length && stem(names.cell(columns[length])) == stem(names.cell(columns[0])) {
			length++
		}
		first, last := columns[0], columns[length-1]
		run, called := fmt.Sprint(first+1), quote(names.cell(first))
		if last > first {
			run, called = fmt.Sprintf("%d to %d", first+1, last+1), called+" to "+quote(names.cell(last))
		}
		if names.cell(first) != "" {
			run += " (" + called + ")"
		}
		runs, columns = append(runs, run), columns[length:]
		if len(runs) == 1 && length == 1 && len(columns) == 0 {
			return "column " + run
		}
	}
	if len(columns) > 0 {
		runs = append(runs, "others")
	}
	return "columns " + strings.Join(runs, " and ")
}
