package browsertest_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/baize/baize/api/browsertest"
	"github.com/baize/baize/games"
	seeds "github.com/baize/baize/internal/fair"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/projections"
)

// playKnowingTheCases enters a contest of Deal or No Deal, picks the case of a given worth, from 0 for the lowest, and
// opens the others from the lowest up. It deals at the first offer, unless it plays to the end.
func (d desk) playKnowingTheCases(contest projections.Contest, player games.PlayerID, worth int, toTheEnd bool) {
	h := d.House
	chance, caseOf := seeds.NewChance(h.Seed(contest.Opening), contest.ClientSeed), make([]int, 26)
	for place := range caseOf {
		caseOf[chance.At("cases", 26, place)] = place + 1
	}
	game, err := h.Contests.Enter(d.t.Context(), contest.ID, house.Start{Player: player})
	h.Check(err)
	h.Play(player, game.ID, fmt.Sprintf(`{"type":"pick","case":%d}`, caseOf[worth]))
	for _, number := range slices.Delete(caseOf, worth, worth+1)[:24] {
		if !strings.Contains(string(h.Play(player, game.ID, fmt.Sprintf(`{"type":"open","case":%d}`, number)).Facts), "offer_made") {
			continue
		}
		if !toTheEnd {
			h.Play(player, game.ID, `{"type":"deal"}`)
			return
		}
		h.Play(player, game.ID, `{"type":"no_deal"}`)
	}
	h.Play(player, game.ID, `{"type":"keep"}`)
}

func TestASeasonsContestSurvivesACheat(t *testing.T) {
	d := desk{browsertest.Start(t), t}
	h := d.House
	d.signInAs(keys.Organiser)
	d.Visit("/admin/contests")
	d.press("open-season")
	d.fillIn("title", "<i>Spring</i> league")
	d.fillIn("best", "3")
	d.press("confirm")
	d.wantIn("#seasons", "<i>Spring</i> league")
	seasons, err := h.Views.Seasons(0, 1)
	h.Check(err)
	season := "/seasons/" + string(seasons[0].ID)
	visitor := desk{d.Another(), t}
	visitor.Visit("/contests")
	visitor.Until(`document.querySelector("#seasons")?.hidden`)

	d.press("open-contest")
	d.fillIn("title", "Friday show")
	d.setField("kind", "deal")
	d.setField("season", string(seasons[0].ID))
	d.setField("opens", h.Now().AddDate(0, 0, 5).Format("2006-01-02T15:04"))
	d.setField("prizes", "100,50")
	d.press("confirm")
	d.wantIn("dialog", "“100,50” is not a prize.")
	d.setField("prizes", "1,000\n 12.5\n")
	d.Look("admin-contest-scheduling")
	d.press("confirm")
	d.wantIn("#open", "Friday show", "Opens ")
	contest := d.onlyContest()
	page := "/contests/" + string(contest.ID)

	member := d.Sit(`{"kind":"klondike"}`).Player
	d.Visit(page)
	d.wantIn("#contest", "Opens ", "1st: 1,000.00 · 2nd: 12.50")
	d.Look("contest-scheduled")
	if d.Has(`[data-key="enter"]`) {
		t.Error("it can be entered before it opens")
	}
	h.Advance(contest.OpensAt.Time().Sub(h.Now()))
	d.Visit(page)
	d.Find(`[data-key="enter"]`)
	cheat := d.member("chat-1", "Magpie Witherington")
	d.playKnowingTheCases(contest, cheat, 25, true)
	d.playKnowingTheCases(contest, member, 20, false)
	h.Advance(24 * time.Hour)
	h.Check(h.Contests.Close(t.Context(), contest.ID))

	d.signInAs(keys.Organiser)
	d.Visit("/admin" + page)
	d.wantIn("#standings", "Prize: 1,000.00", "Prize: 12.50")
	d.wantIn("#unlikely", "Magpie", "Very unlikely", "were still closed", "not a verdict")
	d.Look("admin-contest-unlikely")
	d.Click(`#unlikely [data-key="rule-` + string(cheat) + `"]`)
	d.wantIn("dialog", "The prizes follow the new ranks")
	d.fillIn("reason", "<b>knew</b> the cases")
	d.press("confirm")
	d.wantIn("#standings", "Disqualified: “<b>knew</b> the cases”", "Reinstate")
	d.wantIn("#unlikely", "Disqualified")
	d.wantNoMarkup()
	d.Visit("/admin" + season)
	d.wantIn("#standings", "Player "+tagOf(member), "best 3 results count")
	d.Look("admin-season")
	d.Visit("/admin/acts")
	d.WantText("Disqualified Magpie")

	d.Visit(page)
	d.wantIn("#place", "You came 1st of 2", "Your prize of 1,000.00 has been paid.")
	d.wantIn("#standings", "Disqualified: “<b>knew</b> the cases”")
	d.wantWholeName("contest-disqualified", "Witherington")
	d.press("season")
	d.wantIn("#place", "You are 1st of 1, with 1 point.")
	d.wantIn("#season-contests", "Friday show")
	d.Look("season")
	if file := browsertest.Eval[string](d.Browser, `fetch(document.querySelector('[data-key="csv"]').href).then(answer => answer.text())`); !strings.Contains(file, "1,"+string(member)+",1,1,1,") {
		t.Errorf("the season's file is %s", file)
	}
	d.Visit("/")
	d.wantIn("#season", "<i>Spring</i> league", "You are 1st of 1, with 1 point.")
	d.press("season")
	d.Find("#season-contests")
	d.Visit("/account")
	d.wantIn("#ledger", "Prize in a contest", "+987.50")
}

func TestALeaderboardWithChipsHasTwoViews(t *testing.T) {
	d := desk{browsertest.Start(t), t}
	h, player := d.House, d.member("chat-1", "Maple")
	for range 3 {
		game := h.Begin(player, "blackjack", "").ID
		h.Play(player, game, `{"type":"bet","cents":1000}`)
		h.Play(player, game, `{"type":"leave"}`)
	}
	d.Visit("/leaderboards?game=blackjack&period=week")
	d.Until(`/net/i.test(document.querySelector("#leaderboard thead")?.textContent)`)
	d.wantIn("#leaderboard", "Maple", strings.TrimPrefix((h.Balance(player)-games.StartingBalance).String(), "-"))
	d.Look("leaderboards-net")
	d.Click(`a[href*="by=best"]`)
	d.Until(`/score/i.test(document.querySelector("#leaderboard thead")?.textContent) && location.search.includes("period=week")`)
}
