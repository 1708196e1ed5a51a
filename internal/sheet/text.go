package sheet

import (
	"bufio"
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// otherFormat starts the files that are most likely to be given by mistake.
var otherFormat = regexp.MustCompile(`(?i)^(\x1f|%PDF|\{\\rtf|\s*<(!doctype|\?xml|html|head|body|table))`)

// decode gives a file as UTF-8 whose lines end in LF.
func decode(data []byte, otherwise encoding.Encoding) (string, error) {
	if bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")) {
		return "", errors.New("this is an old Excel file, or one with a password: save it as xlsx or CSV, without a password")
	}
	if utf8.Valid(data) {
		otherwise = unicode.UTF8
	}
	var decoded strings.Builder
	decoded.Grow(len(data))
	source := transform.NewReader(bytes.NewReader(data), unicode.BOMOverride(otherwise.NewDecoder()))
	if size, err := io.Copy(&decoded, io.LimitReader(source, MaxBytes+1)); err != nil {
		return "", fmt.Errorf("the text cannot be decoded: %w", err)
	} else if size > MaxBytes {
		return "", TooLarge("50 MB as UTF-8")
	}
	// Old programs end a text with padding or Ctrl-Z.
	text := strings.TrimRight(strings.TrimLeft(decoded.String(), "\ufeff"), "\x00\x1a\r\n")
	if otherFormat.MatchString(text[:min(len(text), 1024)]) {
		return "", errors.New("this is a PDF, a document, a web page or a packed file: save its table as CSV UTF-8 or as xlsx")
	}
	if before, _, found := strings.Cut(text, "\x00"); found {
		return "", fmt.Errorf("line %d has a zero byte, so this is UTF-16 without a byte order mark, damaged, or not a text file: save it as CSV UTF-8 or as xlsx", 1+strings.Count(before, "\n"))
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n"), nil
}

var (
	separatorLine = regexp.MustCompile(`(?i)^"?sep=([,;|:\t ~^])"?[,;\t]*\n`)
	// JSON may start after comments or a code fence.
	jsonStart = regexp.MustCompile(`^\s*((//|#|\x60{3}).*\n\s*)*(\{\s*["}]|\[\s*([\[{"\]]|$))`)
	codeFence = regexp.MustCompile("^```\\w*\\s*$")
)

// fromText cuts a text into cells.
func fromText(ctx context.Context, text string) (Book, error) {
	var s Sheet
	if match := separatorLine.FindStringSubmatch(text); match != nil {
		// The line's end stays, so that lines keep their numbers.
		text, s.Separator = text[len(match[0])-1:], rune(match[1][0])
	} else {
		s.Separator = separatorOf(text)
	}
	err := eachRecord(text, s.Separator, func(line int, cells []string) error { return s.Add(ctx, line, cells) })
	return Book{Sheets: []Sheet{s}}, err
}

// separatorOf finds the separator that cuts the most of the first lines, and the most of them into as many cells.
// The comma comes last among equals, since it also stands in names, dates and sums.
func separatorOf(text string) (best rune) {
	const sampleBytes = 64 << 10
	sample := text[:min(len(text), max(sampleBytes, 2*strings.Index(text, "\n")))]
	most := 0
	for _, candidate := range "\t;| ," {
		lines, cut, alike, byWidth := 0, 0, 0, map[int]int{}
		// A fault ends the sample, and is met again when the text is read.
		_ = eachRecord(sample, candidate, func(_ int, cells []string) error {
			if len(cells) > 1 {
				cut++
				byWidth[len(cells)]++
				alike = max(alike, byWidth[len(cells)])
			}
			lines++
			return nil
		})
		// Two spaces in a few lines are slips of the hand.
		if cut+alike > most && (candidate != ' ' || 2*cut > lines) {
			best, most = candidate, cut+alike
		}
	}
	return best
}

func eachRecord(text string, separator rune, visit func(line int, cells []string) error) error {
	var columns aligned
	buffer := bufio.NewReader(nil)
	for line := 1; text != ""; {
		record, _, _ := strings.Cut(text, "\n")
		var cells []string
		var err error
		switch {
		case len(record) > maxRowBytes:
			err = errors.New("it is longer than 1 MB, which is the limit of a row")
		case strings.TrimSpace(record) == "" || codeFence.MatchString(record):
		case separator == ' ' && !strings.Contains(record, `" "`):
			cells = columns.cut(record)
		default:
			record, cells, err = cutRecord(text, separator, buffer)
		}
		if err != nil {
			return fmt.Errorf("line %d: %w", line, err)
		}
		if cells != nil {
			if err := visit(line, cells); err != nil {
				return err
			}
		}
		line, text = line+1+strings.Count(record, "\n"), text[min(len(record)+1, len(text)):]
	}
	return nil
}

// cutRecord reads the first record of a text as CSV. Quotes that do not make CSV are part of a cell, as in "Old" Oak.
func cutRecord(text string, separator rune, buffer *bufio.Reader) (record string, cells []string, err error) {
	if separator == 0 {
		separator = '\x1f' // encoding/csv must have one
	}
	record, _, _ = strings.Cut(text, "\n")
	size := int64(0)
	read := func(source string, lazy bool) {
		buffer.Reset(strings.NewReader(source))
		quoted := csv.NewReader(buffer)
		// Trimming would take the tab of an empty cell for a space.
		quoted.Comma, quoted.LazyQuotes, quoted.TrimLeadingSpace = separator, lazy, separator != '\t'
		cells, err = quoted.Read()
		size = quoted.InputOffset()
	}
	if strings.Contains(record, `"`) {
		if read(text[:min(len(text), maxRowBytes)], false); errors.Is(err, csv.ErrBareQuote) {
			read(record, true)
		}
	}
	if cells == nil || err != nil {
		return record, strings.Split(record, string(separator)), nil
	}
	record = strings.TrimSuffix(text[:size], "\n")
	// Lines that would each be a whole row without the quotes were swallowed by a stray one.
	lines := 1 + strings.Count(record, "\n")
	if lines > 1 && strings.Count(record, string(separator)) == lines*(len(cells)-1) {
		return record, nil, errors.New("a quote opens here and is not closed before the next row: take it out, or put the cell on one line")
	}
	return record, cells, nil
}

// piece is a run of words. A wider gap ends it, unless the gap only pads a comma or a semicolon.
var piece = regexp.MustCompile(`[^ ]+(?:(?: |[,;] +| +[,;\t] *)[^ ]+)*`)

// span is the stretch of a line that a piece covers, in characters.
type span struct{ from, to int }

func (s span) overlap(other span) int { return min(s.to, other.to) - max(s.from, other.from) }

// aligned cuts lines whose cells stand two or more spaces apart.
type aligned struct {
	// headings are those of the last line of several pieces that all start with something other than a digit.
	headings []span
}

// cut puts each piece under the nearest heading. An empty cell leaves no trace in such a line, and padded
// numbers fall into several pieces, so counting pieces is not enough.
func (a *aligned) cut(line string) []string {
	var pieces []string
	var spans []span
	isHeader, end, column := true, 0, 0
	for _, at := range piece.FindAllStringIndex(line, MaxColumns) {
		text := line[at[0]:at[1]]
		from := column + at[0] - end
		end, column = at[1], from+utf8.RuneCountInString(text)
		pieces, spans = append(pieces, text), append(spans, span{from, column})
		isHeader = isHeader && (text[0] < '0' || text[0] > '9')
	}
	if isHeader && len(pieces) > 1 {
		a.headings = spans
	}
	if isHeader || a.headings == nil {
		return pieces
	}
	cells := make([]string, len(a.headings))
	heading, inOrder := 0, len(pieces) == len(cells)
	for i, s := range spans {
		for heading+1 < len(cells) && s.overlap(a.headings[heading+1]) > s.overlap(a.headings[heading]) {
			heading++
		}
		cells[heading] = strings.TrimSpace(cells[heading] + " " + pieces[i])
		inOrder = inOrder && (s.overlap(a.headings[i]) > 0 || s.overlap(a.headings[heading]) <= 0)
	}
	if inOrder {
		return pieces
	}
	return cells
}
