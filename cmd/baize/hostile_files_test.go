package main

import (
	"archive/zip"
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/baize/baize/internal/lottery/reader"
	"github.com/baize/baize/internal/sheet"
)

// The files of results that cost the most for their size. Some are read and some are refused.

// nearLimit leaves a file or a workbook room for its other parts.
const nearLimit = sheet.MaxBytes - 64<<10

const oneDraw = "2024-01-09,3 14 25 36 47,8\n"

// filled repeats a text up to a size.
func filled(text string, size int) string { return strings.Repeat(text, size/len(text)) }

// numbered joins so many texts.
func numbered(count int, text func(i int) string) string {
	var all strings.Builder
	for i := range count {
		all.WriteString(text(i))
	}
	return all.String()
}

// zipOf packs pairs of a name and a content.
func zipOf(entries ...string) []byte {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for i := 0; i < len(entries); i += 2 {
		entry, _ := archive.Create(entries[i]) // a buffer takes everything
		_, _ = entry.Write([]byte(entries[i+1]))
	}
	_ = archive.Close()
	return out.Bytes()
}

// xlsx is a workbook whose sheets, one unless it says more, all have the same rows.
type xlsx struct {
	rows, shared, styles string
	moreSheets           int
}

func (x xlsx) bytes() []byte {
	const (
		main  = ` xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"`
		kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
		links = `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"><Relationship Id="a" Type="` + kinds + `/%s" Target="%s"/></Relationships>`
	)
	sheets := numbered(1+x.moreSheets, func(i int) string { return fmt.Sprintf(`<sheet name="S%d" sheetId="%[1]d" r:id="a"/>`, i+1) })
	return zipOf(
		"[Content_Types].xml", `<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"/>`,
		"_rels/.rels", fmt.Sprintf(links, "officeDocument", "xl/workbook.xml"),
		"xl/_rels/workbook.xml.rels", fmt.Sprintf(links, "worksheet", "worksheets/sheet1.xml"),
		"xl/workbook.xml", `<workbook`+main+` xmlns:r="`+kinds+`"><sheets>`+sheets+`</sheets></workbook>`,
		"xl/worksheets/sheet1.xml", `<worksheet`+main+`><sheetData>`+x.rows+`</sheetData></worksheet>`,
		"xl/sharedStrings.xml", `<sst`+main+`>`+x.shared+`</sst>`,
		"xl/styles.xml", `<styleSheet`+main+`><cellXfs>`+x.styles+`</cellXfs></styleSheet>`,
	)
}

func sheetRow(cells ...string) string {
	return `<row><c t="str"><v>` + strings.Join(cells, `</v></c><c t="str"><v>`) + `</v></c></row>`
}

var oneSheetDraw = sheetRow("Date", "Numbers", "Mega Ball") + sheetRow("2024-01-09", "3 14 25 36 47", "8")

// sharedStringWorkbook has 7 KB, and 1,000 cells that share one rich text of 1 MB.
func sharedStringWorkbook() []byte {
	run := "<r><t>" + filled("a", 500_000) + "</t></r>"
	return xlsx{rows: "<row>" + strings.Repeat(`<c t="s"><v>0</v></c>`, 1000) + "</row>", shared: "<si>" + run + run + "</si>"}.bytes()
}

// richCellWorkbook has one cell of twelve million empty runs.
func richCellWorkbook() []byte {
	return xlsx{rows: oneSheetDraw + `<row><c t="inlineStr"><is>` + filled("<r/>", nearLimit) + "</is></c></row>"}.bytes()
}

// longRowWorkbook has one row of three million cells.
func longRowWorkbook() []byte {
	return xlsx{rows: "<row>" + filled("<c><v>1</v></c>", nearLimit) + "</row>"}.bytes()
}

// attributesWorkbook has one tag with ten million attributes.
func attributesWorkbook() []byte {
	return xlsx{rows: "<row" + filled(` a=""`, nearLimit) + "/>"}.bytes()
}

func stylesWorkbook() []byte {
	return xlsx{rows: oneSheetDraw, styles: strings.Repeat("<xf/>", 1_990_000)}.bytes()
}

func manyStringsWorkbook() []byte {
	return xlsx{rows: oneSheetDraw, shared: strings.Repeat("<si><t>0123456789</t></si>", 2_000_000)}.bytes()
}

func manySheetsWorkbook() []byte { return xlsx{rows: oneSheetDraw, moreSheets: 9_999}.bytes() }

// sparseWorkbook has a cell in the last column of each row.
func sparseWorkbook() []byte {
	const row = `<row><c><v>45300</v></c><c t="str"><v>3 14 25 36 47 8</v></c><c r="XFD1" t="str"><v>a</v></c></row>`
	return xlsx{rows: strings.Repeat(row, 1200)}.bytes()
}

// mostDraws gives the most draws that are read, each on a line of the given form: the date, then so many
// balls from 1 to 70.
func mostDraws(balls int, line func(date, balls string) string) string {
	random := rand.New(rand.NewPCG(1, 2))
	return numbered(reader.MaxDraws, func(i int) string {
		drawn := random.Perm(70)[:balls]
		for j := range drawn {
			drawn[j]++
		}
		return line(time.Date(2018, 1, 1+i%40_000, 0, 0, 0, 0, time.UTC).Format(time.DateOnly), strings.Trim(fmt.Sprint(drawn), "[]"))
	})
}

func mostDrawsWorkbook() []byte {
	rows := mostDraws(6, func(date, balls string) string { return sheetRow(date, balls, filled("a", 80)) })
	return xlsx{rows: sheetRow("Date", "Numbers", "Megaplier") + rows}.bytes()
}

// mostDrawsCSV has Windows line ends, and a finding or two for each draw.
func mostDrawsCSV() []byte {
	return []byte("Date,Numbers,Megaplier\r\n" + mostDraws(6, func(date, balls string) string { return date + "," + balls + "," + filled("a", 170) + "\r\n" }))
}

// mostBallsCSV is for the pool 30/70+30/70.
func mostBallsCSV() []byte {
	return []byte("Date,Numbers\n" + mostDraws(60, func(date, balls string) string { return date + "," + balls + "\n" }))
}

func mostDrawsAligned() []byte {
	return []byte("Mega Millions\n" + mostDraws(6, func(date, balls string) string { return date + "  " + balls + filled(" ", 170) + "\n" }))
}

func mostDrawsJSON() []byte {
	return []byte(mostDraws(6, func(date, balls string) string {
		return fmt.Sprintf(`{"date":%q,"numbers":%q,"megaplier":%q}`+"\n", date, balls, filled("a", 135))
	}))
}

func tinyRowsCSV() []byte { return []byte("Date,Numbers,Mega Ball\n" + filled(oneDraw, nearLimit)) }

// wideRowsCSV has no header, and a million cells in each row.
func wideRowsCSV() []byte {
	return []byte(filled(strings.TrimSpace(oneDraw)+filled(",", 1_000_000)+"\n", nearLimit))
}

// tinyCellsCSV has 23 million cells of one letter.
func tinyCellsCSV() []byte {
	return []byte(filled(strings.TrimSpace(oneDraw)+filled(",a", 400)+"\n", nearLimit))
}

func wideRowsAligned() []byte {
	return []byte(filled("2024-01-09  3 14 25 36 47 8"+filled("  a", 1_000_000)+"\n", nearLimit))
}

// ligaturesCSV is of a character whose normal form is eleven times as long.
func ligaturesCSV() []byte {
	return []byte(filled(strings.TrimSpace(oneDraw)+filled(","+filled("\ufdfa", 4000), 1_000_000)+"\n", nearLimit))
}

// wideTextCSV is in Windows-1252, and three times as long in UTF-8.
func wideTextCSV() []byte { return []byte(filled(filled("\x80", 999)+"\n", nearLimit)) }

// utf16CSV is at the limit both as it is and in UTF-8.
func utf16CSV() []byte {
	line := strings.Join(strings.Split(strings.TrimSpace(oneDraw)+",", ""), "\x00") + "\x00" + filled("\xe9\x00\x16\x04\x16\x04\x16\x04", 400) + "\r\x00\n\x00"
	return []byte("\xff\xfe" + filled(line, nearLimit))
}

// manyKeysJSON has 47 MB, in one object of four million keys.
func manyKeysJSON() []byte {
	return []byte("{" + numbered(3_900_000, func(i int) string { return fmt.Sprintf(`"k%06x":0,`, i) }) + `"2024-01-09":"3 14 25 36 47 8"}`)
}

// deepJSON has one long text under the most levels that are read.
func deepJSON() []byte {
	record := `{"date":"2024-01-09","numbers":"3 14 25 36 47 8","note":"` + filled("\ufdfa", nearLimit) + `"}`
	return []byte(strings.Repeat(`{"a":`, 12) + record + strings.Repeat("}", 12))
}

func tinyValuesJSON() []byte { return []byte("[" + filled("[],", nearLimit) + "[]]") }
