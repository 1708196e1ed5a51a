package api_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/baize/baize/admin"
	"github.com/baize/baize/api"
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games/cards"
	"github.com/baize/baize/internal/fair"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/internal/server"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/projections"
)

// serve gives a house and a stranger who calls its API.
func serve(t *testing.T, adjust ...func(*server.Config)) (*ht.House, ht.Caller) {
	return serveUnder(t, web.Policy{}, adjust...)
}

func serveUnder(t *testing.T, policy web.Policy, adjust ...func(*server.Config)) (*ht.House, ht.Caller) {
	h := ht.Start(t, adjust...)
	server := httptest.NewServer(siteOf(h, policy))
	t.Cleanup(server.Close)
	return h, ht.Caller{T: t, URL: server.URL + web.Prefix}
}

func siteOf(h *ht.House, policy web.Policy) *web.Site {
	site := web.New(h.Services(), policy)
	api.Mount(site, h.Features)
	admin.Mount(site, h.Features)
	return site
}

func staff(h *ht.House, c ht.Caller, role keys.Role) ht.Caller {
	c.Token = h.Keys.Tokens.Issue(keys.Claims{Role: role, Subject: "support", Issued: h.Now()})
	return c
}

// begin starts a game and gives its path.
func begin(player ht.Caller, body string) string {
	player.T.Helper()
	return "/games/" + string(ht.As[replay.Game](player.Post("/games", body).Want(201)).ID)
}

const stackedBlackjack = `{"kind":"blackjack","practice":{"deck":["TS","6H","8D","AC"]}}`

func TestBadInputGetsAProblemAndChangesNothing(t *testing.T) {
	t.Parallel()
	h, stranger := serve(t)
	player := stranger.Join()
	moves, draw := begin(player, stackedBlackjack)+"/moves", begin(player, `{"kind":"lotto"}`)+"/moves"
	before := len(h.Events())
	for _, c := range []struct {
		path, body string
		status     int
		code       string
	}{
		{moves, `{"type":`, 400, "invalid_json"},
		{moves, `{"type":"hit","type":"stand"}`, 400, "invalid_json"},
		{moves, "{\"type\":\"\xff\"}", 400, "invalid_json"},
		{moves, strings.Repeat("[", 60_000), 400, "invalid_json"},
		{moves, `{"type":"hit"}` + strings.Repeat(" ", 64<<10), 413, "too_large"},
		{moves, `[]`, 422, "invalid_value"},
		{moves, `null`, 422, "unknown_move"},
		{moves, ``, 422, "unknown_move"},
		{moves, `{"type":"fold"}`, 422, "unknown_move"},
		{moves, `{"Type":"hit"}`, 422, "unknown_move"},
		{moves, `{"type":"hit","cents":1000}`, 422, "unknown_field"},
		{moves, `{"type":"bet"}`, 422, "missing_field"},
		{moves, `{"type":"bet","cents":"1000"}`, 422, "invalid_value"},
		{moves, `{"type":"bet","cents":10.5}`, 422, "invalid_value"},
		{moves, `{"type":"bet","cents":99999999999999999999}`, 422, "invalid_value"},
		{moves, `{"type":"bet","cents":-1000}`, 422, "invalid_bet"},
		{moves, `{"type":"hit"}`, 409, "no_hand"},
		{draw, `{"type":"buy","white":[1,2,3,4,99],"mega":1}`, 422, "invalid_ticket"},
		{"/games/g_none/moves", `{"type":"hit"}`, 404, "game_not_found"},
		{"/games", `{"kind":"poker"}`, 422, "unknown_kind"},
		{"/games", `{"kind":"blackjack","seed":1}`, 422, "unknown_field"},
		{"/games", `{"kind":"blackjack","options":{"decks":2}}`, 422, "unknown_field"},
		{"/games", `{"kind":"blackjack","options":{"table":"macau"}}`, 422, "invalid_option"},
		{"/games", `{"kind":"blackjack","client_seed":"a:b"}`, 422, "invalid_client_seed"},
		{"/games", `{"kind":"blackjack","client_seed":""}`, 422, "invalid_client_seed"},
		{"/games", `{"kind":"blackjack","commitment":"00"}`, 409, "commitment_mismatch"},
		{"/games", `{"kind":"blackjack","practice":{"deck":["AS","AS"]}}`, 422, "invalid_deck"},
		{"/games", `{"kind":"blackjack","practice":{"deck":["1X"]}}`, 422, "invalid_card"},
		{"/games", `{"kind":"lotto","practice":{"deck":["AS"]}}`, 422, "invalid_deck"},
		{"/games", `{"kind":"lotto","practice":{"server_seed":"abc"}}`, 422, "invalid_server_seed"},
		{"/players", `{"name":"a\u001b[2Jb"}`, 422, "invalid_name"},
		{"/players", `{"name":"` + strings.Repeat("é", 65) + `"}`, 422, "invalid_name"},
		{"/nowhere", ``, 404, "not_found"},
		{"/catalog", ``, 405, "method_not_allowed"},
	} {
		player.Post(c.path, c.body).WantProblem(c.status, c.code)
	}
	player.Get("/games?limit=1001").WantProblem(422, "invalid_parameter")
	player.Get("/games?cursor=x").WantProblem(422, "invalid_cursor")
	player.Get("/games?from=yesterday").WantProblem(422, "invalid_parameter")
	if after := len(h.Events()); after != before {
		t.Errorf("the log grew from %d to %d events", before, after)
	}
	if body := player.Post(moves, `{"type":"hit"}`).Body; !strings.Contains(body, `"moves":[{"type":"bet","cents":1000}`) {
		t.Errorf("a refusal does not list the legal moves: %s", body)
	}
}

func TestWhoSeesAGame(t *testing.T) {
	t.Parallel()
	h, stranger := serve(t)
	player, other, auditor := stranger.Join(), stranger.Join(), staff(h, stranger, keys.Auditor)
	game := begin(player, `{"kind":"lotto"}`)
	parts := []string{"", "/replay", "/audit", "/proof"}
	for _, part := range parts {
		player.Get(game + part).Want(200)
		auditor.Get(game + part).Want(200)
		other.Get(game+part).WantProblem(404, "game_not_found")
		stranger.Get(game+part).WantProblem(404, "game_not_found")
	}
	const leave = `{"type":"leave"}`
	other.Post(game+"/moves", leave).WantProblem(404, "game_not_found")
	stranger.Post(game+"/moves", leave).WantProblem(401, "unauthorized")
	auditor.Post(game+"/moves", leave).WantProblem(403, "players_only")
	player.Post(game+"/moves", leave).Want(200)
	for _, part := range parts {
		stranger.Get(game + part).Want(200)
	}
	other.Post(game+"/moves", leave).WantProblem(403, "not_your_game")
	player.Post(game+"/moves", leave).WantProblem(409, "game_over")
	stranger.Token = player.Token + "x"
	stranger.Get(game).WantProblem(401, "unauthorized")
}

func TestKeysAndIfMatch(t *testing.T) {
	t.Parallel()
	_, stranger := serve(t)
	player := stranger.Join()
	first := player.Post("/games", stackedBlackjack, "Idempotency-Key", "k").Want(201)
	game := ht.As[replay.Game](first)
	if again := ht.As[replay.Game](player.Post("/games", stackedBlackjack, "Idempotency-Key", `"k"`).Want(201)); again.ID != game.ID {
		t.Error("a retry started a second game")
	}
	if others := ht.As[replay.Game](stranger.Join().Post("/games", stackedBlackjack, "Idempotency-Key", "k")); others.ID == game.ID {
		t.Error("a key is shared between players")
	}
	moves, etag := "/games/"+string(game.ID)+"/moves", first.Header.Get("ETag")
	player.Post(moves, `{"type":"hit"}`, "Idempotency-Key", "k").WantProblem(409, "no_hand")
	player.Post(moves, `{"type":"bet","cents":1000}`, "Idempotency-Key", "k", "If-Match", etag).Want(200)
	player.Post(moves, `{"cents": 1000, "type": "bet"}`, "Idempotency-Key", "k", "If-Match", etag).Want(200)
	player.Post(moves, `{"type":"stand"}`, "Idempotency-Key", "k").WantProblem(422, "idempotency_key_reused")
	player.Post(moves, `{"type":"stand"}`, "If-Match", etag).WantProblem(412, "version_mismatch")
	if reply := player.Get("/games/"+string(game.ID), "If-None-Match", `"2"`).Want(200); reply.Header.Get("ETag") != `"2"` {
		t.Errorf("the ETag is %s", reply.Header.Get("ETag"))
	}
}

func TestListsComeInPages(t *testing.T) {
	t.Parallel()
	_, stranger := serve(t)
	player := stranger.Join()
	begin(stranger.Join(), `{"kind":"lotto"}`)
	var want []string
	for i := range 6 {
		want = append([]string{begin(player, `{"kind":"lotto"}`)}, want...)
		if begin(player, `{"kind":"blackjack"}`); i%3 == 0 {
			player.Post(want[0]+"/moves", `{"type":"leave"}`).Want(200)
			want = want[1:]
		}
	}
	var got []string
	for pages, cursor := 1, ""; ; pages++ {
		page := ht.As[web.List[projections.GameSummary]](player.Get("/games?kind=lotto&over=false&limit=2&cursor=" + cursor))
		for _, game := range page.Items {
			got = append(got, "/games/"+string(game.ID))
		}
		if cursor = page.Next; cursor == "" {
			if fmt.Sprint(got) != fmt.Sprint(want) || pages != 2 {
				t.Errorf("got %v in %d pages, want %v", got, pages, want)
			}
			return
		}
	}
}

func TestNothingHoldsAHoleCardOrALiveSeed(t *testing.T) {
	t.Parallel()
	h, stranger := serve(t)
	// Find a first round that waits with the hole card down. Each try has a house of its own, so
	// that the only cards on record are the ones dealt face up.
	var player ht.Caller
	var game replay.Game
	var seen []string
	for !strings.Contains(string(game.View), `"??"`) {
		if game.ID != "" {
			h.Stop()
			h, stranger = serve(t)
		}
		player = stranger.Join()
		reply := player.Post(begin(player, `{"kind":"blackjack"}`)+"/moves", `{"type":"bet","cents":1000}`)
		game, seen = ht.As[replay.Game](reply), []string{reply.Body}
	}
	path, boss := "/games/"+string(game.ID), staff(h, stranger, keys.Admin)
	for _, part := range []string{"", "/replay", "/audit", "/proof"} {
		seen = append(seen, player.Get(path+part).Want(200).Body, boss.Get(path+part).Want(200).Body)
	}
	seen = append(seen, player.Post(path+"/moves", `{"type":"split"}`).Want(409).Body, boss.Get("/admin/games").Want(200).Body)
	boss.Get(path+"/replay?unveil=true").WantProblem(409, "game_not_over")
	var secrets []string
	for _, e := range h.Events() {
		line, _ := json.Marshal(e)
		seen = append(seen, string(line))
		if e.Nonce != "" {
			seed := h.Seed(e)
			if secrets = append(secrets, seed.Reveal(), string(seed[:])); e.Type == event.Started {
				secrets = append(secrets, `"`+cards.At(fair.NewChance(seed, e.ClientSeed), 1, 3).String()+`"`)
			}
		}
	}
	files, _ := filepath.Glob(filepath.Join(h.DataDir, "views", "*.db*"))
	for _, file := range files {
		if !strings.HasSuffix(file, "-shm") {
			raw, err := os.ReadFile(file)
			h.Check(err)
			seen = append(seen, string(raw))
		}
	}
	all := strings.Join(seen, "\n")
	for _, secret := range secrets {
		if strings.Contains(all, secret) {
			t.Errorf("%q is on record", secret)
		}
	}
	// The search can find them: they appear once the game is over.
	ended := player.Post(path+"/moves", `{"type":"leave"}`).Body
	if unveiled := stranger.Get(path + "/replay?unveil=true&from=2&limit=1").Body; !strings.Contains(unveiled, secrets[4]) {
		t.Errorf("the hole card is not in %s", unveiled)
	}
	if len(files) == 0 || !strings.Contains(ended, secrets[0]) || !strings.Contains(ended, secrets[4]) {
		t.Errorf("%q are not the secrets of %s", secrets, ended)
	}
}

func TestCookiesServePagesAndNoOtherSite(t *testing.T) {
	t.Parallel()
	_, stranger := serve(t)
	cookie, err := http.ParseSetCookie(stranger.Post("/players", `{"name":" <b>Ace</b> "}`).Want(201).Header.Get("Set-Cookie"))
	if err != nil || !cookie.HttpOnly {
		t.Fatalf("the cookie is %v: %v", cookie, err)
	}
	sent := cookie.Name + "=" + cookie.Value
	if me := ht.As[api.Player](stranger.Get("/me", "Cookie", sent)); me.Name != "<b>Ace</b>" || me.Balance != 200_00 {
		t.Errorf("got %+v", me)
	}
	stranger.Post("/games", stackedBlackjack, "Cookie", sent, "Sec-Fetch-Site", "same-origin").Want(201)
	stranger.Post("/games", stackedBlackjack, "Cookie", sent, "Sec-Fetch-Site", "cross-site").WantProblem(403, "cross_site")
}

func TestEveryGameIsTypedInOpenAPI(t *testing.T) {
	t.Parallel()
	h, c := serve(t)
	c.URL = strings.TrimSuffix(c.URL, web.Prefix)
	document := ht.As[struct {
		OpenAPI    string
		Components struct {
			Schemas map[string]struct{ AnyOf []any }
		}
	}](c.Get("/openapi.json"))
	for _, part := range []string{"Options", "Move", "Fact", "View"} {
		if got := len(document.Components.Schemas[part].AnyOf); got != len(h.Catalog.Current()) || document.OpenAPI != "3.1.0" {
			t.Errorf("%s has %d forms", part, got)
		}
	}
	for _, path := range []string{"/docs", "/healthz", "/readyz"} {
		c.Get(path).Want(200)
	}
}
