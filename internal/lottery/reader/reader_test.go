package reader_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/baize/baize/games/gametest"
	"github.com/baize/baize/internal/lottery/reader"
	"github.com/baize/baize/internal/lottery/results"
	"github.com/baize/baize/internal/sheet"
)

// clean holds three made-up draws, on a Tuesday, a Friday and a Tuesday.
const clean = `Draw Date,Winning Numbers,Mega Ball,Multiplier
01/09/2024,03 14 25 36 47,08,02
01/12/2024,01 09 20 41 70,25,
01/16/2024,11 12 33 54 65,04,03
`

var cleanDraws = []string{"2024-01-09 [3 14 25 36 47] [8]", "2024-01-12 [1 9 20 41 70] [25]", "2024-01-16 [11 12 33 54 65] [4]"}

func read(text string, o reader.Options) (results.File, error) {
	file, _, err := reader.Read(context.Background(), "draws", []byte(text), o)
	return file, err
}

func wantDraws(t *testing.T, text string, o reader.Options, lottery string, want ...string) results.File {
	t.Helper()
	file, err := read(text, o)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, draw := range file.Draws {
		got = append(got, fmt.Sprint(draw.Date, " ", draw.White, " ", draw.Specials))
	}
	if diff := cmp.Diff(want, got); diff != "" || file.Lottery.Name != lottery {
		t.Errorf("the lottery is %s, want %s; draws:\n%s", file.Lottery.Name, lottery, diff)
	}
	return file
}

func wantRefusal(t *testing.T, text string, o reader.Options, wants ...string) {
	t.Helper()
	file, err := read(text, o)
	if err == nil {
		t.Fatalf("it was read, as %v with the notes %q", file.Draws, file.Notes)
	}
	for _, want := range wants {
		if !strings.Contains(err.Error(), want) {
			t.Errorf("%q is not in: %v", want, err)
		}
	}
}

func swap(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }

func dated(a, b, c string) string { return swap("01/09/2024", a, "01/12/2024", b, "01/16/2024", c) }

func encoded(e encoding.Encoding, text string) string {
	out, _ := e.NewEncoder().String(text)
	return out
}

// forms are the clean file as people might have it.
var forms = map[string]string{
	"clean":              clean,
	"tabs":               swap(",", "\t"),
	"semicolons":         swap(",", ";", " 14 25 36 ", ",14,25,36,"),
	"sep line":           "sep=|\r\n" + swap(",", "|"),
	"CR":                 swap("\n", "\r"),
	"BOM and CRLF":       "\ufeff" + swap("\n", "\r\n"),
	"UTF-16":             encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), clean),
	"Windows-1252":       encoded(charmap.Windows1252, "Résultats\n"+swap(" 14 ", "\u00a014–")),
	"titles and notes":   "Results, 1 to 3 of 3\nSaved,2024-02-01 10:11:12\n\n" + clean + ",,,\nTotal,3\nPick 5 from 1 to 70. Call 1-800-555-0100.\n",
	"repeated header":    swap("01/16", "Draw Date,Winning Numbers,Mega Ball,Multiplier\n01/16"),
	"header last":        clean[strings.Index(clean, "\n")+1:] + "Draw Date,Winning Numbers,Mega Ball,Multiplier\n",
	"no header":          clean[strings.Index(clean, "\n")+1:],
	"a stray quote":      swap(",02", `,"02`),
	"decimals":           swap(",08,", ",8.0,", ",25,", `,"25,00",`),
	"ISO":                dated("2024-01-09", "2024-01-12T23:00:00.000-05:00", "2024/1/16 11:00 PM"),
	"day first":          dated("09.01.2024", "12.01.2024", "16.01.2024"),
	"short years":        dated("1/9/24", "1/12/24", "1/16/24"),
	"written dates":      dated(`"Tuesday, January 9th, 2024"`, "12-Jan-24", "Tue. 16 Jan 2024"),
	"more written dates": dated("TUES 9TH OF JANUARY 2024 at 11:00 p.m. ET", "2024-Jan-12 (Fri)", "16JAN2024"),
	"dates as numbers":   dated("45300", "20240112", "1705363200000"),
	"columns reordered":  "MB,Jackpot,Ball 1,Ball 2,Ball 3,Ball 4,Ball 5,Day,Draw Number,Date\n8,\"$1,000\",47,3,14,25,36,Tue,1,2024-01-09\n25,,1,9,20,41,70,Fri,2,2024-01-12\n4,,11,12,33,54,65,Tue,3,2024-01-16",
	"three columns":      "Day,Month,Year,Numbers\n9,1,24,3-14-25-36-47-8\n12,Jan,2024,1-9-20-41-70 + 25\n16,1,2024,\"11, 12, 33, 54, 65, 4\"",
	"no header, parts":   "Mega Millions,1,9,2024,47,3,14,25,36,8,2\nMega Millions,1,12,2024,1,9,20,41,70,25,\nMega Millions,1,16,2024,11,12,33,54,65,4,3",
	"no header, extras":  "2024-01-09,Tue,2001,3,14,25,36,47,8,2\n2024-01-12,Fri,2002,1,9,20,41,70,25,2\n2024-01-16,Tue,2003,11,12,33,54,65,4,3",
	"unknown names":      "When,Bonus,A,B,C,D,E\n2024-01-09,8,3,14,25,36,47\n2024-01-12,25,1,9,20,41,70\n2024-01-16,4,11,12,33,54,65",
	"a later date":       swap("Multiplier", "Payment date", ",02\n", ",03/30/2024\n"),
	"merged heading":     "Date,Numbers,,,,,Mega\n2024-01-09,3,14,25,36,47,8\n2024-01-12,1,9,20,41,70,25\n2024-01-16,11,12,33,54,65,4",
	"double play":        "Date,Numbers (Double Play),Numbers\n2024-01-09,1 2 3 4 5 6,3 14 25 36 47 8\n2024-01-12,,1 9 20 41 70 25\n2024-01-16,,11 12 33 54 65 4",
	"labels":             "1/9/2024; 3,14,25,36,47; Mega Ball: 8\n1/12/2024; 1,9,20,41,70; Mega Ball: 25\n1/16/2024; 11,12,33,54,65; Mega Ball: 4",
	"typed":              "Tue Jan 9, 2024: 3 14 25 36 47 Mega Ball: 8 Megaplier: 2x\nFri Jan 12, 2024: 1 9 20 41 70 Mega Ball: 25\nTue Jan 16, 2024: 11 12 33 54 65 Mega Ball: 4",
	"aligned": `
#  Date               Plier  Numbers         Mega
-  -----------------  -----  --------------  ----
1  Tue. Jan 09, 2024  2       3 14 25 36 47     8
2  Fri. Jan 12, 2024          1  9 20 41 70    25
3  Tue. Jan 16, 2024  3      11 12 33 54 65     4`,
	"JSON nested": `{"count": 3, "data": {"results": [
		{"draw_date": "2024-01-09T00:00:00.000", "winning_numbers": "03 14 25 36 47", "mega_ball": "08"},
		{"mega_ball": 25, "multiplier": null, "winning_numbers": [1, 9, 20, 41, 70], "draw_date": "2024-01-12"},
		{"draw_date": "2024-01-16", "balls": {"white": [11, 12, 33, 54, 65], "mega": 4}, "prizes": [{"tier": 1}]}]}}`,
	"JSON lines": `{"d": "2024-01-09", "n": [3, 14, 25, 36, 47], "b": 8}
		{"b": 25, "d": "2024-01-12", "n": [1, 9, 20, 41, 70]}
		{"d": "2024-01-16", "n": [11, 12, 33, 54, 65], "b": 4}`,
	"JSON with remarks": "```json\n// Saved by hand\n" + `[["Date", "Numbers"], ["2024-01-09", [3, 14, 25, 36, 47, 8]],
		["2024-01-12", [1, 9, 20, 41, 70, 25]], ["2024-01-16", [11, 12, 33, 54, 65, 4]]]` + "\n```\n",
	"number formats": "1.0;9.0;2024.0;47;3;14;25;36;8\n1;12;2.024;1;9;2.0E+01;41;70;25\n1;16;2 024;11;12;33;54;65;4,00",
	"JSON by date":   `{"2024-01-09": [3, 14, 25, 36, 47, 8], "2024-01-12": "1 9 20 41 70 25", "2024-01-16": {"numbers": [11, 12, 33, 54, 65], "mega": 4}}`,
	"JSON of ball objects": `{"updated": "2024-02-01", "total": 3, "draws": [
		{"id": 1, "date": "2024-01-09", "balls": [{"number": 3}, {"number": 14}, {"number": 25}, {"number": 36}, {"number": 47}], "megaBall": 8},
		{"id": 2, "date": "2024-01-12", "balls": [{"number": 1}, {"number": 9}, {"number": 20}, {"number": 41}, {"number": 70}], "megaBall": 25},
		{"id": 3, "date": "2024-01-16", "balls": [{"number": 11}, {"number": 12}, {"number": 33}, {"number": 54}, {"number": 65}], "megaBall": 4}]}`,
	"JSON of a key for each ball": `[{"year": 2024, "month": 1, "day": 9, "n1": 3, "n2": 14, "n3": 25, "n4": 36, "n5": 47, "mb": 8},
		{"year": 2024, "month": 1, "day": 12, "n1": 1, "n2": 9, "n3": 20, "n4": 41, "n5": 70, "mb": 25},
		{"year": 2024, "month": 1, "day": 16, "n1": 11, "n2": 12, "n3": 33, "n4": 54, "n5": 65, "mb": 4}]`,
	"JSON of lines": `["2024-01-09 3 14 25 36 47 8", "2024-01-12 1 9 20 41 70 25", "2024-01-16 11 12 33 54 65 4"]`,
	"JSON with fields": `{"records": [{"id": "a", "fields": {"date": "2024-01-09", "numbers": "3 14 25 36 47", "mega": 8}, "createdTime": "2024-03-01T10:00:00Z"},
		{"id": "b", "fields": {"date": "2024-01-12", "numbers": "1 9 20 41 70", "mega": 25}, "createdTime": "2024-03-01T10:00:00Z"},
		{"id": "c", "fields": {"date": "2024-01-16", "numbers": "11 12 33 54 65", "mega": 4}, "createdTime": "2024-03-01T10:00:00Z"}]}`,
	"JSON beside its columns": `{"columns": ["Date", "Mega Ball", "Numbers"], "data": [["2024-01-09", 8, "3 14 25 36 47"], ["2024-01-12", 25, "1 9 20 41 70"], ["2024-01-16", 4, "11 12 33 54 65"]]}`,
	"JSON portal": `{"data": [
		["row-a", 0, 1700000000, "{ }", "2024-01-09T00:00:00", "08", "03 14 25 36 47"],
		["row-b", 0, 1700000000, null, "2024-01-12T00:00:00", "25", "01 09 20 41 70"],
		["row-c", 0, 1700000000, "{ }", "2024-01-16T00:00:00", "04", "11 12 33 54 65"]],
		"meta": {"view": {"name": "Results", "columns": [{"name": "sid"}, {"name": "position"}, {"name": "created_at"}, {"name": "meta"},
		{"name": "Draw Date"}, {"name": "Mega Ball"}, {"name": "Winning Numbers", "cachedContents": {"top": [{"item": "01 02 03 04 05"}]}}]}}}`,
}

func TestEveryFormGivesTheSameDraws(t *testing.T) {
	for name, text := range forms {
		t.Run(name, func(t *testing.T) { wantDraws(t, text, reader.Options{}, "megamillions", cleanDraws...) })
	}
}

func TestABrokenDrawFailsTheFileWhereverItStands(t *testing.T) {
	for _, c := range []struct{ row, cause string }{
		{"01/19/2024,03 14 25 36,08,02", "a draw has 5+1 balls"},
		{"01/19/2024,03 14 25 36 47,,02", "this row has 5"},
		{"01/19/2024,03 14 2S 36 47,08,02", "is not a ball"},
		{"01/19/2024,03 14 25 36 47,8.5,02", "is not a ball"},
		{"01/19/2024,03 14 25 36 47,-8,02", "is not a ball"},
		{"02/30/2024,03 14 25 36 47,08,02", "no such date"},
		{"soon,03 14 25 36 47,08,02", "is not a date"},
		{",03 14 25 36 47,08,02", "the date is missing"},
		{"01/19/2024,,,", "this row has 0"},
		{"01/19/2024,03", "this row has 1"},
		{"01/19/2", "is not a date"},
	} {
		for _, header := range []int{0, 1} {
			lines := strings.Split(strings.TrimSpace(clean), "\n")[1-header:]
			for at := header; at <= len(lines); at++ {
				text := strings.Join(slices.Insert(slices.Clone(lines), at, c.row), "\n")
				t.Run(fmt.Sprint(c.row, header, at), func(t *testing.T) {
					wantRefusal(t, text, reader.Options{}, fmt.Sprintf("draws, line %d: ", at+1), c.cause)
				})
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	const record = `{"date": "2024-01-09", "numbers": [3, 14, 25, 36, 47, 8]}`
	for _, c := range []struct{ name, text, want string }{
		{"empty", "", "no draws"},
		{"only a header", "Date,Numbers\n", "no draws"},
		{"binary", "\x89PNG\x00\x01\x02", "not a text file"},
		{"UTF-16, no BOM", encoded(unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), clean), "UTF-16 without a byte order mark"},
		{"no dates", "1,2,3,4,5,6\n", "line 1: no column holds dates"},
		{"an open quote", swap(",02", `,"02`, ",03\n", ",03\"\n"), "line 2: a quote opens"},
		{"an endless row", strings.Repeat(",", 2<<20), "longer than 1 MB"},
		{"moved cells", swap(",08,02", ",1,08,02"), "line 2: there are more numbers"},
		{"an aligned gap", strings.Replace(forms["aligned"], "    25", "", 1), "line 5: a draw has 5+1 balls"},
		{"mixed orders", clean + "19/01/2024,1 2 3 4 5,6,2\n", "line 5 has the day first, but the one on line 4"},
		{"year first", dated("24-01-09", "24-01-12", "24-01-16"), "a year of two digits"},
		{"two lotteries", forms["no header, parts"] + "\nPowerball,1,17,2024,1,2,3,4,5,6,2", "names several games"},
		{"JSON cut short", "[\n" + record + ",\n" + record[:30], "line 3: the JSON is broken"},
		{"JSON without balls", "[\n{\"date\": \"2024-01-05\"},\n" + record + "]", "line 2: a draw has 5+1 balls"},
		{"JSON without a date", "[\n" + record + ",\n{\"numbers\": [1, 2, 3, 4, 5, 6]}]", "line 3: the date is missing"},
		{"a long cell", swap(",08,", ",\x1b"+strings.Repeat("z", 9000)+","), `"\x1b` + strings.Repeat("z", 59) + `…" is not`},
	} {
		t.Run(c.name, func(t *testing.T) { wantRefusal(t, c.text, reader.Options{}, c.want) })
	}
}

func TestImpossibleDrawsAreKeptForTheAudit(t *testing.T) {
	wantDraws(t, "Date,Numbers,Mega Ball\n1999-01-05,7 7 0 99 120,88\n", reader.Options{}, "megamillions", "1999-01-05 [0 7 7 99 120] [88]")
}

func TestWhatIsPassedOverIsNoted(t *testing.T) {
	file := wantDraws(t, "Results\n\n"+clean+strings.Repeat("Play responsibly\n", 30), reader.Options{}, "megamillions", cleanDraws...)
	if len(file.Notes) != 21 || file.Notes[0] != `line 1: passed over "Results"` || file.Notes[20] != "and 11 more notes" {
		t.Errorf("the notes are %q", file.Notes)
	}
	if draw := file.Draws[0]; draw.Source != "draws" || draw.Line != 4 {
		t.Errorf("the first draw is from %s, line %d", draw.Source, draw.Line)
	}
}

func TestDayAndMonthAreNeverGuessed(t *testing.T) {
	const text = "Date,Numbers,Mega Ball\n01/02/2024,1 2 3 4 5,6\n"
	wantRefusal(t, text, reader.Options{}, "line 2", "2024-01-02 with --dates month-first", "2024-02-01 with --dates day-first")
	wantDraws(t, text, reader.Options{Dates: results.MonthFirst}, "megamillions", "2024-01-02 [1 2 3 4 5] [6]")
	wantDraws(t, text, reader.Options{Dates: results.DayFirst}, "megamillions", "2024-02-01 [1 2 3 4 5] [6]")
	wantDraws(t, strings.Replace(text, "Date", "Date (dd/mm/yyyy)", 1), reader.Options{}, "megamillions", "2024-02-01 [1 2 3 4 5] [6]")
	wantRefusal(t, clean, reader.Options{Dates: results.DayFirst}, "line 4: there is no such date, read day-first")
}

func TestWorkingOutTheLottery(t *testing.T) {
	const saturday, sunday = "2024-01-13,10 20 30 40 50 6\n", "2024-01-14,10 20 30 40 50 6\n"
	wantDraws(t, saturday, reader.Options{}, "powerball", "2024-01-13 [10 20 30 40 50] [6]")
	wantNotes(t, wantDraws(t, "POWERBALL\n"+saturday, reader.Options{}, "powerball", "2024-01-13 [10 20 30 40 50] [6]"), "passed over")
	wantDraws(t, sunday, reader.Options{Lottery: &powerball}, "powerball", "2024-01-14 [10 20 30 40 50] [6]")
	wantRefusal(t, sunday, reader.Options{}, "--lottery", "--pool")
	wantRefusal(t, "Mega Millions\n"+saturday, reader.Options{}, "--lottery")
	wantRefusal(t, "2024-01-13,1 2 3 4 5 16\n2024-01-17,7 8 9 10 11 22\n", reader.Options{}, "--pool")
	wantRefusal(t, clean, reader.Options{Lottery: &powerball}, "these are Mega Millions results")
}

func TestPools(t *testing.T) {
	for _, c := range []struct{ pool, text, want string }{
		{"6/49", "2024-01-13,6,5,4,3,2,1", "2024-01-13 [1 2 3 4 5 6] []"},
		{"6/49", "Date,Bonus,Numbers\n2024-01-13,7,6 5 4 3 2 1", "2024-01-13 [1 2 3 4 5 6] []"},
		{"5/50+2/12", "Date,Lucky Star 1,Lucky Star 2,Numbers\n2024-01-12,9,2,5 4 3 2 1", "2024-01-12 [1 2 3 4 5] [2 9]"},
		{"5/50+2/12", "2024-01-12 5 4 3 2 1 9 2", "2024-01-12 [1 2 3 4 5] [2 9]"},
		{"6/49+1", "2024-01-13,6,5,4,3,2,1,9", "2024-01-13 [1 2 3 4 5 6] [9]"},
		{"6/49+1/0-9", "2024-01-13,6,5,4,3,2,1,0", "2024-01-13 [1 2 3 4 5 6] [0]"},
		{"4/999", "2024-01-13,600,512,433,301", "2024-01-13 [301 433 512 600] []"},
		{"1/36", "2024-01-12,17", "2024-01-12 [17] []"},
	} {
		lottery, err := results.ParsePool(c.pool)
		if err != nil {
			t.Fatal(err)
		}
		wantDraws(t, c.text, reader.Options{Lottery: &lottery}, c.pool, c.want)
	}
	for text, want := range map[string]results.Pool{
		"6/49 + 2/12": {Drawn: 2, Balls: 12},
		"6/49+2/49":   {Drawn: 2, Balls: 49},
		"6/49+1":      {Drawn: 1, Balls: 49, SameDrum: true},
		"6/49+1/0-9":  {Drawn: 1, Balls: 10, FromZero: true},
	} {
		if diff := cmp.Diff([]results.Era{{White: results.Pool{Balls: 49, Drawn: 6}, Special: want}}, as(t, text).Lottery.Eras); diff != "" {
			t.Errorf("%s: %s", text, diff)
		}
	}
	for _, text := range []string{"", "6", "49/6", "6/6", "0/49", "6/49+", "5/50+0/12", "6/99999999999999999999", "6/49+43", "6/49+1/0-0", "6/49+1+1"} {
		if _, err := results.ParsePool(text); err == nil {
			t.Errorf("%q is taken for a pool", text)
		}
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func TestTheSizeLimit(t *testing.T) {
	data, err := sheet.Load(io.MultiReader(strings.NewReader(clean), endless{}))
	must(t, err)
	if _, _, err := reader.Read(t.Context(), "draws", data, reader.Options{}); !errors.Is(err, sheet.ErrTooLarge) {
		t.Errorf("an endless file gives %v", err)
	}
}

func TestRealFiles(t *testing.T) {
	for _, c := range []struct {
		name, lottery string
		draws, notes  int
	}{
		{"mm-ny.csv", "megamillions", 2492, 0},
		{"pb-ny.csv", "powerball", 1926, 0},
		{"mm-tx.csv", "megamillions", 2371, 0},
		{"mm-ca.txt", "megamillions", 706, 1},
		{"mm-ny-resaved.xlsx", "megamillions", 2210, 1},
	} {
		t.Run(c.name, func(t *testing.T) {
			file, _, err := reader.Read(t.Context(), c.name, gametest.ReadReference(t, "lotto/"+c.name), reader.Options{})
			if err != nil || file.Lottery.Name != c.lottery || len(file.Draws) != c.draws || len(file.Notes) != c.notes {
				t.Fatalf("%d draws of %q, with the notes %q: %v", len(file.Draws), file.Lottery.Name, file.Notes, err)
			}
			for _, draw := range file.Draws {
				i, _ := file.Lottery.EraOf(draw)
				if era := file.Lottery.Eras[i]; era.Fault(results.Words{}, draw) != "" || len(draw.Specials) != era.Special.Drawn || file.Lottery.Calendar.DrawsOn(draw.Date) == 0 {
					t.Errorf("%v cannot have been drawn", draw)
				}
			}
		})
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range forms {
		f.Add(text, false)
		f.Add(text[:len(text)/2], true)
	}
	f.Add(workbook(f, tab{"Draws", cleanCells("1/9/2024", "1/12/2024", "1/16/2024")}), false)
	sixes, _ := results.ParsePool("6/49")
	f.Fuzz(func(t *testing.T, text string, pool bool) {
		var o reader.Options
		if pool {
			o.Lottery = &sixes
		}
		wantDrawsOrASentence(t, text, o)
	})
}

var (
	megaMillions, _ = results.BuiltIn().Named("megamillions")
	powerball, _    = results.BuiltIn().Named("powerball")
)
