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
	yearFirst      bool
	white, special []int
	// spill are unnamed columns after the balls, which are read while balls are lacking.
	spill []int
	width int
	// headed is set where a header gave the layout. Aligned text then has its headings' spans.
	headed   bool
	headings []span
}

// shape is how many balls a draw has.
type shape struct {
	white, special int
	// assumed is set where the user has not named the lottery.
	assumed bool
}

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

// balls reads a row's balls, and sorts them.
func (l layout) balls(r row, want shape) (balls, error) {
	got := balls{white: make([]int, 0, want.white+want.special)}
	last := 0
	for _, column := range l.white {
		if err := got.read(r.cell(column), false); err != nil {
			return balls{}, err
		}
	}
	lacking := want.white
	if l.special == nil {
		lacking += want.special
	}
	for _, column := range l.spill {
		if len(got.white)+len(got.special) >= lacking {
			break
		}
		if err := got.read(r.cell(column), false); err != nil {
			return balls{}, err
		}
		last = column
	}
	// A bonus ball is no part of a pool with one drum.
	if want.special == 0 {
		got.special = nil
	} else {
		for _, column := range l.special {
			if err := got.read(r.cell(column), true); err != nil {
				return balls{}, err
			}
		}
	}
	if len(got.special) == 0 && want.special > 0 && len(got.white) == want.white+want.special {
		got.white, got.special = got.white[:want.white:want.white], got.white[want.white:]
	}
	if len(got.white) != want.white || len(got.special) != want.special {
		return balls{}, want.mismatch(got)
	}
	// A number beyond the header means that a separator too many has moved the cells.
	if beyond := max(l.width, last+1); l.headed && len(r.cells) > beyond && slices.ContainsFunc(r.cells[beyond:], isNumber) {
		return balls{}, errors.New("there are more numbers than the header has columns")
	}
	slices.Sort(got.white)
	slices.Sort(got.special)
	return got, nil
}

// otherLottery names the command, since an import gives these errors too and takes no pool.
const otherLottery = ` (any other lottery can only be audited, as with "baize lotto audit --pool 6/49")`

func (s shape) mismatch(got balls) error {
	count := func(white, special int) string {
		if special == 0 {
			return fmt.Sprint(white)
		}
		return fmt.Sprintf("%d+%d", white, special)
	}
	advice := ""
	if s.assumed {
		advice = otherLottery
	}
	return fmt.Errorf("a draw has %s balls, but this row has %s%s", count(s.white, s.special), count(len(got.white), len(got.special)), advice)
}

// dateStart matches what is left of a date that is mistyped or cut short.
var dateStart = regexp.MustCompile(`^\d{1,4}[-/.]\d[-/.\dT:]*$|^\d{1,4}[-/]$`)

// claims reports whether a row has, where a draw has them, part of a date or several balls.
func (l layout) claims(r row) bool {
	date := l.dateText(r)
	if isDate(date) || dateStart.MatchString(date) {
		return true
	}
	var found balls
	for _, column := range slices.Concat(l.white, l.special) {
		_ = found.read(r.cell(column), false)
	}
	return len(slices.DeleteFunc(found.white, func(ball int) bool { return ball > largestBall })) >= 3
}
