package projections_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/blackjack"
	"github.com/baize/baize/games/holdem"
	"github.com/baize/baize/internal/contests"
	"github.com/baize/baize/internal/fair"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/raffles"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/projections"
)

var bySupport = house.Act{By: event.Staff("support"), Reason: "a test"}

func compare(t *testing.T, h *housetest.House) projections.Comparison {
	t.Helper()
	compared, err := h.Views.CompareWithLog(t.Context(), nil)
	h.Check(err)
	return compared
}

func wantNoScratch(t *testing.T, h *housetest.House) {
	t.Helper()
	for _, pattern := range []string{"*.audit*", "*.new*"} {
		if left, _ := filepath.Glob(filepath.Join(h.DataDir, "views", pattern)); len(left) > 0 {
			t.Errorf("%q is left behind", left)
		}
	}
}

func TestAnEditIsNamedAndARebuildMendsIt(t *testing.T) {
	t.Parallel()
	h := housetest.Start(t, housetest.IgnoringEdits)
	player := h.Join()
	draw := h.Begin(player, "lotto", "").ID
	h.Play(player, draw, `{"type":"leave"}`)
	names := strings.NewReplacer(string(player), "P", string(draw), "G")
	for edit, want := range map[string]string{
		`UPDATE wallets SET balance = 99999`:     `In wallets, player “P”: balance is 99999 in the views, and 20000 by the log.`,
		`UPDATE wallets SET balance = 20000.5`:   `balance is 20000.5 in the views`,
		`UPDATE draws SET white = '[1,1,1,1,1]'`: `id “G”: white is “[1,1,1,1,1]” in the views, and “[`,
		`UPDATE boards SET due_at = ''`:          `In boards, game “G”: due_at is “” in the views, and null by the log.`,
		`UPDATE cursor SET commit_no = 1000`:     `commit_no is 1000 in the views`,
		`DELETE FROM cursor`:                     `In cursor, only 1: the views lack this row`,
		`DELETE FROM events WHERE seq = 2`:       `In events, seq 2: the views lack this row`,
		`DELETE FROM ledger`:                     `the views lack this row, which the log gives (change 20000, balance 20000).`,
		`INSERT INTO rules VALUES ('a', 1)`:      `In rules, kind “a”, version 1: the views have a row that the log does not give`,
		`INSERT INTO rules VALUES (x'00', 1)`:    `In rules, kind “0x00”, version 1: the views have a row`,
		`DROP TABLE hands`:                       `In schema, type “table”, name “hands”: the views lack this row`,
		`DROP TRIGGER draws_corrected`:           `name “draws_corrected”: the views lack this row`,
		`ALTER TABLE acts ADD COLUMN more`:       `name “acts”: sql is “…`,

		`CREATE TRIGGER generous AFTER UPDATE ON wallets BEGIN SELECT 1; END`:                                           `type “trigger”, name “generous”: the views have a row`,
		`UPDATE events SET line = replace(line, '"server_seed":"', '"server_seed":"?') WHERE line LIKE '%server_seed%'`: `"server_seed":"?`,
		// The index then says that the game is live, and the table that it is over.
		`DROP INDEX games_live; CREATE INDEX games_live ON games (player); PRAGMA writable_schema = ON;
		 UPDATE sqlite_master SET sql = sql || ' WHERE over = 0' WHERE name = 'games_live'`: `wrong number of entries in index games_live`,
		`DROP INDEX games_by_kind; CREATE INDEX games_by_kind ON games (variant); PRAGMA writable_schema = ON;
		 UPDATE sqlite_master SET sql = replace(sql, 'variant', 'kind') WHERE name = 'games_by_kind'`: `In games, the views' file is damaged`,
	} {
		h.EditViews(edit)
		if got := compare(t, h); got.Total != 1 || !strings.Contains(names.Replace(got.Differences[0].String()), want) {
			t.Errorf("%s\ngives %v\nwant %s", edit, got.Differences, want)
		}
		h.RebuildWhileRunning()
		h.WantViewsEqualARebuild()
	}
	h.EditViews(`ANALYZE`)
	h.WantViewsEqualARebuild()
	wantNoScratch(t, h)
}

// busy plays at random in one game after another, among others who do the same. Refusals are part of that.
func busy(ctx context.Context, h *housetest.House, seed uint64, shared *atomic.Pointer[[]games.ID], contestID games.ID) {
	random, kinds, player := rand.New(rand.NewPCG(seed, 0)), h.Catalog.Startable(), house.NewPlayerID()
	_, _ = h.House.Join(ctx, player)
	play := func(game replay.Game, err error) {
		for i := 0; i < 8 && err == nil && !game.Over && len(game.Moves) > 0; i++ {
			game, err = h.House.Play(ctx, house.Move{Game: game.ID, Player: player, Move: game.Moves[random.IntN(max(len(game.Moves)-1, 1))]})
		}
		if err == nil && random.IntN(3) > 0 {
			_, _ = h.House.Play(ctx, house.Move{Game: game.ID, Player: player, Move: []byte(`{"type":"leave"}`)})
		}
	}
	play(h.Contests.Enter(ctx, contestID, house.Start{Player: player}))
	for ctx.Err() == nil {
		_, _ = h.House.Credit(ctx, player, 100_00, bySupport)
		play(h.House.Start(ctx, house.Start{Player: player, Kind: kinds[random.IntN(len(kinds))].About().Kind}))
		for _, id := range *shared.Load() {
			play(h.Reader.Game(ctx, id, replay.Viewer{Player: player}))
		}
	}
}

// playHoldem has a hand folded at a table for chips, and opens a tournament. Random play seldom brings two players to one table.
func playHoldem(h *housetest.House) {
	first, second := h.Join(), h.Join()
	table := h.Begin(first, holdem.Kind, "").ID
	h.Play(second, table, `{"type":"sit","client_seed":"`+fair.NewNonce()+`"}`)
	h.Wait(4 * time.Second)
	h.Play(first, table, `{"type":"fold"}`)
	h.Begin(first, holdem.Kind, `{"tournament":true}`)
}

func TestABusyHouseGetsNoFalseAlarm(t *testing.T) {
	t.Parallel()
	h := housetest.Start(t)
	h.Check(h.Grants.Change(t.Context(), bySupport.By, func(terms *event.Grants) { terms.Allowance = 1_00 }))
	season, err := h.Seasons.Open(t.Context(), "Spring", 0, bySupport)
	h.Check(err)
	plan := contests.Plan{Title: "Daily", Kind: "blackjack", ClosesIn: 3 * time.Minute, Season: season.ID, Prizes: []games.Cents{100_00}}
	opened, err := h.Contests.Open(t.Context(), plan, bySupport)
	h.Check(err)
	playHoldem(h)
	var shared atomic.Pointer[[]games.ID]
	shared.Store(new([]games.ID))
	ctx, stop := context.WithCancel(t.Context())
	var players sync.WaitGroup
	defer players.Wait()
	defer stop()
	for seed := range uint64(4) {
		players.Go(func() { busy(ctx, h, seed, &shared, opened.ID) })
	}
	for round := range 6 {
		draw, err := h.Draws.Open(ctx, "2005", time.Minute, bySupport)
		h.Check(err)
		raffle, err := h.Raffles.Open(ctx, raffles.Plan{Title: "Spring", Prizes: []string{"A mug"}, ClosesIn: time.Minute}, bySupport)
		h.Check(err)
		shared.Store(&[]games.ID{draw.ID, raffle.ID, h.Begin(h.Join(), blackjack.TableKind, "").ID})
		result := event.Result{Date: fmt.Sprintf("2024-01-0%d", 1+round/2), White: []int{1, 2, 3, 4, 5 + round}, Mega: 6}
		h.Check(h.Writer.Record(ctx, &event.Event{Type: event.Imported, By: bySupport.By, Reason: bySupport.Reason, Import: &event.Import{Lottery: "megamillions", Source: fmt.Sprint("file ", round), Draws: []event.Result{result}}}))
		if round%2 == 1 {
			h.Check(h.Writer.Record(ctx, &event.Event{Type: event.Corrected, By: bySupport.By, Reason: bySupport.Reason, Correction: &event.Correction{Lottery: "megamillions", Result: result}}))
			h.Views.StartRebuild()
		}
		before := h.Views.Head().Size()
		housetest.Await(t, "play goes on", func() bool { return h.Views.Head().Size() > before+150 })
		h.WantViewsEqualARebuild()
		h.Wait(time.Minute)
	}
	h.Check(h.Contests.Close(ctx, opened.ID))
	stop()
	players.Wait()
	housetest.Await(t, "the rebuild ends", func() bool { return !h.Views.LastRebuild().Running })
	for table, rows := range dump(t, h) {
		if len(rows) == 0 && !slices.Contains([]string{"requests", "runs", "seasons", "rulings", "seals", "restores"}, table) { // other tests fill these
			t.Errorf("nothing has been played that fills %s", table)
		}
	}
	h.WantViewsEqualARebuild()
}

// inSnapshot compares the views, and calls during while their snapshot is held: one event is played
// too late for the approach, and the scratch file reports that one from within the snapshot.
func inSnapshot(ctx context.Context, h *housetest.House, during func()) (projections.Comparison, error) {
	calls := 0
	return h.Views.CompareWithLog(ctx, func(int64) {
		switch calls++; calls {
		case 1, 2:
			h.Join()
			h.Sync()
		case 3:
			during()
		}
	})
}

func TestPlayGoesOnDuringTheSnapshot(t *testing.T) {
	t.Parallel()
	h := housetest.Start(t)
	playEveryGame(h)
	h.Sync()
	var at int64
	compared, err := inSnapshot(t.Context(), h, func() {
		at = h.Views.Head().Size()
		playEveryGame(h)
	})
	if err != nil || compared.Total != 0 || compared.Events != at || h.Views.Head().Size() <= at {
		t.Errorf("a snapshot at %d gives %+v, %v", at, compared, err)
	}
}

func TestASwapEndsTheSnapshotAndTheNewViewsAreCompared(t *testing.T) {
	t.Parallel()
	h := housetest.Start(t, housetest.IgnoringEdits)
	playEveryGame(h)
	h.EditViews(`UPDATE stats SET won = 77`)
	compared, err := inSnapshot(t.Context(), h, func() {
		h.Views.StartRebuild()
		housetest.Await(t, "the swap asks for the file", h.Views.SwapIsWaiting)
	})
	if err != nil || compared.Total != 0 || h.Views.Generation() != 1 {
		t.Errorf("got %+v, %v", compared, err)
	}
}

func TestAComparisonTakesTurnsAndStopsWithItsCaller(t *testing.T) {
	t.Parallel()
	h := housetest.Start(t)
	for h.Views.Head().Size() < 600 {
		playEveryGame(h)
	}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	ctx, meter := h.Limiter.For(ctx, "auditor")
	h.Check(meter.Begin())
	defer meter.End()
	h.Check(games.YieldAfter(ctx, 127<<10)) // all but the last of what a caller may spend without turns
	long := 0
	_, err := inSnapshot(ctx, h, func() {
		long = h.Limiter.LongJobs()
		stop()
	})
	if !errors.Is(err, context.Canceled) || long != 1 {
		t.Errorf("with %d long jobs, it ends in %v", long, err)
	}
	wantNoScratch(t, h)
	h.RebuildWhileRunning()
	h.WantViewsEqualARebuild()
}

func TestScratchFilesLeftByAKillAreRemoved(t *testing.T) {
	t.Parallel()
	h := housetest.Start(t)
	h.Stop()
	for _, suffix := range []string{".audit", ".new"} {
		h.Check(os.WriteFile(filepath.Join(h.DataDir, "views", projections.FileName+suffix), []byte("half a database"), 0o600))
	}
	h.Restart()
	wantNoScratch(t, h)
}
