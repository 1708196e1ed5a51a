package browsertest_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"github.com/baize/baize/api/browsertest"
)

func (d desk) wantDrawRows(n int) {
	d.t.Helper()
	d.Until(fmt.Sprintf(`document.querySelectorAll(".lotto-history tbody tr").length === %d`, n))
}

func TestTheDrawsPageKeepsOnesPlace(t *testing.T) {
	d := desk{browsertest.Start(t), t}
	for range 20 {
		lottoOpen(d.Browser, "2025", time.Minute)
	}
	lottoOpen(d.Browser, "2025", time.Hour)
	d.House.Wait(2 * time.Minute)
	d.Visit("/draws")
	d.press("earlier")
	d.wantDrawRows(20)
	d.Click(".lotto-history tbody tr:last-child a")
	d.Find(".lotto-machine")
	d.back()
	d.wantDrawRows(20)
	d.Until("scrollY > 0")

	browsertest.Eval[bool](d.Browser, `window.before = document.querySelector(".lotto-history"), true`)
	d.House.Wait(time.Hour)
	d.Until(`!window.before.isConnected`)
	d.wantDrawRows(20)
}

func TestTheDrawsPageGoesToAYearOrADate(t *testing.T) {
	d := desk{browsertest.Start(t), t}
	d.importResults("euromillions", "stars.csv", starsHeader+"2019-03-05,1,2,3,4,5,1,2\n2019-12-31,6,7,8,9,10,3,4\n2024-01-05,3,14,25,40,42,2,9\n")
	d.Visit("/draws")
	d.wantDrawRows(3)
	d.fillIn("year", "2019"+kb.Enter)
	d.WantText("Most called in 2019")
	d.wantDrawRows(2)
	d.Look("draws-of-a-year")
	d.choose(`[name="until"]`, "2019-06-01")
	d.press("go-to")
	d.wantDrawRows(1)
	d.Visit("/draws" + browsertest.Eval[string](d.Browser, "location.search"))
	d.wantDrawRows(1)
	d.fillIn("year", "1990"+kb.Enter)
	d.WantText("There is no result here from")
	d.press("latest")
	d.wantDrawRows(3)
}

func TestARegularsDrawsPageIsLightAndNamesEachDrawOneWay(t *testing.T) {
	d := desk{browsertest.Start(t), t}
	player := d.Sit(`{"kind":"klondike"}`).Player
	for range 200 {
		d.House.Play(player, d.House.Begin(player, "lotto", "").ID, `{"type":"leave"}`)
	}
	draw := lottoOpen(d.Browser, "2025", 30*time.Hour)
	d.House.Play(player, draw, `{"type":"buy","quick_picks":1}`)
	d.House.Wait(31 * time.Hour)
	cost := d.load("/draws", 0)
	t.Logf("%d bytes of JSON", cost.jsonBytes)
	if cost.jsonBytes > 50_000 {
		t.Errorf("the page loads %d bytes of JSON", cost.jsonBytes)
	}
	text := func(selector string) string {
		d.Find(selector)
		return strings.Join(strings.Fields(browsertest.Eval[string](d.Browser, fmt.Sprintf(`document.querySelector(%q).innerText`, selector))), " ")
	}
	name := text(".lotto-history tbody a")
	d.wantIn(".lotto-own", name)
	white := browsertest.Eval[string](d.Browser, `fetch("/api/v1/draws").then(answer => answer.json()).then(({ items }) => items[0].white.join())`)
	d.Visit("/draws?lottery=house&white=" + white)
	d.wantIn(".lotto-matches", name)
	d.Visit("/history")
	d.wantIn("tbody tr", name)
}
