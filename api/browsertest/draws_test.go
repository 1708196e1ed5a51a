package browsertest_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/baize/baize/api/browsertest"
	"github.com/baize/baize/games/gametest"
	"github.com/baize/baize/internal/server/housetest"
)

// lottoWantAboveFold checks that controls show whole on a small phone without scrolling, and that none covers another.
func lottoWantAboveFold(t *testing.T, b *browsertest.Browser, name, selector string) {
	t.Helper()
	b.Narrow()
	b.Find(selector)
	faults := browsertest.Eval[[]string](b, fmt.Sprintf(`(scrollTo(0, 0), [...document.querySelectorAll(%q)].filter(control => {
		const box = control.getBoundingClientRect();
		return box.bottom > 640 || !control.contains(document.elementFromPoint(box.x + box.width / 2, box.bottom - 2));
	}).map(control => control.innerText + " ends at " + control.getBoundingClientRect().bottom))`, selector))
	if len(faults) > 0 {
		t.Errorf("in %s, out of reach: %q", name, faults)
	}
	if dir := os.Getenv("BAIZE_SCREENSHOTS"); dir != "" {
		picture, err := chromedp.Run(b.Context, chromedp.CaptureScreenshot())
		b.House.Check(err)
		b.House.Check(os.WriteFile(filepath.Join(dir, name+"-fold.png"), picture, 0o644))
	}
	b.Wide()
}

// lottoReturnToTab has the page look at the draws without waiting for its timer.
func lottoReturnToTab(b *browsertest.Browser, text string) {
	b.Until(fmt.Sprintf(`document.body.innerText.includes(%q) || !document.dispatchEvent(new Event("visibilitychange"))`, text))
}

func TestEveryTicketCanBeSeen(t *testing.T) {
	b := browsertest.Start(t)
	game := b.Sit(`{"kind":"lotto"}`)
	b.DoubleClick(lottoKey("quick-1"))
	b.WantText("1 ticket in play")
	b.Settle()
	lottoWantAboveFold(t, b, "lotto-table", ".lotto-stage button, .lotto-counter button, .lotto-slip summary")
	b.House.Play(game.Player, game.ID, hundredPicks)
	b.WantText("All 101 tickets")
	lottoWantCount(b, ".lotto-ticket", 12)
	b.Click(lottoKey("all-tickets"))
	lottoWantCount(b, ".lotto-all .lotto-ticket", 48)
	browsertest.Eval[bool](b, `(page => (page.selectedIndex = 2, page.dispatchEvent(new Event("change"))))(document.querySelector(".lotto-all select"))`)
	lottoWantCount(b, ".lotto-all .lotto-ticket", 5)
	b.WantText("No. 97")
	b.Look("lotto-all-tickets")

	leaving := browsertest.Eval[string](b, fmt.Sprintf(`(async () =>
		(await import("/assets/games/lotto/board.js")).leaving((await (await fetch("/api/v1/games/%s")).json()).view))()`, game.ID))
	if leaving != "Leaving draws all six balls at once, and pays any prize on your 101 tickets." {
		t.Errorf("the board says %q", leaving)
	}
}

func TestThePageOfDrawsFollowsADrawToItsEnd(t *testing.T) {
	b := browsertest.Start(t, housetest.StartBeacon(t).Use)
	b.House.Advance(3 * time.Hour) // the browser's clock is now wrong
	draw := lottoOpen(b, "2005", 5*time.Minute+30*time.Second)
	b.Visit("/draws/" + string(draw))
	b.WantText("Closes in 5:")
	b.Click(lottoKey("quick-5"))
	b.WantText("5 tickets in play")
	lottoWantAboveFold(t, b, "lotto-selling", ".lotto-counter button, .lotto-slip summary")

	b.Visit("/draws")
	b.WantText("Closes in 5:")
	lottoWantAboveFold(t, b, "draws-selling", ".lotto-offer a")
	b.House.Wait(5*time.Minute + 30*time.Second)
	lottoReturnToTab(b, "Sales have closed")
	lottoWantAboveFold(t, b, "draws-sealed", lottoKey("%s", draw))
	b.House.Wait(40 * time.Second)
	lottoReturnToTab(b, "Your latest results")
	lottoWantCount(b, ".lotto-offer .lotto-ball", 6)
	lottoWantCount(b, ".lotto-history .lotto-ball", 6)
	b.Look("draws-ended")
	balls := lottoView(b, draw)
	b.Click(`[name="white"]`)
	b.Press(fmt.Sprint(balls.White, balls.Mega) + kb.Enter)
	b.WantText("They all came up together once")
	lottoWantCount(b, ".lotto-matches .matched", 6)

	b.Visit("/draws")
	b.Until(fmt.Sprintf(`Math.round(100 * document.querySelector(".lotto-own td:last-child").innerText.replace("−", "-").replaceAll(",", "")) === %d`, lottoView(b, draw).Won-5_00))
	lottoOpen(b, "2005", time.Hour)
	b.Click(".lotto-own a")
	b.Find(lottoKey("next-draw"))
	lottoWantAboveFold(t, b, "lotto-ended", ".lotto-stage a")
}

func lottoChooseFile(b *browsertest.Browser, path string) {
	b.SignIn()
	b.Visit("/admin/draws")
	b.Click(lottoKey("import"))
	b.Do(chromedp.SetUploadFiles(`[name="file"]`, []string{path}))
}

// lottoImport previews the chosen file and imports it, with a hand that presses everything twice.
func lottoImport(b *browsertest.Browser) {
	b.Find(lottoKey("preview"))
	b.Do(chromedp.Focus(lottoKey("preview")))
	b.Press(kb.Enter + kb.Enter)
	b.Click(`[name="reason"]`)
	b.Press("new")
	b.DoubleClick(lottoKey("confirm"))
}

func lottoExport(b *browsertest.Browser) string {
	return browsertest.Eval[string](b, `fetch(document.querySelector('[data-key="csv"]').href).then(r => r.text())`)
}

func TestFindingsNameTheirDates(t *testing.T) {
	path, err := filepath.Abs(gametest.Reference(t, "lotto/mm-ny.csv"))
	if err != nil {
		t.Fatal(err)
	}
	b := browsertest.Start(t)
	lottoChooseFile(b, path)
	lottoImport(b)
	b.WantText("Dec 25, 2007\nThe history has no draw for this Tuesday. The gap follows 2007-12-21 (mm-ny.csv).")
	b.Look("lotto-findings")
}

func TestPowerballIsUploadedOnceAndShownInItsOwnWords(t *testing.T) {
	b := browsertest.Start(t)
	var uploads atomic.Int32
	b.Between.Store(new(func(w http.ResponseWriter, r *http.Request, site http.Handler) {
		if strings.HasSuffix(r.URL.Path, "/imports") && !r.URL.Query().Has("preview") {
			uploads.Add(1)
		}
		site.ServeHTTP(w, r)
	}))
	b.ExpectError("422")
	lottoChooseFile(b, lottoFile(t, "which.csv", "2024-01-07,1 2 3 4 5,6\n"))
	lottoWantAboveFold(t, b, "lotto-upload", "dialog button")
	b.Click(lottoKey("preview"))
	b.WantText("the lottery cannot be told from the file")

	file := lottoFile(t, "pb.csv", "Draw Date,Winning Numbers,Powerball\n2024-01-03,1 2 3 4 5,6\n2024-01-06,1 7 8 9 10,6\n")
	b.Do(chromedp.SetUploadFiles(`[name="file"]`, []string{file}))
	lottoImport(b)
	b.WantText("Powerball: 2 draws added")
	b.WantText("Also ×1: 7, 8, 9, 10.")
	b.Until(`!/mega ball/i.test(document.body.innerHTML)`)
	lottoWantAboveFold(t, b, "lotto-audit", ".heading button, .heading .button")
	if uploads.Load() != 1 {
		t.Errorf("one file took %d uploads", uploads.Load())
	}
}

func TestATicketBoughtAsTheLinkDropsIsBoughtOnce(t *testing.T) {
	b := browsertest.Start(t)
	player := b.Sit(`{"kind":"lotto"}`).Player
	draw := lottoOpen(b, "2005", time.Hour)
	b.Visit("/draws/" + string(draw))
	var dropped atomic.Bool
	b.Between.Store(new(func(w http.ResponseWriter, r *http.Request, site http.Handler) {
		if strings.HasSuffix(r.URL.Path, "/moves") && !dropped.Swap(true) {
			site.ServeHTTP(httptest.NewRecorder(), r)
			panic(http.ErrAbortHandler)
		}
		site.ServeHTTP(w, r)
	}))
	b.ExpectError("ERR_")
	b.Click(lottoKey("quick-5"))
	b.WantText("5 tickets in play")
	b.Settle()
	b.House.Play(player, draw, pickByHand) // as from another tab
	b.WantText("6 tickets in play")
}
