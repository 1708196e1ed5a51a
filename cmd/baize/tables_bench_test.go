package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"net/http"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/baize/baize/events"
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/blackjack"
	"github.com/baize/baize/games/holdem"
	"github.com/baize/baize/internal/fair"
	"github.com/baize/baize/internal/replay"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/web"
)

// Memory grows until the caches are full, which takes several shoes at each table.
var (
	tablesTime  = flag.Duration("tables-time", 6*time.Minute, "how long the benchmarks of tables play")
	meanThought = flag.Duration("tables-thought", 400*time.Millisecond, "the mean time between two moves at one table")
)

// benchRoom is a number of like tables, at which a game's own bot chooses every move.
type benchRoom struct {
	kind          games.Kind
	options       string
	tables, seats int
	// seeded has each move carry a client seed, as the game's page does.
	seeded bool
}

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
		if err == nil && seats[i].latest.Version != seats[0].latest.Version {
			err = fmt.Errorf("seat %d is not at the version of the first", i+1)
		}
	}
	return last, err
}

// tableWaits has, for each move, its player's wait for the answer and the last seat's for the frame.
type tableWaits struct {
	benchRoom
	hands     atomic.Int64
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
	for !seats[0].latest.Over && events.Pause(ctx, rand.N(2**meanThought)) {
		if err := w.playMove(table, seats); err != nil {
			return err
		}
		w.hands.Add(int64(bytes.Count(seats[0].latest.Facts, []byte(`"hand_ended"`))))
	}
	return nil
}

// playMove times the move of the first seat that has one. If none has, it waits for the house's.
func (w *tableWaits) playMove(table string, seats []*benchSeat) error {
	for _, seat := range seats {
		move, hasChoice := w.kind.BotMove(seat.latest.View, seat.latest.Yours.Moves)
		if !hasChoice {
			continue
		}
		if w.seeded {
			move = fmt.Appendf(nil, `{"client_seed":%q,%s`, fair.NewNonce(), move[1:])
		}
		sent := time.Now()
		reply, err := seat.Try(http.MethodPost, table+"/moves", string(move))
		own := time.Since(sent)
		if err != nil || reply.Status != http.StatusOK {
			return errors.Join(fmt.Errorf("%s gives %s", move, reply.Body), err)
		}
		last, err := awaitSeats(seats)
		for version := ht.As[struct{ Version int }](reply).Version; err == nil && seat.latest.Version < version; {
			last, err = awaitSeats(seats) // a move of the house came first
		}
		w.mu.Lock()
		defer w.mu.Unlock()
		w.own, w.last = append(w.own, own), append(w.last, last.Sub(sent))
		return err
	}
	_, err := awaitSeats(seats)
	return err
}

// BenchmarkTables plays Blackjack at many tables at once.
func BenchmarkTables(b *testing.B) {
	for b.Loop() {
		benchRoom{kind: games.KindOf(blackjack.TableRules{}), options: `{"turn_seconds":120}`, tables: 500, seats: 5}.play(b)
	}
}

// BenchmarkHoldem has limits: 2 for last-seat-ratio, 500 for peak-MB and 20,000 for log-bytes/hand. Its stacks are so deep that few are lost.
func BenchmarkHoldem(b *testing.B) {
	const options = `{"turn_seconds":120,"pause_seconds":0,"big_blind":2,"buy_in":20000}`
	for b.Loop() {
		hands, logBytes := benchRoom{kind: games.KindOf(holdem.Rules{}), options: options, tables: 200, seats: 6, seeded: true}.play(b)
		b.ReportMetric(float64(hands), "hands")
		b.ReportMetric(float64(logBytes)/float64(hands), "log-bytes/hand")
	}
}

// seat fills a server's tables, and gives each one's seats by its path.
func (r benchRoom) seat(server *process) map[string][]*benchSeat {
	tables := map[string][]*benchSeat{}
	for range r.tables {
		var table string
		var seats []*benchSeat
		for range r.seats {
			seat := &benchSeat{Caller: server.api.Join()}
			if seats = append(seats, seat); table == "" {
				table = "/games/" + ht.As[identified](seat.Post("/games", fmt.Sprintf(`{"kind":%q,"options":%s}`, r.kind.About().Kind, r.options))).ID
			} else {
				seat.Post(table+"/moves", `{"type":"sit","client_seed":"bench"}`).Want(200)
			}
		}
		tables[table] = seats
	}
	return tables
}

// play has every seat's stream open. Its ratios are of the time until the last seat has a move to the mover's own wait.
// It gives the hands that ended, and how far the log's files grew.
func (r benchRoom) play(b *testing.B) (hands, logBytes int64) {
	data := filepath.Join(b.TempDir(), "data")
	server := startServer(b, data, "--beacon", "off")
	defer server.kill()
	server.api.Client = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: r.tables * r.seats, IdleConnTimeout: web.IdleWait / 2}}
	tables := r.seat(server)
	ht.Await(b, "the house has made its first moves", func() bool {
		before := gauge(server, "baize_projected_events")
		events.Pause(b.Context(), time.Second)
		return gauge(server, "baize_projected_events") == before
	})
	waits := tableWaits{benchRoom: r}
	cpuBefore, bytesBefore := gauge(server, "process_cpu_seconds_total"), folderBytes(b, filepath.Join(data, "log"))
	ctx, stop := context.WithTimeout(b.Context(), *tablesTime)
	defer stop()
	var playing errgroup.Group
	for table, seats := range tables {
		playing.Go(func() error { return waits.playOn(ctx, table, seats) })
	}
	must(b, playing.Wait())

	slices.Sort(waits.own)
	slices.Sort(waits.last)
	moves := len(waits.own)
	b.ReportMetric(float64(moves)/tablesTime.Seconds(), "moves/s")
	b.ReportMetric((gauge(server, "process_cpu_seconds_total")-cpuBefore)*1e6/float64(moves), "cpu-µs/move")
	b.ReportMetric(median(waits.own), "own-ms")
	b.ReportMetric(median(waits.last), "last-seat-ms")
	b.ReportMetric(median(waits.last)/median(waits.own), "last-seat-ratio")
	b.ReportMetric(float64(waits.last[moves*99/100])/float64(waits.own[moves*99/100]), "p99-ratio")
	b.ReportMetric(peakMB(b, server), "peak-MB")
	return waits.hands.Load(), folderBytes(b, filepath.Join(data, "log")) - bytesBefore
}

func folderBytes(t testing.TB, folder string) (sum int64) {
	must(t, filepath.Walk(folder, func(_ string, file fs.FileInfo, err error) error {
		if err == nil && !file.IsDir() {
			sum += file.Size()
		}
		return err
	}))
	return sum
}
