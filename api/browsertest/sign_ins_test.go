package browsertest_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	"github.com/baize/baize/api"
	"github.com/baize/baize/api/browsertest"
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/internal/replay"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/web"
)

func (v visitor) memberLink() string {
	return ht.As[web.Link](v.support().Do(http.MethodPut, "/admin/members/7", "")).Code
}

func (v visitor) signInWith(code string) {
	v.Visit("/link#" + code)
	v.choose("sign-in")
	v.WantText("Take a seat")
}

// loseFirstAnswer has the house carry out the next POST to a path, and the browser hear only that a proxy failed.
func (v visitor) loseFirstAnswer(path string) {
	site := *v.Between.Load()
	var lost atomic.Bool
	lose := func(w http.ResponseWriter, r *http.Request, _ http.Handler) {
		if r.URL.Path == web.Prefix+path && !lost.Swap(true) {
			site(httptest.NewRecorder(), r, nil)
			w.WriteHeader(http.StatusBadGateway)
			return
		}
		site(w, r, nil)
	}
	v.Between.Store(&lose)
	v.ExpectError("502")
}

func TestAMemberSeesAndEndsASignInThatStaffMade(t *testing.T) {
	v := startVisitor(t, web.Policy{MembersOnly: true})
	v.loseFirstAnswer("/sessions")
	v.signInWith(v.memberLink())
	v.Visit("/account")
	v.choose("recovery")
	v.WantText("also gets in")

	intruder := v.stranger
	intruder.Token = ht.As[api.NewPlayer](intruder.Post("/sessions", fmt.Sprintf(`{"code":%q}`, v.memberLink()))).Token
	planted := intruder.Post("/me/recovery-code", "").Want(201).Body
	v.Visit("/account")
	v.WantText("A link that support gave")
	v.Look("account-sign-ins")
	v.choose("sign-out-everywhere")
	v.WantText("another sign-in made stops working")
	v.Look("account-sign-out")
	v.choose("cancel")
	v.Click("#sign-ins button")
	v.choose("confirm")
	v.Until(`!document.querySelector("#sign-ins button")`)
	intruder.Get("/me").Want(401)
	v.stranger.Post("/sessions", planted).Want(401)

	v.changeDevice()
	v.signInWith(v.memberLink())
	v.Visit("/account")
	v.choose("recovery")
	v.WantText("Make a second recovery code?")
	v.choose("cancel")
	v.ExpectError("403")
	v.choose("delete")
	v.choose("confirm")
	v.WantText("when it is a week old")
}

func TestALostAnswerToAJoinMakesOneGuest(t *testing.T) {
	v := startVisitor(t, web.Policy{})
	v.loseFirstAnswer("/players")
	v.Visit("/play/blackjack")
	v.Find(".felt button")
	if joins := countEvents(v.Browser, string(event.Joined)); joins != 1 {
		t.Errorf("%d players have joined", joins)
	}
}

func TestTheFormsKeepAnEventToMembers(t *testing.T) {
	v := startVisitor(t, web.Policy{})
	v.SignIn()
	v.Visit("/admin/contests")
	v.choose("open-contest")
	v.WantText("enter twice")

	link := v.memberLink()
	v.Visit("/admin/contests")
	v.choose("open-contest")
	v.WantText("no guest can")
	v.Look("contest-members-only")
	v.Visit("/admin/raffles/new")
	v.Find(`[name="source"]`)
	browsertest.Eval[bool](v.Browser, `(to => (to.value = "players", to.dispatchEvent(new Event("change", {bubbles: true}))))(document.querySelector('[name="source"]'))`)
	v.WantText("no guest can")
	v.Look("raffle-members-only")

	contest := ht.As[replay.Game](v.support().Post("/admin/contests", `{"title":"Daily","kind":"deal","closes_in":"1h"}`)).ID
	raffle := ht.As[replay.Game](v.support().Post("/admin/raffles", `{"title":"Hamper","prizes":["A hamper"],"closes_in":"1h"}`)).ID
	v.changeDevice()
	v.playHalfAGame()
	for _, page := range []string{"/contests/" + string(contest), "/raffles/" + string(raffle)} {
		v.Visit(page)
		v.WantText("Only members can enter.")
	}
	v.Look("raffle-for-members")
	v.changeDevice()
	v.signInWith(link)
	v.Visit("/contests/" + string(contest))
	v.choose("enter")
	v.Find("#entry")
}
