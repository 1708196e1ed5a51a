package reader

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/lottery/results"
)

const (
	// sampleRows is how many rows are held back to work out the columns of a table without a header.
	sampleRows = 200
	// sampleBytes ends the sample early where the rows are very wide.
	sampleBytes = 4 << 20
	// maxPassedOver ends the reading of a large file that is plainly something else.
	maxPassedOver = 1_000_000
)

// table sorts the rows of one text or sheet into headers, draws and the rest, as they come.
type table struct {
	*history
	sheet  string
	source string
	// from1904 is set where serial dates count from 1904, as in old workbooks from a Mac.
	from1904 bool
	layout   *layout
	// opening is set until the shape of the draws is settled.
	opening *opening
	// heading is the last header, or until there is one, the last row above the draws.
	heading []string
	// held are the rows so far, while there is no layout. The first titles of them are not like draws.
	held      []row
	titles    int
	heldBytes int
	// withoutBalls are rows with a date and no balls. They are unread if draws follow with no header between.
	withoutBalls unreadRows
	// foreign is set for a sheet with numbers but no dates, such as a count of each ball.
	foreign bool
	short   shortRows
}

func (h *history) newTable(sheet string) *table {
	t := &table{history: h, sheet: sheet, source: h.name}
	if len(h.draws) > 0 {
		t.source = sourceOf(h.name, sheet)
	} else if h.given == nil {
		t.opening = &opening{}
	}
	h.clues.mention(sheet)
	return t
}

func (t *table) add(r row) error {
	if err := games.Yield(t.ctx); err != nil {
		return err
	}
	if r.tidy(); r.isBlank() && r.kind != drawRow {
		return nil
	}
	if t.opening == nil {
		return t.sort(r)
	}
	if t.opening.add(r) {
		return t.open()
	}
	return nil
}

func (t *table) close() error {
	if t.opening != nil {
		if err := t.open(); err != nil {
			return err
		}
	}
	var err error
	if t.layout == nil {
		err = t.infer()
	}
	t.noteShortRow()
	return err
}

// sort holds every row back until there is a layout to judge it by.
func (t *table) sort(r row) error {
	switch {
	case r.kind == oddRecordRow:
		return t.refuse(r, errors.New("the keys of this record do not say which are its date and its balls"))
	case t.layout != nil:
		return t.take(r)
	case t.takeHeader(r):
		t.titles = len(t.held)
		return t.release()
	case r.kind == namesRow:
		t.heading = r.cells
		return nil
	case t.titles == len(t.held) && !r.isDraw() && !startsLikeDraw(r):
		t.heading = r.cells
		t.titles++
	}
	t.held, t.heldBytes = append(t.held, r), t.heldBytes+r.size()
	if max(t.titles, len(t.held)-t.titles) == sampleRows || t.heldBytes > sampleBytes {
		return t.infer()
	}
	return nil
}

// takeHeader adopts a row as the header, if it is one. A later header may order the columns anew.
func (t *table) takeHeader(r row) bool {
	if r.kind == drawRow {
		return false
	}
	if t.layout != nil && t.layout.headed() && r.spans == nil && slices.Equal(r.cells, t.heading) {
		return true
	}
	want := t.shapes.widest()
	l, ok := t.words.header(r.cells, want)
	if !ok {
		return false
	}
	l.headings = r.spans
	t.layout, t.heading = &l, r.cells
	t.clues.header(r.cells, place{t.sheet, r.line})
	t.dates.header(r.cells[l.date[0]])
	switch {
	case want.special == 0 && len(l.special) > 0:
		t.leaveOut(r.line, "the column %s is left out, since the pool has one drum", quote(r.cells[l.special[0]]))
	case l.otherSpecials != nil:
		t.leaveOut(r.line, "the column %s is left out, since a draw has %s balls", quote(r.cells[l.otherSpecials[0]]), want)
	}
	return true
}

// release judges the held rows by the layout.
func (t *table) release() error {
	held, titles := t.held, t.titles
	t.held, t.titles, t.heldBytes = nil, 0, 0
	for i, r := range held {
		judge := t.take
		if i < titles {
			judge = t.takeTitle
		}
		if err := judge(r); err != nil {
			return err
		}
	}
	return nil
}

// takeTitle deals with a row above the header or the first draw, where a date without balls is that
// of the file. There are draws above a header if the file was sorted as text.
func (t *table) takeTitle(r row) error {
	fitted, _, _, err := t.parse(r)
	count := t.layout.countBalls(fitted, t.shapes.widest())
	if err == nil || r.isDraw() || count >= max(3, t.shapes.widest().white) || count > 0 && t.layout.hasDate(fitted) {
		return t.take(r)
	}
	return t.passOver(r.line, r.text())
}

// take deals with a row once the layout is known.
func (t *table) take(r row) error {
	if r.kind == namesRow {
		t.takeHeader(r)
		return nil
	}
	fitted, date, drawn, err := t.parse(r)
	dated := err == nil || t.layout.hasDate(fitted)
	if export := t.layout.export; export != nil && dated {
		t.clues.export(export.lottery(fitted), place{t.sheet, r.line})
		if w, ok := export.withdrawal(fitted); ok {
			t.withdrawals = append(t.withdrawals, w)
		}
		why, fault := export.leavesOut(fitted)
		if why != "" {
			t.note(r.line, "passed over the row of %s, since %s", quote(t.layout.dateText(fitted)), why)
			return t.checkCount()
		}
		err = cmp.Or(fault, err)
	}
	switch {
	case err == nil:
		return t.keep(fitted, date, drawn)
	case !dated && t.takeHeader(r):
		return nil
	case dated, r.isDraw(), t.layout.hasBalls(fitted, t.shapes.widest()) && !summaryStart.MatchString(r.text()):
		return t.refuse(r, err)
	}
	return t.passOver(r.line, r.text())
}

// parse reads a row as a draw. It also gives the row as it was fitted to the columns.
func (t *table) parse(r row) (row, day, balls, error) {
	l := t.layout
	switch {
	case r.spans == nil:
	case l.headings == nil:
		r = r.loosened()
	default:
		if len(r.cells) == len(l.headings) {
			if fitted, date, drawn, err := t.parse(row{line: r.line, cells: r.cells}); err == nil {
				return fitted, date, drawn, nil
			}
		}
		r = r.under(l.headings)
	}
	date, err := l.day(r, t.from1904)
	if err != nil {
		return r, day{}, balls{}, err
	}
	// Day and month may still change places, and with them the era. The larger shape drops no ball.
	wants := shapes{{shape: t.shapes.on(cmp.Or(date.monthFirst, date.dayFirst))}, {shape: t.shapes.on(cmp.Or(date.dayFirst, date.monthFirst))}}
	want := wants.widest()
	want.assumed = t.assumed
	drawn, err := l.balls(r, want)
	for _, other := range wants {
		if err != nil && wants[0] != wants[1] {
			drawn, err = l.balls(r, other.shape)
		}
	}
	return r, date, drawn, err
}

func (t *table) keep(r row, date day, drawn balls) error {
	if len(t.draws) == MaxDraws {
		return tooLarge("250,000 draws")
	}
	at := place{t.sheet, r.line}
	written, err := t.dates.take(date, len(t.draws), at)
	if err != nil {
		return t.refuse(r, err)
	}
	if drawn.leftOut && !t.columnLeftOut {
		t.leaveOut(r.line, "a special ball is left out here and in any row like it, since a draw of that date has none: %s", quote(r.text()))
	}
	t.checkWidth(r)
	if export := t.layout.export; export == nil {
		t.clues.draw(r.cells, at)
	} else if export.conflicts(r) {
		t.conflicts[len(t.draws)] = r.cell(export.id)
	}
	t.draws = append(t.draws, results.Draw{Date: written, White: drawn.white, Specials: drawn.special, Source: t.source, Line: r.line})
	return nil
}

// refuse counts a row as unread.
func (t *table) refuse(r row, cause error) error {
	if t.unread.count == MaxDraws {
		return tooLarge("250,000 rows that cannot be read")
	}
	t.unread.add(place{t.sheet, r.line}, r, cause)
	return nil
}

func (t *table) passOver(line int, text string) error {
	t.clues.mention(text)
	t.notes.add(func() string { return fmt.Sprintf("%s: passed over %s", place{t.sheet, line}, quote(text)) })
	return t.checkCount()
}

func (t *table) checkCount() error {
	if t.notes.count > maxPassedOver {
		return errors.New("more than a million rows are not draws, so this is not a file of results")
	}
	return t.ctx.Err()
}

func (t *table) note(line int, format string, args ...any) {
	t.notes.add(func() string { return place{t.sheet, line}.String() + ": " + fmt.Sprintf(format, args...) })
}

// leaveOut notes numbers that may be balls and are not read. The first such note is never left off.
func (t *table) leaveOut(line int, format string, args ...any) {
	if t.columnLeftOut {
		t.note(line, format, args...)
		return
	}
	t.columnLeftOut = true
	t.notes.lead(place{t.sheet, line}.String() + ": " + fmt.Sprintf(format, args...))
}
