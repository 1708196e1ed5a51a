package api_test

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/baize/baize/api"
	"github.com/baize/baize/internal/accounts"
	"github.com/baize/baize/internal/keys"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/web"
)

const week = 7 * 24 * time.Hour

// byStaffLink signs in with a fresh link for a member.
func byStaffLink(organiser ht.Caller, outsideID string) ht.Caller {
	organiser.T.Helper()
	return signIn(organiser, ht.As[api.Code](organiser.Do(http.MethodPut, "/admin/members/"+outsideID, "")).Code)
}

func wantCodes(t *testing.T, stranger ht.Caller, status int, codes ...string) {
	t.Helper()
	for i, code := range codes {
		if got := stranger.Post("/sessions/preview", codeBody(code)).Status; got != status {
			t.Errorf("code %d got %d, want %d", i, got, status)
		}
	}
}

func signOutEverywhere(player ht.Caller) {
	player.T.Helper()
	player.Post("/me/sign-out", `{"everywhere":true}`).Want(204)
}

func TestAPlayerSeesTheirSignInsAndEndsOne(t *testing.T) {
	t.Parallel()
	h, stranger := serve(t)
	first := stranger.Join()
	signIn(stranger, newCode(first, "/me/links"))
	h.Advance(time.Hour)
	given := staff(h, stranger, keys.Admin).Post("/admin/players/"+string(ht.As[api.Player](first.Get("/me")).ID)+"/links", "")
	intruder := signIn(stranger, ht.As[api.Code](given).Code)
	code, link := newCode(intruder, "/me/recovery-code"), newCode(intruder, "/me/links")
	signIn(stranger, code)
	h.Restart()
	stranger = serveAgain(t, h)
	first.URL, intruder.URL = stranger.URL, stranger.URL

	list := ht.As[api.SignInList](first.Get("/me/sign-ins")).Items
	var got []string
	for _, s := range list {
		got = append(got, fmt.Sprintln(s.At.Time().Hour(), s.How, s.GivenBy, s.Current, s.MadeRecoveryCode))
	}
	if want := []string{"19 recovery_code support false false\n", "19 staff_link support false true\n", "18 link  false false\n", "18 joined  true false\n"}; !slices.Equal(got, want) {
		t.Errorf("the sign-ins are %q", got)
	}
	stranger.Join().Do(http.MethodDelete, "/me/sign-ins/"+list[1].ID, "").WantProblem(404, "sign_in_not_found")
	first.Do(http.MethodDelete, "/me/sign-ins/"+list[1].ID, "").Want(204)
	first.Do(http.MethodDelete, "/me/sign-ins/"+list[1].ID, "").WantProblem(404, "sign_in_not_found")
	intruder.Get("/me").Want(401)
	wantCodes(t, stranger, 401, code, link)
	first.Do(http.MethodDelete, "/me/sign-ins/"+list[3].ID, "").Want(204)
	first.Get("/me").Want(401)
}

func TestAStaffLinkCannotTakeAwayTheMembersCode(t *testing.T) {
	t.Parallel()
	h, stranger := serve(t)
	organiser := staff(h, stranger, keys.Organiser)
	member := byStaffLink(organiser, "7")
	own := newCode(member, "/me/recovery-code")
	membersSignIn := ht.As[api.SignInList](member.Get("/me/sign-ins")).Items[0].ID

	// Neither time nor signing in again by another way sheds the link.
	intruder := byStaffLink(organiser, "7")
	h.Advance(2 * week)
	intruder = signIn(stranger, newCode(intruder, "/me/links"))
	intruder = signIn(stranger, newCode(intruder, "/me/recovery-code"))
	planted := newCode(intruder, "/me/recovery-code")
	intruder.Do(http.MethodDelete, "/me/sign-ins/"+membersSignIn, "").Want(204)
	signOutEverywhere(intruder)
	wantCodes(t, stranger, 200, own, planted)

	signOutEverywhere(signIn(stranger, own))
	wantCodes(t, stranger, 401, planted)
	planted = newCode(byStaffLink(organiser, "7"), "/me/recovery-code")
	signOutEverywhere(byStaffLink(organiser, "7"))
	wantCodes(t, stranger, 401, planted)

	planted = newCode(byStaffLink(organiser, "7"), "/me/recovery-code")
	replacement := newCode(signIn(stranger, own), "/me/recovery-code")
	wantCodes(t, stranger, 401, own, planted)
	wantCodes(t, stranger, 200, replacement)
}

func TestACodePlantedBeforeTheMemberMadeOneCanBeEnded(t *testing.T) {
	t.Parallel()
	h, stranger := serve(t)
	organiser := staff(h, stranger, keys.Organiser)
	member := byStaffLink(organiser, "7")
	planted := newCode(byStaffLink(organiser, "7"), "/me/recovery-code")
	signOutEverywhere(member)
	wantCodes(t, stranger, 401, planted)

	// A member who has only a later link waits a week, as an intruder would.
	byStaffLink(organiser, "7")
	planted = newCode(byStaffLink(organiser, "7"), "/me/recovery-code")
	member = byStaffLink(organiser, "7")
	newCode(member, "/me/recovery-code")
	wantCodes(t, stranger, 200, planted)
	h.Advance(week)
	newCode(member, "/me/recovery-code")
	wantCodes(t, stranger, 401, planted)
}

func TestAStaffLinkDeletesASharedAccountOnlyWhenItIsAWeekOld(t *testing.T) {
	t.Parallel()
	h, stranger := serve(t)
	organiser := staff(h, stranger, keys.Organiser)
	refused := func(c ht.Caller) {
		t.Helper()
		c.Do(http.MethodDelete, "/me", "").WantProblem(403, "sign_in_too_new")
	}
	alone := byStaffLink(organiser, "1")
	signIn(stranger, newCode(alone, "/me/recovery-code")).Do(http.MethodDelete, "/me", "").Want(204)

	byStaffLink(organiser, "7")
	intruder := byStaffLink(organiser, "7")
	refused(intruder)
	refused(signIn(stranger, newCode(intruder, "/me/links")))
	signOutEverywhere(intruder)
	intruder = byStaffLink(organiser, "7")
	h.Advance(week - time.Millisecond)
	refused(intruder)
	h.Advance(time.Millisecond)
	intruder.Do(http.MethodDelete, "/me", "").Want(204)
}

func TestAProviderTiedThroughAStaffLinkIsThatLinksStill(t *testing.T) {
	t.Parallel()
	newDevice, h, stranger := serveClubWithProvider(t)
	organiser := staff(h, stranger, keys.Organiser)
	member := byStaffLink(organiser, "7")
	own := newCode(member, "/me/recovery-code")
	intruder := newDevice()
	intruder.call("POST", "/sessions", codeBody(ht.As[api.Code](organiser.Do(http.MethodPut, "/admin/members/7", "")).Code))
	victim := intruder.signInAs("organiser", "/account").ID

	again := newDevice()
	again.signInAs("organiser", "/")
	again.call("POST", "/me/recovery-code", "")
	again.call("DELETE", "/me", "")
	wantCodes(t, stranger, 200, own)
	if list := ht.As[api.SignInList](member.Get("/me/sign-ins")); list.ProviderGivenBy != "support" || list.Items[0].How != accounts.ByProvider {
		t.Errorf("the member sees %+v", list)
	}
	signOutEverywhere(member)
	if newDevice().signInAs("organiser", "/").ID == victim {
		t.Error("the provider still leads into the member's account")
	}
}

func TestSignInsAndCodesOfTheLastReleaseStillWork(t *testing.T) {
	t.Parallel()
	h, stranger := serve(t)
	player := h.Join()
	stored := fmt.Sprintf(`{"join_ended":true,"sessions":["OLD"],"recovery":"%x","links":[{"code":"%x","expires":"2026-03-01T18:05:00Z"}]}`,
		sha256.Sum256([]byte("RECOVERY")), sha256.Sum256([]byte("LINK")))
	h.Check(h.Accounts.Load(t.Context(), func(yield func(accounts.Record, error) bool) {
		yield(accounts.Record{Key: "access." + string(player), Value: stored}, nil)
	}))
	old := stranger
	old.Token = h.Keys.Tokens.Issue(keys.Claims{Role: keys.Player, Subject: string(player), Session: "OLD", Issued: h.Now()})
	signIn(stranger, "link")
	if list := ht.As[api.SignInList](old.Get("/me/sign-ins")).Items; len(list) != 2 || list[1] != (accounts.SignIn{ID: "OLD", How: accounts.Unrecorded, Current: true}) {
		t.Errorf("the sign-ins are %+v", list)
	}
	signOutEverywhere(old)
	wantCodes(t, stranger, 401, "link")
	wantCodes(t, stranger, 200, "recovery")
}

func TestARetryOfASignInGetsTheFirstAnswer(t *testing.T) {
	t.Parallel()
	h, stranger := serve(t)
	player := stranger.Join()
	link := codeBody(newCode(player, "/me/links"))
	first := stranger.Post("/sessions", link, "Idempotency-Key", "a").Want(201)
	h.Advance(59 * time.Minute)
	stranger.Post("/sessions/preview", link, "Idempotency-Key", "a").Want(200)
	if again := stranger.Post("/sessions", link, "Idempotency-Key", "a").Want(201); again.Body != first.Body || again.Header.Get("Set-Cookie") == "" {
		t.Errorf("the retry got %s, and the first try %s", again.Body, first.Body)
	}
	stranger.Post("/sessions", link, "Idempotency-Key", "b").WantProblem(401, "wrong_code")
	stranger.Post("/sessions", link).WantProblem(401, "wrong_code")
	h.Advance(time.Minute)
	stranger.Post("/sessions", link, "Idempotency-Key", "a").WantProblem(401, "wrong_code")

	link = codeBody(newCode(player, "/me/links"))
	stranger.Post("/sessions", link, "Idempotency-Key", "a").Want(201)
	signOutEverywhere(player)
	stranger.Post("/sessions", link, "Idempotency-Key", "a").WantProblem(401, "wrong_code")
}

func TestARetryOfAJoinGetsTheFirstAnswer(t *testing.T) {
	t.Parallel()
	h, stranger := serveUnder(t, web.Policy{Joins: 1, Proxies: loopback})
	join := func(key, from string) api.NewPlayer {
		t.Helper()
		return ht.As[api.NewPlayer](stranger.Post("/players", `{"name":"Maple"}`, "Idempotency-Key", key, "X-Forwarded-For", from).Want(201))
	}
	random := strings.Repeat("5f", 16)
	first, short := join(random, "192.0.2.1"), join("1", "192.0.2.2")
	h.Advance(time.Second)
	if again := join(random, "192.0.2.2"); !reflect.DeepEqual(again, first) || !reflect.DeepEqual(join("1", "192.0.2.2"), short) {
		t.Errorf("a retry got %+v, and the first try %+v", again, first)
	}
	if join("1", "192.0.2.3").ID == short.ID {
		t.Error("two strangers with the same short key share a wallet")
	}
	player := stranger
	player.Token = short.Token
	player.Do(http.MethodDelete, "/me", "").Want(204)
	h.Advance(time.Minute)
	if join("1", "192.0.2.2").ID == short.ID {
		t.Error("a key led back to a deleted account")
	}
	h.Advance(time.Hour)
	if join(random, "192.0.2.1").ID == first.ID {
		t.Error("a key is a way in after an hour")
	}
}
