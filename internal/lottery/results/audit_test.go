package results_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/baize/baize/internal/lottery/results"
)

func TestTheTextNamesPowerballsRedBallAndEveryTie(t *testing.T) {
	draw := results.Draw{Date: "2024-01-03", White: []int{1, 2, 3, 4, 5}, Specials: []int{6}}
	var text strings.Builder
	audit(powerball, draw).Write(&text)
	wantText(t, text.String(), "red, 1 of 26", "4 (0x, tied); also 0x: 5, 7, 8,")
}

func TestAGapIsFoundThoughAnotherFileFillsIt(t *testing.T) {
	draws := fair(megaMillions, "2024-01-02", 6)
	report := results.Audit(megaMillions, []results.File{
		file("gap.csv", draws[4], draws[1], draws[3]), file("whole.csv", draws...),
	})
	wantFindings(t, report, "missing 2024-01-09")
	wantText(t, report.Findings[0].Detail, "gap.csv", "Tuesday")
	wantDraws(t, report, 6)
}

func TestPowerballIsDrawnOnMondaysOnlyFromAugust2021(t *testing.T) {
	report := audit(powerball,
		draw("2021-08-14", 1, 2, 3, 4, 5, 6), draw("2021-08-16", 7, 8, 9, 10, 11, 12), draw("2021-08-18", 13, 14, 15, 16, 17, 18),
		draw("2021-08-21", 19, 20, 21, 22, 23, 24), draw("2021-08-25", 25, 26, 27, 28, 29, 1))
	wantFindings(t, report, "off_calendar 2021-08-16", "missing 2021-08-23")
	wantDraws(t, report, 5)
}

func TestTheFirstFileIsCountedInAConflict(t *testing.T) {
	report := results.Audit(megaMillions, []results.File{
		file("a.csv", draw("2024-01-02", 1, 2, 3, 4, 5, 6)), file("b.csv", draw("2024-01-02", 1, 2, 3, 4, 5, 9)),
	})
	wantFindings(t, report, "conflict 2024-01-02")
	wantText(t, report.Findings[0].Detail, "a.csv has 1 2 3 4 5 + 6", "b.csv has 1 2 3 4 5 + 9")
	if counts := report.Eras[0].Mega.Counts; counts[5] != 1 || counts[8] != 0 {
		t.Errorf("want mega 6 alone to be counted, got %v", counts)
	}
}

func TestTwoRowsForOneDateInOneFile(t *testing.T) {
	first, other := draw("2024-01-02", 1, 2, 3, 4, 5, 6), draw("2024-01-02", 1, 2, 3, 4, 7, 6)
	first.Source, other.Source = "ny.csv", "tx.csv"

	report := audit(megaMillions, first, first)
	wantFindings(t, report)
	wantDraws(t, report, 1)

	report = audit(megaMillions, first, other)
	wantFindings(t, report, "conflict 2024-01-02")
	wantText(t, report.Findings[0].Detail, "ny.csv has", "tx.csv has")
	wantDraws(t, report, 1)
}

func TestAnyOtherLotteryMayDrawTwiceADay(t *testing.T) {
	lottery := pools(2, 40, 1, 10)
	noon, night := draw("2024-01-02", 1, 2, 3), draw("2024-01-02", 4, 5, 6)
	both := file("both.csv", noon, night, noon, draw("2024-03-01", 7, 8, 9))

	report := results.Audit(lottery, []results.File{both, file("nights.csv", night)})
	wantFindings(t, report)
	wantDraws(t, report, 3)

	report = results.Audit(lottery, []results.File{both, file("wrong.csv", noon, draw("2024-01-02", 4, 5, 7))})
	wantFindings(t, report, "conflict 2024-01-02")
	wantDraws(t, report, 3)
}

func TestImpossibleDrawsAreLeftOut(t *testing.T) {
	for fault, balls := range map[string][]int{
		"white 71 is outside":    {1, 2, 3, 4, 71, 6},
		"white 0 is outside":     {0, 2, 3, 4, 5, 6},
		"mega 25 is outside":     {1, 2, 3, 4, 5, 25},
		"white 4 is drawn twice": {1, 2, 3, 4, 4, 6},
		"4 white balls":          {1, 2, 3, 4, 6},
	} {
		report := audit(megaMillions, draw("2025-04-04", 1, 2, 3, 4, 70, 25), draw("2025-04-08", balls...))
		wantFindings(t, report, "out_of_range 2025-04-08")
		wantText(t, report.Findings[0].Detail, fault)
		wantDraws(t, report, 1)
	}
}

func TestAnotherFileStandsInForAnImpossibleDraw(t *testing.T) {
	report := results.Audit(megaMillions, []results.File{
		file("a.csv", draw("2024-01-02", 1, 2, 3, 4, 95, 6)), file("b.csv", draw("2024-01-02", 1, 2, 3, 4, 59, 6)),
	})
	wantFindings(t, report, "out_of_range 2024-01-02", "conflict 2024-01-02")
	wantDraws(t, report, 1)
}

func TestDrawsBeforeTheFirstEraAreOneFinding(t *testing.T) {
	report := audit(megaMillions,
		draw("2002-05-14", 1, 2, 3, 4, 5, 6), draw("1999-01-01", 1, 2, 3, 4, 5, 6), draw("2002-05-17", 1, 2, 3, 4, 5, 6))
	wantFindings(t, report, "before_first_era 1999-01-01")
	wantText(t, report.Findings[0].Detail, "2 draws", "2002-05-14")
	wantDraws(t, report, 1)
}

func TestAHouseDrawsManyTimesADay(t *testing.T) {
	draws := fair(house, "2026-01-01", 41)
	draws[40].Era = "unheard-of"
	report := audit(house, draws...)
	wantFindings(t, report, "out_of_range 2026-01-01")
	if id := report.Findings[0].Draw; id != "d40" {
		t.Errorf("the finding names draw %q, want d40", id)
	}
	for i, era := range house.Eras {
		if got := report.Eras[i]; got.Name != era.Name || got.Draws != 20 || got.From != "2026-01-01" {
			t.Errorf("want 20 draws of %s from 2026-01-01, got %+v", era.Name, got)
		}
	}
}

func threeSmallDraws() results.Report {
	return audit(pools(2, 6, 0, 0),
		results.Draw{Date: "2024-01-03", White: []int{2, 5}},
		results.Draw{Date: "2024-01-01", White: []int{3, 5}},
		results.Draw{Date: "2024-01-02", White: []int{1, 5}})
}

func TestAnEraIsSummarised(t *testing.T) {
	// Pearson's statistic is 6, and (N-1)/(N-k) is 5/4.
	want := []results.EraReport{{From: "2024-01-01", To: "2024-01-03", Draws: 3, White: results.PoolReport{
		Balls: 6, Lowest: 1, Drawn: 2, Counts: []int{1, 1, 1, 0, 3, 0}, Expected: 1, Band: results.Band{Low: 0, High: 3}, Chi2: 7.5, P: 0.18603,
		Most: []results.Called{
			{Ball: 5, Count: 3}, {Ball: 1, Count: 1, Tied: true}, {Ball: 2, Count: 1, Tied: true}, {Ball: 3, Count: 1, Tied: true}, {Ball: 4, Count: 0, Tied: true},
		},
		Least: []results.Called{
			{Ball: 4, Count: 0, Tied: true}, {Ball: 6, Count: 0, Tied: true}, {Ball: 1, Count: 1, Tied: true}, {Ball: 2, Count: 1, Tied: true}, {Ball: 3, Count: 1, Tied: true},
		},
		LastSeen: []results.LastSeen{
			{Ball: 1, DrawsAgo: 1, Date: "2024-01-02"}, {Ball: 2, DrawsAgo: 0, Date: "2024-01-03"}, {Ball: 3, DrawsAgo: 2, Date: "2024-01-01"},
			{Ball: 4, DrawsAgo: 3, Never: true}, {Ball: 5, DrawsAgo: 0, Date: "2024-01-03"}, {Ball: 6, DrawsAgo: 3, Never: true},
		},
	}}}
	if diff := cmp.Diff(want, threeSmallDraws().Eras, closeEnough); diff != "" {
		t.Error(diff)
	}
}

func TestTheReportReads(t *testing.T) {
	var text strings.Builder
	threeSmallDraws().Write(&text)
	wantText(t, text.String(), "3 draws in 1 era", "too few draws", "5 (3x), 1 (1x, tied)", "4 (never drawn)", "3 (2 draws ago, 2024-01-01)", "No findings.")

	text.Reset()
	audit(megaMillions, slices.Delete(fair(megaMillions, "2024-01-02", 3), 1, 2)...).Write(&text)
	wantText(t, text.String(), "Mega Millions: 2 draws", "mega, 1 of 25", "1 finding:", "2024-01-05 missing: a.csv")
}

func TestEveryReportIsPlainJSON(t *testing.T) {
	wholePool := pools(3, 3, 1, 1)
	for _, report := range []results.Report{
		results.Audit(megaMillions, nil), audit(megaMillions), audit(house, fair(house, "2026-01-01", 1)...),
		audit(wholePool, fair(wholePool, "2024-01-01", 50)...), threeSmallDraws(),
	} {
		wantFindings(t, report)
		text, err := json.Marshal(report)
		if err != nil || strings.Contains(string(text), "null") {
			t.Errorf("got %s, error %v", text, err)
		}
	}
}

func TestALaterFileGivesTheSpecialBallThatTheFirstLeavesOut(t *testing.T) {
	whole := draw("2024-01-05", 1, 2, 3, 4, 5, 6)
	bare := whole
	bare.Specials = nil
	files := []results.File{file("a.csv", bare), file("b.csv", whole)}
	for _, lottery := range []results.Lottery{megaMillions, pools(5, 70, 1, 25)} {
		checker, err := results.NewChecker(lottery, "1 2 3 4 5", "6")
		if err != nil {
			t.Fatal(err)
		}
		checker.AddCounted(results.Count(lottery, files))
		if got := checker.Finish(); got.Draws != 1 || got.Items[0].SpecialMatches != 1 || got.Disputed != nil {
			t.Errorf("%s: the ticket gives %+v", lottery.Name, got)
		}
		if report := results.Audit(lottery, files); report.Draws != 1 || report.LeftOut != 0 || report.Eras[0].Mega == nil {
			t.Errorf("%s: the audit counts %d draws, leaves out %d, and has the special balls %v", lottery.Name, report.Draws, report.LeftOut, report.Eras[0].Mega)
		}
	}
}
