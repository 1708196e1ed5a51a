package reader

import (
	"errors"
	"slices"
)

// startsLikeDraw holds for a first row that is too broken to look like a draw. The layout will tell.
func startsLikeDraw(r row) bool {
	if len(r.cells) == 1 {
		// A whole date alone is a title.
		return dateStart.MatchString(r.cells[0]) && !isDate(r.cells[0])
	}
	return dateColumns([]row{r}) != nil
}

// numbersIn gives the numbers in a row that may be balls, apart from those in some columns.
func numbersIn(r row, skipped []int, want shape) []int {
	var found balls
	for column, cell := range r.cells[:min(len(r.cells), maxColumns)] {
		if !slices.Contains(skipped, column) {
			_ = found.read(cell, false)
		}
	}
	return slices.DeleteFunc(append(found.white, found.special...), func(ball int) bool { return ball > want.highest })
}

// sample gives the held rows that are most plainly draws.
func (t *table) sample() (sample []row) {
	for _, r := range t.held {
		if r.isDraw() {
			sample = append(sample, r.loosened())
		} else if sample == nil && !startsLikeDraw(r) {
			t.heading = r.cells
		}
	}
	if sample != nil {
		return sample
	}
	// The balls may be too few, too large or too far apart for any row to look like a draw.
	want := t.shapes.widest()
	for _, r := range t.held {
		r = r.loosened()
		if date := dateColumns([]row{r}); date != nil && len(numbersIn(r, date, want)) >= want.white {
			sample = append(sample, r)
		}
	}
	return sample
}

// infer settles the layout from the held rows, and reads them.
func (t *table) infer() error {
	sample := t.sample()
	if sample == nil {
		return t.dropHeld(nil)
	}
	l, err := t.inferLayout(sample)
	if err == nil {
		t.layout = &l
		t.unread.addAll(t.withoutBalls)
		return t.release()
	}
	if t.sheet == "" || t.mayHoldDraws(sample) {
		return t.dropHeld(err)
	}
	if !t.foreign {
		t.note(sample[0].line, "passed over rows of numbers without dates, from %s on", quote(sample[0].text()))
	}
	t.foreign, t.held, t.titles, t.heldBytes = true, nil, 0, 0
	return nil
}

// mayHoldDraws tells a sheet of draws that has lost its dates from one of counts or prizes.
func (t *table) mayHoldDraws(sample []row) bool {
	want, alike := t.shapes.widest(), 0
	for _, r := range sample {
		if datePattern.MatchString(r.text()) {
			return true
		}
		numbers := numbersIn(r, nil, want)
		if len(numbers) >= want.white && len(numbers) <= want.white+want.special+2 && len(slices.Compact(slices.Sorted(slices.Values(numbers)))) >= want.white {
			alike++
		}
	}
	return 10*alike >= 9*len(sample) || slices.Contains(t.words.rolesOf(t.heading), roleWhite)
}

var errNoBalls = errors.New("the row has a date, but not the balls of a draw")

// dropHeld deals with rows that give no layout. With a cause, those that are like draws are unread.
func (t *table) dropHeld(cause error) error {
	held, titles := t.held, t.titles
	t.held, t.titles, t.heldBytes = nil, 0, 0
	for i, r := range held {
		var err error
		dated := i >= titles && startsLikeDraw(r)
		if cause != nil && (dated || r.isDraw()) {
			err = t.refuse(r, cause)
		} else {
			err = t.passOver(r.line, r.text())
		}
		if err != nil {
			return err
		}
		if cause == nil && dated {
			t.withoutBalls.add(place{t.sheet, r.line}, r, errNoBalls)
		}
	}
	return nil
}

// shortRows watches for a row that has lost a ball's cell, and made up for it from the next column.
// A run of short rows is a time when the file had no such column.
type shortRows struct {
	run int
	// suspect is the last short row, if its last ball could be a value of the next column.
	suspect *row
	// highest is the largest number so far in that column.
	highest int
}

func (t *table) checkWidth(r row) {
	l, s := t.layout, &t.short
	if !r.counted || len(l.white) <= 2 {
		return
	}
	last := slices.Max(l.white)
	for _, column := range l.special {
		last = max(last, column)
	}
	if len(r.cells) >= l.width {
		t.noteShortRow()
		s.run, s.highest = 0, max(s.highest, number(r.cell(last+1)))
		return
	}
	s.run++
	s.suspect = nil
	if s.run == 1 && isNumber(r.cell(last)) && number(r.cell(last)) <= max(s.highest, largestMultiplier) {
		s.suspect = &r
	}
}

func (t *table) noteShortRow() {
	if r := t.short.suspect; r != nil {
		t.note(r.line, "check that no ball is missing from this short row: %s", quote(r.text()))
	}
	t.short.suspect = nil
}
