package reader

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/xuri/excelize/v2"
)

const (
	// maxCells counts empty cells and rows too, which cost a file nothing and the reader time.
	maxCells = 20_000_000
	// maxElements bounds a part that is held in memory whole, such as the styles.
	maxElements = 2_000_000
)

var errHugeSheet = fmt.Errorf("the workbook is too large when its sheets are laid out: %w", ErrTooLarge)

// readWorkbook reads every sheet of an xlsx file.
func readWorkbook(data []byte, h *history) (err error) {
	if err := checkArchive(data); err != nil {
		return err
	}
	// The library trusts the indexes that it finds in a workbook.
	defer func() {
		if cause := recover(); cause != nil {
			err = damaged(cause)
		}
	}()
	// With both limits the same, nothing is unpacked to disk. Raw values keep a date cell a serial
	// number, whatever order its format shows day and month in.
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{RawCellValue: true, UnzipSizeLimit: MaxBytes, UnzipXMLSizeLimit: MaxBytes})
	if err != nil {
		return damaged(err)
	}
	defer func() { _ = book.Close() }()
	properties, err := book.GetWorkbookProps()
	if err != nil {
		return damaged(err)
	}
	left := budget{cells: maxCells, bytes: MaxBytes}
	for _, sheet := range book.GetSheetList() {
		t := h.newTable(sheet)
		t.from1904 = properties.Date1904 != nil && *properties.Date1904
		if err := readSheet(book, t, &left); err != nil {
			return err
		}
	}
	return nil
}

// budget is what a workbook may still grow to. One shared string can fill any number of cells.
type budget struct{ cells, bytes int }

func readSheet(book *excelize.File, t *table, left *budget) error {
	rows, err := book.Rows(t.sheet)
	if err != nil {
		return damaged(err)
	}
	defer func() { _ = rows.Close() }()
	for line := 1; rows.Next(); line++ {
		cells, err := rows.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return &rowError{place{t.sheet, line}, damaged(err)}
		}
		left.cells -= 1 + len(cells)
		for _, cell := range cells {
			left.bytes -= len(cell)
		}
		if left.cells < 0 || left.bytes < 0 {
			return errHugeSheet
		}
		if err := t.add(row{line: line, cells: cells}); err != nil {
			return err
		}
	}
	if err := rows.Error(); err != nil {
		return damaged(err)
	}
	return t.close()
}

// checkArchive refuses what unpacks to too much, by the sizes that it declares: archive/zip gives no
// more than those. It also refuses broken XML, at which the library would just stop giving rows.
func checkArchive(data []byte) error {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return damaged(err)
	}
	var size uint64
	isWorkbook := false
	for _, part := range archive.File {
		if size += min(part.UncompressedSize64, MaxBytes+1); size > MaxBytes {
			return fmt.Errorf("the file is too large when unpacked: %w", ErrTooLarge)
		}
		isWorkbook = isWorkbook || strings.HasSuffix(part.Name, "workbook.xml")
	}
	if !isWorkbook {
		return errors.New("this is a zip archive but no xlsx workbook: unpack it, or save it as xlsx or CSV")
	}
	for _, part := range archive.File {
		if path.Ext(part.Name) == ".xml" {
			if err := checkPart(part); err != nil {
				return err
			}
		}
	}
	return nil
}

func checkPart(part *zip.File) error {
	content, err := part.Open()
	if err != nil {
		return damaged(err)
	}
	defer content.Close()
	tokens := xml.NewDecoder(content)
	// Only the structure matters here.
	tokens.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	const maxDepth = 100
	streamed := strings.Contains(part.Name, "worksheets")
	for depth, elements := 0, 0; ; {
		token, err := tokens.Token()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return damaged(err)
		}
		switch token.(type) {
		case xml.StartElement:
			depth, elements = depth+1, elements+1
		case xml.EndElement:
			depth--
		}
		if depth > maxDepth || elements > maxElements && !streamed {
			return errHugeSheet
		}
	}
}

// damaged quotes its cause, which may repeat text from the file.
func damaged[Cause any](cause Cause) error {
	return fmt.Errorf("the workbook is damaged (%s): save or download it again", quote(fmt.Sprint(cause)))
}
