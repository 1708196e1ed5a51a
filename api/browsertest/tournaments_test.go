package browsertest_test

import (
	"strings"
	"testing"

	"github.com/baize/baize/api/browsertest"
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/internal/server/housetest"
)

// foldOneHand has two players sit down at Hold'em. The first to act folds, and then both leave.
func (d desk) foldOneHand(options string, one, other games.PlayerID) (table games.ID, loser games.PlayerID) {
	h := d.House
	table = h.Begin(one, "holdem", options).ID
	h.Play(other, table, `{"type":"sit"}`)
	h.Check(h.PlayDueMoves())
	if !strings.Contains(string(h.Game(one, table).Moves[0]), "call") {
		one, other = other, one
	}
	h.Play(one, table, `{"type":"fold"}`)
	if !h.Play(one, table, `{"type":"leave"}`).Over {
		h.Play(other, table, `{"type":"leave"}`)
	}
	return table, one
}

func TestAnOrganiserCountsTournamentsInASeason(t *testing.T) {
	d := desk{browsertest.Start(t), t}
	h, maple, oak := d.House, d.member("chat-1", "Maple"), d.member("chat-2", "Oak")
	const options = `{"seats":2,"pause_seconds":0,"tournament":true}`
	season := "/seasons/" + string(housetest.As[replay.Game](d.organiser().Post("/admin/seasons", `{"title":"<i>Poker</i> nights"}`)).ID)
	finished, _ := d.foldOneHand(options, maple, oak)
	live := h.Begin(maple, "holdem", options).ID
	d.signInAs(keys.Organiser)
	d.Visit("/admin" + season)
	d.press("add-tournament")
	d.wantIn("dialog", "A recent tournament")
	d.setField("tournament", string(finished))
	d.Look("admin-tournament-picking")
	d.press("confirm")
	d.wantIn("#tournaments", "Finished, with 2 players")
	d.wantIn("#standings", "Maple", "Oak")

	d.press("add-tournament")
	d.wantIn("dialog", "A recent tournament")
	d.setField("tournament", "")
	d.fillIn("table_link", "last Friday")
	d.press("confirm")
	d.wantIn("dialog", "That is not a table’s link.")
	d.setField("table_link", " https://club.example/tables/"+string(live)+"#seat ")
	d.press("confirm")
	d.wantIn("#tournaments", "Live")
	d.Look("admin-season-tournaments")

	d.Sit(`{"kind":"klondike"}`)
	d.Visit(season)
	d.wantIn("#season-tournaments", "Go to the table", "Finished, with 2 players")
	d.Look("season-tournaments")
	d.press(string(live))
	d.Until(`location.pathname === "/tables/` + string(live) + `"`)

	d.Visit("/admin" + season)
	d.press("take-out-" + string(finished))
	d.press("confirm")
	d.wantIn("#standings", "Nobody has points yet.")
	d.Visit("/admin/games/" + string(finished))
	d.wantIn("#players", "1st", "2nd")
	d.press("add-to-season")
	d.press("confirm")
	d.wantIn("#season", "This tournament counts in <i>Poker</i> nights.")
	d.Look("admin-tournament")
	d.press("take-out")
	d.press("confirm")
	d.wantIn("#season", "counts in no season")
	d.Visit("/admin/acts")
	d.wantIn("#page", "Put a tournament in a season", "Took a tournament out of its season")
	d.Visit("/admin/report")
	d.wantIn("#committee", "Chose the season of 2 tournaments.")
	d.wantNoMarkup()
}

func TestStaffSeeTheChipsThatPassAtTables(t *testing.T) {
	d := desk{browsertest.Start(t), t}
	h, maple, oak := d.House, d.member("chat-1", "Maple Witherington"), d.member("chat-2", "<b>Oak</b>")
	_, loser := d.foldOneHand(`{"pause_seconds":0}`, maple, oak)
	d.Visit("/leaderboards?game=holdem")
	d.wantIn("#leaderboard", "Hold'em", "Maple", "0.50")
	d.Look("leaderboards-table")

	d.signInAs(keys.Auditor)
	d.Visit("/admin/players")
	d.press("losses")
	d.wantIn("#losses", "Maple", "<b>Oak</b>", "1 of 1", "0.50", "no sign of wrongdoing")
	d.wantNoMarkup()
	d.Look("admin-losses")
	if file := browsertest.Eval[string](d.Browser, `fetch(document.querySelector('[data-key="csv"]').href).then(answer => answer.text())`); !strings.Contains(file, "\n"+string(loser)+",") || !strings.Contains(file, ",0.50,") {
		t.Errorf("the file is %s", file)
	}
	d.Click(`#losses a[href$="` + string(loser) + `"]`)
	d.wantIn("#losses", "Against other players", "0.50")

	// A bot that has lost chips is given them again at its next table.
	table := h.Begin(maple, "holdem", "").ID
	h.Check(h.Tables.SeatBots(t.Context(), table, maple, 1))
	bot := h.Game(maple, table).Players[1].Player
	h.Check(h.Tables.SeatBots(t.Context(), table, maple, 0))
	_, err := h.House.Debit(t.Context(), bot, 7_00, house.Act{By: event.Staff("Ash"), Reason: "a test"})
	h.Check(err)
	h.Check(h.Tables.SeatBots(t.Context(), table, maple, 1))
	d.Visit("/admin/acts")
	d.wantIn("#page", "Gave 7.00 to the house’s bot Bot 1")
	d.Visit("/admin/report")
	d.wantIn("#committee", "Gave the house’s bots 7.00 in chips to play with. By \u2068the house")
	d.Look("admin-report-tables")
	d.Visit("/admin")
	d.wantIn("#play", "Hold'em", "has no edge")
	if d.Has(".edge") {
		t.Error("a game without an edge has a chart of one")
	}
}
