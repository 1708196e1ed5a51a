package reader_test

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/baize/baize/internal/lottery/reader"
	"github.com/baize/baize/internal/sheet"
	"github.com/baize/baize/internal/slow"
)

const (
	drawsPart   = "xl/worksheets/sheet2.xml"
	stringsPart = "xl/sharedStrings.xml"
)

func cleanBook(t *testing.T) string {
	return workbook(t, tab{"Draws", cleanCells("1/9/2024", "1/12/2024", "1/16/2024")})
}

// inserted puts some XML before a mark in one part of a workbook.
func inserted(t *testing.T, book, part, mark, xml string) string {
	return edited(t, book, part, func(text string) string {
		if !strings.Contains(text, mark) {
			t.Fatalf("%s is not in %s", mark, text)
		}
		return strings.Replace(text, mark, xml+mark, 1)
	})
}

func TestEachLimitIsNamed(t *testing.T) {
	slow.Only(t, "it makes files as large as the limits")
	t.Parallel()
	book := cleanBook(t)
	rows := func(book, xml string) string { return inserted(t, book, drawsPart, "</sheetData>", xml) }
	// The first shared string is then half a megabyte long.
	long := inserted(t, book, stringsPart, "<si>", "<si><r><t>"+strings.Repeat("-", 1<<19)+"</t></r></si>")
	long = edited(t, long, drawsPart, func(string) string { return "<worksheet><sheetData></sheetData></worksheet>" })
	const longCell = `<c t="s"><v>0</v></c>`
	var crowded bytes.Buffer
	packer := zip.NewWriter(&crowded)
	for i := range 10_001 {
		_, err := packer.CreateHeader(&zip.FileHeader{Name: fmt.Sprint(i)})
		must(t, err)
	}
	must(t, packer.Close())
	for name, c := range map[string]struct{ file, limit string }{
		"draws":          {clean + strings.Repeat("2024-01-09,1 2 3 4 5,6\n", reader.MaxDraws-2), "250,000 draws"},
		"decoded":        {strings.Repeat("\x80", sheet.MaxBytes/3+1), "50 MB as UTF-8"},
		"JSON values":    {"[[" + strings.Repeat("0,", 500_000) + "0]]", "500,000 values"},
		"parts":          {crowded.String(), "10,000 parts"},
		"a shared row":   {rows(long, "<row>"+strings.Repeat(longCell, 1000)+"</row>"), "1 MB for a row"},
		"a shared sheet": {rows(long, strings.Repeat("<row>"+longCell+"</row>", 101)), "50 MB in all"},
		"a tag":          {rows(book, "<row"+strings.Repeat(` a=""`, 300_000)+"/>"), "1 MB for a row, a text or a tag"},
		"depth":          {rows(book, strings.Repeat("<a>", 100)), "100 levels"},
	} {
		t.Run(name, func(t *testing.T) {
			if _, err := read(c.file, reader.Options{}); !errors.Is(err, sheet.ErrTooLarge) || !strings.Contains(err.Error(), c.limit) {
				t.Errorf("got %v, want the limit of %s", err, c.limit)
			}
		})
	}
	wantRefusal(t, inserted(t, book, "xl/workbook.xml", "</sheets>", `<sheet name="Again" r:id="`+linkToDraws(t, book)+`"/>`), reader.Options{}, "two sheets are one part")
	wantRefusal(t, strings.Repeat("[", 14)+"{}"+strings.Repeat("]", 14), reader.Options{}, "nested more than 12 deep")
}

func linkToDraws(t *testing.T, book string) (id string) {
	edited(t, book, "xl/workbook.xml", func(text string) string {
		id, _, _ = strings.Cut(text[strings.LastIndex(text, `r:id="`)+len(`r:id="`):], `"`)
		return text
	})
	return id
}

func TestLargeOrOddFilesGiveTheRightDraws(t *testing.T) {
	t.Parallel()
	book := cleanBook(t)
	const numbers = "<t>3 14 25 36 47</t>"
	for name, file := range map[string]string{
		"blank rows":    clean + strings.Repeat("\r\n", 1<<20),
		"wide rows":     strings.ReplaceAll(forms["no header"], "\n", strings.Repeat(",", 200_000)+"\n"),
		"a long text":   strings.Replace(forms["JSON nested"], `"multiplier": null`, `"logo": "`+strings.Repeat("z", 1<<20)+`"`, 1),
		"huge styles":   edited(t, book, "xl/styles.xml", func(string) string { return strings.Repeat("<xf/>", 3_000_000) }),
		"rich text":     edited(t, book, stringsPart, strings.NewReplacer(numbers, "<r><t>3 1</t></r><r><t>4_x0020_25 36 47</t></r><rPh><t>9</t></rPh>").Replace),
		"Windows-1252":  edited(t, book, stringsPart, strings.NewReplacer("UTF-8", "windows-1252", "3 14", "3\xa014").Replace),
		"cells unnamed": edited(t, book, drawsPart, func(string) string { return unnamedCells }),
	} {
		t.Run(name, func(t *testing.T) { wantDraws(t, file, reader.Options{}, "megamillions", cleanDraws...) })
	}
}

const unnamedCells = `<x:worksheet xmlns:x="urn:x"><x:sheetData>
<x:row><x:c><x:v>45300</x:v></x:c><x:c t="inlineStr"><x:is><x:t>3 14 25 36 47 8</x:t></x:is></x:c></x:row>
<x:row><x:c><x:f>A1+3</x:f><x:v>45303</x:v></x:c><x:c t="str"><x:v>1 9 20 41 70 25</x:v></x:c></x:row>
<x:row r="1000000"><x:c r="A1000000" t="d"><x:v>2024-01-16T00:00:00</x:v></x:c><x:c r="B1000000" t="str"><x:v>11 12 33 54 65 4</x:v></x:c></x:row>
</x:sheetData></x:worksheet>`

func TestNothingIsGuessedFromAnAmbiguousFile(t *testing.T) {
	wantRefusal(t, `{"date": "2024-01-09", "numbers": "3 14 25 36 47", "mega": 8, "mega": 9}`, reader.Options{Lottery: &megaMillions}, "the 5+1 balls")
}

func TestAPartThatUnderstatesItsSizeIsDamaged(t *testing.T) {
	book := cleanBook(t)
	archive, err := zip.NewReader(strings.NewReader(book), int64(len(book)))
	must(t, err)
	var out bytes.Buffer
	packer := zip.NewWriter(&out)
	for _, part := range archive.File {
		if part.Name == drawsPart {
			part.UncompressedSize64 = 10
		}
		must(t, packer.Copy(part))
	}
	must(t, packer.Close())
	wantRefusal(t, out.String(), reader.Options{}, "damaged")
}

func TestAReadStopsWhenItsCallerHasGone(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, file := range []string{clean, forms["aligned"], forms["JSON nested"], cleanBook(t)} {
		if _, _, err := reader.Read(ctx, "draws", []byte(file), reader.Options{}); !errors.Is(err, context.Canceled) {
			t.Errorf("%.20q gives %v", file, err)
		}
	}
}
