package reader

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
)

// day is a date as it was written.
type day struct {
	year, month, day int
	// open is set where month and day are only the first and the second number.
	open bool
	// shortYear is set where an open date's year has two digits.
	shortYear bool
}

const (
	monthPattern = `(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?`
	clockSuffix  = `(?:[T ]\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m|Z|[-+]\d\d:?\d\d)?)?`
)

var (
	// datePattern finds a date within a line. With dashes it needs a long year, or balls would match.
	datePattern = regexp.MustCompile(`(?i)\b(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?/\d\d?/\d\d\b|\d\d\.\d\d\.\d\d\b|` +
		monthPattern + ` \d\d?(?:st|nd|rd|th)?(?:,? \d{4}|, \d\d\b)|\d\d?(?:st|nd|rd|th)? (?:of )?` + monthPattern + `,? \d{4}|\d\d?-` + monthPattern + `-\d{2,4})` + clockSuffix)
	timeOfDay = regexp.MustCompile(`(?i)^\d\d?:\d\d(:\d\d([.,]\d+)?)? ?([ap]\.?m\.?)? ?([a-z]{1,4})? ?([-+]\d\d(:?\d\d)?)?$`)

	months   = strings.Fields("january february march april may june july august september october november december")
	weekdays = strings.Fields("monday tuesday wednesday thursday friday saturday sunday")
	fillers  = strings.Fields("st nd rd th of the at t weds")
)

func isDate(text string) bool {
	_, ok := scanDate(text, false)
	return ok
}

// parseDate reads a date that exists, in one order of day and month at least.
func parseDate(text string, from1904 bool) (day, error) {
	d, ok := scanDate(text, from1904)
	switch {
	case text == "":
		return d, errors.New("the date is missing")
	case !ok:
		return d, fmt.Errorf("%s is not a date", quote(text))
	case !d.exists() && (!d.open || !d.swapped().exists()):
		return d, fmt.Errorf("there is no such date as %s", quote(text))
	}
	return d, nil
}

// scanDate reads what has the form of a date. A time of day is ignored: a draw belongs to the day
// that its publisher wrote, in whatever zone.
func scanDate(text string, from1904 bool) (day, bool) {
	if len(text) > 64 {
		return day{}, false
	}
	if whole, fraction, _ := strings.Cut(text, "."); isNumber(whole) && (fraction == "" || isNumber(fraction)) {
		return numberDate(whole, from1904)
	}
	if colon := strings.IndexByte(text, ':'); colon > 0 {
		date := strings.TrimRightFunc(text[:colon], isDigit)
		if !timeOfDay.MatchString(text[len(date):]) {
			return day{}, false
		}
		text = date
	}
	parts, month, spaced := make([]string, 0, 3), 0, false
	for rest := text; rest != ""; {
		var gap, token string
		gap, token, rest = nextToken(rest)
		word := strings.ToLower(token)
		switch {
		case strings.Trim(gap, " ,./-()") != "":
			return day{}, false
		case token == "":
		case isNumber(token) && len(parts) < 3:
			spaced = spaced || len(parts) > 0 && !strings.ContainsAny(gap, "./-")
			parts = append(parts, token)
		case month == 0 && monthOf(word) > 0:
			month = monthOf(word)
		case !slices.Contains(fillers, word) && prefixOf(weekdays, word, 2) == 0:
			return day{}, false
		}
	}
	// In aligned text, "1  Jan 09" is a draw's number and the start of its date.
	if strings.Contains(text, "  ") && !slices.ContainsFunc(parts, func(part string) bool { return len(part) == 4 }) {
		return day{}, false
	}
	return dateOfParts(parts, month, spaced)
}

func dateOfParts(parts []string, month int, spaced bool) (day, bool) {
	if want := 3 - min(month, 1); len(parts) != want {
		return day{}, false
	}
	yearFirst := len(parts[0]) == 4
	year, rest := parts[len(parts)-1], parts[:len(parts)-1]
	if yearFirst {
		year, rest = parts[0], parts[1:]
	}
	d := day{year: number(year), month: month, day: number(rest[len(rest)-1])}
	if month == 0 {
		d.month, d.open, d.shortYear = number(rest[0]), !yearFirst, len(year) == 2
	}
	if len(year) == 2 {
		d.year = fullYear(d.year)
	}
	// Three small numbers with spaces between them are balls.
	return d, plausibleYear(d.year) && len(rest[0]) <= 2 && len(rest[len(rest)-1]) <= 2 && (!d.shortYear || !spaced)
}

// numberDate reads 20240102, a spreadsheet's serial number, or a Unix time.
func numberDate(digits string, from1904 bool) (day, bool) {
	n := number(digits)
	var t time.Time
	switch {
	case len(digits) == 8:
		return day{year: n / 10000, month: n / 100 % 100, day: n % 100}, plausibleYear(n / 10000)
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
	return day{year: t.Year(), month: int(t.Month()), day: t.Day()}, plausibleYear(t.Year()) && t.Equal(t.Truncate(24*time.Hour))
}

func plausibleYear(year int) bool { return 1900 <= year && year < 2200 }

// fullYear follows POSIX: 69 is 1969, and 68 is 2068.
func fullYear(short int) int { return 1969 + (short+31)%100 }

// monthOf gives 0 for a word that is no month.
func monthOf(word string) int { return prefixOf(months, word, 3) }

// prefixOf gives the place, from 1, of the name that a word spells or shortens.
func prefixOf(names []string, word string, shortest int) int {
	if len(word) < shortest {
		return 0
	}
	return 1 + slices.IndexFunc(names, func(name string) bool { return strings.HasPrefix(name, word) })
}

func (d day) time() time.Time {
	return time.Date(d.year, time.Month(d.month), d.day, 0, 0, 0, 0, time.UTC)
}

func (d day) exists() bool {
	_, month, dayOfMonth := d.time().Date()
	return int(month) == d.month && dayOfMonth == d.day
}

func (d day) swapped() day {
	d.month, d.day = d.day, d.month
	return d
}
