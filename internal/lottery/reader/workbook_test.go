package reader_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/baize/baize/internal/lottery/reader"
	"github.com/baize/baize/internal/sheet"
)

type tab struct {
	name string
	rows [][]any
}

func cleanCells[Date any](a, b, c Date) [][]any {
	return [][]any{{"Date", "Numbers", "Mega Ball"}, {a, "3 14 25 36 47", 8}, {}, {b, "1 9 20 41 70", 25}, {c, "11 12 33 54 65", 4}}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// workbook has an empty sheet before the given ones.
func workbook(t testing.TB, sheets ...tab) string {
	book := excelize.NewFile()
	for _, s := range sheets {
		_, err := book.NewSheet(s.name)
		must(t, err)
		for i, cells := range s.rows {
			must(t, book.SetSheetRow(s.name, fmt.Sprint("B", i+1), &cells))
		}
	}
	out, err := book.WriteToBuffer()
	must(t, err)
	return out.String()
}

// edited changes one part of a workbook.
func edited(t *testing.T, book, name string, edit func(string) string) string {
	archive, err := zip.NewReader(strings.NewReader(book), int64(len(book)))
	must(t, err)
	var out bytes.Buffer
	packer := zip.NewWriter(&out)
	for _, part := range archive.File {
		if part.Name != name {
			must(t, packer.Copy(part))
			continue
		}
		from, err := part.Open()
		must(t, err)
		content, err := io.ReadAll(from)
		must(t, err)
		to, err := packer.Create(name)
		must(t, err)
		_, err = io.WriteString(to, edit(string(content)))
		must(t, err)
	}
	must(t, packer.Close())
	return out.String()
}

func TestWorkbooks(t *testing.T) {
	evening := func(day int) time.Time { return time.Date(2024, time.January, day, 23, 0, 0, 0, time.UTC) }
	serials := cleanCells(45300, 45303, 45307)
	for name, book := range map[string]string{
		"text":            workbook(t, tab{"Draws", cleanCells("1/9/2024", "1/12/2024", "1/16/2024")}),
		"date cells":      workbook(t, tab{"Draws", cleanCells(evening(9), evening(12), evening(16))}),
		"no header":       workbook(t, tab{"Draws", serials[1:]}),
		"among others":    workbook(t, tab{"About", [][]any{{"Saved", evening(20)}}}, tab{"Draws", serials}, tab{"Counts", [][]any{{1, 12, 9, 14}}}),
		"over two sheets": workbook(t, tab{"Old", serials[:2]}, tab{"New", serials[2:]}),
		"from 1904":       edited(t, workbook(t, tab{"Draws", cleanCells(43838, 43841, 43845)}), "xl/workbook.xml", strings.NewReplacer("<workbookPr ", `<workbookPr date1904="1" `).Replace),
	} {
		t.Run(name, func(t *testing.T) { wantDraws(t, book, reader.Options{}, "megamillions", cleanDraws...) })
	}
}

func TestBrokenWorkbooks(t *testing.T) {
	const part = "xl/worksheets/sheet2.xml"
	book := workbook(t, tab{"Draws", cleanCells("2024-01-09", "2024-01-12", "later")})
	wantRefusal(t, book, reader.Options{}, `draws, sheet "Draws", row 5: "later" is not a date`)
	wantRefusal(t, book[:len(book)/2], reader.Options{}, "damaged")
	cutShort := func(xml string) string {
		kept, _, _ := strings.Cut(xml, `<row r="5"`)
		return kept
	}
	wantRefusal(t, edited(t, book, part, cutShort), reader.Options{}, "damaged")

	var wide strings.Builder
	for row := 1; row <= 1300; row++ {
		fmt.Fprintf(&wide, `<row r="%d"><c r="XFD%[1]d" t="str"><v>-</v></c></row>`, row)
	}
	for name, xml := range map[string]string{
		"bomb": "<worksheet>" + strings.Repeat(" ", sheet.MaxBytes),
		"wide": "<worksheet><sheetData>" + wide.String() + "</sheetData></worksheet>",
	} {
		if _, err := read(edited(t, book, part, func(string) string { return xml }), reader.Options{}); !errors.Is(err, sheet.ErrTooLarge) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

// renamed replaces pairs of texts in the names of a workbook's parts.
func renamed(t *testing.T, book string, pairs ...string) string {
	archive, err := zip.NewReader(strings.NewReader(book), int64(len(book)))
	must(t, err)
	var out bytes.Buffer
	packer := zip.NewWriter(&out)
	for _, part := range archive.File {
		part.Name = strings.NewReplacer(pairs...).Replace(part.Name)
		must(t, packer.Copy(part))
	}
	must(t, packer.Close())
	return out.String()
}
