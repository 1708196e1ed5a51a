package results_test

import (
	"encoding/json"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/baize/baize/games/gametest"
	"github.com/baize/baize/internal/lottery/reader"
	"github.com/baize/baize/internal/lottery/results"
)

func auditPublished(t *testing.T, names ...string) results.Report {
	t.Helper()
	files := make([]results.File, len(names))
	for i, name := range names {
		var err error
		files[i], _, err = reader.Read(t.Context(), name, gametest.ReadReference(t, "lotto/"+name), reader.Options{})
		if err != nil {
			t.Fatal(err)
		}
	}
	return results.Audit(files[0].Lottery, files)
}

func TestStatisticsMatchSciPy(t *testing.T) {
	type pool struct {
		Counts  []int
		Chi2, P float64
	}
	type era struct {
		From        results.Date
		Draws       int
		White, Mega pool
	}
	var expected map[string][]era
	if err := json.Unmarshal(gametest.ReadReference(t, "lotto/expected.json"), &expected); err != nil || len(expected) == 0 {
		t.Fatalf("no expected figures: %v", err)
	}
	for name, want := range expected {
		var got []era
		for _, e := range auditPublished(t, name).Eras {
			got = append(got, era{e.From, e.Draws, pool{e.White.Counts, e.White.Chi2, e.White.P}, pool{e.Mega.Counts, e.Mega.Chi2, e.Mega.P}})
		}
		if diff := cmp.Diff(want, got, closeEnough); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestNewYorksMegaMillionsFaultsAreFound(t *testing.T) {
	report := auditPublished(t, "mm-ny.csv", "mm-tx.csv", "mm-ca.txt")
	wantFindings(t, report,
		"missing 2007-12-25", "missing 2009-12-25", "conflict 2011-09-23", "missing 2013-10-18", "conflict 2022-05-10")
	for _, finding := range report.Findings {
		wantText(t, finding.Detail, "mm-ny.csv")
	}
	wantText(t, report.Findings[0].Detail, "The gap follows 2007-12-21 (mm-ny.csv line ")
	wantText(t, report.Findings[2].Detail, "mm-tx.csv", "mm-ca.txt", " 31 ", " 21 ")
	wantText(t, report.Findings[4].Detail, "+ 6;", "mm-tx.csv", "+ 9.")
}

func TestNewYorksPowerballGapsAreFound(t *testing.T) {
	wantFindings(t, auditPublished(t, "pb-ny.csv"), "missing 2014-06-28", "missing 2017-06-10", "missing 2021-04-28",
		"missing 2022-03-12", "missing 2022-04-09", "missing 2022-11-07")
}

func TestTexasAndCaliforniaAreClean(t *testing.T) {
	wantFindings(t, auditPublished(t, "mm-tx.csv"))
	wantFindings(t, auditPublished(t, "mm-ca.txt"))
}

func TestTheWorldsFilesMatchASeparateParse(t *testing.T) {
	type era struct {
		From           results.Date
		Draws          int
		White, Special []int
	}
	type history struct {
		Lottery     string
		Eras        []era
		OffCalendar []results.Date `json:"off_calendar"`
		Missing     []results.Date
	}
	var expected map[string]history
	if err := json.Unmarshal(gametest.ReadReference(t, "lotto/world/expected.json"), &expected); err != nil || len(expected) == 0 {
		t.Fatalf("no expected figures: %v", err)
	}
	for name, want := range expected {
		lottery, _ := results.BuiltIn().Named(want.Lottery)
		file, _, err := reader.Read(t.Context(), name, gametest.ReadReference(t, "lotto/world/"+name), reader.Options{Lottery: &lottery})
		if err != nil || file.Notes != nil {
			t.Errorf("%s has the notes %q: %v", name, file.Notes, err)
			continue
		}
		report := results.Audit(lottery, []results.File{file})
		// The separate parse counts the copies of a last result, and an audit counts that result once.
		if last, era := file.Draws[len(file.Draws)-1], &want.Eras[len(want.Eras)-1]; name == "eurojackpot.csv" {
			const copies = 10
			era.Draws -= copies
			for _, ball := range last.White {
				era.White[ball-1] -= copies
			}
			for _, ball := range last.Specials {
				era.Special[ball-1] -= copies
			}
		}
		got := history{Lottery: report.Lottery, OffCalendar: []results.Date{}, Missing: []results.Date{}}
		for _, e := range report.Eras {
			special := []int{}
			if e.Mega != nil {
				special = e.Mega.Counts
			}
			got.Eras = append(got.Eras, era{e.From, e.Draws, e.White.Counts, special})
		}
		for _, finding := range report.Findings {
			switch finding.Kind {
			case results.KindOffCalendar:
				got.OffCalendar = append(got.OffCalendar, finding.Date)
			case results.KindMissing:
				got.Missing = append(got.Missing, finding.Date)
			}
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}
