package reader

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/lottery/results"
	"github.com/baize/baize/internal/sheet"
)

// readTable adds a table's draws to the file.
func (r *reading) readTable(t *table) error {
	t.firstDraw, t.unread = len(r.file.Draws), map[int]string{}
	fault := t.dateDoubt
	if fault == nil && t.sample != nil {
		t.layout, fault = r.findBalls(t, r.file.Lottery)
	}
	if fault != nil && (t == r.shown || t.layout.white != nil || t.dateDoubt != nil && t.layout.date != nil) {
		r.shown = t
		return fault
	}
	if t.layout.white == nil {
		return r.readOtherTable(t, fault)
	}
	if t.layout.absent {
		r.note("the file has no %s ball, so only the other balls are read", r.file.Lottery.Words.OrUsual().Special)
	}
	if t.layout.spare != nil && r.Columns == "" && !t.isExport && (t.header == nil || t.layout.special == nil) {
		r.note("left out %s, which a draw has no place for; if that is wrong, name the columns with --columns", t.header.Name(t.layout.spare...))
	}
	// A number past the header means that a separator too many has moved the cells, unless most rows have one.
	width := lo.Ternary(mostly(t.sample, func(cells sheet.Cells) bool { return len(cells) > len(t.header) }), sheet.MaxColumns, len(t.header))
	for i := range t.Rows {
		if err := cmp.Or(games.Yield(r.ctx), r.readRow(t, i, width)); err != nil {
			return err
		}
	}
	t.endDraw = len(r.file.Draws)
	return nil
}

// readOtherTable passes over a table of counts or prizes. The rows of one that is like draws without their dates are unread.
func (r *reading) readOtherTable(t *table, cause error) error {
	era := r.file.Lottery.Eras[len(r.file.Lottery.Eras)-1]
	isDraws := mostly(t.sample, func(cells sheet.Cells) bool {
		found := countBalls(cells)
		return found >= era.White.Drawn && (t.layout.date != nil || found <= era.White.Drawn+era.Special.Drawn+2)
	})
	for _, row := range t.Rows {
		if cells := t.cellsOf(row); isDraws && !r.skip.Has(row.Line) && isDrawLike(cells) {
			r.refuse(t, row, cause)
		} else {
			r.passOver(t.place(row.Line), sheet.Quote(cells.String()))
		}
	}
	return games.Yield(r.ctx)
}

// dateStart matches what is left of a date that is mistyped or cut short.
var dateStart = regexp.MustCompile(`^\d{1,4}[-/.]\d[-/.\dT:]*$|^\d{1,4}[-/]$`)

func (r *reading) readRow(t *table, i, width int) error {
	row, l := t.Rows[i], t.layout
	cells := t.cellsOf(row)
	if slices.Equal(cells, t.header) {
		return nil
	}
	if r.skip.Has(row.Line) {
		r.passOver(t.place(row.Line), sheet.Quote(cells.String())+", as asked")
		return nil
	}
	date, err := parseDate(l.dateText(cells), t.From1904)
	dated := err == nil || isDate(l.dateText(cells)) || dateStart.MatchString(l.dateText(cells))
	era := eraOf(r.file.Lottery, date)
	draw, _, ballsErr := l.balls(cells, era)
	err = cmp.Or(err, ballsErr)
	if way := slices.Index(orders, r.Dates); err == nil && way >= 0 && date.ways[way] == "" {
		err = fmt.Errorf("there is no such date, read %s", r.Dates)
	}
	if err == nil && len(cells) > width && slices.ContainsFunc(cells[width:], isNumber) {
		err = errors.New("there are more numbers than the header has columns")
	}
	draw.Date, draw.Source, draw.Line = date.ways[0], r.sourceOf(t), row.Line
	switch {
	case len(r.file.Draws)+len(r.file.Disputed) == MaxDraws && err == nil, r.file.Unread.Count == MaxDraws:
		return sheet.TooLarge("250,000 draws, and as many rows that cannot be read")
	case dated && t.isExport && r.takeExported(t, row, draw, err):
	case err == nil:
		r.file.Draws, r.days = append(r.file.Draws, draw), append(r.days, date)
		r.noteShortRow(t, i, cells)
		if era.Special.Drawn == 0 && (l.special != nil && cells.At(l.special[0]) != "" || strings.Contains(cells.At(l.white[0]), "+")) {
			r.note("a special ball is left out wherever a draw of that date has none")
		}
	case t.isMeantAsDraw(row, cells, dated):
		r.refuse(t, row, err)
	default:
		r.passOver(t.place(row.Line), sheet.Quote(cells.String()))
	}
	return nil
}

// isMeantAsDraw reports whether a row that cannot be read has a date where the draws have theirs, or numbers where
// they have their balls. Above the header, or alone above the draws, a date without balls is that of the file.
func (t *table) isMeantAsDraw(row sheet.Row, cells sheet.Cells, dated bool) bool {
	found := countBalls(lo.Map(t.layout.columns(), func(column, _ int) string { return cells.At(column) }))
	if dated {
		return found > 0 || row.Line > t.headerLine && (row.Line > t.sampled[0].Line || row.Width > 1 || t.header != nil || !isDate(cells.String()))
	}
	return isDrawLike(cells) || !summaryStart.MatchString(cells.String()) && (found >= 3 || found == 2 && t.layout.dateText(cells) == "")
}

// noteShortRow watches for a row that has lost a ball's cell, and makes up for it from the multiplier.
// A run of short rows is a time when the file had none.
func (r *reading) noteShortRow(t *table, i int, cells sheet.Cells) {
	row, before, after := t.Rows[i], t.Rows[max(i-1, 0)], t.Rows[min(i+1, len(t.Rows)-1)]
	isShort := row.Width < max(before.Width, after.Width) && (row == before || row.Width < before.Width) && (row == after || row.Width < after.Width)
	if last := slices.Max(t.layout.columns()); isShort && t.Name == "" && last == row.Width-1 && len(t.layout.white) > 2 && number(cells.At(last)) <= 10 {
		r.note("%s: check that no ball is missing from this short row: %s", t.place(row.Line), sheet.Quote(cells.String()))
	}
}

// sourceOf names the sheet too, unless it is the first with draws.
func (r *reading) sourceOf(t *table) string {
	return r.file.Name + lo.Ternary(t.Name == "" || t.firstDraw == 0, "", ", sheet "+sheet.Quote(t.Name))
}

// refuse counts a row as unread, and keeps the first few.
func (r *reading) refuse(t *table, row sheet.Row, cause error) {
	const listed = 20
	unread := &r.file.Unread
	if unread.Count++; unread.Count <= listed {
		t.unread[row.Line] = cause.Error()
		text := fmt.Sprintf("%v: %s", cause, sheet.Quote(t.cellsOf(row).String()))
		unread.Rows = append(unread.Rows, results.UnreadRow{Source: r.sourceOf(t), Line: row.Line, Cause: text})
	}
}

// refuseUnread gives the first unread row in full, and then the others of its table.
func (r *reading) refuseUnread(tables []*table) error {
	t, unread := tables[slices.IndexFunc(tables, func(t *table) bool { return len(t.unread) > 0 })], r.file.Unread
	r.shown = t
	causes := []string{t.place(unread.Rows[0].Line) + ": " + unread.Rows[0].Cause}
	if unread.Count > 1 {
		causes[0] += fmt.Sprintf(". %d rows cannot be read", unread.Count)
	}
	for _, row := range unread.Rows[1:len(t.unread)] {
		causes = append(causes, t.place(row.Line)+": "+t.unread[row.Line])
	}
	return doubt{strings.Join(causes, "; "), `correct the file, leave rows out with --skip, or audit the rest with "baize lotto audit --partial"`}
}

// isExport reports whether a header is that of a house's own CSV export, which says whether each row counts.
func isExport(header sheet.Cells) bool {
	return header.Find("state") >= 0 && header.Find("id") >= 0 && (header.Find("white_1") >= 0 || header.Find("white 1") >= 0)
}

// exportID has the lottery, the date and, for a date's later draws, which of them it is. A spreadsheet leaves it as it was written.
var exportID = regexp.MustCompile(`^([a-z][a-z0-9_-]{0,39})-(\d{4}-\d\d-\d\d)(-\d+)?$`)

// takeExported deals with a dated row of an export, unless it is a result that counts or cannot be read.
// A word that an export never writes is a fault, since the row's cells may have moved.
func (r *reading) takeExported(t *table, row sheet.Row, draw results.Draw, fault error) bool {
	cells := t.cellsOf(row)
	state, standing := cells.At(t.header.Find("state")), cells.At(t.header.Find("standing"))
	id := sheet.Cells(exportID.FindStringSubmatch(cells.At(t.header.Find("id"))))
	draw.Date = results.Date(id.At(2))
	passOver := func(why string) {
		r.passOver(t.place(row.Line), fmt.Sprintf("the row of %s, since %s", sheet.Quote(t.layout.dateText(cells)), why))
	}
	states, standings := []string{"drawn", "void", "open", "closed"}, []string{"", "counts", "corrected", "conflict", "replaced"}
	switch {
	case !slices.Contains(states, state) || !slices.Contains(standings, standing):
		r.refuse(t, row, fmt.Errorf("%s is not the state and the standing of a result", sheet.Quote(state+" "+standing)))
	case state == "void" && standing == "corrected" && draw.Date.Valid():
		// The id of a date's first draw is also that of the whole date.
		draws := lo.Ternary(id[3] == "", r.file.Lottery.Calendar.DrawsOn(draw.Date), 1)
		r.file.Withdrawn = append(r.file.Withdrawn, slices.Repeat([]results.Date{draw.Date}, draws)...)
		passOver("staff said that there was no draw")
	case state != "drawn":
		passOver("its state is " + state + ", not drawn")
	case standing == "replaced":
		passOver("a correction has replaced it")
	case standing == "conflict" && fault == nil && draw.Date.Valid():
		r.file.Disputed = append(r.file.Disputed, draw)
	default:
		return false
	}
	return true
}
