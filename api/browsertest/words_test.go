package browsertest_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"github.com/baize/baize/api/browsertest"
)

func TestLeavingBetweenHandsSaysThatNothingWasAtStake(t *testing.T) {
	d := desk{browsertest.Start(t), t}
	game := d.Sit(`{"kind":"blackjack","practice":{"deck":["TH","9S","TD","9C"]}}`)
	d.House.Play(game.Player, game.ID, `{"type":"bet","cents":1000}`)
	d.House.Play(game.Player, game.ID, `{"type":"stand"}`)
	d.WantText("Bet on the next hand")
	d.press("new-game")
	d.press("start")
	d.wantIn("#farewell", "You had nothing at stake.")
}

func TestAPurchaseAfterTheCloseSaysThatNothingWasBought(t *testing.T) {
	d := desk{browsertest.Start(t), t}
	d.Visit("/draws/" + string(lottoOpen(d.Browser, "2025", time.Hour)))
	d.Find(`[data-key="quick-1"]`)
	d.ExpectError("409")
	release := slowLink(t, d.Browser, "/moves")
	d.press("quick-1")
	d.House.Wait(2 * time.Hour)
	release()
	d.wantIn("#too-late", "Sales for this draw had closed, so nothing was bought or charged.")
}

func TestAVoidedDrawIsDatedByItsVoid(t *testing.T) {
	d := desk{browsertest.Start(t), t}
	player := d.Sit(`{"kind":"klondike"}`).Player
	draw := lottoOpen(d.Browser, "2025", 72*time.Hour)
	d.House.Play(player, draw, `{"type":"buy","quick_picks":1}`)
	d.admin().Post("/admin/games/"+string(draw)+"/void", `{"reason":"a slip"}`)
	d.House.Wait(0)
	voided := browsertest.Eval[string](d.Browser, fmt.Sprintf(`import("/assets/format.js").then(({ when }) => when(%d).replace(/\s/g, " "))`, d.House.Now().UnixMilli()))
	d.SignIn()
	for path, part := range map[string]string{"/draws/" + string(draw): ".lotto-clock", "/draws": ".lotto-own", "/history": "tbody tr", "/admin/draws?draw=" + string(draw): "h1"} {
		d.Visit(path)
		d.wantIn(part, voided)
	}
	if listed, err := d.House.Views.HouseDraw(draw); err != nil || listed.Date != d.House.Now().UTC().Format(time.DateOnly) {
		t.Errorf("the draw is listed as %+v, %v", listed, err)
	}
}

func TestAnothersGameSaysWhoseItIs(t *testing.T) {
	d := desk{browsertest.Start(t), t}
	maple := d.member("chat-41", "Maple")
	ranked := d.House.Begin(maple, "klondike", "").ID
	d.drawAndLeave(maple, ranked)
	d.Visit("/games/" + string(ranked))
	d.wantIn("#whose", "Played by Maple #"+tagOf(maple))

	unranked := d.House.Begin(maple, "lotto", "").ID
	d.House.Play(maple, unranked, `{"type":"leave"}`)
	d.Visit("/draws/" + string(unranked))
	d.wantIn("#whose", "Played by Player "+tagOf(maple))
}

func TestLinksToPassOnNameThePublicURL(t *testing.T) {
	d := desk{browsertest.Start(t), t}
	d.Site.Assets.PublicURL = "https://games.example"
	table := string(d.Sit(`{"kind":"blackjack_table"}`).ID)
	d.press("invite")
	d.wantIn("dialog", "https://games.example/tables/"+table)
	d.SignIn()
	d.Visit("/admin/games/" + table)
	d.Until(`document.querySelector('[name="link"]')?.value === "https://games.example/games/` + table + `"`)
	d.Until(`document.querySelector('.replay [data-key="link"]')?.href === "https://games.example/games/` + table + `#v=1"`)
	browsertest.Eval[bool](d.Browser, `Boolean(navigator.clipboard.writeText = () => Promise.reject())`)
	d.Click(`.replay [data-key="link"]`)
	d.wantIn("dialog", "https://games.example/games/"+table+"#v=1")
}

func TestTheAdminTakesWhatPeopleTypeAndShowsNoRawIDs(t *testing.T) {
	d := desk{browsertest.Start(t), t}
	maple := d.member("chat-41", "Maple")
	draw := lottoOpen(d.Browser, "2025", time.Hour)
	d.House.Play(maple, draw, `{"type":"buy","quick_picks":1}`)
	d.admin().Post("/admin/games/"+string(draw)+"/void", `{"reason":"a mistake"}`).Want(http.StatusOK)
	d.House.Wait(time.Second)
	d.SignIn()

	d.Visit("/admin/acts")
	d.fillIn("by", "CLUB Bot"+kb.Enter)
	d.wantRows(1)
	d.Look("admin-acts-filters")
	d.choose(`[name="from"]`, d.House.Now().AddDate(0, 0, 2).Format(time.DateOnly))
	d.WantText("Staff did nothing that matches.")

	d.Visit("/admin/games/" + string(draw))
	d.wantIn("#verdict", "This game was voided", "support (staff)")
	if text := browsertest.Eval[string](d.Browser, `document.querySelector("#verdict").innerText`); strings.Contains(text, string(draw)) {
		t.Errorf("the verdict has the draw's id: %s", text)
	}

	d.ExpectError("404")
	d.Visit("/admin/plyers")
	d.WantText("There is no such page")
	d.Find(`main a[href="/admin"]`)
}
