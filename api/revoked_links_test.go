package api_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/baize/baize/api"
	"github.com/baize/baize/internal/keys"
	ht "github.com/baize/baize/internal/server/housetest"
)

func TestRevokingStaffEndsTheUnusedLinksThatTheyGave(t *testing.T) {
	t.Parallel()
	h, stranger := serve(t)
	link := func(giver ht.Caller) string {
		return ht.As[api.Code](giver.Do(http.MethodPut, "/admin/members/7", "")).Code
	}
	boss := stranger
	boss.Token = h.Keys.Tokens.Issue(keys.Claims{Role: keys.Admin, Subject: "boss", Issued: h.Now()})
	organiser := staff(h, stranger, keys.Organiser)
	member := byStaffLink(organiser, "7")
	kept, bosses, own := link(organiser), link(boss), newCode(member, "/me/links")

	boss.Post("/admin/revocations", `{"name":"support"}`).Want(200)
	stranger.Post("/sessions", codeBody(kept)).WantProblem(401, "wrong_code")
	wantCodes(t, stranger, 401, kept)
	h.Advance(time.Second)
	later := link(staff(h, stranger, keys.Organiser))
	wantCodes(t, stranger, 200, bosses, own, later)

	boss.Post("/admin/revocations", `{"all":true}`).Want(200)
	wantCodes(t, stranger, 401, bosses, later)
	wantCodes(t, stranger, 200, own)
	member.Get("/me").Want(200)
}
