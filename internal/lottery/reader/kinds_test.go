package reader_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/baize/baize/internal/lottery/reader"
	"github.com/baize/baize/internal/lottery/results"
	"github.com/baize/baize/internal/sheet"
)

func TestHeadingsNeedNotBeKnown(t *testing.T) {
	for _, c := range []struct {
		name, given, last string
		notes             []string
	}{
		{"hash-headings.csv", "megamillions", "2024-01-19 5 16 27 38 49 + 11", nil},
		{"unknown-special.tsv", "megamillions", "2024-01-19 5 16 27 38 49 + 11", nil},
		{"numbered-headings.csv", "6/40+1", "2024-01-20 5 16 17 28 33 39 + 11", nil},
		{"l1-l2.csv", "euromillions", "2024-01-19 5 16 27 38 49 + 2 11", nil},
		{"bn.csv", "uklotto", "2024-01-20 5 16 27 38 49 50 + 11", nil},
		{"day-date-month-year.csv", "uklotto", "2024-01-20 5 16 27 38 49 50 + 11", nil},
		{"zusatzzahl.txt", "lotto6aus49", "1991-11-30 5 16 27 38 42 49", []string{"left out column 8"}},
		{"no-superzahl.csv", "lotto6aus49", "2024-01-20 5 16 27 38 42 49", []string{"no Superzahl ball"}},
		{"working-sheet.xlsx", "6/49", "2024-01-19 5 16 27 38 42 49", []string{"left out column 8"}},
		{"late-accent.csv", "euromillions", "2019-09-24", nil},
	} {
		file, err := read(sample(t, c.name), as(t, c.given))
		if err != nil {
			t.Errorf("%s: %v", c.name, err)
			continue
		}
		wantNotes(t, file, c.notes...)
		last, report := file.Draws[len(file.Draws)-1], results.Audit(file.Lottery, []results.File{file})
		if got := string(last.Date) + " " + last.Numbers(); !strings.HasPrefix(got, c.last) || len(report.Findings) > 0 || report.Draws != 2 && report.Draws != 60 {
			t.Errorf("%s ends with %s, and has %d draws and the findings %v", c.name, got, report.Draws, report.Findings)
		}
	}
}

// history makes 60 fair draws on Tuesdays and Fridays. It writes each with a function of its number, its date and its balls as drawn.
func history(pool string, write func(n int, date time.Time, white, special []int) string) (text string, want []string) {
	lottery, _ := results.ParsePool(pool)
	era, random := lottery.Eras[0], rand.New(rand.NewPCG(1, 2))
	for n := range 60 {
		drum := func(p results.Pool) (balls []int) {
			for _, i := range random.Perm(p.Balls) {
				balls = append(balls, i+p.Lowest())
			}
			return balls
		}
		date, white := time.Date(2024, time.January, 2+n/2*7+n%2*3, 0, 0, 0, 0, time.UTC), drum(era.White)
		special := drum(era.Special)[:era.Special.Drawn]
		if era.Special.SameDrum {
			special = white[era.White.Drawn:][:era.Special.Drawn]
		}
		white = white[:era.White.Drawn]
		text += write(n+1, date, white, special) + "\n"
		want = append(want, fmt.Sprint(results.DateOf(date), " ", sorted(white), " ", sorted(special)))
	}
	return text, want
}

func sorted(balls []int) []int { return slices.Sorted(slices.Values(balls)) }

func TestContentDecidesTheColumns(t *testing.T) {
	// In a form, the letters between braces stand for the parts of a draw.
	for _, c := range []struct{ pool, header, form string }{
		{"5/50+2/12", "Päivä,Kierros,a,b,c,d,e,t1,t2", "{iso},{n},{w},{s}"},
		{"5/50+2/12", "Päivä,t1,t2,a,b,c,d,e", "{iso},{s},{w}"},
		{"5/50+2/12", "", "{n},{iso},{s},{w}"},
		{"5/50+2/12", "日付,本数字,ボーナス", "{iso},{w-},{s-}"},
		{"5/70+1/25", "When,I,II,III,IV,V,Golden,Faktor", "{iso},{w},{s},{times}"},
		{"5/70+1/25", "", "{iso},{n},{w},{s},{times}"},
		{"5/70+1/25", "Tarih,1. Top,2. Top,3. Top,4. Top,5. Top,Artı", "{dots},{w},{s}"},
		{"6/45+2", "Draw,Date,1,2,3,4,5,6,S1,S2,Div 1 winners", "{n},{dots},{w},{s},{times}"},
		{"6/49+1", "Nr,Rok,Miesiąc,Dzień,L1,L2,L3,L4,L5,L6,Dod", "{n},{ymd},{w},{s}"},
		{"6/49+1", "", "{iso},{s},{sorted}"},
		{"6/49+1", "Date,P1,P2,P3,P4,P5,P6,PB,O1,O2,O3,O4,O5,O6", "{iso},{w},{s},{sorted}"},
		{"6/49", "Date,B1,B2,B3,B4,B5,B6,Odd,Even,Sum", "{iso},{w},{times},{times},150"},
		{"6/49", "Day,Date,Month,Year,1st,2nd,3rd,4th,5th,6th", "{parts},{w}"},
		{"6/49", "B1,B2,B3,B4,B5,B6,Held", "{w},{iso}"},
		{"20/80", "", "{n},{dots},{w}"},
	} {
		text, want := history(c.pool, func(n int, date time.Time, white, special []int) string {
			list := func(balls []int, between string) string {
				return strings.ReplaceAll(strings.Trim(fmt.Sprint(balls), "[]"), " ", between)
			}
			return strings.NewReplacer("{n}", fmt.Sprint(n), "{iso}", date.Format(time.DateOnly), "{dots}", date.Format("02.01.2006"), "{ymd}", date.Format("2006,1,2"),
				"{parts}", date.Format("Mon,2,Jan,2006"), "{w}", list(white, ","), "{w-}", list(white, "-"), "{sorted}", list(sorted(white), ","),
				"{s}", list(special, ","), "{s-}", list(special, "-"), "{times}", fmt.Sprint(2+n*n%4)).Replace(c.form)
		})
		t.Run(c.header+c.form, func(t *testing.T) { wantDraws(t, c.header+"\n"+text, as(t, c.pool), c.pool, want...) })
	}
}

// wantQuestion checks the cause and the flag, and gives the options that the proposal comes to.
func wantQuestion(t *testing.T, text string, o reader.Options, cause, flag string) reader.Options {
	t.Helper()
	_, err := read(text, o)
	question, asked := errors.AsType[*sheet.QuestionError](err)
	if !asked || !strings.Contains(question.Excerpt.Cause, cause) || strings.Contains(question.Excerpt.Cause, "--") || !strings.Contains(err.Error(), flag) {
		t.Fatalf("got %v, want a question about %q that names %s", err, cause, flag)
	}
	p := question.Excerpt.Proposal
	if p.Lottery != "" {
		o = as(t, p.Lottery)
	}
	o.Columns, o.Dates, o.Sheet, o.Game, o.Skip = p.Columns, results.DateOrder(p.Dates), p.Sheet, p.Game, p.Skip
	return o
}

func TestDoubtIsAQuestionThatItsProposalSettles(t *testing.T) {
	const first, second = "2024-01-16 [3 14 25 36 41 47] []", "2024-01-19 [5 16 27 38 42 49] []"
	const rows, others = "2024-01-16,3 14 25 36 41 47\n2024-01-19,5 16 27 38 42 49\n", "2024-01-16,1 9 12 20 33 40\n2024-01-19,2 7 19 30 44 48\n"
	tabOf := func(name, rows string) tab {
		cells := [][]any{{"Date", "Numbers"}}
		for line := range strings.Lines(rows) {
			cells = append(cells, []any{line[:10], line[11:]})
		}
		return tab{name, cells}
	}
	for _, c := range []struct{ text, cause, flag string }{
		{"Date,Numbers,When\n2024-01-16,3 14 25 36 41 47,Evening\n2024-01-16,1 9 12 20 33 40,Midday\n2024-01-19,5 16 27 38 42 49,Evening", `"When" names several games`, `--game "Evening"`},
		{"Mega 6/45,2024-01-15,1 9 12 20 33 40\nSuper 6/49,2024-01-16,3 14 25 36 41 47\nSuper 6/49,2024-01-19,5 16 27 38 42 49", "several games", `--game "Super 6/49"`},
		{"Date,Numbers\n" + rows + "\nDate,Second draw\n" + others, "line 5: a second table", "--skip 5-7"},
		{workbook(t, tabOf("Results", rows), tabOf("My tickets", others)), `"My tickets"`, `--sheet "Results"`},
		{"Date,First,Second\n2024-01-16,3 14 25 36 41 47,1 9 12 20 33 40\n2024-01-19,5 16 27 38 42 49,2 7 19 30 44 48", `"First", or in "Second"`, "--columns"},
	} {
		wantDraws(t, c.text, wantQuestion(t, c.text, as(t, "6/49"), c.cause, c.flag), "6/49", first, second)
	}
	games := sample(t, "two-games.csv")
	wantDraws(t, games, wantQuestion(t, games, as(t, "6/49"), `"Game"`, "--game"), "6/49", "2024-01-16 [5 16 27 38 42 49] []", "2024-01-18 [2 7 19 30 44 48] []")
	const unsure = "Date,Numbers,Mega Ball\n05/01/2024,1 2 3 4 5,6\n"
	wantDraws(t, unsure, wantQuestion(t, unsure, reader.Options{}, "day and month", "--dates"), "megamillions", "2024-01-05 [1 2 3 4 5] [6]")
}

// South Africa's PowerBall draws 5 of 50 and 1 of 20 on the days of Mega Millions.
func TestALooseFitIsAskedAbout(t *testing.T) {
	text, _ := history("5/50+1/20", func(_ int, date time.Time, white, special []int) string {
		return date.Format(time.DateOnly) + "," + strings.Trim(fmt.Sprint(white), "[]") + fmt.Sprint(",", special[0])
	})
	wantQuestion(t, text, reader.Options{}, "fits Mega Millions only loosely", "--lottery")
	wantQuestion(t, strings.Join(strings.SplitAfter(text, "\n")[:8], ""), reader.Options{}, "only loosely", "--lottery")
	wantQuestion(t, "Date,Numbers,PowerBall\n"+text, reader.Options{}, "not on that lottery's days", "--lottery")
}

func TestSwappedDatesAreOneFinding(t *testing.T) {
	file, err := read(sample(t, "swapped-iso.csv"), as(t, "euromillions"))
	must(t, err)
	if report := results.Audit(file.Lottery, []results.File{file}); len(report.Findings) != 1 || report.Findings[0].Kind != results.KindSwapped || report.Draws != 16 {
		t.Errorf("%d draws have the findings %+v", report.Draws, report.Findings)
	}
}

func TestWorkbooksOfOtherMakes(t *testing.T) {
	book := workbook(t, tab{"Draws", cleanCells("2024-01-09", "2024-01-12", "2024-01-16")}, tab{"Old", cleanCells("2023-01-03", "2023-01-06", "2023-01-10")})
	book = edited(t, book, "xl/workbook.xml", strings.NewReplacer(`name="Old"`, `name="Old" state="hidden"`).Replace)
	wantNotes(t, wantDraws(t, book, reader.Options{}, "megamillions", cleanDraws...), `the hidden sheet "Old" is left out`)
	withMacros := edited(t, book, "[Content_Types].xml", strings.NewReplacer("openxmlformats-officedocument.spreadsheetml.sheet.main", "ms-excel.sheet.macroEnabled.main").Replace)
	wantDraws(t, renamed(t, withMacros, "xl/styles.xml", "xl/vbaProject.bin"), reader.Options{}, "megamillions", cleanDraws...)
	book = edited(t, book, "_rels/.rels", strings.NewReplacer("workbook.xml", "workbook2.xml").Replace)
	wantDraws(t, renamed(t, book, "workbook.xml", "workbook2.xml", "sharedStrings", "strings"), reader.Options{}, "megamillions", cleanDraws...)
}

func TestLowNumbersUnderAnUnknownHeadingAreNotTakenForTheBonus(t *testing.T) {
	text := "Date,A1,A2,A3,A4,A5,A6,Odd\n2024-01-13,5,16,27,38,49,50,3\n2024-01-17,4,15,26,37,48,52,2\n2024-01-20,7,13,21,35,44,58,4\n"
	_, _, err := reader.Read(t.Context(), "draws.csv", []byte(text), as(t, "uklotto"))
	if _, asked := errors.AsType[*sheet.QuestionError](err); !asked || !strings.Contains(err.Error(), `"Odd" has only low numbers`) {
		t.Errorf("got %v, want a question about the last column", err)
	}
}
