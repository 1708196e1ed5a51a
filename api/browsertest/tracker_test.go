package browsertest_test

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/baize/baize/api/browsertest"
)

func TestTheTrackersOffersFollowCorrections(t *testing.T) {
	d := desk{browsertest.Start(t), t}
	game := d.Sit(`{"kind":"deal_tracker","options":{"board":"uk"}}`)
	for _, cents := range []int{1, 10, 50, 1_00, 100_000_00, 5_00, 10_00} {
		d.House.Play(game.Player, game.ID, fmt.Sprintf(`{"type":"toggle","cents":%d}`, cents))
	}
	d.WantText("Round 2: 1 to open")
	d.fillIn("offer", "5000"+kb.Enter)
	d.wantIn(".compared tbody", "1 £5,000 £6,382 £27,392 18%")

	d.Click(`[data-cents="10000000"]`)
	d.Click(`[data-cents="25000000"]`)
	d.wantIn(".compared tbody", "1 £5,000 £4,326 £18,569 27%")

	d.press("offer-1")
	d.choose(`[name="opened"]`, "7")
	d.press("change")
	d.wantIn(".compared tbody", "2 £5,000")

	d.House.Play(game.Player, game.ID, `{"type":"leave"}`)
	d.Visit("/history")
	d.Until(`/Followed\s+Replay/.test(document.querySelector("tbody tr").innerText)`)
	d.SignIn()
	d.Visit("/admin/games")
	d.wantIn("tbody .badge", "Followed")
}
