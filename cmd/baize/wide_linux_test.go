package main

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"text/tabwriter"
	"time"

	"golang.org/x/sys/unix"

	"github.com/baize/baize/events"
	"github.com/baize/baize/internal/proof/evidence"
	ht "github.com/baize/baize/internal/server/housetest"
)

var (
	keptHouses = flag.String("houses", "", "a folder in which BenchmarkWide keeps its filled houses for later runs")
	onlyTrials = flag.String("only", "", "a regular expression: BenchmarkWide times only the routes and commands that it matches")
)

// The ages of the two houses, in days.
const smallHouseDays, oldHouseDays = 35, 5*365 + 1

// cost is what something took: on the clock, and of the processor in the server and the command together.
type cost struct{ wall, processor time.Duration }

// timing is a trial's costs in one house.
type timing struct {
	outcome
	first, usual cost
}

// row is a trial's timings in the small house and the old one.
type row struct {
	trial
	name       string
	small, old timing
}

// growth is by processor time. An export's is per byte.
func (r row) growth() float64 {
	growth := r.old.usual.processor.Seconds() / r.small.usual.processor.Seconds()
	if r.old.isExport {
		growth /= max(r.outputGrowth(), 1)
	}
	return growth
}

func (r row) outputGrowth() float64 { return float64(r.old.bytes+1) / float64(r.small.bytes+1) }

// BenchmarkWide times every route, page and command on a house of five weeks and on one of five years, and prints the worst.
func BenchmarkWide(b *testing.B) {
	folder, only := cmp.Or(*keptHouses, b.TempDir()), regexp.MustCompile(*onlyTrials)
	must(b, os.MkdirAll(folder, 0o700))
	trials := planTrials(b)
	for b.Loop() {
		small, smallStart := restartOn(b, filepath.Join(folder, "small"), smallHouseDays)
		old, oldStart := restartOn(b, filepath.Join(folder, "old"), oldHouseDays)
		var requests []row
		routes := answered{}
		for _, tr := range trials {
			if !only.MatchString(tr.route) {
				continue
			}
			r := row{tr, tr.String(), small.timeTrial(tr), old.timeTrial(tr)}
			if routes.note(b, tr, r.old.outcome) && r.small.status == r.old.status {
				requests = append(requests, r)
			}
		}
		routes.wantAll(b)
		// A collection of garbage can outlast all of a trial's batches, so whatever seems to have grown is timed again.
		for i, r := range requests {
			if r.growth() > 2 && r.old.usual.processor < 50*time.Millisecond {
				requests[i].old.usual = cheapest(r.old.usual, old.timeTrial(r.trial).usual)
			}
		}
		fmt.Printf("\n%d trials of %d routes and pages, on %.0f events and on %.0f. Times are in ms.\n",
			len(requests), len(routes), gauge(small.process, "baize_projected_events"), gauge(old.process, "baize_projected_events"))
		printWorst(b, "By time", requests, func(r row) float64 { return r.old.usual.processor.Seconds() })
		printWorst(b, "By growth", requests, row.growth)
		printWorst(b, "By the first call after a restart", requests, func(r row) float64 { return r.old.first.processor.Seconds() })

		commands := []row{{name: "baize serve, until it answers", small: smallStart, old: oldStart}, {name: "a second at rest", small: small.timeRest(), old: old.timeRest()}}
		for _, line := range commandLines {
			if only.MatchString("baize " + line) {
				commands = append(commands, row{name: "baize " + line, small: small.timeCommand(line), old: old.timeCommand(line)})
			}
		}
		if name := "POST /admin/audit, to its end"; only.MatchString(name) {
			commands = append(commands, row{name: name, small: small.timeAudit(), old: old.timeAudit()})
		}
		printRows(b, "Commands", commands)
		must(b, small.signal(syscall.SIGTERM))
		must(b, old.signal(syscall.SIGTERM))
	}
}

// restartOn starts a server twice, since the first may have to build views of a newer shape. It returns once the server is at rest.
func restartOn(b *testing.B, data string, days int) (s *subject, start timing) {
	marks := keptHouse(b, data, days)
	must(b, startServer(b, data, "--beacon", "off", "--backups", "off").signal(syscall.SIGTERM))
	began := time.Now()
	s = startSubject(b, data, marks)
	start.usual = cost{time.Since(began), s.processorTime()}
	start.first = start.usual
	ht.Await(b, "the server is at rest", func() bool { return s.timeRest().usual.processor < 80*time.Millisecond })
	return s, start
}

func (s *subject) timeRest() timing {
	second := s.measure(func() { events.Pause(s.t.Context(), time.Second) })
	return timing{first: second, usual: second}
}

// processorTime reads the server's own clock, which clock_getcpuclockid(3) would name. /proc counts only in steps of 10 ms.
func (s *subject) processorTime() time.Duration {
	var used unix.Timespec
	must(s.t, unix.ClockGettime(int32(^s.Process.Pid<<3|2), &used))
	return time.Duration(used.Nano())
}

func (s *subject) measure(work func()) cost {
	began, used := time.Now(), s.processorTime()
	work()
	return cost{time.Since(began), s.processorTime() - used}
}

// timeTrial times a trial's first call, and then takes the cheapest of a few batches, which is the one that other work disturbed least.
func (s *subject) timeTrial(tr trial) (timed timing) {
	batch := func(size int) cost {
		calls := make([]func() outcome, size)
		for i := range calls {
			calls[i] = s.prepare(tr)
		}
		all := s.measure(func() {
			for _, call := range calls {
				timed.outcome = call()
			}
		})
		return cost{all.wall / time.Duration(size), all.processor / time.Duration(size)}
	}
	timed.first = batch(1)
	if timed.status >= 400 {
		return timed
	}
	size := 4
	if timed.first.wall > 50*time.Millisecond || strings.Contains(tr.path, "<drawn raffle>") {
		size = 1
	}
	timed.usual = cheapest(batch(size), batch(size), batch(size))
	return timed
}

func cheapest(costs ...cost) cost {
	return slices.MinFunc(costs, func(a, b cost) int { return cmp.Compare(a.processor, b.processor) })
}

// timeCommand runs a command as a process of its own. What it prints is kept in a file with the command's name.
func (s *subject) timeCommand(line string) (timed timing) {
	args := strings.Fields(s.fill(line))
	out, err := os.Create(s.fill("<scratch>/" + args[0]))
	must(s.t, err)
	defer out.Close()
	command := exec.Command(os.Args[0], args...)
	command.Env, command.Stdout, command.Stderr = append(os.Environ(), asBaize+"=1"), out, s.t.Output()
	timed.usual = s.measure(func() { err = command.Run() })
	if err != nil {
		s.t.Errorf("baize %s: %v", line, err)
	}
	timed.usual.processor += command.ProcessState.UserTime() + command.ProcessState.SystemTime()
	timed.first = timed.usual
	return timed
}

func (s *subject) timeAudit() (timed timing) {
	var state evidence.LogAudit
	timed.usual = s.measure(func() {
		for state = ht.As[evidence.LogAudit](s.admin.Post("/admin/audit", "")); state.Running; {
			events.Pause(s.t.Context(), 100*time.Millisecond)
			state = ht.As[evidence.LogAudit](s.admin.Get("/admin/audit"))
		}
	})
	if state.Verdict == nil || !state.Verdict.OK {
		s.t.Errorf("the audit ends with %+v", state)
	}
	timed.first = timed.usual
	return timed
}

// printWorst prints the worst rows by some measure, with at most three of any one route.
func printWorst(b *testing.B, title string, rows []row, badness func(row) float64) {
	slices.SortStableFunc(rows, func(a, b row) int { return cmp.Compare(badness(b), badness(a)) })
	var worst []row
	shown := map[string]int{}
	for _, r := range rows {
		shown[r.route]++
		if shown[r.route] <= 3 && len(worst) < 25 {
			worst = append(worst, r)
		}
	}
	printRows(b, title, worst)
}

func printRows(b *testing.B, title string, rows []row) {
	ms := func(d time.Duration) float64 { return d.Seconds() * 1000 }
	out := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintf(out, "\n%s\tprocessor: small\told\tgrowth\tfirst\tclock: small\told\tfirst\toutput's growth\n", title)
	for _, r := range rows {
		fmt.Fprintf(out, "%s\t%.2f\t%.2f\t%.1f×\t%.1f\t%.2f\t%.2f\t%.1f\t%.1f×\n", r.name, ms(r.small.usual.processor), ms(r.old.usual.processor), r.growth(),
			ms(r.old.first.processor), ms(r.small.usual.wall), ms(r.old.usual.wall), ms(r.old.first.wall), r.outputGrowth())
	}
	must(b, out.Flush())
}
