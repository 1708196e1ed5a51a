package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"sync"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/baize/baize/events"
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/blackjack"
	"github.com/baize/baize/internal/replay"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/web"
)

// Memory grows until the caches are full, which takes several shoes at each table.
var (
	tablesTime  = flag.Duration("tables-time", 6*time.Minute, "how long BenchmarkTables plays")
	meanThought = flag.Duration("tables-thought", 400*time.Millisecond, "the mean time between two moves at one table")
)

const benchTables, benchSeats = 500, 5

// benchSeat is a player with a stream open. latest is the last frame that they have.
type benchSeat struct {
	ht.Caller
	frames chan heardFrame
	latest replay.Frame
}

type heardFrame struct {
	text []byte
	at   time.Time
}

// follow closes frames when the stream ends, for whatever cause.
func (s *benchSeat) follow(ctx context.Context, table string) {
	defer close(s.frames)
	request, _ := http.NewRequestWithContext(ctx, http.MethodGet, s.URL+table+"/events", nil)
	request.Header.Set("Authorization", "Bearer "+s.Token)
	response, err := s.Client.Do(request)
	if err != nil {
		return
	}
	defer response.Body.Close()
	for lines := bufio.NewScanner(response.Body); lines.Scan(); {
		if text, isData := bytes.CutPrefix(lines.Bytes(), []byte("data: ")); isData {
			s.frames <- heardFrame{bytes.Clone(text), time.Now()}
		}
	}
}

// awaitSeats gives the time at which the last seat had its next frame. It decodes them only after that.
func awaitSeats(seats []*benchSeat) (last time.Time, err error) {
	heard := make([]heardFrame, len(seats))
	for i, seat := range seats {
		frame, isOpen := <-seat.frames
		if !isOpen {
			return last, fmt.Errorf("the stream of seat %d ended", i+1)
		}
		if heard[i] = frame; frame.at.After(last) {
			last = frame.at
		}
	}
	for i := 0; i < len(seats) && err == nil; i++ {
		seats[i].latest = replay.Frame{}
		err = json.Unmarshal(heard[i].text, &seats[i].latest)
	}
	return last, err
}

// tableWaits has, for each move, its player's wait for the answer and the last seat's for the frame.
type tableWaits struct {
	mu        sync.Mutex
	own, last []time.Duration
}

// playOn plays a table's shoes, one after another, until ctx ends.
func (w *tableWaits) playOn(ctx context.Context, table string, seats []*benchSeat) error {
	for {
		if err := w.playShoe(ctx, table, seats); err != nil || ctx.Err() != nil {
			return err
		}
		finished := table
		for _, seat := range seats {
			reply, err := seat.Try(http.MethodPost, finished+"/next", `{"client_seed":"bench"}`)
			if err != nil || reply.Status != http.StatusOK {
				return errors.Join(fmt.Errorf("the next table: %s", reply.Body), err)
			}
			table = "/games/" + string(ht.As[replay.Game](reply).ID)
		}
	}
}

func (w *tableWaits) playShoe(ctx context.Context, table string, seats []*benchSeat) error {
	var streams sync.WaitGroup
	following, hangUp := context.WithCancel(context.WithoutCancel(ctx))
	defer streams.Wait()
	defer hangUp()
	for _, seat := range seats {
		seat.frames = make(chan heardFrame, 16)
		streams.Go(func() { seat.follow(following, table) })
	}
	if _, err := awaitSeats(seats); err != nil {
		return err
	}
	kind := games.KindOf(blackjack.TableRules{})
	for !seats[0].latest.Over && events.Pause(ctx, rand.N(2**meanThought)) {
		for _, seat := range seats {
			move, hasChoice := kind.BotMove(seat.latest.View, seat.latest.Yours.Moves)
			if !hasChoice {
				continue
			}
			sent := time.Now()
			reply, err := seat.Try(http.MethodPost, table+"/moves", string(move))
			own := time.Since(sent)
			if err != nil || reply.Status != http.StatusOK {
				return errors.Join(fmt.Errorf("%s gives %s", move, reply.Body), err)
			}
			last, err := awaitSeats(seats)
			if err != nil {
				return err
			}
			w.mu.Lock()
			w.own, w.last = append(w.own, own), append(w.last, last.Sub(sent))
			w.mu.Unlock()
			break
		}
	}
	return nil
}

// BenchmarkTables plays at many tables at once, with every seat's stream open. Its ratios are of the
// time until the last seat has a move to the mover's own wait.
func BenchmarkTables(b *testing.B) {
	for b.Loop() {
		server := startServer(b, b.TempDir())
		server.api.Client = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: benchTables * benchSeats, IdleConnTimeout: web.IdleWait / 2}}
		var playing errgroup.Group
		tables := map[string][]*benchSeat{}
		for range benchTables {
			var table string
			var seats []*benchSeat
			for range benchSeats {
				seat := &benchSeat{Caller: server.api.Join()}
				if seats = append(seats, seat); table == "" {
					table = "/games/" + string(ht.As[replay.Game](seat.Post("/games", `{"kind":"blackjack_table","options":{"turn_seconds":120}}`)).ID)
				} else {
					seat.Post(table+"/moves", `{"type":"sit","client_seed":"bench"}`).Want(200)
				}
			}
			tables[table] = seats
		}
		var waits tableWaits
		before := gauge(server, "process_cpu_seconds_total")
		ctx, stop := context.WithTimeout(b.Context(), *tablesTime)
		for table, seats := range tables {
			playing.Go(func() error { return waits.playOn(ctx, table, seats) })
		}
		err := playing.Wait()
		stop()
		must(b, err)

		slices.Sort(waits.own)
		slices.Sort(waits.last)
		moves := len(waits.own)
		b.ReportMetric(float64(moves)/tablesTime.Seconds(), "moves/s")
		b.ReportMetric((gauge(server, "process_cpu_seconds_total")-before)*1e6/float64(moves), "cpu-µs/move")
		b.ReportMetric(median(waits.own), "own-ms")
		b.ReportMetric(median(waits.last)/median(waits.own), "last-seat-ratio")
		b.ReportMetric(float64(waits.last[moves*99/100])/float64(waits.own[moves*99/100]), "p99-ratio")
		b.ReportMetric(peakMB(b, server), "peak-MB")
		server.kill()
	}
}
