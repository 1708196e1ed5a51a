package reader

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/net/html/charset"
)

const (
	// maxCells counts empty cells too, which cost a file nothing and the reader time.
	maxCells         = 20_000_000
	maxSharedStrings = 2_000_000
	// sheetColumns is the width of a sheet, from A to XFD.
	sheetColumns      = 16_384
	sheetListPart     = "xl/workbook.xml"
	sharedStringsPart = "xl/sharedStrings.xml"
)

// The elements of a workbook that hold or lead to its values.
type (
	link struct {
		ID     string `xml:"Id,attr"`
		Target string `xml:"Target,attr"`
	}
	sheetList struct {
		Properties struct {
			From1904 bool `xml:"date1904,attr"`
		} `xml:"workbookPr"`
		Sheets []struct {
			Name string `xml:"name,attr"`
			Link string `xml:"id,attr"`
		} `xml:"sheets>sheet"`
	}
	richText struct {
		Plain string   `xml:"t"`
		Runs  []string `xml:"r>t"`
	}
	sheetRow struct {
		Number int `xml:"r,attr"`
		Cells  []struct {
			Name    string    `xml:"r,attr"`
			Type    string    `xml:"t,attr"`
			Value   string    `xml:"v"`
			Formula *struct{} `xml:"f"`
			Inline  richText  `xml:"is"`
		} `xml:"c"`
	}
)

// workbook streams the values of an xlsx file. It never opens the styles, so a date cell stays a serial
// number, whatever order its format shows day and month in. Excelize, which the tests write workbooks
// with, loads every part whole and copies a shared string into each of its cells.
type workbook struct {
	*history
	parts  *parts
	shared []string
	// cells and bytes are what the sheets have been laid out to. One shared string can fill any number of cells.
	cells, bytes int
}

// readWorkbook reads every sheet of an xlsx file.
func readWorkbook(data []byte, h *history) error {
	p, err := openParts(data)
	if err != nil {
		return err
	}
	if p.byName[sheetListPart] == nil {
		return errors.New("this is a zip archive but no xlsx workbook: unpack it, or save it as xlsx or CSV")
	}
	w := &workbook{history: h, parts: p}
	if err := w.readSharedStrings(); err != nil {
		return err
	}
	partOf := map[string]string{}
	err = decodeEach(h.ctx, p, "xl/_rels/workbook.xml.rels", "Relationship", func(l link) error {
		if len(partOf) == maxParts {
			return tooLarge("10,000 parts in a workbook")
		}
		partOf[l.ID] = l.Target
		if !path.IsAbs(l.Target) {
			partOf[l.ID] = path.Join("xl", l.Target)
		}
		return nil
	})
	if err != nil {
		return err
	}
	return decodeEach(h.ctx, p, sheetListPart, "workbook", func(list sheetList) error {
		if len(list.Sheets) > maxParts {
			return tooLarge("10,000 sheets")
		}
		for _, sheet := range list.Sheets {
			t := h.newTable(sheet.Name)
			t.from1904 = list.Properties.From1904
			if err := w.readSheet(partOf[sheet.Link], t); err != nil {
				return err
			}
		}
		return nil
	})
}

func (w *workbook) readSharedStrings() error {
	if w.parts.byName[partKey(sharedStringsPart)] == nil {
		return nil
	}
	size := 0
	return decodeEach(w.ctx, w.parts, sharedStringsPart, "si", func(item richText) error {
		text := item.String()
		if size += len(text); size > MaxBytes || len(w.shared) == maxSharedStrings {
			return tooLarge("2 million shared strings, of 50 MB in all")
		}
		w.shared = append(w.shared, text)
		return nil
	})
}

// escapedRune is how a workbook writes what XML cannot hold, such as _x000D_.
var escapedRune = regexp.MustCompile(`_x[[:xdigit:]]{4}_`)

func (t richText) String() string {
	return escapedRune.ReplaceAllStringFunc(t.Plain+strings.Join(t.Runs, ""), func(escape string) string {
		code, _ := strconv.ParseUint(escape[2:6], 16, 16)
		return string(rune(code))
	})
}

func (w *workbook) readSheet(part string, t *table) error {
	line := 0
	err := decodeEach(w.ctx, w.parts, part, "row", func(stored sheetRow) error {
		line = cmp.Or(stored.Number, line+1)
		r, err := w.layOut(stored, line)
		if err != nil {
			return err
		}
		return t.add(r)
	})
	if err != nil {
		return err
	}
	return t.close()
}

// layOut puts each cell's text in its column.
func (w *workbook) layOut(stored sheetRow, line int) (row, error) {
	r := row{line: line}
	column, size := 0, 0
	for _, c := range stored.Cells {
		text := cmp.Or(c.Inline.String(), c.Value)
		if c.Type == "s" && text != "" {
			index, err := strconv.Atoi(strings.TrimSpace(text))
			if err != nil || index < 0 || index >= len(w.shared) {
				return r, damaged("it lacks the shared string " + text)
			}
			text = w.shared[index]
		}
		column++
		if c.Name != "" {
			column = columnOf(c.Name)
		}
		if text == "" && c.Formula == nil {
			continue
		}
		if column < 1 || column > sheetColumns || r.cell(column-1) != "" {
			return r, damaged("there is no place for the cell " + c.Name)
		}
		r.cells = append(r.cells, make([]string, max(column-len(r.cells), 0))...)
		r.cells[column-1], size = text, size+len(text)
	}
	w.cells, w.bytes = w.cells+len(r.cells), w.bytes+size
	switch {
	case size > maxRowBytes:
		return r, errLongText
	case w.cells > maxCells || w.bytes > MaxBytes:
		return r, tooLarge("20 million cells, of 50 MB in all, when the sheets are laid out")
	}
	return r, nil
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

const (
	maxParts      = 10_000
	maxDepth      = 100
	maxAttributes = 256
)

var errLongText = tooLarge("1 MB for a row, a text or a tag of a workbook")

// parts is the archive of a workbook. Only the parts that are asked for are ever unpacked.
type parts struct {
	byName map[string]*zip.File
	// unpacked counts a part each time that it is read, since many sheets can name the same one.
	unpacked uint64
}

func openParts(data []byte) (*parts, error) {
	// archive/zip loads every entry of the directory, however many the archive says that it has.
	if bytes.Count(data, []byte("PK\x01\x02")) > maxParts {
		return nil, tooLarge("10,000 parts in a workbook")
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, damaged(err.Error())
	}
	p := &parts{byName: map[string]*zip.File{}}
	for _, part := range archive.File {
		p.byName[partKey(part.Name)] = part
	}
	return p, nil
}

func partKey(name string) string {
	return strings.ToLower(strings.TrimPrefix(strings.ReplaceAll(name, `\`, "/"), "/"))
}

// decodeEach streams a part, and decodes the elements with a tag one at a time.
func decodeEach[T link | sheetList | richText | sheetRow](ctx context.Context, p *parts, name, tag string, visit func(T) error) error {
	part := p.byName[partKey(name)]
	if part == nil {
		return damaged("it lacks " + name)
	}
	// archive/zip gives no more than the size that a part declares.
	if p.unpacked += min(part.UncompressedSize64, MaxBytes+1); p.unpacked > MaxBytes {
		return tooLarge("50 MB when unpacked")
	}
	content, err := part.Open()
	if err != nil {
		return damaged(err.Error())
	}
	defer content.Close()
	// An element is held whole, so each has an allowance.
	allowance := &io.LimitedReader{R: content}
	decoder := xml.NewDecoder(allowance)
	decoder.CharsetReader = func(label string, input io.Reader) (io.Reader, error) {
		decoder.CharsetReader = nil // each further one would be stacked on this
		return charset.NewReaderLabel(label, input)
	}
	for depth := 0; ctx.Err() == nil; {
		allowance.N = maxRowBytes
		var element T
		token, err := decoder.Token()
		start, opens := token.(xml.StartElement)
		_, closes := token.(xml.EndElement)
		wanted := opens && start.Name.Local == tag
		if wanted {
			err = decoder.DecodeElement(&element, &start)
		}
		switch {
		case allowance.N == 0:
			return errLongText
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return damaged(err.Error())
		case depth == maxDepth || len(start.Attr) > maxAttributes:
			// The decoder keeps every open tag, with the namespaces that it declares.
			return tooLarge("%d levels of XML, and %d attributes in a tag", maxDepth, maxAttributes)
		case wanted:
			if err := visit(element); err != nil {
				return err
			}
		case opens:
			depth++
		case closes:
			depth--
		}
	}
	return ctx.Err()
}

// damaged quotes its cause, which may repeat text from the file.
func damaged(cause string) error {
	return fmt.Errorf("the workbook is damaged (%s): save or download it again", quote(cause))
}
