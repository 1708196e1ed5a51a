package reader

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/samber/lo"
	"golang.org/x/text/encoding/charmap"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/sheet"
)

// sampleRows is how many draws, from all over a table, decide its columns.
const sampleRows = 200

// table is the rows of a sheet that go by one header, or by none.
type table struct {
	sheet.Sheet
	header     sheet.Cells
	headerLine int
	// loose is set where a row's cells are cut anew at its date and its numbers.
	loose bool
	// sampled are rows that are like draws, and sample has their cells.
	sampled  []sheet.Row
	sample   []sheet.Cells
	layout   layout
	isExport bool
	// dateDoubt is why the layout's date is missing, or only a proposal.
	dateDoubt error
	// firstDraw and endDraw bound its draws among the file's. unread has the causes of its first unread rows, by line.
	firstDraw, endDraw int
	unread             map[int]string
}

func (t *table) place(line int) string {
	if t.Name != "" {
		return fmt.Sprintf("sheet %s, row %d", sheet.Quote(t.Name), line)
	}
	return fmt.Sprintf("line %d", line)
}

func (t *table) cellsOf(row sheet.Row) sheet.Cells {
	cells := sheet.Cells(lo.Map(row.Cells(), func(cell string, _ int) string { return plainCell(cell) }))
	if t.loose {
		return loosened(cells.String())
	}
	return cells
}

// tables gives a file's tables, each with its date found. The one with the most draws is then shown.
func (r *reading) tables(data []byte) (tables []*table, err error) {
	// Dates and balls read alike in any encoding that a spreadsheet saves, so there is no need to ask which.
	book, err := sheet.Read(r.ctx, data, charmap.Windows1252, r.fromJSON)
	if err != nil {
		return nil, err
	}
	r.file.Notes, r.answers.Sheets = append(r.file.Notes, book.Notes...), book.Names
	sheets := book.Sheets
	if r.Sheet != all {
		if sheets, err = book.Choose(r.Sheet); err != nil {
			return nil, err
		}
	}
	if r.skip != nil && len(sheets) > 1 {
		return nil, errors.New("the rows to skip could be those of any sheet: give --sheet too")
	}
	for _, s := range sheets {
		r.mentions = append(r.mentions, s.Name)
		tables = append(tables, r.split(s)...)
	}
	size := func(t *table) int { return len(t.sample) + min(len(t.layout.date), 1)*sampleRows }
	for _, t := range tables {
		if err := cmp.Or(r.chooseGame(t), r.ctx.Err()); err != nil {
			return nil, err
		}
		if t.sample != nil && (r.shown == nil || size(t) > size(r.shown)) {
			r.shown = t
		}
	}
	if r.shown == nil {
		return nil, errNoDraws
	}
	return tables, r.shown.dateDoubt
}

// partOfDate is in nearly every draw and in hardly any header, and so spares most rows a closer look.
var partOfDate = regexp.MustCompile(`\d{4}|\d[-/.]\d`)

// split cuts a sheet wherever a new header follows draws. A header is the fullest row above the first draw, or one that names a date.
func (r *reading) split(s sheet.Sheet) (tables []*table) {
	weight := func(cells sheet.Cells) int {
		return cells.Filled() + min(lo.CountBy(cells, isDateHeading), 1)*sheet.MaxColumns
	}
	t, start, hasDraws := &table{Sheet: s}, 0, false
	for i, row := range s.Rows {
		if games.Yield(r.ctx) != nil || r.skip.Has(row.Line) || hasDraws && partOfDate.MatchString(row.Text) {
			continue
		}
		switch cells := t.cellsOf(row); {
		case isDrawLike(cells):
			hasDraws = true
		case cells.Filled() < 2 || slices.ContainsFunc(cells, isWrittenDate) || slices.Equal(cells, t.header):
		case !hasDraws && weight(cells) >= weight(t.header):
			t.header, t.headerLine = cells, row.Line
		case hasDraws && slices.ContainsFunc(cells, isDateHeading):
			// A table without a header takes this one, which a sort may have put below it.
			if t.header != nil {
				t.Rows, start, hasDraws = s.Rows[start:i], i, false
				tables, t = append(tables, t), &table{Sheet: s}
			}
			t.header, t.headerLine = cells, row.Line
		}
	}
	t.Rows = s.Rows[start:]
	return append(tables, t)
}

// prepare takes a table's sample, and finds its date.
func (r *reading) prepare(t *table) {
	t.isExport = isExport(t.header)
	r.takeSample(t, sampleRows)
	if t.sample != nil && !slices.ContainsFunc(t.header, isDateHeading) && t.header.Filled() < len(t.sample[0])/2+1 {
		t.header, t.headerLine = nil, 0 // it is a title
	}
	t.layout, t.dateDoubt = r.findDate(t)
	// Typed lines have no cells to speak of, and a comma within a date makes false ones.
	typed := t.layout.date == nil || t.Separator == ' ' && t.header == nil
	if typed && r.chosen["date"] == nil && mostly(t.sample, func(cells sheet.Cells) bool { return datePattern.MatchString(cells.String()) }) {
		t.loose, t.header, t.headerLine = true, nil, 0
		r.takeSample(t, sampleRows)
		t.layout, t.dateDoubt = r.findDate(t)
	}
}

// takeSample takes rows that are like draws from all over a table, and its widest row.
func (r *reading) takeSample(t *table, most int) {
	t.sampled, t.sample = nil, nil
	step, widest := len(t.Rows)/most+1, 0
	for i, row := range t.Rows {
		width := strings.Count(row.Text, "\t")
		if (i%step == 0 || width > widest) && row.Line != t.headerLine && !r.skip.Has(row.Line) && isDrawLike(t.cellsOf(row)) {
			t.sampled, t.sample, widest = append(t.sampled, row), append(t.sample, t.cellsOf(row)), max(widest, width)
		}
	}
}

// loosened cuts a line so that the date is one cell, and so is each number, together with any label before it.
func loosened(text string) sheet.Cells {
	at := datePattern.FindStringIndex(text[:min(len(text), maxCellBytes)])
	if at == nil {
		return numberCells(text)
	}
	return slices.Concat(numberCells(text[:at[0]]), sheet.Cells{text[at[0]:at[1]]}, numberCells(strings.TrimLeft(text[at[1]:], ":,- ")))
}

// numberCell is a number with the words before it, or the words that end a line.
var numberCell = regexp.MustCompile(`((?:[^\d ]+ +)*)([^\d ]*\d\S*|\S+$)`)

func numberCells(text string) (cells sheet.Cells) {
	for _, match := range numberCell.FindAllStringSubmatch(text, sheet.MaxColumns) {
		// Words that are no label, such as a weekday or the game's name, are a cell of their own.
		if _, err := parseBalls(match[0]); err != nil && match[1] != "" && strings.ContainsFunc(match[2], isDigit) {
			cells, match[0] = append(cells, strings.TrimSpace(match[1])), match[2]
		}
		cells = append(cells, match[0])
	}
	return cells
}

// mostly reports whether at least half of some things pass a test, and at least one.
func mostly[T any](all []T, is func(T) bool) bool { return 2*lo.CountBy(all, is) >= max(len(all), 1) }

// without gives those of some things that fail a test.
func without[T any](all []T, is func(T) bool) []T { return slices.DeleteFunc(slices.Clone(all), is) }

// widest gives the sampled row with the most cells.
func (t *table) widest() sheet.Cells {
	return lo.MaxBy(t.sample, func(a, b sheet.Cells) bool { return len(a) > len(b) })
}

func median(values []int) int { return slices.Sorted(slices.Values(values))[len(values)/2] }
