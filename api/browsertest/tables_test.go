package browsertest_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"github.com/baize/baize/api/browsertest"
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/blackjack"
	"github.com/baize/baize/internal/server"
	"github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/web"
)

const (
	smallBet = `{"type":"bet","cents":500}`
	betChip  = `.felt [data-key^="bet" i]`
)

// tableID waits for the page of a table other than the one that is being left.
func (d desk) tableID(left games.ID) games.ID {
	d.t.Helper()
	d.Until(fmt.Sprintf(`/^.tables.(?!%s$)/.test(location.pathname) && document.querySelector('.felt[aria-busy="false"]')`, left))
	return browsertest.Eval[games.ID](d.Browser, `location.pathname.split("/")[2]`)
}

// sitDown makes a guest of a stranger, whom the page first asks the house about.
func (d desk) sitDown(id games.ID) games.PlayerID {
	d.t.Helper()
	d.ExpectError("401")
	d.press("sit")
	d.Find(`[data-key="leave-table"]`)
	players := d.House.Game("", id).Players
	return players[len(players)-1].Player
}

// skipWaits makes the page's timers of one length end at once.
func (d desk) skipWaits(ms int) {
	browsertest.Eval[bool](d.Browser, fmt.Sprintf(`window.setTimeout = (wait => (then, ms) => wait(then, ms === %d ? 1 : ms))(setTimeout), true`, ms))
}

// playShoeDown bets and stands for everyone until the shoe has only so many cards left, or is over.
func playShoeDown(h *housetest.House, id games.ID, cardsLeft int, players ...games.PlayerID) {
	for {
		var view blackjack.TableView
		game := h.Game("", id)
		h.Check(json.Unmarshal(game.View, &view))
		if game.Over || view.CardsLeft <= cardsLeft {
			return
		}
		for _, player := range players {
			for _, move := range h.Game(player, id).Moves {
				if text := string(move); text == `{"type":"stand"}` || text == `{"type":"decline"}` || strings.Contains(text, `"bet"`) {
					h.Play(player, id, text)
					break
				}
			}
		}
	}
}

func TestTwoFriendsPlayAShoeAndGoOnTogether(t *testing.T) {
	ann := desk{browsertest.Start(t), t}
	bob, h := desk{ann.Another(), t}, ann.House
	ann.Visit("/")
	ann.Click(`a[href="/play/blackjack_table"]`)
	ann.Click(`[name="listed"]`)
	ann.Look("table-open")
	ann.ExpectError("422")
	ann.fillIn("turn_seconds", "1"+kb.Enter)
	ann.wantIn(".trouble", "A turn lasts 2 to 120 seconds.")
	ann.fillIn("turn_seconds", "90"+kb.Enter)
	id := ann.tableID("")
	annID := h.Game("", id).Players[0].Player
	h.Check(h.Accounts.SetName(t.Context(), annID, "<i>Ann</i>"))
	ann.wantIn("#turn", "Invite the others first.")
	ann.press("invite")
	ann.wantIn("dialog", ann.URL+"/tables/"+string(id))
	ann.Visit("/")
	ann.wantIn("#own-games", "Carry on", "Blackjack with friends")
	ann.Click("#own-games a")

	bob.Visit("/")
	bob.wantIn("#tables", "Open tables", "1 of 5 seats taken", "<i>Ann</i>")
	bob.Look("table-lobby")
	bob.Click("#tables a")
	bob.wantIn("#turn", "You are watching.")
	if joined, started := countEvents(ann.Browser, string(event.Joined)), countEvents(ann.Browser, string(event.Started)); joined != 1 || started != 1 {
		t.Errorf("one opener and one watcher made %d players and %d games", joined, started)
	}
	bobID := bob.sitDown(id)
	bob.Until(`document.title.includes("Your turn")`)
	bob.press("hint")
	bob.Find(`[data-key="bet-5"].hinted`)
	bob.Until(`document.querySelector("#hint").textContent`)
	bob.Look("table-hint")
	bob.Click(betChip)
	bob.wantIn("#turn", "Waiting for the others.")
	bob.Until(`!document.querySelector("#hint").textContent`)
	ann.Click(betChip)
	for _, d := range []desk{ann, bob} {
		d.Until(`document.querySelectorAll(".felt [data-card]:not(.back)").length >= 5`)
	}
	bob.wantNoMarkup()
	bob.Look("table-dealt")

	// Drawing a whole shoe is slow, so the pages are away until the cut at 78 is near. No round here takes 22 cards.
	ann.Visit("/healthz")
	bob.Visit("/healthz")
	playShoeDown(h, id, 100, annID, bobID)
	for _, d := range []desk{ann, bob} {
		d.Visit("/tables/" + string(id))
		d.tableID("")
	}
	// The pause before the next game stands still in a hidden tab, so Bob cannot be too slow.
	browsertest.Eval[bool](bob.Browser, `Object.defineProperty(document, "hidden", { value: true }), true`)
	// For Ann it runs out, with shorter seconds.
	ann.skipWaits(1000)
	for _, d := range []desk{ann, bob} {
		d.skipWaits(2500) // the last look at the cards
	}
	playShoeDown(h, id, 0, annID, bobID)
	bob.press("stay")
	bob.wantIn("#table-end", "This game is over. You ", "You are staying behind.")
	bob.Look("table-end")
	next := ann.tableID(id)
	ann.wantIn("#coming", "Still to come: Player "+tagOf(bobID))
	ann.Look("table-next")
	bob.press("next")
	if got := bob.tableID(id); got != next {
		t.Errorf("they went on to %s and %s", next, got)
	}
	ann.wantIn("#coming", "Everyone has come along.")

	bob.Visit("/history")
	bob.wantIn("tbody", "Blackjack with friends", "Resume")
	bob.Click(fmt.Sprintf(`tbody a[href="/games/%s"]`, id))
	bob.wantIn(".replay-moves", "<i>Ann</i>: Bet")
	bob.press("check")
	bob.wantIn(".findings", "Passed The seed that this browser picked is in the table's shuffle", "are the ones shown")
	bob.Look("table-replay")
	if bob.Has(".findings .bad, .findings .amber") {
		t.Error("the check of an honest table has a doubt")
	}
	browsertest.Eval[bool](bob.Browser, `localStorage["baize.promises"] = localStorage["baize.promises"].replaceAll('"client_seed":"', '"client_seed":"x'), true`)
	bob.press("check")
	bob.wantIn(".findings", "and the table does not have it.")

	staff := desk{ann.Another(), t}
	staff.Visit("/tables/" + string(id))
	staff.press("watch")
	staff.tableID(id)
	staff.SignIn()
	staff.Visit("/admin/games")
	staff.wantIn("tbody", "Blackjack with friends", "Shared table")
	staff.Click("tbody a")
	staff.wantIn("#players", "<i>Ann</i>")
	staff.Click(fmt.Sprintf(`#players a[href*="player=%s"]`, bobID))
	staff.wantIn(".heading", "As seen by Player "+tagOf(bobID))
	staff.Look("table-admin")
	staff.press("end")
	staff.Press("closing time" + kb.Enter)
	ann.wantIn("#table-end", "Staff ended this table: “closing time”")
	if ann.Has(`[data-key="stay"]:not([hidden])`) {
		t.Error("a table that staff ended goes on by itself")
	}
}

// holdNextMove keeps the browser's next move from the house while others act.
func (d desk) holdNextMove(meanwhile func()) {
	d.t.Helper()
	held, release := context.WithCancel(d.t.Context())
	defer release()
	arrived := make(chan struct{})
	var seen atomic.Bool
	d.Between.Store(new(func(w http.ResponseWriter, r *http.Request, site http.Handler) {
		if strings.HasSuffix(r.URL.Path, "/moves") && !seen.Swap(true) {
			close(arrived)
			<-held.Done()
		}
		site.ServeHTTP(w, r)
	}))
	d.Click(betChip)
	<-arrived
	meanwhile()
}

// boardlessTable is the shared table under another name, so that it gets the plain board.
type boardlessTable struct {
	games.Rules[blackjack.TableOptions, blackjack.TableState, blackjack.TableMove, blackjack.TableFact, blackjack.TableView]
	games.Seated[blackjack.TableState]
	games.Banked[blackjack.TableState, blackjack.TableFact]
	games.Dealt[blackjack.TableState]
	games.Hosted[blackjack.TableState, blackjack.TableMove]
}

func (boardlessTable) Open(s *blackjack.TableState, turn games.Turn) ([]blackjack.TableFact, error) {
	return blackjack.TableRules{}.Open(s, turn)
}

func (b boardlessTable) About() games.About {
	about := b.Rules.About()
	about.Kind, about.Title = "boardless_table", "Boardless table"
	return about
}

func TestAMoveAtATableIsMadeInItsOwnRoundOrNotAtAll(t *testing.T) {
	d := desk{browsertest.Start(t, func(c *server.Config) {
		r := blackjack.TableRules{}
		c.Catalog = append(c.Catalog, games.KindOf(boardlessTable{r, r, r, r, r}))
	}), t}
	h := d.House
	host := h.Join()
	id := h.Begin(host, "boardless_table", "").ID
	timeOutRound := func() {
		for strings.Contains(string(h.Game("", id).View), `"deadline"`) {
			h.Wait(21 * time.Second)
		}
	}
	d.Visit("/tables/" + string(id))
	guest := d.sitDown(id)
	d.ExpectError("412")

	d.holdNextMove(func() { h.Play(host, id, smallBet) })
	d.Find(".felt [data-card]")
	d.Look("table-plain")
	timeOutRound()

	d.holdNextMove(func() {
		h.Play(host, id, smallBet)
		timeOutRound()
	})
	d.WantText("Your last press was not made")
	d.wantIn("#table-news", "Your time ran out")
	if bets := countEvents(d.Browser, `"bet"`); bets != 3 {
		t.Errorf("%d bets were made, want the host's two and the guest's first", bets)
	}

	// The network is away while the guest misses two more rounds.
	d.ExpectError("503")
	d.Between.Store(new(func(w http.ResponseWriter, r *http.Request, site http.Handler) {
		if strings.HasSuffix(r.URL.Path, "/events") {
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		site.ServeHTTP(w, r)
	}))
	d.Visit("/tables/" + string(id))
	d.wantIn("#touch", "Out of touch")
	for range 2 {
		h.Play(host, id, smallBet)
		timeOutRound()
	}
	d.Between.Store(nil)
	d.wantIn("#table-news", "Your seat was freed")
	d.Until(`!document.querySelector("#touch").textContent`)
	d.Look("table-freed")

	d.sitDown(id)
	d.Press(kb.Enter) // the focus has gone from Sit down to Leave
	d.wantIn("dialog", "Leaving takes no stake back")
	d.press("confirm")
	d.Find(`[data-key="sit"]`)
	if sitter := h.Game("", id).Players[1]; sitter.Player != guest || sitter.Seat != 0 {
		t.Errorf("after leaving, the guest is %+v", sitter)
	}
}

func TestAStrangerIsOfferedASeatOnlyWhileOneIsFree(t *testing.T) {
	d := desk{browsertest.Start(t), t}
	h := d.House
	second := h.Join()
	id := h.Begin(h.Join(), blackjack.TableKind, `{"seats":2}`).ID
	h.Play(second, id, `{"type":"sit"}`)
	h.Sync()
	d.ExpectError("401")
	d.Visit("/tables/" + string(id))
	d.wantIn(".seat-bar", "No seat is free.")
	h.Play(second, id, `{"type":"leave"}`)
	d.Find(`[data-key="sit"]`)
	h.Play(second, id, `{"type":"sit"}`)
	d.wantIn(".seat-bar", "No seat is free.")
}

func TestATableSaysWhenTheHouseHangsPastADeadline(t *testing.T) {
	d := desk{browsertest.Start(t), t}
	h := d.House
	host := h.Join()
	id := h.Begin(host, blackjack.TableKind, `{"turn_seconds":2}`).ID
	h.Play(h.Join(), id, `{"type":"sit"}`)
	h.Sync()
	d.ExpectError("401")
	d.Visit("/tables/" + string(id))
	d.tableID("")
	hung, wake := context.WithCancel(t.Context())
	defer wake()
	d.Between.Store(new(func(w http.ResponseWriter, r *http.Request, site http.Handler) {
		if strings.HasSuffix(r.URL.Path, string(id)) {
			<-hung.Done()
		}
		site.ServeHTTP(w, r)
	}))
	// Every wait is cut short but the long one, which any silent stream has.
	browsertest.Eval[bool](d.Browser, `window.setTimeout = (wait => (then, ms) => wait(then, ms < 10000 ? Math.min(ms, 15) : 1e6))(setTimeout), true`)
	h.Play(host, id, smallBet)
	d.wantIn("#touch", "Out of touch")
	wake()
	d.Until(`!document.querySelector("#touch").textContent`)
}

func TestAMemberSignsInAndComesBackToTheTable(t *testing.T) {
	v, _ := startWithProvider(t, web.Policy{MembersOnly: true})
	id := v.House.Begin(v.House.Join(), blackjack.TableKind, "").ID
	v.ExpectError("401")
	v.Visit("/tables/" + string(id))
	v.WantText("This house is for members.")
	v.Look("table-members")
	v.Click("#members a")
	v.Click("a.provider")
	v.Click("#rowan")
	v.choose("sit")
	v.Find(`[data-key="leave-table"]`)
	v.WantText("rowan")
}
