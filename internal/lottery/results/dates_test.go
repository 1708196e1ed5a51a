package results_test

import (
	"slices"
	"testing"
	"time"

	"github.com/baize/baize/internal/lottery/results"
)

func TestAMovedDrawIsDueOnItsNewDate(t *testing.T) {
	draws := fair(ukLotto, "1999-12-22", 3)
	wantFindings(t, audit(ukLotto, draws...))
	draws[1].Date = "1999-12-25"
	wantFindings(t, audit(ukLotto, draws...), "missing 1999-12-24", "off_calendar 1999-12-25")
}

func TestADateWithTwoDraws(t *testing.T) {
	draws := fair(ukLotto, "2026-06-06", 5)
	report := audit(ukLotto, draws...)
	wantFindings(t, report)
	wantDraws(t, report, 5)

	draws[2].Date = draws[3].Date
	report = audit(ukLotto, draws...)
	wantFindings(t, report, "missing 2026-06-10", "conflict 2026-06-13")
	wantText(t, report.Findings[0].Detail, "1 of this Wednesday's 2 draws")
	wantDraws(t, report, 4)
}

func TestADrawDayEndsAndADrawIsCancelled(t *testing.T) {
	lottery := pools(6, 49, 0, 0)
	lottery.Calendar = results.Calendar{
		Days:  []results.DrawDay{{Day: "Monday", Until: "2024-01-15"}, {Day: "Friday"}},
		Moved: []results.MovedDraw{{From: "2024-01-12"}},
	}
	wantFindings(t, audit(lottery, on(lottery, "2024-01-01", "2024-01-29")...),
		"missing 2024-01-05", "missing 2024-01-08", "missing 2024-01-15", "missing 2024-01-19", "missing 2024-01-26", "off_calendar 2024-01-29")
}

func TestAWithdrawnDrawIsNotMissing(t *testing.T) {
	draws := fair(ukLotto, "2026-06-03", 8)
	history := file("a.csv", draws[0], draws[2], draws[6], draws[7])
	history.Withdrawn = []results.Date{"2026-06-06", "2026-06-10", "2026-06-13"}
	wantFindings(t, results.Audit(ukLotto, []results.File{history}), "missing 2026-06-13")
}

func TestAGapAcrossTheCalendarsStartIsMissingFromThere(t *testing.T) {
	wantFindings(t, audit(germanLotto, on(germanLotto, "2000-12-02", "2000-12-13")...), "missing 2000-12-06", "missing 2000-12-09")
}

func TestAMistypedYearIsOneFindingEvenByTheLongestCalendar(t *testing.T) {
	lottery := pools(6, 49, 0, 0)
	for year := range 500 {
		from := results.DateOf(time.Date(2000+year, 1, 1, 0, 0, 0, 0, time.UTC))
		lottery.Calendar.Days = append(lottery.Calendar.Days, results.DrawDay{Day: "Friday", From: from})
	}
	report := audit(lottery, on(lottery, "2024-01-05", "2024-01-19", "9999-12-31")...)
	wantFindings(t, report, "missing 2024-01-12", "missing 2024-01-26")
	if until := report.Findings[1].Until; until != "9999-12-24" {
		t.Errorf("the gap runs until %s", until)
	}
}

func TestManyGapsGiveAFindingEachOnceAThousandDatesAreListed(t *testing.T) {
	var dates []results.Date
	for year := range 300 {
		dates = append(dates, results.DateOf(results.Date("2026-01-02").Time().AddDate(0, 0, 364*year)))
	}
	// A gap has 103 draw days, so nine are listed in full.
	if got, want := len(audit(megaMillions, on(megaMillions, dates...)...).Findings), 9*103+290; got != want {
		t.Errorf("%d findings, want %d", got, want)
	}
}

func on(lottery results.Lottery, dates ...results.Date) []results.Draw {
	draws := make([]results.Draw, len(dates))
	for i, date := range dates {
		draws[i] = results.Draw{Date: date, Line: i + 1}
	}
	return drawFairly(seeded(1), lottery, draws)
}

// quickening has one draw a week, then two, then three, and none for the twelve days around New Year.
func quickening() []results.Draw {
	var dates []results.Date
	for day := results.Date("2000-02-01").Time(); day.Year() < 2006; day = day.AddDate(0, 0, 1) {
		days := []time.Weekday{time.Saturday, time.Tuesday, time.Thursday}[:1+(day.Year()-2000)/2]
		if slices.Contains(days, day.Weekday()) && day.YearDay() > 3 && day.YearDay() < 357 {
			dates = append(dates, results.DateOf(day))
		}
	}
	return on(megaSena, dates...)
}

func TestAChangeOfRhythmAndAHolidayAreNoHoles(t *testing.T) {
	wantFindings(t, audit(megaSena, quickening()...))
}

func TestLongHolesAreFoundWhereTheCalendarIsNotKnown(t *testing.T) {
	report := audit(megaSena, slices.DeleteFunc(quickening(), func(d results.Draw) bool {
		return d.Date > "2000-06-03" && d.Date < "2000-08-05" || d.Date > "2000-08-19" && d.Date < "2000-10-07" || d.Date > "2005-03-01" && d.Date < "2005-03-29"
	})...)
	wantFindings(t, report, "hole 2000-06-04", "hole 2000-08-20", "hole 2005-03-02")
	wantText(t, report.Findings[0].Detail, "between 2000-06-03 (a.csv line 18) and 2000-08-05", "7 days apart")
	if until := report.Findings[0].Until; until != "2000-08-04" {
		t.Errorf("the hole runs until %s", until)
	}
}
