// Package bench measures a temporary house on loopback. Every figure stands beside a reference
// taken in the same run, since on a shared machine only their ratio means much.
package bench

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"github.com/labstack/echo/v4"
	"github.com/nats-io/nats.go/jetstream"
	"github.com/samber/lo"

	"github.com/baize/baize/events"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/proof/audit"
	"github.com/baize/baize/internal/server"
	"github.com/baize/baize/internal/web/client"
)

// Figure is one measurement and its reference.
type Figure struct {
	Name      string  `json:"name"`
	Unit      string  `json:"unit"`
	Value     float64 `json:"value"`
	Against   string  `json:"against"`
	Reference float64 `json:"reference"`
	Ratio     float64 `json:"ratio"`
}

// Report is a run's figures.
type Report struct {
	Figures []Figure `json:"figures"`
	// LogBytes and ViewBytes are on disk, for each event.
	LogBytes  int64 `json:"log_bytes_an_event"`
	ViewBytes int64 `json:"view_bytes_an_event"`
}

func (r *Report) add(name, unit string, value float64, against string, reference float64) {
	r.Figures = append(r.Figures, Figure{name, unit, value, against, reference, value / max(reference, 1e-9)})
}

// Write prints the report for a terminal.
func (r Report) Write(w io.Writer) {
	number := func(n float64) string {
		if n >= 100 {
			return fmt.Sprintf("%.0f", n)
		}
		return fmt.Sprintf("%.3g", n)
	}
	for _, f := range r.Figures {
		fmt.Fprintf(w, "%-44s %8s %-4s %6.2f× %s (%s)\n", f.Name, number(f.Value), f.Unit, f.Ratio, f.Against, number(f.Reference))
	}
	fmt.Fprintf(w, "On disk, an event takes %d bytes in the log and %d in the views.\n", r.LogBytes, r.ViewBytes)
}

// Plan is how hard and how long to measure.
type Plan struct {
	Connections int
	// Each is the time given to each side of each figure.
	Each time.Duration
	// Doing is called as each stage begins.
	Doing func(stage string)
}

// rounds is how many times the two sides take turns, so that a noisy moment falls on both.
const rounds = 4

// Run measures a house that is being served at a URL, and that has nothing else to do.
func Run(ctx context.Context, b *server.Backend, server string, plan Plan) (r Report, err error) {
	players, err := Seat(ctx, adminClient(b.Keys, server), plan.Connections)
	if err != nil {
		return r, err
	}
	plan.Doing("warming up")
	warm, err := Play(ctx, players, server, after(plan.Each/rounds))
	if err != nil {
		return r, err
	}
	empty, stopEmpty, err := serveEmpty(ctx, warm.bytes/len(warm.waits))
	if err != nil {
		return r, err
	}
	defer stopEmpty()
	twins := lo.Map(players, func(p *Player, _ int) *Player { return &Player{http: p.http, token: p.token} })
	sideBySide := func(count int) (moves, nothing Sample, err error) {
		plan.Doing(fmt.Sprintf("playing on %d connections", count))
		for i := 0; i < rounds && err == nil; i++ {
			var round Sample
			if round, err = Play(ctx, players[:count], server, after(plan.Each/rounds)); err == nil {
				// The time that the views take to catch up counts as part of the moves.
				catchingUp := time.Now()
				err = b.Views.Sync(ctx)
				round.Elapsed += time.Since(catchingUp)
			}
			moves.add(round)
			if err == nil {
				round, err = Play(ctx, twins[:count], empty, after(plan.Each/rounds))
				nothing.add(round)
			}
		}
		return moves, nothing, err
	}
	moves, nothing, err := sideBySide(plan.Connections)
	if err != nil {
		return r, err
	}
	r.add(fmt.Sprintf("moves at %d connections", plan.Connections), "/s", moves.perSecond(), "an empty handler", nothing.perSecond())
	r.add("p99 of those moves", "ms", moves.MS(0.99), "the empty handler's", nothing.MS(0.99))
	alone, nothing, err := sideBySide(1)
	if err != nil {
		return r, err
	}
	flush, err := timeFlushes(ctx, b.Broker, plan.Each/rounds)
	if err != nil {
		return r, err
	}
	r.add("a lone client's median move", "ms", alone.MS(0.5), "a flushed publish and an empty request", flush.MS(0.5)+nothing.MS(0.5))
	return r, r.addReading(ctx, b, plan, moves.perSecond())
}

// addReading measures the two jobs that read the whole log: a rebuild and an audit.
func (r *Report) addReading(ctx context.Context, b *server.Backend, plan Plan, movesASecond float64) error {
	size := float64(b.Views.Head().Size())
	plan.Doing("rebuilding")
	began := time.Now()
	for state := b.Views.StartRebuild(); state.Running || state.Error != ""; state = b.Views.LastRebuild() {
		if state.Error != "" || !events.Pause(ctx, 5*time.Millisecond) {
			return errors.Join(errors.New("the rebuild did not finish: "+state.Error), ctx.Err())
		}
	}
	r.add("events in a rebuild", "/s", size/time.Since(began).Seconds(), "moves", movesASecond)
	r.weigh(b.DataDir, int64(size))

	plan.Doing("verifying")
	export, err := os.Create(filepath.Join(b.DataDir, "export.jsonl"))
	if err != nil {
		return err
	}
	defer func() { _ = export.Close() }() // the whole folder is about to go
	if err := b.Evidence.Export(ctx, export); err != nil {
		return err
	}
	began = time.Now()
	verdict, err := audit.Auditor{Catalog: b.Catalog}.Verify(ctx, io.NewSectionReader(export, 0, 1<<62))
	r.add("events in verify", "/s", size/time.Since(began).Seconds(), "moves", movesASecond)
	if err == nil && !verdict.OK {
		return errors.New("the benchmark's own log fails the audit: " + verdict.Checks[0].Detail)
	}
	return err
}

func (r *Report) weigh(dataDir string, size int64) {
	weight := func(folder string) (total int64) {
		_ = filepath.Walk(filepath.Join(dataDir, folder), func(_ string, info os.FileInfo, err error) error {
			if err == nil && !info.IsDir() { // a file may go while it is being weighed
				total += info.Size()
			}
			return nil
		})
		return total / size
	}
	r.LogBytes, r.ViewBytes = weight(filepath.Join("log", "jetstream", "$G", "streams", events.StreamName)), weight("views")
}

func adminClient(secrets *keys.Keys, server string) client.Client {
	return client.Client{Server: server, Token: secrets.Tokens.Issue(keys.Claims{Role: keys.Admin, Subject: "bench", Issued: time.Now()})}
}

// serveEmpty serves an Echo handler that only returns a game of the given size. Like a real one, it
// is mostly small fields that the client must read past.
func serveEmpty(ctx context.Context, size int) (url string, stop func(), err error) {
	answer := []byte(`{"id":"g_00000000000000000000","over":false,"moves":[{"type":"hit"},{"type":"stand"},{"type":"leave"}],"facts":[{}`)
	const fact = `,{"type":"card_shown","to":"player","card":"AS"}`
	answer = append(append(answer, bytes.Repeat([]byte(fact), max(size-len(answer), 0)/len(fact))...), "]}"...)
	answer = append(answer, bytes.Repeat([]byte(" "), max(size-len(answer), 0))...)
	e := echo.New()
	for _, path := range []string{"/api/v1/games", "/api/v1/games/:id/moves"} {
		e.POST(path, func(c echo.Context) error { return c.JSONBlob(http.StatusOK, answer) })
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return "", nil, err
	}
	server, served := &http.Server{Handler: e}, make(chan error)
	go func() { served <- server.Serve(listener) }()
	return "http://" + listener.Addr().String(), func() { _, _ = server.Close(), <-served }, nil
}

// timeFlushes publishes messages of an event's size, one at a time, to a stream beside the log.
func timeFlushes(ctx context.Context, js jetstream.JetStream, d time.Duration) (flushes Sample, err error) {
	_, err = js.CreateStream(ctx, jetstream.StreamConfig{Name: "BENCH", Subjects: []string{"bench"}})
	for done := after(d); err == nil && (len(flushes.waits) == 0 || !done()); {
		sent := time.Now()
		_, err = js.Publish(ctx, "bench", make([]byte, 500))
		flushes.waits = append(flushes.waits, time.Since(sent))
	}
	return flushes, err
}
