package browsertest_test

import (
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"github.com/baize/baize/api/browsertest"
	"github.com/baize/baize/internal/contests"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/web"
)

func TestABrowserChecksByItselfOnPlainHTTP(t *testing.T) {
	f := startFair(t)
	link := f.links(f.hold("Spring", "Ash\nElm\n"))[1]
	f.House.Wait(time.Minute)
	f.URL = strings.Replace(f.URL, "127.0.0.1", browsertest.PlainHost, 1)
	f.Visit(link)
	if browsertest.Eval[bool](f.Browser, `isSecureContext || Boolean(crypto.subtle)`) {
		t.Fatal("the browser does not treat the page as one on plain http")
	}
	f.wantIn("#entrant", "You won “")
	f.Look("raffle-plain-http")

	game := f.Sit(`{"kind":"klondike"}`)
	f.House.Play(game.Player, game.ID, `{"type":"leave"}`)
	f.Visit("/games/" + string(game.ID))
	f.press("check")
	f.wantIn(".findings", "The revealed seed hashes to the game's commitment.", "derived here from the two seeds")
	if f.Has(".findings .bad") {
		t.Error("an honest game fails the browser's check")
	}
}

func TestAStrangerToAMembersHouseIsAskedToSignIn(t *testing.T) {
	d := desk{startVisitor(t, web.Policy{MembersOnly: true}).Browser, t}
	maple := d.member("chat-41", "Maple")
	table, finished := d.House.Begin(maple, "blackjack_table", `{"listed":true}`).ID, d.House.Begin(maple, "klondike", "").ID
	d.drawAndLeave(maple, finished)
	for _, page := range []string{"/", "/leaderboards", "/contests", "/draws", "/games/" + string(table), "/tables/" + string(table)} {
		d.Visit(page)
		d.wantIn("#members", "This house is for members.")
	}
	d.Look("members-only")
	d.Visit("/games/" + string(finished))
	d.press("check")
	d.wantIn(".verdict", "Every check passed.")
}

func TestAnAdminVoidsAnEntryUnseenAndItsPageTellsOfAVoidContest(t *testing.T) {
	d := desk{browsertest.Start(t), t}
	h, act := d.House, house.Act{By: "staff:club", Reason: "the deal got out"}
	daily, err := h.Contests.Open(t.Context(), contests.Plan{Title: "Daily", Kind: "klondike", ClosesIn: time.Hour}, act)
	h.Check(err)
	entry, err := h.Contests.Enter(t.Context(), daily.ID, house.Start{Player: d.member("chat-41", "Maple")})
	h.Check(err)

	d.SignIn()
	d.Visit("/admin/games/" + string(entry.ID))
	d.wantIn("#ruling", "An entry in Daily", "secret from staff too")
	d.Look("admin-secret-entry")
	d.press("void")
	d.wantIn("dialog", "Anyone with the game's link can read it")
	d.Look("admin-void-reason")
	d.Press("stuck" + kb.Enter)
	d.wantIn(".heading", "Voided")

	h.Advance(time.Hour)
	h.Check(h.Contests.Close(t.Context(), daily.ID))
	_, err = h.Contests.Void(t.Context(), daily.ID, act)
	h.Check(err)
	d.Visit("/games/" + string(entry.ID))
	d.wantIn("#entry", "The contest was voided", "the deal got out")
	d.press("check")
	d.wantIn(".verdict h2", "The contest was voided, so this entry has no rank.")
	d.Look("entry-of-void-contest")
}
