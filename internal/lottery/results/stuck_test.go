package results_test

import (
	"slices"
	"testing"

	"github.com/baize/baize/internal/lottery/results"
)

func copyResult(draws []results.Draw, from int, to ...int) {
	for _, i := range to {
		draws[i].White, draws[i].Specials = draws[from].White, draws[from].Specials
	}
}

func TestOneResultOverManyDatesIsOneFindingAndNoBias(t *testing.T) {
	draws := fair(euroMillions, "2016-09-27", 200)
	for i := 140; i < 200; i++ {
		copyResult(draws, 140, i)
	}
	report := audit(euroMillions, draws...)
	wantFindings(t, report, "repeated "+string(draws[140].Date))
	wantText(t, report.Findings[0].Detail, "60 dates", draws[140].Numbers(), "a.csv line 141", "a.csv line 200")
	if until := report.Findings[0].Until; until != draws[199].Date {
		t.Errorf("it runs until %s, want %s", until, draws[199].Date)
	}
	wantDraws(t, report, 141)
	if report.Copies != 59 {
		t.Errorf("%d copies are left out, want 59", report.Copies)
	}
}

func TestCopiesNeedNotBeNeighbours(t *testing.T) {
	for _, copies := range [][]int{{12, 14, 16}, {50, 90, 170}} {
		draws := fair(ukLotto, "2026-06-10", 200)
		copyResult(draws, 10, copies...)
		report := audit(ukLotto, draws...)
		wantFindings(t, report, "repeated "+string(draws[10].Date))
		wantText(t, report.Findings[0].Detail, "4 dates")
	}
}

func TestASmallPoolNeedsALongerRun(t *testing.T) {
	small := pools(3, 10, 0, 0)
	draws := fair(small, "2020-01-01", 200)
	copyResult(draws, 50, 51, 52)
	wantFindings(t, audit(small, draws...))
	copyResult(draws, 50, 53, 54)
	wantFindings(t, audit(small, draws...), "repeated "+string(draws[50].Date))
}

func TestACycleOfResultsListsTen(t *testing.T) {
	draws := fair(megaMillions, "2017-10-31", 400)
	for i := range draws {
		copyResult(draws, i%50, i)
	}
	findings := audit(megaMillions, draws...).Findings
	if len(findings) != 10 {
		t.Fatalf("want ten findings, got %+v", findings)
	}
	wantText(t, findings[0].Detail, "8 dates", "50 such results")
}

func TestACopyOfTheDrawBeforeIsToldInEveryEraOfEveryBuiltInLottery(t *testing.T) {
	for _, lottery := range results.BuiltIn() {
		for _, era := range lottery.Eras {
			draws := fair(lottery, era.From, 3000)
			copyResult(draws, 0, 1)
			isTheCopy := func(f results.Finding) bool { return f.Kind == results.KindRepeated && f.Date == draws[1].Date }
			if findings := audit(lottery, draws...).Findings; !slices.ContainsFunc(findings, isTheCopy) {
				t.Errorf("%s from %s: got %+v", lottery.Name, era.From, findings)
			}
		}
	}
}
