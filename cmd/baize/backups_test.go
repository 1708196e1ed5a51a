package main

import (
	"errors"
	"net/http"
	"net/http/cookiejar"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	natsserver "github.com/nats-io/nats-server/v2/server"

	"github.com/baize/baize/admin"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/replay"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/slow"
)

const clubLottery = `{"name":"club","title":"The club's draw","eras":[{"from":"2020-01-01","white":{"drawn":3,"balls":20}}]}`

func TestAHouseComesBackFromTheBackupThatNobodyAskedFor(t *testing.T) {
	t.Parallel()
	data := filepath.Join(t.TempDir(), "data")
	server := startServer(t, data, "--backup-every", "1s", "--lottery-file", writeFile(t, "club.json", clubLottery))
	staff, player := server.as(staffToken(t, "admin", "--data", data)), server.api.Join()
	game := ht.As[replay.Game](player.Post("/games", `{"kind":"blackjack"}`))
	ht.Await(t, "a backup has the game", func() bool {
		kept := ht.As[admin.Backups](staff.Get("/admin/backups")).Items
		return len(kept) > 0 && kept[0].Events >= game.Receipt.Seq
	})
	metrics := server.site.Get("/metrics").Body
	wantText(t, metrics, "baize_backup_failed 0", "baize_backup_timestamp_seconds 1.")
	player.Post("/games/"+string(game.ID)+"/moves", `{"type":"leave"}`).Want(200)
	server.kill()
	must(t, os.RemoveAll(data))

	out, _ := baize(t, exitFine, "restore", data+"-backups", "--data", data, "--check")
	wantText(t, out, "would restore", "passes the audit")
	if _, err := os.Stat(data); err == nil {
		t.Error("the drill made the data folder")
	}
	baize(t, exitFine, "restore", data+"-backups", "--data", data)
	server = startServer(t, data)
	player.URL = server.api.URL
	if !ht.As[replay.Game](player.Get("/games/" + string(game.ID))).Over {
		t.Error("the game goes on, though its seed has been revealed")
	}
	wantText(t, server.api.Get("/lotteries").Body, "The club's draw")
	// The stamp beside the backups is of the lost events, and the restore has answered it.
	if export, _ := baize(t, exitFine, "export", "--data", data); strings.Count(export, `"log_restored"`) != 1 {
		t.Errorf("the log is:\n%s", export)
	}
}

func TestALostHouseComesBackAfterANewOneWasStartedInItsPlace(t *testing.T) {
	slow.Only(t, "it starts many servers")
	t.Parallel()
	for name, keysApart := range map[string]bool{"keys inside": false, "keys apart": true} {
		t.Run(name, func(t *testing.T) {
			top := filepath.Join(t.TempDir(), "the club's house")
			data, keys := filepath.Join(top, "data"), filepath.Join(top, "data", "keys")
			if keysApart {
				keys = filepath.Join(top, "keys")
			}
			serve := func(data, keys string) (*process, ht.Caller) {
				server := startServer(t, data, "--keys", keys, "--beacon", "off")
				return server, server.as(staffToken(t, "admin", "--data", data, "--keys", keys))
			}
			server, staff := serve(data, keys)
			member := server.api.Join()
			staff.Do(http.MethodPatch, "/admin/settings", `{"name":"Riverside"}`).Want(200)
			staff.Post("/admin/backups", "").Want(201)
			server.kill()
			must(t, errors.Join(os.RemoveAll(data), os.RemoveAll(keys)))

			server, staff = serve(data, keys)
			guest := server.api.Join()
			staff.Post("/admin/backups", "").Want(201)
			server.kill()
			server, staff = serve(data, keys)
			command := ht.As[admin.Backups](staff.Get("/admin/backups")).Earlier[0].Command
			server.said.Await(t, command)
			out, _ := baize(t, exitFound, "doctor", "--data", data, "--keys", keys, "--server", server.url)
			wantText(t, out, "Riverside", "--set-aside")
			_, said := baize(t, exitUnable, "restore", data+"-backups", "--data", data)
			wantText(t, said, "“Riverside”, backed up on", "A house without a name")

			words, err := exec.Command("sh", "-c", `printf '%s\n' `+command).Output()
			must(t, err)
			restore := strings.Split(strings.TrimSpace(string(words)), "\n")[1:]
			_, said = baize(t, exitUnable, restore...)
			wantText(t, said, "in use by another Baize server")
			server.kill()
			_, said = baize(t, exitFine, restore...)

			server, staff = serve(data, keys)
			member.URL = server.api.URL
			member.Get("/me").Want(200)
			if earlier := ht.As[admin.Backups](staff.Get("/admin/backups")).Earlier; earlier != nil {
				t.Errorf("the restored house is offered %+v", earlier)
			}
			aside := regexp.MustCompile(`kept in (.*)\.\n`).FindAllStringSubmatch(said, -1)
			data, keys = aside[0][1], filepath.Join(aside[0][1], "keys")
			if keysApart {
				keys = aside[1][1]
			}
			server, _ = serve(data, keys)
			guest.URL = server.api.URL
			guest.Get("/me").Want(200)
		})
	}
}

func TestBackupsCanBeTurnedOffAndAreForAdmins(t *testing.T) {
	t.Parallel()
	data := filepath.Join(t.TempDir(), "data")
	server := startServer(t, data, "--backups", "off")
	server.as(staffToken(t, "admin", "--data", data)).Post("/admin/backups", "").WantProblem(409, "backups_off")
	organiser := server.as(staffToken(t, "organiser", "--data", data))
	for _, reply := range []ht.Reply{organiser.Get("/admin/backups"), organiser.Post("/admin/backups", ""), organiser.Post("/admin/snapshots", "")} {
		reply.WantProblem(403, "admins_only")
	}
	if _, err := os.Stat(data + "-backups"); err == nil {
		t.Error("the folder was made all the same")
	}
}

func TestAStoppedHouseIsBackedUpAndPlaysOn(t *testing.T) {
	t.Parallel()
	for name, flags := range map[string][]string{"embedded": nil, "external": {"--nats", startNATS(t, nil).ClientURL()}} {
		t.Run(name, func(t *testing.T) {
			data, file := t.TempDir(), filepath.Join(t.TempDir(), "house.zip")
			server := startServer(t, data, flags...)
			player := server.api.Join()
			moves := "/games/" + string(ht.As[replay.Game](player.Post("/games", `{"kind":"blackjack"}`)).ID) + "/moves"
			server.kill()
			if flags != nil {
				_, said := baize(t, exitUnable, "backup", file, "--data", data)
				wantText(t, said, "--nats")
			}
			baize(t, exitFine, append([]string{"backup", file, "--data", data}, flags...)...)
			player.URL = startServer(t, data, flags...).api.URL
			player.Post(moves, `{"type":"bet","cents":1000}`).Want(200)
			out, _ := baize(t, exitFine, "restore", file, "--data", t.TempDir())
			wantText(t, out, "Live games voided: 1.")
		})
	}
}

func TestAReturningBrowserShowsARollbackBeforeItsPlayerCanMove(t *testing.T) {
	t.Parallel()
	data, saved := filepath.Join(t.TempDir(), "data"), filepath.Join(t.TempDir(), "copy")
	server := startServer(t, data, "--backups", "off")
	again := []string{"--backups", "off", "--addr", strings.TrimPrefix(server.url, "http://")}
	jar, err := cookiejar.New(nil)
	must(t, err)
	browser := ht.Caller{T: t, URL: server.api.URL, Client: &http.Client{Jar: jar, Transport: &http.Transport{DisableKeepAlives: true}}}
	browser.Post("/players", "").Want(201)
	path := "/games/" + string(ht.As[replay.Game](browser.Post("/games", `{"kind":"blackjack"}`)).ID)
	must(t, server.signal(syscall.SIGTERM))
	must(t, os.CopyFS(saved, os.DirFS(data)))

	server = startServer(t, data, again...)
	browser.Post(path+"/moves", `{"type":"leave"}`).Want(200)
	must(t, server.signal(syscall.SIGTERM))
	must(t, os.RemoveAll(data))
	must(t, os.Rename(saved, data))

	server = startServer(t, data, again...)
	browser.Post(path+"/moves", `{"type":"bet","cents":1000}`).WantProblem(409, "game_over")
	if result := ht.As[replay.Game](browser.Get(path)).Result; result != games.Voided {
		t.Errorf("the game is %q", result)
	}
	wantText(t, server.as(staffToken(t, "admin", "--data", data)).Get("/admin/backups").Body, "rolled back", "browser")
}

func TestAStandbyDealsOnAndSeesTheLogOfExternalServersCopiedBack(t *testing.T) {
	slow.Only(t, "it waits for a lease to run out")
	t.Parallel()
	top, saved, backups := t.TempDir(), filepath.Join(t.TempDir(), "copy"), t.TempDir()
	var nats *natsserver.Server
	startBroker := func() { nats = startNATS(t, func(o *natsserver.Options) { o.StoreDir = filepath.Join(top, "nats") }) }
	serve := func(name string) *process {
		return startServer(t, filepath.Join(top, name), "--nats", nats.ClientURL(), "--keys", filepath.Join(top, "keys"), "--backups", backups, "--lease", "1s")
	}
	stop := func(server *process) {
		must(t, server.signal(syscall.SIGTERM))
		nats.Shutdown()
		nats.WaitForShutdown()
	}
	startBroker()
	active := serve("first")
	standby, player := serve("second"), active.api.Join()
	path := "/games/" + string(ht.As[replay.Game](player.Post("/games", `{"kind":"blackjack"}`)).ID)
	active.kill()
	standby.awaitReadyz(t, 200)
	player.URL = standby.api.URL
	player.Post(path+"/moves", `{"type":"bet","cents":1000}`).Want(200) // on the first server's epoch
	stop(standby)
	must(t, os.CopyFS(saved, os.DirFS(top)))

	startBroker()
	active = serve("second")
	active.awaitReadyz(t, 200)
	player.URL = active.api.URL
	player.Post(path+"/moves", `{"type":"leave"}`).Want(200)
	stop(active)
	must(t, os.RemoveAll(top))
	must(t, os.Rename(saved, top))

	startBroker()
	active = serve("first")
	active.said.Await(t, "ROLLED BACK")
	active.awaitReadyz(t, 200)
	player.URL = active.api.URL
	ht.Await(t, "the game is void", func() bool { return ht.As[replay.Game](player.Get(path)).Result == games.Voided })
}
