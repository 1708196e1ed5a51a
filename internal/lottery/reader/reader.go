// Package reader reads files of real lottery results in the forms in which people have them.
//
// It promises that no draw is dropped or guessed at: a row that looks like a draw and cannot be read
// fails the whole file, and whatever else is passed over is listed in the file's notes. Whether a draw
// is a possible one is left to the audit.
package reader

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"github.com/baize/baize/internal/lottery/results"
)

const (
	// MaxBytes is the size of the largest file that is read, packed or unpacked.
	MaxBytes = 50 << 20
	// MaxDraws is the most draws that are read. It bounds the memory of their audit too.
	MaxDraws = 250_000
)

// ErrTooLarge is wrapped by the error for a file that is past a limit on its size.
var ErrTooLarge = errors.New("the file is too large")

func tooLarge(format string, args ...any) error {
	return fmt.Errorf("%w: the limit is %s", ErrTooLarge, fmt.Sprintf(format, args...))
}

// Options settle what a file may leave open.
type Options struct {
	// Lottery is worked out from the file if it is nil.
	Lottery *results.Lottery
	// Dates is worked out from the file if it is empty.
	Dates DateOrder
	// Known are the lotteries that it may be. They are the built-in ones if this is nil.
	Known results.Lotteries
	// Columns names the columns, as in "date=2; white=3-8; special=9".
	Columns string
	// Partial reads a file whose rows cannot all be read. The others are counted in its Unread.
	Partial bool
}

// Load gives the content of a file for Read, and stops one byte past what Read takes.
func Load(r io.Reader) ([]byte, error) { return io.ReadAll(io.LimitReader(r, MaxBytes+1)) }

// Read reads the draws of one file. The content decides the format;
// the name is only for messages. Errors are sentences for the user, or else the context's.
func Read(ctx context.Context, name string, data []byte, o Options) (results.File, error) {
	file, err := read(ctx, name, data, o)
	if fault, ok := errors.AsType[*rowError](err); ok {
		return results.File{}, fmt.Errorf("%s, %w", name, fault)
	} else if err != nil {
		return results.File{}, fmt.Errorf("%s: %w", name, err)
	}
	return file, nil
}

func read(ctx context.Context, name string, data []byte, o Options) (results.File, error) {
	if o.Dates != "" && o.Dates != DayFirst && o.Dates != MonthFirst {
		return results.File{}, fmt.Errorf("--dates is %s or %s, not %s", DayFirst, MonthFirst, quote(string(o.Dates)))
	}
	if len(data) > MaxBytes {
		return results.File{}, tooLarge("50 MB")
	}
	h := newHistory(ctx, name, o)
	if err := h.load(data); err != nil {
		return results.File{}, err
	}
	return h.finish()
}

// history gathers what the tables of one file hold.
type history struct {
	// ctx is that of the one call of Read which the history lives for.
	ctx   context.Context
	name  string
	given *results.Lottery
	shape shape
	draws []results.Draw
	dates dateOrdering
	clues clues
	notes notes
}

func newHistory(ctx context.Context, name string, o Options) *history {
	// Every lottery that can be worked out draws five and one.
	h := &history{ctx: ctx, name: name, given: o.Lottery, shape: shape{white: 5, special: 1, assumed: true}, dates: dateOrdering{given: o.Dates}}
	if o.Lottery != nil && len(o.Lottery.Eras) > 0 {
		era := o.Lottery.Eras[0]
		h.shape = shape{white: era.White.Drawn, special: era.Special.Drawn}
	}
	return h
}

func (h *history) load(data []byte) error {
	if bytes.HasPrefix(data, []byte("PK\x03\x04")) {
		return readWorkbook(data, h)
	}
	text, err := decode(data)
	if err != nil {
		return err
	}
	t, source := h.newTable(""), readJSON
	if !isJSON(text) {
		source = readText
	}
	if err := source(text, t); err != nil {
		return err
	}
	return t.close()
}

func (h *history) finish() (results.File, error) {
	if len(h.draws) == 0 {
		return results.File{}, errors.New("there are no draws in the file: a draw is a row with a date and its balls")
	}
	if err := h.dates.settle(h.draws); err != nil {
		return results.File{}, err
	}
	lottery, err := h.clues.identify(h.given, h.draws)
	if err != nil {
		return results.File{}, err
	}
	if err := h.dates.refuseYearFirst(lottery, h.draws); err != nil {
		return results.File{}, err
	}
	return results.File{Name: h.name, Lottery: lottery, Draws: h.draws, Notes: h.notes.list()}, nil
}

// place is a line of a text, or a row of a sheet.
type place struct {
	sheet string
	line  int
}

func (p place) String() string {
	if p.sheet != "" {
		return fmt.Sprintf("sheet %s, row %d", quote(p.sheet), p.line)
	}
	return fmt.Sprintf("line %d", p.line)
}

// rowError is a fault with a place.
type rowError struct {
	at    place
	cause error
}

func (e *rowError) Error() string { return fmt.Sprintf("%s: %v", e.at, e.cause) }
func (e *rowError) Unwrap() error { return e.cause }

// quote makes text from a file safe to print: short, and without control characters.
func quote(text string) string {
	if short := fmt.Sprintf("%.60s", text); short != text {
		text = short + "…"
	}
	return strconv.Quote(text)
}

// notes keeps the first few remarks on a file, and counts the rest.
type notes struct {
	first []string
	count int
}

const maxNotes = 20

func (n *notes) add(write func() string) {
	if n.count++; n.count <= maxNotes {
		n.first = append(n.first, write())
	}
}

func (n *notes) list() []string {
	if n.count > maxNotes {
		return append(n.first, fmt.Sprintf("and %d more notes", n.count-maxNotes))
	}
	return n.first
}

const maxDrawn = 30

var poolPattern = regexp.MustCompile(`^(\d{1,3})/(\d{1,3})(?:\+(\d{1,3})/(\d{1,3}))?$`)

// ParsePool makes a lottery with one era and no calendar from a text such as 6/49 or 5/50+2/12.
func ParsePool(text string) (results.Lottery, error) {
	match := poolPattern.FindStringSubmatch(strings.ReplaceAll(text, " ", ""))
	if match == nil {
		return results.Lottery{}, fmt.Errorf("%s is not a pool: write it as 6/49, or as 5/50+2/12 where there is a second drum", quote(text))
	}
	var pools [2]results.Pool
	var names []string
	for i := range pools {
		if match[1+2*i] == "" {
			break
		}
		drawn, _ := strconv.Atoi(match[1+2*i])
		balls, _ := strconv.Atoi(match[2+2*i])
		if drawn < 1 || drawn > maxDrawn || drawn >= balls {
			return results.Lottery{}, fmt.Errorf("%s is not a pool: from 1 to %d balls are drawn, out of a larger number, as in 6/49", quote(text), maxDrawn)
		}
		pools[i] = results.Pool{Balls: balls, Drawn: drawn}
		names = append(names, fmt.Sprintf("%d/%d", drawn, balls))
	}
	name := strings.Join(names, "+")
	return results.Lottery{Name: name, Title: name, Eras: []results.Era{{White: pools[0], Special: pools[1]}}}, nil
}
