package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/baize/baize/admin"
	"github.com/baize/baize/events"
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/internal/proof/evidence"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/slow"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/projections"
)

var (
	soakKills  = flag.Int("kills", 12, "how often TestEverythingAtOnceThroughKills kills the server")
	soakFaults = flag.Int("faults", 5, "how many faults TestEverythingAtOnceThroughAClustersFaults causes")
	soakSeed   = flag.Uint64("seed", 1, "the seed of both tests' moves and faults")
)

// soak is a house in which everything goes on at once, with a record of what it has answered.
type soak struct {
	*load
	random    *rand.Rand
	witnesses *ht.Witnesses
	admin     string
	players   []answer
	keys      atomic.Int64
	// These are the ones that players take part in now.
	table, contest, draw, raffle, listed atomic.Pointer[string]

	// done counts the requests that were taken, and signedIn has each member's token. The load's mutex guards both.
	done     map[string]int
	signedIn map[string]string
}

func startSoak(t *testing.T, witnesses *ht.Witnesses, keys string, servers ...*process) *soak {
	t.Logf("the seed is %d", *soakSeed)
	s := &soak{
		load: newLoad(t, servers...), random: rand.New(rand.NewPCG(*soakSeed, 0)), witnesses: witnesses,
		admin: staffToken(t, "admin", "--keys", keys), done: map[string]int{}, signedIn: map[string]string{},
	}
	t.Cleanup(s.stop)
	witnesses.Follow(servers[0].api.Get("/log/key").Body)
	for range 8 {
		s.players = append(s.players, ht.As[answer](servers[0].api.Post("/players", "")))
	}
	opener := actor{soak: s, token: s.players[0].Token}
	s.table.Store(new(opener.act("table moves", "/games", `{"kind":"blackjack_table","options":{"turn_seconds":2}}`).ID))
	for i, player := range s.players {
		s.repeat(player.Token, 40*time.Millisecond, (*actor).playAlone)
		s.repeat(player.Token, 200*time.Millisecond, (*actor).takePart)
		if i < 4 {
			s.repeat(player.Token, 20*time.Millisecond, (*actor).playAtTheTable)
		}
	}
	for _, do := range []func(*actor){(*actor).organise, (*actor).holdListedRaffles, (*actor).importResult, (*actor).signIn} {
		s.repeat(s.admin, 100*time.Millisecond, do)
	}
	return s
}

// playAWhile lets a random number of requests be answered, so that a fault may fall anywhere.
func (s *soak) playAWhile() { s.await(s.answered, 1+s.random.IntN(400)) }

// finish goes on until each thing has been done, lets all that is open close, and checks the house against its answers.
func (s *soak) finish() {
	t := s.t
	ht.Await(t, "everything has been done", func() bool {
		s.mu.Lock()
		defer s.mu.Unlock()
		return len(s.done) == 11 && len(s.signedIn) > 0 || t.Failed()
	})
	s.stop()
	var active *process
	ht.Await(t, "a server is active", func() bool {
		servers := *s.servers.Load()
		at := slices.IndexFunc(servers, func(p *process) bool { return p.site.Get("/readyz").Status == 200 })
		active = servers[max(at, 0)]
		return at >= 0
	})
	staff := active.as(s.admin)
	ht.Await(t, "every draw, raffle and contest closes, and the table's clock stops", func() bool {
		live := staff.Get("/admin/games?over=false&limit=1000").Want(200).Body
		open := ht.As[web.List[projections.Contest]](staff.Get("/contests?open=true")).Items
		return len(open) == 0 && !strings.Contains(live, `"raffle"`) && !strings.Contains(live, `"lotto"`) && !strings.Contains(staff.Get("/games/"+shared(&s.table)).Body, `"deadline"`)
	})
	for name, token := range s.signedIn {
		wantText(t, active.as(token).Get("/me").Want(200).Body, `"name":"`+name+`"`)
	}
	active.awaitCosigned(t)
	export := staff.Get("/admin/log").Want(200).Body
	s.wantEachThingOnce(staff, export)
	out, _ := baize(t, exitFine, "verify", writeFile(t, "log", export), "--against", writeFile(t, "answers", strings.Join(s.answers, "")), "--witnesses", s.witnesses.File)
	wantText(t, out, fmt.Sprintf("extends the %d checkpoints", len(s.answers)))

	staff.Post("/admin/audit", "").Want(202)
	for ht.As[evidence.LogAudit](staff.Get("/admin/audit")).Running {
		events.Pause(t.Context(), 50*time.Millisecond)
	}
	wantText(t, staff.Get("/admin/audit").Body, `{"ok":true`, `{"name":"views","ok":true`)
	t.Logf("%d events, %d sign-ins, and these requests: %v", strings.Count(export, "\n")-1, len(s.signedIn), s.done)
}

// wantEachThingOnce goes through the log without the audit's help.
func (s *soak) wantEachThingOnce(staff ht.Caller, export string) {
	types, once, wallets := map[event.Type]int{}, map[string]bool{}, map[string]int{}
	requests, imported := 0, 0
	for line := range strings.Lines(export) {
		var e event.Event
		must(s.t, json.Unmarshal([]byte(line), &e))
		types[e.Type]++
		var marks []string
		if e.Request != nil {
			requests++
			marks = append(marks, fmt.Sprint("the request ", e.Request.Key))
		}
		if e.ServerSeed != "" {
			marks = append(marks, fmt.Sprint("the end of ", e.Game, e.Contest))
		}
		for _, mark := range marks {
			if once[mark] {
				s.t.Errorf("event %d repeats %s", e.Seq, mark)
			}
			once[mark] = true
		}
		for _, chips := range e.Chips {
			wallets[string(chips.Player)] += int(chips.Change)
		}
		if e.Import != nil {
			imported += len(e.Import.Draws)
		}
	}
	answered := -s.done["imports"]
	for count := range maps.Values(s.done) {
		answered += count
	}
	got := fmt.Sprint(requests, types[event.Credited], types[event.ContestClosed], imported)
	if want := fmt.Sprint(answered, s.done["credits"], s.done["contests"], s.done["imports"]); got != want {
		s.t.Errorf("the log's requests, credits, closed contests and results are %s, and the answers' %s", got, want)
	}
	for _, player := range s.players {
		if shown := ht.As[answer](staff.Get("/admin/players/" + player.ID)).Balance; shown != wallets[player.ID] {
			s.t.Errorf("%s has %d, and the log's changes add up to %d", player.ID, shown, wallets[player.ID])
		}
	}
	listed := ht.As[admin.RaffleWinners](staff.Get("/admin/raffles/" + shared(&s.listed)))
	wantWinnersByLabel(s.t, staff, string(listed.ID), 2)
}

func TestEverythingAtOnceThroughKills(t *testing.T) {
	slow.Only(t, "it waits for draws between kills")
	t.Parallel()
	witnesses, data := ht.StartWitnesses(t), t.TempDir()
	served := startServer(t, data, "--witnesses", witnesses.File)
	s := startSoak(t, witnesses, filepath.Join(data, "keys"), served)
	for range *soakKills {
		s.playAWhile()
		served.kill()
		switch s.random.IntN(20) {
		case 0:
			must(t, os.RemoveAll(filepath.Join(data, "views")))
		case 1, 2:
			starting := launch(t, exec.Command(os.Args[0], serveArgs(data, "--witnesses", witnesses.File)...))
			events.Pause(t.Context(), time.Duration(s.random.IntN(200))*time.Millisecond)
			starting.kill()
		}
		served = startServer(t, data, "--witnesses", witnesses.File)
		s.aim(served)
	}
	s.finish()
}

func TestEverythingAtOnceThroughAClustersFaults(t *testing.T) {
	slow.Only(t, "it waits for elections")
	t.Parallel()
	nats, witnesses, keys := startCluster(t), ht.StartWitnesses(t), t.TempDir()
	folders := []string{t.TempDir(), t.TempDir()}
	start := func(i int) *process {
		return startServer(t, folders[i], "--nats", nats.urls, "--keys", keys, "--lease", "2s", "--witnesses", witnesses.File)
	}
	servers := []*process{start(0), start(1)}
	s := startSoak(t, witnesses, keys, slices.Clone(servers)...)
	active := func() (at int) {
		ht.Await(t, "a server is active", func() bool {
			at = slices.IndexFunc(servers, func(p *process) bool { return p.site.Get("/readyz").Status == 200 })
			return at >= 0
		})
		return at
	}
	faults := []func(){
		func() { // the active server freezes until the other has taken over
			frozen := active()
			must(t, servers[frozen].Process.Signal(syscall.SIGSTOP))
			servers[1-frozen].awaitReadyz(t, 200)
			s.playAWhile()
			must(t, servers[frozen].Process.Signal(syscall.SIGCONT))
		},
		func() { // it is killed
			killed := active()
			servers[killed].kill()
			servers[killed] = start(killed)
			s.aim(slices.Clone(servers)...)
		},
		func() { // the stream's leader is killed
			leader := nats.leader()
			nats.kill(leader)
			s.await(s.answered, 200)
			nats.start(leader)
		},
		func() { // it freezes
			leader := nats.nodes[nats.leader()].Process
			must(t, leader.Signal(syscall.SIGSTOP))
			s.await(s.answered, 200)
			must(t, leader.Signal(syscall.SIGCONT))
		},
		func() { // all of NATS is killed
			for name := range nats.nodes {
				nats.kill(name)
			}
			s.await(s.unanswered, 50)
			for name := range nats.nodes {
				nats.start(name)
			}
		},
	}
	for n := range *soakFaults {
		if n%len(faults) == 0 {
			s.random.Shuffle(len(faults), func(i, j int) { faults[i], faults[j] = faults[j], faults[i] })
		}
		s.await(s.answered, 200)
		s.playAWhile()
		faults[n%len(faults)]()
	}
	s.await(s.answered, 200)
	s.finish()
}
