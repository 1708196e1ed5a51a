package api_test

import (
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/baize/baize/api"
	"github.com/baize/baize/internal/keys"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/projections"
)

func codeBody(code string) string { return fmt.Sprintf(`{"code":%q}`, code) }

func signIn(c ht.Caller, code string) ht.Caller {
	c.T.Helper()
	c.Token = ""
	c.Token = ht.As[api.NewPlayer](c.Post("/sessions", codeBody(code)).Want(201)).Token
	return c
}

func newCode(player ht.Caller, path string) string {
	player.T.Helper()
	return ht.As[api.Code](player.Post(path, "").Want(201)).Code
}

func TestALinkSignsInOneDeviceOnceWithinTenMinutes(t *testing.T) {
	t.Parallel()
	h, stranger := serve(t)
	phone := stranger.Join()
	game := begin(phone, stackedBlackjack)
	link := ht.As[web.Link](phone.Post("/me/links", "").Want(201))
	if link.URL != atRoot(stranger).URL+"/link#"+link.Code || link.ExpiresAt.Sub(h.Now()) != 10*time.Minute {
		t.Errorf("the link is %+v", link)
	}
	stranger.Post("/sessions/preview", codeBody(link.Code)).Want(200)
	var racing sync.WaitGroup
	var signedIn atomic.Int32
	for range 8 {
		racing.Go(func() {
			if reply := stranger.Post("/sessions", codeBody(link.Code)); reply.Status == 201 {
				signedIn.Add(1)
				laptop := stranger
				laptop.Token = ht.As[api.NewPlayer](reply).Token
				laptop.Post(game+"/moves", `{"type":"bet","cents":1000}`).Want(200)
			} else {
				reply.WantProblem(401, "wrong_code")
			}
		})
	}
	racing.Wait()
	if signedIn.Load() != 1 {
		t.Errorf("the link worked %d times", signedIn.Load())
	}
	late, timely := newCode(phone, "/me/links"), newCode(phone, "/me/links")
	h.Advance(10*time.Minute - time.Millisecond)
	signIn(stranger, timely)
	h.Advance(time.Millisecond)
	stranger.Post("/sessions", codeBody(late)).WantProblem(401, "wrong_code")
	phone.Get(game).Want(200)
}

func TestARecoveryCodeIsGoodUntilItIsReplacedAndTriesAreLimited(t *testing.T) {
	t.Parallel()
	h, stranger := serve(t)
	player := stranger.Join()
	first := newCode(player, "/me/recovery-code")
	h.Advance(1000 * time.Hour)
	signIn(stranger, first)
	signIn(stranger, " "+strings.NewReplacer("-", " ", "o", "0", "i", "1").Replace(strings.ToLower(first))+"\n")
	second := newCode(player, "/me/recovery-code")
	for _, wrong := range append([]string{first, ""}, strings.Split("abcdefghijklmnopqr", "")...) {
		stranger.Post("/sessions", codeBody(wrong)).WantProblem(401, "wrong_code")
	}
	stranger.Post("/sessions/preview", codeBody(first)).WantProblem(429, "too_many_tries")
	if !ht.As[api.Player](signIn(stranger, second).Get("/me")).HasRecoveryCode {
		t.Error("the player has no recovery code")
	}
	if saved := staff(h, stranger, keys.Admin).Get("/admin/names").Body; strings.Contains(saved, second[:5]) || !strings.Contains(saved, "recovery") {
		t.Errorf("the accounts hold %s", saved)
	}
}

func TestSigningOutHereAndEverywhere(t *testing.T) {
	t.Parallel()
	h, stranger := serve(t)
	first := stranger.Join()
	recovery := newCode(first, "/me/recovery-code")
	second, third := signIn(stranger, recovery), signIn(stranger, recovery)
	want := func(statuses ...int) {
		t.Helper()
		for i, device := range []ht.Caller{first, second, third} {
			device.Get("/me").Want(statuses[i])
		}
	}
	want(200, 200, 200)
	second.Post("/me/sign-out", "").Want(204)
	want(200, 401, 200)
	unused := newCode(third, "/me/links")
	third.Post("/me/sign-out", `{"everywhere":true}`).Want(204)
	want(401, 401, 401)
	first.Post("/games", stackedBlackjack).WantProblem(401, "unauthorized")
	stranger.Post("/sessions", codeBody(unused)).WantProblem(401, "wrong_code")
	third = signIn(stranger, recovery)
	want(401, 401, 200)

	// A move asks NATS for nothing but its commit.
	game := begin(third, `{"kind":"deal_tracker"}`)
	h.Check(h.Broker.DeleteStream(t.Context(), "BAIZE_ACCOUNTS_DATA"))
	third.Post(game+"/moves", `{"type":"toggle","cents":1}`).Want(200)
}

func TestAPlayerSeesTheirBanLedgerAndExport(t *testing.T) {
	t.Parallel()
	h, stranger := serve(t)
	player, boss := stranger.Join(), staff(h, stranger, keys.Admin)
	account := "/admin/players/" + string(ht.As[api.Player](player.Get("/me")).ID)
	game := begin(player, `{"kind":"lotto"}`)
	h.Advance(24 * time.Hour / 50)
	for range 450 {
		boss.Post(account+"/credit", `{"cents":1,"reason":"a \"goodwill\" cent"}`).Want(200)
	}
	boss.Post(account+"/ban", `{"reason":"shouting"}`).Want(200)
	if me := ht.As[api.Player](player.Get("/me")); !me.Banned || me.BanReason != "shouting" {
		t.Errorf("the player is %+v", me)
	}
	early := ht.As[web.List[projections.LedgerEntry]](player.Get("/me/ledger?to=2026-03-01T18:10:00Z")).Items
	export := ht.As[api.Export](player.Get("/me/export"))
	if len(early) != 1 || len(export.Ledger) != 451 || export.Ledger[0].Reason != `a "goodwill" cent` || "/games/"+string(export.Games[0].ID) != game {
		t.Errorf("the ledger began with %+v, and the export has %d entries and %+v", early, len(export.Ledger), export.Games)
	}
}

func TestANameNeedsSomethingVisible(t *testing.T) {
	t.Parallel()
	_, stranger := serve(t)
	player := stranger.Join()
	for _, name := range []string{"\u200b", "\u3164", "\u2800", "\u2060", "\u115f\u1160", "\uffa0", "\ufe0f", "\u0301", "\u00ad \u200d", "\U000e0041", "\u034f"} {
		player.Do("PATCH", "/me", `{"name":"`+name+`"}`).WantProblem(422, "invalid_name")
	}
	for _, name := range []string{"Zoë", "李", "علی\u200cرضا", "श्री\u200d", "ᏣᎳᎩ", "❤️", "👩\u200d🚀", "O'Neil", "⠁", "한", "7"} {
		player.Do("PATCH", "/me", `{"name":"`+name+`"}`).Want(200)
	}
}

func TestAHouseForMembersTurnsStrangersAway(t *testing.T) {
	t.Parallel()
	h, stranger := serveUnder(t, web.Policy{MembersOnly: true})
	stranger.Post("/players", "").WantProblem(403, "members_only")
	if house := ht.As[api.House](stranger.Get("/house")); house.Join != "members" {
		t.Errorf("the house is %+v", house)
	}
	code := ht.As[api.Code](staff(h, stranger, keys.Organiser).Do("PUT", "/admin/members/7", "")).Code
	begin(signIn(stranger, code), `{"kind":"deal"}`)
}
