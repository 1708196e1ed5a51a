package reader

import (
	"path"
	"regexp"
	"strconv"
	"strings"
)

const (
	// maxCells counts empty cells too, which cost a file nothing and the reader time.
	maxCells         = 20_000_000
	maxSharedStrings = 2_000_000
	// sheetColumns is the width of a sheet, from A to XFD.
	sheetColumns      = 16_384
	sharedStringsPart = "xl/sharedStrings.xml"
)

// workbook streams the values of an xlsx file. It never opens the styles, so a date cell stays a serial
// number, whatever order its format shows day and month in. Excelize, which the tests write workbooks
// with, loads every part whole and copies a shared string into each of its cells.
type workbook struct {
	*history
	parts    *parts
	from1904 bool
	shared   []string
	// cells and bytes are what the sheets have been laid out to. One shared string can fill any number of cells.
	cells, bytes int
}

// link is a relationship of one part to another.
type link struct{ kind, part string }

// readWorkbook reads every sheet of an xlsx file.
func readWorkbook(data []byte, h *history) (err error) {
	w := &workbook{history: h}
	if w.parts, err = openParts(data); err != nil {
		return err
	}
	links, err := w.linksOf("")
	if err != nil {
		return err
	}
	for _, l := range links {
		if l.kind == "officeDocument" {
			return w.readSheets(l.part)
		}
	}
	return damaged("it names no list of sheets")
}

// linksOf gives the links from a part, or from the archive itself, by their ids.
func (w *workbook) linksOf(part string) (map[string]link, error) {
	folder, name := path.Split(part)
	links := map[string]link{}
	return links, w.parts.scan(w.ctx, folder+"_rels/"+name+".rels", func(e element) error {
		target := strings.ReplaceAll(e.attribute("Target"), `\`, "/")
		if len(links) == maxParts || len(folder)+len(target) > 16*maxCellBytes {
			return tooLarge("10,000 parts in a workbook, with names of 4 KB")
		}
		if !path.IsAbs(target) {
			target = path.Join(folder, target)
		}
		links[e.attribute("Id")] = link{kind: path.Base(e.attribute("Type")), part: target}
		return nil
	})
}

func (w *workbook) readSheets(list string) error {
	links, err := w.linksOf(list)
	if err != nil {
		return err
	}
	if err := w.readSharedStrings(); err != nil {
		return err
	}
	sheets := 0
	return w.parts.scan(w.ctx, list, func(e element) error {
		switch {
		case e.name == "workbookPr" && e.parent == "workbook": // which the format puts before the sheets
			w.from1904, _ = strconv.ParseBool(e.attribute("date1904"))
		case e.name == "sheet" && e.parent == "sheets":
			if sheets++; sheets > maxParts {
				return tooLarge("10,000 sheets")
			}
			return w.readSheet(e.attribute("name"), links[e.attribute("id")].part)
		}
		return nil
	})
}

func (w *workbook) readSharedStrings() error {
	if w.parts.byName[partKey(sharedStringsPart)] == nil {
		return nil
	}
	var text richText
	size := 0
	return w.parts.scan(w.ctx, sharedStringsPart, func(e element) error {
		if e.name != "si" {
			return text.add(e)
		}
		if size += len(text); size > MaxBytes || len(w.shared) == maxSharedStrings {
			return tooLarge("2 million shared strings, of 50 MB in all")
		}
		w.shared = append(w.shared, text.take())
		return nil
	})
}

// richText gathers a text from its runs.
type richText []byte

// escapedRune is how a workbook writes what XML cannot hold, such as _x000D_.
var escapedRune = regexp.MustCompile(`_x[[:xdigit:]]{4}_`)

func (t *richText) add(e element) error {
	// rPh is a guide to pronunciation.
	if e.name == "t" && e.parent != "rPh" {
		*t = append(*t, e.text...)
	}
	if len(*t) > maxRowBytes {
		return errLongText
	}
	return nil
}

func (t *richText) take() string {
	text := string(*t)
	*t = (*t)[:0]
	if !strings.Contains(text, "_x") {
		return text
	}
	return escapedRune.ReplaceAllStringFunc(text, func(escape string) string {
		code, _ := strconv.ParseUint(escape[2:6], 16, 16)
		return string(rune(code))
	})
}

// sheetScan gathers one row at a time.
type sheetScan struct {
	*workbook
	table *table
	row   row
	// column counts from 1, and rowBytes is the text of the row so far.
	column, rowBytes int
	// These are of the cell that has not ended yet.
	value      string
	inline     richText
	hasFormula bool
}

func (w *workbook) readSheet(name, part string) error {
	s := &sheetScan{workbook: w, table: w.newTable(name)}
	s.table.from1904 = w.from1904
	if err := w.parts.scan(w.ctx, part, s.visit); err != nil {
		return err
	}
	return s.table.close()
}

func (s *sheetScan) visit(e element) error {
	switch {
	case e.parent == "sheetData" && e.name == "row":
		return s.endRow(e)
	case e.parent == "row" && e.name == "c":
		return s.endCell(e)
	case e.parent == "c" && e.name == "v":
		s.value = string(e.text)
	case e.parent == "c" && e.name == "f":
		s.hasFormula = true
	case e.parent == "c" && e.name == "is":
		s.value = s.inline.take()
	}
	return s.inline.add(e)
}

func (s *sheetScan) endCell(e element) error {
	value, filled := s.value, s.hasFormula
	s.value, s.hasFormula = "", false
	if e.attribute("t") == "s" && value != "" {
		index, err := strconv.Atoi(strings.TrimSpace(value))
		if err != nil || index < 0 || index >= len(s.shared) {
			return damaged("it lacks the shared string " + value)
		}
		value = s.shared[index]
	}
	s.column++
	if name := e.attribute("r"); name != "" {
		s.column = columnOf(name)
	}
	if value == "" && !filled {
		return nil
	}
	if s.column < 1 || s.column > sheetColumns || s.row.cell(s.column-1) != "" {
		return damaged("there is no place for the cell " + e.attribute("r"))
	}
	if s.rowBytes += len(value); s.rowBytes > maxRowBytes {
		return errLongText
	}
	s.row.cells = append(s.row.cells, make([]string, max(s.column-len(s.row.cells), 0))...)
	s.row.cells[s.column-1] = value
	return nil
}

// columnOf gives 28 for AB7, and a column off the sheet for a name that is none.
func columnOf(cell string) (column int) {
	for _, letter := range strings.ToUpper(strings.Trim(cell, "$0123456789")) {
		if letter < 'A' || letter > 'Z' || column > sheetColumns {
			return 0
		}
		column = 26*column + int(letter-'A') + 1
	}
	return column
}

func (s *sheetScan) endRow(e element) error {
	r := s.row
	r.line++
	if line, _ := strconv.Atoi(e.attribute("r")); line > 0 {
		r.line = line
	}
	s.cells, s.bytes = s.cells+len(r.cells), s.bytes+s.rowBytes
	s.row, s.column, s.rowBytes = row{line: r.line}, 0, 0
	if s.cells > maxCells || s.bytes > MaxBytes {
		return tooLarge("20 million cells, of 50 MB in all, when the sheets are laid out")
	}
	return s.table.add(r)
}
