package browsertest_test

import (
	"fmt"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/baize/baize/api/browsertest"
)

// wantNothingCovered checks that an element is in the window, and lies over no button of the page or of its menu.
func (d desk) wantNothingCovered(selector string) {
	d.t.Helper()
	faults := browsertest.Eval[[]string](d.Browser, fmt.Sprintf(`(() => {
		const over = document.querySelector(%q).getBoundingClientRect();
		const covered = [...document.querySelectorAll("main button, button.menu")].filter((button) => {
			const box = button.getBoundingClientRect();
			return Math.min(over.right, box.right) - Math.max(over.left, box.left) > 1 && Math.min(over.bottom, box.bottom) - Math.max(over.top, box.top) > 1;
		}).map((button) => "it covers " + (button.ariaLabel || button.textContent));
		return over.top < -1 || over.bottom > innerHeight + 1 ? ["it is out of the window"] : covered;
	})()`, selector))
	if len(faults) > 0 {
		d.t.Errorf("%s: %q", selector, faults)
	}
}

func TestOnAPhoneHintsAndNoticesCoverNoButton(t *testing.T) {
	d := desk{browsertest.Start(t), t}
	d.Narrow()
	for _, kind := range []string{"blackjack", "klondike", "deal"} {
		d.Sit(fmt.Sprintf(`{"kind":%q}`, kind))
		browsertest.Eval[bool](d.Browser, `import("/assets/dom.js").then(({ notice }) =>
			Boolean(notice("Your last press was not made, as the table had changed before its turn came.", 0)))`)
		d.wantNothingCovered("#notices p")
		d.press("hint")
		d.Until(`document.querySelector(".hinted")`)
		d.wantNothingCovered("#hint")
	}
}

func TestAtATableNoticesWaitBehindACountedButton(t *testing.T) {
	d := desk{browsertest.Start(t), t}
	const places = `JSON.stringify([...document.querySelectorAll("main button:not(#news *)")].map(button => button.getBoundingClientRect().y + scrollY))`
	for name, window := range map[string][2]int64{"upright": {360, 640}, "sideways": {740, 360}} {
		d.Resize(window[0], window[1], chromedp.EmulateMobile, chromedp.EmulateTouch)
		player := d.Sit(`{"kind":"blackjack"}`).Player
		d.Find(`[data-key="bet-10"]`)
		before := browsertest.Eval[string](d.Browser, places)
		for range 4 {
			_, err := d.House.House.Credit(t.Context(), player, 500_00, bySupport)
			d.House.Check(err)
		}
		for _, moment := range []string{"as they arrive", "after a reload"} {
			d.wantIn(`[data-key="notices"]`, "4")
			d.Find(`[data-key="bet-10"]`)
			d.wantNothingCovered(`[data-key="notices"]`)
			d.Until(`(({ x, y }) => document.elementFromPoint(x + 4, y + 20).closest(".bell"))(document.querySelector(".bell").getBoundingClientRect())`)
			if now := browsertest.Eval[string](d.Browser, places); now != before {
				t.Errorf("%s, %s, notices move the buttons from %s to %s", name, moment, before, now)
			}
			d.Do(chromedp.Reload())
		}
		wantBoardFitsIn(t, d.Browser, "notices-"+name, window[0], window[1])
		d.Tap(`[data-key="notices"]`)
		d.wantIn("#news", "500.00 was added", "1 earlier notice follows")
		d.Tap(`#news [data-key="dismiss"]`)
		d.wantIn(`[data-key="notices"]`, "3")
		wantBoardFitsIn(t, d.Browser, "notices-open-"+name, window[0], window[1])
		d.callerFor(player).Post("/me/notices/read", "")
		d.Until(`!document.querySelector('[data-key="notices"], #news p')`)
	}
}

func TestEveryTableFitsAPhoneHeldSideways(t *testing.T) {
	d := desk{browsertest.Start(t), t}
	for _, kind := range d.Site.Catalog.Current() {
		if !kind.Abilities().HouseOnly {
			d.Sit(fmt.Sprintf(`{"kind":%q}`, kind.About().Kind))
			wantBoardFitsIn(t, d.Browser, kind.About().Kind+"-sideways", 740, 360)
		}
	}
}

func TestAKeyThatIsHeldDownPressesOnce(t *testing.T) {
	d := desk{browsertest.Start(t), t}
	game := d.Sit(`{"kind":"blackjack","practice":{"deck":["2H","9S","3D","9C","2C","2D"]}}`)
	browsertest.Eval[bool](d.Browser, `document.querySelector('[data-key="bet-10"]').focus(), true`)
	for _, held := range []bool{false, true, true} {
		_, err := chromedp.Call(d.Context, input.DispatchKeyEvent, input.DispatchKeyEventParams{
			Type: "keyDown", Key: "Enter", Code: "Enter", Text: "\r", WindowsVirtualKeyCode: 13, AutoRepeat: &held,
		})
		d.House.Check(err)
		d.Find(`[data-key="hit"]:focus`)
	}
	if version := d.House.Game(game.Player, game.ID).Version; version != 2 {
		t.Errorf("the key made %d moves", version-1)
	}
}
