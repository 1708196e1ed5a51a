package main

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/baize/baize/internal/replay"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/web"
)

const frozen = "testdata/format1/"

func readFrozen(t *testing.T, name string) string {
	text, err := os.ReadFile(frozen + name)
	must(t, err)
	return string(text)
}

func TestTheFrozenFilesAreWholeAndUnchanged(t *testing.T) {
	export := readFrozen(t, "export.jsonl")
	all := export + readFrozen(t, "backup.zip") + readFrozen(t, "proof.jsonl") + readFrozen(t, "answers.jsonl")
	if sum := fmt.Sprintf("%x", sha256.Sum256([]byte(all))); sum != "167dd71a8d2b302a9f8d6b04447e15408e6eb71f985a790e8a54f129442c917f" {
		t.Errorf("the files have changed, to %s; put them back, and mend the program", sum)
	}
	for name := range strings.FieldsSeq("log_opened joined committed started moved voided refilled credited banned imported log_restored") {
		wantText(t, export, `Z","type":"`+name+`"`)
	}
	for kind := range strings.FieldsSeq("blackjack klondike deal deal_tracker lotto") {
		wantText(t, export, `"kind":"`+kind+`"`)
	}
}

func TestFormat1StillVerifies(t *testing.T) {
	out, _ := baize(t, exitFine, "verify", frozen+"export.jsonl", "--against", frozen+"answers.jsonl")
	wantText(t, out, "Of 19 finished games", "extends the 20 checkpoints", "were not sealed before the beacon round")
	out, _ = baize(t, exitFine, "verify", frozen+"proof.jsonl")
	wantText(t, out, "round 32285085 of the drand beacon")
}

func TestFormat1StillRestoresRebuildsAndReplays(t *testing.T) {
	t.Parallel()
	data := filepath.Join(t.TempDir(), "data")
	baize(t, exitFine, "restore", frozen+"backup.zip", "--data", data)
	server := startServer(t, data)
	remote := []string{"--server", server.url, "--data", data}
	baize(t, exitFine, append([]string{"rebuild"}, remote...)...)

	for line := range strings.Lines(readFrozen(t, "answers.jsonl")) {
		var was replay.Game
		must(t, json.Unmarshal([]byte(line), &was))
		path := "/games/" + string(was.ID)
		frames := ht.As[web.List[replay.Frame]](server.api.Get(path + "/replay?limit=1000")).Items
		if len(frames) < was.Version || string(frames[was.Version-1].Facts) != string(was.Facts) {
			t.Errorf("game %s replays in %d frames, and had %d", was.ID, len(frames), was.Version)
		}
		wantText(t, server.api.Get(path+"/audit").Body, `{"ok":true`)
	}
	player := ht.Caller{T: t, URL: server.api.URL, Token: strings.TrimSpace(readFrozen(t, "token.txt"))}
	wantText(t, player.Get("/me").Body, `"name":"Sample player","balance":20000`)
	live := ht.As[web.List[replay.Game]](player.Get("/games")).Items[0].ID
	wantText(t, player.Post("/games/"+string(live)+"/moves", `{"type":"buy","quick_picks":3}`, "Idempotency-Key", "kept").Want(200).Body, `"balance":19700`)
	player.Post("/games", `{"kind":"blackjack"}`).Want(201)
	wantText(t, server.api.Get("/draws?lottery=megamillions").Body, `"date":"2025-01-03"`)

	export, _ := baize(t, exitFine, append([]string{"export"}, remote...)...)
	baize(t, exitFine, "verify", writeFile(t, "log", export), "--against", frozen+"answers.jsonl")
}

// restoreFrozen serves a fixture's backup, which the restore also verifies.
func restoreFrozen(t *testing.T, dir, sha string) (server *process, data string) {
	if sum := fmt.Sprintf("%x", sha256.Sum256([]byte(readFrozen(t, dir+"backup.zip")))); sum != sha {
		t.Errorf("the backup has changed, to %s; put it back, and mend the program", sum)
	}
	data = t.TempDir()
	baize(t, exitFine, "restore", frozen+dir+"backup.zip", "--data", data)
	return startServer(t, data), data
}

func TestTheFrozenResultsKeepTheirCorrections(t *testing.T) {
	t.Parallel()
	server, _ := restoreFrozen(t, "../results/", "171b5fe450ad1198bfbb1499a902ff3ead956f3c0328a525498a5a4a59d92850")
	for query, want := range map[string]string{
		"uklotto":            `"white":[11,12,13,14,15,59],"mega":17,"specials":[17],"state":"drawn","source":"two.csv","draw":2`,
		"uklotto&state=void": `"others":[{"white":[21,22,23,24,25,26]`,
		"euromillions":       `"specials":[2,12]`, "megasena": `60],"specials":[]`, "lotto6aus49": `"specials":[0]`,
	} {
		wantText(t, server.api.Get("/draws?lottery="+query).Body, want)
	}
}

func TestTheFrozenAccountsStillRestoreAndSignIn(t *testing.T) {
	t.Parallel()
	const dir = "../accounts/"
	server, data := restoreFrozen(t, dir, "584ef996d845dd6c0f6d6ef98c58ade773fbf696809b58b21bc619cd9002e705")
	waysIn := strings.Fields(readFrozen(t, dir+"ways-in.txt"))
	server.as(waysIn[0]).Get("/me").Want(401)
	for _, token := range []string{waysIn[1], server.signIn(waysIn[2])} {
		wantText(t, server.as(token).Get("/me").Body, `"name":"Sample member","balance":19500`, `"banned":false`, `"subject":"sample-1"`)
	}
	wantText(t, server.as(staffToken(t, "auditor", "--data", data)).Get("/admin/acts").Body, "member_made", `"unbanned"`, `"debited"`, `"moved"`)
}

func TestTheFrozenTrackerCorrectionsStillVerify(t *testing.T) {
	const name = "../tracker/export.jsonl"
	export := readFrozen(t, name)
	if sum := fmt.Sprintf("%x", sha256.Sum256([]byte(export))); sum != "c49a3da88aa4e86486f4a5bb49d2a510fecc5798853cbdf38add8ad84d4ac63e" {
		t.Errorf("the export has changed, to %s; put it back, and mend the program", sum)
	}
	wantText(t, export, `"change_offer"`, `"offer_changed"`, `"remove_offer"`, `"offer_removed"`)
	out, _ := baize(t, exitFine, "verify", frozen+name)
	wantText(t, out, "Of 1 finished game")
}

func TestTheFrozenContestsKeepTheirStandings(t *testing.T) {
	t.Parallel()
	server, _ := restoreFrozen(t, "../contests/", "1d083bcd5b5e300c03a6118f0a37a9cd53cb7e69b0aa3bc6c70f1c97be8b0bb7")
	const series = "/contests/c_xcsh4dkybt4sncrdut5w"
	wantText(t, server.api.Get(series+"/standings").Body, `{"items":[{"rank":1,`, `"game":"g_njbynhnwsk3m52kntgf2"`, `},{"name":`)
	wantText(t, server.api.Get("/contests").Body, `"stop_reason":"a sample"`, `"void_reason":"a sample"`, "restored from a backup")
	out, _ := baize(t, exitFine, "verify", frozen+"../contests/proof.jsonl")
	wantText(t, out, "All 3 events were dealt again")
}
