package reader

import (
	"bytes"
	"strings"
	"unicode"
)

// span is the stretch of a line that a cell covers, in characters.
type span struct{ from, to int }

// readAligned reads text whose cells stand two or more spaces apart.
func readAligned(text []byte, add func(row) error) error {
	number := 0
	for line := range bytes.Lines(text) {
		if number++; len(line) > maxRowBytes {
			return &rowError{place{line: number}, errLongRow}
		}
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		if err := add(splitAligned(number, string(line))); err != nil {
			return err
		}
	}
	return nil
}

func splitAligned(number int, line string) row {
	r := row{line: number}
	column, start, gap := 0, 0, 2
	for i, c := range line {
		column++
		if unicode.IsSpace(c) {
			if gap++; c == '\t' {
				gap, column = gap+1, (column+7)/8*8
			}
			continue
		}
		if gap >= 2 {
			if len(r.cells) > 0 {
				r.cells[len(r.cells)-1] = line[start:i]
			}
			start = i
			r.cells, r.spans = append(r.cells, line[i:]), append(r.spans, span{from: column - 1})
		}
		gap, r.spans[len(r.spans)-1].to = 0, column
	}
	return r
}

// under puts each cell of an aligned row under the nearest heading. An empty cell leaves no trace in
// such a row, and padded balls fall into several cells, so counting cells is not enough.
func (r row) under(headings []span) row {
	cells := make([]string, len(headings))
	heading := 0
	for i, s := range r.spans {
		overlap := func(h span) int { return min(s.to, h.to) - max(s.from, h.from) }
		for heading+1 < len(headings) && overlap(headings[heading+1]) > overlap(headings[heading]) {
			heading++
		}
		if len(cells[heading]) < maxCellBytes {
			cells[heading] = strings.TrimSpace(cells[heading] + " " + r.cells[i])
		}
	}
	return row{line: r.line, cells: cells}
}

// loosened splits an aligned row that has no header to go by: the date is one cell, and so is each
// number, together with the words before it.
func (r row) loosened() row {
	if r.spans == nil {
		return r
	}
	text := r.text()
	var cells []string
	if at := datePattern.FindStringIndex(text[:min(len(text), maxCellBytes)]); at != nil {
		cells = append(numberCells(text[:at[0]]), text[at[0]:at[1]])
		text = strings.TrimLeft(text[at[1]:], ":,- ")
	}
	return row{line: r.line, cells: append(cells, numberCells(text)...), counted: true}
}

func numberCells(text string) []string {
	var cells, words []string
	for field := range strings.FieldsSeq(text) {
		words = append(words, field)
		if !strings.ContainsFunc(field, isDigit) {
			continue
		}
		// Words that are no label, such as a weekday or the game's name, are a cell of their own.
		cell := strings.Join(words, " ")
		if _, err := parseBalls(cell); err != nil && len(words) > 1 {
			cells, cell = append(cells, strings.Join(words[:len(words)-1], " ")), field
		}
		cells, words = append(cells, cell), words[:0]
	}
	if len(words) > 0 {
		cells = append(cells, strings.Join(words, " "))
	}
	return cells
}
