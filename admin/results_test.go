package admin_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/lottery"
	"github.com/baize/baize/internal/lottery/results"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/projections"
)

// archive is a house's results of one lottery, as an admin reaches them.
type archive struct {
	ht.Caller
	t       *testing.T
	house   *ht.House
	lottery string
}

func openArchive(t *testing.T, name string) archive {
	h, as := serve(t)
	h.Advance(300 * 24 * time.Hour)
	a := archive{as(keys.Admin), t, h, name}
	a.URL += web.Prefix
	return a
}

func (a archive) add(source, file string, query ...string) lottery.Imported {
	a.t.Helper()
	return ht.As[lottery.Imported](a.Post("/admin/imports?lottery="+a.lottery+"&source="+source+strings.Join(query, ""), file).Want(200))
}

func (a archive) correct(fields string, headers ...string) ht.Reply {
	return a.Post("/admin/results/correct", `{"lottery":"`+a.lottery+`","reason":"the publisher says so",`+fields+`}`, headers...)
}

func (a archive) stats() results.Report {
	return ht.As[results.Report](a.Get("/draws/stats?lottery=" + a.lottery).Want(200))
}

func (a archive) wantFindings(want ...string) {
	a.t.Helper()
	var got []string
	for _, f := range a.stats().Findings {
		got = append(got, f.Kind+" "+string(f.Date))
	}
	a.same(got, want)
}

func (a archive) wantDraws(query string, want ...string) {
	a.t.Helper()
	var got []string
	for _, d := range ht.As[web.List[projections.Draw]](a.Get("/draws?lottery=" + a.lottery + query).Want(200)).Items {
		text := fmt.Sprint(d.Date, " ", d.White, d.Specials, " ", d.Source)
		for _, other := range d.Others {
			text += fmt.Sprint(", ", other.Standing, " ", other.White, other.Specials)
		}
		got = append(got, text)
	}
	a.same(got, want)
}

func (a archive) same(got, want []string) {
	a.t.Helper()
	if got, want := strings.Join(got, "\n"), strings.Join(want, "\n"); got != want {
		a.t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

const stars = "date,n1,n2,n3,n4,n5,Star 1,Star 2\n"

func disputedArchive(t *testing.T) archive {
	a := openArchive(t, "euromillions")
	a.add("one", stars+"2016-09-23,1,2,3,4,5,1,11\n2016-09-27,6,7,8,9,10,2,12\n2016-09-29,11,12,13,14,15,3,4\n2016-10-04,16,17,18,19,20,5,6\n")
	a.add("two", stars+"2016-09-27,6,7,8,9,50,2,12\n")
	return a
}

func TestAPreviewSaysWhatAnImportThenDoes(t *testing.T) {
	t.Parallel()
	a := disputedArchive(t)
	file := stars + "2003-01-03,1,2,3,4,5,1,2\n2016-09-23,1,2,3,4,5,1,11\n2016-10-04,16,17,18,19,21,5,6\n2016-10-07,30,31,32,33,34,7,8\n"
	before := len(a.house.Events())
	preview := a.add("three", file, "&preview=true")
	if len(a.house.Events()) != before || !preview.Preview || preview.Added != 2 || preview.Known != 1 || preview.LeftOut != 1 || len(preview.Findings) != 3 {
		t.Errorf("the preview is %+v", preview)
	}
	a.same([]string{preview.Conflicts[0].Detail}, []string{"three, line 4, has 16 17 18 19 21 + 5 6, where one has 16 17 18 19 20 + 5 6."})
	preview.Preview = false
	a.same([]string{fmt.Sprint(a.add("three", file))}, []string{fmt.Sprint(preview)})
}

func TestStatisticsFollowCorrections(t *testing.T) {
	t.Parallel()
	a := disputedArchive(t)
	a.wantFindings("conflict 2016-09-27", "off_calendar 2016-09-29", "missing 2016-09-30")
	a.correct(`"date":"2016-09-27","white":[50,6,7,8,9],"specials":[12,2]`).Want(200)
	a.correct(`"date":"2016-09-29"`).Want(200)
	a.correct(`"date":"2016-09-30","white":[11,12,13,14,15],"specials":[3,4]`).Want(200)
	for rebuilt := range 2 {
		if rebuilt == 1 { // which takes imports and corrections in one batch
			a.house.Views.StartRebuild()
			ht.Await(t, "the rebuild", func() bool { return !a.house.Views.LastRebuild().Running })
		}
		a.wantFindings()
		a.wantDraws("&era=2016-09-27", "2016-10-04 [16 17 18 19 20] [5 6] one", "2016-09-30 [11 12 13 14 15] [3 4] staff",
			"2016-09-27 [6 7 8 9 50] [2 12] two, replaced [6 7 8 9 10] [2 12]")
		a.wantDraws("&state=void", "2016-09-29 [] [] staff, replaced [11 12 13 14 15] [3 4]")
		if counts := a.stats().Eras[1].White.Counts; counts[9] != 0 || counts[49] != 1 || counts[10] != 1 {
			t.Errorf("the counts are %v", counts)
		}
	}

	if again := a.add("one", stars+"2016-09-27,6,7,8,9,10,2,12\n"); again.Added != 0 || len(again.Conflicts) != 0 {
		t.Errorf("a replaced result, imported again, gives %+v", again)
	}
	a.add("late", stars+"2016-09-29,21,22,23,24,25,3,4\n")
	a.wantFindings("conflict 2016-09-29")
	a.correct(`"date":"2016-09-29"`).Want(200)
	a.correct(`"date":"2016-09-30"`).Want(200)
	a.wantFindings()
}

func TestACorrectionIsLoggedOnceAndOnlyIfItCanBeRight(t *testing.T) {
	t.Parallel()
	a := disputedArchive(t)
	const first = `"date":"2016-09-27","white":[6,7,8,9,50],"specials":[2,12]`
	a.correct(first, "Idempotency-Key", "a").Want(200)
	a.correct(first).Want(200)
	a.correct(`"date":"2016-09-27","white":[6,7,8,9,10],"specials":[2,12]`).Want(200)
	if late := ht.As[projections.Draw](a.correct(first, "Idempotency-Key", "a").Want(200)); late.White[4] != 10 {
		t.Errorf("a late retry undid the next correction: %+v", late)
	}
	for fields, cause := range map[string]string{
		`"date":"2016-09-23","white":[1,2,3,4,5],"specials":[1,12]`: "Lucky Star 12 is outside the pool of 1 to 11",
		`"date":"2016-09-23","white":[1,2,3,4,5]`:                   "0 Lucky Star balls",
		`"date":"2016-09-23","specials":[1,2]`:                      "0 main balls",
		`"date":"2016-09-23","draw":2`:                              "had one draw",
		`"date":"2016-09-25"`:                                       "Sunday",
		`"date":"2099-01-02"`:                                       "has not come yet",
		`"date":"2001-01-05"`:                                       "begins on 2004-02-13",
		`"date":"23/09/2016"`:                                       "must be a date",
	} {
		if reply := a.correct(fields); reply.Status < 400 || !strings.Contains(reply.Body, cause) {
			t.Errorf("%s gives %s", fields, reply.Body)
		}
	}
	a.lottery = "house"
	a.correct(`"date":"2016-09-27"`).WantProblem(422, "invalid_value")
	if acts := a.Get("/admin/acts").Body; strings.Count(acts, `"corrected"`) != 2 ||
		strings.Count(acts, `"result":{"lottery":"euromillions","title":"EuroMillions","date":"2016-09-27"}`) != 2 {
		t.Errorf("the acts are %s", acts)
	}
}

func TestADateMayHaveTwoDraws(t *testing.T) {
	t.Parallel()
	a := openArchive(t, "uklotto")
	const header = "date,n1,n2,n3,n4,n5,n6,bonus\n"
	a.add("one", header+"2026-06-10,1,2,3,4,5,6,7\n2026-06-10,11,12,13,14,15,16,17\n2026-06-13,21,22,23,24,25,26,27\n")
	a.wantFindings("missing 2026-06-13")
	a.add("two", header+"2026-06-10,11,12,13,14,15,59,17\n2026-06-13,31,32,33,34,35,36,37\n")
	a.wantFindings("conflict 2026-06-10")
	a.correct(`"date":"2026-06-13","white":[41,42,43,44,45,46],"specials":[47]`).WantProblem(422, "invalid_value")
	a.correct(`"date":"2026-06-13","white":[21,22,23,24,25,26],"specials":[27],"draw":2`).WantProblem(409, "already_counts")
	a.correct(`"date":"2026-06-10","white":[11,12,13,14,15,59],"specials":[17]`).Want(200)
	a.correct(`"date":"2026-06-13","draw":2`).Want(200)
	a.wantFindings()
	a.wantDraws("", "2026-06-13 [21 22 23 24 25 26] [27] one",
		"2026-06-10 [11 12 13 14 15 59] [17] two, replaced [11 12 13 14 15 16] [17]", "2026-06-10 [1 2 3 4 5 6] [7] one")

	checked := ht.As[results.Checked](a.Get("/draws/check?lottery=uklotto&white=1+2+3+7+11+59").Want(200))
	a.same([]string{fmt.Sprint(checked.Draws, checked.Tiers)}, []string{"3 [{{3 1} 1} {{2 0} 1}]"})
}

func TestABallMayBeZeroAndADrawOlderThan1970(t *testing.T) {
	t.Parallel()
	a := openArchive(t, "lotto6aus49")
	a.correct(`"date":"1955-10-09","white":[3,12,13,16,23,41]`).Want(200)
	a.correct(`"date":"1965-10-10","white":[1,2,3,4,5,6]`).Want(200)
	a.correct(`"date":"2024-01-13","white":[3,11,24,37,41,45],"specials":[0]`).Want(200)
	a.wantDraws("&from=1960-01-01&to=1969-01-01", "1965-10-10 [1 2 3 4 5 6] [] staff")
	a.wantDraws("&era=1991-12-07", "2024-01-13 [3 11 24 37 41 45] [0] staff")
	first := ht.As[results.Checked](a.Get("/draws/check?lottery=lotto6aus49&white=3,41,7,8,9,10&specials=0&limit=2").Want(200))
	rest := ht.As[results.Checked](a.Get("/draws/check?lottery=lotto6aus49&white=3,41,7,8,9,10&specials=0&cursor=" + first.Next).Want(200))
	a.same([]string{fmt.Sprint(first.Items, rest.Items)}, []string{
		"[{2024-01-13 [3 11 24 37 41 45] [0] {2 1}  } {1955-10-09 [3 12 13 16 23 41] [] {2 0}  }] [{1965-10-10 [1 2 3 4 5 6] [] {1 0}  }]"})
	for _, bad := range []string{"white=1,2,3", "white=1,2,3,4,5,50", "white=1,1,2,3,4,5", "white=1,2,3,4,5,six", "white=1,2,3,4,5,6&specials=10"} {
		a.Get("/draws/check?lottery=lotto6aus49&"+bad).WantProblem(422, "invalid_ticket")
	}
	a.Get("/draws/check?lottery=lotto6aus49&white=1,2,3,4,5,6&era=1").WantProblem(422, "invalid_parameter")
	if listed := ht.As[web.List[results.Lottery]](a.Get("/lotteries?with_results=true")).Items; len(listed) != 1 || listed[0].Name != a.lottery {
		t.Errorf("these have results: %v", listed)
	}
}

func TestTheExportMarksCorrectionsAndImportsAgain(t *testing.T) {
	t.Parallel()
	a := disputedArchive(t)
	a.correct(`"date":"2016-09-29"`).Want(200)
	a.correct(`"date":"2016-10-04","white":[16,17,18,19,21],"specials":[5,6]`).Want(200)
	export := a.Get("/admin/draws.csv?lottery=euromillions&era=2016-09-27").Want(200).Body
	a.same(strings.Split(export, "\n"), []string{
		"date,white_1,white_2,white_3,white_4,white_5,special_1,special_2,state,source,id,rules,closes_at,tickets_sold,jackpot,void_reason,standing,correction_reason",
		"2016-09-27,6,7,8,9,10,2,12,drawn,one,euromillions-2016-09-27,,,,,,counts,",
		"2016-09-27,6,7,8,9,50,2,12,drawn,two,euromillions-2016-09-27,,,,,,conflict,",
		"2016-09-29,11,12,13,14,15,3,4,drawn,one,euromillions-2016-09-29,,,,,,replaced,",
		"2016-09-29,,,,,,,,void,staff,euromillions-2016-09-29,,,,,,corrected,the publisher says so",
		"2016-10-04,16,17,18,19,20,5,6,drawn,one,euromillions-2016-10-04,,,,,,replaced,",
		"2016-10-04,16,17,18,19,21,5,6,drawn,staff,euromillions-2016-10-04,,,,,,corrected,the publisher says so", "",
	})
	if again := a.add("export", export); again.Added != 0 {
		t.Errorf("the export adds %+v", again)
	}
	other := openArchive(t, "")
	other.add("export", export)
	other.lottery = a.lottery
	other.wantDraws("", "2016-10-04 [16 17 18 19 21] [5 6] export", "2016-09-27 [6 7 8 9 10] [2 12] export, conflict [6 7 8 9 50] [2 12]")
}

func TestAnExportDoesNotLackTheDrawsThatStaffWithdrew(t *testing.T) {
	t.Parallel()
	a := openArchive(t, "uklotto")
	file := "date,n1,n2,n3,n4,n5,n6,bonus\n"
	for i, day := range []int{10, 10, 13, 13, 17, 17, 20, 20, 24, 24} {
		file += fmt.Sprintf("2026-06-%d,%d,%d,%d,%d,%d,%d,%d\n", day, i+1, i+11, i+21, i+31, i+41, 51+i%9, (i+1)%10+1)
	}
	a.add("one", file)
	a.correct(`"date":"2026-06-13"`).Want(200)
	a.correct(`"date":"2026-06-17","draw":1`).Want(200)
	a.correct(`"date":"2026-06-20","draw":2`).Want(200)
	export := a.Get("/admin/draws.csv?lottery=uklotto").Want(200).Body
	if found := a.add("export", export, "&preview=true").Findings; len(found) != 0 {
		t.Errorf("the export has the findings %+v", found)
	}
	undone := strings.ReplaceAll(export, "uklotto-2026-06-13,,,,,,corrected", "uklotto-2026-06-13,,,,,,replaced")
	if found := a.add("export", undone, "&preview=true").Findings; len(found) != 1 || found[0].Date != "2026-06-13" {
		t.Errorf("with a withdrawal replaced, it has the findings %+v", found)
	}
}
