package report

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/baize/baize/internal/proof/audit"
)

// mistakes are files that people bring in place of an export or a proof, by how they start.
var mistakes = []struct {
	starts []string
	advice string
}{
	{[]string{"\x1f\x8b"}, "it is compressed; unpack it first"},
	{[]string{"PK\x03\x04"}, `it is a zip file; unpack it first, or give a backup to "baize restore"`},
	{[]string{"<"}, "it is a web page; save the file that the link gives, and not the page that shows it"},
	{[]string{`{"title":`}, "it is a server's error message, saved in place of the file; open it to see why, and download again"},
	{[]string{"{\n", "{\r", "[\n", "[\r", "[{"}, "it is JSON that has been laid out afresh, and only the house's own lines are signed; use the file as it was downloaded"},
}

// Verify audits an export or a proof as somebody has saved it.
// Anyone can cut the seed off the end of a proof, so an incomplete file is not OK.
func (in *Inputs) Verify(ctx context.Context, file io.Reader) (audit.Verdict, error) {
	text := bufio.NewReader(asText(file))
	start, err := text.Peek(16)
	if err != nil && !errors.Is(err, io.EOF) {
		return audit.Verdict{}, err
	}
	if len(start) == 0 {
		return audit.Verdict{}, errors.New("it is empty; the download or the export may have failed")
	}
	for _, mistake := range mistakes {
		for _, prefix := range mistake.starts {
			if bytes.HasPrefix(start, []byte(prefix)) {
				return audit.Verdict{}, errors.New(mistake.advice)
			}
		}
	}
	in.AllowWithheld = true
	verdict, err := in.Auditor.Verify(ctx, text)
	verdict.OK = verdict.OK && !verdict.Incomplete
	return verdict, err
}

// asText undoes the UTF-16 of Windows programs. Any other bytes pass as they are, since they are signed.
func asText(file io.Reader) io.Reader {
	// The decoder asks for only 4 KB at a time, and an export may be gigabytes.
	return transform.NewReader(bufio.NewReaderSize(file, 256<<10), unicode.BOMOverride(transform.Nop))
}
