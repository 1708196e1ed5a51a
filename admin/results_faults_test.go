package admin_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/baize/baize/admin"
	"github.com/baize/baize/internal/lottery/results"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/web"
)

func (a archive) check(white, specials string) results.Checked {
	return ht.As[results.Checked](a.Get("/draws/check?lottery=" + a.lottery + "&white=" + white + "&specials=" + specials).Want(200))
}

func TestATicketCheckTellsOfADisputedResult(t *testing.T) {
	t.Parallel()
	a := openArchive(t, "megamillions")
	a.add("one", "2022-05-06,16 21 33 52 70,10\n2022-05-10,15 19 20 61 70,6\n")
	a.add("two", "2022-05-10,15 19 20 61 70,9\n")
	for _, special := range []string{"9", "6"} {
		got := a.check("15,19,20,61,70", special)
		if len(got.Disputed) != 1 || got.Draws != 2 || fmt.Sprint(got.Disputed[0].Date, got.Disputed[0].Specials, got.Disputed[0].Source) != "2022-05-10[9]two" {
			t.Errorf("with the mega ball %s: got %+v", special, got)
		}
	}
	a.equal(len(a.check("16,21,33,52,70", "10").Disputed), 0)

	a.correct(`"date":"2022-05-10","white":[15,19,20,61,70],"specials":[9]`).Want(200)
	a.equal(len(a.check("15,19,20,61,70", "9").Disputed), 0)
	export := a.Get("/admin/draws.csv?lottery=megamillions").Want(200).Body
	a.equal([]int{strings.Count(export, ",70,9,"), strings.Count(export, ",corrected,"), strings.Count(export, ",replaced,")}, []int{1, 1, 1})
}

// saturdays writes so many different draws of six balls, a week apart from a date on.
func saturdays(from string, count int) (file string) {
	for i := range count {
		file += fmt.Sprintf("%s,%d %d %d 40 41 42\n", results.DateOf(results.Date(from).Time().AddDate(0, 0, 7*i)), 1+i%13, 14+i/13%13, 27+i/169)
	}
	return file
}

func TestCopiesOfOneResultCountOnce(t *testing.T) {
	t.Parallel()
	a := openArchive(t, "megasena")
	a.add("stale", saturdays("2024-01-06", 3)+"2024-01-27,5 15 25 35 45 55\n2024-02-03,5 15 25 35 45 55\n2024-02-10,5 15 25 35 45 55\n2024-02-17,5 15 25 35 45 55\n")
	stats, checked := a.stats(), a.check("5,15,25,35,45,55", "")
	a.equal([]int{stats.Draws, stats.Copies, stats.Eras[0].White.Counts[54], checked.Tiers[0].Draws, checked.Copies}, []int{4, 3, 1, 1, 3})
}

func TestAnUploadIsOneActThatNamesItsFile(t *testing.T) {
	t.Parallel()
	a := openArchive(t, "lotto6aus49")
	a.equal(a.add("long.csv", saturdays("1960-01-02", 2100)).Added, 2100)
	a.add("long.csv", saturdays("2010-01-02", 2))
	a.house.Advance(time.Second)
	var got []string
	for _, act := range ht.As[web.List[admin.Act]](a.Get("/admin/acts").Want(200)).Items {
		got = append(got, act.Type+" "+act.Import.Title+" "+act.Import.Source)
	}
	a.equal(got, []string{"imported Lotto 6aus49 long.csv", "imported Lotto 6aus49 long.csv"})
}

func TestAResultWithoutItsSpecialBallIsCompletedLater(t *testing.T) {
	t.Parallel()
	a := openArchive(t, "lotto6aus49")
	const short = "2024-01-17,3 14 25 36 41 47\n2024-01-20,5 16 27 38 42 49\n"
	a.add("short", short)
	a.equal(len(a.add("whole", "2024-01-17,3 14 25 36 41 47,0\n").Conflicts), 0)
	a.equal(a.add("short", short).Added, 0)
	a.wantDraws("", "2024-01-20 [5 16 27 38 42 49] [] short", "2024-01-17 [3 14 25 36 41 47] [0] whole, replaced [3 14 25 36 41 47] []")
	a.wantFindings()
	a.equal(a.stats().Eras[0].Mega.Counts[0], 1)
}

func TestAnImportInDoubtIsAQuestionAndLogsNothing(t *testing.T) {
	t.Parallel()
	a := openArchive(t, "euromillions")
	const swapped = "date,balls\n2023-03-01,1 2 3 4 5 6 7\n2023-06-01,1 2 3 4 6 6 7\n2023-10-01,1 2 3 4 7 6 7\n2023-01-13,1 2 3 4 8 6 7\n2023-03-02,1 2 3 4 9 6 7\n2023-07-02,1 2 3 4 10 6 7\n"
	var problem web.Problem
	if err := json.Unmarshal([]byte(a.Post("/admin/imports?lottery=euromillions", swapped).Want(422).Body), &problem); err != nil || problem.Question == nil {
		t.Fatalf("got %+v, %v", problem, err)
	}
	q := problem.Question
	a.equal(fmt.Sprint(q.Headings, q.Roles, len(q.Rows), q.Rows[0].LeftOut, " ", q.Proposal.Dates), "[date balls] [date white] 7 true day-first")
	a.wantDraws("")
	imported := a.add("a.csv", swapped, "&dates=day-first&skip=7")
	a.equal(fmt.Sprint(imported.Added, " ", imported.From, " ", imported.To), "5 2023-01-03 2023-02-03")
}

func (a archive) equal(got, want any) {
	a.t.Helper()
	a.same([]string{fmt.Sprint(got)}, []string{fmt.Sprint(want)})
}
