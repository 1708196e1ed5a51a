package browsertest_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/baize/baize/api/browsertest"
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/blackjack"
	"github.com/baize/baize/internal/contests"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/server"
	"github.com/baize/baize/projections"
)

// entrant is a browser in a house with one contest.
type entrant struct {
	*browsertest.Browser
	t       *testing.T
	contest projections.Contest
}

var byOrganiser = house.Act{By: event.Staff("club"), Reason: "<i>a leak</i>"}

// newEntrant opens a daily contest. Entering asks first who the browser is, which for a stranger is a 401.
func newEntrant(t *testing.T, kind, options string, adjust ...func(*server.Config)) entrant {
	b := browsertest.Start(t, adjust...)
	b.ExpectError("401")
	plan := contests.Plan{Title: "<b>Daily</b> " + kind, Kind: kind, Options: json.RawMessage(options), ClosesIn: 3 * time.Hour, Repeat: true, Every: 24 * time.Hour}
	opened, err := b.House.Contests.Open(t.Context(), plan, house.Act{By: byOrganiser.By})
	b.House.Check(err)
	return entrant{b, t, opened}
}

func (e entrant) page() string { return "/contests/" + string(e.contest.ID) }

func (e entrant) press(key string) {
	e.t.Helper()
	e.Click(fmt.Sprintf(`[data-key=%q]`, key))
}

func (e entrant) awaitTable() {
	e.t.Helper()
	e.Until(`document.querySelector('.felt[aria-busy="false"]') && document.querySelector("#funds")?.textContent.startsWith("Purse")`)
}

// enter presses the button twice, and gives the contest's one entry.
func (e entrant) enter() projections.Entry {
	e.t.Helper()
	e.Visit(e.page())
	e.Find(`[data-key="enter"]`)
	browsertest.Eval[bool](e.Browser, `{ const button = document.querySelector('[data-key="enter"]'); button.click(); button.click(); true }`)
	e.awaitTable()
	e.House.Sync()
	entries, err := e.House.Views.Entries(e.contest.ID)
	if err != nil || len(entries) != 1 {
		e.t.Fatalf("the entries are %v, %v", entries, err)
	}
	return entries[0]
}

func (e entrant) wantNone(selector string) {
	e.t.Helper()
	if e.Has(selector) {
		e.t.Errorf("the page has %s", selector)
	}
}

// closeContest lets the time pass, and has the page look again, as it does when its window is returned to.
func (e entrant) closeContest() {
	e.House.Advance(3 * time.Hour)
	e.House.Check(e.House.Contests.Close(e.t.Context(), e.contest.ID))
	e.House.Sync()
	browsertest.Eval[bool](e.Browser, `dispatchEvent(new Event("focus"))`)
}

func TestAnEntryIsKeptUntilTheCloseAndThenCompared(t *testing.T) {
	e := newEntrant(t, "klondike", `{"draw":1}`)
	h := e.House
	e.Visit("/")
	e.WantText("You have not entered")
	e.WantText("min left")
	e.Look("contest-lobby")
	e.press(string(e.contest.ID))
	e.WantText("the solver has won it")
	e.WantText("as a second guest")
	e.wantNone("#funds, main b")
	e.Look("contest-open")

	own := e.enter()
	e.wantNone(`[data-key="new-game"], :is([data-key="again"], [data-key="same-deal"], [data-key="options"]):not([hidden])`)
	h.Play(own.Player, own.Game, `{"type":"draw"}`)
	e.Find(`[data-key="undo"][aria-disabled="false"]`)
	e.press("undo")
	e.WantText("An undo makes your entry unranked")
	e.press("cancel")
	e.press("end-entry")
	e.WantText("You cannot enter this contest again.")
	e.press("cancel")
	e.Look("contest-klondike")

	e.Visit("/play/klondike")
	e.Find(`[data-key="new-game"]`)
	e.wantNone("#entry")
	if game := h.Game(own.Player, own.Game); game.Over || game.Version != 2 {
		t.Fatalf("the entry is at version %d, over: %v", game.Version, game.Over)
	}

	rival, err := h.Contests.Enter(t.Context(), e.contest.ID, house.Start{Player: h.Join()})
	h.Check(err)
	for _, move := range []string{"draw", "draw", "leave"} {
		h.Play(rival.Player, rival.ID, `{"type":"`+move+`"}`)
	}
	e.Visit(e.page())
	e.press("resume")
	e.awaitTable()
	e.closeContest()
	e.WantText("The contest closed while your entry was in play")
	e.WantText("You came 1st of 2, with 0.")
	e.Look("contest-closed-under")

	e.press("standings")
	e.WantText("The two first part at move 3, where you ran out of time and Player " + tagOf(rival.Player) + " played “Draw”.")
	e.press("forward")
	e.WantText("Ended at move 3")
	e.Settle()
	e.Look("contest-result")
	if !browsertest.Eval[bool](e.Browser, `new Set([...document.querySelectorAll(".compare-side")].map((side) => side.offsetTop)).size === 1`) {
		t.Error("the two entries are not side by side")
	}
	e.Click(fmt.Sprintf(`#standings a[href="/games/%s"]`, own.Game))
	e.press("check")
	e.WantText("the client seed that the contest showed before play")
	e.wantNone(".findings .bad")
	e.Find("#review")
	e.Find(".replay-secrets:not([hidden])")
	e.Click("#entry a")
	e.press("practise")
	e.Find(`[data-key="practice"]`)
	e.Visit("/contests")
	e.Find(fmt.Sprintf(`#past-contests a[href=%q]`, e.page()))
	e.Look("contests")
	e.Visit("/history")
	e.WantText("Contest: <b>Daily</b> klondike")
	e.WantText("Ended at the close")
	e.WantText("You came ")
	e.Look("contest-history")
}

func TestAFinishedEntryWaitsForTheClose(t *testing.T) {
	e := newEntrant(t, "deal", `{}`)
	own := e.enter()
	for number := 1; number <= 7; number++ {
		move := "open"
		if number == 1 {
			move = "pick"
		}
		e.House.Play(own.Player, own.Game, fmt.Sprintf(`{"type":%q,"case":%d}`, move, number))
	}
	e.press("deal")
	e.WantText("You are 1st of 1 so far")
	e.WantText("Your case stays shut")
	e.wantNone(`[data-key="again"], [data-key="practise"], [data-key="end-entry"]`)
	e.Look("contest-deal")
	e.press("replay")
	e.WantText("Secret until the contest closes.")
	e.Find(`[data-key="last"]`)
	e.wantNone(`[data-key="check"], #review, .replay-secrets:not([hidden])`)
	e.Look("contest-replay")
	e.closeContest()
	e.press("check")
	e.WantText("Every check passed.")
	e.wantNone(".findings .bad")
}

func TestAnEntryThatIsGivenUpOffersNoOtherGame(t *testing.T) {
	for _, kind := range []string{"blackjack", "lotto", "boardless"} {
		t.Run(kind, func(t *testing.T) {
			e := newEntrant(t, kind, `{}`, func(c *server.Config) {
				c.Catalog = append(c.Catalog, games.KindOf(boardless{blackjack.Rules{}, blackjack.Rules{}, blackjack.Rules{}}))
			})
			own := e.enter()
			e.Look("contest-" + kind)
			e.press("end-entry")
			e.press("confirm")
			e.WantText("Your entry is finished. You are unranked.")
			e.Settle()
			if browsertest.Eval[bool](e.Browser, `[...document.querySelectorAll(".felt button")].some((button) => button.checkVisibility())`) {
				t.Error("the board still has a button")
			}
			e.Look("contest-" + kind + "-ended")
			if !e.House.Game(own.Player, own.Game).Over {
				t.Error("the entry is not over")
			}
		})
	}
}

func TestAnUndoInAnEntryIsAskedAboutOnce(t *testing.T) {
	e := newEntrant(t, "klondike", `{}`)
	own := e.enter()
	e.House.Play(own.Player, own.Game, `{"type":"draw"}`)
	e.House.Play(own.Player, own.Game, `{"type":"draw"}`)
	e.Visit("/play/klondike?game=" + string(own.Game))
	e.awaitTable()
	e.press("undo")
	e.press("confirm")
	e.WantText("Unranked")
	e.press("undo")
	e.Find(`[data-key="undo"][aria-disabled="true"]`)
}

func TestASpentPurseIsNotRefilled(t *testing.T) {
	e := newEntrant(t, "blackjack", `{"table":"vegas"}`)
	own := e.enter()
	// Betting everything and always hitting loses the purse within a few of the shoe's hands.
	for game := e.House.Game(own.Player, own.Game); len(game.Moves) > 1; {
		offered, move := fmt.Sprintf("%s", game.Moves), fmt.Sprintf(`{"type":"bet","cents":%d}`, min(game.Balance, 500_00)/100*100)
		for _, choice := range []string{`{"type":"stand"}`, `{"type":"hit"}`, `{"type":"decline"}`} {
			if strings.Contains(offered, choice) {
				move = choice
			}
		}
		game = e.House.Play(own.Player, own.Game, move)
	}
	e.WantText("The purse is spent")
	e.Look("contest-spent")
	e.press("way-on")
	e.press("cancel")
	e.press("way-on")
	e.press("confirm")
	e.WantText("You are 1st of 1 so far, with −")
	if wallet := e.House.Balance(own.Player); wallet != 200_00 {
		t.Errorf("the wallet holds %d", wallet)
	}
}

func TestTheEndOfAContestIsToldOnOnesReturn(t *testing.T) {
	e := newEntrant(t, "lotto", `{}`)
	own := e.enter()
	e.Visit("/healthz")
	e.House.Play(own.Player, own.Game, `{"type":"buy","quick_picks":1}`)
	e.closeContest()
	e.Visit("/")
	e.WantText("<b>Daily</b> lotto has closed. You came 1st of 1")

	e.Click("#news a")
	e.press("next")
	e.Find(`[data-key="enter"]`)
	closed, err := e.House.Contests.Find(e.contest.ID)
	e.House.Check(err)
	elsewhere, err := e.House.Contests.Enter(t.Context(), closed.Next, house.Start{Player: own.Player})
	e.House.Check(err)
	e.ExpectError("409")
	e.Click(`[data-key="enter"], [data-key="resume"]`)
	e.awaitTable()
	e.Until(fmt.Sprintf(`location.search === "?game=%s"`, elsewhere.ID))
	_, err = e.House.Contests.Stop(t.Context(), closed.Next, byOrganiser)
	e.House.Check(err)
	_, err = e.House.Contests.Void(t.Context(), closed.Next, byOrganiser)
	e.House.Check(err)
	e.WantText("The contest was voided, and ranks nobody: “<i>a leak</i>”")
	e.press("standings")
	e.WantText("which was stopped: “<i>a leak</i>”")
	e.Look("contest-void")
}
