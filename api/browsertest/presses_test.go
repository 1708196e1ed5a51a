package browsertest_test

import (
	"context"
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/baize/baize/api/browsertest"
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/internal/house"
)

var bySupport = house.Act{By: event.Staff("support"), Reason: "a test"}

// slowLink keeps the requests whose address has some text from the house until it is released.
func slowLink(t *testing.T, b *browsertest.Browser, text string) (release func()) {
	held, release := context.WithCancel(t.Context())
	b.Between.Store(new(func(w http.ResponseWriter, r *http.Request, site http.Handler) {
		if strings.Contains(r.URL.String(), text) {
			<-held.Done()
		}
		site.ServeHTTP(w, r)
	}))
	return release
}

// clickInHaste clicks one element after another, without waiting for the page.
func clickInHaste(b *browsertest.Browser, selectors ...string) {
	var clicks []chromedp.Action[chromedp.Void]
	for _, selector := range selectors {
		at := b.Find(selector)
		clicks = append(clicks, chromedp.MouseClickXY(at.X, at.Y))
	}
	b.Do(clicks...)
}

func wantEvents(t *testing.T, b *browsertest.Browser, text string, want int) {
	t.Helper()
	b.Settle()
	if got := countEvents(b, text); got != want {
		t.Errorf("%d events have %s, want %d", got, text, want)
	}
}

func TestPressesOnASlowLinkAreMadeOrToldOf(t *testing.T) {
	b := browsertest.Start(t)
	b.Sit(`{"kind":"deal"}`)
	release := slowLink(t, b, "/moves")
	clickInHaste(b, `[data-key="case-1"]`, `[data-key="case-2"]`)
	release()
	b.WantText("Your last press was not made")
	wantEvents(t, b, `"pick"`, 1)

	release = slowLink(t, b, "/moves")
	clickInHaste(b, `[data-key="case-3"]`, `[data-key="case-4"]`, `[data-key="case-4"]`, `[data-key="case-5"]`)
	release()
	wantEvents(t, b, `"open"`, 3)
}

func TestADoubleClickDoesOneThing(t *testing.T) {
	b := browsertest.Start(t)
	game := b.Sit(`{"kind":"blackjack","practice":{"deck":["2S","6H","3D","TC","2C","2D","2H"]}}`)
	b.Click(`[data-key="bet-10"]`)
	b.DoubleClick(`[data-key="hit"]`)
	wantEvents(t, b, `"hit"`, 1)

	_, err := b.House.House.Debit(t.Context(), game.Player, 200_00, bySupport)
	b.House.Check(err)
	b.Sit(`{"kind":"blackjack"}`)
	refill := b.Find(`[data-key="way-on"]`)
	b.Do(chromedp.MouseClickXY(refill.X, refill.Y))
	b.Until(`document.querySelector(".rack button")`)
	// The second half lands on a chip, as long as the table is still busy with the first.
	browsertest.Eval[bool](b, `document.querySelector('.felt[aria-busy="true"] .rack button')?.click(), true`)
	wantEvents(t, b, `"bet"`, 1)

	for range 30 {
		b.House.Play(game.Player, b.House.Begin(game.Player, "deal", "").ID, `{"type":"leave"}`)
	}
	b.Visit("/history")
	release := slowLink(t, b, "cursor=")
	b.DoubleClick(`[data-key="older"]`)
	release()
	b.Until(`document.querySelector('[data-key="older"]').hidden && document.querySelectorAll("tbody tr").length === 32`)
}

func TestARefusedNewGameEndsNothing(t *testing.T) {
	b := browsertest.Start(t)
	game := b.Sit(`{"kind":"klondike","options":{"scoring":"vegas"}}`)
	b.ExpectError("422")
	b.Click(`[data-key="new-game"]`)
	b.Click(`input[name="winnable"]`)
	b.Click(`[data-key="start"]`)
	b.WantText("No deal is known to be winnable")
	if b.House.Game(game.Player, game.ID).Over {
		t.Error("the game in play was ended")
	}
}

func TestPressesOutlastAnOutageButNotAnotherTabsMove(t *testing.T) {
	b := browsertest.Start(t)
	game := b.Sit(`{"kind":"deal"}`)
	b.Click(`[data-key="case-1"]`)
	b.Settle()
	b.ExpectError("503")
	b.Between.Store(new(func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
		w.WriteHeader(http.StatusServiceUnavailable)
	}))
	clickInHaste(b, `[data-key="case-2"]`, `[data-key="case-3"]`)
	b.WantText("Reconnecting")
	b.Between.Store(nil)
	wantEvents(t, b, `"open"`, 2)

	b.ExpectError("412")
	release := slowLink(t, b, "/moves")
	b.Click(`[data-key="case-4"]`)
	b.House.Play(game.Player, game.ID, `{"type":"open","case":5}`)
	release()
	b.WantText("That move was not made, as the game had moved on")
	wantEvents(t, b, `"open"`, 3)
}
