package entrants

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/baize/baize/games/raffle"
)

var (
	wholeNumber = regexp.MustCompile(`^\+?(\d+|\d{1,3}(?:[ '’]\d{3})+|\d{1,3}(?:,\d{3}){2,}|\d{1,3}(?:\.\d{3}){2,}|\d{1,3},\d{3}\.00?|\d{1,3}\.\d{3},00?)(?:[.,]00?)?$`)
	oneGroup    = regexp.MustCompile(`^[1-9]\d{0,2}[.,]\d{3}$`)
	anyNumber   = regexp.MustCompile(`^[-+−]?\d[\d.,'’ ]*(?:[eE][-+]\d+)?$`)
	zeroes      = regexp.MustCompile(`[.,]00?$`)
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
	}, tidy(text))
}

func isNumber(text string) bool { return anyNumber.MatchString(latinDigits(text)) }

// weightOf reads a weight, or ends the sentence that says why it cannot.
func weightOf(text string) (weight uint32, cause string) {
	number, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		text = latinDigits(text)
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
