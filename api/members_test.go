package api_test

import (
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/baize/baize/admin"
	"github.com/baize/baize/api"
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/internal/accounts"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/internal/server"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/internal/web/openid/openidtest"
)

var loopback = []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}

// serveAgain serves a house that has been restarted.
func serveAgain(t *testing.T, h *ht.House) ht.Caller {
	served := httptest.NewServer(siteOf(h, web.Policy{}))
	t.Cleanup(served.Close)
	return ht.Caller{T: t, URL: served.URL + web.Prefix}
}

func serveClubWithProvider(t *testing.T) (func() device, *ht.House, ht.Caller) {
	provider := openidtest.Start(t)
	h, stranger := serveUnder(t, web.Policy{Provider: provider.Client})
	return devicesOf(t, provider, stranger), h, stranger
}

// openBoth opens a contest and a raffle, and returns a function that tries to enter each.
func openBoth(organiser ht.Caller, more string) func(player ht.Caller) [2]ht.Reply {
	contest := ht.As[replay.Game](organiser.Post("/admin/contests", `{"title":"Daily","kind":"deal","closes_in":"1h"`+more+`}`)).ID
	raffle := ht.As[replay.Game](organiser.Post("/admin/raffles", `{"title":"Hamper","prizes":["A hamper"],"closes_in":"1h"`+more+`}`)).ID
	return func(player ht.Caller) [2]ht.Reply {
		return [2]ht.Reply{
			player.Post("/games", fmt.Sprintf(`{"kind":"deal","contest":%q}`, contest)),
			player.Post("/games/"+string(raffle)+"/moves", `{"type":"\u0065nter"}`),
		}
	}
}

func wantEntered(replies [2]ht.Reply) {
	replies[0].Want(201)
	replies[1].Want(200)
}

func wantHolds(t *testing.T, h *ht.House, count int) {
	t.Helper()
	h.Check(h.Members.ReleaseEnded(t.Context()))
	if holds := h.Accounts.Holds(); len(holds) != count {
		t.Errorf("the house keeps the hashes %q, want %d", holds, count)
	}
}

func TestAnEntryFollowsTheOutsideIDWhileItLasts(t *testing.T) {
	t.Parallel()
	h, stranger := serveUnder(t, web.Policy{MembersOnly: true})
	organiser := staff(h, stranger, keys.Organiser)
	member := byStaffLink(organiser, "maple@example.org")
	enter := openBoth(organiser, "")
	wantEntered(enter(member))
	for range 2 {
		member.Do(http.MethodDelete, "/me", "").Want(204)
		wantHolds(t, h, 1)
		h.Check(h.Accounts.Each(func(e accounts.Record) error {
			if strings.Contains(e.Key+e.Value, "maple") {
				t.Errorf("the accounts still hold %+v", e)
			}
			return nil
		}))
		member = byStaffLink(organiser, "maple@example.org")
		for _, reply := range enter(member) {
			reply.WantProblem(409, "already_entered")
		}
	}
	wantEntered(enter(byStaffLink(organiser, "rowan")))
	wantEntered(openBoth(organiser, "")(member))
	h.Wait(time.Hour)
	ht.Await(t, "the hash is erased", func() bool { return h.Members.ReleaseEnded(t.Context()) == nil && h.Accounts.Holds() == nil })

	member.Do(http.MethodDelete, "/me", "").Want(204)
	wantHolds(t, h, 0)
}

func TestABanFollowsTheOutsideIDUntilItIsLifted(t *testing.T) {
	t.Parallel()
	h, stranger := serve(t)
	boss := staff(h, stranger, keys.Admin)
	member := byStaffLink(boss, "7")
	path := func() string { return "/admin/players/" + string(ht.As[api.Player](member.Get("/me")).ID) }
	boss.Post(path()+"/ban", `{"reason":"shouting"}`).Want(200)
	for range 2 {
		member.Do(http.MethodDelete, "/me", "").Want(204)
		wantHolds(t, h, 1)
		member = byStaffLink(boss, "7")
		member.Post("/games", `{"kind":"deal"}`).WantProblem(403, "banned")
		if me := ht.As[api.Player](member.Get("/me")); me.BanReason != "shouting" {
			t.Errorf("the member is %+v", me)
		}
	}
	boss.Post(path()+"/unban", `{"reason":"sorry"}`).Want(200)
	begin(byStaffLink(boss, "7"), `{"kind":"deal"}`)
	wantHolds(t, h, 0)
}

func TestABanFollowsAProvidersSubject(t *testing.T) {
	t.Parallel()
	newDevice, h, stranger := serveClubWithProvider(t)
	id := newDevice().signInAs("maple", "/").ID
	staff(h, stranger, keys.Admin).Post("/admin/players/"+string(id)+"/ban", `{"reason":"shouting"}`).Want(200)
	h.Check(h.Members.Delete(t.Context(), id))
	guest := newDevice()
	guest.call("POST", "/players", "")
	if back := guest.signInAs("maple", "/account"); !back.Banned {
		t.Errorf("the member came back as %+v", back)
	}
}

func TestEventsAreKeptToMembersInAHouseThatHasAny(t *testing.T) {
	t.Parallel()
	h, stranger := serve(t)
	organiser, guest := staff(h, stranger, keys.Organiser), stranger.Join()
	wantEntered(openBoth(organiser, "")(guest))
	asked := openBoth(organiser, `,"members_only":true`)
	member := byStaffLink(organiser, "7")
	for _, enter := range []func(ht.Caller) [2]ht.Reply{asked, openBoth(organiser, "")} {
		for _, reply := range enter(guest) {
			reply.WantProblem(403, "members_only")
		}
		wantEntered(enter(member))
	}
	wantEntered(openBoth(organiser, `,"members_only":false`)(guest))
}

func TestTheLogHasStaffIDsAndStaffSeeNames(t *testing.T) {
	t.Parallel()
	h, stranger := serve(t)
	boss, player := staff(h, stranger, keys.Admin), stranger.Join()
	id := ht.As[api.Player](player.Get("/me")).ID
	account := "/admin/players/" + string(id)
	boss.Post(account+"/credit", `{"cents":1,"reason":"a prize"}`).Want(200)
	raffle := string(ht.As[replay.Game](boss.Post("/admin/raffles", `{"title":"Hamper","prizes":["A hamper"],"closes_in":"1h"}`)).ID)
	boss.Post("/admin/raffles/"+raffle+"/void", `{"reason":"a slip"}`).Want(200)
	public := []string{"/raffles", "/raffles/" + raffle, "/games/" + raffle + "/replay", "/games/" + raffle + "/events", "/games/" + raffle + "/audit"}
	for _, path := range append(public, "/games/"+raffle+"/proof", "/me/ledger") {
		if body := player.Get(path).Body; strings.Contains(body, "staff:support") || !strings.Contains(body, "staff:s_") {
			t.Errorf("a player reads in %s: %s", path, body)
		}
	}
	for _, path := range append(public, "/admin/raffles/"+raffle, account+"/ledger", "/admin/acts") {
		if body := boss.Get(path).Body; !strings.Contains(body, "staff:support") || strings.Contains(body, "staff:s_") {
			t.Errorf("staff read in %s: %s", path, body)
		}
	}
	if strings.Contains(string(h.Export()), "support") {
		t.Error("the log has the name")
	}

	// An earlier release logged the name, and scoped the key by it.
	const body = `{"cents":2,"reason":"old"}`
	key := event.RequestOf("staff:support\n"+web.Prefix+account+"/credit\nold", []byte(body))
	_, err := h.House.Credit(t.Context(), id, 2, house.Act{By: event.Staff("support"), Reason: "old", Key: key})
	h.Check(err)
	h.Sync()
	boss.Post(account+"/credit", body, "Idempotency-Key", "old").Want(200)
	for by, want := range map[string]int{"support": 4, "staff:support": 4, "nobody": 0} {
		if acts := ht.As[web.List[admin.Act]](boss.Get("/admin/acts?by=" + by)).Items; len(acts) != want {
			t.Errorf("%s did %+v", by, acts)
		}
	}
}

func TestAnErasureIsNotListedUnderALaterName(t *testing.T) {
	t.Parallel()
	h, stranger := serve(t)
	boss, player := staff(h, stranger, keys.Admin), stranger.Join()
	id := ht.As[api.Player](player.Do(http.MethodPatch, "/me", `{"name":"Rude"}`)).ID
	boss.Do(http.MethodDelete, "/admin/players/"+string(id)+"/name", "").Want(200)
	player.Do(http.MethodPatch, "/me", `{"name":"Maple"}`).Want(200)
	if act := ht.As[web.List[admin.Act]](boss.Get("/admin/acts")).Items[0]; act.Name != accounts.DefaultName(id) {
		t.Errorf("the act is %+v", act)
	}
}

// The house's clock stands still, so no allowance refills.
func TestARoomOnOneAddressGetsIn(t *testing.T) {
	t.Parallel()
	const room = 300
	h, stranger := serveUnder(t, web.Policy{Requests: 10, Joins: room})
	organiser := staff(h, stranger, keys.Organiser)
	var guests sync.WaitGroup
	for range room {
		guests.Go(func() {
			for _, reply := range []ht.Reply{stranger.Get("/house"), stranger.Get("/tables"), stranger.Post("/players", "")} {
				if reply.Status > 201 {
					t.Errorf("a guest got %s", reply.Body)
				}
			}
		})
	}
	guests.Wait()
	stranger.Post("/players", "").WantProblem(429, "too_many_joins")
	for stranger.Get("/house").Status == 200 {
		stranger.Post("/sessions", codeBody("stale"))
	}
	stranger.Post("/sessions", codeBody("stale")).WantProblem(429, "too_many_tries")
	for i := range 40 {
		byStaffLink(organiser, fmt.Sprint(i))
	}
}

func TestTheLogSaysOnceThatAProxyIsNotTrusted(t *testing.T) {
	t.Parallel()
	for want, proxies := range [][]netip.Prefix{loopback, nil} {
		file, err := os.Create(filepath.Join(t.TempDir(), "log"))
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = file.Close() })
		h, stranger := serveUnder(t, web.Policy{Proxies: proxies}, func(c *server.Config) { c.Logger = slog.New(slog.NewTextHandler(file, nil)) })
		stranger.Get("/house")
		stranger.Get("/house", "X-Forwarded-For", "192.0.2.9, 192.0.2.1")
		stranger.Get("/house", "X-Forwarded-For", "192.0.2.2")
		logged, err := os.ReadFile(file.Name())
		h.Check(err)
		if strings.Count(string(logged), "--trusted-proxy") != want {
			t.Errorf("trusting %v, the server logged %s", proxies, logged)
		}
	}
}
