package results_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/baize/baize/internal/lottery/results"
)

// describe writes a lottery's eras and calendar on one line.
func describe(lottery results.Lottery) string {
	var parts []string
	for _, era := range lottery.Eras {
		text := fmt.Sprintf("%s %d/%d", era.From, era.White.Drawn, era.White.Balls)
		switch special := era.Special; {
		case special.SameDrum:
			text += fmt.Sprintf("+%d", special.Drawn)
		case special.Drawn > 0:
			text += fmt.Sprintf("+%d/%d-%d", special.Drawn, special.Lowest(), special.Highest())
		}
		parts = append(parts, text)
	}
	if from := lottery.Calendar.From; from != "" {
		parts = append(parts, "checked from "+string(from))
	}
	for _, day := range lottery.Calendar.Days {
		parts = append(parts, strings.TrimSpace(fmt.Sprintf("%dx%.3s %s %s", max(day.Draws, 1), day.Day, day.From, day.Until)))
	}
	for _, moved := range lottery.Calendar.Moved {
		parts = append(parts, fmt.Sprintf("%s>%s", moved.From, moved.To))
	}
	return strings.Join(parts, "; ")
}

func TestTheBuiltInLotteries(t *testing.T) {
	want := map[string]string{
		"canada649":    "1982-06-12 6/49+1; 1xSat; 1xWed 1985-09-11",
		"eurojackpot":  "2012-03-23 5/50+2/1-8; 2014-10-10 5/50+2/1-10; 2022-03-25 5/50+2/1-12; 1xFri; 1xTue 2022-03-29",
		"euromillions": "2004-02-13 5/50+2/1-9; 2011-05-10 5/50+2/1-11; 2016-09-27 5/50+2/1-12; 1xFri; 1xTue 2011-05-10",
		"lotto6aus49":  "1955-10-09 6/49; 1991-12-07 6/49+1/0-9; checked from 2000-12-06; 1xWed; 1xSat",
		"megamillions": "2002-05-17 5/52+1/1-52; 2005-06-24 5/56+1/1-46; 2013-10-22 5/75+1/1-15; 2017-10-31 5/70+1/1-25; 2025-04-08 5/70+1/1-24; 1xTue; 1xFri",
		"megasena":     "1996-03-11 6/60",
		"powerball": "1992-04-22 5/45+1/1-45; 1997-11-05 5/49+1/1-42; 2002-10-09 5/53+1/1-42; 2005-08-31 5/55+1/1-42; " +
			"2009-01-07 5/59+1/1-39; 2012-01-18 5/59+1/1-35; 2015-10-07 5/69+1/1-26; 1xWed; 1xSat; 1xMon 2021-08-23",
		"uklotto": "1994-11-19 6/49+1; 2015-10-10 6/59+1; 1xSat; 1xWed 1997-02-05; 2xWed 2026-06-10; 2xSat 2026-06-10; " +
			"1997-09-06>1997-09-07; 1999-12-25>1999-12-24; 2002-12-25>2002-12-24; 2004-12-25>2004-12-24",
	}
	got := map[string]string{}
	for _, lottery := range results.BuiltIn() {
		got[lottery.Name] = describe(lottery)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestALotterysJSONIsItsFile(t *testing.T) {
	for _, lottery := range results.BuiltIn() {
		text, err := json.Marshal(lottery)
		if err != nil {
			t.Fatal(err)
		}
		again, err := results.Define(text)
		if diff := cmp.Diff(lottery, again); err != nil || diff != "" {
			t.Errorf("%s: error %v, %s", lottery.Name, err, diff)
		}
	}
}

const clubLottery = `{"name": "club", "title": "Tirage d'été", "dates": "day-first", "known_by": ["tirage"], "words": {"white": "main"},
"eras": [{"from": "2020-01-03", "white": {"drawn": 5, "balls": 30}, "special": {"drawn": 1, "same_drum": true}},
{"from": "2022-01-07", "white": {"drawn": 6, "balls": 40}, "special": {"drawn": 2, "balls": 9}}],
"calendar": {"from": "2020-02-07", "days": [{"day": "Friday", "from": "2020-01-01", "until": "2030-01-01", "draws": 2}],
"moved": [{"from": "2020-12-25", "to": "2020-12-24"}, {"from": "2021-01-01"}]}}`

func TestAMistakeIsToldByItsField(t *testing.T) {
	for _, c := range []struct{ right, wrong, want string }{
		{`"club"`, `"My Club"`, "name: must be"},
		{`"club"`, `"house"`, `name: "house" is kept`},
		{`"Tirage d'été"`, `" "`, "title: is needed"},
		{`"main"`, `"a\nb"`, "words.white: must be one line"},
		{`"day-first"`, `"dmy"`, "dates: must be day-first or"},
		{`"tirage"`, `"t"`, "known_by[0]: is too short"},
		{`["tirage"]`, `"tirage"`, "known_by: must be a list"},
		{`"2020-01-03"`, `"2020-02-30"`, "eras[0].from: must be a date"},
		{`"2022-01-07"`, `"2019-01-07"`, "eras[1].from: must be later"},
		{`"drawn": 6`, `"drawn": 0`, "eras[1].white.drawn: must be from 1"},
		{`"drawn": 6`, `"drawn": "6"`, "eras[1].white.drawn: must be a whole number"},
		{`"drawn": 6`, `"drawn": 6.5`, "eras[1].white.drawn: must be a whole number"},
		{`"drawn": 6`, `"draws": 6`, "eras[1].white.draws: a lottery's file has no such field"},
		{`"drawn": 6,`, `"drawn": 6`, "line 3, in eras[1].white"},
		{`"balls": 40`, `"balls": 6`, "eras[1].white.balls: must be more"},
		{`"balls": 40`, `"balls": 40, "same_drum": true`, "eras[1].white.same_drum: belongs"},
		{`"balls": 9`, `"balls": 1000`, "eras[1].special.balls: must be more"},
		{`"drawn": 1,`, `"drawn": 26,`, "eras[0].special.drawn: must be from 1"},
		{`"drawn": 1,`, `"drawn": 1, "balls": 9,`, "eras[0].special.balls: is that of the white"},
		{`"2020-02-07"`, `"2020"`, "calendar.from: must be a date"},
		{`"Friday"`, `"Fri"`, "calendar.days[0].day: must be a weekday"},
		{`"2030-01-01"`, `"2019-01-01"`, "calendar.days[0].until: is before"},
		{`"draws": 2`, `"draws": 301`, "calendar.days[0].draws: must be from 1"},
		{`"2020-12-25"`, `"2020-12-26"`, "calendar.moved[0].from: the calendar has no draw"},
		{`"2020-12-24"`, `"2020-12-25"`, "calendar.moved[0].to: is the date"},
		{`"2021-01-01"`, `"2020-12-25"`, "calendar.moved[1].from: 2020-12-25 is moved twice"},
		{`"days": [`, `"days": [` + strings.Repeat(`{"day": "Monday"},`, 500), "calendar: may have 500"},
		{clubLottery, `{"name": "a", "title": "A"}`, "eras: must list"},
		{clubLottery, `[]`, "the whole file: must be an object"},
		{clubLottery, ``, "line 1, in the whole file"},
	} {
		_, err := results.Define([]byte(strings.Replace(clubLottery, c.right, c.wrong, 1)))
		if err == nil || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("want %q, got %v", c.want, err)
		}
	}
}

func TestALotterysFileLoadsAsEditorsSaveIt(t *testing.T) {
	path := filepath.Join(t.TempDir(), "club.json")
	for _, saved := range []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		text, err := saved.NewEncoder().Bytes([]byte(clubLottery))
		if err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, text, 0o600); err != nil {
			t.Fatal(err)
		}
		all, err := results.Load([]string{path})
		if club, _ := all.Named("club"); err != nil || club.Title != "Tirage d'été" {
			t.Errorf("%v: got %+v, error %v", saved, club, err)
		}
	}
	_, err := results.Load([]string{path, path})
	wantText(t, fmt.Sprint(err), path, `there is already a lottery called "club"`)
}

func TestAListOfLotteriesIsToldFromOne(t *testing.T) {
	if _, err := results.Define([]byte(`{"items":[{"name":"club"}]}`)); err == nil || !strings.Contains(err.Error(), "just one of its items") {
		t.Errorf("got %v", err)
	}
}
