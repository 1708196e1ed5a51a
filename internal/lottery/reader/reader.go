// Package reader finds the draws in a file of real lottery results. What a column holds decides what it is, and
// headings only break ties. Where two readings remain, it asks.
//
// No draw is dropped: a row that looks like a draw is read, or is counted as unread with its line and the cause.
// Whatever else is passed over is listed in the file's notes. Whether a draw is a possible one is left to the audit.
package reader

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/baize/baize/internal/lottery/results"
	"github.com/baize/baize/internal/sheet"
)

// MaxDraws is the most draws that are read. It bounds the memory of their audit too.
const MaxDraws = 250_000

// Options settle what a file may leave open.
type Options struct {
	// Lottery and Dates are worked out from the file if they are not given.
	Lottery *results.Lottery
	Dates   results.DateOrder
	// Known are the lotteries that it may be. They are the built-in ones if this is nil.
	Known results.Lotteries
	// Columns names the columns, as in "date=2; white=3-8; special=9".
	Columns string
	// Sheet and Game choose one of several by its name, or are "all". Skip is the lines to leave out, as in "1,4-6".
	Sheet, Game, Skip string
	// Partial reads a file whose rows cannot all be read. The others are counted in its Unread.
	Partial bool
}

// all is the answer that takes every sheet or game.
const all = "all"

// Read reads the draws of one file, and shows how. The name is only for messages. Errors are sentences for the user,
// or else the context's. One that Options may settle is a *sheet.QuestionError, whose text names the flag.
func Read(ctx context.Context, name string, data []byte, o Options) (results.File, sheet.Excerpt, error) {
	if o.Known == nil {
		o.Known = results.BuiltIn()
	}
	r := &reading{ctx: ctx, Options: o, file: results.File{Name: name}}
	r.answers.Proposal = sheet.Proposal{Sheet: o.Sheet, Game: o.Game, Skip: o.Skip, Dates: string(o.Dates)}
	err := r.read(data)
	if err == nil || ctx.Err() != nil {
		return r.file, r.excerpt(), ctx.Err()
	}
	refusal, excerpt := fmt.Errorf("%s: %w", name, err), r.excerpt()
	if excerpt.Cause = err.Error(); strings.HasPrefix(excerpt.Cause, "line ") || strings.HasPrefix(excerpt.Cause, "sheet ") {
		refusal = fmt.Errorf("%s, %w", name, err)
	}
	if asked, ok := errors.AsType[doubt](err); ok {
		refusal = fmt.Errorf("%w: %s", refusal, asked.advice)
	}
	if excerpt.Rows != nil && !errors.Is(err, sheet.ErrTooLarge) {
		refusal = &sheet.QuestionError{Refusal: refusal, Excerpt: excerpt}
	}
	return results.File{}, excerpt, refusal
}

// doubt is a cause for asking, with advice that names the flag which settles it.
type doubt struct{ cause, advice string }

func (d doubt) Error() string { return d.cause }

// reading is one call of Read, or one trial of a lottery within it.
type reading struct {
	ctx context.Context
	Options
	chosen map[string][]string
	skip   sheet.Lines
	// mentions are the texts around the tables, which may name the lottery.
	mentions []string
	file     results.File
	// days are the dates of its draws, until settleDates has chosen a way to read them.
	days []day
	// passed counts the rows that were passed over, of which the first have a note.
	passed int
	// shown is the table that an excerpt is of, and answers are what a question proposes.
	shown   *table
	answers sheet.Excerpt
}

func (r *reading) read(data []byte) (err error) {
	if r.chosen, err = parseColumns(r.Columns); err != nil {
		return err
	}
	if r.skip, err = sheet.ParseLines(r.Skip); err != nil {
		return err
	}
	tables, err := r.tables(data)
	if err != nil {
		return err
	}
	if err := r.identify(tables); err != nil {
		return err
	}
	for _, t := range tables {
		if err := r.readTable(t); err != nil {
			return err
		}
	}
	if unread := r.file.Unread; unread.Count > 0 && (!r.Partial || r.file.Draws == nil) {
		return r.refuseUnread(tables)
	}
	if r.file.Draws == nil {
		return errNoDraws
	}
	if err := r.settleDates(r.shown); err != nil {
		return err
	}
	if r.passed > maxNotes {
		r.note("and %d more notes", r.passed-maxNotes)
	}
	return r.checkTables(tables)
}

var errNoDraws = errors.New("there are no draws in the file: a draw is a row with a date and its balls")

// excerpt shows the table that was last in question.
func (r *reading) excerpt() sheet.Excerpt {
	t, e := cmp.Or(r.shown, &table{}), r.answers
	e.Sheet = t.Name
	e.Proposal.Lottery, e.Proposal.Columns = r.file.Lottery.Name, cmp.Or(r.Columns, t.layout.String())
	skip, _ := sheet.ParseLines(e.Proposal.Skip) // it has been read or written here
	for i, row := range t.Rows {
		if cause := t.unread[row.Line]; i < maxNotes || cause != "" {
			cells := t.cellsOf(row)
			e.Show(row.Line, cells, skip.Has(row.Line) || cause == "" && !isDrawLike(cells), cause)
		}
	}
	e.Describe(t.header, map[string][]int{"date": t.layout.date, "white": t.layout.white, "special": t.layout.special})
	return e
}

const maxNotes = 20

// note adds a remark on the whole file, once.
func (r *reading) note(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(r.file.Notes, text) && len(r.file.Notes) < 5*maxNotes {
		r.file.Notes = append(r.file.Notes, text)
	}
}

// passOver notes a row that is no draw, or only counts it after the first few.
func (r *reading) passOver(place, what string) {
	if r.passed++; r.passed <= maxNotes {
		r.note("%s: passed over %s", place, what)
	}
}
