package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/baize/baize/events"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/tools/bench"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/internal/web/client"
)

// flood is one caller who sends a long request as often as the default limits allow: 190 at once,
// and then 95 a second.
type flood struct {
	name, token string
	// request gives the nth request's method and path, and its body.
	request func(n int) (line, body string)
	// unread leaves the answers in their sockets, and hangUp closes each one soon after it is sent.
	unread, hangUp bool
	// most, if set, is how many requests there are.
	most int
}

const floodTime = 6 * time.Second

func (l largest) floods() []flood {
	get := func(path string) func(int) (string, string) {
		return func(int) (string, string) { return "GET " + path, "" }
	}
	post := func(path, body string) func(int) (string, string) {
		return func(int) (string, string) { return "POST " + path, body }
	}
	upload := func(name string, file func() []byte) flood {
		return flood{name: name, token: l.admin, most: 4, request: post("/admin/imports", string(file()))}
	}
	return []flood{
		{name: "tracker-pages-unread", request: get(l.tracker + "/replay?limit=1000&from=100"), unread: true},
		{name: "lotto-pages", request: get(l.lotto + "/replay?limit=1000&from=90")},
		{name: "lotto-refused-buys", token: l.owner, request: post(l.liveLotto+"/moves", buyOne)},
		{name: "lotto-views", token: l.owner, request: get(l.liveLotto)},
		{name: "lotto-streams-unread", token: l.owner, request: get(l.liveLotto + "/events"), unread: true},
		{name: "draw-late-frames", request: func(n int) (string, string) {
			return "GET " + l.bigDraw + "/replay?limit=1&from=" + strconv.Itoa(bigDrawEvents-97*n%bigDrawEvents), ""
		}},
		{name: "draw-proofs", request: get(l.bigDraw + "/proof")},
		{name: "draw-proofs-hung-up", request: get(l.bigDraw + "/proof"), hangUp: true},
		{name: "draw-audits", token: l.owner, request: func(n int) (string, string) {
			if n%10 == 0 { // so that no verdict can be used again
				return "POST " + l.bigDraw + "/moves", buyOne
			}
			return "GET " + l.bigDraw + "/audit", ""
		}},
		{name: "draw-statistics", request: func(n int) (string, string) {
			return "GET /draws/stats?lottery=megamillions&from=" + time.Date(2003, 1, n, 0, 0, 0, 0, time.UTC).Format(time.DateOnly), ""
		}},
		{name: "klondike-reviews", request: get(l.klondike + "/review")},
		{name: "winnable-deals", token: l.owner, request: post("/games", `{"kind":"klondike","practice":{"winnable":true}}`)},
		{name: "exports", token: l.admin, request: get("/admin/log")},
		upload("shared-string-workbook", sharedStringWorkbook), upload("rich-cell-workbook", richCellWorkbook), upload("large-json", manyKeysJSON),
	}
}

// BenchmarkFloods has four players make 80 moves a second each, with nothing else going on and then
// during each flood. It gives the server's peak memory, and the p99 of those moves against the quiet one.
func BenchmarkFloods(b *testing.B) {
	l := makeLargest(b)
	for _, f := range l.floods() {
		b.Run(f.name, func(b *testing.B) {
			server := startServer(b, l.data, "--rate-limit", "100")
			players, err := bench.Seat(b.Context(), client.Client{Server: server.url, Token: l.admin}, 4)
			must(b, err)
			play := func(d time.Duration) bench.Sample {
				end := time.Now().Add(d)
				sample, err := bench.Play(b.Context(), players, server.url, func() bool { return (<-time.After(12 * time.Millisecond)).After(end) })
				must(b, err)
				return sample
			}
			play(time.Second) // while the server reads its log through
			for b.Loop() {
				quiet := play(floodTime / 2)
				ctx, stop := context.WithCancel(b.Context())
				answered := make(chan int64)
				go func() { answered <- f.run(ctx, server) }()
				flooded := play(floodTime)
				stop()
				b.ReportMetric(float64(<-answered), "answered")
				b.ReportMetric(quiet.MS(0.99), "quiet-p99-ms")
				b.ReportMetric(flooded.MS(0.99)/quiet.MS(0.99), "p99-ratio")
				b.ReportMetric(peakMB(b, server), "peak-MB")
			}
			must(b, server.signal(syscall.SIGTERM))
		})
	}
}

// run sends requests until ctx ends, and counts those that were answered in full with less than 429.
func (f flood) run(ctx context.Context, server *process) int64 {
	var sending sync.WaitGroup
	var answered atomic.Int64
	for n := 0; (f.most == 0 || n < f.most) && (n < 190 || events.Pause(ctx, time.Second/95)); n++ {
		sending.Go(func() {
			if f.send(ctx, server, n) {
				answered.Add(1)
			}
		})
	}
	sending.Wait()
	return answered.Load()
}

func (f flood) send(ctx context.Context, server *process, n int) bool {
	// A small buffer stands for a real network, where the kernel does not take a whole answer.
	dialer := net.Dialer{Control: func(_, _ string, raw syscall.RawConn) error {
		return raw.Control(func(fd uintptr) {
			if f.unread {
				_ = syscall.SetsockoptInt(int(fd), syscall.SOL_SOCKET, syscall.SO_RCVBUF, 4096)
				_ = syscall.SetsockoptInt(int(fd), syscall.IPPROTO_TCP, syscall.TCP_MAXSEG, 1400)
			}
		})
	}}
	conn, err := dialer.DialContext(ctx, "tcp", strings.TrimPrefix(server.url, "http://"))
	if err != nil {
		return false
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { conn.Close() })()
	line, body := f.request(n)
	head := fmt.Sprintf("%s HTTP/1.1\r\nHost: baize\r\nContent-Length: %d\r\n", strings.Replace(line, " ", " "+web.Prefix, 1), len(body))
	if f.token != "" {
		head += "Authorization: Bearer " + f.token + "\r\n"
	}
	// In one piece, a large body would be copied whole, and stop this process's players too.
	pieces := io.LimitReader(strings.NewReader(body), int64(len(body)))
	_, _ = io.Copy(conn, io.MultiReader(strings.NewReader(head+"\r\n"), pieces)) // a refusal may come first
	switch {
	case f.unread:
		<-ctx.Done()
		return false
	case f.hangUp:
		events.Pause(ctx, 20*time.Millisecond)
		return false
	}
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	if err != nil {
		return false
	}
	defer response.Body.Close()
	_, err = io.Copy(io.Discard, response.Body)
	return err == nil && response.StatusCode < http.StatusTooManyRequests
}

func peakMB(b *testing.B, server *process) float64 {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", server.Process.Pid))
	must(b, err)
	kB, err := strconv.ParseFloat(string(regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(status)[1]), 64)
	must(b, err)
	return kB * 1024 / 1e6
}

// BenchmarkWatcher times a move from its sending until a watcher has it, against its player's own wait.
func BenchmarkWatcher(b *testing.B) {
	server := startServer(b, b.TempDir())
	player := server.api.Join()
	for b.Loop() {
		game := "/games/" + ht.As[struct{ ID string }](player.Post("/games", `{"kind":"deal_tracker"}`)).ID
		stream, heard := openStream(b, server, game, player.Token), make(chan time.Time, 1)
		awaitFrame(b, stream, 1)
		var own, watchers []time.Duration
		for version := 2; version < 2000; version++ {
			go func() {
				awaitFrame(b, stream, version)
				heard <- time.Now()
			}()
			sent := time.Now()
			player.Post(game+"/moves", `{"type":"toggle","cents":1}`).Want(200)
			own = append(own, time.Since(sent))
			watchers = append(watchers, (<-heard).Sub(sent))
		}
		b.ReportMetric(median(own), "own-ms")
		b.ReportMetric(median(watchers)/median(own), "watcher-ratio")
	}
}
