package browsertest_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/baize/baize/api/browsertest"
	"github.com/baize/baize/games"
)

// drawAndLeave finishes a ranked game of Klondike at the score with which it began.
func (d desk) drawAndLeave(player games.PlayerID, game games.ID) {
	d.House.Play(player, game, `{"type":"draw"}`)
	d.House.Play(player, game, `{"type":"leave"}`)
}

func TestALeaderboardIsOfOneVariantAndOnePeriod(t *testing.T) {
	d := desk{browsertest.Start(t), t}
	h := d.House
	d.Visit("/leaderboards?game=klondike")
	d.wantIn("#leaderboard", "Nobody is on this leaderboard. Play Klondike")
	d.wantIn("#what-counts", "Hints are not recorded")
	d.Find(`a[href*="game=blackjack_table"]`)
	if d.Has(`a[href*="game=deal_tracker"]`) {
		t.Error("a kind that is never ranked has a leaderboard")
	}

	yesterday := h.Now().UTC().Format(time.DateOnly)
	early := h.Join()
	d.drawAndLeave(early, h.Begin(early, "klondike", `{"draw":3,"scoring":"vegas"}`).ID)
	h.Advance(24 * time.Hour)
	var maples []games.PlayerID
	for i := range 21 {
		player := d.member(fmt.Sprint("chat-", i), "Maple")
		d.drawAndLeave(player, h.Begin(player, "klondike", `{"draw":1}`).ID)
		maples = append(maples, player)
	}
	own := d.Sit(`{"kind":"klondike","options":{"draw":1}}`)
	d.drawAndLeave(own.Player, own.ID)

	d.Visit("/leaderboards")
	d.wantIn("#leaderboard", "Klondike: Draw 1, standard scoring", "1 Maple #"+tagOf(maples[0]), "1 Maple #"+tagOf(maples[19]), "1–20 of 22")
	d.wantIn("tr.you.apart", "1 Player "+tagOf(own.Player)+" (you)")
	d.Look("leaderboards-long")
	d.press("next")
	d.wantRows(2)
	d.Click(`tr.you a[href="/games/` + string(own.ID) + `"]`)
	d.Find(".replay")
	d.back()
	d.wantIn("#leaderboard", "21–22 of 22")

	d.Click(`a[href*="variant=draw3-vegas"]`)
	d.wantIn("#leaderboard", "Draw 3, Vegas scoring", "Player "+tagOf(early))
	d.wantRows(1)
	d.Click(`a[href*="period=day"]`)
	d.wantIn("#leaderboard", "Today", "Nobody is on this leaderboard.")
	d.press("earlier")
	d.wantIn("#leaderboard", "Player "+tagOf(early), "Later")
	d.Until(`location.search === "?game=klondike&variant=draw3-vegas&period=day&date=` + yesterday + `"`)
	d.Look("leaderboards-yesterday")

	d.Visit("/leaderboards?page=9")
	d.wantIn("#leaderboard", "21–22 of 22")
	d.ExpectError("422")
	d.Visit("/leaderboards?period=week&date=soon")
	d.WantText("This link's date")
}
