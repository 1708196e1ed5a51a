package main

import (
	"bufio"
	"context"
	"flag"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"text/tabwriter"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/baize/baize/internal/server"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/tools/bench"
	"github.com/baize/baize/internal/tools/demo"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/internal/web/client"
	"github.com/baize/baize/projections"
)

var smallLog = flag.Int64("events", 200_000, "the smaller of BenchmarkGrowth's two logs")

// BenchmarkGrowth measures a real server process on a log of every kind of game, and again on one
// ten times as long.
func BenchmarkGrowth(b *testing.B) {
	for b.Loop() {
		data := b.TempDir()
		var columns [][]measure
		for _, size := range []int64{*smallLog, 10 * *smallLog} {
			fill(b, data, size)
			columns = append(columns, measureServer(b, data))
		}
		printRatios(b, columns[0], columns[1])
	}
}

func printRatios(b *testing.B, small, large []measure) {
	out := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for i, m := range small {
		fmt.Fprintf(out, "%s\t%.4g\t%.4g\t%.2f×\n", m.name, m.value, large[i].value, large[i].value/m.value)
	}
	must(b, out.Flush())
}

// fill has bots play until the log has so many events. Each bot plays every game once.
func fill(b *testing.B, data string, size int64) {
	defer syscall.Sync() // so that the disk is not still busy with this while the server is measured
	h := ht.Start(b, func(c *server.Config) { c.DataDir, c.Now = data, time.Now })
	defer h.Stop()
	var bots errgroup.Group
	bots.SetLimit(256)
	for h.Views.Head().Size()+256*100 < size && !b.Failed() {
		bots.Go(func() error {
			bot := &demo.Bot{Backend: h.Backend}
			err := bot.Join(b.Context(), "bot")
			for _, kind := range h.Catalog.Startable() {
				if err == nil {
					err = bot.Play(b.Context(), kind)
				}
			}
			return err
		})
	}
	must(b, bots.Wait())
	h.Sync()
}

type measure struct {
	name  string
	value float64
}

func medianMS(count int, do func(i int)) float64 {
	times := make([]time.Duration, count)
	for i := range times {
		began := time.Now()
		do(i)
		times[i] = time.Since(began)
	}
	return median(times)
}

// median is in milliseconds.
func median(times []time.Duration) float64 {
	slices.Sort(times)
	return times[len(times)/2].Seconds() * 1000
}

func gauge(server *process, name string) float64 {
	value, _ := strconv.ParseFloat(regexp.MustCompile(`(?m)^` + name + ` (\S+)`).FindStringSubmatch(server.site.Get("/metrics").Body)[1], 64)
	return value
}

func measureServer(b *testing.B, data string) (all []measure) {
	add := func(name string, value float64) { all = append(all, measure{name, value}) }
	var server *process
	var starts []float64
	for i := range 3 {
		if i > 0 {
			must(b, server.signal(syscall.SIGTERM))
		}
		starts = append(starts, medianMS(1, func(int) { server = startServer(b, data) }))
	}
	size := gauge(server, "baize_projected_events")
	add("events", size)
	add("restart, ms", slices.Sorted(slices.Values(starts))[1])

	export := filepath.Join(b.TempDir(), "export")
	command := func(to string, args ...string) {
		out, err := os.Create(to)
		must(b, err)
		defer out.Close()
		if run(b.Context(), args, out, b.Output()) != exitFine {
			b.Errorf("baize %v failed", args)
		}
	}
	remote := []string{"--server", server.url, "--data", data}
	exporting := func() { command(export, append([]string{"export"}, remote...)...) }
	rebuilding := func() { command(os.DevNull, append([]string{"rebuild"}, remote...)...) }
	exporting() // which outlasts the server's own reading of the log at start-up
	add("export, µs an event", medianMS(1, func(int) { exporting() })*1000/size)
	add("verify, µs an event", medianMS(1, func(int) { command(os.DevNull, "verify", export) })*1000/size)

	token, _ := baize(b, exitFine, "token", "--role", "admin", "--name", "bench", "--data", data)
	boss := ht.Caller{T: b, URL: server.api.URL, Token: strings.TrimSpace(token)}
	old := ht.As[web.List[projections.GameSummary]](boss.Get("/admin/games?kind=klondike&limit=200&cursor=100000")).Items
	add("a cold game's replay, ms", medianMS(len(old), func(i int) { boss.Get("/games/" + string(old[i].ID) + "/replay?limit=1000").Want(200) }))
	player := string(old[0].Player)
	for _, path := range []string{
		"/admin/games", "/admin/games?kind=lotto&result=lost", "/admin/games?over=true&to=" + old[0].StartedAt, "/admin/games?result=voided",
		"/admin/games?player=" + player, "/admin/players/" + player + "/ledger", "/admin/overview", "/leaderboards/klondike", "/draws",
	} {
		name := regexp.MustCompile(`p_\w+|\d{4}-.*`).ReplaceAllString(path, "…")
		add(name+", ms", medianMS(101, func(int) { boss.Get(path).Want(200) }))
	}

	players, err := bench.Seat(b.Context(), client.Client{Server: server.url, Token: boss.Token}, 64)
	must(b, err)
	during := func(count int, work func()) bench.Sample {
		working, done := context.WithCancel(b.Context())
		go func() { defer done(); work() }()
		sample, err := bench.Play(b.Context(), players[:count], server.url, func() bool { return working.Err() != nil })
		must(b, err)
		return sample
	}
	aWhile := func() { <-time.After(2 * time.Second) }
	alone, crowd := during(1, aWhile), during(64, aWhile)
	add("a lone move, ms", alone.MS(0.5))
	add("a move among 64, ms", crowd.MS(0.5))
	add("resident memory, MB", gauge(server, "process_resident_memory_bytes")/1e6)
	for i, work := range []func(){exporting, rebuilding} {
		size := gauge(server, "baize_projected_events")
		moves, name := during(1, work), []string{"an export", "a rebuild"}[i]
		add("slowest move during "+name+", ms", moves.MS(1))
		add(name+" during play, µs an event", moves.Elapsed.Seconds()*1e6/size)
	}
	must(b, server.signal(syscall.SIGTERM))
	return all
}

// BenchmarkFiveThousandStreams times a move on its way to 5,000 open streams.
func BenchmarkFiveThousandStreams(b *testing.B) {
	server := startServer(b, b.TempDir())
	player := server.api.Join()
	game := "/games/" + ht.As[struct{ ID string }](player.Post("/games", `{"kind":"deal_tracker"}`)).ID
	streams := make([]*bufio.Reader, 5000)
	for i := range streams {
		streams[i] = openStream(b, server, game, player.Token)
	}
	await := func(version int) {
		for _, stream := range streams {
			awaitFrame(b, stream, version)
		}
	}
	await(1)
	for version := 2; b.Loop(); version++ {
		player.Post(game+"/moves", `{"type":"toggle","cents":1}`).Want(200)
		await(version)
	}
	b.ReportMetric(gauge(server, "process_resident_memory_bytes")/1e6, "server-MB")
}

func openStream(b *testing.B, server *process, game, token string) *bufio.Reader {
	conn, err := net.Dial("tcp", strings.TrimPrefix(server.url, "http://"))
	must(b, err)
	b.Cleanup(func() { conn.Close() })
	_, err = io.WriteString(conn, "GET "+web.Prefix+game+"/events HTTP/1.0\r\nAuthorization: Bearer "+token+"\r\n\r\n")
	must(b, err)
	return bufio.NewReader(conn)
}

func awaitFrame(b testing.TB, stream *bufio.Reader, version int) {
	for line := ""; line != fmt.Sprintf("id: %d\n", version); {
		var err error
		line, err = stream.ReadString('\n')
		must(b, err)
	}
}
