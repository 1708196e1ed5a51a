// Package reader reads files of real lottery results in the forms in which people have them.
//
// It promises that no draw is dropped or guessed at: a row that looks like a draw is read, or is counted
// as unread with its line and the cause. Whatever else is passed over is listed in the file's notes.
// Whether a draw is a possible one is left to the audit.
package reader

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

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
	chosen, err := parseColumns(o.Columns)
	if err != nil {
		return results.File{}, err
	}
	h := newHistory(ctx, name, o, chosen)
	err = h.load(data)
	switch {
	case ctx.Err() != nil:
		return results.File{}, ctx.Err()
	case h.contradiction() != nil:
		return results.File{}, h.contradiction()
	case err != nil && h.unread.count > 0 && !o.Partial:
		return results.File{}, fmt.Errorf("%w. Reading then stopped: %w", h.unread.refusal(""), err)
	case err != nil:
		return results.File{}, err
	case h.unread.count > 0 && len(h.draws) == 0:
		return results.File{}, h.unread.refusal("")
	case h.unread.count > 0 && !o.Partial:
		return results.File{}, h.unread.refusal(`. "baize lotto audit --partial" audits the rest`)
	}
	return h.finish()
}

// history gathers what the tables of one file hold.
type history struct {
	// ctx is that of the one call of Read which the history lives for.
	ctx    context.Context
	name   string
	given  *results.Lottery
	known  results.Lotteries
	words  vocabulary
	shapes shapes
	// assumed is set where nothing has shown which shapes the draws have.
	assumed bool
	draws   []results.Draw
	unread  unreadRows
	dates   dateOrdering
	clues   clues
	notes   notes
	// withdrawals and conflicts come only from a house's export. conflicts has rows' ids by their place in draws.
	withdrawals []withdrawal
	conflicts   map[int]string
	// columnLeftOut is set once a column that may hold balls has been left out, with a note.
	columnLeftOut bool
}

func newHistory(ctx context.Context, name string, o Options, chosen chosenColumns) *history {
	h := &history{ctx: ctx, name: name, given: o.Lottery, known: o.Known, shapes: usualShape, dates: dateOrdering{given: o.Dates}, conflicts: map[int]string{}}
	if h.known == nil {
		h.known = results.BuiltIn()
	}
	h.clues, h.words = newClues(h.known, h.given), newVocabulary(h.known, chosen)
	if h.given != nil {
		h.shapes, h.words = shapesOf(*h.given), newVocabulary(results.Lotteries{*h.given}, chosen)
	}
	return h
}

// setShapes narrows a file whose lottery is not given to the known ones with those shapes.
func (h *history) setShapes(s shapes) {
	others := func(lottery results.Lottery) bool { return !slices.Equal(shapesOf(lottery), s) }
	h.shapes, h.assumed = s, false
	h.words = newVocabulary(slices.DeleteFunc(slices.Clone(h.known), others), h.words.chosen)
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
	if err := h.settleDates(); err != nil {
		return results.File{}, err
	}
	lottery, err := h.identify()
	if err != nil {
		return results.File{}, err
	}
	if err := h.dates.refuseYearFirst(lottery, h.draws); err != nil {
		return results.File{}, err
	}
	disputed := h.settleConflicts()
	return results.File{
		Name: h.name, Lottery: lottery, Draws: h.draws, Notes: h.notes.list(), Unread: h.unread.report(h.name),
		Withdrawn: h.withdrawn(lottery.Calendar), Disputed: disputed,
	}, nil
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
	// leading are about the whole file, and are never left off.
	leading []string
	first   []string
	count   int
}

const maxNotes = 20

func (n *notes) add(write func() string) {
	if n.count++; n.count <= maxNotes {
		n.first = append(n.first, write())
	}
}

func (n *notes) lead(note string) { n.leading = append(n.leading, note) }

func (n *notes) list() []string {
	list := slices.Concat(n.leading, n.first)
	if n.count > maxNotes {
		return append(list, fmt.Sprintf("and %d more notes", n.count-maxNotes))
	}
	return list
}
