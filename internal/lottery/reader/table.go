package reader

import (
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
	// heading is the last header, or until there is one, the last row above the draws.
	heading []string
	// held are the rows from the first draw on, while there is no layout.
	held      []row
	heldBytes int
	// foreign is set for a sheet with numbers but no dates, such as a count of each ball.
	foreign bool
}

func (h *history) newTable(sheet string) *table {
	t := &table{history: h, sheet: sheet, source: h.name}
	if len(h.draws) > 0 {
		t.source = fmt.Sprintf("%s, sheet %s", h.name, quote(sheet))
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
	if t.layout != nil {
		return t.take(r)
	}
	if t.takeHeader(r) {
		return t.release()
	}
	switch {
	case r.kind == namesRow:
		t.heading = r.cells
		return nil
	case t.held == nil && !r.isDraw() && !startsLikeDraw(r):
		t.heading = r.cells
		return t.passOver(r.line, r.text())
	}
	t.held, t.heldBytes = append(t.held, r), t.heldBytes+r.size()
	if len(t.held) == sampleRows || t.heldBytes > sampleBytes {
		return t.infer()
	}
	return nil
}

// startsLikeDraw holds for a first row that is too broken to look like a draw. The layout will tell.
func startsLikeDraw(r row) bool {
	if len(r.cells) == 1 {
		// A whole date alone is a title.
		return dateStart.MatchString(r.cells[0]) && !isDate(r.cells[0])
	}
	return dateColumns([]row{r}) != nil
}

// takeHeader adopts a row as the header, if it is one. A later header may order the columns anew.
func (t *table) takeHeader(r row) bool {
	if r.kind == drawRow {
		return false
	}
	if t.layout != nil && t.layout.headed && r.spans == nil && slices.Equal(r.cells, t.heading) {
		return true
	}
	l, ok := layoutOf(rolesOf(r.cells))
	if !ok || looksLikeDraw(r.text()) {
		return false
	}
	l.headings = r.spans
	t.layout, t.heading = &l, r.cells
	t.clues.header(r.cells, place{t.sheet, r.line})
	t.dates.header(r.cells[l.date[0]])
	if t.shape.special == 0 && l.special != nil {
		t.note(r.line, "the column %s is left out, since the pool has one drum", r.cells[l.special[0]])
	}
	return true
}

// release reads the rows above a header. There are draws among them if the file was sorted as text.
func (t *table) release() error {
	held := t.held
	t.held, t.heldBytes = nil, 0
	for _, r := range held {
		var err error
		if r.isDraw() {
			err = t.take(r)
		} else {
			err = t.passOver(r.line, r.text())
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// infer settles the layout from the held rows, and reads them.
func (t *table) infer() error {
	var sample []row
	for _, r := range t.held {
		if r.isDraw() {
			sample = append(sample, r.loosened())
		} else if sample == nil && !startsLikeDraw(r) {
			t.heading = r.cells
		}
	}
	// A lottery may draw too few balls for any row to look like a draw.
	if sample == nil && t.shape.white+t.shape.special < 3 {
		for _, r := range t.held {
			sample = append(sample, r.loosened())
		}
	}
	if sample == nil {
		return t.release() // none is a draw, so each is passed over
	}
	held := t.held
	t.held, t.heldBytes = nil, 0
	l, ok := inferLayout(sample, t.heading, t.shape)
	if !ok {
		return t.giveUp(sample)
	}
	t.layout = &l
	for _, r := range held {
		if err := t.take(r); err != nil {
			return err
		}
	}
	return nil
}

// giveUp deals with rows of numbers that have no column of dates.
func (t *table) giveUp(sample []row) error {
	dated := func(r row) bool { return datePattern.MatchString(r.text()) }
	if t.sheet == "" || slices.ContainsFunc(sample, dated) || slices.Contains(rolesOf(t.heading), roleWhite) {
		return t.fault(sample[0], errors.New("the date and the balls cannot be found; a header such as Date, Numbers would name them"))
	}
	if !t.foreign {
		t.note(sample[0].line, "passed over rows of numbers without dates, from %s on", sample[0].text())
	}
	t.foreign = true
	return nil
}

func (t *table) close() error {
	if t.layout == nil && t.held != nil {
		return t.infer()
	}
	return nil
}

// take deals with a row once the layout is known.
func (t *table) take(r row) error {
	if r.kind == namesRow {
		t.takeHeader(r)
		return nil
	}
	fitted, date, drawn, err := t.parse(r)
	switch {
	case err == nil:
		return t.keep(fitted, date, drawn)
	case t.takeHeader(r):
		return nil
	case r.isDraw(), t.layout.claims(fitted) && !summaryStart.MatchString(r.text()):
		return t.fault(r, err)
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
	date, err := parseDate(l.dateText(r), t.from1904)
	if err != nil {
		return r, day{}, balls{}, err
	}
	drawn, err := l.balls(r, t.shape)
	return r, date, drawn, err
}

func (t *table) keep(r row, date day, drawn balls) error {
	if len(t.draws) == MaxDraws {
		return tooLarge("250,000 draws")
	}
	at := place{t.sheet, r.line}
	written, err := t.dates.take(date, len(t.draws), at)
	if err != nil {
		return t.fault(r, err)
	}
	// With a cell for each ball, a lost cell cannot be told from a last column that was left off.
	if r.counted && len(r.cells) < t.layout.width && len(t.layout.white) > 2 {
		t.note(r.line, "check that no ball is missing from this short row: %s", r.text())
	}
	t.clues.draw(r.cells, at)
	t.draws = append(t.draws, results.Draw{Date: written, White: drawn.white, Specials: drawn.special, Source: t.source, Line: r.line})
	return nil
}

func (t *table) passOver(line int, text string) error {
	if t.notes.count > maxPassedOver {
		return errors.New("more than a million rows are not draws, so this is not a file of results")
	}
	t.clues.mention(text)
	t.note(line, "passed over %s", text)
	return t.ctx.Err()
}

func (t *table) note(line int, format, text string) {
	t.notes.add(func() string { return place{t.sheet, line}.String() + ": " + fmt.Sprintf(format, quote(text)) })
}

func (t *table) fault(r row, cause error) error {
	return &rowError{place{t.sheet, r.line}, fmt.Errorf("%w: %s", cause, quote(r.text()))}
}
