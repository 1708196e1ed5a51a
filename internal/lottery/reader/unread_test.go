package reader_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/baize/baize/internal/lottery/reader"
	"github.com/baize/baize/internal/lottery/results"
)

// as gives the options for a built-in lottery's name or a pool, or none for an empty text.
func as(t *testing.T, name string) reader.Options {
	t.Helper()
	if name == "" {
		return reader.Options{}
	}
	lottery, ok := results.BuiltIn().Named(name)
	if !ok {
		var err error
		lottery, err = results.ParsePool(name)
		must(t, err)
	}
	return reader.Options{Lottery: &lottery}
}

func wantNotes(t *testing.T, file results.File, wants ...string) {
	t.Helper()
	if !slices.EqualFunc(file.Notes, wants, strings.Contains) {
		t.Errorf("the notes are %q, want %q", file.Notes, wants)
	}
}

func sample(t *testing.T, name string) string {
	text, err := os.ReadFile("testdata/" + name)
	must(t, err)
	return string(text)
}

func TestSmallFiles(t *testing.T) {
	for _, c := range []struct {
		name, given, lottery string
		want                 []string
	}{
		{"padded-2.csv", "6/60", "6/60", []string{"2024-01-13 [3 11 24 37 45 58] []", "2024-01-20 [6 15 22 31 49 60] []"}},
		{"chance.csv", "5/49+1/10", "5/49+1/10", []string{"2024-01-13 [3 11 24 37 45] [7]", "2024-01-15 [6 15 22 31 49] [2]"}},
		{"supplementary.csv", "6/45+2/45", "6/45+2/45", []string{"2024-01-13 [3 11 24 37 41 45] [7 19]", "2024-01-20 [6 15 22 31 39 40] [2 28]"}},
		{"epoch-nested.json", "", "megamillions", []string{"2024-01-16 [3 14 25 36 47] [8]", "2024-01-19 [5 16 27 38 49] [11]"}},
		{"zero-ball.csv", "", "lotto6aus49", []string{"2024-01-13 [3 11 24 37 41 45] [0]", "2024-01-17 [6 15 22 31 39 40] [9]"}},
		{"short-rows.csv", "", "powerball", []string{"2012-01-11 [3 14 25 36 47] [8]", "2012-01-14 [5 16 27 38 49] [11]", "2012-01-18 [7 18 29 40 51] [12]"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			wantNotes(t, wantDraws(t, sample(t, c.name), as(t, c.given), c.lottery, c.want...))
		})
	}
	for _, c := range []struct {
		name, pool string
		draws      int
	}{{"padded-202.csv", "6/60", 202}, {"pool-grew.csv", "5/50+2/12", 300}} {
		if file, err := read(sample(t, c.name), as(t, c.pool)); err != nil || len(file.Draws) != c.draws || file.Notes != nil {
			t.Errorf("%s: %d draws, with the notes %q: %v", c.name, len(file.Draws), file.Notes, err)
		}
	}
	wantRefusal(t, sample(t, "no-dates.csv"), as(t, "6/45"), "line 1", "dates are needed")
}

func TestUnreadRowsAreAllCounted(t *testing.T) {
	text := clean + "soon,1 2 3 4 5,6\n" + strings.Repeat("01/19/2024,1 2 3 4,6\n", 24)
	wantRefusal(t, text, reader.Options{}, `draws, line 5: "soon" is not a date: "soon 1 2 3 4 5 6". 25 rows cannot be read`,
		"line 6: a draw has 5+1 balls, but this row has 4+1", "line 24", "lotto audit --partial")
	unread := wantDraws(t, text, reader.Options{Partial: true}, "megamillions", cleanDraws...).Unread
	if unread.Count != 25 || len(unread.Rows) != 20 {
		t.Fatalf("got %+v", unread)
	}
	if diff := cmp.Diff(results.UnreadRow{Source: "draws", Line: 5, Cause: `"soon" is not a date: "soon 1 2 3 4 5 6"`}, unread.Rows[0]); diff != "" {
		t.Error(diff)
	}
	wantRefusal(t, "Date,Numbers\nsoon,1 2 3 4 5 6\n", reader.Options{Partial: true}, "line 2")
}

func TestNoPartOfAFileVanishes(t *testing.T) {
	const list = `{"date": "2024-01-09", "numbers": [3, 14, 25, 36, 47, 8]}, {"date": "2024-01-12", "numbers": [1, 9, 20, 41, 70, 25]},
		{"date": "2024-01-16", "numbers": [11, 12, 33, 54, 65, 4]}`
	draws := tab{"Draws", cleanCells("2024-01-09", "2024-01-12", "2024-01-16")}
	for name, c := range map[string]struct {
		text   string
		unread int
	}{
		"many dates without balls": {strings.Repeat("2023-01-03,n/a,n/a\n", 450) + forms["no header"], 450},
		"a date with two balls":    {"01/05/2024,3 14,\n" + clean, 1},
		"two balls without a date": {clean + ",3 14,,\n", 1},
		"a row like a summary":     {forms["no header, parts"] + "\nMax,1,19,2024,,,", 1},
		"a sheet without dates":    {workbook(t, draws, tab{"Old", [][]any{{1, 12, 9, 14, 33, 2}, {5, 8, 9, 41, 60, 7}}}), 2},
		"a record of another form": {`[` + list + `, {"when": "2024-01-19", "x": {"y": {"z": [1, 2]}}}]`, 1},
		"a record under a number":  {`{"new": [` + list + `], "1001": {"date": "2024-01-05", "balls": null}}`, 1},
		"a draw in a text":         {`{"new": [` + list + `], "old": "2024-01-05 1 2 3 4 5 6"}`, 1},
	} {
		t.Run(name, func(t *testing.T) {
			wantRefusal(t, c.text, reader.Options{}, "--partial")
			if got := wantDraws(t, c.text, reader.Options{Partial: true}, "megamillions", cleanDraws...).Unread; got.Count != c.unread {
				t.Errorf("got %+v, want %d rows", got, c.unread)
			}
		})
	}
	first, others, _ := strings.Cut(list, "},")
	wantDraws(t, first+`, "later": [`+others+`]}`, reader.Options{}, "megamillions", cleanDraws[1], cleanDraws[2], cleanDraws[0])
}

func TestABallThatIsLeftOutIsNoted(t *testing.T) {
	const want = "1990-01-13 [1 2 3 4 5 6] []"
	wantNotes(t, wantDraws(t, "1990-01-13,1,2,3,4,5,6,40", as(t, "6/49"), "6/49", want), "left out column 8")
	wantNotes(t, wantDraws(t, "Date,Numbers\n1990-01-13,1 2 3 4 5 6 + 40", as(t, "6/49"), "6/49", want), "a special ball is left out")
	wantNotes(t, wantDraws(t, "Datum,Zahlen,Superzahl\n1990-01-13,1 2 3 4 5 6,4", reader.Options{}, "lotto6aus49", want), `left out "Superzahl"`)
	// The multiplier has taken the place of a lost ball.
	slid, err := read(strings.NewReplacer("38,", "", ",12\n", ",12,2\n").Replace(sample(t, "short-rows.csv")), reader.Options{})
	must(t, err)
	wantNotes(t, slid, "line 2: check that no ball is missing")
}
