package browsertest_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/baize/baize/api/browsertest"
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/cards"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/keys"
)

// desk is a browser on the staff's pages.
type desk struct {
	*browsertest.Browser
	t testing.TB
}

func (d desk) press(key string) {
	d.t.Helper()
	d.Click(fmt.Sprintf(`[data-key=%q]`, key))
}

func (d desk) fillIn(name, text string) {
	d.t.Helper()
	d.Click(fmt.Sprintf(`[name=%q]`, name))
	browsertest.Eval[bool](d.Browser, `document.activeElement.select(), true`)
	d.Press(text)
}

func (d desk) wantIn(selector string, texts ...string) {
	d.t.Helper()
	for _, text := range texts {
		d.Until(fmt.Sprintf(`document.querySelector(%q)?.innerText.replace(/\s+/g, " ").includes(%q)`, selector, text))
	}
}

func (d desk) wantMove(version int) {
	d.t.Helper()
	d.Until(fmt.Sprintf(`location.hash === "#v=%d" && document.querySelector('.replay-moves [aria-current]')?.dataset.version === "%[1]d"`, version))
	d.Settle()
}

func (d desk) wantRows(n int) {
	d.t.Helper()
	d.Until(fmt.Sprintf(`!document.querySelector('[aria-busy="true"]') && document.querySelectorAll("tbody tr").length === %d`, n))
}

func (d desk) wantNoMarkup() {
	d.t.Helper()
	if d.Has("#page img, #page i") {
		d.t.Error("a user's text became markup")
	}
}

// disputedHand is a finished game of five events: 10 and 2 against a 9 over the queen of hearts,
// a hit to 17, and a stand that loses.
func (d desk) disputedHand() games.ID {
	player := d.House.Join()
	practice := new(event.Practice)
	for card := range strings.FieldsSeq("TS 9D 2C QH 5S") {
		var parsed cards.Card
		d.House.Check(json.Unmarshal([]byte(`"`+card+`"`), &parsed))
		practice.Deck = append(practice.Deck, parsed)
	}
	game, err := d.House.House.Start(d.t.Context(), house.Start{Player: player, Kind: "blackjack", Practice: practice})
	d.House.Check(err)
	for _, move := range []string{`{"type":"bet","cents":1000}`, `{"type":"hit"}`, `{"type":"stand"}`, `{"type":"leave"}`} {
		d.House.Play(player, game.ID, move)
	}
	return game.ID
}

func TestAReplayIsSteppedThrough(t *testing.T) {
	d := desk{browsertest.Start(t), t}
	game := d.disputedHand()
	page := "/admin/games/" + string(game)
	d.SignIn()
	d.Visit(page)
	d.wantIn("#ruling", "Every check passed.")
	d.wantIn("#verdict", "All 5 events were dealt again", "What this does not prove")
	d.wantIn(".replay-side", "The game starts")

	d.press("forward")
	d.wantMove(2)
	d.wantIn(".replay-side", "Bet 10", "By The player", "200.00 before", "190.00 after −10.00", "Hole dealt")
	d.Click(".replay-raw summary")
	d.wantIn(".replay-raw", `"move":{"type":"bet","cents":1000}`)
	const hole = `document.querySelector('.felt [data-card="QH"]')`
	d.Until("!" + hole)
	d.press("unveil")
	d.Until(hole)
	d.Look("admin-replay")
	d.press("unveil")
	d.Until("!" + hole)

	d.Press(kb.ArrowRight + kb.ArrowRight)
	d.wantMove(4)
	d.Press(kb.ArrowLeft)
	d.wantMove(3)
	for _, step := range []struct {
		key     string
		version int
	}{{"last", 5}, {"forward", 5}, {"back", 4}, {"first", 1}} {
		d.press(step.key)
		d.wantMove(step.version)
	}
	d.Click(".replay-timeline input")
	d.wantMove(3)
	d.Press(kb.ArrowRight) // the scrubber has the focus, and must not take two steps
	d.wantMove(4)
	d.Click(`.replay-moves [data-version="2"]`)
	d.wantMove(2)

	d.Motion(true)
	d.Visit("/healthz")
	d.Visit(page + "#v=3")
	d.wantMove(3)
	d.wantIn(".replay-side", "Hit")
	d.press("play")
	d.wantMove(5)
	d.Until(`document.querySelector('[data-key="play"]').ariaLabel === "Play"`)
	d.Motion(false)

	// This house does not cheat, so the verdict on one that did is made up.
	seq := d.House.Game("", game).Receipt.Seq - 2
	d.Between.Store(new(func(w http.ResponseWriter, r *http.Request, site http.Handler) {
		if !strings.HasSuffix(r.URL.Path, "/audit") {
			site.ServeHTTP(w, r)
			return
		}
		fmt.Fprintf(w, `{"ok":false,"unproved":["That the players sent these moves."],"checks":[
			{"name":"dealing","ok":false,"seq":%d,"detail":"event %[1]d: the log says 5S, the seed gives 9C"},
			{"name":"seed","ok":true,"detail":"The seed hashes to the commitment."}]}`, seq)
	}))
	d.Visit("/healthz")
	d.Visit(page)
	d.wantIn("#ruling", "The audit failed", "the seed gives 9C")
	d.Click(".replay-tick.bad")
	d.wantMove(3)
	d.wantIn(".replay-mark", "the seed gives 9C")
	d.Look("admin-replay-failed")
}

func TestSupportSettlesAComplaint(t *testing.T) {
	const name, reason = `<img src=x onerror=alert(1)>`, `<i>stuck</i> & "sorry"`
	d := desk{browsertest.Start(t), t}
	h := d.House
	for range 26 {
		other := h.Join()
		h.Play(other, h.Begin(other, "klondike", "").ID, `{"type":"leave"}`)
	}
	player := h.Join()
	h.Check(h.Accounts.SetName(t.Context(), player, name))
	game := h.Begin(player, "lotto", "").ID
	h.Play(player, game, `{"type":"buy","quick_picks":3}`)

	d.SignIn()
	d.Click(`nav [href="/admin/games"]`)
	d.wantRows(25)
	d.Look("admin-games")
	d.press("older")
	d.wantRows(2)
	d.fillIn("q", "nonsense"+kb.Enter)
	d.WantText("No player matches.")
	d.fillIn("q", " "+string(player)+kb.Enter)
	d.wantRows(1)
	d.WantText("The games of " + name)
	d.Do(chromedp.Focus(`[name="result"]`))
	d.Press("w")
	d.WantText("No game matches.")
	d.Do(chromedp.Reload())
	d.WantText("No game matches.")
	d.Until(`document.querySelector('[name="result"]').value === "won"`)
	d.Visit("/admin/games?to=2020-01-01T00:00:00Z")
	d.WantText("No game matches.")

	d.fillIn("q", "https://example.org/games/"+string(game)+"#v=2"+kb.Enter)
	d.wantMove(2)
	d.wantIn("#ruling", "Nothing is wrong so far.")
	d.Until(`!document.querySelector('[data-key="unveil"]').checkVisibility()`)
	h.Play(player, game, `{"type":"next_ball"}`)
	d.wantMove(3)
	d.press("void")
	d.Press(reason)
	d.Look("admin-void")
	d.press("confirm")
	d.wantMove(4)
	d.wantIn(".replay-side", "Voided", "support (staff)", reason)
	d.wantIn("#verdict", "was voided in event")
	d.Until(`!document.querySelector('[data-key="void"]')`)
	d.wantNoMarkup()
	d.Look("admin-voided")

	d.press("player")
	d.wantIn("h1", name)
	d.press("credit")
	// The credit is held back, so that an impatient second Enter lands while it is under way.
	held, release := context.WithCancel(t.Context())
	d.Between.Store(new(func(w http.ResponseWriter, r *http.Request, site http.Handler) {
		<-held.Done()
		site.ServeHTTP(w, r)
	}))
	d.Press("12.34" + kb.Tab + reason + kb.Enter + kb.Enter)
	release()
	d.wantIn("#ledger", "Credited by support", reason, "+12.34")
	d.press("ban")
	d.ExpectError("422")
	d.Press(" " + kb.Enter)
	d.wantIn("dialog", "must have 1 to 500 characters")
	d.Press(reason + kb.Enter)
	d.wantIn("h1", "Banned")
	d.wantNoMarkup()
	d.Look("admin-player")
	d.press("erase")
	d.Press(reason + kb.Enter)
	d.wantIn("h1", "Player ")
	if balance := h.Balance(player); balance != 212_34 {
		t.Errorf("after the void and one credit, the balance is %v", balance)
	}
	d.Click(`#ledger [href$="#v=2"]`)
	d.wantMove(2)
	d.wantIn(".replay-side", "Balance 200.00 before")
}

func TestAnAuditorSeesEverythingAndChangesNothing(t *testing.T) {
	d := desk{browsertest.Start(t), t}
	h := d.House
	player := h.Join()
	game := h.Begin(player, "blackjack", "").ID
	h.Play(player, game, `{"type":"bet","cents":1000}`)
	h.Play(player, game, `{"type":"leave"}`)
	game = h.Begin(player, "klondike", "").ID

	d.ExpectError("401")
	d.Visit("/admin")
	d.fillIn("token", "guess"+kb.Enter)
	d.WantText("That is not a good staff token")
	d.Look("admin-sign-in")
	d.fillIn("token", h.Keys.Tokens.Issue(keys.Claims{Role: keys.Auditor, Subject: "night audit", Issued: h.Now()})+kb.Enter)
	d.wantIn(`#who[data-role="auditor"]`, "night audit")
	d.wantIn("#play", "Blackjack", "10.00")
	d.WantText("No audit has been run")
	d.press("audit")
	d.wantIn(".log-audit", "Every check passed.", "What this does not prove")
	d.Look("admin-overview")

	// Live, and longer than a page of frames.
	for range 501 {
		h.Play(player, game, `{"type":"draw"}`)
		h.Play(player, game, `{"type":"undo"}`)
	}
	d.Visit("/admin/games/" + string(game) + "#v=1001")
	d.wantMove(1001)
	d.Click(".replay-beyond")
	d.wantMove(1000)
	h.Play(player, game, `{"type":"draw"}`)
	d.wantIn(".replay-place", "1,000 of 1,004")
	d.press("last")
	d.wantMove(1004)
	d.Look("admin-live")

	d.Until(`!document.querySelector('[data-key="unveil"]').checkVisibility()`)
	h.Play(player, game, `{"type":"leave"}`)
	d.Find(`[data-key="unveil"]`)
	d.Visit("/admin/games/" + string(h.Begin(player, "deal", "").ID))
	d.WantText("Nothing is wrong so far.")

	if d.Has(adminButtons) {
		t.Error("a live game offers an auditor a change")
	}
	d.press("player")
	if d.WantText("Joined"); d.Has(adminButtons) {
		t.Error("a player's page offers an auditor a change")
	}

	draw, err := h.Draws.Open(t.Context(), "2005", time.Minute, house.Act{By: event.Staff("support"), Reason: "a test"})
	h.Check(err)
	h.Play(player, draw.ID, `{"type":"buy","quick_picks":2}`)
	d.Visit("/admin/games/" + string(draw.ID))
	d.wantIn(".replay-side", "By Player "+tagOf(player), "−2.00")
	h.Wait(time.Hour)
	d.wantIn("#ruling", "The checks found no fault")
	d.wantIn(".replay-side", "By The house")
	d.Look("admin-public-draw")
	d.Visit("/admin/games?kind=lotto")
	d.wantIn("tbody", "Public draw")
	d.Visit("/admin/draws")
	if d.WantText("Export CSV"); d.Has(`[data-key="import"], [data-key="open-draw"]`) {
		t.Error("the lotto audit offers an auditor a change")
	}

	d.ExpectError("404")
	d.Visit("/admin/games/g_none")
	d.wantIn(`#page [role="alert"]`, "Find a game")
	d.Click("#who button")
	d.WantText("Staff sign-in")
}
