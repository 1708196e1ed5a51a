package api_test

import (
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/baize/baize/internal/keys"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/web"
)

const (
	practiceLotto = `{"kind":"lotto","practice":{}}`
	buyHundred    = `{"type":"buy","quick_picks":100}`
)

// buyUntilRefused plays practice lottos, and returns the refusal that ends it.
func buyUntilRefused(guest ht.Caller) ht.Reply {
	for range 90 {
		reply := guest.Post("/games", practiceLotto)
		moves := strings.TrimPrefix(reply.Header.Get("Location"), web.Prefix) + "/moves"
		for bought := 0; bought < 2 && reply.Status < http.StatusBadRequest; bought++ {
			reply = guest.Post(moves, buyHundred)
		}
		if reply.Status >= http.StatusBadRequest {
			return reply
		}
	}
	guest.T.Fatal("the guest is never refused")
	return ht.Reply{}
}

func newMember(h *ht.House, stranger ht.Caller) ht.Caller {
	link := ht.As[struct{ Code string }](staff(h, stranger, keys.Admin).Do(http.MethodPut, "/admin/members/7", ""))
	stranger.Token = ht.As[struct{ Token string }](stranger.Post("/sessions", `{"code":"`+link.Code+`"}`)).Token
	return stranger
}

func TestTheGuestsOfAnAddressShareABudgetThatStopsHeavyUsersFirst(t *testing.T) {
	t.Parallel()
	h, stranger := serveUnder(t, web.Policy{
		GuestBytes: 1e6, DiskIsLow: func() bool { return false }, Proxies: []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")},
	})
	heavy := stranger.Join()
	heavy.Post("/games", practiceLotto, "Idempotency-Key", "first").Want(201)
	buyUntilRefused(heavy).WantProblem(429, "over_budget")
	heavy.Post("/games", practiceLotto, "Idempotency-Key", "first").Want(201)
	heavy.Do(http.MethodPatch, "/me", `{"name":"Ace"}`).WantProblem(429, "over_budget")

	lightUsers := 0
	for ; stranger.Join().Post("/games", practiceLotto).Status == http.StatusCreated; lightUsers++ {
		if lightUsers > 1000 {
			t.Fatal("new guests are never refused")
		}
	}
	if lightUsers < 25 || lightUsers > 50 {
		t.Errorf("%d light users could start a game on the last 150 KB", lightUsers)
	}

	buyUntilRefused(stranger.Join()).WantProblem(429, "over_budget")
	stranger.Join().Post("/games", practiceLotto, "X-Forwarded-For", "192.0.2.1").Want(201)
	newMember(h, stranger).Post("/games", practiceLotto).Want(201)
	heavy.Get("/me").Want(200)
	h.Advance(24 * time.Hour)
	heavy.Post("/games", practiceLotto).WantProblem(429, "over_budget")
	h.Advance(time.Hour)
	heavy.Post("/games", practiceLotto).Want(201)
	buyUntilRefused(heavy).WantProblem(429, "over_budget")
	heavy.Do(http.MethodDelete, "/me", "").Want(204)
}

func TestGuestsAreStoppedWhileTheDiskStillHasRoomForMembers(t *testing.T) {
	t.Parallel()
	h, stranger := serve(t)
	guest, member := stranger.Join(), newMember(h, stranger)
	nearlyFull := httptest.NewServer(siteOf(h, web.Policy{GuestBytes: 1e9, DiskIsLow: func() bool { return true }}))
	defer nearlyFull.Close()
	guest.URL, member.URL = nearlyFull.URL+web.Prefix, nearlyFull.URL+web.Prefix

	guest.Post("/games", practiceLotto).WantProblem(503, "low_disk")
	guest.Post("/players", "").WantProblem(503, "low_disk")
	guest.Get("/me").Want(200)
	guest.Post("/me/sign-out", "").Want(204)
	member.Post("/games", practiceLotto).Want(201)
}

func TestADayHasTwentyMinutesOfJoins(t *testing.T) {
	t.Parallel()
	h, stranger := serveUnder(t, web.Policy{Joins: 2})
	joins := 0
	for range 24 * 6 {
		for stranger.Post("/players", "").Status == http.StatusCreated {
			joins++
		}
		h.Advance(10 * time.Minute)
	}
	if joins != 39 {
		t.Errorf("%d joined", joins)
	}
}

func TestAFloodOfRefusalsIsCountedAndNotLogged(t *testing.T) {
	t.Parallel()
	var said ht.Output
	h, stranger := serve(t, said.Use)
	for range 150 {
		stranger.Get("/me").Want(401)
	}
	stranger.Get("/games/g_none").Want(404)
	said.Await(t, "code=game_not_found")
	h.Advance(time.Minute)
	stranger.Get("/me").Want(401)
	said.Await(t, "left_out=50")
	if lines := strings.Count(said.String(), "code=unauthorized"); lines != 101 {
		t.Errorf("%d refusals are logged", lines)
	}
}
