//go:build unix

package api_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/baize/baize/internal/replay"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/web"
)

// BenchmarkMoveWithOwnStream gives the processor time of a move, the client's included, without and with each player's stream
// open. The two take turns. Each of 200 players moves once and waits for the views, so every move makes an event, which is the worst case.
func BenchmarkMoveWithOwnStream(b *testing.B) {
	h := ht.Start(b)
	server := httptest.NewServer(siteOf(h, web.Policy{}))
	b.Cleanup(server.Close)
	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 400}}
	var sides [2]struct {
		moves []func()
		used  time.Duration
	}
	for i := range 400 {
		player := ht.Caller{T: b, URL: server.URL + web.Prefix, Client: client}.Join()
		game := ht.As[replay.Game](player.Post("/games", `{"kind":"deal_tracker"}`)).ID
		sides[i%2].moves = append(sides[i%2].moves, func() { player.Post("/games/"+string(game)+"/moves", `{"type":"toggle","cents":1}`).Want(200) })
		if i%2 == 1 {
			request, _ := http.NewRequestWithContext(b.Context(), http.MethodGet, player.URL+"/me/events", nil)
			request.Header.Set("Authorization", "Bearer "+player.Token)
			response, err := client.Do(request) //nolint:bodyclose // the goroutine closes it
			h.Check(err)
			go func() {
				defer response.Body.Close()
				_, _ = io.Copy(io.Discard, response.Body)
			}()
		}
	}
	used := func() time.Duration {
		var usage syscall.Rusage
		h.Check(syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	for b.Loop() {
		for i := range sides {
			before := used()
			var moving sync.WaitGroup
			for _, move := range sides[i].moves {
				moving.Go(move)
			}
			moving.Wait()
			h.Sync()
			time.Sleep(50 * time.Millisecond) // for the streams to write
			sides[i].used += used() - before
		}
	}
	b.ReportMetric(float64(sides[0].used.Microseconds())/float64(200*b.N), "µs/move")
	b.ReportMetric(float64(sides[1].used.Microseconds())/float64(200*b.N), "µs/move-with-stream")
}
