package main

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/baize/baize/events"
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/contests"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/internal/server"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/slow"
	"github.com/baize/baize/internal/tools/bench"
	"github.com/baize/baize/internal/web/client"
	"github.com/baize/baize/projections"
)

// awaitClose gives a contest once the server has closed it.
func (p *process) awaitClose(t testing.TB, path string) (contest projections.Contest) {
	t.Helper()
	ht.Await(t, "the close of "+path, func() bool {
		contest = ht.As[projections.Contest](p.api.Get(path))
		return contest.Over
	})
	return contest
}

// crowdedContest leaves a stopped house with a series whose first contest has a live Klondike entry
// for each of so many players. It gives the contest's path, and the last entrant's token.
func crowdedContest(t testing.TB, data string, entries int, closesAt time.Time) (path, token string) {
	h := ht.Start(t, func(c *server.Config) {
		c.DataDir, c.Now = data, func() time.Time { return closesAt.Add(-time.Hour) }
	})
	defer h.Stop()
	plan := contests.Plan{Title: "Daily", Kind: "klondike", ClosesIn: time.Hour, Repeat: true, Every: 24 * time.Hour, Prizes: []games.Cents{100_00, 50_00}}
	opened, err := h.Contests.Open(t.Context(), plan, house.Act{By: event.Staff("club")})
	h.Check(err)
	var entering errgroup.Group
	entering.SetLimit(128)
	for n := range entries {
		player := house.NewPlayerID()
		token = h.Keys.Tokens.Issue(keys.Claims{Role: keys.Player, Subject: string(player), Issued: h.Now()})
		entering.Go(func() error {
			if _, err := h.House.Join(t.Context(), player); err != nil {
				return err
			}
			game, err := h.Contests.Enter(t.Context(), opened.ID, house.Start{Player: player})
			for moves := 0; moves <= n%8 && err == nil; moves++ {
				game, err = h.House.Play(t.Context(), house.Move{Game: game.ID, Player: player, Move: game.Moves[0]})
			}
			return err
		})
	}
	h.Check(entering.Wait())
	h.Sync()
	return "/contests/" + string(opened.ID), token
}

func TestAContestThatFellDueWhileTheServerWasDownClosesOnceThroughKills(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	path, _ := crowdedContest(t, data, 60, time.Now().Add(-time.Minute))
	for range 2 {
		server := startServer(t, data)
		standings := server.api.Get(path + "/standings").Body
		ht.Await(t, "the close to go on", func() bool {
			return server.api.Get(path+"/standings").Body != standings || ht.As[projections.Contest](server.api.Get(path)).Over
		})
		server.kill()
	}
	server := startServer(t, data)
	closed := server.awaitClose(t, path)
	export, _ := baize(t, exitFine, "export", "--server", server.url, "--data", data)
	if strings.Count(export, `"contest_closed"`) != 1 || strings.Count(export, `"contest_opened"`) != 2 || strings.Count(export, `"prizes_paid"`) != 1 || closed.Next == "" {
		t.Errorf("%+v did not close once", closed)
	}
	file := writeFile(t, "log", export)
	out, _ := baize(t, exitFine, "verify", file, "--contest", string(closed.ID))
	wantText(t, out, "is closed, with 60 finished games", "Standings:\n1. p_", "second guest", "Every prize was paid once")
	baize(t, exitUnable, "verify", file, "--contest", "c_none")
}

func TestAStandbyClosesAContestAndGivesATableItsTimeBack(t *testing.T) {
	slow.Only(t, "it waits for a lease to run out")
	t.Parallel()
	flags := []string{"--nats", startNATS(t, nil).ClientURL(), "--keys", t.TempDir()}
	active := startServer(t, t.TempDir(), flags...)
	standby := startServer(t, t.TempDir(), flags...)
	organiser := staffToken(t, "organiser", flags[2:]...)
	entrant, other := active.api.Join(), active.api.Join()
	table := "/games/" + string(ht.As[replay.Game](entrant.Post("/games", `{"kind":"blackjack_table","options":{"turn_seconds":120}}`)).ID)
	other.Post(table+"/moves", `{"type":"sit"}`).Want(200)
	entrant.Post(table+"/moves", `{"type":"bet","cents":1000}`).Want(200)
	opened := ht.As[projections.Contest](active.as(organiser).Post("/admin/contests", `{"title":"Daily","kind":"deal","closes_in":"1h","repeat":true}`))
	entrant.Post("/games", `{"kind":"deal","contest":"`+string(opened.ID)+`"}`).Want(201)
	// A void makes the close due at once, and the server is killed somewhere in it.
	active.as(organiser).Post("/admin/contests/"+string(opened.ID)+"/void", `{"reason":"a test"}`).Want(200)
	active.kill()

	standby.awaitReadyz(t, 200)
	var export string
	ht.Await(t, "the close and the resumed clock", func() bool {
		export = standby.as(organiser).Get("/admin/log").Body
		return strings.Contains(export, `"follows":"c_`) && strings.Contains(export, `{"type":"resume"}`)
	})
	if strings.Count(export, `"contest_closed"`) != 1 || strings.Count(export, `"contest_opened"`) != 2 {
		t.Errorf("the log is\n%s", export)
	}
	baize(t, exitFine, "verify", writeFile(t, "log", export))
}

func TestARestoreVoidsAnOpenContest(t *testing.T) {
	t.Parallel()
	data, restored, backup := t.TempDir(), t.TempDir(), filepath.Join(t.TempDir(), "backup.zip")
	path, token := crowdedContest(t, data, 2, time.Now().Add(50*time.Minute))
	baize(t, exitFine, "backup", backup, "--server", startServer(t, data).url, "--data", data)
	baize(t, exitFine, "restore", backup, "--data", restored)
	server := startServer(t, restored)
	void := server.awaitClose(t, path)
	entry := ht.As[projections.Contest](server.as(token).Get(path)).Yours.Game
	if game := ht.As[replay.Game](server.api.Get("/games/" + string(entry))); !strings.Contains(void.VoidReason, "restored") || game.Result != "voided" {
		t.Errorf("%+v has the entry %+v", void, game)
	}
	server.as(token).Post("/games", `{"kind":"klondike","contest":"`+string(void.Next)+`"}`).Want(201)
	baize(t, exitFine, "verify", writeFile(t, "proof", server.api.Get("/games/"+string(entry)+"/proof").Body))
	export, _ := baize(t, exitFine, "export", "--server", server.url, "--data", restored)
	baize(t, exitFine, "verify", writeFile(t, "log", export))
}

// BenchmarkContest closes a contest whose entries are all live, while four other players make 80 moves a
// second each. It then times a page of the standings, with the caller's own rank.
func BenchmarkContest(b *testing.B) {
	for b.Loop() {
		type side struct {
			path   string
			caller ht.Caller
			times  []time.Duration
		}
		var sides []*side
		for _, entries := range []int{1000, 10_000} {
			data := b.TempDir()
			// The entries are made an hour in the past, and the close comes a little after the server has settled.
			closesAt := time.Now().Add(12*time.Second + time.Duration(entries)*2*time.Millisecond)
			path, token := crowdedContest(b, data, entries, closesAt)
			syscall.Sync()
			server := startServer(b, data)
			players, err := bench.Seat(b.Context(), client.Client{Server: server.url, Token: staffToken(b, "admin", "--data", data)}, 4)
			must(b, err)
			play := func(done func() bool) bench.Sample {
				sample, err := bench.Play(b.Context(), players, server.url, func() bool { <-time.After(12 * time.Millisecond); return done() })
				must(b, err)
				return sample
			}
			if time.Until(closesAt) < 5*time.Second {
				b.Fatal("making the entries took too long")
			}
			play(func() bool { return time.Until(closesAt) < 4*time.Second })
			quiet := play(func() bool { return time.Until(closesAt) < 0 })
			var over atomic.Bool
			var watching sync.WaitGroup
			watching.Go(func() {
				for !over.Load() && events.Pause(b.Context(), 250*time.Millisecond) {
					var contest projections.Contest
					reply, err := server.api.Try("GET", path, "")
					over.Store(err != nil || json.Unmarshal([]byte(reply.Body), &contest) != nil || contest.Over)
				}
			})
			closing := play(over.Load)
			watching.Wait()
			b.ReportMetric(time.Since(closesAt).Seconds(), fmt.Sprint("close-s/", entries))
			b.ReportMetric(closing.MS(0.99)/quiet.MS(0.99), fmt.Sprint("p99-ratio/", entries))
			b.ReportMetric(peakMB(b, server), fmt.Sprint("peak-MB/", entries))
			sides = append(sides, &side{path: fmt.Sprint(path, "/standings?limit=50&cursor=", entries/2), caller: server.as(token)})
		}
		for range 500 {
			for _, s := range sides {
				began := time.Now()
				wantText(b, s.caller.Get(s.path).Want(200).Body, `"you"`)
				s.times = append(s.times, time.Since(began))
			}
		}
		median := func(s *side) float64 { return float64(slices.Sorted(slices.Values(s.times))[len(s.times)/2]) }
		b.ReportMetric(median(sides[1])/1e6, "page-ms")
		b.ReportMetric(median(sides[1])/median(sides[0]), "page-ratio")
	}
}
