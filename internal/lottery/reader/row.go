package reader

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// row is what every format is turned into.
type row struct {
	line  int
	cells []string
	kind  rowKind
	// spans are set in aligned text.
	spans []span
	// counted is set where the format keeps empty cells at a row's end, so that its width means something.
	counted bool
}

// rowKind is what the format itself says of a row. Only JSON says anything.
type rowKind int

const (
	anyRow rowKind = iota
	namesRow
	drawRow
	// oddRecordRow has all the text of a record that is like a draw, but whose keys do not say what is what.
	oddRecordRow
)

func (r row) cell(column int) string {
	if column < len(r.cells) {
		return r.cells[column]
	}
	return ""
}

func (r row) tidy() {
	for i, cell := range r.cells {
		r.cells[i] = tidy(cell)
	}
}

func (r row) text() string { return strings.TrimSpace(strings.Join(r.cells, " ")) }

// size is about how much memory a row holds.
func (r row) size() int {
	const perCell = 16
	size := perCell * (len(r.cells) + len(r.spans))
	for _, cell := range r.cells {
		size += len(cell)
	}
	return size
}

// isBlank also holds for a rule of dashes.
func (r row) isBlank() bool {
	return !slices.ContainsFunc(r.cells, func(cell string) bool {
		return strings.ContainsFunc(cell, func(c rune) bool { return unicode.IsLetter(c) || unicode.IsNumber(c) })
	})
}

// isDraw reports whether a row must be read as a draw, whatever the columns are.
func (r row) isDraw() bool { return r.kind == drawRow || looksLikeDraw(r.text()) }

var (
	clockPattern = regexp.MustCompile(`\d:\d\d(:\d\d)?([.,]\d+)?( ?[-+]\d\d:?\d\d)?`)
	moneyPattern = regexp.MustCompile(`[$€£] ?[\d,.]+|\b[1-9]\d{0,2}(,\d{3})+\b|\b1?[-. ]?\(?\d{3}\)?[-. ]\d{3}[-. ]\d{4}\b`)
	summaryStart = regexp.MustCompile(`(?i)^(grand )?(totals?|subtotal|sum|average|avg|mean|median|count|min|max)\b`)
)

// looksLikeDraw reports whether a text has small numbers side by side: three beside a date, or four.
// Titles and footnotes have dates and numbers too, but with words between them.
func looksLikeDraw(text string) bool {
	if longestRun(text) < 3 {
		return false
	}
	text = text[:min(len(text), 16*maxCellBytes)]
	rest := datePattern.ReplaceAllString(text, " x ")
	dated := rest != text
	if !dated && summaryStart.MatchString(text) {
		return false
	}
	rest = moneyPattern.ReplaceAllString(clockPattern.ReplaceAllString(rest, " x "), " x ")
	run := longestRun(rest)
	return run >= 4 || dated && run >= 3
}

// longestRun counts the most small numbers that follow each other without a word between them.
func longestRun(text string) (longest int) {
	run := 0
	for _, token, rest := nextToken(text); token != ""; _, token, rest = nextToken(rest) {
		switch {
		case !isNumber(token):
			run = 0
		case len(token) <= 2, number(token) > 0 && number(token) <= largestBall:
			// A ball may be padded, as 004, but 000 is part of a larger number.
			run++
			longest = max(longest, run)
		}
	}
	return longest
}

// nextToken cuts a text at its first run of digits or of letters.
func nextToken(text string) (gap, token, rest string) {
	start := strings.IndexFunc(text, func(c rune) bool { return isDigit(c) || unicode.IsLetter(c) })
	if start < 0 {
		return text, "", ""
	}
	within := unicode.IsLetter
	if isDigit(rune(text[start])) {
		within = isDigit
	}
	rest = strings.TrimLeftFunc(text[start:], within)
	return text[:start], text[start : len(text)-len(rest)], rest
}

func isDigit(c rune) bool { return '0' <= c && c <= '9' }

// isNumber reports whether a text is digits only, and few enough for number.
func isNumber(text string) bool {
	return text != "" && len(text) <= 18 && strings.TrimLeftFunc(text, isDigit) == ""
}

func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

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
