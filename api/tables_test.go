package api_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/blackjack"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/internal/server"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/projections"
)

const (
	sitDown    = `{"type":"sit","client_seed":"mine"}`
	betTen     = `{"type":"bet","cents":1000}`
	leaveTable = `{"type":"leave"}`
	whyEnded   = `{"reason":"a test"}`
)

func joinAs(stranger ht.Caller, name string) ht.Caller {
	player := stranger.Join()
	player.Do(http.MethodPatch, "/me", fmt.Sprintf(`{"name":%q}`, name)).Want(200)
	return player
}

func openTable(opener ht.Caller, options string) string {
	return begin(opener, `{"kind":"blackjack_table","options":{`+options+`}}`)
}

func tableView(t *testing.T, game replay.Game) (view blackjack.TableView) {
	if err := json.Unmarshal(game.View, &view); err != nil {
		t.Fatal(err)
	}
	return view
}

// dealtTable opens tables until one deals a round in which Ann is to play, and Bob after her.
func dealtTable(t *testing.T, stranger ht.Caller) (table string, ann, bob ht.Caller) {
	for {
		ann, bob = joinAs(stranger, "Ann"), joinAs(stranger, "Bob")
		table = openTable(ann, "")
		bob.Post(table+"/moves", sitDown).Want(200)
		ann.Post(table+"/moves", betTen).Want(200)
		view := tableView(t, ht.As[replay.Game](bob.Post(table+"/moves", betTen)))
		if view.Turn == view.Seats[0].Player && view.Seats[1].Hands[0].Result == "" {
			return table, ann, bob
		}
	}
}

func TestTheLobbyListsTablesWithAFreeSeat(t *testing.T) {
	t.Parallel()
	_, stranger := serve(t)
	ann, bob := joinAs(stranger, "Ann"), joinAs(stranger, "Bob")
	openTable(ann, "")
	older, newer := openTable(ann, `"listed":true,"seats":2`), openTable(bob, `"listed":true`)
	want := func(query string, lines ...string) (next string) {
		t.Helper()
		list := ht.As[web.List[projections.Table]](stranger.Get("/tables" + query))
		var got []string
		for _, table := range list.Items {
			got = append(got, fmt.Sprintf("/games/%s %d of %d %s", table.ID, len(table.Players), table.Seats, table.Players[0].Name))
		}
		if !slices.Equal(got, lines) {
			t.Errorf("/tables%s lists %q, want %q", query, got, lines)
		}
		return list.Next
	}
	want("?limit=1&cursor="+want("?limit=1", newer+" 1 of 5 Bob"), older+" 1 of 2 Ann")
	want("?kind=klondike")
	bob.Post(older+"/moves", sitDown).Want(200)
	want("?kind=blackjack_table", newer+" 1 of 5 Bob")
	ann.Post(older+"/moves", leaveTable).Want(200)
	bob.Post(newer+"/moves", leaveTable).Want(200)
	want("", older+" 1 of 2 Bob")
}

func TestEveryRouteOfAGameGoesByWhoMaySeeIt(t *testing.T) {
	t.Parallel()
	h, stranger := serve(t)
	table, ann, _ := dealtTable(t, stranger)
	own, other := begin(ann, `{"kind":"blackjack"}`), stranger.Join()
	var document struct {
		Paths map[string]map[string]json.RawMessage
	}
	h.Check(json.Unmarshal([]byte(servedDocument(stranger)), &document))
	atTable := map[string]int{"get ": 200, "get /replay": 200, "get /audit": 200, "get /proof": 200, "get /advice": 200, "get /events": 422, "get /review": 409, "get /assurance": 404, "post /moves": 409, "post /next": 409,
		"put /bots": 403, "get /hands": 422}
	for path, methods := range document.Paths {
		_, rest, isOfGame := strings.Cut(path, "/games/{id}")
		for method := range methods {
			if !isOfGame || strings.Contains(path, "/admin/") {
				continue
			}
			ask := func(game string) ht.Reply {
				// A stream is asked for a frame that is yet to come, so that it ends.
				return other.Do(strings.ToUpper(method), game+rest, map[string]string{"/moves": leaveTable, "/next": "{}", "/bots": `{"count":1}`}[rest], "Last-Event-ID", "99")
			}
			ask(own).WantProblem(404, "game_not_found")
			if reply, want := ask(table), atTable[method+" "+rest]; reply.Status != want {
				t.Errorf("%s %s gives %d, want %d: %s", method, path, reply.Status, want, reply.Body)
			}
			delete(atTable, method+" "+rest)
		}
	}
	if len(atTable) > 0 {
		t.Errorf("these were not asked: %v", atTable)
	}
	stranger.Post(table+"/moves", sitDown).Want(401)
	for _, houseMove := range []string{"time_out", "resume"} {
		ann.Post(table+"/moves", `{"type":"`+houseMove+`"}`).WantProblem(409, "house_move")
	}
	other.Post(table+"/moves", `{"type":"sit","client_seed":"a\nb"}`).WantProblem(422, "invalid_client_seed")
	other.Post("/games", `{"kind":"blackjack_table","practice":{}}`).WantProblem(422, "no_practice")
}

func TestAdviceIsForTheSeatThatAsks(t *testing.T) {
	t.Parallel()
	_, stranger := serve(t)
	table, ann, bob := dealtTable(t, stranger)
	type advice struct{ Move json.RawMessage }
	for _, waiting := range []ht.Caller{bob, stranger} {
		if got := ht.As[advice](waiting.Get(table + "/advice")); got.Move != nil {
			t.Errorf("someone with no turn is told to play %s", got.Move)
		}
	}
	move := string(ht.As[advice](ann.Get(table + "/advice")).Move)
	bob.Post(table+"/moves", move).WantProblem(409, "not_your_turn")
	ann.Post(table+"/moves", move).Want(200)
}

func TestADeletedAccountsSeatIsFreedAndItsHandSettled(t *testing.T) {
	t.Parallel()
	_, stranger := serve(t)
	table, ann, bob := dealtTable(t, stranger)
	ann.Do(http.MethodDelete, "/me", "").Want(204)
	ann.Post(table+"/moves", `{"type":"stand"}`).Want(401)
	answer := bob.Post(table+"/moves", `{"type":"stand"}`)
	if players := ht.As[replay.Game](answer).Players; players[0].Seat != 0 || players[1].Seat == 0 {
		t.Errorf("the players are %+v", players)
	}
	if view := tableView(t, ht.As[replay.Game](answer)); view.Seats[0].Hands[0].Result == "" {
		t.Errorf("the hand is not settled: %+v", view)
	}
	if all := answer.Body + stranger.Get(table+"/replay").Body; strings.Contains(all, `"Ann"`) || !strings.Contains(all, `"Bob"`) {
		t.Errorf("the names are wrong in %s", all)
	}
}

// followTable gives a function that waits for a stream's next frame.
func followTable(t *testing.T, watcher ht.Caller, table string) func() replay.Frame {
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, watcher.URL+table+"/events", nil)
	if watcher.Token != "" {
		request.Header.Set("Authorization", "Bearer "+watcher.Token)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { response.Body.Close() })
	lines := bufio.NewScanner(response.Body)
	return func() (frame replay.Frame) {
		for lines.Scan() {
			if text, isData := strings.CutPrefix(lines.Text(), "data: "); isData && json.Unmarshal([]byte(text), &frame) == nil {
				return frame
			}
		}
		t.Fatalf("the stream ended: %v", lines.Err())
		return frame
	}
}

func TestATablesStreamSaysAllThatAGetWould(t *testing.T) {
	t.Parallel()
	_, stranger := serve(t)
	table, ann, bob := dealtTable(t, stranger)
	cy := joinAs(stranger, "Cy")
	watchers := []ht.Caller{ann, bob, cy, stranger}
	var streams []func() replay.Frame
	for _, watcher := range watchers {
		streams = append(streams, followTable(t, watcher, table))
	}
	known := make([][]replay.Sitter, len(watchers))
	check := func() {
		t.Helper()
		for i, watcher := range watchers {
			frame, game := streams[i](), ht.As[replay.Game](watcher.Get(table))
			if frame.Players != nil && slices.Equal(frame.Players, known[i]) {
				t.Errorf("frame %d repeats the players", frame.Version)
			} else if frame.Players != nil {
				known[i] = frame.Players
			}
			var want *replay.Yours
			if watcher.Token != "" {
				want = &replay.Yours{Moves: game.Moves, Balance: game.Balance}
			}
			if diff := cmp.Diff(want, frame.Yours) + cmp.Diff(game.Players, known[i]) + cmp.Diff(game.View, frame.View) +
				cmp.Diff(game.SeatFree, frame.SeatFree); diff != "" {
				t.Fatalf("watcher %d, frame %d: %s", i, frame.Version, diff)
			}
		}
	}
	check()
	for _, step := range []struct {
		by   ht.Caller
		move string
	}{{cy, sitDown}, {ann, `{"type":"stand"}`}, {bob, `{"type":"double"}`}, {cy, betTen}, {ann, leaveTable}, {cy, leaveTable}, {bob, leaveTable}} {
		step.by.Post(table+"/moves", step.move).Want(200)
		check()
	}
}

func TestEachPlayerHasTheirOwnRecordOfATable(t *testing.T) {
	t.Parallel()
	h, stranger := serve(t, func(c *server.Config) { c.Cached = 1 })
	var table string
	var ann, bob ht.Caller
	var last replay.Game
	for len(last.Players) == 0 || last.Players[1].Score <= 0 { // until Bob wins the round that Ann gives up
		table, ann, bob = dealtTable(t, stranger)
		ann.Post(table+"/moves", `{"type":"surrender"}`).Want(200)
		last = ht.As[replay.Game](bob.Post(table+"/moves", `{"type":"stand"}`))
	}
	cy := joinAs(stranger, "Cy")
	cy.Post(table+"/moves", sitDown).Want(200)
	ann.Post(table+"/moves", leaveTable).Want(200)
	records := func() (lines []string) {
		for i, player := range []ht.Caller{ann, bob, cy} {
			player.URL = stranger.URL
			game := ht.As[replay.Game](player.Get(table))
			own := ht.As[web.List[projections.GameSummary]](player.Get("/games")).Items[0]
			line := fmt.Sprint(game.Result, "/", own.Result, " ", own.Present)
			if own.Over {
				line += fmt.Sprint(" score ", own.Score, " found as")
			}
			for _, result := range []string{"won", "lost", "ended"} {
				if len(ht.As[web.List[projections.GameSummary]](player.Get("/games?result="+result)).Items) > 0 {
					line += " " + result
				}
			}
			for _, s := range ht.As[web.List[projections.Stats]](player.Get("/me/stats")).Items {
				line += fmt.Sprintf(", won %d of %d, %v on %v", s.Won, s.Played, s.Net, s.Wagered)
			}
			var changes []games.Cents
			ledger := staff(h, stranger, keys.Auditor).Get("/admin/players/" + string(game.Players[i].Player) + "/ledger")
			for _, entry := range ht.As[web.List[projections.LedgerEntry]](ledger).Items {
				changes = append(changes, entry.Change)
			}
			lines = append(lines, fmt.Sprint(line, ", ", changes))
		}
		return lines
	}
	want := func(lines ...string) {
		t.Helper()
		before := records()
		h.Rebuild()
		rebuilt := httptest.NewServer(siteOf(h, web.Policy{}))
		t.Cleanup(rebuilt.Close)
		stranger.URL = rebuilt.URL + web.Prefix
		if diff := cmp.Diff(lines, before) + cmp.Diff(lines, records()); diff != "" {
			t.Error(diff)
		}
	}
	want("/ false, [5.00 -10.00 200.00]", "/ true, [20.00 -10.00 200.00]", "/ true, [200.00]")
	staff(h, stranger, keys.Admin).Post("/admin"+table+"/end", whyEnded).Want(200)
	want("lost/lost false score -500 found as lost, won 0 of 1, -5.00 on 10.00, [5.00 -10.00 200.00]",
		"won/won false score 1000 found as won, won 1 of 1, 10.00 on 10.00, [20.00 -10.00 200.00]",
		"ended/ended false score 0 found as ended, [200.00]")
}

func TestGoingOnIsRetriedSafely(t *testing.T) {
	t.Parallel()
	h, stranger := serve(t)
	ann, bob := joinAs(stranger, "Ann"), joinAs(stranger, "Bob")
	table := openTable(ann, `"seats":2`)
	staff(h, stranger, keys.Admin).Post("/admin"+table+"/end", whyEnded).Want(200)
	ann.Post(table+"/next", `{"client_seed":"no good"}`).WantProblem(422, "invalid_client_seed")
	for range 2 {
		for i, player := range []ht.Caller{ann, bob} {
			game := ht.As[replay.Game](player.Post(table+"/next", `{"client_seed":"again"}`, "Idempotency-Key", "k").Want(200))
			if game.Version != i+1 || game.Players[0].Name != "Ann" || "/games/"+string(game.Follows) != table {
				t.Errorf("caller %d got %+v", i, game)
			}
		}
	}
	for _, player := range []ht.Caller{ann, bob} {
		player.Post(table+"/next", `{"client_seed":"other"}`, "Idempotency-Key", "k").WantProblem(422, "idempotency_key_reused")
	}
	stranger.Join().Post(table+"/next", `{}`).WantProblem(409, "table_full")
}
