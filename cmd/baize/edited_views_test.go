package main

import (
	"database/sql"
	"path/filepath"
	"strings"
	"testing"

	"github.com/baize/baize/internal/replay"
	ht "github.com/baize/baize/internal/server/housetest"
)

// editBalances gives every player a fortune in a folder's views. The connection stays open, so that the edit is in the WAL alone.
func editBalances(t *testing.T, data string) *sql.DB {
	db, err := sql.Open("sqlite3", filepath.Join(data, "views", "baize.db"))
	must(t, err)
	t.Cleanup(func() { db.Close() })
	_, err = db.Exec(`UPDATE wallets SET balance = 999999; UPDATE ledger SET balance = 999999`)
	must(t, err)
	return db
}

// betAndAudit plays a hand once the server can, and audits its log.
func betAndAudit(t *testing.T, player ht.Caller, server *process, flags ...string) {
	t.Helper()
	player.URL = server.api.URL
	ht.Await(t, "the player's wallet can be read", func() bool { return player.Get("/me").Status == 200 })
	game := ht.As[replay.Game](player.Post("/games", `{"kind":"blackjack"}`).Want(201))
	player.Post("/games/"+string(game.ID)+"/moves", `{"type":"bet","cents":1000}`).Want(200)
	export, _ := baize(t, exitFine, append([]string{"export", "--server", server.url}, flags...)...)
	baize(t, exitFine, "verify", writeFile(t, "log", export))
}

func TestAKillCostsNoRebuildAndHidesNoEdit(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	server := startServer(t, data, "--beacon", "off")
	player := server.api.Join()
	for _, step := range []struct {
		edit     func() error
		rebuilds bool
	}{
		{edit: func() error { return nil }},
		{edit: func() error { return editBalances(t, data).Close() }, rebuilds: true},
		{edit: func() error { return editBalances(t, data).Ping() }},
	} {
		player.URL = server.api.URL
		player.Get("/me").Want(200)
		server.kill()
		must(t, step.edit())
		server = startServer(t, data, "--beacon", "off")
		betAndAudit(t, player, server, "--data", data)
		if strings.Contains(server.said.String(), "building the views again") != step.rebuilds {
			t.Errorf("a rebuild is wanted: %v; the server said: %s", step.rebuilds, server.said)
		}
	}
}
