package reader

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// tidy takes from a cell what word processors and spreadsheets add: typographic spaces and dashes,
// invisible marks, and the quoting that keeps a leading zero.
func tidy(cell string) string {
	// A long cell is no date or ball, and the normal form of a text can be eleven times as long.
	if len(cell) <= 16*maxCellBytes && strings.ContainsFunc(cell, func(r rune) bool { return r > unicode.MaxASCII }) {
		cell = strings.Map(func(r rune) rune {
			switch {
			case unicode.Is(unicode.Cf, r):
				return -1
			case unicode.Is(unicode.Pd, r), r == '−':
				return '-'
			case unicode.In(r, unicode.Pi, unicode.Pf):
				return '"'
			}
			return r
		}, norm.NFKC.String(cell))
	}
	return plainNumber(strings.Trim(strings.TrimPrefix(cell, `="`), " \t\n\f\"'"))
}

var (
	formattedNumber = regexp.MustCompile(`^\d+([.,]0+|(\.\d+)?[eE]\+?\d\d?)$`)
	groupedYear     = regexp.MustCompile(`^(1[,. ]9|2[,. ]0)\d\d$`)
)

// plainNumber undoes the number formats that make 16 into 16,00 or 1.6E+01, and 2024 into 2,024.
func plainNumber(cell string) string {
	switch {
	case len(cell) > 24 || isNumber(cell):
	case formattedNumber.MatchString(cell):
		if n, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64); err == nil {
			return strconv.FormatFloat(n, 'f', -1, 64)
		}
	case groupedYear.MatchString(cell):
		return cell[:1] + cell[2:]
	}
	return cell
}
