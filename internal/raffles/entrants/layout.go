package entrants

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/baize/baize/games"
)

// Columns are an organiser's answers, where a text leaves its layout in doubt.
type Columns struct {
	Label  string `json:"label,omitzero" doc:"A heading, or a column's number from 1. Join several with +. \"all\" takes each whole line as the label."`
	Weight string `json:"weight,omitzero" doc:"A heading, a column's number from 1, or \"none\"."`
	Header *bool  `json:"header,omitzero" doc:"Whether the first row holds headings."`
}

// names reports whether a cell is a heading that the organiser has given.
func (c Columns) names(cell string) bool {
	return !isBlank(cell) && !isNumber(cell) && (strings.EqualFold(tidy(cell), c.Label) || strings.EqualFold(tidy(cell), c.Weight))
}

const (
	// titleRows is how many rows of one cell may stand above a header.
	titleRows = 5
	none      = -1
)

// layout says where a text has its entrants.
type layout struct {
	// header has no cells if there is none. The rows above it are titles.
	header row
	// rows is the first of the entrants.
	rows []row
	// label is nil where each whole row is the label.
	label  []int
	weight int
}

func ambiguous(format string, args ...any) error {
	return games.Invalid("ambiguous_entrants", format, args...)
}

func (l *layout) width() (most int) {
	for _, r := range l.rows {
		most = max(most, len(r.cells))
	}
	return max(most, len(l.header.cells))
}

// name is what a message calls a column.
func (l *layout) name(column int) string {
	if heading := tidy(l.header.cell(column)); heading != "" {
		return fmt.Sprintf("%.40q", heading)
	}
	return "column " + strconv.Itoa(column+1)
}

func (l *layout) names(columns []int) string {
	var all []string
	for _, column := range columns[:min(len(columns), 6)] {
		all = append(all, l.name(column))
	}
	return strings.Join(all, " and ")
}

// contents sorts the columns that have anything in them. One that counts the rows off is of neither sort.
func (l *layout) contents() (texts, numbers []int) {
	for column := range l.width() {
		filled, numeric, counting := 0, 0, column == 0
		for i, r := range l.rows {
			cell := r.cell(column)
			counting = counting && strings.TrimRight(cell, ".)") == strconv.Itoa(i+1)
			if cell != "" {
				filled++
			}
			if isNumber(cell) {
				numeric++
			}
		}
		switch {
		case filled == 0 || counting && len(l.rows) > 2 && l.width() > 1:
		case 2*numeric >= filled:
			numbers = append(numbers, column)
		default:
			texts = append(texts, column)
		}
	}
	return texts, numbers
}

func (l *layout) headed(r role) (columns []int) {
	for column, heading := range l.header.cells {
		if roleOf(heading) == r {
			columns = append(columns, column)
		}
	}
	return columns
}

// find gives the column that an organiser means.
func (l *layout) find(wish string) (int, error) {
	if number, err := strconv.Atoi(strings.TrimSpace(wish)); err == nil && number >= 1 && number <= l.width() {
		return number - 1, nil
	}
	if at := slices.IndexFunc(l.header.cells, func(heading string) bool { return strings.EqualFold(tidy(heading), tidy(wish)) }); at >= 0 {
		return at, nil
	}
	return none, games.Invalid("invalid_entrants", "The list has no column %.40q. Give one of its headings, or a number from 1 to %d.", wish, l.width())
}

// layoutOf works out the layout from the first rows of a text.
func layoutOf(sample []row, wish Columns) (layout, error) {
	l := layout{rows: sample, weight: none}
	l.findHeader(wish)
	if wish.Header == nil && mayBeEntrant(l.header) && !slices.ContainsFunc(l.header.cells, wish.names) {
		return l, ambiguous("Line %d, %.40q, could be a heading or an entrant. Say whether the first row holds headings.", l.header.line, strings.Join(l.header.cells, ", "))
	}
	if len(l.rows) == 0 {
		return l, errEmpty
	}
	if wish.Label == "all" {
		return l, nil
	}
	if err := l.findWeight(wish); err != nil {
		return l, err
	}
	if first := l.rows[0]; l.header.cells == nil && wish.Header == nil && len(l.rows) > 1 && first.cell(l.weight) != "" && !isNumber(first.cell(l.weight)) {
		return l, ambiguous("Line %d has %.30q where the others have a weight. Mend it, or say that the first row holds headings.", first.line, first.cell(l.weight))
	}
	return l, l.findLabel(wish)
}

func (l *layout) findHeader(wish Columns) {
	if wish.Header != nil && !*wish.Header {
		return
	}
	for at, r := range l.rows[:min(len(l.rows), titleRows+1)] {
		wide := len(slices.DeleteFunc(slices.Clone(r.cells), isBlank)) > 1
		if (at == 0 || wide) && (isHeader(r) || slices.ContainsFunc(r.cells, wish.names)) && (wide || !l.hasWideHeaderBelow()) {
			l.header, l.rows = r, l.rows[at+1:]
			return
		}
	}
	if wish.Header != nil && len(l.rows) > 0 {
		l.header, l.rows = l.rows[0], l.rows[1:]
	}
}

// hasWideHeaderBelow tells a title such as "Members" from the header of a single column.
func (l *layout) hasWideHeaderBelow() bool {
	return slices.ContainsFunc(l.rows[1:min(len(l.rows), titleRows+1)], func(r row) bool { return len(r.cells) > 1 && isHeader(r) })
}

func (l *layout) findWeight(wish Columns) (err error) {
	candidates := l.headed(weights)
	switch texts, numbers := l.contents(); {
	case wish.Weight == "none":
		return nil
	case wish.Weight != "":
		l.weight, err = l.find(wish.Weight)
		return err
	case candidates != nil || len(l.header.cells) > 1 && (wish.Header == nil || isHeader(l.header)):
	case l.width() > 1:
		candidates = numbers
		if len(numbers) == 1 && (len(texts) != 1 || numbers[0] < texts[0]) {
			return ambiguous("There are numbers in %s, and no heading says what they are. Choose the column of weights, or none.", l.names(numbers))
		}
	}
	if len(candidates) > 1 {
		return ambiguous("The weights could be in %s. Choose the column of weights, or none.", l.names(candidates))
	}
	if len(candidates) == 1 {
		l.weight = candidates[0]
	}
	return nil
}

func (l *layout) findLabel(wish Columns) error {
	if wish.Label != "" {
		for part := range strings.SplitSeq(wish.Label, "+") {
			column, err := l.find(part)
			if err != nil {
				return err
			}
			l.label = append(l.label, column)
		}
		return nil
	}
	texts, numbers := l.contents()
	isWeight := func(column int) bool { return column == l.weight }
	texts, numbers = slices.DeleteFunc(texts, isWeight), slices.DeleteFunc(numbers, isWeight)
	if len(l.header.cells) > 1 {
		if l.label = l.headedLabel(); l.label != nil {
			return nil
		}
	} else if l.weight == none && len(numbers) == 0 && slices.Contains(texts, 0) || l.width() == 1 {
		if only := l.rows[0]; len(l.rows) == 1 && len(only.cells) > 2 {
			return ambiguous("The list is one line of %d parts. Put each entrant on a line of their own.", len(only.cells))
		}
		return nil
	}
	switch {
	case len(texts) == 1 || len(texts) > 1 && len(l.header.cells) <= 1:
		l.label = texts
	case len(texts) == 0 && len(numbers) == 1:
		l.label = numbers
	case len(texts)+len(numbers) == 0:
		return games.Invalid("invalid_entrants", "The list has no column of names.")
	default:
		return ambiguous("The names could be in %s. Choose the column of names.", l.names(append(texts, numbers...)))
	}
	return nil
}

// headedLabel gives the columns whose headings make a name. Beside a first name, "Name" and "Nom" are the last, and beside a last name "Nombre" is the first.
func (l *layout) headedLabel() []int {
	first := func(r role) []int { columns := l.headed(r); return columns[:min(len(columns), 1)] }
	parts := slices.Concat(first(firstName), first(lastName))
	whole := first(fullName)
	if len(parts) == 2 && whole == nil || len(parts) == 1 && !l.contains(whole, parts[0]) {
		columns := slices.Concat(whole, parts)
		slices.Sort(columns)
		return columns
	}
	for _, columns := range [][]int{whole, first(handle), first(address)} {
		if columns != nil {
			return columns
		}
	}
	return nil
}

// contains reports whether the first entrant's whole name already has another column's part of it.
func (l *layout) contains(whole []int, part int) bool {
	return whole != nil && strings.Contains(l.rows[0].cell(whole[0]), l.rows[0].cell(part))
}
