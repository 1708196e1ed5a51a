package main

import (
	"flag"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/baize/baize/internal/tools/bench"
	"github.com/baize/baize/internal/web/client"
)

var otherBuild = flag.String("against", "", "another build of baize, for BenchmarkProcessorTime")

// BenchmarkProcessorTime gives the server's processor time for a Blackjack move at 64 connections,
// the views' work included, against another build's. The two take turns.
func BenchmarkProcessorTime(b *testing.B) {
	if *otherBuild == "" {
		b.Skip("name another build with -against")
	}
	type side struct {
		server         *process
		players        []*bench.Player
		seconds, moves float64
	}
	// The test binary would not do for our side: it also samples its allocations.
	ownBuild := filepath.Join(b.TempDir(), "baize")
	must(b, exec.Command("go", "build", "-o", ownBuild, ".").Run())
	var sides []*side
	for _, program := range []string{ownBuild, *otherBuild} {
		data := b.TempDir()
		server := startProgram(b, program, data, "--rate-limit", "60000", "--join-limit", "0")
		token, _ := baize(b, exitFine, "token", "--role", "admin", "--name", "bench", "--data", data)
		players, err := bench.Seat(b.Context(), client.Client{Server: server.url, Token: strings.TrimSpace(token)}, 64)
		must(b, err)
		sides = append(sides, &side{server: server, players: players})
	}
	for b.Loop() {
		for round := range 2 * 41 {
			s, end := sides[round%2], time.Now().Add(400*time.Millisecond)
			before := gauge(s.server, "process_cpu_seconds_total")
			sample, err := bench.Play(b.Context(), s.players, s.server.url, func() bool { return time.Now().After(end) })
			must(b, err)
			s.server.api.Get("/log/checkpoint").Want(200) // which waits for the views
			if isWarm := round >= 2; isWarm {
				s.seconds += gauge(s.server, "process_cpu_seconds_total") - before
				s.moves += float64(sample.Moves())
			}
		}
	}
	own, other := sides[0].seconds/sides[0].moves, sides[1].seconds/sides[1].moves
	b.ReportMetric(own*1e6, "µs/move")
	b.ReportMetric(own/other, "ratio")
}
