package main

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/baize/baize/admin"
	"github.com/baize/baize/cmd/verify"
	"github.com/baize/baize/events"
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games/catalog"
	"github.com/baize/baize/games/raffle"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/raffles"
	"github.com/baize/baize/internal/replay"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/sheet/roster"
	"github.com/baize/baize/internal/slow"
	"github.com/baize/baize/internal/tools/bench"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/internal/web/client"
	"github.com/baize/baize/projections"
)

// listedRaffle is the body of a raffle among "Ticket 1" and so on, each with a weight from 1 to 5.
func listedRaffle(count, prizes int, closesIn string) string {
	var list strings.Builder
	for n := 1; n <= count; n++ {
		fmt.Fprintf(&list, `\nTicket %d,member%d@example.org,%d`, n, n, 1+n%5)
	}
	return fmt.Sprintf(`{"title":"Spring","prizes":["A mug"%s],"closes_in":%q,"entrants":"name,email,tickets%s"}`, strings.Repeat(`,"A pen"`, prizes-1), closesIn, &list)
}

func wantWinnersByLabel(t testing.TB, staff ht.Caller, id string, count int) {
	t.Helper()
	var drawn admin.RaffleWinners
	ht.Await(t, "the raffle is drawn", func() bool {
		drawn = ht.As[admin.RaffleWinners](staff.Get("/admin/raffles/" + id))
		return drawn.Over
	})
	for _, winner := range drawn.Winners {
		if winner.Label != fmt.Sprint("Ticket ", winner.Entry) {
			t.Errorf("entry %d is called %q", winner.Entry, winner.Label)
		}
	}
	if len(drawn.Winners) != count {
		t.Errorf("the raffle ended as %+v", drawn)
	}
}

func TestARaffleIsDrawnOnceThroughKills(t *testing.T) {
	slow.Only(t, "it starts many servers")
	t.Parallel()
	data, body := t.TempDir(), listedRaffle(5000, 3, "1s")
	served := startServer(t, data)
	token := staffToken(t, "organiser", "--data", data)
	var opening errgroup.Group
	opening.Go(func() error {
		_, err := served.as(token).Try("POST", "/admin/raffles", body, "Idempotency-Key", "spring")
		return err
	})
	var all []projections.Raffle
	ht.Await(t, "the raffle opens", func() bool {
		all = ht.As[web.List[projections.Raffle]](served.api.Get("/raffles")).Items
		return len(all) > 0
	})
	served.kill()
	_ = opening.Wait() // its answer may have come before the kill
	startServer(t, data).kill()
	ht.Await(t, "the close passes", func() bool { return time.Now().After(all[0].ClosesAt.Time()) })

	served = startServer(t, data)
	again := ht.As[replay.Game](served.as(token).Post("/admin/raffles", body, "Idempotency-Key", "spring").Want(201))
	wantWinnersByLabel(t, served.as(token), string(again.ID), 3)
	export, _ := baize(t, exitFine, "export", "--server", served.url, "--data", data)
	if again.ID != all[0].ID || strings.Count(export, `"prize_won"`) != 3 || strings.Count(export, `"entries_sealed"`) != 1 {
		t.Errorf("the raffle %s, which was %s, was not drawn once", again.ID, all[0].ID)
	}
	baize(t, exitFine, "verify", writeFile(t, "log", export))
}

func TestAWitnessedRaffleKeepsItsLabelsThroughABackupAndChecksAlone(t *testing.T) {
	slow.Only(t, "it waits for a draw by the real clock")
	t.Parallel()
	beacon, witnesses := ht.StartBeacon(t), ht.StartWitnesses(t)
	h := houseBeforeRealRound(t, beacon, witnesses)
	plan := raffles.Plan{Title: "Spring", Prizes: []string{"A mug", "A pen"}, ClosesIn: time.Minute}
	for n := range 9000 { // more than one part of the labels
		plan.Entrants = append(plan.Entrants, roster.Entrant{Label: fmt.Sprint("Ticket ", n+1), Weight: 1})
	}
	opened, err := h.Raffles.Open(t.Context(), plan, house.Act{By: event.Staff("club")})
	must(t, err)
	ht.Await(t, "the seal is cosigned", func() bool { seq, _ := h.Views.CosignedSeq(opened.ID); return seq != 0 })
	h.Stop()

	id, token := string(opened.ID), staffToken(t, "organiser", "--data", h.DataDir)
	links := func(p *process) string {
		return strings.ReplaceAll(p.as(token).Get("/admin/raffles/"+id+"/entrants.csv").Want(200).Body, p.url, "")
	}
	first := startServer(t, h.DataDir, "--beacon", beacon.URL)
	wantWinnersByLabel(t, first.as(token), id, 2)
	backup, restored := filepath.Join(t.TempDir(), "backup.zip"), t.TempDir()
	baize(t, exitFine, "backup", backup, "--server", first.url, "--data", h.DataDir)
	baize(t, exitFine, "restore", backup, "--data", restored)
	second, before := startServer(t, restored), links(first)
	token = staffToken(t, "organiser", "--data", restored)
	if rows, _ := csv.NewReader(strings.NewReader(links(second))).ReadAll(); len(rows) != 9001 || before != links(second) {
		t.Errorf("the restored house has %d other rows of links", len(rows))
	}

	second.as(token).Do("DELETE", "/admin/raffles/"+id+"/entrants", "").Want(200)
	var out strings.Builder
	proof := writeFile(t, "proof", second.api.Get("/games/"+id+"/proof").Body)
	if exit := verify.Run(t.Context(), catalog.All(), []string{proof, "--witnesses", witnesses.File}, &out, &out); exit != exitFine {
		t.Errorf("baize-verify exits with %d", exit)
	}
	wantText(t, out.String(), "a list of 9000", "The results, in which entr", "That no prize was redrawn", "Assurance: witnessed.")
}

// soldRaffle is the body of a raffle of the most prizes, among a sheet with a stub and a name on each row.
func soldRaffle(tickets int) string {
	var sheet strings.Builder
	for n := 1; n <= tickets; n++ {
		fmt.Fprintf(&sheet, `\n%d,Ticket %d`, n, n)
	}
	return fmt.Sprintf(`{"title":"Spring","prizes":["A mug"%s],"closes_in":"1s","entrants":"Stub,Name%s"}`, strings.Repeat(`,"A pen"`, raffle.MaxPrizes-1), &sheet)
}

// BenchmarkRaffle opens a raffle of 100 prizes among sold tickets, has it drawn, and fetches its links, its audit and its proof,
// while four other players make 80 moves a second each. It then checks the proof offline.
func BenchmarkRaffle(b *testing.B) {
	for b.Loop() {
		var took []float64
		for _, count := range []int{10_000, raffle.MaxEntries} {
			data, body := b.TempDir(), soldRaffle(count)
			syscall.Sync()
			served := startServer(b, data)
			staff := served.as(staffToken(b, "admin", "--data", data))
			players, err := bench.Seat(b.Context(), client.Client{Server: served.url, Token: staff.Token}, 4)
			must(b, err)
			play := func(done func() bool) (bench.Sample, error) {
				return bench.Play(b.Context(), players, served.url, func() bool { return !events.Pause(b.Context(), 12*time.Millisecond) || done() })
			}
			end := time.Now().Add(5 * time.Second)
			quiet, err := play(func() bool { return time.Now().After(end) })
			must(b, err)

			var over atomic.Bool
			var others errgroup.Group
			var busy bench.Sample
			others.Go(func() (err error) { busy, err = play(over.Load); return err })
			began := time.Now()
			id := string(ht.As[replay.Game](staff.Post("/admin/raffles", body).Want(201)).ID)
			opened := time.Since(began)
			wantWinnersByLabel(b, staff, id, raffle.MaxPrizes)
			staff.Get("/admin/raffles/" + id + "/entrants.csv").Want(200)
			began = time.Now()
			wantText(b, served.api.Get("/games/"+id+"/audit").Body, `{"ok":true`)
			proof := writeFile(b, "proof", served.api.Get("/games/"+id+"/proof").Body)
			over.Store(true)
			must(b, others.Wait())
			baize(b, exitFine, "verify", proof)
			checked := time.Since(began)

			// The wait for the close is left out. An audit and a verify each make the draw again.
			took = append(took, (opened + checked).Seconds())
			b.ReportMetric(opened.Seconds(), fmt.Sprint("open-s/", count))
			b.ReportMetric(checked.Seconds(), fmt.Sprint("check-s/", count))
			b.ReportMetric(busy.MS(0.99)/quiet.MS(0.99), fmt.Sprint("p99-ratio/", count))
			b.ReportMetric(peakMB(b, served), fmt.Sprint("peak-MB/", count))
			served.kill()
		}
		b.ReportMetric(took[1]/took[0], "time-ratio")
	}
}

// BenchmarkTickets compares the processor time of a whole raffle of 100,000 sold tickets with that of 10,000: reading
// the sheet, opening, drawing, the entrants' file, and writing and checking the proof. The house runs in this process.
func BenchmarkTickets(b *testing.B) {
	processorTime := func() float64 {
		var used syscall.Rusage
		must(b, syscall.Getrusage(syscall.RUSAGE_SELF, &used))
		return time.Duration(used.Utime.Nano() + used.Stime.Nano()).Seconds()
	}
	for b.Loop() {
		var costs []float64
		for _, count := range []int{10_000, raffle.MaxEntries} {
			h := ht.Start(b)
			var body struct {
				Prizes   []string
				Entrants string
			}
			must(b, json.Unmarshal([]byte(soldRaffle(count)), &body))
			began := processorTime()
			list, err := roster.FromFile(b.Context(), []byte(body.Entrants), "", roster.Columns{})
			must(b, err)
			plan := raffles.Plan{Title: "Spring", Prizes: body.Prizes, ClosesIn: time.Minute, Entrants: list.Entrants}
			opened, err := h.Raffles.Open(b.Context(), plan, house.Act{By: event.Staff("club")})
			must(b, err)
			h.Wait(time.Minute)
			h.Sync()
			drawn, err := h.Raffles.Find(opened.ID)
			must(b, err)
			_, _, err = h.Raffles.Entrants(b.Context(), drawn)
			must(b, err)
			summary, err := h.Views.Game(opened.ID)
			must(b, err)
			if verdict, err := h.Evidence.AuditGame(b.Context(), summary); !verdict.OK || !drawn.ByTicket || len(drawn.Winners) != raffle.MaxPrizes {
				b.Fatalf("the raffle is %+v, and its verdict %+v: %v", drawn, verdict, err)
			}
			costs = append(costs, processorTime()-began)
			b.ReportMetric(costs[len(costs)-1], fmt.Sprint("cpu-s/", count))
		}
		b.ReportMetric(costs[1]/costs[0], "cpu-ratio")
	}
}
