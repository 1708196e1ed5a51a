package admin_test

import (
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/baize/baize/admin"
	"github.com/baize/baize/internal/keys"
	ht "github.com/baize/baize/internal/server/housetest"
)

func TestRevokingAnAdminEndsTheirUnusedInvitations(t *testing.T) {
	t.Parallel()
	const overview = "/api/v1/admin/overview"
	h, as := serve(t)
	leaver := as("")
	leaver.Token = h.Keys.Tokens.Issue(keys.Claims{Role: keys.Admin, Subject: "Oak. É", Issued: h.Now()})
	invite := func(giver ht.Caller) (code string) {
		link := ht.As[admin.StaffLink](giver.Post("/api/v1/admin/staff", `{"name":"Rowan","role":"admin"}`).Want(201))
		_, code, _ = strings.Cut(link.URL, "?code=")
		return code
	}
	accept := func(code string) ht.Caller {
		browser := as("")
		jar, _ := cookiejar.New(nil) // fails for no options
		browser.Client = &http.Client{Jar: jar}
		browser.Post("/admin/sign-in", "token="+url.QueryEscape(code), "Content-Type", "application/x-www-form-urlencoded")
		return browser
	}
	signedIn, kept, anothers := accept(invite(leaver)), invite(leaver), invite(as(keys.Admin))
	as(keys.Admin).Post("/api/v1/admin/revocations", `{"name":"Oak. É"}`).Want(200)
	accept(kept).Get(overview).Want(401)
	accept(anothers).Get(overview).Want(200)
	signedIn.Get(overview).Want(200)
}

func TestRevokingAllKeepsAKeyThatCannotBeWritten(t *testing.T) {
	t.Parallel()
	const revocations, all = "/api/v1/admin/revocations", `{"all":true}`
	h, as := serve(t)
	folder := filepath.Join(h.DataDir, "keys")
	fromFolder := func() ht.Caller {
		h.Advance(time.Second)
		secret, err := keys.ReadStaffSecret(folder)
		h.Check(err)
		key, command := keys.NewTokenKey([32]byte{}), as("")
		key.SetStaffSecret(secret)
		command.Token = key.Issue(keys.Claims{Role: keys.Admin, Subject: "operator", Issued: h.Now()})
		return command
	}
	// This stops the write even where the test runs as root.
	obstacle := filepath.Join(folder, "staff.key.part")
	h.Check(os.MkdirAll(filepath.Join(obstacle, "full"), 0o700))
	before := fromFolder()
	before.Post(revocations, all).WantProblem(409, "keys_read_only")
	before.Get("/api/v1/admin/overview").Want(401)
	h.Check(os.RemoveAll(obstacle))
	fromFolder().Post(revocations, all).Want(200)
	fromFolder().Get("/api/v1/admin/overview").Want(200)
}
