package reader

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/baize/baize/internal/lottery/results"
)

// DateOrder says how to read a date such as 01/02/2024. Other forms of date do not need it.
type DateOrder = results.DateOrder

// The orders of day and month.
const (
	DayFirst   = results.DayFirst
	MonthFirst = results.MonthFirst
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
	// instants are the draws that are dated by a Unix time. Until settle they have its day in UTC.
	instants     []instant
	firstInstant place
}

type instant struct {
	draw int
	time time.Time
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
	case slices.ContainsFunc([]string{"ddmmyy", "ddmmaa", "jjmmaa", "ggmmaa", "ttmmjj", "ddmmjj"}, func(form string) bool { return strings.Contains(name, form) }):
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
	case d.instant:
		if o.instants == nil {
			o.firstInstant = at
		}
		o.instants = append(o.instants, instant{index, date})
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

// settleDates puts right the dates that could be read in more than one way.
func (h *history) settleDates() error {
	o, lottery := &h.dates, h.stated()
	if err := o.settleZone(lottery, h.draws); err != nil {
		return err
	}
	order, err := o.shown()
	if err != nil || o.unsure == nil {
		return err
	}
	if order == "" && lottery != nil && lottery.Dates != "" {
		var note string
		if order, note = o.assume(*lottery, h.draws); note != "" {
			h.notes.lead(note)
		}
	}
	switch date := h.draws[o.unsure[0]].Date; order {
	case "":
		return &rowError{o.firstUnsure, fmt.Errorf("day and month cannot be told apart: the date is %s with --dates %s, and %s with --dates %s", date, MonthFirst, swapped(date), DayFirst)}
	case DayFirst:
		for _, index := range o.unsure {
			h.draws[index].Date = swapped(h.draws[index].Date)
		}
	}
	return nil
}

// swapped exchanges day and month.
func swapped(date results.Date) results.Date { return date[:5] + date[8:] + date[4:7] }

// shown gives the order that the file itself shows, if any.
func (o *dateOrdering) shown() (DateOrder, error) {
	const mixed = "this date has the %s first, but the one at %s has the %s first; write all dates one way"
	switch {
	case o.dayFirst.count > 0 && o.monthFirst.count >= o.dayFirst.count:
		return "", &rowError{o.dayFirst.first, fmt.Errorf(mixed, "day", o.monthFirst.first, "month")}
	case o.dayFirst.count > 0 && o.monthFirst.count > 0:
		return "", &rowError{o.monthFirst.first, fmt.Errorf(mixed, "month", o.dayFirst.first, "day")}
	case o.dayFirst.count > 0:
		return DayFirst, nil
	case o.monthFirst.count > 0:
		return MonthFirst, nil
	}
	return o.stated, nil
}

// assume takes the order of the lottery's country, unless its calendar shows the other. There is no
// note where the calendar confirms the country's.
func (o *dateOrdering) assume(lottery results.Lottery, draws []results.Draw) (order DateOrder, note string) {
	fit := map[DateOrder]int{}
	for _, index := range o.unsure {
		fit[MonthFirst] += min(1, lottery.Calendar.DrawsOn(draws[index].Date))
		fit[DayFirst] += min(1, lottery.Calendar.DrawsOn(swapped(draws[index].Date)))
	}
	usual, other := DayFirst, MonthFirst
	if lottery.Dates == MonthFirst {
		usual, other = other, usual
	}
	switch most := 3 * len(o.unsure); {
	case fit[usual] > fit[other] && 4*fit[usual] >= most:
		return usual, ""
	case fit[other] > fit[usual] && 4*fit[other] >= most:
		return other, fmt.Sprintf("the dates are read %s, since they then fall on the days of %s: give --dates %s if that is wrong", other, lottery.Title, usual)
	}
	return usual, fmt.Sprintf("the dates are assumed to be %s, as is usual for %s: give --dates %s if that is wrong", usual, lottery.Title, other)
}

// settleZone dates Unix times in the zone that puts the most on the lottery's days. Zones that do
// equally well must give the same dates.
func (o *dateOrdering) settleZone(lottery *results.Lottery, draws []results.Draw) error {
	const westmost, eastmost = -10 * time.Hour, 13 * time.Hour
	sample := o.instants[:min(len(o.instants), sampleRows)]
	var best []time.Duration
	most := 0
	for zone := westmost; zone <= eastmost; zone += time.Hour {
		fit := 0
		for _, i := range sample {
			if lottery != nil && lottery.Calendar.DrawsOn(results.DateOf(i.time.Add(zone))) > 0 {
				fit++
			}
		}
		if fit > most {
			most, best = fit, nil
		}
		if fit == most {
			best = append(best, zone)
		}
	}
	dateIn := func(i instant, zone time.Duration) results.Date { return results.DateOf(i.time.Add(zone)) }
	if slices.ContainsFunc(sample, func(i instant) bool { return dateIn(i, best[0]) != dateIn(i, best[len(best)-1]) }) {
		return &rowError{o.firstInstant, errors.New("the day of a Unix time depends on its zone, which only a lottery's calendar can settle: give --lottery, or write the dates out")}
	}
	// The middle one is clear of any change to summer time.
	for _, i := range o.instants {
		draws[i.draw].Date = dateIn(i, best[len(best)/2])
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
		if err != nil || lottery.Calendar.DrawsOn(results.DateOf(yearFirst)) == 0 {
			return nil
		}
	}
	return errors.New("the dates seem to start with a year of two digits: write it with four, or give --dates if they do not")
}
