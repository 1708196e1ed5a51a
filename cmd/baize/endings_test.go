package main

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/baize/baize/admin"
	"github.com/baize/baize/api"
	"github.com/baize/baize/events"
	"github.com/baize/baize/internal/accounts"
	"github.com/baize/baize/internal/keys"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/slow"
)

// endable is a house's people, each with something that is ended after a backup.
type endable struct {
	t                                           *testing.T
	erased, deleted, banned, pardoned, outcast  admin.Member
	staff, leaver, signedOut, kept, outcastsOwn string
	oldCode, newCode, usedLink                  string
}

func beginEndable(t *testing.T, server *process, data string) *endable {
	e := &endable{t: t, staff: staffToken(t, "admin", "--data", data)}
	for id, member := range map[string]*admin.Member{"erased": &e.erased, "deleted": &e.deleted, "banned": &e.banned, "pardoned": &e.pardoned, "outcast": &e.outcast} {
		*member = ht.As[admin.Member](server.as(e.staff).Do("PUT", "/admin/members/U-"+id, fmt.Sprintf(`{"name":"Secret %s"}`, id)))
	}
	e.leaver, e.outcastsOwn = server.signIn(e.deleted.Code), server.signIn(e.outcast.Code)
	e.kept = server.api.Join().Token
	e.oldCode = ht.As[api.Code](server.as(e.kept).Post("/me/recovery-code", "")).Code
	e.signedOut = server.signIn(e.oldCode)
	e.usedLink = e.pardoned.Code
	return e
}

func (e *endable) end(server *process, data string) {
	boss := server.as(e.staff)
	boss.Do("DELETE", "/admin/players/"+string(e.erased.ID)+"/name", "").Want(200)
	server.as(e.leaver).Do("DELETE", "/me", "").Want(204)
	for _, member := range []admin.Member{e.banned, e.pardoned, e.outcast} {
		boss.Post("/admin/players/"+string(member.ID)+"/ban", `{"reason":"shouting"}`).Want(200)
	}
	boss.Post("/admin/players/"+string(e.pardoned.ID)+"/unban", `{"reason":"sorry"}`).Want(200)
	server.as(e.outcastsOwn).Do("DELETE", "/me", "").Want(204)
	server.as(e.signedOut).Post("/me/sign-out", "").Want(204)
	e.newCode = ht.As[api.Code](server.as(e.kept).Post("/me/recovery-code", "")).Code
	server.signIn(e.usedLink)
	baize(e.t, exitFine, "revoke", "--name", "support", "--data", data)
}

func (e *endable) wantEnded(server *process, data string) {
	e.t.Helper()
	for _, token := range []string{e.staff, e.leaver, e.signedOut} {
		server.as(token).Get("/house").Want(401)
	}
	for _, code := range []string{e.oldCode, e.usedLink} {
		server.api.Post("/sessions", fmt.Sprintf(`{"code":%q}`, code)).Want(401)
	}
	server.as(e.kept).Get("/me").Want(200)
	server.signIn(e.newCode)
	boss := server.as(staffToken(e.t, "admin", "--data", data))
	shown := func(member admin.Member) string {
		return boss.Get("/admin/players/" + string(member.ID)).Want(200).Body
	}
	wantText(e.t, shown(e.erased), accounts.DefaultName(e.erased.ID))
	wantText(e.t, shown(e.deleted), accounts.DefaultName(e.deleted.ID), `"deleted":true`)
	wantText(e.t, shown(e.banned), "Secret banned", `"banned":true`)
	wantText(e.t, shown(ht.As[admin.Member](boss.Do("PUT", "/admin/members/U-outcast", ""))), `"banned":true`)
	if strings.Contains(shown(e.pardoned), `"banned":true`) {
		e.t.Error("a ban that was lifted is back")
	}
}

func TestWhatWasEndedStaysEnded(t *testing.T) {
	t.Parallel()
	top := t.TempDir()
	data, copied, file := filepath.Join(top, "data"), filepath.Join(top, "copy"), filepath.Join(top, "house.zip")
	server := startServer(t, data)
	e := beginEndable(t, server, data)
	baize(t, exitFine, "backup", file, "--data", data)
	must(t, server.signal(syscall.SIGTERM))
	must(t, os.CopyFS(copied, os.DirFS(data)))
	server = startServer(t, data)
	e.end(server, data)
	server.kill()
	ended, _ := filepath.Glob(data + "-backups/ended-*.jsonl")
	if len(ended) != 1 || len(holders(ended[0], "Secret"))+len(holders(ended[0], "support"))+len(holders(ended[0], "U-")) > 0 {
		t.Fatalf("%q should be one file, which names nobody", ended)
	}

	// The folder is copied back, and then twice lost and restored from the same backup.
	must(t, os.RemoveAll(data))
	must(t, os.Rename(copied, data))
	for range 3 {
		server = startServer(t, data)
		e.wantEnded(server, data)
		// A sign-in that begins after the ending is not ended by it.
		later := server.signIn(e.newCode)
		server.kill()
		server = startServer(t, data)
		server.as(later).Get("/me").Want(200)
		server.kill()
		must(t, os.RemoveAll(data))
		out, _ := baize(t, exitFine, "restore", file, "--data", data)
		wantText(t, out, "stays ended")
	}

	// With the zip alone, the staff tokens end. What is then done in that copy stays out of the first house's file.
	before, err := os.ReadFile(ended[0])
	must(t, err)
	alone := filepath.Join(top, "alone")
	out, _ := baize(t, exitFine, "restore", file, "--data", alone)
	wantText(t, out, "as they were at the backup")
	server = startServer(t, alone)
	server.as(e.staff).Get("/admin/games").Want(401)
	server.as(e.kept).Do("DELETE", "/me", "").Want(204)
	if after, _ := os.ReadFile(ended[0]); string(after) != string(before) {
		t.Error("a restored copy has written to the first house's file")
	}
}

func TestPlayGoesOnWhileEndingsCannotBeWritten(t *testing.T) {
	t.Parallel()
	backups := writeFile(t, "backups", "a file in the folder's place")
	server := startServer(t, t.TempDir(), "--backups", backups)
	leaver := server.api.Join()
	id := ht.As[api.Player](leaver.Get("/me")).ID
	leaver.Do("DELETE", "/me", "").Want(204)
	server.api.Join().Post("/games", `{"kind":"deal"}`).Want(201)
	must(t, os.Remove(backups))
	ht.Await(t, "the file has caught up", func() bool { return len(holders(backups, "ended.access."+string(id))) > 0 })
}

// forge makes an admin's token from the keys in a backup.
func forge(t *testing.T, backup string) string {
	data := t.TempDir()
	must(t, unzip(backup, data))
	return staffToken(t, "admin", "--data", data)
}

func TestNoBackupMakesStaffTokensAndRevokingAllReplacesTheKey(t *testing.T) {
	t.Parallel()
	for _, release := range []string{"", "../first-release/", "../every-record/"} {
		data, file, copiedKeys := t.TempDir(), filepath.Join(t.TempDir(), "house.zip"), filepath.Join(t.TempDir(), "keys")
		// The tokens of a released house are signed with the key that its backups hold, until it is replaced.
		forged := 401
		if release != "" {
			must(t, unzip(frozen+release+"data.zip", data))
			forged = 200
		}
		server := startServer(t, data)
		player := server.api.Join()
		baize(t, exitFine, "backup", file, "--data", data)
		must(t, os.CopyFS(copiedKeys, os.DirFS(filepath.Join(data, "keys"))))
		server.as(forge(t, file)).Get("/admin/games").Want(forged)
		server.as(staffToken(t, "admin", "--keys", copiedKeys)).Get("/admin/games").Want(200)

		baize(t, exitFine, "revoke", "--all", "--data", data)
		baize(t, exitFine, "backup", file+"2", "--data", data)
		secret, err := keys.ReadStaffSecret(filepath.Join(data, "keys"))
		must(t, err)
		for range 2 {
			for _, token := range []string{forge(t, file), forge(t, file+"2"), staffToken(t, "admin", "--keys", copiedKeys)} {
				server.as(token).Get("/admin/games").Want(401)
			}
			if names := server.as(staffToken(t, "admin", "--data", data)).Get("/admin/names").Want(200).Body; strings.Contains(names, secret) {
				t.Error("the accounts are served with the key in them")
			}
			server.as(player.Token).Get("/me").Want(200)
			server.kill()
			server = startServer(t, data)
		}
	}
}

func TestLostOrCutAccountsAreRefusedWithTheRemedy(t *testing.T) {
	t.Parallel()
	whole := t.TempDir()
	server := startServer(t, whole)
	server.api.Post("/players", `{"name":"Maple"}`).Want(201)
	baize(t, exitFine, "revoke", "--name", "support", "--data", whole)
	server.kill()
	for pattern, spoil := range map[string]func(string) error{
		"BAIZE_ACCOUNTS_DATA":            os.RemoveAll,
		"BAIZE_ACCOUNTS_KEYS_*":          os.RemoveAll,
		"BAIZE_ACCOUNTS*":                os.RemoveAll,
		"BAIZE_ACCOUNTS_DATA/msgs":       os.RemoveAll,
		"BAIZE_ACCOUNTS_DATA/msgs/1.blk": cutLastBytes,
	} {
		data := t.TempDir()
		must(t, os.CopyFS(data, os.DirFS(whole)))
		found, _ := fs.Glob(os.DirFS(data), "log/jetstream/$G/streams/"+pattern)
		for _, path := range found {
			must(t, spoil(filepath.Join(data, path)))
		}
		for range 2 {
			wantText(t, refusedStart(t, "--data", data), "the accounts are damaged", "baize restore")
		}
	}
}

func cutLastBytes(path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	return os.Truncate(path, info.Size()-10)
}

func TestOlderBuildsAreKeptOutAndANewerFormatIsRefused(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	must(t, unzip(frozen+"../first-release/data.zip", data))
	startServer(t, data).kill()
	broker, err := events.Embed(filepath.Join(data, "log"), slog.New(slog.DiscardHandler))
	must(t, err)
	stream, err := broker.Stream(t.Context(), events.StreamName)
	must(t, err)
	// Both releases refuse a log with this setting, and tell the operator to remove it.
	config := stream.CachedInfo().Config
	config.AllowMsgTTL = false
	if _, err := broker.UpdateStream(t.Context(), config); err == nil {
		t.Error("allow_msg_ttl is not set, or can be removed")
	}
	config.AllowMsgTTL, config.Metadata["baize.format"] = true, "3"
	_, err = broker.UpdateStream(t.Context(), config)
	must(t, err)
	broker.Close()
	wantText(t, refusedStart(t, "--data", data), "a newer Baize has stored this house in format 3")
}

func TestAStandbyWithItsOwnKeysAndBackupsKeepsUp(t *testing.T) {
	slow.Only(t, "it waits for elections")
	t.Parallel()
	nats, top := startCluster(t), t.TempDir()
	first, second, file := filepath.Join(top, "a"), filepath.Join(top, "b"), filepath.Join(top, "house.zip")
	active := startServer(t, first, "--nats", nats.urls)
	must(t, os.CopyFS(filepath.Join(second, "keys"), os.DirFS(filepath.Join(first, "keys"))))
	startServer(t, second, "--nats", nats.urls).kill()
	e := beginEndable(t, active, first)
	baize(t, exitFine, "backup", file, "--data", first)

	// The standby is away for some endings, and stands by for the last.
	e.end(active, first)
	standby := startServer(t, second, "--nats", nats.urls)
	baize(t, exitFine, "revoke", "--all", "--data", first)
	secret, err := keys.ReadStaffSecret(filepath.Join(first, "keys"))
	must(t, err)
	ht.Await(t, "the standby has the new key and every ending", func() bool {
		return len(holders(filepath.Join(second, "keys"), secret)) == 1 && latestEndings(t, first) == latestEndings(t, second)
	})
	restored := filepath.Join(top, "restored")
	baize(t, exitFine, "restore", file, "--data", restored, "--backups", second+"-backups")
	e.wantEnded(startServer(t, restored), restored)

	active.kill()
	standby.awaitReadyz(t, 200)
	e.wantEnded(standby, second)
	// The first server's folder is now the older one.
	startServer(t, first, "--nats", nats.urls).site.Get("/readyz").Want(503)

	broker, err := events.Dial(nats.urls)
	must(t, err)
	defer broker.Close()
	must(t, broker.DeleteStream(t.Context(), accounts.StreamName))
	wantText(t, refusedStart(t, "--data", t.TempDir(), "--keys", filepath.Join(first, "keys"), "--nats", nats.urls), "the accounts are damaged")
}

// latestEndings gives the time of each ending that is noted beside a data folder's backups.
func latestEndings(t *testing.T, data string) string {
	files, _ := filepath.Glob(data + "-backups/ended-*.jsonl")
	latest := map[string]int64{}
	for _, file := range files {
		text, err := os.ReadFile(file)
		must(t, err)
		for line := range strings.Lines(string(text)) {
			var ending struct {
				Key string
				At  int64
			}
			_ = json.Unmarshal([]byte(line), &ending) // a line that is half written differs
			latest[ending.Key] = ending.At
		}
	}
	return fmt.Sprint(latest)
}
