package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"sync"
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
	// gamblers play Hold'em. They are among the players.
	gamblers []answer
	season   string
	// acting is held for reading by each actor in the middle of a step.
	acting    sync.RWMutex
	rollbacks int
	underWay
	record
}

// underWay has the ids of the things that players take part in now.
type underWay struct {
	table, contest, draw, raffle, listed, byTicket, cashTable, tournament atomic.Pointer[string]
}

// record is what the house has answered, besides the load's games. The load's mutex guards it.
type record struct {
	// done counts the requests that were taken, and signedIn has each member's token.
	done     map[string]int
	signedIn map[string]string
	// counted lists the tournaments that were put in the season.
	counted      []string
	announcement string
}

// everything is what a soak must have done before it ends.
var everything = []string{
	"own games", "table moves", "contest moves", "tickets", "raffle entries", "draws", "raffles", "redraws", "rolls", "contests", "credits", "imports",
	"cash moves", "tournament moves", "leaves in mid-hand", "bans in mid-hand", "unbans", "voids in mid-hand",
}

// soakFlags have a server make one backup after another.
func soakFlags(backups string, more ...string) []string {
	return append([]string{"--beacon", "off", "--backups", backups, "--backup-every", "5s", "--backups-kept", "2"}, more...)
}

func startSoak(t *testing.T, witnesses *ht.Witnesses, keys string, servers ...*process) *soak {
	t.Logf("the seed is %d", *soakSeed)
	s := &soak{
		load: newLoad(t, servers...), random: rand.New(rand.NewPCG(*soakSeed, 0)), witnesses: witnesses,
		admin: staffToken(t, "admin", "--keys", keys), record: record{done: map[string]int{}, signedIn: map[string]string{}},
	}
	t.Cleanup(s.stop)
	witnesses.Follow(servers[0].api.Get("/log/key").Body)
	for range 13 {
		s.players = append(s.players, ht.As[answer](servers[0].api.Post("/players", "")))
	}
	s.gamblers = s.players[8:]
	s.season = ht.As[answer](servers[0].as(s.admin).Post("/admin/seasons", `{"title":"Winter"}`).Want(201)).ID
	opener := actor{soak: s, token: s.players[0].Token}
	s.table.Store(new(opener.act("table moves", "/games", `{"kind":"blackjack_table","options":{"turn_seconds":2}}`).ID))
	for i, player := range s.players[:8] {
		s.repeat(player.Token, 200*time.Millisecond, (*actor).playAlone)
		s.repeat(player.Token, 400*time.Millisecond, (*actor).takePart)
		if i < 4 {
			s.repeat(player.Token, 40*time.Millisecond, (*actor).playAtTheTable)
		}
	}
	for _, do := range []func(*actor){(*actor).playForChips, (*actor).playATournament} {
		s.repeat(s.admin, 5*time.Millisecond, do)
	}
	for _, do := range []func(*actor){(*actor).organise, (*actor).holdListedRaffles, (*actor).importResult, (*actor).signIn} {
		s.repeat(s.admin, 100*time.Millisecond, do)
	}
	for _, do := range []func(*actor){(*actor).holdTicketRaffles, (*actor).changeSettings, (*actor).invite, (*actor).upsetAHand} {
		s.repeat(s.admin, 250*time.Millisecond, do)
	}
	return s
}

// betweenSteps does something while no actor is in the middle of a step. The house's own clocks and bots go on.
func (s *soak) betweenSteps(do func()) {
	s.acting.Lock()
	defer s.acting.Unlock()
	do()
}

// remember returns a function that forgets all that has been answered since, as a rollback does. Call both between steps.
func (s *soak) remember() (forget func()) {
	kept, answers := s.record, len(s.answers)
	kept.done, kept.signedIn = maps.Clone(s.done), maps.Clone(s.signedIn)
	table := s.table.Load()
	return func() {
		s.record, s.answers, s.underWay = kept, s.answers[:answers], underWay{}
		s.table.Store(table)
		s.rollbacks++
	}
}

// playAWhile lets a random number of requests be answered, so that a fault may fall anywhere.
func (s *soak) playAWhile() { s.await(s.answered, 1+s.random.IntN(400)) }

// causeFaults goes through some faults again and again, in a new order each time, and calls after behind each one.
func (s *soak) causeFaults(count int, faults []func(), after func()) {
	for n := 0; n < count && !s.t.Failed(); n++ {
		if n%len(faults) == 0 {
			s.random.Shuffle(len(faults), func(i, j int) { faults[i], faults[j] = faults[j], faults[i] })
		}
		s.playAWhile()
		faults[n%len(faults)]()
		after()
	}
}

// finish goes on until each thing has been done, lets all that is open close, and checks the house against its answers.
func (s *soak) finish(backups string) {
	t := s.t
	for _, name := range everything {
		ht.Await(t, "there have been "+name, func() bool {
			s.mu.Lock()
			defer s.mu.Unlock()
			return s.done[name] > 0 && len(s.signedIn) > 0 && shared(&s.listed) != "" || t.Failed()
		})
	}
	organiser := actor{soak: s, token: s.admin}
	ht.Await(t, "a tournament has given places", func() bool {
		return slices.ContainsFunc(organiser.get("/seasons/"+s.season+"/tournaments").Items, func(one answer) bool { return one.Placed > 0 }) || t.Failed()
	})
	s.stop()
	if t.Failed() {
		return
	}
	var active *process
	ht.Await(t, "a server is active", func() bool {
		servers := *s.servers.Load()
		at := slices.IndexFunc(servers, func(p *process) bool { return p.site.Get("/readyz").Status == 200 })
		active = servers[max(at, 0)]
		return at >= 0
	})
	staff := active.as(s.admin)
	atTables := s.closeHoldemTables(staff)
	ht.Await(t, "every draw, raffle and contest closes, and the table's clock stops", func() bool {
		// A sealed raffle outlasts a rollback, and still waits for its dice. Any other refuses them.
		for _, raffle := range ht.As[answer](staff.Get("/admin/games?kind=raffle&over=false&limit=1000")).Items {
			staff.Post("/admin/raffles/"+raffle.ID+"/roll", tenRolls)
		}
		live := staff.Get("/admin/games?over=false&limit=1000").Want(200).Body
		open := ht.As[web.List[projections.Contest]](staff.Get("/contests?open=true")).Items
		return len(open) == 0 && !strings.Contains(live, `"raffle"`) && !strings.Contains(live, `"lotto"`) && !strings.Contains(staff.Get("/games/"+shared(&s.table)).Body, `"deadline"`)
	})
	for name, token := range s.signedIn {
		wantText(t, active.as(token).Get("/me").Want(200).Body, `"name":"`+name+`"`)
	}
	wantText(t, staff.Get("/admin/settings").Body, `"announcement":"`+s.announcement+`"`)
	s.wantTournamentsCounted(staff)
	active.awaitCosigned(t)
	export := staff.Get("/admin/log").Want(200).Body
	var log []event.Event
	for line := range strings.Lines(export) {
		log = append(log, event.Event{})
		must(t, json.Unmarshal([]byte(line), &log[len(log)-1]))
	}
	s.wantEachThingOnce(staff, log)
	s.wantHoldemChipsAddUp(log, atTables)
	out, _ := baize(t, exitFine, "verify", writeFile(t, "log", export), "--against", writeFile(t, "answers", strings.Join(s.answers, "")), "--witnesses", s.witnesses.File)
	wantText(t, out, fmt.Sprintf("extends the %d checkpoints", len(s.answers)))

	staff.Post("/admin/audit", "").Want(202)
	for ht.As[evidence.LogAudit](staff.Get("/admin/audit")).Running {
		events.Pause(t.Context(), 50*time.Millisecond)
	}
	wantText(t, staff.Get("/admin/audit").Body, `{"ok":true`, `{"name":"views","ok":true`)

	ht.Await(t, "a backup has been made", func() bool { return len(ht.As[admin.Backups](staff.Get("/admin/backups")).Items) > 0 })
	for _, server := range *s.servers.Load() {
		server.kill()
	}
	out, _ = baize(t, exitFine, "restore", backups, "--data", filepath.Join(t.TempDir(), "drill"), "--check")
	wantText(t, out, "would restore", "passes the audit")
	t.Logf("%d events, %d rollbacks, %d sign-ins, %d tournaments, and these requests: %v", len(log)-1, s.rollbacks, len(s.signedIn), len(s.counted), s.done)
}

// wantEachThingOnce goes through the log without the audit's help.
func (s *soak) wantEachThingOnce(staff ht.Caller, log []event.Event) {
	types, once, wallets := map[event.Type]int{}, map[string]bool{}, map[string]int{}
	requests, credits, imported := 0, 0, 0
	for _, e := range log {
		types[e.Type]++
		var marks []string
		if e.Request != nil {
			requests++
			marks = append(marks, fmt.Sprint("the request ", e.Request.Key))
		}
		switch year, week := e.At.Time().UTC().ISOWeek(); {
		case e.ServerSeed != "", e.Over:
			marks = append(marks, fmt.Sprint("the end of ", e.Game, e.Contest))
		case e.Type == event.PrizesPaid:
			marks = append(marks, fmt.Sprint("the prizes of ", e.Contest))
		case e.Type == event.AllowancePaid:
			marks = append(marks, fmt.Sprint("the allowance of ", e.Player, " in ", year, week))
		case e.Type == event.Credited && e.Request != nil: // the house's own, to its bots, have none
			credits++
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
	got := fmt.Sprint(requests, credits, types[event.ContestClosed], imported, types[event.LogRestored])
	if want := fmt.Sprint(answered, s.done["credits"], s.done["contests"], s.done["imports"], s.rollbacks); got != want {
		s.t.Errorf("the log's requests, credits, closed contests, results and restores are %s, and the answers' %s", got, want)
	}
	if types[event.PrizesPaid] == 0 || types[event.AllowancePaid] < len(s.players) {
		s.t.Errorf("the prizes or the allowances were not paid: %v", types)
	}
	for _, player := range s.players {
		if shown := ht.As[answer](staff.Get("/admin/players/" + player.ID)).Balance; shown != wallets[player.ID] {
			s.t.Errorf("%s has %d, and the log's changes add up to %d", player.ID, shown, wallets[player.ID])
		}
	}
	listed := ht.As[admin.RaffleWinners](staff.Get("/admin/raffles/" + shared(&s.listed)))
	wantWinnersByLabel(s.t, staff, string(listed.ID), 2)
}

func TestEverythingAtOnceThroughAClustersFaults(t *testing.T) {
	slow.Only(t, "it waits for elections")
	t.Parallel()
	nats, witnesses, keys := startCluster(t), ht.StartWitnesses(t), t.TempDir()
	folders, backups := []string{t.TempDir(), t.TempDir()}, t.TempDir()
	start := func(i int) *process {
		return startServer(t, folders[i], soakFlags(backups, "--nats", nats.urls, "--keys", keys, "--lease", "2s", "--witnesses", witnesses.File)...)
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
	s.await(s.answered, 200)
	s.causeFaults(*soakFaults, faults, func() { s.await(s.answered, 200) })
	s.finish(backups)
}
