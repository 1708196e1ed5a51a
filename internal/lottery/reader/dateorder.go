package reader

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/baize/baize/internal/lottery/results"
)

const dayFirst, monthFirst = results.DayFirst, results.MonthFirst

var statedDayFirst = regexp.MustCompile(`(dd|jj|gg|tt)mm(yy|aa|jj)`)

// dateOrdering works out one order of day and month for a whole file. It knows draws by their index.
type dateOrdering struct {
	// heading is that of the dates, folded. One such as "Date (dd/mm/yyyy)" states their order.
	heading string
	// dayFirst and monthFirst can be read in that order only. The unsure stand month first until they are settled.
	dayFirst, monthFirst, unsure []int
	shortYears                   int
	// timed are dated by the Unix times in instants. Until they are settled, they have their day in UTC.
	timed    []int
	instants []time.Time
}

// take gives the date, for now, of the draw with an index.
func (o *dateOrdering) take(d day, given results.DateOrder, index int) (results.Date, error) {
	if d.shortYear {
		o.shortYears++
	}
	date := d.monthFirst
	switch {
	case d.instant:
		o.timed, o.instants = append(o.timed, index), append(o.instants, date)
	case d.monthFirst.Equal(d.dayFirst), given == monthFirst:
	case given == dayFirst:
		date = d.dayFirst
	case d.monthFirst.IsZero():
		o.dayFirst, date = append(o.dayFirst, index), d.dayFirst
	case d.dayFirst.IsZero():
		o.monthFirst = append(o.monthFirst, index)
	default:
		o.unsure = append(o.unsure, index)
	}
	if date.IsZero() {
		return "", fmt.Errorf("there is no such date, read %s", given)
	}
	return results.DateOf(date), nil
}

// settleDates puts right the dates that could be read in more than one way.
func (r *reading) settleDates() error {
	o, draws, lottery := &r.dates, r.file.Draws, r.file.Lottery
	var order results.DateOrder
	switch {
	case o.dayFirst != nil && o.monthFirst != nil:
		return fmt.Errorf("the date on line %d has the day first, but the one on line %d has the month first; write all dates one way",
			draws[o.dayFirst[0]].Line, draws[o.monthFirst[0]].Line)
	case o.dayFirst != nil, o.monthFirst == nil && statedDayFirst.MatchString(o.heading):
		order = dayFirst
	case o.monthFirst == nil && o.unsure != nil && !strings.Contains(o.heading, "mmddyy"):
		if order = r.likelierOrder(); lottery.Dates == "" {
			first := draws[o.unsure[0]]
			r.answers.Proposal.Dates = string(order)
			return doubt{fmt.Sprintf("line %d: day and month cannot be told apart", first.Line),
				fmt.Sprintf("the date is %s with --dates %s, and %s with --dates %s", first.Date, monthFirst, first.Date.Swapped(), dayFirst)}
		}
	}
	for i := 0; order == dayFirst && i < len(o.unsure); i++ {
		draws[o.unsure[i]].Date = draws[o.unsure[i]].Date.Swapped()
	}
	if err := r.settleZone(); err != nil {
		return err
	}
	// Dates such as 24-01-05 for 5 January 2024 pass for day-first ones, but then miss the calendar.
	yearFirst := func(draw results.Draw) bool {
		date, err := time.Parse("06 01 02", draw.Date.Time().Format("02 01 06"))
		return err == nil && lottery.Calendar.DrawsOn(results.DateOf(date)) > 0
	}
	if o.shortYears >= len(draws) && r.Dates == "" && count(draws, yearFirst) == len(draws) && !fitOf(lottery, draws).isLoose() {
		return doubt{"the dates seem to start with a year of two digits", "write it with four, or give --dates if they do not"}
	}
	return nil
}

// likelierOrder gives the order of the lottery's country, unless its calendar shows the other.
// There is no note where the calendar confirms the country's.
func (r *reading) likelierOrder() results.DateOrder {
	usual, other, most := monthFirst, dayFirst, 3*len(r.dates.unsure)
	fitUsual, fitOther := r.file.Lottery.Calendar.FitEitherWay(r.file.Draws, r.dates.unsure)
	if r.file.Lottery.Dates == dayFirst {
		usual, other, fitUsual, fitOther = other, usual, fitOther, fitUsual
	}
	switch title := r.file.Lottery.Title; {
	case fitOther > fitUsual && 4*fitOther >= most:
		r.note("the dates are read %s, since they then fall on the days of %s: give --dates %s if that is wrong", other, title, usual)
		return other
	case fitUsual <= fitOther || 4*fitUsual < most:
		r.note("the dates are assumed to be %s, as is usual for %s: give --dates %s if that is wrong", usual, title, other)
	}
	return usual
}

// settleZone dates Unix times in the zone that puts the most on the lottery's days. Zones that do
// equally well must give the same dates.
func (r *reading) settleZone() error {
	const westmost, eastmost = -10 * time.Hour, 13 * time.Hour
	sample := r.dates.instants[:min(len(r.dates.instants), sampleRows)]
	var best []time.Duration
	most := 0
	for zone := westmost; zone <= eastmost; zone += time.Hour {
		fit := count(sample, func(t time.Time) bool { return r.file.Lottery.Calendar.DrawsOn(results.DateOf(t.Add(zone))) > 0 })
		if fit > most {
			most, best = fit, nil
		}
		if fit == most {
			best = append(best, zone)
		}
	}
	if slices.ContainsFunc(sample, func(t time.Time) bool { return t.Add(best[0]).Day() != t.Add(best[len(best)-1]).Day() }) {
		return doubt{"the day of a Unix time depends on its zone, which only a lottery's calendar can settle", "give --lottery, or write the dates out"}
	}
	// The middle one is clear of any change to summer time.
	for i, instant := range r.dates.instants {
		r.file.Draws[r.dates.timed[i]].Date = results.DateOf(instant.Add(best[len(best)/2]))
	}
	return nil
}
