package browsertest_test

import (
	"testing"

	"github.com/baize/baize/api/browsertest"
)

func TestHintsWinnableDealsAndReviews(t *testing.T) {
	b := browsertest.Start(t)
	game := b.Sit(`{"kind":"blackjack","practice":{"deck":["6S","6H","5D","TC","2C"]}}`)
	b.House.Play(game.Player, game.ID, `{"type":"bet","cents":1000}`)
	b.WantText("Double")
	b.Resize(360, 640)
	b.Click(`[data-key="hint"]`)
	b.Until(`/double/i.test(document.querySelector(".hinted")?.innerText) && /basic strategy/i.test(document.querySelector("#hint").innerText)`)
	b.Until(`document.querySelector(".hinted").getBoundingClientRect().bottom <= document.querySelector("#hint").getBoundingClientRect().top`)
	b.Look("hint")
	b.House.Play(game.Player, game.ID, `{"type":"stand"}`)
	b.House.Play(game.Player, game.ID, `{"type":"leave"}`)
	b.SignIn()
	for _, page := range []string{"/games/", "/admin/games/"} {
		b.Visit(page + string(game.ID))
		b.Until(`document.querySelector("#review")?.innerText.includes("✗ Mistake.")`)
		b.Click("#review button.bad")
		b.Until(`location.hash === "#v=3" && /basic strategy/i.test(document.querySelector(".replay").innerText)`)
	}
	b.Look("review-blackjack")

	b.Visit("/play/klondike")
	b.Click(`[data-key="new-game"]`)
	b.Click(`input[name="winnable"]`)
	b.Click(`[data-key="start"]`)
	b.WantText("Practice")
	b.Click(`[data-key="hint"]`)
	b.Until(`document.querySelector(".hinted")`)
	b.Look("hint-klondike")
	live := browsertest.Eval[string](b, `fetch("/api/v1/games?over=false&kind=klondike").then(r => r.json()).then(list => list.items[0].id)`)
	b.Click(`[data-key="new-game"]`)
	b.Click(`[data-key="start"]`)
	b.Settle()
	b.Visit("/games/" + live)
	b.Click("#review summary")
	b.Until(`document.querySelectorAll("#review ol li").length > 30`)
	b.Look("review-klondike")
}
