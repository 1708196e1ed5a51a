package browsertest_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"github.com/baize/baize/api/browsertest"
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/server/housetest"
)

const adminButtons = `[data-key="void"], [data-key="end"], [data-key="credit"], [data-key="debit"], [data-key="ban"], [data-key="unban"],
	[data-key="erase"], [data-key="give-link"], [data-key="rebuild"]`

func tagOf(player games.PlayerID) string { return strings.ToUpper(string(player[len(player)-4:])) }

func (d desk) token(role keys.Role, name string) string {
	return d.House.Keys.Tokens.Issue(keys.Claims{Role: role, Subject: name, Issued: d.House.Now()})
}

// member is made as a club's bot makes one.
func (d desk) member(outsideID, name string) games.PlayerID {
	bot := housetest.Caller{T: d.t, URL: d.URL + "/api/v1", Token: d.token(keys.Organiser, "club bot")}
	made := bot.Do(http.MethodPut, "/admin/members/"+outsideID, fmt.Sprintf(`{"name":%q}`, name)).Want(http.StatusCreated)
	return housetest.As[struct{ ID games.PlayerID }](made).ID
}

// setTime fills in a date and a time, whose keystrokes differ with the browser's language.
func (d desk) setTime(name string, at time.Time) {
	d.t.Helper()
	d.Find(fmt.Sprintf(`[name=%q]`, name))
	browsertest.Eval[bool](d.Browser, fmt.Sprintf(`(() => {
		const field = document.querySelector('[name=%q]'), at = new Date(%d);
		[field.value, document.querySelector("[name=" + field.name + "_time]").value] = new Date(at - at.getTimezoneOffset() * 60000).toISOString().slice(0, 16).split("T");
		return field.dispatchEvent(new Event("change"));
	})()`, name, at.UnixMilli()))
}

func (d desk) back() { browsertest.Eval[bool](d.Browser, `setTimeout(() => history.back()), true`) }

func TestMapleSaysThatYesterdaysGameWasWrong(t *testing.T) {
	d := desk{browsertest.Start(t), t}
	h := d.House
	maple, namesake := d.member("chat-41", "Maple"), d.member("chat-42", "Maple")
	d.member("chat-43", "<i>Maplewood</i>")
	named := "Maple #" + tagOf(maple)
	h.Play(maple, h.Begin(maple, "klondike", "").ID, `{"type":"leave"}`)
	game := h.Begin(maple, "lotto", "").ID
	h.Advance(5 * time.Minute)
	played := h.Now()
	h.Play(maple, game, `{"type":"buy","quick_picks":3}`)
	draw, err := h.Draws.Open(t.Context(), "2005", time.Hour, house.Act{By: event.Staff("night shift"), Reason: "Friday's draw"})
	h.Check(err)

	d.SignIn()
	d.Visit("/admin/")
	d.Click(`nav [href="/admin/players"]`)
	d.fillIn("q", "APL"+kb.Enter)
	d.wantRows(3)
	d.wantIn("tbody", named, "Maple #"+tagOf(namesake), "chat-41")
	d.wantNoMarkup()
	d.Look("admin-players")
	d.fillIn("q", named+kb.Enter)
	d.wantRows(1)
	d.Click("tbody a")
	d.wantIn("#standing", "chat-41")
	d.wantIn("#ledger", "Starting chips", "Lotto")
	d.setTime("from", played)
	d.Until(`document.querySelectorAll("#ledger tbody tr").length === 1`)

	d.Click(`nav [href="/admin/games"]`)
	d.fillIn("q", "maple"+kb.Enter)
	d.press(string(maple))
	d.WantText("The games of " + named)
	d.wantRows(2)
	d.setTime("played_from", played)
	d.wantRows(1)
	d.Look("admin-games-of-maple")
	d.Click("tbody a")
	d.wantIn(".heading", "Played by "+named)
	d.press("end")
	d.wantIn("dialog", "A void would return the stake")
	d.Press("stuck since yesterday" + kb.Enter)
	d.wantIn(".replay-side", "support (staff)", "stuck since yesterday")
	d.wantIn("#ruling", "Every check passed.")
	d.Look("admin-ended")

	h.Play(maple, draw.ID, `{"type":"buy","quick_picks":2}`)
	h.Play(namesake, draw.ID, `{"type":"buy","quick_picks":5}`)
	const tickets = `document.querySelectorAll(".lotto-ticket").length === `
	for _, list := range []string{"#games", "#ledger"} {
		d.Visit("/admin/players/" + string(maple))
		d.Click(fmt.Sprintf(`%s [href*=%q]`, list, draw.ID))
		d.wantIn(".heading", "With the tickets of "+named)
		d.Until(tickets + "2")
	}
	d.wantIn(".replay-side", "By "+named)
	d.Look("admin-tickets")
	d.fillIn("q", "chat-42"+kb.Enter)
	d.Until(tickets + "5")

	d.Click(`nav [href="/admin/acts"]`)
	d.wantIn("tbody", "Ended a game of "+named, "Opened a public draw", "Made "+named+" a member")
	d.wantNoMarkup()
	d.Look("admin-acts")
	d.fillIn("by", "club bot"+kb.Enter)
	d.wantRows(3)
	d.fillIn("q", "chat-41"+kb.Enter)
	d.wantRows(1)
	d.setTime("from", played)
	d.WantText("Staff did nothing that matches.")
}

func TestAnOrganiserAddsAMemberOnce(t *testing.T) {
	d := desk{browsertest.Start(t), t}
	d.SignIn()
	for i, name := range []string{"<i>Hazel</i>", "Rowan"} {
		d.Visit("/admin/players")
		d.press("add-member")
		d.Press(" no. 7/b?" + kb.Tab + name + kb.Enter)
		d.wantIn("dialog", []string{"A new member's link", "Already a member"}[i], "It signs one device in as <i>Hazel</i>")
		d.wantRows(1)
		d.wantIn("tbody", "no. 7/b?")
		d.wantNoMarkup()
	}
	d.Look("admin-member-added")
}

func TestSupportUndoesItsMistakes(t *testing.T) {
	d := desk{browsertest.Start(t), t}
	maple := d.member("chat-41", "Maple")
	d.SignIn()
	d.Visit("/admin/players/" + string(maple))
	d.press("ban")
	d.Press("<i>rude</i>" + kb.Enter)
	d.wantIn("#standing", "Banned: <i>rude</i>")
	d.press("debit")
	d.ExpectError("409")
	d.Press("500" + kb.Tab + "credited by mistake" + kb.Enter)
	d.wantIn("dialog", "The wallet holds 200.00")
	d.fillIn("amount", "50"+kb.Enter)
	d.wantIn("#ledger", "Debited by support", "credited by mistake", "−50.00")
	d.wantNoMarkup()
	d.Look("admin-banned")
	d.press("unban")
	d.Press("the wrong Maple" + kb.Enter)
	d.wantIn("#acts", "Unbanned Maple", "Debited 50.00 from Maple", "Banned Maple")

	d.press("give-link")
	d.Press("lost phone" + kb.Enter)
	d.wantIn(".given-link", "runs out on")
	d.Until(`document.querySelector(".given-link img").naturalWidth > 0`)
	d.press("copy")
	d.wantIn(".given-link", "The link is ")
	d.Look("admin-link")
	_, code, _ := strings.Cut(browsertest.Eval[string](d.Browser, `document.querySelector('[name="link"]').value`), "#")
	phone := housetest.Caller{T: t, URL: d.URL + "/api/v1"}
	if got := housetest.As[struct{ ID games.PlayerID }](phone.Post("/sessions", fmt.Sprintf(`{"code":%q}`, code)).Want(http.StatusCreated)); got.ID != maple {
		t.Errorf("the link signs in %s", got.ID)
	}

	game := d.House.Begin(maple, "klondike", "").ID
	d.Visit("/admin/sign-in")
	d.fillIn("token", d.token(keys.Organiser, "club bot")+kb.Enter)
	d.wantIn("#who", "organiser")
	for page, text := range map[string]string{"": "Play by game", "/players/" + string(maple): "lost phone", "/games/" + string(game): "Nothing is wrong"} {
		d.Visit("/admin" + page)
		d.WantText(text)
		if d.Has(adminButtons) {
			t.Errorf("/admin%s offers an organiser a change", page)
		}
	}
	d.House.Check(d.House.Accounts.Delete(t.Context(), maple))
	d.Visit("/admin/players/" + string(maple))
	d.wantIn("h1", "Deleted")
}

// holdAnswers lets acts be done, and keeps their answers back until release is called.
func (d desk) holdAnswers() (done <-chan struct{}, release func()) {
	held, cancel := context.WithCancel(d.t.Context())
	acted := make(chan struct{}, 8)
	d.Between.Store(new(func(w http.ResponseWriter, r *http.Request, site http.Handler) {
		if r.Method != http.MethodPost {
			site.ServeHTTP(w, r)
			return
		}
		answer := httptest.NewRecorder()
		site.ServeHTTP(answer, r)
		acted <- struct{}{}
		<-held.Done()
		w.WriteHeader(answer.Code)
		_, _ = answer.Body.WriteTo(w)
	}))
	return acted, cancel
}

func TestAnActIsDoneOnceAndItsOutcomeIsTold(t *testing.T) {
	d := desk{browsertest.Start(t), t}
	maple := d.member("chat-41", "Maple")
	page := "/admin/players/" + string(maple)
	d.SignIn()
	d.Visit(page)
	sendAndClose := func(act, amount string) (release func()) {
		done, release := d.holdAnswers()
		d.press(act)
		d.Press(amount + kb.Tab + "goodwill" + kb.Enter)
		<-done
		d.Press(kb.Escape)
		d.Until(`!document.querySelector("dialog")`)
		return release
	}

	release := sendAndClose("credit", "5")
	d.press("credit")
	d.Press("6" + kb.Tab + "goodwill" + kb.Enter)
	d.wantIn("dialog", "is still waiting for an answer, so this one was not sent.")
	d.fillIn("amount", "5"+kb.Enter)
	d.wantIn("dialog", "Waiting for an answer.")
	release()
	d.wantIn("#outcomes", "Credited 5.00 to Maple")
	d.Until(`!document.querySelector("dialog")`)

	d.ExpectError("409")
	sendAndClose("debit", "900")()
	d.wantIn("#outcomes", "The debit of 900.00", "was not made. The wallet holds 205.00")
	d.Look("admin-outcomes")

	release = sendAndClose("credit", "7")
	d.Visit("/healthz")
	release()
	d.Visit(page)
	d.wantIn("#outcomes", "The credit of 7.00", "was made, once.")
	d.wantIn("#standing", "212.00")
}

func TestBackFromAGameKeepsOnesPlace(t *testing.T) {
	d := desk{browsertest.Start(t), t}
	h := d.House
	player := h.Join()
	for range 75 {
		h.Play(player, h.Begin(player, "klondike", "").ID, `{"type":"leave"}`)
	}
	d.SignIn()
	d.Visit("/admin/games?kind=klondike")
	const lastRow = "tbody tr:last-child a"
	href := func() string {
		d.Find(lastRow)
		return browsertest.Eval[string](d.Browser, `document.querySelector("`+lastRow+`").href`)
	}
	d.press("older")
	second := href()
	d.press("older")
	third := href()
	d.Click(lastRow)
	d.wantIn("#ruling", "Every check passed.")
	d.back()
	d.Until(fmt.Sprintf(`document.querySelector(%q)?.href === %q && scrollY > 0 && document.querySelector('[name="kind"]').value === "klondike"`, lastRow, third))
	d.press("newer")
	if got := href(); got != second {
		t.Errorf("the page before ends with %s, want %s", got, second)
	}
}
