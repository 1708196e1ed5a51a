package reader

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"
)

// day is a written date in both orders of day and month. They are equal where its form leaves no
// doubt, and zero where there is no such date.
type day struct {
	monthFirst, dayFirst time.Time
	// shortYear is set for three numbers of which none is plainly the year.
	shortYear bool
	// instant is set for a Unix time, whose day depends on a zone that it does not give.
	instant bool
}

// mayBe reports whether two dates are the same in some reading of each.
func (d day) mayBe(other day) bool {
	is := func(t time.Time) bool { return !t.IsZero() && (t.Equal(other.monthFirst) || t.Equal(other.dayFirst)) }
	return is(d.monthFirst) || is(d.dayFirst)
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
	ordinalDay = regexp.MustCompile(`(?i)^(\d\d?)(?:st|nd|rd|th|er|o)$`)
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
		switch month := monthOf(word); {
		case isNumber(word):
			words = append(words, word)
		case month != "":
			words = append(words, month)
		case !dateFiller.MatchString(word) && !foreignFiller.MatchString(fold(word)):
			words = append(words, ordinalDay.ReplaceAllString(word, "$1"))
		}
	}
	// Before a day and a month, "mar" is Tuesday.
	if len(words) == 4 && strings.EqualFold(words[0], "mar") {
		words = words[1:]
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
	default:
		t, _ = unixTime(digits)
	}
	// At any time but midnight, the day would depend on a zone that the number does not give.
	return t, plausibleYear(t.Year()) && t.Equal(t.Truncate(24*time.Hour))
}

// unixTime reads seconds or milliseconds since 1970.
func unixTime(text string) (time.Time, bool) {
	var t time.Time
	switch {
	case !isNumber(text):
	case len(text) == 10:
		t = time.Unix(int64(number(text)), 0).UTC()
	case len(text) == 12, len(text) == 13:
		t = time.UnixMilli(int64(number(text))).UTC()
	}
	return t, plausibleYear(t.Year())
}

func plausibleYear(year int) bool { return 1900 <= year && year < 2200 }
