package browsertest_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/baize/baize/api/browsertest"
	"github.com/baize/baize/games/deal"
)

// doubleClickOnto clicks one control, and then, as the second half of that double click, the one that it brings.
// The page's clock for presses is stopped, so that a slow machine cannot make two clicks of it.
func doubleClickOnto(b *browsertest.Browser, first, second string) {
	at := b.Find(first)
	browsertest.Eval[bool](b, `(Object.defineProperty(PointerEvent.prototype, "timeStamp", { value: 0, configurable: true }), true)`)
	b.Do(chromedp.MouseClickXY(at.X, at.Y))
	b.Find(second)
	browsertest.Eval[bool](b, fmt.Sprintf(`(() => {
		const control = document.querySelector(%q);
		control.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true, clientX: %f, clientY: %f }));
		control.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, detail: 2 }));
		return delete PointerEvent.prototype.timeStamp;
	})()`, second, at.X, at.Y))
	b.Settle()
}

func TestTrackerSlipsArePutRight(t *testing.T) {
	b := browsertest.Start(t)
	game := b.Sit(`{"kind":"deal_tracker","options":{"board":"uk"}}`)
	b.House.Play(game.Player, game.ID, `{"type":"record_offer","cents":700}`)
	b.House.Play(game.Player, game.ID, `{"type":"record_offer","cents":50000}`)
	b.Click(`[data-key="offer-2"]`)
	b.Press("5,000" + kb.Enter)
	b.WantText("£5,000 recorded instead")
	b.Click(`[data-key="offer-1"]`)
	b.Look("tracker-correcting")
	b.Click(`[data-key="remove"]`)
	b.WantText("£7 removed")
	if offers := dealView[deal.TrackerView](b, game).Offers; len(offers) != 1 || offers[0].Cents != 5_000_00 {
		t.Errorf("the offers are %+v, want one of 5,000", offers)
	}
	wantBoardFits(t, b, "tracker-uk")

	doubleClickOnto(b, `[data-key="leave"]`, `dialog [data-key="stop"]`)
	if b.House.Game(game.Player, game.ID).Over {
		t.Fatal("a double click stopped the tracking")
	}
	b.Click(`dialog [data-key="stop"]`)
	b.WantText("Tracking has ended")
	wantDealCount(t, b, ".compared button", 0)
	wantBoardFits(t, b, "tracker-ended")
}

func TestADoubleClickOnDealLeavesTheWinningsShowing(t *testing.T) {
	b := browsertest.Start(t)
	game := b.Sit(`{"kind":"deal","options":{"board":"uk"}}`)
	b.House.Play(game.Player, game.ID, `{"type":"pick","case":22}`)
	for number := 1; number <= 5; number++ {
		b.House.Play(game.Player, game.ID, fmt.Sprintf(`{"type":"open","case":%d}`, number))
	}
	doubleClickOnto(b, `[data-key="deal"]`, `[data-key="again"]`)
	wantDealCount(t, b, ".past-offers .taken", 1)
}

func TestADoubleClickGivesUpNoKlondikeDeal(t *testing.T) {
	b := browsertest.Start(t)
	game := b.Sit(`{"kind":"klondike","options":{"timed":true}}`)
	b.WantText("Timed, even while you are away")
	b.House.Play(game.Player, game.ID, `{"type":"draw"}`)
	b.Find(`[data-key="undo"][aria-disabled="false"]`)
	wantBoardFits(t, b, "klondike-timed")
	doubleClickOnto(b, `[data-key="again"]`, `[data-key="give-up"]`)
	if b.House.Game(game.Player, game.ID).Over {
		t.Error("a double click gave the deal up")
	}
}

func TestBlackjackOffersNoBetUnderADoubleClickOnRefill(t *testing.T) {
	b := startBlackjack(t)
	game := b.loseEverything(b.Sit(`{"kind":"blackjack"}`).Player)
	b.Visit("/play/blackjack?game=" + string(game.ID))
	b.Find(`[data-key="way-on"]`)
	after := browsertest.Eval[float64](b.Browser, `new Promise(done => {
		const pressed = performance.now();
		new MutationObserver(() => document.querySelector(".choices button") && done(performance.now() - pressed))
			.observe(document.querySelector(".choices"), { childList: true });
		document.querySelector('[data-key="way-on"]').click();
	})`)
	if after < 390 {
		t.Errorf("there was a button to press %.0f ms after Refill", after)
	}
	b.want(".rack button", "10", "20", "50")
}

func TestBoardsOutlastADroppedLinkAndFollowAnotherTab(t *testing.T) {
	b := browsertest.Start(t)
	b.ExpectError("503")
	for _, c := range []struct{ wish, press, elsewhere, shown string }{
		{`{"kind":"deal"}`, `[data-key="case-7"]`, `{"type":"open","case":1}`, `.opened[data-case="1"]`},
		{`{"kind":"deal_tracker"}`, `[data-cents="100"]`, `{"type":"record_offer","cents":700}`, `[data-key="offer-1"]`},
		{`{"kind":"klondike"}`, klondikePile("stock"), `{"type":"leave"}`, `.klondike.over`},
		{`{"kind":"blackjack","practice":{"deck":["TS","9H","2D","7C","5S"]}}`, `[data-key="bet-10"]`, `{"type":"stand"}`, `.outcome`},
	} {
		game := b.Sit(c.wish)
		at := browsertest.Eval[browsertest.Point](b, fmt.Sprintf(
			`(box => ({x: box.x + box.width / 2, y: box.y + box.height / 2}))(document.querySelector(%q).getBoundingClientRect())`, c.press))
		b.Between.Store(new(func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
			w.WriteHeader(http.StatusServiceUnavailable)
		}))
		b.Do(chromedp.MouseClickXY(at.X, at.Y))
		b.WantText("Reconnecting")
		b.Between.Store(nil)
		b.Settle()
		if version := b.House.Game(game.Player, game.ID).Version; version != 2 {
			t.Errorf("%s: one press made %d moves", game.Kind, version-1)
		}
		b.House.Play(game.Player, game.ID, c.elsewhere)
		b.Find(c.shown)
	}
}

func TestTrackerTakesEveryTapOnASlowLinkOnce(t *testing.T) {
	b := browsertest.Start(t)
	game := b.Sit(`{"kind":"deal_tracker"}`)
	b.Click(`input[name="offer"]`)
	b.Press("9000")
	release := slowLink(t, b, "/moves")
	clickInHaste(b, `[data-cents="100"]`, `[data-cents="500"]`, `[data-key="record"]`, `[data-cents="1000"]`, `[data-key="record"]`, `[data-cents="100"]`)
	wantDealCount(t, b, ".sent", 4)
	release()
	b.WantText("$1 put back")
	if view := dealView[deal.TrackerView](b, game); len(view.Remaining) != 24 || len(view.Offers) != 1 {
		t.Errorf("%d amounts are left with %d offers, want 24 with 1", len(view.Remaining), len(view.Offers))
	}
}
