package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/baize/baize/api"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/replay"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/slow"
	"github.com/baize/baize/projections"
)

// wantPrizesHeld checks that the entrants of crowdedContest hold its 150.00 between them, in their wallets too.
func wantPrizesHeld(t *testing.T, server *process, admin, path string) (winner games.PlayerID) {
	t.Helper()
	lines := ht.As[api.StandingList](server.api.Get(path + "/standings")).Items
	var held games.Cents
	for _, line := range lines {
		held += line.Prize
		wantText(t, server.as(admin).Get("/admin/players/"+string(line.Player)).Body, fmt.Sprintf(`"balance":%d`, int64(games.StartingBalance+line.Prize)))
	}
	if held != 150_00 {
		t.Errorf("the entrants hold %v: %+v", held, lines)
	}
	return lines[0].Player
}

func TestARestoredHouseHasPaidItsPrizesOnce(t *testing.T) {
	t.Parallel()
	data, restored, backup := t.TempDir(), t.TempDir(), filepath.Join(t.TempDir(), "backup.zip")
	path, _ := crowdedContest(t, data, 3, time.Now().Add(-time.Minute))
	server, admin := startServer(t, data), staffToken(t, "admin", "--data", data)
	server.awaitClose(t, path)
	ruling := fmt.Sprintf(`{"player":%q,"reason":"knew the deal"}`, wantPrizesHeld(t, server, admin, path))
	baize(t, exitFine, "backup", backup, "--server", server.url, "--data", data)
	server.as(admin).Post("/admin"+path+"/disqualify", ruling).Want(200)
	server.kill()

	baize(t, exitFine, "restore", backup, "--data", restored)
	server, admin = startServer(t, restored), staffToken(t, "admin", "--data", restored)
	wantPrizesHeld(t, server, admin, path)
	server.as(admin).Post("/admin"+path+"/disqualify", ruling).Want(200)
	wantPrizesHeld(t, server, admin, path)
	export, _ := baize(t, exitFine, "export", "--server", server.url, "--data", restored)
	baize(t, exitFine, "verify", writeFile(t, "log", export))
}

func TestAStandbyPaysThePrizesOfASeasonsContestOnce(t *testing.T) {
	slow.Only(t, "it waits for a lease to run out")
	t.Parallel()
	flags := []string{"--nats", startNATS(t, nil).ClientURL(), "--keys", t.TempDir()}
	active := startServer(t, t.TempDir(), flags...)
	standby := startServer(t, t.TempDir(), flags...)
	admin, entrant := staffToken(t, "admin", flags[2:]...), active.api.Join()
	season := string(ht.As[projections.Season](active.as(admin).Post("/admin/seasons", `{"title":"Spring"}`)).ID)
	opened := ht.As[projections.Contest](active.as(admin).Post("/admin/contests", `{"title":"Daily","kind":"blackjack","closes_in":"8s","prizes":[15000],"season":"`+season+`"}`))
	entry := ht.As[replay.Game](entrant.Post("/games", `{"kind":"blackjack","contest":"`+string(opened.ID)+`"}`))
	entrant.Post("/games/"+string(entry.ID)+"/moves", `{"type":"bet","cents":1000}`).Want(200)
	active.kill()

	standby.awaitReadyz(t, 200)
	path := "/contests/" + string(opened.ID)
	standby.awaitClose(t, path)
	winner := wantPrizesHeld(t, standby, admin, path)
	export := standby.as(admin).Get("/admin/log").Body
	if paid := strings.Count(export, `"prizes_paid"`); paid != 1 {
		t.Errorf("the prizes were paid %d times", paid)
	}
	file := writeFile(t, "log", export)
	out, _ := baize(t, exitFine, "verify", file, "--season", season)
	wantText(t, out, "The season's standings:\n1. "+string(winner)+" with 1 point from 1 result")
	baize(t, exitUnable, "verify", file, "--season", "s_none")
}
