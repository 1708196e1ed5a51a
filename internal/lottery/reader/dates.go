package reader

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/baize/baize/internal/lottery/results"
)

// day is a written date in both orders of day and month. They are equal where its form leaves no
// doubt, and zero where there is no such date.
type day struct {
	monthFirst, dayFirst time.Time
	// shortYear is set for three numbers of which none is plainly the year.
	shortYear bool
}

// dateLayouts have one space wherever a file may have a separator. Only a form that leaves the
// order open has a second one.
var dateLayouts = []struct{ monthFirst, dayFirst string }{
	{"2006 1 2", ""},
	{"1 2 2006", "2 1 2006"},
	{shortLayout, "2 1 06"},
	{"20060102", ""},
	{"Jan 2 2006", ""},
	{"2 Jan 2006", ""},
	{"2006 Jan 2", ""},
	{"Jan 2 06", ""},
	{"2 Jan 06", ""},
	{"Jan2 2006", ""},
	{"2Jan2006", ""},
	{"2Jan06", ""},
}

const (
	shortLayout  = "1 2 06"
	monthPattern = `(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\.?`
	clockSuffix  = `(?:[T ]\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m|Z|[-+]\d\d:?\d\d)?)?`
)

var (
	// datePattern finds a date within a line. With dashes it needs a long year, or balls would match.
	datePattern = regexp.MustCompile(`(?i)\b(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?/\d\d?/\d\d\b|\d\d\.\d\d\.\d\d\b|` +
		monthPattern + ` \d\d?(?:st|nd|rd|th)?(?:,? \d{4}|, \d\d\b)|\d\d?(?:st|nd|rd|th)? (?:of )?` + monthPattern + `,? \d{4}|\d\d?-` + monthPattern + `-\d{2,4})` + clockSuffix)
	wholeDate = regexp.MustCompile(`^(?:` + datePattern.String() + `)$`)
	monthName = regexp.MustCompile(`(?i)^` + monthPattern + `$`)
	// timeOfDay is dropped: a draw belongs to the day that its publisher wrote, in whatever zone.
	timeOfDay  = regexp.MustCompile(`(?i)(t|\b)\d\d?:\d\d(:\d\d([.,]\d+)?)? ?([ap]\.?m\.?)? ?([a-z]{1,4})? ?([-+]\d\d(:?\d\d)?)?$`)
	dateFiller = regexp.MustCompile(`(?i)^((mon?|tu|tues?|we|weds?|wednes|th|thu|thurs?|fri?|sat?|satur|sun?)(day)?|of|the|at)$`)
	ordinalDay = regexp.MustCompile(`(?i)^(\d\d?)(?:st|nd|rd|th)$`)
	// threeBalls would pass for a date with a short year.
	threeBalls = regexp.MustCompile(`^\D*\d\d?([ ,]+\d\d?\W+|\W+\d\d?[ ,]+)\d\d\D*$`)
)

var errNoSuchDate = errors.New("there is no such date")

// isDate reports whether a text has the form of a date, even of one that does not exist.
func isDate(text string) bool {
	if len(text) > 64 || !strings.ContainsFunc(text, isDigit) {
		return false
	}
	_, err := parseDate(text, false)
	return err == nil || errors.Is(err, errNoSuchDate)
}

// parseDate reads a date that exists, in one order of day and month at least.
func parseDate(text string, from1904 bool) (day, error) {
	if text == "" {
		return day{}, errors.New("the date is missing")
	}
	if t, ok := numberDate(text, from1904); ok {
		return day{monthFirst: t, dayFirst: t}, nil
	}
	bare := text
	if strings.Contains(bare, ":") {
		bare = timeOfDay.ReplaceAllString(bare, "")
	}
	spaced := plainDate(bare)
	for _, layout := range dateLayouts {
		// Most cells are no dates, and each layout that fails builds an error.
		if len(spaced) > len("Jan 02 2006") {
			break
		}
		// In aligned text, "1  Jan 09" is a draw's number and the start of its date.
		if strings.HasSuffix(layout.monthFirst, " 06") && (strings.Contains(text, "  ") || threeBalls.MatchString(bare)) {
			continue
		}
		d := day{shortYear: layout.monthFirst == shortLayout}
		d.monthFirst, _ = time.Parse(layout.monthFirst, spaced) // a misfit gives the zero time
		d.dayFirst = d.monthFirst
		if layout.dayFirst != "" {
			d.dayFirst, _ = time.Parse(layout.dayFirst, spaced)
		}
		if plausibleYear(max(d.monthFirst.Year(), d.dayFirst.Year())) {
			return d, nil
		}
	}
	if wholeDate.MatchString(text) {
		return day{}, fmt.Errorf("%w as %s", errNoSuchDate, quote(text))
	}
	return day{}, fmt.Errorf("%s is not a date", quote(text))
}

// plainDate spells a date as the layouts do: no weekday, no "th", and three letters for a month.
func plainDate(text string) string {
	var words []string
	for word := range strings.FieldsFuncSeq(text, func(c rune) bool { return strings.ContainsRune(" ,./-()", c) }) {
		switch {
		case monthName.MatchString(word):
			words = append(words, word[:3])
		case !dateFiller.MatchString(word):
			words = append(words, ordinalDay.ReplaceAllString(word, "$1"))
		}
	}
	return strings.Join(words, " ")
}

// numberDate reads a spreadsheet's serial number or a Unix time.
func numberDate(text string, from1904 bool) (time.Time, bool) {
	digits, fraction, _ := strings.Cut(text, ".")
	n := number(digits)
	var t time.Time
	switch {
	case !isNumber(digits) || fraction != "" && !isNumber(fraction):
	case len(digits) == 5 && n >= 20000 && from1904:
		t = time.Date(1904, time.January, 1+n, 0, 0, 0, 0, time.UTC)
	case len(digits) == 5 && n >= 20000:
		t = time.Date(1899, time.December, 30+n, 0, 0, 0, 0, time.UTC)
	case len(digits) == 10:
		t = time.Unix(int64(n), 0).UTC()
	case len(digits) == 13:
		t = time.UnixMilli(int64(n)).UTC()
	}
	// At any time but midnight, the day would depend on a zone that the number does not give.
	return t, plausibleYear(t.Year()) && t.Equal(t.Truncate(24*time.Hour))
}

func plausibleYear(year int) bool { return 1900 <= year && year < 2200 }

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
		if err != nil || lottery.Calendar.DrawsOn(results.DateOf(yearFirst)) == 0 {
			return nil
		}
	}
	return errors.New("the dates seem to start with a year of two digits: write it with four, or give --dates if they do not")
}
