package projections_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/contests"
	"github.com/baize/baize/internal/draws"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/raffles"
	"github.com/baize/baize/internal/server"
	"github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/projections"
)

// Each edit leaves the tables in agreement with each other.
var consistentEdits = map[string]string{
	"a balance":          `UPDATE wallets SET balance = 999999; UPDATE ledger SET balance = 999999, change = 999999`,
	"a deleted move":     `DELETE FROM events WHERE line ->> 'type' = 'moved'; UPDATE boards SET version = 1`,
	"a deleted ban":      `UPDATE wallets SET banned = 0; DELETE FROM acts`,
	"an old commitment":  `UPDATE wallets SET (commitment, nonce, commitment_seq) = (SELECT line ->> 'commitment', line ->> 'nonce', min(seq) FROM events WHERE line ->> 'type' = 'committed' AND line ->> 'player' = player)`,
	"a deleted entry":    `DELETE FROM games WHERE contest != ''; UPDATE contests SET entries = 0`,
	"a jackpot":          `UPDATE draws SET next_jackpot = 77`,
	"a raffle's close":   `UPDATE events SET line = replace(line, '2026-03-02', '2026-02-02')`,
	"a generous trigger": `CREATE TRIGGER generous AFTER INSERT ON ledger BEGIN UPDATE wallets SET balance = 999999; END`,
}

func TestEditedViewsNeverReachTheLog(t *testing.T) {
	t.Parallel()
	for name, edit := range consistentEdits {
		for _, when := range []string{"running", "stopped"} {
			t.Run(name+", "+when, func(t *testing.T) {
				t.Parallel()
				h, schedule := housetest.Start(t), draws.Schedule{Every: time.Minute, Rules: "2005"}
				player, banned := h.Join(), h.Join()
				game := h.Begin(player, "klondike", "").ID
				h.Play(player, game, `{"type":"draw"}`)
				_, err := h.House.Ban(t.Context(), banned, bySupport)
				h.Check(err)
				daily, err := h.Contests.Open(t.Context(), contests.Plan{Title: "Daily", Kind: "blackjack", ClosesIn: time.Hour}, bySupport)
				h.Check(err)
				_, err = h.Contests.Enter(t.Context(), daily.ID, house.Start{Player: player})
				h.Check(err)
				raffle, err := h.Raffles.Open(t.Context(), raffles.Plan{Title: "Spring", Prizes: []string{"A mug"}, ClosesIn: 24 * time.Hour}, bySupport)
				h.Check(err)
				h.Check(h.Draws.OpenNext(t.Context(), schedule))
				h.Wait(time.Minute)
				h.Sync()

				if when == "running" {
					h.Restart() // so that the writer has nothing in memory
					h.EditViews(edit)
					if _, err := h.Views.Wallet(player); !errors.Is(err, projections.ErrUnreadable) && h.Views.Generation() == 0 {
						t.Errorf("a query of the edited file gives %v", err)
					}
					housetest.Await(t, "the views are built again", func() bool { return h.Views.Generation() > 0 })
				} else {
					h.Stop()
					db := open(t, h)
					_, err := db.Exec(edit)
					h.Check(errors.Join(err, db.Close()))
					h.Restart()
				}

				h.Play(player, game, `{"type":"draw"}`)
				h.Play(player, h.Begin(player, "blackjack", "").ID, `{"type":"bet","cents":1000}`)
				h.Check(h.Draws.OpenNext(t.Context(), schedule))
				if _, err := h.House.Start(t.Context(), house.Start{Player: banned, Kind: "klondike"}); !errors.Is(err, house.ErrBanned) {
					t.Errorf("a banned player gets %v", err)
				}
				if _, err := h.Contests.Enter(t.Context(), daily.ID, house.Start{Player: player}); err == nil {
					t.Error("a player entered twice")
				}
				if h.Wait(0); h.Game("", raffle.ID).Over {
					t.Error("the raffle was drawn early")
				}
				h.WantViewsEqualARebuild()
			})
		}
	}
}

func TestARewrittenFileIsFoundThoughItsTimeIsPutBack(t *testing.T) {
	t.Parallel()
	for _, running := range []bool{false, true} {
		h := housetest.Start(t)
		player, path := h.Join(), filepath.Join(h.DataDir, "views", projections.FileName)
		h.Sync()
		if h.Restart(); !running {
			h.Stop()
		}
		before, err := os.Stat(path)
		h.Check(err)
		text, err := os.ReadFile(path)
		h.Check(err)
		// Whoever edits by hand is slower than the file system's clock ticks.
		housetest.Await(t, "the file's clock has moved on", func() bool { return time.Since(before.ModTime()) > 2050*time.Millisecond })
		file, err := os.OpenFile(path, os.O_WRONLY, 0)
		h.Check(err)
		_, err = file.WriteString(strings.ReplaceAll(string(text), "\x4e\x20", "\x7e\x20")) // the balance, 20000
		h.Check(errors.Join(err, file.Close(), os.Chtimes(path, time.Time{}, before.ModTime())))
		if running {
			housetest.Await(t, "the views are built again", func() bool { return h.Views.Generation() > 0 })
		} else {
			h.Restart()
		}
		if balance := h.Balance(player); balance != games.StartingBalance {
			t.Errorf("the balance is %d", balance)
		}
	}
}

func TestQueriesAndRestartsCauseNoRebuild(t *testing.T) {
	t.Parallel()
	var said housetest.Output
	h := housetest.Start(t, said.Use, func(c *server.Config) { c.Cached = 2 })
	player, wal := h.Join(), filepath.Join(h.DataDir, "views", projections.FileName+"-wal")
	reader := open(t, h)
	for size := int64(0); size < 4000*8192; { // until the WAL has been folded once
		h.Begin(player, "klondike", "")
		h.Sync()
		rowsOf(h, reader, "SELECT count(*) FROM game_events")
		info, err := os.Stat(wal)
		h.Check(err)
		size = info.Size()
	}
	playEveryGame(h)
	h.Restart() // with the reader still connected
	playEveryGame(h)
	h.Sync()
	h.Stop()
	rowsOf(h, reader, "SELECT * FROM wallets")
	h.Check(reader.Close())
	h.Restart()
	if strings.Contains(said.String(), "building the views again") {
		t.Error(said.String())
	}
}
