package api_test

import (
	"io"
	"log/slog"
	"net/http"
	"net/netip"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/accounts"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/limiter"
	"github.com/baize/baize/internal/server"
	"github.com/baize/baize/internal/web"
)

func TestRequestsGamesAndStreamsAreLimitedForEachPlayer(t *testing.T) {
	t.Parallel()
	h, stranger := serveUnder(t, web.Policy{Requests: 3, Streams: 1}, func(c *server.Config) { c.MaxGames = 2 })
	player, other := stranger.Join(), stranger.Join()
	game := begin(player, stackedBlackjack)
	begin(player, stackedBlackjack)
	player.Post("/games", stackedBlackjack).WantProblem(429, "too_many_games")

	request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, player.URL+game+"/events", nil)
	request.Header.Set("Authorization", "Bearer "+player.Token)
	stream, err := http.DefaultClient.Do(request)
	h.Check(err)
	defer stream.Body.Close()
	newer, err := http.DefaultClient.Do(request)
	h.Check(err)
	defer newer.Body.Close()
	if rest, err := io.ReadAll(stream.Body); err != nil || !strings.HasSuffix(string(rest), "retry: 30000\n\n") || newer.StatusCode != http.StatusOK {
		t.Errorf("the newer stream got %d, and the older ended with %q, %v", newer.StatusCode, rest, err)
	}

	player.Get("/me").Want(200)
	refused := player.Get("/me")
	if refused.WantProblem(429, "rate_limited"); refused.Header.Get("Retry-After") != "1" {
		t.Errorf("Retry-After is %q", refused.Header.Get("Retry-After"))
	}
	other.Get("/me").Want(200)
	h.Advance(time.Second)
	player.Post(game+"/moves", `{"type":"leave"}`).Want(200)
	begin(player, stackedBlackjack)
}

func TestJoinsAreLimitedByAddressAndOnlyANamedProxyIsBelieved(t *testing.T) {
	t.Parallel()
	const forwarded = "X-Forwarded-For"
	_, direct := serveUnder(t, web.Policy{Joins: 1})
	direct.Post("/players", "", forwarded, "192.0.2.1").Want(201)
	direct.Post("/players", "", forwarded, "192.0.2.2").WantProblem(429, "too_many_joins")

	h, proxied := serveUnder(t, web.Policy{Joins: 1, Proxies: []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}})
	for _, c := range []struct {
		chain  string
		status int
	}{
		{"192.0.2.1", 201}, {"192.0.2.2", 201}, {"192.0.2.3, 192.0.2.1", 429}, {"192.0.2.4, 10.0.0.1", 201}, {"192.0.2.5, 10.0.0.1", 429},
		{"2001:db8::1", 201}, {"2001:db8::2", 429},
	} {
		proxied.Post("/players", "", forwarded, c.chain).Want(c.status)
	}
	h.Advance(time.Minute)
	proxied.Post("/players", "", forwarded, "192.0.2.1").Want(201)
}

func TestOnlyNamedOriginsMayCallAndNeverWithCookies(t *testing.T) {
	t.Parallel()
	_, c := serveUnder(t, web.Policy{Origins: []string{"https://games.example"}})
	for origin, allowed := range map[string]string{"https://games.example": "https://games.example", "https://other.example": ""} {
		asked := c.Do("OPTIONS", "/games", "", "Origin", origin, "Access-Control-Request-Method", "POST").Header
		if asked.Get("Access-Control-Allow-Origin") != allowed || asked.Get("Access-Control-Allow-Credentials") != "" {
			t.Errorf("%s is answered with %v", origin, asked)
		}
	}
	from := []string{"Origin", "https://games.example", "Sec-Fetch-Site", "cross-site"}
	if joined := c.Post("/players", "", from...).Want(201); joined.Header.Get("Set-Cookie") != "" {
		t.Error("another site's page replaced the player's cookie")
	}
	c.Post("/games", stackedBlackjack, append(from, "Cookie", "baize_player="+c.Join().Token)...).WantProblem(401, "unauthorized")
}

func TestRevokingStaffTokens(t *testing.T) {
	t.Parallel()
	h, stranger := serve(t)
	auditor, player := staff(h, stranger, keys.Auditor), stranger.Join()
	boss := stranger
	boss.Token = h.Keys.Tokens.Issue(keys.Claims{Role: keys.Admin, Subject: "manager", Issued: h.Now()})
	auditor.Post("/admin/revocations", `{"all":true}`).WantProblem(403, "read_only")
	boss.Post("/admin/revocations", `{}`).WantProblem(422, "invalid_value")
	boss.Post("/admin/revocations", `{"name":"support"}`).Want(200)
	auditor.Get("/admin/games").WantProblem(401, "unauthorized")
	h.Advance(time.Millisecond)
	staff(h, stranger, keys.Auditor).Get("/admin/games").Want(200)
	boss.Post("/admin/revocations", `{"all":true}`).Want(200)
	boss.Get("/admin/games").WantProblem(401, "unauthorized")
	player.Get("/me").Want(200)
}

func TestMetricsAndLogs(t *testing.T) {
	t.Parallel()
	logged, _ := os.Create(filepath.Join(t.TempDir(), "log"))
	defer logged.Close()
	h, stranger := serve(t, func(c *server.Config) {
		c.Logger = slog.New(slog.NewJSONHandler(logged, &slog.HandlerOptions{Level: slog.LevelDebug}))
	})
	player := stranger.Join()
	moves := begin(player, stackedBlackjack) + "/moves"
	player.Post(moves, `{"type":"hit"}`, "X-Request-Id", "from-the-proxy").Want(409)
	player.Post(moves, `{"type":"bet","cents":1000}`).Want(200)
	stranger.URL = strings.TrimSuffix(stranger.URL, web.Prefix)
	stranger.Get("/admin/sign-in?code=" + player.Token)
	metrics := stranger.Get("/metrics").Body
	for _, want := range []string{
		`baize_moves_total{kind="blackjack"} 1`, `baize_refusals_total{code="no_hand"} 1`, "baize_commit_events_sum 4", "baize_commit_seconds_count 3",
		"baize_projection_lag_events ", "baize_overdue_draws 0", "baize_ready 1",
	} {
		if !strings.Contains(metrics, want) {
			t.Errorf("%s is not among the metrics", want)
		}
	}
	h.Check(h.Broker.DeleteStream(t.Context(), accounts.StreamName))
	player.Do("PATCH", "/me", `{"name":"Ace"}`).WantProblem(503, "unavailable")
	raw, _ := os.ReadFile(logged.Name())
	if text := string(raw); !strings.Contains(text, `"request_id":"from-the-proxy","method":"POST","route":"/api/v1/games/:id/moves","status":409,"code":"no_hand"`) ||
		!strings.Contains(text, `"cause":"the accounts: nats: no response from stream"`) || strings.Contains(text, player.Token) {
		t.Errorf("the log says:\n%s", text)
	}
}

func TestAnEventThatCannotBeAppliedStopsTheHouse(t *testing.T) {
	t.Parallel()
	h, stranger := serve(t)
	player := stranger.Join()
	h.Sync()
	// Only a holder of the keys can write such an event: it stands for a bug, or a newer server.
	rogue := h.Log.Writer(h.Keys.Signer, h.Views.Head())
	h.Check(rogue.Add(&event.Event{At: event.TimeOf(h.Now()), Type: event.Moved, Game: "g_none", Version: 2, By: event.House, Move: event.LeaveMove}))
	h.Check(rogue.Commit(t.Context()))
	if err := h.Halted(); err == nil || !strings.Contains(err.Error(), "event 4 cannot be applied") {
		t.Errorf("the house stopped with %v", err)
	}
	player.Get("/me").WantProblem(503, "unavailable")
	player.Post("/games", stackedBlackjack).WantProblem(503, "unavailable")
	stranger.URL = strings.TrimSuffix(stranger.URL, web.Prefix)
	stranger.Get("/readyz").WantProblem(503, "not_ready")
}

func TestABusyHouseRefusesAFileBeforeItsFirstByte(t *testing.T) {
	t.Parallel()
	h, stranger := serveUnder(t, web.Policy{})
	player := stranger.Join()
	var others []*limiter.Meter
	for n := range limiter.MaxLongJobs {
		ctx, meter := h.Limiter.For(t.Context(), strconv.Itoa(n))
		h.Check(meter.Begin())
		h.Check(games.YieldAfter(ctx, 1<<20))
		meter.EndTurn()
		others = append(others, meter)
	}
	player.Get("/me/export").WantProblem(503, "busy")
	stranger.Get("/log/checkpoint").Want(200)
	others[0].End()
	player.Get("/me/export").Want(200)
	for _, meter := range others {
		meter.End()
	}
}
