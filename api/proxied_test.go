package api_test

import (
	"net/http"
	"net/http/cookiejar"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/baize/baize/admin"
	"github.com/baize/baize/api"
	"github.com/baize/baize/internal/keys"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/web"
)

func atRoot(c ht.Caller) ht.Caller {
	c.URL = strings.TrimSuffix(c.URL, web.Prefix)
	return c
}

func TestHealthChecksTakeEveryMethodThatCheckersUse(t *testing.T) {
	t.Parallel()
	h, c := serveUnder(t, web.Policy{Origins: []string{"*"}})
	c = atRoot(c)
	c.Do("HEAD", "/", "").Want(200)
	for _, status := range []int{200, 503} {
		for _, method := range []string{"GET", "HEAD", "OPTIONS"} {
			c.Do(method, "/readyz", "").Want(status)
			c.Do(method, "/healthz", "").Want(200)
		}
		h.Stop()
	}
}

func TestBehindAProxyWithTLSAndAPassword(t *testing.T) {
	t.Parallel()
	_, c := serveUnder(t, web.Policy{PublicURL: "https://games.example"})
	basic := []string{"Authorization", "Basic Y2x1YjpzZWNyZXQ="}
	cookie, err := http.ParseSetCookie(c.Post("/players", "", append(basic, "Origin", "https://games.example")...).Want(201).Header.Get("Set-Cookie"))
	if err != nil || !cookie.Secure {
		t.Fatalf("the cookie is %v: %v", cookie, err)
	}
	sent := append([]string{"Cookie", cookie.Name + "=" + cookie.Value}, basic...)
	c.Get("/me", sent...).Want(200)
	c.Get("/me", basic...).WantProblem(401, "unauthorized")
	c.Post("/games", stackedBlackjack, sent...).Want(201)
	c.Post("/games", stackedBlackjack, append(sent, "Sec-Fetch-Site", "cross-site")...).WantProblem(403, "cross_site")
}

func TestAForwardedAddressMayHaveAPort(t *testing.T) {
	t.Parallel()
	_, c := serveUnder(t, web.Policy{Joins: 1, Proxies: []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")}})
	for _, forms := range [][]string{
		{"192.0.2.1:50001", "192.0.2.1:50002", "192.0.2.1"}, {"192.0.2.2:50001, 127.0.0.9:80", "::ffff:192.0.2.2"}, {"[2001:db8::1]:443", "[2001:db8::1]"},
	} {
		c.Post("/players", "", "X-Forwarded-For", forms[0]).Want(201)
		for _, again := range forms[1:] {
			c.Post("/players", "", "X-Forwarded-For", again).WantProblem(429, "too_many_joins")
		}
	}
}

func TestTwoHousesOnOneHostKeepTheirOwnCookies(t *testing.T) {
	t.Parallel()
	jar, _ := cookiejar.New(nil)
	var houses []ht.Caller
	var joined []api.NewPlayer
	for range 3 {
		h, c := serve(t)
		c.Client = &http.Client{Jar: jar}
		houses, joined = append(houses, c), append(joined, ht.As[api.NewPlayer](c.Post("/players", "")))
		atRoot(c).Get(admin.SignInLink(h.Keys.Tokens, "support", h.Now())).Want(200)
	}
	atRoot(houses[0]).Post("/admin/sign-out", "")
	for i, c := range houses {
		if me := ht.As[api.Player](c.Get("/me")); me.ID != joined[i].ID {
			t.Errorf("house %d sees %s", i, me.ID)
		}
		c.Get("/admin/overview").Want(map[bool]int{true: 403, false: 200}[i == 0])
	}
}

func TestAVisitRenewsACookieAndAReleasedOneGetsTheHousesName(t *testing.T) {
	t.Parallel()
	_, c := serve(t)
	token := c.Join().Token
	for _, path := range []string{"/", "/api/v1/me"} {
		cookie, err := http.ParseSetCookie(atRoot(c).Get(path, "Cookie", "baize_player="+token).Want(200).Header.Get("Set-Cookie"))
		if err != nil || !strings.HasPrefix(cookie.Name, "baize_player_") || cookie.Value != token || cookie.MaxAge != 400*24*3600 {
			t.Errorf("%s sets %v: %v", path, cookie, err)
		}
	}
	if set := atRoot(c).Get("/", "Cookie", "baize_player=bz_other").Header.Get("Set-Cookie"); set != "" {
		t.Errorf("another house's cookie is answered with %s", set)
	}
}

func TestStaffAreAskedToWaitWhileTheirTokensCannotBeChecked(t *testing.T) {
	t.Parallel()
	h, c := serve(t)
	player, token := c.Join(), staff(h, c, keys.Admin).Token
	game, cookie := begin(player, stackedBlackjack), []string{"Cookie", "baize_staff=" + token + "; baize_player=" + player.Token}
	h.Accounts.Deactivate()
	c.Get("/admin/games", cookie...).WantProblem(503, "unavailable")
	c.Get(game, cookie[0], "baize_staff="+token).WantProblem(503, "unavailable")
	c.Post(game+"/moves", `{"type":"leave"}`, cookie...).Want(200)
	for _, page := range []ht.Reply{
		atRoot(c).Get("/admin", cookie...), atRoot(c).Get(admin.SignInLink(h.Keys.Tokens, "support", h.Now())),
		atRoot(c).Post("/admin/sign-in", "token="+token, "Content-Type", "application/x-www-form-urlencoded"),
	} {
		if !strings.Contains(page.Want(503).Body, "Back in a moment") {
			t.Errorf("the page says %s", page.Body)
		}
	}
}

func TestAStaffTokenFromAClockThatRanAheadIsRefused(t *testing.T) {
	t.Parallel()
	h, c := serve(t)
	c.Token = h.Keys.Tokens.Issue(keys.Claims{Role: keys.Admin, Subject: "support", Issued: h.Now().Add(48 * time.Hour)})
	c.Get("/admin/games").WantProblem(401, "unauthorized")
}
