package entrants

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/baize/baize/games/raffle"
	"github.com/baize/baize/internal/sheet"
)

var (
	wholeNumber = regexp.MustCompile(`^\+?(\d+|\d{1,3}(?:[ '’]\d{3})+|\d{1,3}(?:,\d{3}){2,}|\d{1,3}(?:\.\d{3}){2,}|\d{1,3},\d{3}\.00?|\d{1,3}\.\d{3},00?)(?:[.,]00?)?$`)
	oneGroup    = regexp.MustCompile(`^[1-9]\d{0,2}[.,]\d{3}$`)
	anyNumber   = regexp.MustCompile(`^[-+−]?\d[\d.,'’ ]*(?:[eE][-+]\d+)?$`)
	// countedWeight is an answer on a form, such as "3 tickets - $5".
	countedWeight = regexp.MustCompile(`(?i)^(?:[x×] ?(\d+)$|(\d+) ?(?:[x×]$|(?:raffle )?(?:tickets?|entry|entries|chances?)\b))`)
	// typedCount has a count after a name or before it: Ana x3, Ana (3 tickets), Ana - 3, 3x Ana, Ana 1-5.
	typedCount   = regexp.MustCompile(`(?i)^(?:(.*?\pL\.?)(?:[ ,:=(\[–-]+[x×*#]?|[×*]) ?(\d{1,3}|\d+-\d+) ?(?:x|tickets?|entry|entries|chances?)?[)\]]?|(\d{1,3}) ?[x×]? +(\pL.*))$`)
	ticketRanges = regexp.MustCompile(`^#?\d+( ?[-–] ?\d+)?([,; ]+#?\d+( ?[-–] ?\d+)?)*$`)
	zeroes       = regexp.MustCompile(`[.,]00?$`)
)

// latinDigits writes the digits of any script as 0 to 9. Unicode has them in runs of ten that begin with zero.
func latinDigits(text string) string {
	return strings.Map(func(r rune) rune {
		if r <= unicode.MaxASCII || !unicode.IsDigit(r) {
			return r
		}
		first := r
		for unicode.IsDigit(first - 1) {
			first--
		}
		return '0' + (r-first)%10
	}, text)
}

func isNumber(text string) bool { return anyNumber.MatchString(latinDigits(text)) }

// weightOf reads a weight, or ends the sentence that says why it cannot.
func weightOf(text string) (weight uint32, cause string) {
	number, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		text = latinDigits(text)
		if match := countedWeight.FindStringSubmatch(text); match != nil {
			text = match[1] + match[2]
		}
		if oneGroup.MatchString(text) {
			return 0, "can be read as thousands or as a fraction; write it in digits alone"
		}
		if isNumber(text) && strings.ContainsAny(text, "eE") {
			return 0, "has an exponent, so a spreadsheet may have rounded it; write it in digits alone"
		}
		if !wholeNumber.MatchString(text) {
			return 0, "is not a whole number from 1 up"
		}
		digits := strings.Join(strings.FieldsFunc(zeroes.ReplaceAllString(text, ""), func(r rune) bool { return r < '0' || r > '9' }), "")
		number, _ = strconv.ParseUint(digits, 10, 64) // too many digits give the largest number
	}
	switch {
	case number == 0:
		return 0, "gives no chance; take the row out, or give it 1 or more"
	case number > raffle.MaxWeight:
		return 0, "is more than 4,000,000,000, which is the limit"
	}
	return uint32(number), ""
}

// countTickets gives how many tickets a cell such as "1-5, 9" names, as a weight. A cell that names none gives a weight that is refused.
func countTickets(cell string) string {
	runs, err := sheet.ParseLines(strings.NewReplacer("#", "", ";", ",", " - ", "-", " – ", "-", "–", "-").Replace(cell))
	if err != nil || !ticketRanges.MatchString(cell) {
		return "tickets " + cell
	}
	count := 0
	for _, run := range runs {
		count += run[1] - run[0] + 1
	}
	return strconv.Itoa(count)
}

// splitCount takes a typed count off a label.
func splitCount(label string) (name, count string) {
	if !strings.ContainsAny(label, "0123456789") || !typedCount.MatchString(label) {
		return label, ""
	}
	match := typedCount.FindStringSubmatch(label)
	if count = match[2] + match[3]; strings.Contains(count, "-") {
		count = countTickets(count)
	}
	return match[1] + match[4], count
}
