package results_test

import (
	"strings"
	"testing"

	"github.com/baize/baize/internal/lottery/results"
)

func textOf(report results.Report) string {
	var text strings.Builder
	report.Write(&text)
	return text.String()
}

func TestAReportOnPartOfAFileSaysSoFirst(t *testing.T) {
	part := file("part.csv", drawFairly(seeded(1), pools(5, 68, 1, 25), schedule(megaMillions, "2017-10-31", 150))...)
	part.Unread = results.Unread{Count: 3, Rows: []results.UnreadRow{{Source: "part.csv", Line: 7, Cause: "x is not a ball"}}}
	report := results.Audit(megaMillions, []results.File{file("whole.csv", part.Draws...), part})
	wantFindings(t, report, "unread", "bias")
	wantText(t, report.Findings[0].Detail, "part.csv", "150 draws were read", "3 more rows", "line 7: x is not a ball")
	want := "This report is on only part of the results: 3 rows could not be read.\n  part.csv line 7: x is not a ball\n  and 2 more\n"
	if text := textOf(report); !strings.HasPrefix(text, want) {
		t.Errorf("want a start of %q, got:\n%s", want, text)
	}
}

func TestTheTextSaysHowManyDrawsAreLeftOut(t *testing.T) {
	counted := draw("2002-05-17", 1, 2, 3, 4, 5, 6)
	report := audit(megaMillions, draw("1999-01-01", 1, 2, 3, 4, 5, 6), counted, counted,
		draw("2002-05-17", 1, 2, 3, 4, 5, 7), draw("2002-05-21", 1, 2, 3, 4, 99, 6))
	wantText(t, textOf(report), "Mega Millions: 1 draw in 1 era\n3 more draws were left out")
}

func TestTheTextSaysWhereMissingDrawsWereNotChecked(t *testing.T) {
	wantText(t, textOf(audit(germanLotto, fair(germanLotto, "2000-12-01", 8)...)),
		"Superzahl, 1 of 10 numbered from 0", "Missing draws were not checked from 2000-12-01 to 2000-12-05", "No findings.")
	text := textOf(audit(ukLotto, fair(ukLotto, "2020-01-01", 8)...))
	wantText(t, text, "main, 6 of 59", "bonus, 1 of 59 from the same drum")
	if strings.Contains(text, "not checked") {
		t.Errorf("the calendar is known, but the report says:\n%s", text)
	}
}

func TestADownloadOfAThousandRowsIsAPortalsPage(t *testing.T) {
	draws := fair(powerball, "2015-10-07", 1001)
	wantFindings(t, audit(powerball, draws...))
	wantFindings(t, audit(powerball, draws[:999]...))

	page := file("page.csv", draws[:1000]...)
	report := results.Audit(powerball, []results.File{page})
	wantFindings(t, report, "truncated 2015-10-07")
	wantText(t, report.Findings[0].Detail, "page.csv", "$limit", string(draws[999].Date))

	page.Stored = true
	wantFindings(t, results.Audit(powerball, []results.File{page}))
}
