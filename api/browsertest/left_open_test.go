package browsertest_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/baize/baize/api"
	"github.com/baize/baize/api/browsertest"
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/projections"
)

// callerFor is another device of a player's.
func (d desk) callerFor(player games.PlayerID) housetest.Caller {
	token := d.House.Keys.Tokens.Issue(keys.Claims{Role: keys.Player, Subject: string(player), Issued: d.House.Now()})
	return housetest.Caller{T: d.t, URL: d.URL + web.Prefix, Token: token}
}

// withoutPlayersStream leaves the pages with no news, as on a link that has died unnoticed.
func (d desk) withoutPlayersStream() {
	d.Between.Store(new(func(w http.ResponseWriter, r *http.Request, site http.Handler) {
		if r.URL.Path == web.Prefix+"/me/events" {
			w.WriteHeader(http.StatusNoContent)
			return
		}
		site.ServeHTTP(w, r)
	}))
}

func (d desk) wantGameShown(id games.ID) {
	d.t.Helper()
	d.Until(fmt.Sprintf(`document.querySelector('.felt[aria-busy="false"]')?.dataset.game === %q`, id))
}

func TestAPageLeftOpenGoesOnToTheGameBegunElsewhere(t *testing.T) {
	d := desk{browsertest.Start(t), t}
	game := d.Sit(`{"kind":"klondike"}`)
	goOnElsewhere := func() {
		d.House.Play(game.Player, game.ID, `{"type":"leave"}`)
		game = d.House.Begin(game.Player, "klondike", "")
		d.House.Play(game.Player, game.ID, `{"type":"draw"}`)
	}
	goOnElsewhere()
	d.wantGameShown(game.ID)

	d.withoutPlayersStream()
	d.Visit("/play/klondike")
	d.wantGameShown(game.ID)
	goOnElsewhere()
	d.WantText("seed is now public")
	d.press("again")
	d.wantGameShown(game.ID)
	d.WantText("no other was started")
	if wallet, err := d.House.Views.Wallet(game.Player); err != nil || len(wallet.Live) != 1 {
		t.Errorf("the live games are %v, %v", wallet.Live, err)
	}
}

func TestManyTabsOnPlainHTTPShareTheirConnections(t *testing.T) {
	d := desk{browsertest.Start(t), t}
	d.URL = strings.Replace(d.URL, "127.0.0.1", browsertest.PlainHost, 1)
	var streams atomic.Int32
	d.Between.Store(new(func(w http.ResponseWriter, r *http.Request, site http.Handler) {
		if strings.HasSuffix(r.URL.Path, "/me/events") {
			streams.Add(1)
			defer streams.Add(-1)
		}
		site.ServeHTTP(w, r)
	}))
	player := d.Sit(`{"kind":"blackjack"}`).Player
	tabs, table := []desk{d}, d.House.Begin(player, "blackjack_table", "").ID
	for range 7 {
		tab := desk{d.Tab(), t}
		tab.Visit("/healthz")
		tab.Visit("/tables/" + string(table))
		tab.tableID("")
		tabs = append(tabs, tab)
	}
	housetest.Await(t, "the tabs share one stream", func() bool { return streams.Load() == 1 })
	tabs[7].Visit("/healthz") // the tab that held the stream
	d.House.Play(d.House.Join(), table, `{"type":"sit"}`)
	d.House.Play(player, table, smallBet)
	for _, tab := range tabs[:7] {
		wantFunds(tab.Browser, 195_00)
	}
	tabs[1].WantText("Waiting for the others.")
}

func TestOldTabsFollowASignInToAnotherAccount(t *testing.T) {
	v := startVisitor(t, web.Policy{})
	d := desk{v.Browser, t}
	guest := v.playHalfAGame()
	main := v.stranger.Join()
	main.Do(http.MethodPatch, "/me", `{"name":"Maple"}`).Want(http.StatusOK)
	signInInNewTab := func(account housetest.Caller) {
		tab := v.Tab()
		tab.Visit("/healthz")
		code := account.Post("/me/recovery-code", "").Body
		browsertest.Eval[bool](tab, fmt.Sprintf(`fetch("/api/v1/sessions", {method: "POST", body: %q}).then(r => r.ok)`, code))
	}
	v.Visit("/account")
	v.choose("delete")
	d.wantIn("dialog", "This is the account of "+guest.Name, guest.Balance.String())
	signInInNewTab(main)
	v.ExpectError("409")
	v.choose("confirm")
	d.wantIn("dialog", "signed in to another account since")
	main.Get("/me").Want(http.StatusOK)

	v.Tab().Visit("/")
	d.wantIn("#account-name", "Maple")
	wantFunds(v.Browser, 200_00)
}

func TestTheAccountPageShowsWhatIsTrueNow(t *testing.T) {
	v := startVisitor(t, web.Policy{})
	d := desk{v.Browser, t}
	v.ExpectError("422")
	player := v.playHalfAGame()
	v.Visit("/account")
	v.choose("add-device")
	link := v.read(".link-code")
	v.choose("recovery")
	v.read(".recovery-code")

	phone := v.stranger
	phone.Token = housetest.As[api.NewPlayer](phone.Post("/sessions", fmt.Sprintf(`{"code":%q}`, link))).Token
	d.wantIn("#device-link", "That link has been used")
	d.wantIn("#sign-ins", "A link from another device")
	_, err := v.House.House.Debit(t.Context(), player.ID, 7_00, bySupport)
	v.House.Check(err)
	d.wantIn("#ledger", "Debit by staff")
	d.wantIn("#news", "7.00 was taken from your chips")
	phone.Post("/me/notices/read", "").Want(http.StatusNoContent)
	v.Until(`!document.querySelector("#news p") && document.querySelector(".recovery-code")`)

	phone.Post("/me/sign-out", `{"everywhere":true}`).Want(http.StatusNoContent)
	v.WantText("You are not signed in.")
	if v.Has(".recovery-code") {
		t.Error("the recovery code is still shown")
	}
}

func TestNoGuestIsMadeByBackOrByAPastDraw(t *testing.T) {
	v := startVisitor(t, web.Policy{})
	d := desk{v.Browser, t}
	draw := lottoOpen(v.Browser, "2005", time.Minute)
	v.House.Wait(time.Minute)
	v.Visit("/play/blackjack")
	v.Find(`[data-key="bet-10"]`)
	v.Click(`nav [href="/account"]`)
	v.choose("sign-out")
	v.choose("confirm")
	v.WantText("You are signed out on this device.")
	d.back()
	v.WantText("This browser's sign-in has ended.")
	v.Visit("/draws/" + string(draw))
	d.wantGameShown(draw)
	joined := 0
	for _, e := range v.House.Events() {
		if e.Type == event.Joined {
			joined++
		}
	}
	if joined != 1 {
		t.Errorf("%d players have joined", joined)
	}
}

func TestATableHearsOfARenameAndAReloadLeavesNobodyBehind(t *testing.T) {
	d := desk{browsertest.Start(t), t}
	player, other := d.Sit(`{"kind":"blackjack"}`).Player, d.House.Join()
	table := d.House.Begin(player, "blackjack_table", "").ID
	d.House.Play(other, table, `{"type":"sit"}`)
	playShoeDown(d.House, table, 100, player, other)
	d.Visit("/tables/" + string(table))
	d.tableID("")
	d.callerFor(other).Do(http.MethodPatch, "/me", `{"name":"Rowan"}`).Want(http.StatusOK)
	d.wantIn(".felt", "Rowan")

	playShoeDown(d.House, table, 0, player, other)
	d.Do(chromedp.Reload())
	d.wantIn("#table-end", "You go on to the next game")
	d.skipWaits(1000)
	d.tableID(table)
}

func TestStaffWhoseSignInHasEndedComeBackToTheirPage(t *testing.T) {
	d := desk{browsertest.Start(t), t}
	d.SignIn()
	d.Visit("/admin/players")
	d.Settle()
	d.House.Advance(13 * time.Hour)
	d.ExpectError("401")
	browsertest.Eval[bool](d.Browser, `document.dispatchEvent(new Event("visibilitychange"))`)
	d.WantText("Your sign-in has ended.")
	if d.Has(".staff-name") {
		t.Error("the header still names the member of staff")
	}
	d.press("sign-in")
	d.WantText("Staff sign-in")
	d.SignIn()
	d.Until(`location.pathname === "/admin/players"`)
}

func TestAStaffTabSaysThatAnotherHasSignedOut(t *testing.T) {
	d := desk{browsertest.Start(t), t}
	d.SignIn()
	d.Visit("/admin/raffles/new")
	d.Find(`[name="title"]`)
	d.ExpectError("401")
	other := d.Tab()
	other.Visit("/admin/players")
	other.Click("#who button")
	other.WantText("Staff sign-in")
	d.wantIn("#signed-out", "Your sign-in has ended.")
	if d.Has(".staff-name, #page:not([hidden])") {
		t.Error("the tab still looks signed in")
	}
	other.SignIn()
	_, err := chromedp.Call(d.Context, page.BringToFront, cdp.Empty{})
	d.House.Check(err)
	fair{d}.comeBack()
	d.Find(`[name="title"]`)
	d.Find(".staff-name")
}

func TestNoTileOfTheLobbyIsAloneOnItsRow(t *testing.T) {
	d := desk{browsertest.Start(t), t}
	var kinds []string
	for _, kind := range d.House.Catalog.Startable() {
		kinds = append(kinds, kind.About().Kind)
	}
	for ; len(kinds) > 1; kinds = kinds[1:] {
		d.admin().Do(http.MethodPatch, "/admin/settings", fmt.Sprintf(`{"games":%s}`, jsonOf(t, kinds))).Want(http.StatusOK)
		d.Visit("/")
		d.Until(fmt.Sprintf(`document.querySelectorAll('.table-tile[href^="/play/"]').length === %d`, len(kinds)))
		for _, width := range []int64{360, 700, 1280} {
			d.Resize(width, 800)
			d.Until(`[...document.querySelectorAll(".table-tile")].every((tile, _, all) => all.some((other) => other !== tile && other.offsetTop === tile.offsetTop))`)
			d.Until(`[...document.querySelectorAll(".table-tile p")].every((words) => words.offsetWidth === 0 || words.offsetWidth >= 120)`)
		}
		d.Look(fmt.Sprint("lobby-of-", len(kinds)))
	}
}

func TestAnOpenLobbyIsToldAndKeepsToFiveCalls(t *testing.T) {
	f := startFair(t)
	player := f.Sit(`{"kind":"klondike"}`)
	f.House.Play(player.Player, player.ID, `{"type":"draw"}`)
	for range 3 {
		f.House.Play(player.Player, f.hold("Winter", ""), `{"type":"enter"}`)
	}
	f.House.Wait(time.Minute)
	f.callerFor(player.Player).Post("/me/notices/read", "").Want(http.StatusNoContent)
	table := f.House.Begin(player.Player, "blackjack_table", "").ID
	season := housetest.As[projections.Season](f.admin().Post("/admin/seasons", `{"title":"Winter league"}`).Want(http.StatusCreated)).ID
	f.admin().Post("/admin/contests", fmt.Sprintf(`{"title":"Daily","kind":"deal","closes_in":"1h","season":%q}`, season)).Want(http.StatusCreated)
	f.admin().Post("/admin/seasons", `{"title":"An empty league"}`).Want(http.StatusCreated)
	f.Visit("/healthz")
	f.House.Sync()

	var mu sync.Mutex
	var calls []string
	f.Between.Store(new(func(w http.ResponseWriter, r *http.Request, site http.Handler) {
		if strings.HasPrefix(r.URL.Path, web.Prefix) {
			mu.Lock()
			calls = append(calls, r.URL.Path)
			mu.Unlock()
		}
		site.ServeHTTP(w, r)
	}))
	f.Visit("/")
	f.wantIn("#own-games", "Klondike", "Blackjack with friends", "Your turn")
	f.wantIn("#contests", "Daily", "left")
	f.wantIn("#season", "Winter league")
	mu.Lock()
	if len(calls) > 5 {
		t.Errorf("the lobby calls %q", calls)
	}
	mu.Unlock()
	f.Look("lobby-of-a-regular")
	f.Until(`[...document.querySelectorAll(".table-tile h2")].map((title) => title.textContent).join().startsWith("Blackjack with friends,Hold'em,Blackjack,")`)
	f.Until(`[...document.querySelectorAll("#page :is(#own-games, #contests, #season, .lobby-tiles)")].map(part => part.id).join() === "own-games,contests,season,"`)

	raffle := f.hold("Spring", "")
	f.wantIn("#raffles", "Spring", "Enter")
	f.Until(`/Closes in .* · \d+ prize/.test(document.querySelector("#raffles").innerText)`) // on one line
	f.House.Play(player.Player, raffle, `{"type":"enter"}`)
	f.House.Wait(time.Minute)
	f.wantIn("#news", "Spring: You won “A hamper”!")
	f.admin().Post("/admin/games/"+string(table)+"/void", `{"reason":"<i>misdeal</i>"}`).Want(http.StatusOK)
	f.wantIn("#news", "Your game of Blackjack with friends was voided: “<i>misdeal</i>”")
	f.Look("lobby-with-notices")
}

func TestKlondikeSaysWhenAGameStopsCounting(t *testing.T) {
	d := desk{browsertest.Start(t), t}
	game := d.Sit(`{"kind":"klondike"}`)
	d.House.Play(game.Player, game.ID, `{"type":"draw"}`)
	d.Find(`[data-key="undo"][aria-disabled="false"]`)
	d.press("undo")
	d.wantIn("#counting", "no longer counts on any leaderboard")
	d.press("same-deal")
	d.wantIn("dialog", "It will not count", "Leaving gives this deal up")
	d.press("give-up")
	d.wantIn("#counting", "so it is for practice")

	d.Sit(`{"kind":"klondike"}`)
	d.press("same-deal")
	d.wantIn("dialog", "It will not count")
}

func TestALateBeaconIsTold(t *testing.T) {
	beacon := housetest.StartBeacon(t)
	f := startFair(t, beacon.Use)
	draw, raffle := lottoOpen(f.Browser, "2005", time.Minute), f.hold("Spring", "Ash\nOak")
	f.House.Wait(time.Minute)
	beacon.Be(housetest.Down)
	f.House.Advance(5 * time.Minute)
	for _, path := range []string{"/draws/" + string(draw), "/raffles/" + string(raffle)} {
		f.Visit(path)
		f.WantText("the beacon is late")
	}
	f.Look("beacon-late")
}
