package main

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/baize/baize/admin"
	"github.com/baize/baize/api"
	"github.com/baize/baize/internal/accounts"
	ht "github.com/baize/baize/internal/server/housetest"
)

func staffToken(t testing.TB, role string, keysFlags ...string) string {
	token, _ := baize(t, exitFine, append([]string{"token", "--role", role, "--name", "support"}, keysFlags...)...)
	return strings.TrimSpace(token)
}

func (p *process) as(token string) ht.Caller {
	caller := p.api
	caller.Token = token
	return caller
}

func (p *process) signIn(code string) string {
	p.api.T.Helper()
	return ht.As[api.NewPlayer](p.api.Post("/sessions", fmt.Sprintf(`{"code":%q}`, code))).Token
}

// holders lists the files in a folder that hold some text.
func holders(dir, text string) (found []string) {
	_ = filepath.WalkDir(dir, func(path string, _ fs.DirEntry, _ error) error {
		if held, _ := os.ReadFile(path); bytes.Contains(held, []byte(text)) {
			found = append(found, path)
		}
		return nil
	})
	return found
}

func unzip(file, into string) error {
	archive, err := zip.OpenReader(file)
	if err != nil {
		return err
	}
	return errors.Join(os.CopyFS(into, archive), archive.Close())
}

// club sets up one of each thing that the accounts keep, and gives a check that another server has them.
func club(t *testing.T, server *process, keysFlags ...string) (check func(server *process, keysFlags ...string)) {
	boss := server.as(staffToken(t, "admin", keysFlags...))
	member := ht.As[admin.Member](boss.Do("PUT", "/admin/members/U-kept", `{"name":"Maple"}`))
	ended := server.signIn(member.Code)
	recovery := ht.As[api.Code](server.as(ended).Post("/me/recovery-code", "")).Code
	kept := server.signIn(recovery)
	server.as(ended).Post("/me/sign-out", "").Want(204)
	leaver := server.api.Join()
	leaver.Do("DELETE", "/me", "").Want(204)
	return func(server *process, keysFlags ...string) {
		t.Helper()
		wantText(t, server.as(kept).Get("/me").Body, `"name":"Maple"`)
		server.as(ended).Post("/games", `{"kind":"deal"}`).Want(401)
		server.as(leaver.Token).Get("/me").Want(401)
		server.api.Post("/sessions", fmt.Sprintf(`{"code":%q}`, member.Code)).Want(401)
		server.signIn(recovery)
		boss := server.as(staffToken(t, "admin", keysFlags...))
		wantText(t, boss.Do("PUT", "/admin/members/U-kept", "").Want(200).Body, string(member.ID))
		wantText(t, boss.Get("/admin/players?q=apl").Body, string(member.ID))
		wantText(t, boss.Get("/admin/acts").Body, "member_made")
	}
}

func TestAccountsSurviveAKillARebuildAndARestore(t *testing.T) {
	t.Parallel()
	data, restored, file := t.TempDir(), t.TempDir(), filepath.Join(t.TempDir(), "house.zip")
	server := startServer(t, data)
	check := club(t, server, "--data", data)
	server.kill()
	must(t, os.RemoveAll(filepath.Join(data, "views")))
	server = startServer(t, data)
	check(server, "--data", data)
	baize(t, exitFine, "backup", file, "--server", server.url, "--data", data)
	baize(t, exitFine, "restore", file, "--data", restored)
	check(startServer(t, restored), "--data", restored)
}

func TestADeletionLeavesNothingPersonalOnDisk(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	server := startServer(t, data)
	token := staffToken(t, "admin", "--data", data)
	member := ht.As[admin.Member](server.as(token).Do("PUT", "/admin/members/Secret-id", `{"name":"Secret first"}`))
	player := server.as(server.signIn(member.Code))
	player.Post("/games", `{"kind":"deal"}`).Want(201)
	server.api.Post("/players", `{"name":"Neighbour"}`).Want(201)
	player.Do("PATCH", "/me", `{"name":"Secret second"}`).Want(200)
	server.as(token).Get("/admin/players?q=Secret").Want(200)
	player.Do("DELETE", "/me", "").Want(204)
	server.kill()
	if left := holders(data, "Secret"); len(left) > 0 {
		t.Errorf("%q are not erased", left)
	}
	boss := startServer(t, data).as(token)
	wantText(t, boss.Get("/admin/players/"+string(member.ID)).Body, `"deleted":true`, accounts.DefaultName(member.ID))
	wantText(t, boss.Get("/admin/players?q=neighbour").Body, "Neighbour")
	boss.Post("/admin/players/"+string(member.ID)+"/links", "").WantProblem(409, "player_deleted")
	boss.Do("PUT", "/admin/members/Secret-id", "").Want(201)
}

func TestWhatAReleaseStoredUnencryptedIsTakenOffTheDisk(t *testing.T) {
	t.Parallel()
	for dir, record := range map[string]string{"../first-release/": "$KV.baize_names.p_", "../every-record/": `{"key":"p_`} {
		data := t.TempDir()
		must(t, unzip(frozen+dir+"data.zip", data))
		if len(holders(data, record)) == 0 {
			t.Errorf("%s has no %s", dir, record)
		}
		startServer(t, data).kill()
		if left := holders(data, record); len(left) > 0 {
			t.Errorf("%q are not erased", left)
		}
	}
}
