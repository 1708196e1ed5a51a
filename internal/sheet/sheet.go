// Package sheet turns the bytes of a file that a person brings, text or xlsx, into rows of cells.
// It knows nothing of what the cells mean. Its errors are sentences for that person, or else the context's.
package sheet

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"

	"github.com/samber/lo"
	"golang.org/x/text/encoding"
	"golang.org/x/text/unicode/norm"

	"github.com/baize/baize/games"
)

const (
	// MaxBytes is the size of the largest file that is read, packed or unpacked.
	MaxBytes = 50 << 20
	// MaxColumns is how many of a row's cells Row.Cells gives.
	MaxColumns = 256

	maxRows      = 1_500_000
	maxRowBytes  = 1 << 20
	maxCellBytes = 4096
)

// ErrTooLarge is wrapped by the error for a file that is past a limit on its size.
var ErrTooLarge = errors.New("the file is too large")

// TooLarge gives the error that names a limit.
func TooLarge(limit string) error { return fmt.Errorf("%w: the limit is %s", ErrTooLarge, limit) }

// Row is a line of a text, or a row of a workbook, that has something in it.
type Row struct {
	Line int
	// Width is how many cells a line of text was written with, the empty ones at its end included. A workbook has none there.
	Width int
	// Text is the cells with tabs between them, which takes an eighth of the memory that small cells would apart.
	Text string
}

// Cells gives the first MaxColumns cells, without the empty ones at the end.
func (r Row) Cells() Cells {
	cells := strings.SplitN(r.Text, "\t", MaxColumns+1)
	return cells[:min(len(cells), MaxColumns)]
}

// Cells are those of one row.
type Cells []string

// At gives the cell of a column, from 0. It is empty for a column that the row does not have.
func (c Cells) At(column int) string {
	if column < 0 || column >= len(c) {
		return ""
	}
	return c[column]
}

// Filled counts the cells that are not empty.
func (c Cells) Filled() int { return len(c) - lo.Count(c, "") }

func (c Cells) String() string { return strings.TrimSpace(strings.Join(c, " ")) }

// Sheet is a text, or one sheet of a workbook. Only the latter has a name.
type Sheet struct {
	Name string
	Rows []Row
	// Separator is what stood between the cells of a text: a space for aligned columns, and 0 for one column.
	Separator rune
	// From1904 is set where serial dates count from 1904, as in old workbooks from a Mac.
	From1904 bool
}

// Add appends a row, unless it is empty or only a rule such as "---". Readers of other formats make their sheets with it.
func (s *Sheet) Add(ctx context.Context, line int, cells []string) error {
	for i, cell := range cells {
		cells[i] = Tidy(cell)
	}
	text := strings.TrimRight(strings.Join(cells, "\t"), "\t")
	switch {
	case strings.Trim(text, "-=_:+|,;\"\t ─═") == "":
	case len(s.Rows) == maxRows:
		return TooLarge("1,500,000 rows")
	default:
		s.Rows = append(s.Rows, Row{Line: line, Width: len(cells), Text: strings.Clone(text)})
	}
	return games.Yield(ctx)
}

// Tidy gives one text for what looks alike: composed, with single spaces, and without the direction marks that address books add.
func Tidy(text string) string {
	if len(text) > maxCellBytes {
		text = strings.ToValidUTF8(text[:maxCellBytes], "") + "…"
	}
	text = strings.Map(func(c rune) rune {
		if c == '\ufeff' || c > unicode.MaxASCII && unicode.Is(unicode.Bidi_Control, c) {
			return -1
		}
		return c
	}, text)
	return norm.NFC.String(strings.Join(strings.Fields(text), " "))
}

// Fold keeps the letters and digits of a text's start, in lower case and without accents.
func Fold(text string) string {
	const mostBytes = 256
	return strings.Map(func(r rune) rune {
		return lo.Ternary(unicode.IsLetter(r) || unicode.IsDigit(r), unicode.ToLower(r), -1)
	}, norm.NFKD.String(text[:min(len(text), mostBytes)]))
}

// Key folds a heading, up to any remark in brackets.
func Key(heading string) string {
	if i := strings.IndexAny(heading, "(["); i > 0 {
		heading = heading[:i]
	}
	return Fold(heading)
}

// Book is the sheets of a file that have any rows.
type Book struct {
	Sheets []Sheet
	// Names are those of the sheets of a workbook.
	Names []string
	// Notes name the hidden sheets, which are left out.
	Notes []string
}

// Load gives the content of a file, and stops one byte past what is read.
func Load(r io.Reader) ([]byte, error) { return io.ReadAll(io.LimitReader(r, MaxBytes+1)) }

// Read reads a workbook or a text, and hands JSON to fromJSON. A byte order mark tells a text's encoding.
// Without one, a file that is UTF-8 throughout is that, and any other is in the encoding given.
func Read(ctx context.Context, data []byte, otherwise encoding.Encoding, fromJSON func(string) (Book, error)) (Book, error) {
	if len(data) > MaxBytes {
		return Book{}, TooLarge("50 MB")
	}
	if bytes.HasPrefix(data, []byte("PK\x03\x04")) {
		return fromWorkbook(ctx, data)
	}
	text, err := decode(data, otherwise)
	switch {
	case err != nil:
		return Book{}, err
	case jsonStart.MatchString(text[:min(len(text), 4096)]):
		return fromJSON(text)
	}
	return fromText(ctx, text)
}

// Quote makes text from a file safe to print: short, and without control characters.
func Quote(text string) string {
	if short := fmt.Sprintf("%.60s", text); short != text {
		text = short + "…"
	}
	return strconv.Quote(text)
}
