package main

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/baize/baize/api"
	"github.com/baize/baize/events"
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/internal/accounts"
	"github.com/baize/baize/internal/draws"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/internal/server"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/web"
)

// defaultLimits undoes the flags with which a test's server has no limits and logs little.
var defaultLimits = []string{"--rate-limit", "100", "--log-level", "info"}

// startQuietly starts a server with the default limits, and keeps its log out of the benchmark's output.
func startQuietly(b *testing.B, data string, flags ...string) *process {
	p := startServer(quiet{b}, data, append(defaultLimits, flags...)...)
	p.api.Client = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 1000}}
	return p
}

// atOnce runs so many goroutines, and waits for them.
func atOnce(b *testing.B, count int, work func(n int) error) {
	var group errgroup.Group
	for n := range count {
		group.Go(func() error { return work(n) })
	}
	must(b, group.Wait())
}

func folderMB(b *testing.B, dir string) (mb float64) {
	must(b, filepath.Walk(dir, func(_ string, info fs.FileInfo, err error) error {
		if err == nil && !info.IsDir() {
			mb += float64(info.Size()) / 1e6
		}
		return err
	}))
	return mb
}

func servePlayRoutes(b *testing.B, h *ht.House, policy web.Policy) ht.Caller {
	site := web.New(h.Services(), policy)
	api.Mount(site, h.Features)
	served := httptest.NewServer(site)
	b.Cleanup(served.Close)
	return ht.Caller{T: b, URL: served.URL + web.Prefix, Client: &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 100}}}
}

// BenchmarkTicketCheckers has 25 guests check tickets against a long history, on four connections each.
// Meanwhile staff make backups and exports, and another guest fetches the proof of a large lotto.
func BenchmarkTicketCheckers(b *testing.B) {
	const history, atATime = 50_000, 500
	data := b.TempDir()
	h := ht.Start(b, func(c *server.Config) { c.DataDir = data })
	for range history / atATime {
		opened := make([]replay.Game, atATime)
		atOnce(b, atATime, func(n int) (err error) {
			opened[n], err = h.Draws.Open(b.Context(), "2005", time.Minute, house.Act{By: event.House})
			return err
		})
		h.Advance(time.Minute)
		atOnce(b, atATime, func(n int) error { return h.House.PlayDueMoves(b.Context(), opened[n].ID) })
	}
	owner := h.Join()
	_, err := h.House.Credit(b.Context(), owner, 10_000_00, house.Act{By: event.Staff("bench"), Reason: "a benchmark"})
	must(b, err)
	lotto := h.Begin(owner, "lotto", "").ID
	for range 100 {
		h.Play(owner, lotto, `{"type":"buy","quick_picks":100}`)
	}
	h.Play(owner, lotto, string(event.LeaveMove))
	h.Sync()
	h.Stop()
	for b.Loop() {
		served := startQuietly(b, data, "--backups", "off")
		reader, staff := served.api.Join(), served.as(staffToken(b, "admin", "--data", data))
		ctx, stop := context.WithCancel(b.Context())
		var checking sync.WaitGroup
		var checked atomic.Int64
		for range 25 {
			guest := served.api.Join()
			for range 4 {
				checking.Go(func() {
					for events.Pause(ctx, 50*time.Millisecond) {
						if reply, _ := guest.Try("GET", "/draws/check?white=3,14,25,36,47", ""); reply.Status == http.StatusOK {
							checked.Add(1)
						}
					}
				})
			}
		}
		events.Pause(ctx, 3*time.Second) // while the checks queue up
		for range 3 {
			reader.Get("/games/" + string(lotto) + "/proof").Want(200)
		}
		staff.Get("/admin/log").Want(200)
		began := time.Now()
		baize(b, exitFine, "backup", filepath.Join(b.TempDir(), "backup.zip"), "--server", served.url, "--data", data)
		b.ReportMetric(time.Since(began).Seconds(), "backup-s")
		b.ReportMetric(float64(checked.Load()), "checks")
		b.ReportMetric(peakMB(b, served), "peak-MB")
		stop()
		served.kill()
		checking.Wait()
	}
}

// BenchmarkGuestBudget has 30 guests of one address play until they are refused, and then be refused 100 times each.
// It runs on a part of the default budget, and scales what they added to the disk to a whole day of the default.
func BenchmarkGuestBudget(b *testing.B) {
	for _, play := range []struct {
		name, start string
		move        func(replay.Game) string
		budgetMB    int
	}{
		{"practice-lottos", `{"kind":"lotto","practice":{}}`, func(game replay.Game) string {
			if game.Version > 2 { // the purse is spent
				return string(event.LeaveMove)
			}
			return `{"type":"buy","quick_picks":100}`
		}, 100},
		{"blackjack", `{"kind":"blackjack","practice":{}}`, func(game replay.Game) string { return string(game.Moves[0]) }, 25},
	} {
		b.Run(play.name, func(b *testing.B) {
			for b.Loop() {
				data := b.TempDir()
				served := startQuietly(b, data, "--backups", "off", "--guest-budget", strconv.Itoa(play.budgetMB))
				var made, refused atomic.Int64
				atOnce(b, 30, func(int) error {
					guest, game := served.api.Join(), replay.Game{Over: true}
					for refusals := 0; refusals < 100; {
						path, body := "/games", play.start
						if !game.Over {
							path, body = "/games/"+string(game.ID)+"/moves", play.move(game)
						}
						switch reply := guest.Post(path, body); {
						case strings.Contains(reply.Body, `"over_budget"`):
							refusals++
							refused.Add(1)
						case reply.Status != http.StatusTooManyRequests:
							game = ht.As[replay.Game](reply)
							made.Add(1)
						}
					}
					return nil
				})
				newcomer := served.api.Join()
				newcomer.Post("/games", play.start).Want(201)
				must(b, served.signal(syscall.SIGTERM))
				// These guests are heavy users, who stop at 80% of the budget. A day allows 95%.
				scale := 2000 * 0.95 / (0.8 * float64(play.budgetMB))
				b.ReportMetric(folderMB(b, data), "disk-MB")
				b.ReportMetric(folderMB(b, data)*scale, "MB/day")
				b.ReportMetric(float64(made.Load())*scale, "moves/day")
				b.ReportMetric(float64(refused.Load()), "refusals")
				b.ReportMetric(float64(strings.Count(served.said.String(), "code=over_budget")), "logged")
			}
		})
	}
}

// BenchmarkDayOfJoins has one address join as often as it may for 24 hours of the house's clock, and starts a server
// on the result. Each name is as long as a name can be, and of the character that grows most when it is folded for a search.
func BenchmarkDayOfJoins(b *testing.B) {
	data, body := b.TempDir(), `{"name":"`+strings.Repeat("\ufdfa", accounts.MaxName)+`"}`
	h := ht.Start(b, func(c *server.Config) { c.DataDir = data })
	stranger := servePlayRoutes(b, h, web.Policy{Joins: 1200})
	var joins atomic.Int64
	for range 24 * 60 {
		atOnce(b, 4, func(int) error {
			for stranger.Post("/players", body).Status == http.StatusCreated {
				joins.Add(1)
			}
			return nil
		})
		h.Advance(time.Minute)
	}
	h.Stop()
	for b.Loop() {
		began := time.Now()
		served := startQuietly(b, data, "--backups", "off")
		b.ReportMetric(time.Since(began).Seconds(), "start-s")
		b.ReportMetric(gauge(served, "process_cpu_seconds_total"), "start-cpu-s")
		served.as(staffToken(b, "admin", "--data", data)).Get("/admin/players?q=nobody").Want(200)
		b.ReportMetric(float64(joins.Load()), "joins")
		b.ReportMetric(peakMB(b, served), "peak-MB")
		served.kill()
	}
}

// BenchmarkRename counts the bytes that a server writes for a rename, before and after a raffle of 100,000 labels.
func BenchmarkRename(b *testing.B) {
	for b.Loop() {
		data := b.TempDir()
		served := startServer(b, data, "--backups", "off")
		written := func() float64 {
			counts, err := os.ReadFile(fmt.Sprintf("/proc/%d/io", served.Process.Pid))
			must(b, err)
			bytes, _ := strconv.ParseFloat(string(regexp.MustCompile(`wchar: (\d+)`).FindSubmatch(counts)[1]), 64)
			return bytes
		}
		players := make([]ht.Caller, 100)
		for i := range players {
			players[i] = served.api.Join()
			players[i].Do("PATCH", "/me", `{"name":"First"}`).Want(200)
		}
		// The median leaves out the server's test of the disk, which it writes every second or so.
		renameKB := func(name string) (median, most float64) {
			var sizes []float64
			for _, player := range players {
				before := written()
				player.Do("PATCH", "/me", `{"name":"`+name+`"}`).Want(200)
				sizes = append(sizes, (written()-before)/1000)
			}
			slices.Sort(sizes)
			return sizes[len(sizes)/2], slices.Max(sizes)
		}
		before, mostBefore := renameKB("Second")
		served.as(staffToken(b, "admin", "--data", data)).Post("/admin/raffles", listedRaffle(100_000, 1, "1h")).Want(201)
		served.api.Get("/raffles").Want(200)
		after, mostAfter := renameKB("Third")
		b.ReportMetric(before, "before-KB")
		b.ReportMetric(mostBefore, "most-before-KB")
		b.ReportMetric(after, "after-KB")
		b.ReportMetric(mostAfter, "most-after-KB")
	}
}

// BenchmarkIdleYear runs a house with the default schedule and daily backups through a year of its clock, in which nobody plays.
func BenchmarkIdleYear(b *testing.B) {
	for _, looksADay := range []int{0, 1} {
		b.Run(fmt.Sprint(looksADay, "-looks-a-day"), func(b *testing.B) {
			for b.Loop() {
				h := ht.Start(b, func(c *server.Config) { c.Schedule = draws.Schedule{Every: 10 * time.Minute, Rules: "2005"} })
				visitor := servePlayRoutes(b, h, web.Policy{})
				for quarter := range 4 * 365 {
					if quarter%4 < looksADay {
						wantText(b, visitor.Get("/draws?open=true").Body, `"state":"open"`)
					}
					if quarter%4 == 0 {
						_, err := h.Writer.CutForBackup(b.Context())
						must(b, err)
					}
					for _, step := range []time.Duration{10 * time.Minute, 350 * time.Minute} {
						h.Wait(step)
						h.Sync()
						must(b, h.Draws.Jobs()[0].Run(b.Context()))
					}
				}
				bytes, err := h.Log.Bytes(b.Context())
				must(b, err)
				b.ReportMetric(float64(h.Views.Head().Size()), "events")
				b.ReportMetric(float64(bytes)/1e6, "log-MB")
			}
		})
	}
}

// quiet is a benchmark whose servers' logs are not printed.
type quiet struct{ testing.TB }

func (quiet) Output() io.Writer { return io.Discard }
