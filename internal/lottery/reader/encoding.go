package reader

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"
)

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
	if from := encodingOf(data); from != nil {
		// Room for the longest that it can become saves a copy, and costs nothing until it is written.
		text := bytes.NewBuffer(make([]byte, 0, min(3*len(data), MaxBytes)+2*bytes.MinRead))
		if _, err := text.ReadFrom(io.LimitReader(from.NewDecoder().Reader(bytes.NewReader(data)), MaxBytes+1)); err != nil {
			return nil, fmt.Errorf("the text cannot be decoded: %w", err)
		}
		data = text.Bytes()
		if len(data) > MaxBytes {
			return nil, tooLarge("50 MB as UTF-8")
		}
	}
	// Old programs end a text with padding or Ctrl-Z.
	data = bytes.TrimRight(bytes.TrimLeft(data, "\ufeff"), "\x00\x1a")
	if i := bytes.IndexByte(data, 0); i >= 0 {
		return nil, &rowError{place{line: 1 + bytes.Count(data[:i], []byte("\n"))}, errors.New("there is a zero byte, so this is damaged or not a text file: the results are needed as CSV, text, xlsx or JSON")}
	}
	if markupStart.Match(data[:min(len(data), 1024)]) {
		return nil, errors.New("this is a web page or XML: the results are needed as CSV, text, xlsx or JSON")
	}
	return withLineFeeds(data), nil
}

// withLineFeeds turns CRLF and CR into LF. It works in place, since copies would treble a large file.
func withLineFeeds(text []byte) []byte {
	out := text[:0]
	for {
		line, rest, found := bytes.Cut(text, []byte("\r"))
		out = append(out, line...)
		if !found {
			return out
		}
		out, text = append(out, '\n'), bytes.TrimPrefix(rest, []byte("\n"))
	}
}

// encodingOf gives nil for UTF-8.
func encodingOf(data []byte) encoding.Encoding {
	// Results are mostly ASCII, so in UTF-16 every other byte is zero.
	head := data[:min(len(data), 1024)]
	var zeros [2]int
	for i, b := range head {
		if b == 0 {
			zeros[i%2]++
		}
	}
	switch {
	case bytes.HasPrefix(data, []byte("\xff\xfe")), zeros[1] > len(head)/4 && zeros[0] < zeros[1]/4:
		return utf.UTF16(utf.LittleEndian, utf.UseBOM)
	case bytes.HasPrefix(data, []byte("\xfe\xff")), zeros[0] > len(head)/4 && zeros[1] < zeros[0]/4:
		return utf.UTF16(utf.BigEndian, utf.UseBOM)
	case utf8.Valid(data):
		return nil
	case bytes.HasPrefix(data, []byte("\ufeff")):
		return utf.UTF8
	}
	return charmap.Windows1252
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
