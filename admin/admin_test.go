package admin_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/baize/baize/admin"
	"github.com/baize/baize/api"
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/proof/audit"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/internal/server"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/tools/demo"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/projections"
)

func serve(t *testing.T, adjust ...func(*server.Config)) (h *ht.House, as func(keys.Role) ht.Caller) {
	h = ht.Start(t, adjust...)
	site := web.New(h.Services(), web.Policy{})
	api.Mount(site, h.Features)
	admin.Mount(site, h.Features)
	server := httptest.NewServer(site)
	t.Cleanup(server.Close)
	return h, func(role keys.Role) ht.Caller {
		c := ht.Caller{T: t, URL: server.URL}
		if role != "" {
			c.Token = h.Keys.Tokens.Issue(keys.Claims{Role: role, Subject: "support", Issued: h.Now()})
		}
		return c
	}
}

func TestOnlyAnAdminChangesAnything(t *testing.T) {
	t.Parallel()
	h, as := serve(t)
	player := h.Join()
	game, account := "/api/v1/admin/games/"+string(h.Begin(player, "lotto", "").ID), "/api/v1/admin/players/"+string(player)
	for _, act := range [][3]string{
		{"POST", game + "/void", `{"reason":"r"}`}, {"POST", account + "/credit", `{"cents":1,"reason":"r"}`},
		{"POST", account + "/ban", `{"reason":"r"}`}, {"DELETE", account + "/name", ``},
	} {
		as("").Do(act[0], act[1], act[2]).WantProblem(401, "unauthorized")
		as(keys.SignIn).Do(act[0], act[1], act[2]).WantProblem(401, "unauthorized")
		as(keys.Player).Do(act[0], act[1], act[2]).WantProblem(403, "staff_only")
		as(keys.Auditor).Do(act[0], act[1], act[2]).WantProblem(403, "read_only")
		as(keys.Admin).Do(act[0], act[1], act[2]).Want(200)
	}
	if _, err := h.House.Start(t.Context(), house.Start{Player: player, Kind: "lotto"}); err != house.ErrBanned { //nolint:errorlint // unwrapped
		t.Errorf("a banned player got %v", err)
	}
}

func TestAVoidReturnsTheStakeAndIsOnRecord(t *testing.T) {
	t.Parallel()
	h, as := serve(t)
	player := h.Join()
	game := h.Begin(player, "lotto", "").ID
	h.Play(player, game, `{"type":"buy","quick_picks":3}`)
	void := "/api/v1/admin/games/" + string(game) + "/void"
	as(keys.Admin).Post(void, `{"reason":" "}`).WantProblem(422, "invalid_reason")
	if ended := ht.As[replay.Game](as(keys.Admin).Post(void, `{"reason":"<i>stuck</i>"}`)); !ended.Over || h.Balance(player) != 200_00 {
		t.Errorf("the void left %+v", ended)
	}
	as(keys.Admin).Post(void, `{"reason":"again"}`).WantProblem(409, "game_over")
	verdict := ht.As[audit.Verdict](as(keys.Auditor).Get("/api/v1/games/" + string(game) + "/audit"))
	if said := verdict.Checks[len(verdict.Checks)-1].Detail; !strings.Contains(said, `"staff:support", for the reason "<i>stuck</i>". The balls would have been [`) {
		t.Errorf("the verdict says: %s", said)
	}
}

func TestTheActsTellATableFromAPublicDraw(t *testing.T) {
	t.Parallel()
	h, as := serve(t)
	draw, err := h.Draws.Open(t.Context(), "2005", time.Hour, house.Act{By: event.Staff("support"), Reason: "r"})
	h.Check(err)
	for _, game := range []games.ID{draw.ID, h.Begin(h.Join(), "blackjack_table", "").ID} {
		as(keys.Admin).Post("/api/v1/admin/games/"+string(game)+"/void", `{"reason":"r"}`).Want(200)
	}
	if acts := ht.As[web.List[admin.Act]](as(keys.Admin).Get("/api/v1/admin/acts")).Items; !acts[0].Table || acts[1].Table {
		t.Errorf("the acts are %+v", acts)
	}
}

func TestAPlayersActsHaveTheEndOfTheirTable(t *testing.T) {
	t.Parallel()
	h, as := serve(t)
	opener, guest, stranger := h.Join(), h.Join(), h.Join()
	table := h.Begin(opener, "blackjack_table", "").ID
	h.Play(guest, table, `{"type":"sit","client_seed":"guest"}`)
	h.Play(guest, table, `{"type":"bet","cents":1000}`)
	as(keys.Admin).Post(v1+"/games/"+string(table)+"/void", why).Want(200)
	for player, want := range map[games.PlayerID]int{opener: 1, guest: 1, stranger: 0} {
		acts := all[admin.Act](as(keys.Auditor), v1+"/acts?player="+string(player))
		if len(acts) != want || want == 1 && (acts[0].Game != table || acts[0].Player != player) {
			t.Errorf("%s has the acts %+v, want %d", player, acts, want)
		}
	}
}

func TestACreditIsPaidOnce(t *testing.T) {
	t.Parallel()
	h, as := serve(t)
	player := h.Join()
	credit := "/api/v1/admin/players/" + string(player) + "/credit"
	for range 2 {
		as(keys.Admin).Post(credit, `{"cents":500,"reason":"sorry"}`, "Idempotency-Key", "k").Want(200)
	}
	as(keys.Admin).Post(credit, `{"cents":-500,"reason":"r"}`).WantProblem(422, "invalid_value")
	as(keys.Admin).Post("/api/v1/admin/players/p_none/credit", `{"cents":1,"reason":"r"}`).WantProblem(404, "player_not_found")
	if balance := h.Balance(player); balance != 205_00 {
		t.Errorf("the balance is %v", balance)
	}
}

func TestFindingGames(t *testing.T) {
	t.Parallel()
	h, as := serve(t)
	first, second := h.Join(), h.Join()
	h.Play(first, h.Begin(first, "lotto", "").ID, `{"type":"leave"}`)
	h.Advance(6 * time.Hour) // to midnight
	h.Play(second, h.Begin(second, "blackjack", "").ID, `{"type":"leave"}`)
	h.Begin(second, "lotto", "")
	for query, want := range map[string]int{
		"": 3, "kind=lotto": 2, "player=" + string(second): 2, "over=true": 2, "over=false&kind=blackjack": 0, "result=even": 2,
		"to=2026-03-01": 1, "from=2026-03-02": 2, "to=2026-03-02T00:00:00Z": 3, "from=2026-03-03": 0,
		"to=9999-12-31": 3, "to=9999-12-31T23:59:59-12:00": 3, "from=9999-12-31T23:59:59-12:00": 0, "to=0000-12-31": 0, "from=0000-01-01": 3,
	} {
		if got := ht.As[web.List[projections.GameSummary]](as(keys.Auditor).Get("/api/v1/admin/games?" + query)); len(got.Items) != want {
			t.Errorf("%q finds %d games, want %d", query, len(got.Items), want)
		}
	}
}

func TestASignInLinkLastsFifteenMinutes(t *testing.T) {
	t.Parallel()
	h, as := serve(t)
	browser, link := as(""), admin.SignInLink(h.Keys.Tokens, "operator", h.Now())
	browser.Get("/admin").Want(401)
	h.Advance(15*time.Minute - time.Second)
	cookie, err := http.ParseSetCookie(browser.Get(link).Want(303).Header.Get("Set-Cookie"))
	h.Check(err)
	h.Advance(time.Second)
	browser.Get(link).Want(401)
	browser.Get("/admin", "Cookie", cookie.Name+"="+cookie.Value).Want(200)
	h.Advance(12 * time.Hour)
	browser.Get("/admin", "Cookie", cookie.Name+"="+cookie.Value).Want(401)
}

func TestTheOverviewAndALedgerAddUp(t *testing.T) {
	t.Parallel()
	h, as := serve(t)
	bot := &demo.Bot{Backend: h.Backend}
	h.Check(bot.Join(t.Context(), "bot"))
	for _, kind := range h.Catalog.Startable() {
		// A game may leave too little for the next one's buy-in.
		as(keys.Admin).Post("/api/v1/admin/players/"+string(bot.Player)+"/credit", `{"cents":10000,"reason":"a buy-in"}`).Want(200)
		h.Check(bot.Play(t.Context(), kind))
	}
	h.Play(bot.Player, h.Begin(bot.Player, "lotto", "").ID, `{"type":"buy","quick_picks":2}`)
	o := ht.As[admin.Overview](as(keys.Auditor).Get("/api/v1/admin/overview"))
	if o.Players != 1 || o.LiveGames != 1 || o.Held != h.Balance(bot.Player) || o.Events != int64(len(h.Events())) || len(o.Play) != len(h.Catalog.Startable()) {
		t.Errorf("the overview is %+v", o)
	}
	if shoe := o.Play[0]; shoe.Kind != "blackjack" || shoe.Net != shoe.ChipsOut-shoe.ChipsIn || *shoe.ExpectedEdge != 0.611 || shoe.HouseEdge == nil {
		t.Errorf("Blackjack stands at %+v", shoe)
	}
	left := o.Held
	for _, entry := range ht.As[web.List[projections.LedgerEntry]](as(keys.Auditor).Get("/api/v1/admin/players/" + string(bot.Player) + "/ledger")).Items {
		if entry.Balance != left {
			t.Errorf("%+v should leave %v", entry, left)
		}
		left -= entry.Change
	}
	if left != 0 {
		t.Errorf("%v is not accounted for", left)
	}
	as(keys.Auditor).Get("/api/v1/admin/players/p_nobody/ledger").WantProblem(404, "player_not_found")
}

func TestTheOverviewOutlastsMoreChipsThanItCanCount(t *testing.T) {
	t.Parallel()
	h, as := serve(t)
	var crediting errgroup.Group
	crediting.SetLimit(500)
	for range 9300 {
		crediting.Go(func() error {
			player := house.NewPlayerID()
			_, err := h.House.Join(t.Context(), player)
			if err == nil {
				_, err = h.House.Credit(t.Context(), player, house.MaxBalance-games.StartingBalance, house.Act{By: "staff:support", Reason: "a test"})
			}
			return err
		})
	}
	h.Check(crediting.Wait())
	for range 2 {
		h.Sync()
		if o := ht.As[admin.Overview](as(keys.Auditor).Get("/api/v1/admin/overview")); !o.Capped || o.Granted != games.MaxCents || o.Held != games.MaxCents {
			t.Errorf("the overview is %+v", o)
		}
		h.Join()
	}
}
