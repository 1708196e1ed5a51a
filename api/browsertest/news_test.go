package browsertest_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/baize/baize/api/browsertest"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/internal/server/housetest"
)

// dismissNotice presses OK on the only notice.
func dismissNotice(b *browsertest.Browser) {
	b.Click(`#news [data-key="dismiss"]`)
	b.Until(`!document.querySelector("#news p")`)
}

func wantFunds(b *browsertest.Browser, want games.Cents) {
	b.Until(fmt.Sprintf(`document.querySelector("#funds")?.textContent.endsWith(" %v")`, want))
}

func TestAGameThatWasLeftIsAccountedFor(t *testing.T) {
	b := browsertest.Start(t)
	game := b.Sit(`{"kind":"blackjack","practice":{"deck":["TS","9H","TD","8C"]}}`)
	b.Click(`[data-key="bet-10"]`)
	b.Click(`[data-key="practice"]`)
	b.WantText("pretend purse")
	b.Press(kb.Escape)
	b.Click(`[data-key="new-game"]`)
	b.Click(`[data-key="start"]`)
	b.WantText("was played out, and paid 20.00.")
	b.Settle()
	b.Look("left-mid-hand")
	if browsertest.Eval[string](b, `document.querySelector("#last-game").textContent`) != "" {
		t.Error("the last game's seed is spoken of under the next")
	}

	b.Click(`[data-key="bet-10"]`)
	b.Settle()
	b.Visit("/healthz")
	b.House.Wait(2 * time.Hour)
	b.Visit("/play/blackjack")
	b.Click(`[data-key="notices"]`)
	b.WantText("The house ended your game of Blackjack while you were away.")
	b.WantText("The whole game came to")
	b.Find(`#news a[href^="/games/"]`)
	b.Look("away")
	dismissNotice(b)
	b.Visit("/history")
	b.WantText("Ended by the house")
	if b.Has("#news a") {
		t.Error("the player is told twice")
	}

	untouched := b.House.Begin(game.Player, "klondike", "")
	b.House.Play(game.Player, untouched.ID, `{"type":"leave"}`)
	b.Visit("/history")
	b.WantText("Not played")
	b.Look("history-left")
	b.Click(`td a[href="/games/` + string(untouched.ID) + `"]`)
	b.WantText("Not played: this game was left before any move.")
	b.WantText("sees your player id, your name at a table or in a ranked game, and your balance")
	b.Click(`[data-key="check"]`)
	b.WantText("What this does not prove")
	b.Look("untouched")
	b.Until(`!/ --\w/.test(document.body.innerText)`)
}

func TestAPageFollowsChangesMadeElsewhere(t *testing.T) {
	b := browsertest.Start(t, housetest.StartBeacon(t).Use)
	player := b.Sit(`{"kind":"blackjack"}`).Player
	_, err := b.House.House.Debit(t.Context(), player, 200_00, bySupport)
	b.House.Check(err)
	b.WantText("Out of money")
	wantFunds(b, 0)

	b.Visit("/")
	b.WantText("Take a seat")
	_, err = b.House.House.Credit(t.Context(), player, 50_00, bySupport)
	b.House.Check(err)
	wantFunds(b, 50_00)

	draw := lottoOpen(b, "2025", 5*time.Minute)
	b.House.Play(b.House.Join(), draw, `{"type":"buy","quick_picks":10}`)
	b.House.Play(player, draw, `{"type":"buy","quick_picks":1}`)
	b.House.Wait(5 * time.Minute)
	b.House.Wait(40 * time.Second)
	b.Visit("/history")
	b.Until(fmt.Sprintf(`document.querySelector("tbody tr").innerText.replace("−", "-").includes("Drawn\t%v")`, b.House.Balance(player)-50_00))
	b.WantText("Net")
}

func TestAWinnableDealIsRememberedAndARefusalIsPlain(t *testing.T) {
	b := browsertest.Start(t)
	b.Sit(`{"kind":"klondike","client_seed":"a","practice":{"winnable":true}}`)
	b.Do(chromedp.Reload())
	b.Click(`[data-key="new-game"]`)
	b.Find(`input[name="winnable"]:checked`)
	b.Look("new-game-klondike")
	b.Press(kb.Escape)
	b.Look("practice-table")

	b.ExpectError("422")
	b.Click(".name")
	browsertest.Eval[bool](b, `!document.querySelector("dialog input").select()`)
	b.Press(" " + kb.Enter)
	b.WantText("A name is one line of")
}

func TestCurrenciesAreRankedApartUnderTheCurrentName(t *testing.T) {
	b := browsertest.Start(t)
	us := b.Sit(`{"kind":"deal"}`)
	for _, game := range []replay.Game{us, b.House.Begin(us.Player, "deal", `{"board":"uk"}`)} {
		for game = b.House.Game(us.Player, game.ID); !game.Over; {
			game = b.House.Play(us.Player, game.ID, string(game.Moves[0]))
		}
	}
	b.Visit("/history")
	b.Until(`[...document.querySelectorAll("dd a")].map(a => a.textContent[0]).join("") === "$£"`)
	for variant, currency := range map[string]string{"us-mean": "$", "uk-mean": "£"} {
		b.Visit("/leaderboards?game=deal&variant=" + variant)
		b.Until(`[...document.querySelectorAll("td.number:not(.action)")].map(cell => cell.textContent[0]).join() === "` + currency + `"`)
	}
	b.Click(".name")
	browsertest.Eval[bool](b, `!document.querySelector("dialog input").select()`)
	b.Press("Maple" + kb.Enter)
	b.Until(`[...document.querySelectorAll("td.leader")].every(cell => cell.innerText.startsWith("Maple"))`)
	b.Look("leaderboards-currencies")
}
