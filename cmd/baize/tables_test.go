package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/blackjack"
	"github.com/baize/baize/internal/replay"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/projections"
)

func viewOfTable(t testing.TB, game replay.Game) (view blackjack.TableView) {
	must(t, json.Unmarshal(game.View, &view))
	return view
}

func TestATableOutlastsAKillAtEachStep(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	server := startServer(t, data)
	tokens := []string{server.api.Join().Token, server.api.Join().Token}
	server.as(tokens[1]).Do(http.MethodPatch, "/me", `{"name":"Bob"}`).Want(200)
	id := string(ht.As[replay.Game](server.as(tokens[0]).Post("/games", `{"kind":"blackjack_table","options":{"turn_seconds":120}}`)).ID)
	table := "/games/" + id

	var answers string
	step := func(seat int, move string) blackjack.TableView {
		t.Helper()
		key := fmt.Sprint(len(answers))
		answer := server.as(tokens[seat-1]).Post(table+"/moves", move, "Idempotency-Key", key)
		before := ht.As[replay.Game](answer)
		answers += answer.Body
		server.kill()
		server = startServer(t, data)
		player := server.as(tokens[seat-1])
		if again := ht.As[replay.Game](player.Post(table+"/moves", move, "Idempotency-Key", key)); again.Version != before.Version {
			t.Fatalf("%s was version %d, and again %d", move, before.Version, again.Version)
		}
		// A running clock is started afresh, unasked, and nothing else changes.
		was, now := viewOfTable(t, before), before
		if !was.Deadline.IsZero() {
			ht.Await(t, "the clock is resumed", func() bool { now = ht.As[replay.Game](player.Get(table)); return now.Version > before.Version })
			if now.Version != before.Version+1 || !viewOfTable(t, now).Deadline.After(was.Deadline) || viewOfTable(t, now).Turn != was.Turn {
				t.Fatalf("%s became %s", before.View, now.View)
			}
		}
		return was
	}
	const bet = `{"type":"bet","cents":1000}`
	step(2, `{"type":"sit","client_seed":"bob"}`)
	step(1, bet)
	for view := step(2, bet); view.Phase != blackjack.Payout; {
		seat, move := 1, `{"type":"stand"}`
		if !view.Seats[0].Awaited {
			seat = 2
		}
		if view.Phase == blackjack.Insurance {
			move = `{"type":"decline"}`
		}
		view = step(seat, move)
	}
	export, _ := baize(t, exitFine, "export", "--server", server.url, "--data", data)
	baize(t, exitFine, "verify", writeFile(t, "log", export), "--against", writeFile(t, "answers", answers))

	words, _ := baize(t, exitFine, "replay", id, "--server", server.url, "--data", data)
	wantText(t, words, `"Bob" is player p_`, `"Bob": bet 10.00`, `bet placed seat=2 player="Bob"`, "house: resume")
	text, _ := baize(t, exitFine, "replay", id, "--json", "--server", server.url, "--data", data)
	var list replay.FrameList
	if must(t, json.Unmarshal([]byte(text), &list)); len(list.Players) != 2 || list.Players[1].Name != "Bob" {
		t.Errorf("the replay has the players %+v", list.Players)
	}
}

func TestARestoreVoidsATableAndReturnsItsStakes(t *testing.T) {
	t.Parallel()
	data, restored, file := t.TempDir(), t.TempDir(), filepath.Join(t.TempDir(), "house.zip")
	server := startServer(t, data)
	opener, guest := server.api.Join(), server.api.Join()
	table := "/games/" + string(ht.As[replay.Game](opener.Post("/games", `{"kind":"blackjack_table","options":{"turn_seconds":120,"listed":true}}`)).ID)
	for _, move := range []string{`{"type":"sit"}`, `{"type":"bet","cents":1000}`, `{"type":"leave"}`} {
		guest.Post(table+"/moves", move).Want(200)
	}
	baize(t, exitFine, "backup", file, "--server", server.url, "--data", data)
	baize(t, exitFine, "restore", file, "--data", restored)
	server = startServer(t, restored)
	guest = server.as(guest.Token)
	if game := ht.As[replay.Game](guest.Get(table)); game.Result != games.Voided || game.Balance != games.StartingBalance {
		t.Errorf("the table is %+v", game)
	}
	wantText(t, guest.Get("/tables").Body, `"items":[]`)
	guest.Post(table+"/next", `{}`).Want(200)
	wantText(t, guest.Get(table+"/audit").Body, `{"ok":true`)
}

func TestTheDemonstrationHasTablesToSitAt(t *testing.T) {
	t.Parallel()
	server := startServer(t, t.TempDir(), "--demo")
	for _, kind := range []string{"blackjack_table", "holdem"} {
		var tables []projections.Table
		ht.Await(t, "a table is listed", func() bool {
			tables = ht.As[web.List[projections.Table]](server.api.Get("/tables?kind=" + kind)).Items
			return len(tables) > 0
		})
		wantText(t, server.api.Join().Post("/games/"+string(tables[0].ID)+"/moves", `{"type":"sit"}`).Want(200).Body, `"name":"Table bot 1","bot":true`)
	}
}

func TestATableIsSimulated(t *testing.T) {
	out, _ := baize(t, exitFine, "simulate", blackjack.TableKind, "--rounds", "500")
	wantText(t, out, "500", "edge")
}

// tableWords are the moves, facts and fields that the frozen tables have.
const tableWords = `follows sit bet hit stand double split surrender insure decline leave time_out resume
	sat left seat_freed shoe_shuffled round_dealt clock_set timed_out round_ended bet_placed card_shown hole_dealt hole_shown
	insurance_offered insured insurance_declined insurance_settled doubled hand_split hand_ended hand_settled stake_returned shoe_ended`

func TestTheFrozenTablesStillRestoreAndVerify(t *testing.T) {
	t.Parallel()
	const dir = "../tables/"
	server, data := restoreFrozen(t, dir, "9b254b1ce2e2123a1fe50e5d3195a5c06ba4dc6fc66176724dab94d4c12b06be")
	export, _ := baize(t, exitFine, "export", "--server", server.url, "--data", data)
	for word := range strings.FieldsSeq(tableWords) {
		wantText(t, export, `"`+word+`"`)
	}
	out, _ := baize(t, exitFine, "verify", writeFile(t, "log", export), "--against", frozen+dir+"answer.json")
	wantText(t, out, "Of 4 finished games", "The saved Game matches")
	var saved replay.Game
	must(t, json.Unmarshal([]byte(readFrozen(t, dir+"answer.json")), &saved))
	wantText(t, server.api.Get("/games/"+string(saved.ID)).Body, `"name":"Sample player 2","seat":2,"score":-4500}`)
	wantText(t, server.api.Join().Post("/games/"+string(saved.ID)+"/next", `{}`).Body, `"result":"voided"`)
}
