package reader

import (
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html/charset"
)

// maxRowBytes keeps a file that is one endless row from becoming millions of cells.
const maxRowBytes = 1 << 20

var (
	errLongRow = errors.New("the row, with any blank lines before it, is longer than 1 MB, which no draw is; is a closing quote missing?")
	errEnough  = errors.New("the sample is complete")
	sepLine    = regexp.MustCompile(`(?i)^"?sep=([,;|:\t ~^])"?[,;\t]*\n`)
)

// readText reads delimited or aligned text.
func readText(text []byte, t *table) error {
	if match := sepLine.FindSubmatch(text); match != nil {
		// The line's end stays, so that lines keep their numbers.
		return readDelimited(text[len(match[0])-1:], rune(match[1][0]), t.add)
	}
	if separator, ok := separatorOf(t.ctx, text, t.words); ok {
		return readDelimited(text, separator, t.add)
	}
	return readAligned(text, t.add)
}

// separatorOf finds the separator that lays bare a header, or else the most dates. Counting
// characters would not do: commas also stand between balls, and in dates and jackpots.
func separatorOf(ctx context.Context, text []byte, words vocabulary) (separator rune, found bool) {
	candidates := []rune{'\t', ';', '|', ','}
	if bytes.Contains(text, []byte(`" "`)) {
		candidates = append(candidates, ' ')
	}
	best := 0
	chosen, _ := words.chosen.find(nil) // names are found with the header
	byNumber := layout{date: chosen[roleDate]}
	for _, candidate := range candidates {
		rows, size, draws, dated, headed := 0, 0, 0, 0, false
		// A fault ends the sample, and is met again when the file is read.
		_ = readDelimited(text, candidate, func(r row) error {
			r.tidy()
			if _, ok := words.header(r.cells, shape{}); ok {
				headed = true
			} else if looksLikeDraw(r.text()) {
				draws++
			}
			if len(r.cells) > 1 && (dateColumns([]row{r}) != nil || byNumber.date != nil && isDate(byNumber.dateText(r))) {
				dated++
			}
			rows, size = rows+1, size+r.size()
			if draws == sampleRows || rows == 20*sampleRows || size > sampleBytes {
				return errEnough
			}
			return ctx.Err()
		})
		if 2*dated < draws && (!headed || candidate == ' ') {
			continue
		}
		if headed {
			dated += sampleRows
		}
		if dated > best {
			separator, best = candidate, dated
		}
	}
	return separator, best > 0
}

func readDelimited(text []byte, separator rune, add func(row) error) error {
	allowance := &io.LimitedReader{R: bytes.NewReader(text)}
	records := csv.NewReader(allowance)
	records.Comma, records.FieldsPerRecord, records.LazyQuotes = separator, -1, true
	// Trimming would take the tab of an empty cell for a space.
	records.TrimLeadingSpace = separator != '\t'
	isDraw := looksLikeDraw
	for line := 0; ; {
		allowance.N = maxRowBytes
		cells, err := records.Read()
		switch {
		case allowance.N == 0:
			return &rowError{place{line: line + 1}, errLongRow}
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return &rowError{place{line: line + 1}, err}
		}
		line, _ = records.FieldPos(0)
		if line == 1 && exportColumnsOf(cells) != nil {
			// A reason in an export is free text, which may quote balls.
			isDraw = exportRow.MatchString
		}
		if slices.ContainsFunc(cells, func(cell string) bool { return swallowsDraws(cell, isDraw) }) {
			return &rowError{place{line: line}, errors.New("a quote opens here and is not closed before the next draw")}
		}
		if err := add(row{line: line, cells: cells, counted: true}); err != nil {
			return err
		}
	}
}

// swallowsDraws reports whether a stray quote has made later rows part of one cell.
func swallowsDraws(cell string, isDraw func(line string) bool) bool {
	_, rest, _ := strings.Cut(cell, "\n")
	for line := range strings.Lines(rest) {
		if isDraw(line) {
			return true
		}
	}
	return false
}

// otherFormats are the files most likely to be given by mistake, by their first bytes.
var otherFormats = []struct{ magic, advice string }{
	{"\xd0\xcf\x11\xe0", "this is an old Excel file, or one with a password: save it as xlsx or CSV, without a password"},
	{"\x1f\x8b", "this file is packed with gzip: unpack it first"},
	{"%PDF", "this is a PDF: the results are needed as CSV, text, xlsx or JSON"},
}

var markupStart = regexp.MustCompile(`(?i)^\s*<(!doctype|\?xml|html|head|body|table)`)

// decode gives a text as UTF-8 whose lines end in LF.
func decode(data []byte) ([]byte, error) {
	for _, format := range otherFormats {
		if bytes.HasPrefix(data, []byte(format.magic)) {
			return nil, errors.New(format.advice)
		}
	}
	from, _, _ := charset.DetermineEncoding(data, "text/plain")
	// The room is made at once, since a server stands still while megabytes are copied.
	text := bytes.NewBuffer(make([]byte, 0, len(data)+len(data)/16+bytes.MinRead))
	if _, err := text.ReadFrom(io.LimitReader(from.NewDecoder().Reader(bytes.NewReader(data)), MaxBytes+1)); err != nil {
		return nil, fmt.Errorf("the text cannot be decoded: %w", err)
	}
	data = text.Bytes()
	if len(data) > MaxBytes {
		return nil, tooLarge("50 MB as UTF-8")
	}
	// Old programs end a text with padding or Ctrl-Z, and a spreadsheet with up to a million empty rows.
	data = bytes.TrimRight(bytes.TrimLeft(data, "\ufeff"), "\x00\x1a\r\n")
	if i := bytes.IndexByte(data, 0); i >= 0 {
		return nil, &rowError{place{line: 1 + bytes.Count(data[:i], []byte("\n"))}, errors.New("there is a zero byte, so this is UTF-16 without a byte order mark, damaged, or not a text file: save the results as UTF-8 text or as xlsx")}
	}
	if markupStart.Match(data[:min(len(data), 1024)]) {
		return nil, errors.New("this is a web page or XML: the results are needed as CSV, text, xlsx or JSON")
	}
	if bytes.Contains(data, []byte("\r")) {
		data = bytes.ReplaceAll(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	}
	return data, nil
}
