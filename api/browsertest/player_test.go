package browsertest_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/baize/baize/api/browsertest"
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/tools/demo"
)

func countEvents(b *browsertest.Browser, text string) (n int) {
	for _, e := range b.House.Events() {
		if strings.Contains(string(e.Type)+string(e.Move), text) {
			n++
		}
	}
	return n
}

func TestAGuestPlaysChecksAndIsListed(t *testing.T) {
	b := browsertest.Start(t)
	bot := &demo.Bot{Backend: b.House.Backend}
	b.House.Check(bot.Join(t.Context(), "Demo bot"))
	for _, kind := range b.House.Catalog.Startable() {
		b.House.Check(bot.Play(t.Context(), kind))
	}
	b.Visit("/")
	b.WantText("Take a seat")
	b.Look("lobby")
	b.Click(`a[href="/play/blackjack"]`)

	// The first answer to the bet is lost on its way back, and the player taps twice.
	var dropped atomic.Bool
	drop := func(w http.ResponseWriter, r *http.Request, site http.Handler) {
		if strings.HasSuffix(r.URL.Path, "/moves") && !dropped.Swap(true) {
			site.ServeHTTP(httptest.NewRecorder(), r)
			w.WriteHeader(http.StatusBadGateway)
			return
		}
		site.ServeHTTP(w, r)
	}
	b.Between.Store(&drop)
	b.ExpectError("502")
	chip := b.Find(`.felt button`)
	bets, starts := countEvents(b, `"bet"`), countEvents(b, string(event.Started))
	b.Do(chromedp.MouseClickXY(chip.X, chip.Y), chromedp.MouseClickXY(chip.X, chip.Y))
	b.Until(`document.querySelectorAll(".felt [data-card]:not(.back)").length >= 3`)
	b.Settle()
	shown := func() string {
		return browsertest.Eval[string](b, `[...document.querySelectorAll(".felt [data-card]:not(.back)")].map(c => c.dataset.card).sort().join()`)
	}
	before := shown()
	b.Do(chromedp.Reload())
	b.Until(`document.querySelector('.felt[aria-busy="false"]')`)
	if made := countEvents(b, `"bet"`) - bets; made != 1 || !dropped.Load() || shown() != before || countEvents(b, string(event.Started)) != starts {
		t.Errorf("%d bets were made, and a reload turned %s into %s", made, before, shown())
	}

	b.Click(`[data-key="rules"]`)
	b.WantText("3 to 2")
	b.Look("rules")
	b.Press(kb.Escape)
	b.Click(".name")
	browsertest.Eval[bool](b, `!document.querySelector("dialog input").select()`)
	b.Press("<img src=x>" + kb.Enter)
	b.Until(`!document.querySelector("dialog")`)
	b.Click(`[data-key="new-game"]`)
	b.Look("new-game")
	b.Click(`[data-key="start"]`)
	b.Settle()

	b.Visit("/leaderboards")
	b.WantText("<img src=x>")
	b.Look("leaderboards")
	b.Visit("/history")
	b.WantText("In play")
	b.Look("history")
	b.Click(`td a[href^="/games/"]`)
	b.Click(`[data-key="check"]`)
	b.WantText("the commitment that this browser saved before play")
	b.WantText("derived here from the two seeds")
	b.Look("check")
	if b.Has(".findings .bad") {
		t.Error("an honest game fails the browser's check")
	}

	// A house that had shown another commitment before play.
	browsertest.Eval[string](b, `localStorage["baize.promises"] = localStorage["baize.promises"].replace(/"commitment":"/g, '"commitment":"00')`)
	b.Click(`[data-key="check"]`)
	b.WantText("and this browser was promised 00")
}

func TestAGameThatEndsUnderItsReplayIsReviewedAndChecked(t *testing.T) {
	b := browsertest.Start(t)
	tracker := b.Sit(`{"kind":"deal_tracker"}`)
	b.House.Play(tracker.Player, tracker.ID, string(tracker.Moves[0]))
	b.House.Play(tracker.Player, tracker.ID, `{"type":"leave"}`)
	game := b.House.Begin(tracker.Player, "deal", "")
	b.Visit("/history")
	b.WantText("Played")
	if browsertest.Eval[bool](b, `[...document.querySelectorAll("dt")].some(term => term.textContent === "Won")`) {
		t.Error("the tracker is said to have been won or not")
	}

	b.Visit("/games/" + string(game.ID))
	b.WantText("Secret until the game is over.")
	b.House.Play(game.Player, game.ID, `{"type":"leave"}`)
	b.Find("#review")
	b.Click(`[data-key="check"]`)
	b.WantText("derived here from the two seeds")
}

func TestAPlayerIsToldWhyPlayStopped(t *testing.T) {
	b := browsertest.Start(t)
	act := house.Act{By: event.Staff("support"), Reason: "<i>stuck</i>"}
	game := b.Sit(`{"kind":"klondike"}`)
	_, err := b.House.House.Void(t.Context(), game.ID, act)
	b.House.Check(err)
	b.WantText("This game was voided: “<i>stuck</i>”")
	b.Find(`[data-key="hint"]:disabled`)
	b.Look("voided")

	b.Click(`[data-key="again"]`)
	b.Find(`[data-key="hint"]:enabled`)
	if b.Has("#ending") {
		t.Error("a new game is said to be void")
	}
	b.House.Wait(2 * time.Hour)
	b.WantText("nobody had moved for too long")

	_, err = b.House.House.Ban(t.Context(), game.Player, act)
	b.House.Check(err)
	b.ExpectError("403")
	b.Visit("/play/lotto")
	b.Until(`document.querySelector('#page [role="alert"]')?.innerText.includes("staff have banned you")`)
}

func TestTheBrowserDerivesEveryKindOfGame(t *testing.T) {
	b := browsertest.Start(t)
	bot := &demo.Bot{Backend: b.House.Backend}
	b.House.Check(bot.Join(t.Context(), "Demo bot"))
	for _, kind := range b.House.Catalog.Startable() {
		b.House.Check(bot.Play(t.Context(), kind))
	}
	for _, e := range b.House.Events() {
		if e.Type != event.Started {
			continue
		}
		b.Visit("/games/" + string(e.Game))
		b.Find(".replay-moves button")
		hides := e.Kind != "lotto" && e.Kind != "deal_tracker" && e.Kind != "holdem"
		if offered := browsertest.Eval[bool](b, `Boolean(document.querySelector('[data-key="unveil"]')?.checkVisibility())`); offered != hides {
			t.Errorf("the replay of %s offers to show what lay face down: %v", e.Kind, offered)
		}
		if e.Kind == "deal_tracker" {
			continue
		}
		b.Click(`[data-key="check"]`)
		if e.Kind == "holdem" {
			b.WantText("No hand has been dealt yet.") // the bot sat alone
		} else {
			b.WantText("derived here from the two seeds")
		}
		b.Look("replay-" + e.Kind)
	}
}
