package admin_test

import (
	"fmt"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/baize/baize/admin"
	"github.com/baize/baize/internal/keys"
	ht "github.com/baize/baize/internal/server/housetest"
)

func wantIn(t *testing.T, reply ht.Reply, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(reply.Body, text) {
			t.Errorf("%q is not in %.2000s", text, reply.Body)
		}
	}
}

func TestAnAdminNamesTheHouse(t *testing.T) {
	t.Parallel()
	const settings = "/api/v1/admin/settings"
	_, as := serve(t)
	as(keys.Organiser).Do("PATCH", settings, `{"name":"Mine"}`).Want(403)
	as(keys.Admin).Do("PATCH", settings, `{"name":"`+strings.Repeat("x", 65)+`"}`).Want(422)
	as(keys.Admin).Do("PATCH", settings, `{"name":" Oak & <Ash> "}`).Want(200)
	wantIn(t, as(keys.Admin).Do("PATCH", settings, `{}`), `"name":"Oak & <Ash>"`)
	wantIn(t, as("").Get("/api/v1/house"), `"name":"Oak & <Ash>"`)
	for _, page := range []string{"/", "/admin"} {
		wantIn(t, as("").Get(page), "· Oak &amp; &lt;Ash&gt;</title>", "<bdi>Oak &amp; &lt;Ash&gt;</bdi>")
	}
	if acts := as(keys.Auditor).Get("/api/v1/admin/acts").Body; strings.Count(acts, "settings_changed") != 1 {
		t.Errorf("the acts are %s", acts)
	}
	as(keys.Admin).Do("PATCH", settings, `{"name":""}`).Want(200)
	wantIn(t, as("").Get("/api/v1/house"), `"name":"Baize"`)
}

func TestFirstStepsGoAsTheyAreTakenOrTicked(t *testing.T) {
	t.Parallel()
	_, as := serve(t)
	boss := as(keys.Admin)
	want := func(left string) {
		t.Helper()
		if got := fmt.Sprint(ht.As[admin.Overview](boss.Get("/api/v1/admin/overview")).FirstSteps); got != left {
			t.Errorf("%s are left, and not %s", got, left)
		}
	}
	want("[{name} {members} {staff} {backups}]")
	boss.Do("PATCH", "/api/v1/admin/settings", `{"name":"The Oak"}`).Want(200)
	boss.Post("/api/v1/admin/staff", `{"name":"Rowan","role":"admin"}`).Want(201)
	boss.Post("/api/v1/admin/first-steps", `{"step":"backups"}`).Want(200)
	want("[{members}]")
}

func TestAStaffLinkWorksOnceAndUntilItsOwnerIsRemoved(t *testing.T) {
	t.Parallel()
	const staff, overview, rowan = "/api/v1/admin/staff", "/api/v1/admin/overview", `{"name":"Rowan","role":"organiser"}`
	h, as := serve(t)
	boss := as(keys.Admin)
	invite := func() (code string) {
		_, code, _ = strings.Cut(ht.As[admin.StaffLink](boss.Post(staff, rowan).Want(201)).URL, "?code=")
		return code
	}
	accept := func(code string) ht.Caller {
		browser := as("")
		jar, _ := cookiejar.New(nil) // fails for no options
		browser.Client = &http.Client{Jar: jar}
		browser.Post("/admin/sign-in", "token="+url.QueryEscape(code), "Content-Type", "application/x-www-form-urlencoded")
		return browser
	}
	as(keys.Organiser).Post(staff, rowan).Want(403)
	boss.Post(staff, `{"name":"Rowan","role":"operator"}`).Want(422)
	code, late := invite(), invite()
	boss.Post(staff, `{"name":"Rowan","role":"admin"}`).WantProblem(409, "other_role")
	wantIn(t, as("").Get("/admin/sign-in?code="+code).Want(200), "Rowan", "organiser")
	as("").Get(overview, "Authorization", "Bearer "+code).Want(401)

	browser := accept(code)
	accept(code).Get(overview).Want(401)
	browser.Post(staff, rowan).Want(403)
	h.Advance(15 * 24 * time.Hour)
	accept(late).Get(overview).Want(401)
	browser.Get(overview).Want(200)

	unused := invite()
	wantIn(t, boss.Get(staff), `[{"name":"Rowan","role":"organiser"`)
	boss.Post("/api/v1/admin/revocations", `{"name":"Rowan"}`).Want(200)
	wantIn(t, boss.Get(staff), `"items":[]`)
	browser.Get(overview).Want(401)
	accept(unused).Get(overview).Want(401)
	h.Advance(time.Second)
	accept(invite()).Get(overview).Want(200)
	browser.Get(overview).Want(401)
}
