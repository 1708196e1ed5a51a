package api_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/baize/baize/api"
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/replay"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/projections"
)

// ownStream reads a player's stream.
type ownStream struct {
	t      *testing.T
	lines  *bufio.Scanner
	lastID string
	// check, if set, is given the data of every event.
	check func(data string)
}

func openOwnStream(t *testing.T, player ht.Caller, query, lastID string) *ownStream {
	t.Helper()
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, player.URL+"/me/events"+query, nil)
	if player.Token != "" {
		request.Header.Set("Authorization", "Bearer "+player.Token)
	}
	request.Header.Set("Last-Event-ID", lastID)
	response, err := (&http.Client{Timeout: 30 * time.Second}).Do(request)
	if err != nil || response.StatusCode != http.StatusOK {
		t.Fatal(response, err)
	}
	t.Cleanup(func() { response.Body.Close() })
	return &ownStream{t: t, lines: bufio.NewScanner(response.Body)}
}

// awaitEvent skips to the next event that has a type and holds some text.
func awaitEvent[Event any](s *ownStream, eventType, text string) Event {
	s.t.Helper()
	for s.lines.Scan() {
		if id, isID := strings.CutPrefix(s.lines.Text(), "id: "); isID {
			s.lastID = id
		}
		data, isData := strings.CutPrefix(s.lines.Text(), "data: ")
		if isData && s.check != nil {
			s.check(data)
		}
		if isData && strings.HasPrefix(data, `{"type":"`+eventType+`"`) && strings.Contains(data, text) {
			return parse[Event](s.t, data)
		}
	}
	s.t.Fatalf("the stream ended without a %s event with %s: %v", eventType, text, s.lines.Err())
	panic("unreachable")
}

func noticesOf(player ht.Caller, query string) []projections.Notice {
	return ht.As[web.List[projections.Notice]](player.Get("/me/notices" + query)).Items
}

func wantNotices(t *testing.T, player ht.Caller, query string, want ...string) {
	t.Helper()
	var got []string
	for _, n := range noticesOf(player, query) {
		got = append(got, strings.Join(strings.Fields(fmt.Sprint(n.Type, " ", n.Kind, " ", int64(n.Cents), " ", n.Title, " ", n.Prize, " ", n.Reason)), " "))
	}
	if !slices.Equal(got, want) {
		t.Errorf("the notices are %q, want %q", got, want)
	}
}

func accountPath(player ht.Caller) string {
	return "/admin/players/" + string(ht.As[api.Player](player.Get("/me")).ID)
}

func TestAPlayersStreamFollowsTheAccountAndResumes(t *testing.T) {
	t.Parallel()
	h, stranger := serve(t)
	player, boss := stranger.Join(), staff(h, stranger, keys.Admin)
	stranger.Get("/me/events").WantProblem(401, "unauthorized")
	boss.Get("/me/events").WantProblem(403, "players_only")
	player.Get("/me/events", "Last-Event-ID", "soon").WantProblem(422, "invalid_parameter")

	text := servedDocument(stranger)
	in := inspect(t, parse[document](t, text))
	in.schemas = strictly(t, text, 0)
	stream := openOwnStream(t, player, "", "")
	stream.check = func(data string) { in.validate("an event", &schema{Ref: "#/components/schemas/PlayerEvent"}, data) }
	awaitEvent[api.AccountEvent](stream, "account", `"balance":20000`)
	player.Do("PATCH", "/me", `{"name":"Ace"}`).Want(200)
	awaitEvent[api.AccountEvent](stream, "account", `"name":"Ace"`)
	game := begin(player, `{"kind":"lotto"}`)
	awaitEvent[api.AccountEvent](stream, "account", strings.TrimPrefix(game, "/games/"))
	player.Post(game+"/moves", `{"type":"buy","quick_picks":1}`).Want(200)
	awaitEvent[api.BalanceEvent](stream, "balance", `19900`)
	awaitEvent[api.MovedEvent](stream, "moved", `"version":2`)
	boss.Post("/admin"+game+"/void", `{"reason":"a fault"}`).Want(200)
	if account := awaitEvent[api.AccountEvent](stream, "account", `"games":[]`); len(account.Unread.Items) != 1 || account.Player.Balance != 200_00 {
		t.Errorf("after the void the account is %+v", account)
	}
	awaitEvent[api.NoticeEvent](stream, "notice", `"cents":100`)

	for _, reason := range []string{"first", "second"} {
		boss.Post(accountPath(player)+"/debit", `{"cents":100,"reason":"`+reason+`"}`).Want(200)
	}
	resumed := openOwnStream(t, player, "", stream.lastID)
	for _, reason := range []string{"first", "second"} {
		if got := awaitEvent[api.NoticeEvent](resumed, "notice", "").Notice; got.Reason != reason {
			t.Errorf("the stream resumed with %+v, want the %s debit", got, reason)
		}
	}
	player.Post("/me/notices/read", "").Want(204)
	awaitEvent[api.AccountEvent](resumed, "account", `"unread":{"items":[]}`)

	player.Post("/me/sign-out", "").Want(204)
	for resumed.lines.Scan() {
	}
	if err := resumed.lines.Err(); err != nil {
		t.Errorf("the stream outlasted the sign-out: %v", err)
	}
}

func TestBotsPlayAShoeFromTheirTurnsAlone(t *testing.T) {
	t.Parallel()
	_, stranger := serve(t)
	bots := []ht.Caller{stranger.Join(), stranger.Join()}
	table := begin(bots[0], `{"kind":"blackjack_table"}`)
	bots[1].Post(table+"/moves", `{"type":"sit"}`).Want(200)
	streams := []*ownStream{openOwnStream(t, bots[0], "", ""), openOwnStream(t, bots[1], "", "")}
	for i, bot := range bots {
		turn := awaitEvent[api.TurnEvent](streams[i], "turn", fmt.Sprintf(`"version":%d`, 2+i))
		if "/games/"+string(turn.Game) != table || (turn.Deadline != 0) != (i > 0) {
			t.Errorf("bot %d has the turn %+v", i, turn)
		}
		bot.Post(table+"/moves", string(turn.Moves[0]), "If-Match", fmt.Sprintf(`"%d"`, turn.Version)).Want(200)
	}
	// Whoever the table waits for next has a turn at that very version, with the moves that the game lists.
	for range 4 {
		for i, bot := range bots {
			game := ht.As[replay.Game](bot.Get(table))
			if !slices.ContainsFunc(game.Moves, func(m json.RawMessage) bool { return string(m) != string(event.LeaveMove) }) {
				continue
			}
			turn := awaitEvent[api.TurnEvent](streams[i], "turn", fmt.Sprintf(`"version":%d,`, game.Version))
			if !slices.EqualFunc(turn.Moves, game.Moves, func(a, b json.RawMessage) bool { return string(a) == string(b) }) {
				t.Fatalf("the turn has %s, and the game %s", turn.Moves, game.Moves)
			}
			bot.Post(table+"/moves", string(turn.Moves[0])).Want(200)
		}
	}
}

func TestNoticesStayUntilTheyAreRead(t *testing.T) {
	t.Parallel()
	h, stranger := serve(t)
	player, other, boss := stranger.Join(), stranger.Join(), staff(h, stranger, keys.Admin)
	begin(player, `{"kind":"klondike"}`) // never touched, and so no news
	player.Post(begin(player, `{"kind":"deal_tracker"}`)+"/moves", `{"type":"toggle","cents":1}`).Want(200)
	player.Post(begin(player, `{"kind":"deal"}`)+"/moves", `{"type":"leave"}`).Want(200)
	h.Wait(2 * time.Hour)
	table := begin(other, `{"kind":"blackjack_table"}`)
	player.Post(table+"/moves", `{"type":"sit"}`).Want(200)
	player.Post(table+"/moves", `{"type":"bet","cents":1000}`).Want(200)
	boss.Post("/admin"+table+"/void", `{"reason":"misdeal"}`).Want(200)
	boss.Post("/admin"+begin(player, `{"kind":"deal"}`)+"/end", `{"reason":"closing"}`).Want(200)
	boss.Post(accountPath(player)+"/credit", `{"cents":500,"reason":"sorry"}`).Want(200)
	wantNotices(t, player, "", "credit 500 sorry", "ended deal 0 closing", "void blackjack_table 1000 misdeal", "idle_end deal_tracker 0")
	wantNotices(t, other, "", "void blackjack_table 0 misdeal")

	all := noticesOf(player, "")
	player.Post("/me/notices/read", fmt.Sprintf(`{"ids":[%d,%d,%d]}`, all[1].ID, all[3].ID, all[0].ID+1)).Want(204)
	player.Post("/me/notices/read", `{"ids":[]}`).Want(204)
	player.Post("/me/notices/read", `{"through":-1}`).WantProblem(422, "invalid_value")
	boss.Post(accountPath(player)+"/debit", `{"cents":1,"reason":"later"}`).Want(200)
	h.WantViewsEqualARebuild()
	h.Rebuild()
	player.URL = serveAgain(t, h).URL
	wantNotices(t, player, "?unread=true", "debit 1 later", "credit 500 sorry", "void blackjack_table 1000 misdeal")
	player.Post("/me/notices/read", fmt.Sprintf(`{"through":%d}`, all[0].ID)).Want(204)
	wantNotices(t, player, "?unread=true", "debit 1 later")
	if page := ht.As[web.List[projections.Notice]](player.Get("/me/notices?limit=1")); page.Items[0].Read || !noticesOf(player, "?cursor="+page.Next)[0].Read {
		t.Errorf("the first page is %+v", page)
	}
}

func TestEntrantsAreToldOfContestsRafflesAndDraws(t *testing.T) {
	t.Parallel()
	h, stranger := serve(t)
	players, boss := []ht.Caller{stranger.Join(), stranger.Join()}, staff(h, stranger, keys.Admin)
	lists := openOwnStream(t, stranger, "?lists=true", "")
	awaitEvent[api.StrangerEvent](lists, "stranger", "")
	open := func(path, body string) string { return string(ht.As[replay.Game](boss.Post(path, body)).ID) }
	contest := open("/admin/contests", `{"title":"Daily","kind":"deal","closes_in":"1h"}`)
	awaitEvent[api.ChangedListsEvent](lists, "lists", "contests")
	raffle := open("/admin/raffles", `{"title":"Spring","prizes":["A mug"],"closes_in":"2h"}`)
	awaitEvent[api.ChangedListsEvent](lists, "lists", "raffle")
	draw := open("/admin/draws", `{"closes_in":"9h"}`)
	for _, player := range players {
		entry := begin(player, `{"kind":"deal","contest":"`+contest+`"}`)
		player.Post(entry+"/moves", `{"type":"pick","case":1}`).Want(200)
		player.Post("/games/"+raffle+"/moves", `{"type":"enter"}`).Want(200)
		player.Post("/games/"+draw+"/moves", `{"type":"buy","quick_picks":2}`).Want(200)
	}
	stream := openOwnStream(t, players[0], "", "")
	h.Advance(time.Hour)
	h.Check(h.Contests.Close(t.Context(), games.ID(contest)))
	standings := ht.As[api.StandingList](players[0].Get("/contests/" + contest + "/standings"))
	if got := awaitEvent[api.NoticeEvent](stream, "notice", "Daily").Notice; got.Place != standings.You.Rank || got.Of != 2 || got.Game != standings.You.Game {
		t.Errorf("the notice is %+v, and the standings have %+v", got, standings.You)
	}
	h.Wait(time.Hour)
	if noticesOf(players[0], "")[0].Type != projections.NoticeWin {
		slices.Reverse(players)
	}
	open("/admin/raffles/"+raffle+"/redraw", `{"prize":1,"reason":"no answer"}`)
	h.Wait(time.Hour)
	boss.Post("/admin/games/"+draw+"/void", `{"reason":"rain"}`).Want(200)
	h.Wait(time.Second)
	wantNotices(t, players[0], "", "void lotto 200 rain", "redrawn raffle 0 Spring A mug no answer", "win raffle 0 Spring A mug", "place deal 0 Daily")
	wantNotices(t, players[1], "", "void lotto 200 rain", "win raffle 0 Spring A mug", "no_win raffle 0 Spring", "place deal 0 Daily")
	h.WantViewsEqualARebuild()
}
