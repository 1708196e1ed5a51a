package browsertest_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/baize/baize/api/browsertest"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/server/housetest"
)

const (
	starsHeader = "date,n1,n2,n3,n4,n5,s1,s2\n"
	// The draw of 9 January is missing.
	starsResults = starsHeader + "2024-01-02,3,14,25,36,47,2,8\n2024-01-05,3,14,25,40,41,2,9\n2024-01-12,5,6,7,8,9,10,11\n"
	bonusResults = "date,n1,n2,n3,n4,n5,n6,bonus\n2024-01-03,1,2,3,4,5,6,7\n2024-01-06,11,12,13,14,15,16,17\n"
)

func (d desk) admin() housetest.Caller {
	return housetest.Caller{T: d.t, URL: d.URL + "/api/v1", Token: d.token(keys.Admin, "support")}
}

func (d desk) importResults(lottery, source, text string) {
	d.t.Helper()
	d.admin().Post("/admin/imports?lottery="+lottery+"&source="+source, text).Want(http.StatusOK)
	d.House.Sync()
}

// choose picks from a list, whose popup is not part of the page.
func (d desk) choose(selector, value string) {
	d.t.Helper()
	d.Find(selector)
	browsertest.Eval[bool](d.Browser, fmt.Sprintf(`(list => (list.value = %q,
		["input", "change"].every(type => list.dispatchEvent(new Event(type, { bubbles: true })))))(document.querySelector(%q))`, value, selector))
}

func (d desk) wantBalls(selector, label string) {
	d.t.Helper()
	d.Until(fmt.Sprintf(`document.querySelector(%q)?.ariaLabel === %q`, selector+" .lotto-balls", label))
}

func TestHaveMyNumbersEverComeUp(t *testing.T) {
	d := desk{browsertest.Start(t), t}
	d.importResults("euromillions", "stars.csv", starsResults)
	d.importResults("uklotto", "bonus.csv", bonusResults)
	d.Visit("/draws?lottery=euromillions")
	d.fillIn("white", "47, 03-14.25;36"+kb.Tab+"8 and 2"+kb.Enter)
	d.wantIn(".lotto-answer", "Yes. They all came up together once, on Jan 2, 2024.", "3 draws")
	d.wantBalls(".lotto-matches tr:nth-child(2)", "3 matched, 14 matched, 25 matched, 40, 41, Lucky Star balls 2 matched, 9")
	lottoWantCount(d.Browser, ".lotto-ball.matched", 7+4)
	d.Look("draws-check")

	d.fillIn("white", "3 14 25 36 4O"+kb.Enter)
	d.wantIn(".lotto-check", "“4O” is not a ball's number.")
	d.ExpectError("422")
	d.fillIn("white", "3 14 25 36 99"+kb.Enter)
	d.wantIn(`.lotto-check [role="alert"]`, "99")
	lottoWantCount(d.Browser, ".lotto-matches", 0)

	d.press("uklotto")
	d.fillIn("white", "1 2 3 4 5 7"+kb.Enter)
	const closest = "No, never all together. The closest was 5 main balls and 1 bonus ball, once, on Jan 3, 2024."
	d.wantIn(".lotto-answer", closest)
	d.Visit(browsertest.Eval[string](d.Browser, "location.pathname + location.search"))
	d.wantIn(".lotto-answer", closest)
	d.wantBalls(".lotto-matches", "1 matched, 2 matched, 3 matched, 4 matched, 5 matched, 6, bonus ball 7 matched")
}

func TestAConflictAndAGapAreCorrected(t *testing.T) {
	d := desk{browsertest.Start(t), t}
	d.importResults("euromillions", "first.csv", starsResults)
	d.importResults("euromillions", "second.csv", starsHeader+"2024-01-05,3,14,25,40,42,2,9\n")
	d.SignIn()
	d.Visit("/admin/draws?lottery=euromillions")
	d.wantIn(".lotto-history", "Disputed by 3 14 25 40 42 + 2 9 (second.csv)")
	d.Click(".draws-findings " + lottoKey("correct-2024-01-05"))
	d.Click(`[name="counts"][value="1"]`)
	d.Look("lotto-correct")
	d.fillIn("reason", "<i>a misprint</i>"+kb.Enter)
	d.wantIn(".draws-outcome", "<i>a misprint</i>", "Replaces 3 14 25 40 41 + 2 9 (first.csv)")
	d.Until(`["Ball 41: 0 times", "Ball 42: 1 time"].every(count => document.querySelector(".draws-chart").textContent.includes(count))`)

	d.Click(".draws-findings " + lottoKey("correct-2024-01-09"))
	d.fillIn("white", "21 22 23 24 26 + 1 12")
	d.fillIn("reason", "from the newspaper"+kb.Enter)
	d.wantBalls(".draws-outcome", "21, 22, 23, 24, 26, Lucky Star balls 1, 12")
	d.WantText("No findings in 4 draws.")

	d.Click(".lotto-history " + lottoKey("correct-2024-01-09"))
	d.Click(`[name="counts"][value="none"]`)
	d.fillIn("reason", "called off"+kb.Enter)
	d.WantText("No findings in 3 draws.")
	d.wantNoMarkup()
	d.Look("lotto-corrected")
	d.Visit("/admin/acts")
	d.wantIn("tbody", "Corrected the EuroMillions result of Jan 9, 2024", "called off")
	d.Click(`tbody [href$="to=2024-01-09"]`)
	d.wantIn(".lotto-history", "No draw", "called off")

	d.Visit("/draws?lottery=euromillions")
	d.wantIn(".lotto-history tr:nth-child(2)", "No draw", "called off", "Replaces 21 22 23 24 26 + 1 12")
	d.wantIn(".lotto-history tr:nth-child(3)", "<i>a misprint</i>", "Replaces 3 14 25 40 41 + 2 9")
	d.Look("draws-corrected")

	d.Visit("/admin/sign-in")
	d.fillIn("token", d.token(keys.Auditor, "inspector")+kb.Enter)
	d.wantIn("#who", "auditor")
	d.Visit("/admin/draws?lottery=euromillions")
	d.wantIn(".lotto-history", "called off")
	if d.Has(`[data-key^="correct"], [data-key="import"]`) {
		t.Error("an auditor is offered a change")
	}
}

func TestAnUploadIsPreviewedAndItsErasAreKeptApart(t *testing.T) {
	d := desk{browsertest.Start(t), t}
	file := lottoFile(t, "old.csv", "1,1955-10-09,3,12,13,16,23,41,\n2,1991-12-07,1,2,3,4,5,6,0\n3,1991-12-14,7,8,9,10,11,12,0\n")
	lottoChooseFile(d.Browser, file)
	d.choose(`dialog [name="lottery"]`, "lotto6aus49")

	done, release := d.holdAnswers()
	d.press("preview")
	<-done
	browsertest.Eval[bool](d.Browser, `document.querySelector('[name="dates"]').dispatchEvent(new Event("change"))`)
	release()
	d.Between.Store(nil)
	d.press("preview")
	d.wantIn(".draws-preview", "Lotto 6aus49: 3 draws would be added", "Oct 9, 1955 to Dec 14, 1991")
	d.wantBalls(".draws-preview tr:nth-child(2)", "1, 2, 3, 4, 5, 6, Superzahl ball 0")
	d.Look("lotto-preview")
	d.press("change")
	lottoWantCount(d.Browser, ".draws-preview", 0)
	if listed := housetest.As[struct{ Items []struct{} }](d.admin().Get("/draws?lottery=lotto6aus49")); len(listed.Items) != 0 {
		t.Errorf("previews logged %d draws", len(listed.Items))
	}

	lottoImport(d.Browser)
	d.WantText("Lotto 6aus49: 3 draws added")
	d.wantIn(".draws-era[open]", "6 of 49, 1 of 0–9")
	d.Until(`document.querySelector(".draws-pool.mega .bar").textContent === "Ball 0: 2 times"`)
	d.choose(`[name="era"]`, "1955-10-09")
	lottoWantCount(d.Browser, ".bar", 49)
	lottoWantCount(d.Browser, ".lotto-history tbody tr", 1)
	d.wantBalls(".lotto-history", "3, 12, 13, 16, 23, 41")
	if sheet := lottoExport(d.Browser); !strings.Contains(sheet, "1955-10-09") || strings.Contains(sheet, "1991-12") {
		t.Errorf("the first era's export is\n%s", sheet)
	}

	lottoChooseFile(d.Browser, file)
	d.choose(`dialog [name="lottery"]`, "lotto6aus49")
	d.press("preview")
	d.WantText("Nothing to import")
	lottoWantCount(d.Browser, lottoKey("confirm"), 0)
}

func TestAnAuditOnThePageSaysWhatItDidNotCheck(t *testing.T) {
	d := desk{browsertest.Start(t), t}
	const caveat = "Missing draws were not checked from Jan 13, 2024 to Jan 20, 2024"
	lottoChooseFile(d.Browser, lottoFile(t, "sena.csv", "Mega-Sena\n2024-01-13,3,11,24,37,45,58\n2024-01-20,6,15,22,31,49,60\n"))
	d.press("preview")
	d.wantIn(".draws-preview", "no findings", caveat)
	d.press("change")
	lottoImport(d.Browser)
	d.wantIn(".ruling", "No findings in 2 draws.", caveat)
	d.Look("lotto-unchecked")
}

func TestAFileInDoubtIsSettledInThePicker(t *testing.T) {
	d := desk{browsertest.Start(t), t}
	lottoChooseFile(d.Browser, lottoFile(t, "two.csv", "Date,First,<i>Second</i>\n2024-01-13,3 11 24 37 45 58,1 9 12 20 33 40\n"+
		"2024-01-20,6 15 22 31 49 60,2 7 19 30 44 48\n2024-01-27,7 16 23 32 50 59,4 8 18 29 43 47\n"))
	d.choose(`dialog [name="lottery"]`, "megasena")
	d.ExpectError("422")
	d.press("preview")
	d.wantIn("dialog", `could be in "First", or in "<i>Second</i>"`, "Read this way: 3 draws, from Jan 13, 2024 to Jan 27, 2024")
	d.wantNoMarkup()
	d.Look("lotto-question")
	d.choose(`[name="column-3"]`, "white")
	d.wantIn("dialog", "a draw has 6 balls, but this row has 12")
	d.choose(`[name="column-2"]`, "")
	d.wantIn("dialog", "Read this way: 3 draws")
	d.press("line-4")
	d.wantIn("dialog", "Read this way: 2 draws, from Jan 13, 2024 to Jan 20, 2024")
	lottoImport(d.Browser)
	d.WantText("Mega-Sena: 2 draws added")
	d.wantBalls(".lotto-history", "2, 7, 19, 30, 44, 48")
	d.Visit("/admin/acts")
	d.wantIn("tbody", "Imported Mega-Sena results from two.csv")
}

func TestFaultsInTheResultsAreNoPlainAnswers(t *testing.T) {
	d := desk{browsertest.Start(t), t}
	d.importResults("euromillions", "first.csv", starsResults+"2024-01-16,21,22,23,24,25,1,2\n2024-01-19,21,22,23,24,25,1,2\n2024-01-23,21,22,23,24,25,1,2\n")
	d.importResults("euromillions", "second.csv", starsHeader+"2024-01-05,3,14,25,40,42,2,9\n")
	d.Visit("/draws?lottery=euromillions&white=3,14,25,40,42&specials=2,9")
	d.wantIn(".lotto-answer", "The sources disagree.", "One source, second.csv, gives 3 14 25 40 42 + 2 9 for Jan 5, 2024.", "counts once, which leaves out 2 copies")
	d.WantText("Main balls, in 4 draws")
	d.Look("draws-disputed")
}
