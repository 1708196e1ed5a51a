package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/baize/baize/admin"
	"github.com/baize/baize/api"
	"github.com/baize/baize/events"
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

// club sets up one of each thing that the accounts keep, and gives a check that another server has them.
func club(t *testing.T, server *process, token string) (check func(*process)) {
	boss := server.as(token)
	member := ht.As[admin.Member](boss.Do("PUT", "/admin/members/U-kept", `{"name":"Maple"}`))
	ended := server.signIn(member.Code)
	recovery := ht.As[api.Code](server.as(ended).Post("/me/recovery-code", "")).Code
	kept := server.signIn(recovery)
	server.as(ended).Post("/me/sign-out", "").Want(204)
	leaver := server.api.Join()
	leaver.Do("DELETE", "/me", "").Want(204)
	return func(server *process) {
		t.Helper()
		wantText(t, server.as(kept).Get("/me").Body, `"name":"Maple"`)
		server.as(ended).Post("/games", `{"kind":"deal"}`).Want(401)
		server.as(leaver.Token).Get("/me").Want(401)
		server.api.Post("/sessions", fmt.Sprintf(`{"code":%q}`, member.Code)).Want(401)
		server.signIn(recovery)
		boss := server.as(token)
		wantText(t, boss.Do("PUT", "/admin/members/U-kept", "").Want(200).Body, string(member.ID))
		wantText(t, boss.Get("/admin/players?q=apl").Body, string(member.ID))
		wantText(t, boss.Get("/admin/acts").Body, "member_made")
	}
}

func TestAccountsSurviveAKillARebuildAndARestore(t *testing.T) {
	t.Parallel()
	data, restored, file := t.TempDir(), t.TempDir(), filepath.Join(t.TempDir(), "house.zip")
	server := startServer(t, data)
	check := club(t, server, staffToken(t, "admin", "--data", data))
	server.kill()
	must(t, os.RemoveAll(filepath.Join(data, "views")))
	server = startServer(t, data)
	check(server)
	baize(t, exitFine, "backup", file, "--server", server.url, "--data", data)
	baize(t, exitFine, "restore", file, "--data", restored)
	check(startServer(t, restored))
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
	if len(holders(data, "Secret second")) == 0 || len(holders(data, "Secret first")) > 0 {
		t.Errorf("the name is in %q, and the one before in %q", holders(data, "Secret second"), holders(data, "Secret first"))
	}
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

func TestFormat1sBucketOfNamesIsTakenOver(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	server := startServer(t, data)
	joined, revoked := ht.As[api.NewPlayer](server.api.Post("/players", "")), staffToken(t, "admin", "--data", data)
	must(t, server.signal(syscall.SIGTERM))
	broker, err := events.Embed(filepath.Join(data, "log"), slog.New(slog.DiscardHandler))
	must(t, err)
	bucket, err := broker.Bucket(t.Context(), jetstream.KeyValueConfig{Bucket: "baize_names"})
	must(t, err)
	for _, entry := range [][2]string{{string(joined.ID), "Secret"}, {string(joined.ID), "\u3164"}, {"revoked.x737570706f7274", "99999999999999"}} {
		_, err := bucket.PutString(t.Context(), entry[0], entry[1])
		must(t, err)
	}
	must(t, broker.DeleteStream(t.Context(), accounts.StreamName))
	broker.Close()
	for range 2 {
		server = startServer(t, data)
		wantText(t, server.as(joined.Token).Get("/me").Body, "\"name\":\"\u3164\"")
		server.as(revoked).Get("/admin/games").Want(401)
		ht.Await(t, "the bucket's files are gone", func() bool { return len(holders(data, "Secret")) == 0 })
		server.kill()
	}
}
