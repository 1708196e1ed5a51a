package browsertest_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"github.com/baize/baize/api/browsertest"
	"github.com/baize/baize/events"
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/lotto"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/housetest"
)

func lottoKey(key string, args ...any) string {
	return `[data-key="` + fmt.Sprintf(key, args...) + `"]`
}

func lottoWantCount(b *browsertest.Browser, selector string, want int) {
	b.Until(fmt.Sprintf(`document.querySelectorAll(%q).length === %d`, selector, want))
}

func lottoView(b *browsertest.Browser, id games.ID) lotto.View {
	return browsertest.Eval[lotto.View](b, fmt.Sprintf(`fetch("/api/v1/games/%s").then(r => r.json()).then(game => game.view)`, id))
}

// lottoWantDerived has the browser derive a game from its seeds, given only its first frame.
func lottoWantDerived(t *testing.T, b *browsertest.Browser, id games.ID, items int) {
	t.Helper()
	dealt := browsertest.Eval[map[string][]string](b, fmt.Sprintf(`(async () => {
		const [{ get }, { Chance }, { derive }] = await Promise.all(["api", "fair", "boards/lotto"].map(name => import("/assets/" + name + ".js")));
		const [game, frames] = await Promise.all([get("/games/%[1]s"), get("/games/%[1]s/replay", { limit: 1 })]);
		const { shown, derived } = await derive(new Chance(game.fairness.server_seed, game.fairness.client_seed), game, frames.items);
		return { shown, derived };
	})()`, id))
	if len(dealt["shown"]) != items || !slices.Equal(dealt["shown"], dealt["derived"]) {
		t.Errorf("want %d items alike, got %q", items, dealt)
	}
}

func lottoOpen(b *browsertest.Browser, rules string, closesIn time.Duration) games.ID {
	draw, err := b.House.Draws.Open(b.Context, rules, closesIn, house.Act{By: events.Staff("support"), Reason: "a test"})
	b.House.Check(err)
	b.House.Sync()
	return draw.ID
}

func TestLottoPrivateDraw(t *testing.T) {
	b := browsertest.Start(t)
	// The same seeds give the same balls, so a first draw tells what to pick in the second.
	const wish = `{"kind":"lotto","client_seed":"lucky","practice":{"server_seed":"000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f"}}`
	rehearsal := b.Sit(wish)
	b.Click(lottoKey("leave"))
	b.WantText("The balls are out")
	balls := lottoView(b, rehearsal.ID)
	miss := 1
	for slices.Contains(balls.White, miss) {
		miss++
	}

	game := b.Sit(wish)
	b.Click(lottoKey("rules"))
	b.WantText("1 in 175,711,536")
	b.Look("lotto-rules")
	b.Press(kb.Escape)
	b.Narrow()
	for _, number := range append(balls.White[:4:4], miss) {
		b.Tap(lottoKey("white-%d", number))
	}
	b.Tap(lottoKey("mega-%d", balls.Mega))
	b.Look("lotto-picked")
	b.Click(lottoKey("buy-ticket"))
	b.WantText("1 ticket in play")
	lottoWantCount(b, `.lotto-grid [aria-pressed=true]`, 0)
	b.Click(lottoKey("quick-10"))
	b.Click(lottoKey("quick-10"))
	b.WantText("And 9 more tickets.")

	b.Motion(true)
	b.Click(lottoKey("next-ball"))
	b.WantText(fmt.Sprintf("Ball 1 is %d", balls.White[0]))
	b.Look("lotto-tumbling")
	b.Motion(false)
	for drawn := 2; drawn <= 6; drawn++ {
		b.Settle()
		b.Press(kb.Enter)
		lottoWantCount(b, ".lotto-rail .lotto-ball", drawn)
	}
	b.WantText("Won 10,000")
	lottoWantCount(b, ".lotto-stubs:first-of-type .lotto-ticket.won:first-child mark", 5)
	b.Look("lotto-won")
	lottoWantDerived(t, b, game.ID, 6+20)
	b.Settle()
	b.Press(kb.Enter)
	b.WantText("Tickets are on sale")
	lottoWantCount(b, ".lotto-rail .lotto-ball", 0)
}

func TestLottoPublicDraw(t *testing.T) {
	b := browsertest.Start(t, housetest.StartBeacon(t).Use)
	draw, next := lottoOpen(b, "2025", 5*time.Minute), lottoOpen(b, "2025", time.Hour)
	b.Visit("/draws/" + string(draw))
	b.WantText("Closes in")
	b.Click(lottoKey("white-7"))
	b.Press(kb.ArrowRight + " ")
	for range 3 {
		b.House.Play(b.House.Join(), draw, `{"type":"buy","quick_picks":40}`)
	}
	b.WantText("120 tickets sold")
	lottoWantCount(b, `.lotto-grid [aria-pressed=true]`, 2)
	lottoWantCount(b, lottoKey("white-8")+":focus", 1)
	b.Click(lottoKey("complete"))
	b.Click(lottoKey("buy-ticket"))
	b.Click(lottoKey("quick-5"))
	b.WantText("6 tickets in play")
	b.Look("lotto-public")

	b.House.Wait(5 * time.Minute)
	b.WantText("Waiting for round")
	b.Look("lotto-sealed")
	b.House.Wait(40 * time.Second)
	b.Find(lottoKey("next-draw"))
	view := lottoView(b, draw)
	b.WantText(view.TicketsHash)
	b.Until(fmt.Sprintf(`document.querySelector(".lotto-rail").ariaLabel.endsWith("%d, mega ball %d")`, view.White[4], view.Mega))
	b.Until(fmt.Sprintf(`document.querySelector("#funds").textContent.replaceAll(",", "").endsWith(" %v")`, 170_00+view.Won))
	b.Look("lotto-paid")
	lottoWantDerived(t, b, draw, 6+6)

	b.Click(lottoKey("next-draw"))
	b.Until(fmt.Sprintf(`location.pathname === "/draws/%s"`, next))
	b.Click(lottoKey("quick-1"))
	b.WantText("1 ticket in play")
}
