package reader

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"

	"golang.org/x/net/html/charset"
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
	from, _, _ := charset.DetermineEncoding(data, "text/plain")
	data, err := Load(from.NewDecoder().Reader(bytes.NewReader(data)))
	if err != nil {
		return nil, fmt.Errorf("the text cannot be decoded: %w", err)
	}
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
