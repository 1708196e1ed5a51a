package projections_test

import (
	"database/sql"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/projections"
)

func open(t *testing.T, h *housetest.House) *sql.DB {
	db, err := sql.Open("sqlite3", filepath.Join(h.DataDir, "views", projections.FileName))
	h.Check(err)
	t.Cleanup(func() { db.Close() })
	return db
}

func rowsOf(h *housetest.House, db *sql.DB, query string) (lines []string) {
	rows, err := db.Query(query)
	h.Check(err)
	defer rows.Close()
	names, _ := rows.Columns()
	for rows.Next() {
		values := make([]any, len(names))
		for i := range values {
			values[i] = &values[i]
		}
		h.Check(rows.Scan(values...))
		lines = append(lines, strings.TrimSpace(fmt.Sprintln(values...)))
	}
	h.Check(rows.Err())
	return lines
}

func dump(t *testing.T, h *housetest.House) map[string][]string {
	h.Sync()
	db, tables := open(t, h), map[string][]string{}
	defer db.Close()
	for _, table := range rowsOf(h, db, "SELECT name FROM sqlite_schema WHERE type = 'table'") {
		tables[table] = rowsOf(h, db, "SELECT * FROM "+table)
	}
	return tables
}

// playEveryGame makes a few of the listed moves in each kind of game, and leaves one of each live.
func playEveryGame(h *housetest.House) {
	for _, kind := range h.Catalog.Startable() {
		player := h.Join() // whose wallet no other kind has drawn on
		for _, finish := range []bool{true, false} {
			game := h.Begin(player, kind.About().Kind, "")
			for i := 0; i < 12 && !game.Over && len(game.Moves) > 1; i++ {
				game = h.Play(player, game.ID, string(game.Moves[i%(len(game.Moves)-1)]))
				h.Sync()
			}
			if finish && !game.Over {
				h.Play(player, game.ID, `{"type":"leave"}`)
			}
		}
	}
}

func TestARebuildGivesTheSameRows(t *testing.T) {
	t.Parallel()
	h := housetest.Start(t)
	playEveryGame(h)
	h.Restart()
	playEveryGame(h)
	before := dump(t, h)
	for _, table := range []string{"boards", "hands", "draws", "wallets", "ledger", "events", "subtrees"} {
		if len(before[table]) == 0 {
			t.Errorf("%s is empty", table)
		}
	}
	h.Rebuild()
	if diff := cmp.Diff(before, dump(t, h)); diff != "" {
		t.Error(diff)
	}
}

func TestViewsOfAnotherSchemaAreBuiltAgain(t *testing.T) {
	t.Parallel()
	h := housetest.Start(t)
	player := h.Join()
	h.Sync()
	h.Stop()
	db := open(t, h)
	_, err := db.Exec("PRAGMA user_version = 1; ALTER TABLE wallets RENAME TO purses")
	h.Check(err)
	h.Check(db.Close())
	if h.Restart(); h.Balance(player) != 200_00 {
		t.Error("the wallet is lost")
	}
}
