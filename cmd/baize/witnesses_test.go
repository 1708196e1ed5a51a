package main

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/baize/baize/admin"
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/proof/audit"
	"github.com/baize/baize/internal/proof/witness"
	"github.com/baize/baize/internal/replay"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/slow"
)

// houseBeforeRealRound starts a house whose draws, if they are open for a minute, name a round that quicknet really gave.
func houseBeforeRealRound(t *testing.T, beacon *ht.Beacon, witnesses *ht.Witnesses) *ht.House {
	h := ht.Start(t, beacon.Use, witnesses.Use, beacon.UseRealKey)
	witnesses.Follow(h.Keys.Public)
	h.Advance(games.BeaconTime(ht.RealRound).Add(-90 * time.Second).Sub(h.Now()))
	return h
}

func TestAWholeBeaconDrawWithAnUnreliableRelay(t *testing.T) {
	slow.Only(t, "it waits for a draw by the real clock")
	t.Parallel()
	beacon, witnesses := ht.StartBeacon(t), ht.StartWitnesses(t)
	h := houseBeforeRealRound(t, beacon, witnesses)
	opened, err := h.Draws.Open(t.Context(), "2005", time.Minute, house.Act{By: event.Staff("support"), Reason: "a test"})
	must(t, err)
	h.Play(h.Join(), opened.ID, `{"type":"buy","quick_picks":20}`)
	h.Wait(time.Minute)
	h.Push()
	h.Stop()

	beacon.Be(ht.Lying)
	served, draw := startServer(t, h.DataDir, "--beacon", beacon.URL, "--witnesses", witnesses.File), "/games/"+string(opened.ID)
	served.said.Await(t, "not the beacon's signature of round")
	beacon.Be(ht.Down)
	served.said.Await(t, "relay cannot be reached")
	asked := beacon.Asked.Load()
	beacon.Be(ht.Slow)
	ht.Await(t, "the slow relay is asked", func() bool { return beacon.Asked.Load() > asked })
	served.api.Join().Post("/games", `{"kind":"klondike"}`).Want(201)
	wantText(t, served.api.Get(draw).Body, `"phase":"sealed"`)
	beacon.Be(ht.Honest)
	ht.Await(t, "the draw ends", func() bool { return ht.As[replay.Game](served.api.Get(draw)).Over })

	proof := writeFile(t, "proof", served.api.Get(draw+"/proof").Body)
	wantText(t, served.api.Get(draw+"/assurance").Body, `"assurance":"witnessed"`)
	wantText(t, served.api.Get(draw+"/audit").Body, `{"ok":true`, `"assurance":"witnessed"`)
	served.kill()
	out, _ := baize(t, exitFine, "verify", proof, "--witnesses", witnesses.File)
	wantText(t, out, "round 32285085 of the drand beacon, whose signature is good", "Assurance: witnessed.", "\nEvery check passed.")
	out, _ = baize(t, exitFine, "verify", proof, "--json")
	wantText(t, out, `"assurance":"beacon"`)
	baize(t, exitFound, "verify", proof, "--witnesses", ht.StartWitnesses(t).File)
}

func TestADrawWithoutABeaconIsNoFullPass(t *testing.T) {
	h := ht.Start(t)
	opened, err := h.Draws.Open(t.Context(), "2005", time.Minute, house.Act{By: event.Staff("support"), Reason: "a test"})
	must(t, err)
	h.Wait(time.Minute)
	out, _ := baize(t, exitFine, "verify", writeFile(t, "log", string(h.Export())))
	wantText(t, out, "Assurance: house. Of 1 public draw, 1 had no beacon", "\nEvery check passed, but none can show")
	if verdict, _ := h.AuditGame(opened.ID); verdict.Assurance != audit.ByHouse || !strings.Contains(verdict.AssuranceDetail, "could choose the outcome") {
		t.Errorf("%+v", verdict)
	}
}

func (p *process) awaitCosigned(t testing.TB) string {
	t.Helper()
	var cosigned string
	ht.Await(t, "the whole log is cosigned", func() bool {
		cosigned = p.api.Get("/log/cosigned").Body
		return strings.HasPrefix(cosigned, p.api.Get("/log/checkpoint").Body) && strings.Count(cosigned, ".example ") == 3
	})
	return cosigned
}

// joinSeen makes a player, and waits until the views have them.
func (p *process) joinSeen() ht.Caller {
	player := p.api.Join()
	player.Get("/me").Want(200)
	return player
}

func TestARestoreThatLosesEventsIsAForkUntilItTakesANewOrigin(t *testing.T) {
	slow.Only(t, "it starts many servers")
	t.Parallel()
	witnesses, data, file := ht.StartWitnesses(t), t.TempDir(), filepath.Join(t.TempDir(), "house.zip")
	served := startServer(t, data)
	served.api.Get("/log/cosigned").WantProblem(404, "not_cosigned")
	oldKey, veteran := served.api.Get("/log/key").Body, served.joinSeen()
	game := "/games/" + string(ht.As[replay.Game](veteran.Post("/games", `{"kind":"deal"}`)).ID)
	cookie := served.api.Post("/players", "").Header.Get("Set-Cookie")
	witnesses.Follow(oldKey)
	serve := func(data string) {
		served.kill()
		served = startServer(t, data, "--witnesses", witnesses.File) // which pushes as it starts
	}
	serve(data)
	atBackup := served.awaitCosigned(t)
	baize(t, exitFine, "backup", file, "--server", served.url, "--data", data)
	for range 5 {
		served.joinSeen()
	}
	serve(data)
	lost := served.awaitCosigned(t)

	forked := t.TempDir()
	out, _ := baize(t, exitFine, "restore", file, "--data", forked)
	wantText(t, out, "--new-origin")
	oldExport, _ := baize(t, exitFine, "export", "--server", served.url, "--data", data)
	for _, why := range []string{"and this log has only", "that this log does not begin with"} {
		serve(forked)
		served.said.Await(t, why)
		wantText(t, served.said.String(), "level=ERROR", "A WITNESS REFUSES THE LOG AS A FORK")
		staff := served.as(staffToken(t, "auditor", "--data", forked))
		ht.Await(t, "the admin shows the fork", func() bool {
			return ht.As[admin.Overview](staff.Get("/admin/overview")).Witnesses[2].State == witness.Fork
		})
		wantText(t, served.site.Get("/metrics", "Authorization", "Bearer "+staff.Token).Body, `baize_witness_fork{witness="west"} 1`)
		if got := served.api.Get("/log/cosigned").Body; got != atBackup {
			t.Errorf("the backup's cosigned checkpoint became %s", got)
		}
		for range 5 {
			served.joinSeen()
		}
	}

	renamed := t.TempDir()
	out, _ = baize(t, exitFine, "restore", file, "--data", renamed, "--new-origin", "--json")
	var restored struct{ Key string }
	must(t, json.Unmarshal([]byte(out), &restored))
	witnesses.Follow(restored.Key)
	serve(renamed)
	served.as(veteran.Token).Get("/me").Want(200)
	served.api.Get("/me", "Cookie", regexp.MustCompile(`^[^;]+`).FindString(cookie)).Want(200)
	serve(renamed)
	served.awaitCosigned(t)
	export, _ := baize(t, exitFine, "export", "--server", served.url, "--data", renamed)
	for _, file := range []string{export, served.api.Get(game + "/proof").Body} {
		for _, key := range []string{oldKey, restored.Key} {
			out, _ = baize(t, exitFine, "verify", writeFile(t, "file", file), "--key", key, "--witnesses", witnesses.File, "--against", writeFile(t, "kept", atBackup))
			wantText(t, out, "the log has the new origin", "0 events are newer")
		}
	}
	out, _ = baize(t, exitFound, "verify", writeFile(t, "log", oldExport), "--key", restored.Key)
	wantText(t, out, "the key given under another origin")
	out, _ = baize(t, exitFound, "verify", writeFile(t, "log", export), "--against", writeFile(t, "kept", lost))
	wantText(t, out, "events were lost to the restore")

	// The renamed house is backed up and restored like any other, and refuses its keys of before.
	again := filepath.Join(t.TempDir(), "again.zip")
	baize(t, exitFine, "backup", again, "--server", served.url, "--data", renamed)
	staffKey, err := os.ReadFile(filepath.Join(renamed, "keys", "staff.key"))
	must(t, errors.Join(err, os.WriteFile(filepath.Join(data, "keys", "staff.key"), staffKey, 0o600)))
	_, said := baize(t, exitUnable, "backup", again+"2", "--server", served.url, "--data", data)
	wantText(t, said, "from before the log took a new origin")
	third := t.TempDir()
	baize(t, exitFine, "restore", again, "--data", third)
	serve(third)
	served.awaitCosigned(t)
	wantText(t, refusedStart(t, "--data", renamed, "--keys", filepath.Join(data, "keys")), "is not the one that signed this log")
}

func TestAStandbyTakesOverTheWitnesses(t *testing.T) {
	slow.Only(t, "it waits for a lease to run out")
	t.Parallel()
	witnesses, nats, keys := ht.StartWitnesses(t), startNATS(t, nil), t.TempDir()
	start := func() *process {
		return startServer(t, t.TempDir(), "--nats", nats.ClientURL(), "--keys", keys, "--lease", "1s", "--witnesses", witnesses.File)
	}
	first, second := start(), start()
	witnesses.Follow(first.api.Get("/log/key").Body)
	first.joinSeen()
	before := first.awaitCosigned(t)
	first.joinSeen()
	first.kill()
	second.awaitReadyz(t, 200)
	if after := second.awaitCosigned(t); after == before || strings.Contains(second.said.String(), "FORK") {
		t.Errorf("after the failover: %s%s", after, second.said)
	}
}

func TestABadPolicyStopsTheStart(t *testing.T) {
	t.Parallel()
	witnesses := ht.StartWitnesses(t)
	text, err := os.ReadFile(witnesses.File)
	must(t, err)
	good := string(text)
	for text, want := range map[string]string{
		"quorum two": `quorum "two" not defined`, regexp.MustCompile(` http\S+`).ReplaceAllString(good, ""): `"east" needs an http or https URL`,
		"log " + ht.Start(t).Keys.Public + "\n" + good: "is for another log",
	} {
		wantText(t, refusedStart(t, "--data", t.TempDir(), "--witnesses", writeFile(t, "policy", text)), "--witnesses", want)
	}
	wantText(t, refusedStart(t, "--data", t.TempDir(), "--witnesses", "nowhere"), "--witnesses nowhere", "no such file")
}

func TestTheFrozenWitnessedDrawStillVerifies(t *testing.T) {
	t.Parallel()
	const dir = "../witnessed/"
	served, data := restoreFrozen(t, dir, "80ccf5e8c4493fe98945c16c1c908daa37fafeb3a65a327fd2c0a76a12f749d5")
	out, _ := baize(t, exitFine, "verify", frozen+dir+"proof.jsonl", "--witnesses", frozen+dir+"policy.txt")
	wantText(t, out, "Assurance: witnessed.", "the log has the new origin")
	export, _ := baize(t, exitFine, "export", "--server", served.url, "--data", data)
	out, _ = baize(t, exitFine, "verify", writeFile(t, "log", export), "--witnesses", frozen+dir+"policy.txt")
	wantText(t, out, "Assurance: witnessed.")
}
