package browsertest_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/labstack/echo/v4"

	"github.com/baize/baize/admin"
	"github.com/baize/baize/api"
	"github.com/baize/baize/api/browsertest"
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/internal/keys"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/internal/web/openid/openidtest"
)

// visitor is a browser that can start again as another device.
type visitor struct {
	*browsertest.Browser
	t        *testing.T
	stranger ht.Caller
}

func startVisitor(t *testing.T, policy web.Policy) visitor {
	b := browsertest.Start(t)
	site := web.New(b.House.Services(), policy)
	api.Mount(site, b.House.Features)
	admin.Mount(site, b.House.Features)
	t.Cleanup(site.Drain)
	site.Echo.GET("/forget", forgetCookies)
	serve := func(w http.ResponseWriter, r *http.Request, _ http.Handler) { site.ServeHTTP(w, r) }
	b.Between.Store(&serve)
	b.ExpectError("401")
	return visitor{b, t, ht.Caller{T: t, URL: b.URL + web.Prefix}}
}

func forgetCookies(c echo.Context) error {
	for _, cookie := range c.Cookies() {
		c.SetCookie(&http.Cookie{Name: cookie.Name, Path: "/", MaxAge: -1})
	}
	return c.String(http.StatusOK, "forgotten")
}

func (v visitor) changeDevice() {
	v.Visit("/forget")
	browsertest.Eval[bool](v.Browser, `(localStorage.clear(), sessionStorage.clear(), true)`)
}

func (v visitor) support() ht.Caller {
	staff := v.stranger
	staff.Token = v.House.Keys.Tokens.Issue(keys.Claims{Role: keys.Admin, Subject: "support", Issued: v.House.Now()})
	return staff
}

func (v visitor) choose(key string) {
	v.t.Helper()
	v.Click(fmt.Sprintf(`[data-key=%q]`, key))
}

func (v visitor) read(selector string) string {
	v.t.Helper()
	v.Find(selector)
	return browsertest.Eval[string](v.Browser, fmt.Sprintf(`document.querySelector(%q).textContent`, selector))
}

func (v visitor) player() (player api.Player) {
	v.House.Check(json.Unmarshal([]byte(browsertest.Eval[string](v.Browser, `fetch("/api/v1/me").then(r => r.text())`)), &player))
	return player
}

func (v visitor) wantPlayer(want api.Player) {
	v.t.Helper()
	v.WantText("Take a seat")
	if got := v.player(); got.ID != want.ID {
		v.t.Fatalf("the browser has %+v, want %+v", got, want)
	}
}

// playHalfAGame makes a guest who has bet at Blackjack.
func (v visitor) playHalfAGame() api.Player {
	game := v.Sit(`{"kind":"blackjack"}`)
	v.House.Play(game.Player, game.ID, `{"type":"bet","cents":1000}`)
	return v.player()
}

func TestAGameGoesOnOnAnotherDevice(t *testing.T) {
	v := startVisitor(t, web.Policy{})
	maple := v.playHalfAGame()
	v.Visit("/account")
	v.choose("add-device")
	link := strings.TrimPrefix(v.read(".link-address"), v.URL)
	v.Look("account")

	v.changeDevice()
	guest := v.playHalfAGame()
	v.Visit(link)
	v.WantText("Sign in on this device as " + maple.Name)
	v.Look("link")
	v.choose("sign-in")
	v.WantText("lost for good")
	v.choose("recovery")
	code := v.read(".recovery-code")
	v.Look("link-replace")
	v.choose("confirm")
	v.wantPlayer(maple)
	v.WantText("Resume")
	v.Until(`location.hash === ""`)
	starts := countEvents(v.Browser, string(event.Started))
	v.Click(`a[href="/play/blackjack"]`)
	v.Until(`document.querySelector(".felt [data-card]")`)
	if countEvents(v.Browser, string(event.Started)) != starts {
		t.Error("the table began another game")
	}
	v.Visit(link)
	v.WantText("no longer good")
	v.WantText("This browser is signed in as " + maple.Name)

	v.changeDevice()
	v.Visit("/")
	v.Click(`#who a[href="/sign-in"]`)
	v.Click(`input[name="code"]`)
	v.Press(strings.ToLower(code) + kb.Enter)
	v.choose("sign-in")
	v.wantPlayer(guest)
}

func TestARecoveryCodeIsOfferedUntilItIsDeclined(t *testing.T) {
	v := startVisitor(t, web.Policy{})
	wantNoOffer := func() {
		t.Helper()
		v.Visit("/")
		v.WantText("Take a seat")
		if v.Has("#recovery-offer") {
			t.Error("a code is offered")
		}
	}
	v.Sit(`{"kind":"klondike"}`)
	wantNoOffer()
	v.playHalfAGame()
	v.Visit("/")
	v.WantText("Keep your chips")
	v.Look("recovery-offer")
	v.choose("dismiss")
	wantNoOffer()

	v.Visit("/account")
	v.choose("recovery")
	old := v.read(".recovery-code")
	v.Visit("/account")
	v.choose("recovery")
	v.WantText("will stop working")
	v.choose("confirm")
	v.stranger.Post("/sessions", fmt.Sprintf(`{"code":%q}`, v.read(".recovery-code"))).Want(201)
	v.stranger.Post("/sessions", fmt.Sprintf(`{"code":%q}`, old)).Want(401)
}

func TestAPlayerReadsWhatStaffDidAndLeaves(t *testing.T) {
	v := startVisitor(t, web.Policy{})
	path := "/admin/players/" + string(v.playHalfAGame().ID)
	support := v.support()
	for range 25 {
		support.Post(path+"/credit", `{"cents":100,"reason":"<b>a prize</b>"}`).Want(200)
	}
	support.Post(path+"/debit", `{"cents":100,"reason":"paid twice"}`).Want(200)
	support.Post(path+"/ban", `{"reason":"<i>rude</i>"}`).Want(200)
	v.Visit("/leaderboards")
	v.WantText("banned you from play: “<i>rude</i>”")
	v.Click(`nav a[href="/account"]`)
	v.WantText("Credit from staff: “<b>a prize</b>”")
	v.WantText("Debit by staff: “paid twice”")
	v.choose("older")
	v.WantText("Your starting chips")
	browsertest.Eval[bool](v.Browser, `(to => (to.value = "2020-01-01", to.dispatchEvent(new Event("change"))))(document.querySelector('[name="to"]'))`)
	v.WantText("did not change in that time")
	v.choose("delete")
	v.WantText("under a random id")
	v.Look("account-delete")
	v.choose("confirm")
	v.WantText("Your account has been deleted.")

	v.changeDevice()
	v.playHalfAGame()
	v.Visit("/account")
	v.choose("sign-out")
	v.WantText("You have no recovery code.")
	v.choose("confirm")
	v.WantText("You are signed out on this device.")
}

func TestASignInEndedElsewhereMakesNoNewGuest(t *testing.T) {
	v := startVisitor(t, web.Policy{})
	phone := v.stranger.Join()
	v.Visit("/link#" + ht.As[web.Link](phone.Post("/me/links", "").Want(201)).Code)
	v.choose("sign-in")
	v.Click(`a[href="/play/blackjack"]`)
	v.Find(".felt button")
	phone.Post("/me/sign-out", `{"everywhere":true}`).Want(204)
	v.Click(".felt button")
	v.WantText("sign-in has ended")
	v.Look("ended")
	v.Visit("/play/blackjack")
	v.WantText("Sign in again to go on.")
	if joins := countEvents(v.Browser, string(event.Joined)); joins != 1 {
		t.Errorf("%d players have joined", joins)
	}
	v.choose("afresh")
	v.WantText("Take a seat")
	v.Find("#funds")
}

func startWithProvider(t *testing.T, policy web.Policy) (visitor, *openidtest.Provider) {
	provider := openidtest.Start(t)
	policy.Provider = provider.Client
	v := startVisitor(t, policy)
	provider.Register(v.URL)
	return v, provider
}

func (v visitor) useProvider(page, subject string) {
	v.t.Helper()
	v.Visit(page)
	v.Click("a.provider")
	v.Click("#" + subject)
}

func TestAGuestSignsInWithTheProvider(t *testing.T) {
	v, _ := startWithProvider(t, web.Policy{})
	maple := v.playHalfAGame()
	v.useProvider("/account", "maple")
	v.WantText("You can sign in with 127.0.0.1 on any device.")

	v.changeDevice()
	v.useProvider("/sign-in", "maple")
	v.wantPlayer(maple)

	v.changeDevice()
	guest := v.playHalfAGame()
	v.useProvider("/account", "maple")
	v.choose("sign-in")
	v.WantText("Replace this browser's player?")
	if now := v.player(); now.ID != guest.ID {
		t.Errorf("before agreeing, the guest became %+v", now)
	}
	v.choose("confirm")
	v.wantPlayer(maple)
}

func TestABrowserIsToldOfASignInThatDoesNotAddUp(t *testing.T) {
	v, _ := startWithProvider(t, web.Policy{})
	site := *v.Between.Load()
	for parameter, sentence := range map[string]string{"state": "was used already", "nonce": "could not confirm", "code_challenge": "could not confirm"} {
		garble := func(w http.ResponseWriter, r *http.Request, _ http.Handler) {
			if r.URL.Path != "/sign-in/oidc" {
				site(w, r, nil)
				return
			}
			begun := httptest.NewRecorder()
			site(begun, r, nil)
			maps.Copy(w.Header(), begun.Header())
			w.Header().Set("Location", strings.Replace(w.Header().Get("Location"), "&"+parameter+"=", "&"+parameter+"=X", 1))
			w.WriteHeader(begun.Code)
		}
		v.Between.Store(&garble)
		v.useProvider("/sign-in", "maple")
		v.WantText(sentence)
		if player := v.player(); player.ID != "" {
			t.Errorf("with a wrong %s, the browser has %+v", parameter, player)
		}
	}
}

func TestAPlayerIsToldThatStaffEndedTheirGame(t *testing.T) {
	v := startVisitor(t, web.Policy{})
	game := v.Sit(`{"kind":"klondike"}`)
	v.support().Post("/admin/games/"+string(game.ID)+"/end", `{"reason":"it was stuck"}`).Want(200)
	v.WantText("Staff ended this game: “it was stuck”")
}

func TestAHouseForMembersSaysHowToGetIn(t *testing.T) {
	v, provider := startWithProvider(t, web.Policy{MembersOnly: true})
	// A try at joining would be refused, which the console reports and the test fails on.
	for _, page := range []string{"/play/blackjack", "/"} {
		v.Visit(page)
		v.WantText("This house is for members.")
	}
	v.Look("lobby-members")
	provider.Away.Store(true)
	v.Click("#members a")
	v.Click("a.provider")
	v.WantText("could not confirm your sign-in")
	provider.Away.Store(false)
	v.useProvider("/sign-in", openidtest.Nobody)
	v.WantText("was declined")
	v.Look("sign-in")
	v.Visit("/sign-in/oidc/callback?state=old&code=old")
	v.WantText("was used already")
	v.useProvider("/sign-in", "rowan")
	v.WantText("Take a seat")
	v.Click(`nav a[href="/account"]`)
	v.WantText("rowan #")
}
