package reader

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/samber/lo"

	"github.com/baize/baize/internal/lottery/results"
	"github.com/baize/baize/internal/sheet"
)

// day is a written date in each way of reading it, which is empty where there is no such date. The ways are the orders below or,
// for a Unix time, zones from west to east. They are equal where its form leaves no doubt.
type day struct {
	ways      [3]results.Date
	isInstant bool
}

const monthFirst, dayFirst, yearFirst = 0, 1, 2

var orders = []results.DateOrder{results.MonthFirst, results.DayFirst}

// dayOf leaves out a time that is no date, or one of no plausible year.
func dayOf(times ...time.Time) (d day) {
	for way := range d.ways {
		if t := times[way%len(times)]; plausibleYear(t.Year()) {
			d.ways[way] = results.DateOf(t)
		}
	}
	return d
}

// dateLayouts have one space wherever a file may have a separator. Those that start with "1 2" may have the day first instead.
var dateLayouts = []string{"2006 1 2", "1 2 2006", "1 2 06", "20060102", "Jan 2 2006", "2 Jan 2006", "2006 Jan 2", "Jan 2 06", "2 Jan 06", "Jan2 2006", "2Jan2006", "2Jan06"}

const (
	monthPattern = `(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\.?`
	clockSuffix  = `(?:[T ]\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m|Z|[-+]\d\d:?\d\d)?)?`
)

var (
	// datePattern finds a date within a line. With dashes it needs a long year, or balls would match.
	datePattern = regexp.MustCompile(`(?i)\b(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4}|` + // 2024-01-16, 16-01-2024
		`\d\d?/\d\d?/\d\d\b|\d\d\.\d\d\.\d\d\b|` + // 1/16/24, 16.01.24
		monthPattern + ` \d\d?(?:st|nd|rd|th)?(?:,? \d{4}|, \d\d\b)|` + // Jan 16th, 2024
		`\d\d?(?:st|nd|rd|th)? (?:of )?` + monthPattern + `,? \d{4}|` + // 16th of January 2024
		`\d\d?-` + monthPattern + `-\d{2,4})` + clockSuffix) // 16-Jan-24
	wholeDate = regexp.MustCompile(`^(?:` + datePattern.String() + `)$`)
	monthName = regexp.MustCompile(`(?i)^` + monthPattern + `$`)
	// timeOfDay is dropped: a draw belongs to the day that its publisher wrote, in whatever zone.
	timeOfDay  = regexp.MustCompile(`(?i)(t|\b)\d\d?:\d\d(:\d\d([.,]\d+)?)? ?([ap]\.?m\.?)? ?([a-z]{1,4})? ?([-+]\d\d(:?\d\d)?)?$`)
	dateFiller = regexp.MustCompile(`(?i)^((mon?|tu|tues?|we|weds?|wednes|th|thu|thurs?|fri?|sat?|satur|sun?)(day)?|of|the|at)$`)
	ordinalDay = regexp.MustCompile(`(?i)^(\d\d?)(?:st|nd|rd|th|er|o)$`)
	// threeBalls would pass for a date with a short year.
	threeBalls = regexp.MustCompile(`^\D*\d\d?([ ,]+\d\d?\W+|\W+\d\d?[ ,]+)\d\d\D*$`)
)

// isDate reports whether a text has the form of a date, even of one that does not exist.
func isDate(text string) bool {
	if len(text) > 64 || len(text) < 5 || !strings.ContainsFunc(text, isDigit) {
		return false
	}
	_, err := parseDate(text, false)
	return err == nil || wholeDate.MatchString(text)
}

func isWrittenDate(text string) bool { return !isNumber(text) && isDate(text) }

// parseDate reads a date that exists, in one order of day and month at least.
func parseDate(text string, from1904 bool) (day, error) {
	if text == "" {
		return day{}, errors.New("the date is missing")
	}
	if d := numberDate(text, from1904); !slices.Contains(d.ways[:], "") {
		return d, nil
	}
	bare := timeOfDay.ReplaceAllString(text, "")
	spaced := plainDate(bare)
	// Most cells are no dates, and each layout that fails builds an error.
	for _, layout := range dateLayouts {
		if len(spaced) > len("Jan 02 2006") || strings.HasSuffix(layout, " 06") && threeBalls.MatchString(bare) {
			continue
		}
		inEachOrder := []string{layout, strings.Replace(layout, "1 2 ", "2 1 ", 1), strings.Replace(layout, "1 2 06", "06 1 2", 1)}
		times := lo.Map(inEachOrder, func(order string, _ int) time.Time { return lo.T2(time.Parse(order, spaced)).A }) // a misfit gives the zero time
		if d := dayOf(times...); d.ways[monthFirst]+d.ways[dayFirst] != "" {
			return d, nil
		}
	}
	if wholeDate.MatchString(text) {
		return day{}, fmt.Errorf("there is no such date as %s", sheet.Quote(text))
	}
	return day{}, fmt.Errorf("%s is not a date", sheet.Quote(text))
}

// plainDate spells a date as the layouts do: no weekday, no "th", and three letters for a month.
func plainDate(text string) string {
	var words []string
	for word := range strings.FieldsFuncSeq(text, func(c rune) bool { return strings.ContainsRune(" ,./-()", c) }) {
		switch {
		case isNumber(word):
			words = append(words, word)
		case monthOf(word) != "":
			words = append(words, monthOf(word))
		case !dateFiller.MatchString(word) && !foreignFiller.MatchString(sheet.Fold(word)):
			words = append(words, ordinalDay.ReplaceAllString(word, "$1"))
		}
	}
	// Before a day and a month, "mar" is Tuesday.
	if len(words) == 4 && strings.EqualFold(words[0], "mar") {
		words = words[1:]
	}
	return strings.Join(words, " ")
}

// numberDate reads a spreadsheet's serial number, or a Unix time in seconds or milliseconds. At any time but
// midnight, the day of the latter depends on a zone that it does not give.
func numberDate(text string, from1904 bool) day {
	digits, fraction, _ := strings.Cut(text, ".")
	var t time.Time
	switch n := number(digits); {
	case !isNumber(digits) || fraction != "" && !isNumber(fraction):
	case len(digits) == 5 && n >= 20000 && from1904:
		t = time.Date(1904, time.January, 1+n, 0, 0, 0, 0, time.UTC)
	case len(digits) == 5 && n >= 20000:
		t = time.Date(1899, time.December, 30+n, 0, 0, 0, 0, time.UTC)
	case len(digits) == 10:
		t = time.Unix(int64(n), 0).UTC()
	case len(digits) == 12, len(digits) == 13:
		t = time.UnixMilli(int64(n)).UTC()
	}
	if t.Equal(t.Truncate(24 * time.Hour)) {
		return dayOf(t)
	}
	return day{dayOf(t.Add(-8*time.Hour), t.Add(2*time.Hour), t.Add(13*time.Hour)).ways, true}
}

func plausibleYear(year int) bool { return 1900 <= year && year < 2200 }

// foreignMonths are each month's names in French, Portuguese, German, Spanish, Italian and Dutch, folded.
var foreignMonths = []string{
	" janvier janv janeiro januar janner enero ene gennaio gen januari ", " fevrier fevr fev fevereiro februar febrero febbraio februari ",
	" mars marco marz maerz mrz marzo maart mrt ", " avril avr abril abr aprile ", " mai maio mayo maggio mag mei ",
	" juin junho juni junio giugno giu ", " juillet juil julho juli julio luglio lug ", " aout agosto ago augustus ",
	" septembre setembro set septiembre settembre ", " octobre outubro out oktober okt octubre ottobre ott ",
	" novembre novembro noviembre ", " decembre dezembro dez dezember diciembre dic dicembre ", //nolint:misspell // French
}

// foreignFiller is a weekday or a small word in those languages. It leaves out "mar", which is also March.
var foreignFiller = regexp.MustCompile(`^(del?|den|le|feira|(lun|mer|jeu|ven|sam|dim)|(lun|mar|mercre|jeu|vendre|same|lune|marte|mercole|giove|vener)di|dimanche|` +
	`seg|segunda|ter|terca|qua|quarta|qui|quinta|sex|sexta|sab|sabado|sabato|dom|domingo|domenica|lunes|martes|mie|miercoles|jue|jueves|vie|viernes|gio|` +
	`di|mi|do|so|ma|wo|vr|za|zo|(mon|diens|donners|frei|sams|sonn)tag|mittwoch|(maan|dins|woens|donder|vrij|zater|zon)dag)$`)

// monthOf gives the three English letters of a month's name, or nothing for another word.
func monthOf(word string) string {
	if monthName.MatchString(word) {
		return word[:3]
	}
	word = " " + sheet.Fold(word) + " "
	if i := slices.IndexFunc(foreignMonths, func(names string) bool { return strings.Contains(names, word) }); i >= 0 {
		return time.Month(i + 1).String()[:3]
	}
	return ""
}

var statedDayFirst = regexp.MustCompile(`(dd|jj|gg|tt)mm(yy|aa|jj)`)

// settleDates takes one way of reading for all of a file's dates: the only one in which they all exist, or else the one that
// a heading states, or else the one that the lottery's country and its calendar speak for.
func (r *reading) settleDates(t *table) error {
	draws, lottery, heading := r.file.Draws, r.file.Lottery, sheet.Fold(t.header.At(t.layout.date[0]))
	var missing, onDays [len(day{}.ways)]int
	for i, d := range slices.Backward(r.days) {
		for way, date := range d.ways {
			if date == "" {
				missing[way] = draws[i].Line
			} else if lottery.Calendar.DrawsOn(date) > 0 {
				onDays[way]++
			}
		}
	}
	way, other, most := monthFirst, dayFirst, (3*len(draws)+3)/4
	if lottery.Dates == results.DayFirst {
		way, other = other, way
	}
	unsure := slices.IndexFunc(r.days, func(d day) bool { return d.ways[way] != d.ways[other] })
	switch {
	case slices.ContainsFunc(r.days, func(d day) bool { return d.isInstant }):
		// The way that is chosen here is a zone, and says nothing about the order of a written date.
		if i := slices.IndexFunc(r.days, func(d day) bool { return !d.isInstant && len(lo.Uniq(d.ways[:])) > 1 }); i >= 0 {
			return fmt.Errorf("line %d has a written date among Unix times; write all dates one way", draws[i].Line)
		}
		if way = slices.Index(onDays[:], slices.Max(onDays[:])); onDays[way] < most {
			return doubt{"the day of a Unix time depends on its zone, which only a lottery's calendar can settle", "give --lottery, or write the dates out"}
		}
	case r.Dates != "":
		way = slices.Index(orders, r.Dates)
	case missing[yearFirst] == 0 && onDays[yearFirst] == len(draws) && max(onDays[way], onDays[other]) < most:
		return doubt{"the dates seem to start with a year of two digits", "write it with four, or give --dates if they do not"}
	case missing[monthFirst] > 0 && missing[dayFirst] > 0:
		return fmt.Errorf("the date on line %d has the day first, but the one on line %d has the month first; write all dates one way", missing[monthFirst], missing[dayFirst])
	case missing[monthFirst] > 0, missing[dayFirst] == 0 && statedDayFirst.MatchString(heading):
		way = dayFirst
	case missing[dayFirst] > 0, strings.Contains(heading, "mmddyy"), unsure < 0:
		way = monthFirst
	case lottery.Dates == "":
		r.answers.Proposal.Dates = string(orders[slices.Index(onDays[:yearFirst], max(onDays[way], onDays[other]))])
		return doubt{fmt.Sprintf("line %d: day and month cannot be told apart", draws[unsure].Line),
			fmt.Sprintf("the date is %s with --dates month-first, and %s with --dates day-first", r.days[unsure].ways[monthFirst], r.days[unsure].ways[dayFirst])}
	case onDays[other] > onDays[way] && onDays[other] >= most:
		r.note("the dates are read %s, since they then fall on the days of %s: give --dates %s if that is wrong", orders[other], lottery.Title, orders[way])
		way = other
	case onDays[way] <= onDays[other] || onDays[way] < most:
		r.note("the dates are assumed to be %s, as is usual for %s: give --dates %s if that is wrong", orders[way], lottery.Title, orders[other])
	}
	for i := range draws {
		draws[i].Date = r.days[i].ways[way]
	}
	return nil
}
