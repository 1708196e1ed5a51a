package main

import (
	"encoding/json"
	"strconv"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/lottery/results"
	"github.com/baize/baize/internal/server"
	ht "github.com/baize/baize/internal/server/housetest"
)

// largest is a data folder with the games that cost the most to read.
type largest struct {
	data string
	// owner played the tracker, Klondike and private lottos, and admin is staff. Both are tokens.
	owner, admin string
	// These are paths. Only liveLotto and the two draws are still being played.
	tracker, klondike, lotto, liveLotto, smallDraw, bigDraw string
}

const (
	bigDrawEvents = 66_000
	buyOne        = `{"type":"buy","quick_picks":1}`
)

func makeLargest(b *testing.B) largest {
	defer syscall.Sync() // so that the disk is not still busy with this while a server is measured
	l := largest{data: b.TempDir()}
	h := ht.Start(b, func(c *server.Config) { c.DataDir, c.Now, c.Idle = l.data, time.Now, 24*time.Hour })
	defer h.Stop()
	owner, staff := h.Join(), house.Act{By: event.Staff("bench"), Reason: "a benchmark"}
	l.owner = h.Keys.Tokens.Issue(keys.Claims{Role: keys.Player, Subject: string(owner), Issued: h.Now()})
	l.admin = h.Keys.Tokens.Issue(keys.Claims{Role: keys.Admin, Subject: "bench", Issued: h.Now()})
	_, err := h.House.Credit(b.Context(), owner, 100_000_00, staff)
	h.Check(err)

	play := func(id games.ID, players []games.PlayerID, move string, times int) string {
		var moving errgroup.Group
		moving.SetLimit(256)
		for i := range times {
			moving.Go(func() error {
				_, err := h.House.Play(b.Context(), house.Move{Game: id, Player: players[i%len(players)], Move: json.RawMessage(move)})
				return err
			})
		}
		h.Check(moving.Wait())
		return "/games/" + string(id)
	}
	alone, leave := []games.PlayerID{owner}, string(event.LeaveMove)
	id := h.Begin(owner, "deal_tracker", "").ID
	play(id, alone, `{"type":"record_offer","cents":123456}`, 100)
	play(id, alone, `{"type":"toggle","cents":1}`, 1000)
	l.tracker = play(id, alone, leave, 1)
	id = h.Begin(owner, "klondike", "").ID
	play(id, alone, `{"type":"draw"}`, event.MaxGameEvents-3)
	l.klondike = play(id, alone, leave, 1)
	for _, path := range []*string{&l.liveLotto, &l.lotto} {
		id = h.Begin(owner, "lotto", "").ID
		*path = play(id, alone, `{"type":"buy","quick_picks":100}`, 100)
	}
	play(id, alone, leave, 1)

	crowd := make([]games.PlayerID, 1000)
	for i := range crowd {
		crowd[i] = h.Join()
	}
	for path, size := range map[*string]int{&l.smallDraw: bigDrawEvents / 10, &l.bigDraw: bigDrawEvents} {
		draw, err := h.Draws.Open(b.Context(), "2005", 24*time.Hour, staff)
		h.Check(err)
		*path = play(draw.ID, crowd, buyOne, size)
	}

	lottery, _ := results.BuiltIn().Named("megamillions")
	file := results.File{Name: "made up", Lottery: lottery}
	for day := time.Date(2003, 1, 1, 0, 0, 0, 0, time.UTC); day.Year() < 2025; day = day.AddDate(0, 0, 1) {
		n := len(file.Draws)
		file.Draws = append(file.Draws, results.Draw{Date: results.DateOf(day), White: []int{1 + n%7, 8 + n%9, 17 + n%11, 28 + n%10, 38 + n%13}, Specials: []int{1 + n%15}})
	}
	_, err = h.Lottery.Import(b.Context(), file, staff, false)
	h.Check(err)
	h.Sync()
	return l
}

// BenchmarkLongGame reads a public draw, and one with ten times its events. Each kind of read is
// timed when it is the first thing that a server is asked, and then again.
func BenchmarkLongGame(b *testing.B) {
	l := makeLargest(b)
	for b.Loop() {
		var columns [2][]measure
		for i, draw := range []string{l.smallDraw, l.bigDraw} {
			var server *process
			compare := func(name string, read func(n int)) {
				server = startServer(b, l.data)
				server.api.Token = l.owner
				columns[i] = append(columns[i], measure{name + ", after a restart, ms", medianMS(1, read)}, measure{name + ", ms", medianMS(201, read)})
				must(b, server.signal(syscall.SIGTERM))
			}
			compare("a late frame", func(n int) {
				server.api.Get(draw + "/replay?limit=1&from=" + strconv.Itoa([]int{bigDrawEvents / 10, bigDrawEvents}[i]-7*n)).Want(200)
			})
			compare("a retry", func(int) { server.api.Post(draw+"/moves", buyOne, "Idempotency-Key", "again").Want(200) })
			compare("an audit", func(int) { server.api.Get(draw + "/audit").Want(200) })
		}
		printRatios(b, columns[0], columns[1])
	}
}
