package reader_test

import (
	"archive/zip"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/baize/baize/internal/lottery/reader"
	"github.com/baize/baize/internal/lottery/results"
)

// The parts are packed here, since a change to a packed workbook gets no further than its checksum.
func FuzzWorkbook(f *testing.F) {
	const (
		main   = ` xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"`
		list   = `<workbook` + main + ` xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"><workbookPr date1904="0"/><sheets><sheet name="Draws" r:id="a"/></sheets></workbook>`
		links  = `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"><Relationship Id="a" Target="sheet.xml"/></Relationships>`
		shared = `<?xml version="1.0" encoding="windows-1252"?><sst` + main + `><si><t>Date</t></si><si><r><t>Num</t></r><r><t>bers_x000D_</t></r></si></sst>`
		cells  = `<worksheet><sheetData><row r="1"><c r="A1" t="s"><v>0</v></c><c t="s"><v>1</v></c><c t="inlineStr"><is><t>Mega Ball</t></is></c></row>` +
			`<row><c><v>45300</v></c><c><v>3 14 25 36 47</v></c><c r="$C$2"><f>4+4</f><v>8</v></c></row>` +
			`<row r="4"><c t="d"><v>2024-01-12T00:00:00</v></c><c><v>1 9 20 41 70</v></c><c><v>2.5E1</v></c></row></sheetData></worksheet>`
	)
	if file, err := read(packed(f, list, links, shared, cells), reader.Options{}); err != nil || len(file.Draws) != 2 {
		f.Fatalf("the seed gives %v, %v", file.Draws, err)
	}
	f.Add(list, links, shared, cells, false)
	f.Add(list, links, shared, strings.Replace(cells, "3 14", "x", 1), true)
	f.Fuzz(func(t *testing.T, list, links, shared, cells string, partial bool) {
		wantDrawsOrASentence(t, packed(t, list, links, shared, cells), reader.Options{Partial: partial})
	})
}

func packed(t testing.TB, parts ...string) string {
	const main = `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">` +
		`<Relationship Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument" Target="xl/workbook.xml"/></Relationships>`
	parts = append([]string{main, `<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"/>`}, parts...)
	var book strings.Builder
	archive := zip.NewWriter(&book)
	for i, name := range []string{"_rels/.rels", "[Content_Types].xml", "xl/workbook.xml", "xl/_rels/workbook.xml.rels", "xl/sharedStrings.xml", "xl/sheet.xml"} {
		part, err := archive.CreateHeader(&zip.FileHeader{Name: name})
		must(t, err)
		_, err = io.WriteString(part, parts[i])
		must(t, err)
	}
	must(t, archive.Close())
	return book.String()
}

// A pool's name is read as the same pool, and no pool or columns make a draw of what is none.
func FuzzPoolAndColumns(f *testing.F) {
	f.Add("5/70+1/25", "date=1; white=2; special=3", clean)
	f.Add("", "date=Draw Date; white=Winning Numbers; specials=Mega Ball", clean)
	f.Add("3/20 + 1", "date=1,2,3; white=4-6; special=7", "2024;1;13;1;2;3;4\n")
	f.Add("2/0-9+1/0-9", "date=day; white=a-b; special=c", `[{"day":"2024-01-13","a":0,"b":9,"c":0}]`)
	f.Fuzz(func(t *testing.T, pool, columns, text string) {
		o := reader.Options{Columns: columns}
		if lottery, err := results.ParsePool(pool); err == nil {
			if again, err := results.ParsePool(lottery.Name); err != nil || !reflect.DeepEqual(again, lottery) {
				t.Fatalf("%+v comes back as %+v, %v", lottery, again, err)
			}
			o.Lottery = &lottery
		}
		wantDrawsOrASentence(t, text, o)
	})
}

func wantDrawsOrASentence(t *testing.T, text string, o reader.Options) {
	t.Helper()
	file, err := read(text, o)
	if err != nil {
		if len(err.Error()) > 10_000 || strings.ContainsAny(err.Error(), "\n\x1b") {
			t.Fatalf("the message is %q", err)
		}
		return
	}
	for _, draw := range file.Draws {
		i, _ := file.Lottery.EraOf(draw)
		era := file.Lottery.Eras[i]
		if !draw.Date.Valid() || draw.Date.Time().IsZero() || len(draw.White) != era.White.Drawn || len(draw.Specials)%max(era.Special.Drawn, 1) != 0 || !slices.IsSorted(draw.White) {
			t.Fatalf("%v is no draw", draw)
		}
	}
	var report strings.Builder
	results.Audit(file.Lottery, []results.File{file}).Write(&report)
	if strings.Contains(report.String(), "\x1b") {
		t.Fatalf("the report is %q", report.String())
	}
}
