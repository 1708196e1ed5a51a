package browsertest_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/baize/baize/api/browsertest"
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/lotto"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/server/housetest"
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

// lottoWantDerived has the browser derive a game from its seeds.
func lottoWantDerived(t *testing.T, b *browsertest.Browser, id games.ID, items int) {
	t.Helper()
	dealt := browsertest.Eval[map[string][]string](b, fmt.Sprintf(`(async () => {
		const [{ get }, { Chance }, { derive }] = await Promise.all(["api", "fair", "games/lotto/board"].map(name => import("/assets/" + name + ".js")));
		const game = await get("/games/%s");
		const { shown, derived } = await derive(new Chance(game.fairness.server_seed, game.fairness.client_seed), game);
		return { shown, derived };
	})()`, id))
	if len(dealt["shown"]) != items || !slices.Equal(dealt["shown"], dealt["derived"]) {
		t.Errorf("want %d items alike, got %q", items, dealt)
	}
}

func lottoOpen(b *browsertest.Browser, rules string, closesIn time.Duration) games.ID {
	draw, err := b.House.Draws.Open(b.Context, rules, closesIn, house.Act{By: event.Staff("support"), Reason: "a test"})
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

	for b.House.Balance(game.Player) >= balls.Price {
		spree := b.House.Begin(game.Player, lotto.Kind, "").ID
		b.House.Play(game.Player, spree, fmt.Sprintf(`{"type":"buy","quick_picks":%d}`, min(100, int(b.House.Balance(game.Player)/balls.Price))))
		b.House.Play(game.Player, spree, `{"type":"leave"}`)
	}
	b.Visit("/play/lotto")
	b.WantText("Out of money")
	b.Click(lottoKey("refill"))
	b.Find(lottoKey("quick-10"))

	b.Visit("/games/" + string(game.ID))
	b.Click(lottoKey("last"))
	lottoWantCount(b, ".lotto-rail .lotto-ball", 6)
	b.Press(kb.ArrowLeft)
	lottoWantCount(b, ".lotto-rail .lotto-ball", 5)
	lottoWantCount(b, ".lotto button, .lotto-ticket.won", 0)
	b.Look("lotto-replay")
}

func TestLottoPublicDraw(t *testing.T) {
	b := browsertest.Start(t, housetest.StartBeacon(t).Use)
	draw, next := lottoOpen(b, "2025", 5*time.Minute), lottoOpen(b, "2025", time.Hour)
	b.Visit("/draws")
	b.WantText("The house has made no draw in")
	b.Look("lotto-draws-empty")
	b.Click(lottoKey("%s", draw))
	b.Find(".lotto-slip")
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
	_, err := b.House.House.Void(t.Context(), next, house.Act{By: event.Staff("support"), Reason: "<b>a slip</b>"})
	b.House.Check(err)
	b.WantText("5.00 has been refunded.")
	b.Look("lotto-void")

	b.SignIn()
	b.Visit("/admin/draws")
	b.WantText("1 finding in 1 draw")
	b.Look("lotto-audit-house")
	b.Click(".lotto-history a")
	for _, text := range []string{"126 tickets in 5 purchases, for 630.00.", view.TicketsHash, "of the drand beacon", "Every check passed."} {
		b.WantText(text)
	}
	lottoWantCount(b, ".draws-timeline .done", 6)
	b.Look("lotto-timeline")
	b.Visit("/admin/draws")
	b.Click(".draws-findings a")
	b.WantText("By support: “<b>a slip</b>”.")
	b.WantText("5.00 to 1 player.")
}

// lottoResults writes a file of Mega Millions results from the start of 2024 until today, over two eras.
func lottoResults(t *testing.T, name string) (path string, draws int) {
	random, text := rand.New(rand.NewPCG(1, 2)), "Draw Date,Winning Numbers,Mega Ball\n"
	for day := time.Date(2024, 1, 1, 0, 0, 0, 0, time.UTC); day.Before(time.Now()); day = day.AddDate(0, 0, 1) {
		if day.Weekday() == time.Tuesday || day.Weekday() == time.Friday {
			w := random.Perm(70)
			text += fmt.Sprintf("%s,%d %d %d %d %d,%d\n", day.Format(time.DateOnly), w[0]+1, w[1]+1, w[2]+1, w[3]+1, w[4]+1, random.IntN(24)+1)
			draws++
		}
	}
	return lottoFile(t, name, text), draws
}

func lottoFile(t *testing.T, name, text string) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestLottoResultsAreUploaded(t *testing.T) {
	const source = "=1+1 <img src=x>.csv"
	b := browsertest.Start(t)
	b.SignIn()
	b.Visit("/admin/draws")
	b.WantText("The house has finished no public draw yet.")
	b.Click(lottoKey("import"))
	b.ExpectError("422")
	b.Do(chromedp.SetUploadFiles(`[name="file"]`, []string{lottoFile(t, "bad.csv", "Draw Date,Winning Numbers,Mega Ball\n2024-02-30,1 2 3 4 5,6\n")}))
	b.Click(lottoKey("preview"))
	b.WantText(`Nothing is imported yet: line 2: there is no such date as "2024-02-30"`)
	b.Do(chromedp.SetUploadFiles(`[name="file"]`, []string{lottoFile(t, "unsure.csv", "Draw Date,Winning Numbers,Mega Ball\n01/02/2024,1 2 3 4 5,6\n")}))
	b.Click(lottoKey("preview"))
	b.WantText("day and month cannot be told apart")
	b.Look("lotto-upload")
	results, draws := lottoResults(t, source)
	b.Do(chromedp.SetUploadFiles(`[name="file"]`, []string{results}))
	lottoImport(b)
	b.WantText(fmt.Sprintf("Mega Millions: %d draws added", draws))
	b.WantText(source)
	lottoWantCount(b, ".draws-era", 2)
	lottoWantCount(b, ".draws-era[open] .bar", 70+24)
	b.Look("lotto-audit")
	if b.Has("#page img") {
		t.Error("the source's name became markup")
	}
	b.Click(lottoKey("earlier"))
	lottoWantCount(b, ".lotto-history tbody tr", 30)
	browsertest.Eval[bool](b, `(document.querySelector('[name="era"]').focus(), true)`)
	b.Press(kb.End)
	lottoWantCount(b, ".draws-era[open] .bar", 70+25)
	b.Until(`document.querySelector(".lotto-history td").textContent.includes("Apr 4, 2025")`)
	// The era has two draws a week, from 2 January 2024 to 4 April 2025.
	if got := strings.Count(lottoExport(b), ",'"+source+","); got != 132 {
		t.Errorf("%d rows keep the source as text, want 132", got)
	}

	b.Click(lottoKey("open-draw"))
	b.Click(`[name="reason"]`)
	b.Press("fun" + kb.Enter)
	b.WantText("On sale")
	b.Visit("/draws")
	b.WantText("12,000,000")
	b.Click(lottoKey("megamillions"))
	b.Find(".lotto-list .lotto-ball")
	b.Look("lotto-draws")
}
