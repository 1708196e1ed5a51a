package sheet

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/samber/lo"
	"github.com/xuri/excelize/v2"
	"golang.org/x/net/html/charset"

	"github.com/baize/baize/games"
)

const (
	// maxCells counts empty cells and rows too, which cost a file nothing and the reader time.
	maxCells         = 20_000_000
	maxSharedStrings = 2_000_000
	maxParts         = 10_000
	maxDepth         = 100
)

var errLongText = TooLarge("1 MB for a row, a text or a tag of a workbook")

// fromWorkbook reads the visible sheets of an xlsx file. A date cell stays a serial number, whatever order its format shows.
func fromWorkbook(ctx context.Context, data []byte) (book Book, err error) {
	slim, err := valueParts(ctx, data)
	if err != nil {
		return Book{}, err
	}
	file, err := excelize.OpenReader(slim, excelize.Options{RawCellValue: true, UnzipXMLSizeLimit: 4 << 20})
	if file != nil {
		defer func() { _ = file.Close() }()
	}
	if err != nil {
		return Book{}, damaged(err)
	}
	if file.WorkBook == nil || len(file.WorkBook.Sheets.Sheet) == 0 {
		return Book{}, errors.New("this is a zip archive but no xlsx workbook: unpack it, or save it as xlsx or CSV")
	}
	var size laidOut
	for _, listed := range file.WorkBook.Sheets.Sheet {
		s := Sheet{Name: Tidy(listed.Name), From1904: file.WorkBook.WorkbookPr != nil && file.WorkBook.WorkbookPr.Date1904}
		if listed.State == "hidden" || listed.State == "veryHidden" {
			book.Notes = append(book.Notes, fmt.Sprintf("the hidden sheet %s is left out", Quote(s.Name)))
		} else if err := size.read(ctx, file, listed.Name, &s); err != nil {
			return Book{}, err
		}
		if s.Rows != nil {
			book.Sheets, book.Names = append(book.Sheets, s), append(book.Names, s.Name)
		}
	}
	return book, nil
}

// laidOut is what the sheets have come to so far. One shared string can fill any number of cells.
type laidOut struct{ cells, bytes, rows int }

func (l *laidOut) read(ctx context.Context, file *excelize.File, name string, s *Sheet) error {
	rows, err := file.Rows(name)
	if err != nil {
		return damaged(err)
	}
	defer func() { _ = rows.Close() }()
	for line := 1; rows.Next(); line++ {
		cells, err := rows.Columns()
		if err != nil {
			return damaged(err)
		}
		l.cells, l.rows = l.cells+max(len(cells), 1), l.rows+min(len(cells), 1)
		l.bytes += lo.SumBy(cells, func(cell string) int { return len(cell) })
		if l.cells > maxCells || l.bytes > MaxBytes || l.rows > maxRows {
			return TooLarge("20 million cells in 1,500,000 rows, of 50 MB in all, when the sheets are laid out")
		}
		if err := s.Add(ctx, line, cells); err != nil {
			return err
		}
	}
	return rows.Error()
}

// valueParts gives a workbook without its styles, pictures and macros, and holds the rest to the limits.
// Excelize unpacks every part whole, and takes a sheet that is cut short for a shorter one.
func valueParts(ctx context.Context, data []byte) (io.Reader, error) {
	// archive/zip loads every entry of the directory, however many the archive says that it has.
	if bytes.Count(data, []byte("PK\x01\x02")) > maxParts {
		return nil, TooLarge("10,000 parts in a workbook")
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, damaged(err)
	}
	var slim bytes.Buffer
	packer, found := zip.NewWriter(&slim), survey{longest: map[string]int64{}, links: map[string]bool{}}
	for _, part := range archive.File {
		root, err := found.check(ctx, part)
		if err != nil {
			return nil, err
		}
		if root == "sst" {
			part.Name = "xl/sharedStrings.xml" // Excelize looks nowhere else
		}
		if root != "" {
			_ = packer.Copy(part) // it has just been read, and a buffer takes everything
		}
	}
	// A shared string is copied into each cell of a row that has it, and such a cell takes 20 bytes.
	if found.longest["sst"]*found.longest["worksheet"]/20 > 2*MaxBytes {
		return nil, errLongText
	}
	return &slim, packer.Close()
}

// heldFrom has the roots of the parts that hold values, and the depth past which Excelize has an element in memory whole.
var heldFrom = map[string]int{"Types": 0, "Relationships": 0, "workbook": 0, "sst": 1, "worksheet": 2, "chartsheet": 2, "dialogsheet": 2, "macrosheet": 2}

// survey is what the parts of a workbook would cost to read.
type survey struct {
	unpacked, strings uint64
	// longest is the size of the largest element that is held whole, by the root of its part.
	longest map[string]int64
	// links lead from the list of sheets to the parts. One that stood twice would have a part read again and again.
	links map[string]bool
}

// check streams a part, and gives the name of its root. That is empty for a part which holds no values.
func (s *survey) check(ctx context.Context, part *zip.File) (root string, err error) {
	content, err := part.Open()
	if err != nil {
		return "", damaged(err)
	}
	defer content.Close()
	allowance := &io.LimitedReader{R: content, N: 4096}
	decoder := xml.NewDecoder(allowance)
	decoder.CharsetReader = charset.NewReaderLabel
	for depth, from := 0, int64(0); ; {
		token, err := decoder.Token()
		if tag, opens := token.(xml.StartElement); opens {
			if _, holdsValues := heldFrom[tag.Name.Local]; root == "" && !holdsValues {
				return "", nil
			} else if root == "" {
				// archive/zip gives no more than the size that a part declares. A second declaration would stack a second reader.
				root, allowance.N, decoder.CharsetReader = tag.Name.Local, maxRowBytes, nil
				s.unpacked += min(part.UncompressedSize64, MaxBytes+1)
			}
			depth, err = depth+1, s.note(part.Name, tag)
		} else if _, closes := token.(xml.EndElement); closes {
			depth--
		}
		switch {
		case root == "" && err != nil, errors.Is(err, io.EOF):
			return root, nil
		case allowance.N == 0 && root != "":
			return "", errLongText
		case err != nil:
			return "", damaged(err)
		case s.unpacked > MaxBytes || depth > maxDepth || s.strings > maxSharedStrings:
			return "", TooLarge("50 MB when unpacked, 100 levels of XML and 2 million shared strings")
		case root != "" && depth <= heldFrom[root]:
			s.longest[root], from, allowance.N = max(s.longest[root], decoder.InputOffset()-from), decoder.InputOffset(), maxRowBytes
			if err := games.Yield(ctx); err != nil {
				return "", err
			}
		}
	}
}

func (s *survey) note(part string, tag xml.StartElement) error {
	if tag.Name.Local == "si" {
		s.strings++
	}
	for _, a := range tag.Attr {
		if tag.Name.Local == "sheet" && a.Name.Local == "id" || a.Name.Local == "Target" && path.Ext(a.Value) == ".xml" && !strings.Contains(a.Value, ":") {
			link := part + " " + path.Base(a.Value)
			if s.links[link] {
				return errors.New("two sheets are one part")
			}
			s.links[link] = true
		}
	}
	return nil
}

// damaged quotes its cause, which may repeat text from the file.
func damaged(cause error) error {
	return fmt.Errorf("the workbook is damaged (%s): save or download it again", Quote(cause.Error()))
}
