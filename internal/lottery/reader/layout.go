package reader

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
)

// layout says which columns hold a draw.
type layout struct {
	// date is one column, or three.
	date []int
	// yearFirst is set where a header names the three, which are then year, month and day.
	yearFirst bool
	// otherDates have as good a name to be the draw's date, and so must agree with it.
	otherDates     []int
	white, special []int
	// spill are unnamed columns after the balls, which are read while balls are lacking.
	// specialSpill is one after the special balls, or 0.
	spill        []int
	specialSpill int
	// otherSpecials are named as special balls that this lottery does not have.
	otherSpecials []int
	width         int
	// names are set where a header gave the layout. Aligned text then has its headings' spans.
	names    []string
	headings []span
	export   *exportColumns
}

func (l layout) headed() bool { return l.names != nil }

func (l layout) dateText(r row) string {
	if len(l.date) == 1 {
		return r.cell(l.date[0])
	}
	year := r.cell(l.date[0])
	if short, err := time.Parse("06", year); l.yearFirst && err == nil {
		year = short.Format("2006")
	}
	return strings.Trim(year+"/"+r.cell(l.date[1])+"/"+r.cell(l.date[2]), "/")
}

// day reads a row's date.
func (l layout) day(r row, from1904 bool) (day, error) {
	text := l.dateText(r)
	date, err := parseDate(text, from1904)
	// Without a header, a Unix time cannot be told from a jackpot.
	if instant, ok := unixTime(text); err != nil && ok && l.headed() {
		return day{monthFirst: instant, dayFirst: instant, instant: true}, nil
	}
	for _, column := range l.otherDates {
		if other, otherErr := parseDate(r.cell(column), from1904); err == nil && otherErr == nil && !date.mayBe(other) {
			return day{}, fmt.Errorf("%s have different dates; %s", listColumns([]int{l.date[0], column}, l.names), nameColumns)
		}
	}
	return date, err
}

// balls reads a row's balls, and sorts them.
func (l layout) balls(r row, want shape) (balls, error) {
	got := balls{white: make([]int, 0, want.white+want.special)}
	for _, column := range l.white {
		if err := got.read(r.cell(column), false); err != nil {
			return balls{}, err
		}
	}
	last, err := l.readSpill(r, want, &got)
	if err != nil {
		return balls{}, err
	}
	if want.special == 0 {
		// A bonus ball is no part of a pool with one drum.
		got.leftOut = got.special != nil || slices.ContainsFunc(l.special, func(column int) bool { return isNumber(r.cell(column)) })
		got.special = nil
	} else if err := l.readSpecials(r, want, &got); err != nil {
		return balls{}, err
	}
	if len(got.special) == 0 && want.special > 0 && len(got.white) == want.white+want.special {
		got.white, got.special = got.white[:want.white:want.white], got.white[want.white:]
	}
	if len(got.white) != want.white || len(got.special) != want.special {
		return balls{}, l.mismatch(want, got)
	}
	// A number beyond the header means that a separator too many has moved the cells.
	if beyond := max(l.width, last+1); l.headed() && len(r.cells) > beyond && slices.ContainsFunc(r.cells[beyond:], isNumber) {
		return balls{}, errors.New("there are more numbers than the header has columns")
	}
	slices.Sort(got.white)
	slices.Sort(got.special)
	return got, nil
}

// readSpill reads unnamed columns while balls are lacking, and gives the last of them.
func (l layout) readSpill(r row, want shape, got *balls) (last int, err error) {
	lacking := want.white
	if len(l.special) == 0 {
		lacking += want.special
	}
	for _, column := range l.spill {
		cell := r.cell(column)
		if len(got.white)+len(got.special) >= lacking {
			if l.headed() && column < l.width && want.mayBeBall(cell) && !want.mayBeMultiplier(cell) {
				return 0, want.tooManyColumns(append(slices.Clone(l.white), l.spill[:slices.Index(l.spill, column)+1]...), l.names)
			}
			break
		}
		if err := got.read(cell, false); err != nil {
			return 0, err
		}
		last = column
	}
	return last, nil
}

func (l layout) readSpecials(r row, want shape, got *balls) error {
	for _, column := range l.special {
		if err := got.read(r.cell(column), true); err != nil {
			return err
		}
	}
	if l.specialSpill > 0 && len(got.special) == want.special-1 && len(got.special) > 0 {
		return got.read(r.cell(l.specialSpill), true)
	}
	return nil
}

func (l layout) mismatch(want shape, got balls) error {
	has := shape{white: len(got.white), special: len(got.special)}
	advice := ""
	if columns := slices.Concat(l.white, l.special); has.white+has.special > want.white+want.special && len(columns) > 2 {
		advice = fmt.Sprintf(" in %s; %s", listColumns(columns, l.names), nameColumns)
	}
	if l.headed() && l.special == nil && has.white == want.white && has.special == 0 && l.width > len(l.date)+len(l.white) {
		advice = ", and no heading is known as a special ball's; " + nameColumns
	}
	if want.assumed {
		advice += otherLottery
	}
	return fmt.Errorf("a draw has %s balls, but this row has %s%s", want, has, advice)
}

// dateStart matches what is left of a date that is mistyped or cut short.
var dateStart = regexp.MustCompile(`^\d{1,4}[-/.]\d[-/.\dT:]*$|^\d{1,4}[-/]$`)

// hasDate reports whether a row has a date, or part of one, where a draw has it.
func (l layout) hasDate(r row) bool {
	date := l.dateText(r)
	_, isInstant := unixTime(date)
	return isInstant || isDate(date) || dateStart.MatchString(date)
}

// hasBalls reports whether a row without a date has several numbers where a draw has its balls.
// Beside a word, two may be a range.
func (l layout) hasBalls(r row, want shape) bool {
	count := l.countBalls(r, want)
	return count >= 3 || count >= min(2, want.white) && l.dateText(r) == ""
}

// countBalls counts the numbers that a row has where a draw has its balls.
func (l layout) countBalls(r row, want shape) int {
	var found balls
	for _, column := range slices.Concat(l.white, l.spill, l.special) {
		if cell := r.cell(column); !isDate(cell) && !clockPattern.MatchString(cell[:min(len(cell), maxCellBytes)]) {
			_ = found.read(cell, false)
		}
	}
	return len(slices.DeleteFunc(append(found.white, found.special...), func(ball int) bool { return ball > want.highest }))
}
