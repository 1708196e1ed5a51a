package reader

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/samber/lo"

	"github.com/baize/baize/internal/lottery/results"
	"github.com/baize/baize/internal/sheet"
)

// layout says which columns hold a draw.
type layout struct {
	// date is one column, or three. yearFirst is set where headings have put those in the order year, month, day.
	date           []int
	yearFirst      bool
	white, special []int
	// absent is set where the table has no special balls, though the lottery has.
	absent bool
	// spare are columns that may hold balls and are not read.
	spare []int
}

// String writes the layout as --columns takes it.
func (l layout) String() string {
	if l.date == nil || l.white == nil {
		return ""
	}
	return fmt.Sprintf("date=%s; white=%s; special=%s", sheet.Numbered(l.date, ","), sheet.Numbered(l.white, ","), cmp.Or(sheet.Numbered(l.special, ","), none))
}

func (l layout) dateText(cells sheet.Cells) string {
	if len(l.date) == 1 {
		return cells.At(l.date[0])
	}
	year := cells.At(l.date[0])
	if short, err := time.Parse("06", year); l.yearFirst && err == nil {
		year = short.Format("2006")
	}
	return strings.Trim(year+"/"+cells.At(l.date[1])+"/"+cells.At(l.date[2]), "/")
}

// eraOf gives the era whose balls a row must have. The first also serves for any date before it.
// Day and month may still change places, and with them the era; the one with more balls drops none.
func eraOf(lottery results.Lottery, date day) results.Era {
	first, _ := lottery.EraOf(results.Draw{Date: cmp.Or(date.ways[monthFirst], date.ways[dayFirst])})
	second, _ := lottery.EraOf(results.Draw{Date: cmp.Or(date.ways[dayFirst], date.ways[monthFirst])})
	return slices.MaxFunc([]results.Era{lottery.Eras[first], lottery.Eras[second]}, bySpecials)
}

func bySpecials(a, b results.Era) int { return a.Special.Drawn - b.Special.Drawn }

// balls reads a row's balls, and sorts them. An era without special balls leaves them out.
// It reports whether the white ones were in order already.
func (l layout) balls(cells sheet.Cells, era results.Era) (draw results.Draw, ordered bool, err error) {
	white, special := era.White.Drawn, era.Special.Drawn
	for i, column := range l.columns() {
		got, err := parseBalls(cells.At(column))
		if err != nil {
			return draw, false, err
		}
		if i >= len(l.white) {
			got.White, got.Specials = nil, append(got.White, got.Specials...)
		}
		draw.White, draw.Specials = append(draw.White, got.White...), append(draw.Specials, got.Specials...)
	}
	if special == 0 {
		draw.Specials = nil
	} else if draw.Specials == nil && len(draw.White) == white+special {
		draw.White, draw.Specials = draw.White[:white:white], draw.White[white:]
	}
	if len(draw.White) != white || len(draw.Specials) != special && (!l.absent || draw.Specials != nil) {
		err = fmt.Errorf("a draw has %s balls, but this row has %s", shape(white, special), shape(len(draw.White), len(draw.Specials)))
	}
	ordered = slices.IsSorted(draw.White)
	slices.Sort(draw.White)
	slices.Sort(draw.Specials)
	return draw, ordered, err
}

func (l layout) columns() []int { return slices.Concat(l.white, l.special) }

func shape(white, special int) string {
	return strings.TrimSuffix(fmt.Sprintf("%d+%d", white, special), "+0")
}

// nameColumns is the advice for columns that are in doubt.
func nameColumns(proposal layout) string {
	return fmt.Sprintf("name the columns with --columns %q", cmp.Or(proposal.String(), columnsExample))
}

// findDate finds the one column, or the three, that hold dates.
func (r *reading) findDate(t *table) (layout, error) {
	chosen, err := findColumns(r.chosen["date"], t)
	if err != nil || t.sample == nil {
		return layout{}, err
	}
	holds := func(column int, is func(string) bool) bool {
		return mostly(t.sample, func(cells sheet.Cells) bool { return is(cells.At(column)) })
	}
	isPart := func(cell string) bool { return isNumber(cell) && number(cell) <= 31 || monthOf(cell) != "" }
	isYear := func(cell string) bool { return len(cell) == 4 && isNumber(cell) && plausibleYear(number(cell)) }
	var whole, bare, inParts []int
	headed := []int{-1, -1, -1}
	for column := range len(t.widest()) {
		heading := sheet.Key(t.header.At(column))
		switch {
		case holds(column, isWrittenDate), dateHeading.MatchString(heading) && holds(column, isDate):
			whole = append(whole, column)
		case bare == nil && holds(column, func(cell string) bool { return isDate(cell) && (len(cell) < 10 || strings.HasSuffix(cell, "00")) }):
			bare = []int{column}
		case inParts == nil && holds(column+1, isPart) && (holds(column, isPart) && holds(column+2, isYear) || holds(column, isYear) && holds(column+2, isPart)):
			inParts = []int{column, column + 1, column + 2}
		}
		for part, name := range partHeadings {
			if name.MatchString(heading) && (part == 0 || holds(column, isPart)) {
				headed[part] = column
			}
		}
	}
	own := without(whole, func(column int) bool { return isOther(t.header.At(column)) })
	switch isChosen := func(column int) bool { return slices.Contains(chosen, column) }; {
	case len(chosen) == 2 || len(chosen) > 3:
		return layout{}, fmt.Errorf("date= names %d columns, but a date is in one, or in three", len(chosen))
	case slices.Min(headed) >= 0 && (chosen == nil && len(own) == 0 || lo.CountBy(headed, isChosen) == 3):
		return layout{date: headed, yearFirst: true}, nil
	case chosen != nil:
		return layout{date: chosen}, nil
	case len(own) > 0:
		return t.chooseDate(own)
	}
	// A bare number is the last resort, since a draw's number or a jackpot may pass for a serial date.
	for _, date := range [][]int{inParts, whole[:min(len(whole), 1)], bare} {
		if len(date) > 0 {
			return layout{date: date}, nil
		}
	}
	return layout{}, doubt{t.place(t.sampled[0].Line) + ": no column holds dates, and dates are needed", "add them, or " + nameColumns(layout{})}
}

// chooseDate takes the draw's own date among several, and asks if the rest differ from it.
func (t *table) chooseDate(columns []int) (layout, error) {
	for _, prefers := range []func(string) bool{drawHeading.MatchString, func(heading string) bool { return heading == "date" }} {
		if kept := without(columns, func(column int) bool { return !prefers(sheet.Key(t.header.At(column))) }); len(kept) > 0 {
			columns = kept
		}
	}
	l := layout{date: columns[:1]}
	for _, other := range columns[1:] {
		if slices.ContainsFunc(t.sample, func(cells sheet.Cells) bool {
			date, _ := parseDate(l.dateText(cells), t.From1904)
			second, err := parseDate(cells.At(other), t.From1904)
			return err == nil && date.ways[monthFirst] != second.ways[monthFirst] && date.ways[dayFirst] != second.ways[dayFirst]
		}) {
			return l, doubt{"there are different dates in " + t.header.Name(columns[0], other), fmt.Sprintf(`name the draw's with --columns "date=%d"`, columns[0]+1)}
		}
	}
	return l, nil
}

const (
	columnsExample = "date=2; white=3-8; special=9"
	// none is for special=, where no column of its own holds the special balls.
	none = "none"
)

// parseColumns gives the columns that the user named, as written, under date, white and special.
func parseColumns(text string) (map[string][]string, error) {
	chosen := map[string][]string{}
	for part := range strings.SplitSeq(fmt.Sprintf("%.2000s", text), ";") {
		key, list, _ := strings.Cut(plainCell(part), "=")
		key = strings.TrimSuffix(strings.ToLower(strings.TrimSpace(key)), "s")
		switch {
		case key == "" && list == "":
			continue
		case key != "date" && key != "white" && key != "special":
			return nil, fmt.Errorf("%s does not start with date=, white= or special=: write the columns as %q", sheet.Quote(part), columnsExample)
		case chosen[key] != nil:
			return nil, fmt.Errorf("the columns have %s= twice: put commas between its columns", key)
		}
		chosen[key] = lo.Map(strings.Split(list, ","), func(item string, _ int) string { return plainCell(item) })
	}
	return chosen, nil
}

// findColumns gives the columns, from 0, that some numbers, headings or ranges of either name in a table.
func findColumns(items []string, t *table) (columns []int, err error) {
	width := max(len(t.header), len(t.widest()))
	for _, item := range items {
		first, last := t.header.Find(item), t.header.Find(item)
		// Each dash is tried in turn, since a heading may have dashes of its own.
		for i := range item {
			if item[i] == '-' && min(first, last) < 0 {
				first, last = t.header.Find(item[:i]), t.header.Find(item[i+1:])
			}
		}
		if item != none && (first < 0 || last < first || first > width || last > width+1) {
			return nil, fmt.Errorf("there is no column %s: give a heading, a number from 1 to %d, or a range that runs forwards", sheet.Quote(item), width)
		}
		columns = append(columns, lo.RangeFrom(first, last-max(first, 0)+1)...)
	}
	return columns, nil
}
