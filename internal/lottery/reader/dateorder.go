package reader

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/baize/baize/internal/lottery/results"
)

// DateOrder says how to read a date such as 01/02/2024. Other forms of date do not need it.
type DateOrder string

// The orders of day and month.
const (
	DayFirst   DateOrder = "day-first"
	MonthFirst DateOrder = "month-first"
)

// dateOrdering works out one order of day and month for a whole file.
type dateOrdering struct {
	given DateOrder
	// stated is what a header such as "Date (dd/mm/yyyy)" says.
	stated DateOrder
	// The dates that can be read in one order only.
	dayFirst, monthFirst witnesses
	// unsure are the draws whose dates can be read either way. Until settle they stand month first.
	unsure      []int
	firstUnsure place
	shortYears  int
}

type witnesses struct {
	count int
	first place
}

func (w *witnesses) add(at place) {
	if w.count++; w.count == 1 {
		w.first = at
	}
}

func (o *dateOrdering) header(name string) {
	switch name = strings.NewReplacer("/", "", ".", "", "-", "").Replace(strings.ToLower(name)); {
	case strings.Contains(name, "ddmmyy"):
		o.stated = DayFirst
	case strings.Contains(name, "mmddyy"):
		o.stated = MonthFirst
	}
}

// take gives the date, for now, of the draw with an index.
func (o *dateOrdering) take(d day, index int, at place) (results.Date, error) {
	if d.shortYear {
		o.shortYears++
	}
	date := d.monthFirst
	switch {
	case d.monthFirst.Equal(d.dayFirst):
	case o.given == DayFirst:
		date = d.dayFirst
	case o.given == MonthFirst:
	case d.monthFirst.IsZero():
		o.dayFirst.add(at)
		date = d.dayFirst
	case d.dayFirst.IsZero():
		o.monthFirst.add(at)
	default:
		if o.unsure == nil {
			o.firstUnsure = at
		}
		o.unsure = append(o.unsure, index)
	}
	if date.IsZero() {
		return "", fmt.Errorf("there is no such date with --dates %s", o.given)
	}
	return results.DateOf(date), nil
}

// settle puts right the dates that could be read either way.
func (o *dateOrdering) settle(draws []results.Draw) error {
	const mixed = "this date has the %s first, but the one at %s has the %s first; write all dates one way"
	order := o.stated
	switch {
	case o.dayFirst.count > 0 && o.monthFirst.count >= o.dayFirst.count:
		return &rowError{o.dayFirst.first, fmt.Errorf(mixed, "day", o.monthFirst.first, "month")}
	case o.dayFirst.count > 0 && o.monthFirst.count > 0:
		return &rowError{o.monthFirst.first, fmt.Errorf(mixed, "month", o.dayFirst.first, "day")}
	case o.dayFirst.count > 0:
		order = DayFirst
	case o.monthFirst.count > 0:
		order = MonthFirst
	}
	for _, index := range o.unsure {
		date := draws[index].Date
		other := date[:5] + date[8:] + date[4:7]
		switch order {
		case "":
			return &rowError{o.firstUnsure, fmt.Errorf("day and month cannot be told apart: the date is %s with --dates %s, and %s with --dates %s", date, MonthFirst, other, DayFirst)}
		case DayFirst:
			draws[index].Date = other
		}
	}
	return nil
}

// refuseYearFirst catches dates such as 24-01-05 for 5 January 2024, which pass for day-first ones
// but then miss the lottery's calendar.
func (o *dateOrdering) refuseYearFirst(lottery results.Lottery, draws []results.Draw) error {
	if o.shortYears < len(draws) || o.given != "" || fitsCalendar(lottery, draws) {
		return nil
	}
	for _, draw := range draws {
		yearFirst, err := time.Parse("06 01 02", draw.Date.Time().Format("02 01 06"))
		if err != nil || !lottery.DrawsOn(yearFirst) {
			return nil
		}
	}
	return errors.New("the dates seem to start with a year of two digits: write it with four, or give --dates if they do not")
}
