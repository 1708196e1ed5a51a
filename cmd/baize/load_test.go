package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/baize/baize/events"
	"github.com/baize/baize/internal/replay"
	ht "github.com/baize/baize/internal/server/housetest"
)

// load is players who keep playing Blackjack through whatever befalls the servers. Each sends a move
// again, with the same key and to the next server, until it is answered.
type load struct {
	t       *testing.T
	servers atomic.Pointer[[]*process]
	// answered and unanswered tick for each try, when the test is listening.
	answered, unanswered chan struct{}
	stopping             atomic.Bool
	playing              sync.WaitGroup

	mu      sync.Mutex
	answers []string
}

func newLoad(t *testing.T, servers ...*process) *load {
	l := &load{t: t, answered: make(chan struct{}), unanswered: make(chan struct{})}
	l.aim(servers...)
	return l
}

func startLoad(t *testing.T, servers ...*process) *load {
	l := newLoad(t, servers...)
	for range 6 {
		token := servers[0].api.Join().Token
		l.playing.Go(func() { l.play(token) })
	}
	t.Cleanup(l.stop)
	return l
}

func (l *load) aim(servers ...*process) { l.servers.Store(&servers) }

func (l *load) stop() {
	l.stopping.Store(true)
	l.playing.Wait()
}

func (l *load) play(token string) {
	game, server := replay.Game{Over: true}, 0
	for n := 0; !l.stopping.Load(); n++ {
		path, body := "/games", fmt.Sprintf(`{"kind":"blackjack","client_seed":"load%d"}`, n)
		if !game.Over {
			path, body = "/games/"+string(game.ID)+"/moves", string(game.Moves[0])
		}
		reply, before := l.send(&server, token, http.MethodPost, path, body, fmt.Sprint(n)), game
		if game = (replay.Game{}); reply.Status == 0 {
			return
		}
		if json.Unmarshal([]byte(reply.Body), &game) != nil || reply.Status > http.StatusCreated || !before.Over && game.Version != before.Version+1 {
			l.t.Errorf("after version %d, %s gives %d %s", before.Version, body, reply.Status, reply.Body)
			return
		}
		l.mu.Lock()
		l.answers = append(l.answers, reply.Body)
		l.mu.Unlock()
		tick(l.answered)
	}
}

// send gives no reply only if the test has failed.
func (l *load) send(server *int, token, method, path, body, key string) ht.Reply {
	for ; !l.t.Failed(); *server++ {
		servers := *l.servers.Load()
		caller := ht.Caller{T: l.t, URL: servers[*server%len(servers)].api.URL, Token: token, Timeout: 2 * time.Second}
		if reply, err := caller.Try(method, path, body, "Idempotency-Key", key); err == nil && reply.Status != http.StatusServiceUnavailable {
			return reply
		}
		if tick(l.unanswered); *server%len(servers) == 0 {
			events.Pause(l.t.Context(), 20*time.Millisecond) // a client backs off
		}
	}
	return ht.Reply{}
}

func tick(listener chan struct{}) {
	select {
	case listener <- struct{}{}:
	default:
	}
}

// await waits for so many ticks, and gives how long that took.
func (l *load) await(ticks chan struct{}, count int) time.Duration {
	l.t.Helper()
	began := time.Now()
	for range count {
		select {
		case <-ticks:
		case <-time.After(time.Minute):
			l.t.Fatal("the players are stuck")
		}
	}
	return time.Since(began).Round(100 * time.Millisecond)
}

// finish ends the load, and verifies the log against every answer that a player got.
func (l *load) finish(server *process, keysFlags ...string) {
	l.t.Helper()
	l.stop()
	export, _ := baize(l.t, exitFine, append([]string{"export", "--server", server.url}, keysFlags...)...)
	out, _ := baize(l.t, exitFine, "verify", writeFile(l.t, "log", export), "--against", writeFile(l.t, "answers", strings.Join(l.answers, "")))
	wantText(l.t, out, fmt.Sprintf("extends the %d checkpoints", len(l.answers)))
	if logged := strings.Count(export, `"request":`); logged != len(l.answers) {
		l.t.Errorf("%d requests were answered and %d are in the log", len(l.answers), logged)
	}
}
