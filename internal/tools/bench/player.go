package bench

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"time"

	jsonv2 "github.com/go-json-experiment/json"
	"golang.org/x/sync/errgroup"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/fair"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/internal/web/client"
)

// Player plays Blackjack over HTTP as a careful client would: with its token, a fresh client seed for
// each shoe, and an idempotency key on each request. It takes the first legal move.
type Player struct {
	http  *http.Client
	token string
	// keys makes each idempotency key new, across the runs of one player.
	keys   int
	answer bytes.Buffer
	game   struct {
		ID    games.ID          `json:"id"`
		Over  bool              `json:"over"`
		Moves []json.RawMessage `json:"moves"`
	}
}

// Seat makes players on a server, each with chips enough never to run out.
func Seat(ctx context.Context, admin client.Client, count int) ([]*Player, error) {
	connections := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: count, IdleConnTimeout: web.IdleWait / 2, DisableCompression: true}}
	// A server bundles its pages once, soon after it starts. That must not fall among the moves.
	asset, err := http.NewRequestWithContext(ctx, http.MethodHead, admin.Server+"/assets/frame.css", nil)
	if err != nil {
		return nil, err
	}
	if bundled, err := connections.Do(asset); err == nil { // a server that is not there fails the first join
		_ = bundled.Body.Close()
	}
	players := make([]*Player, count)
	for i := range players {
		joined, err := client.Post[struct{ ID, Token string }](ctx, client.Client{Server: admin.Server}, "/players", struct{}{})
		if err != nil {
			return nil, err
		}
		credit := json.RawMessage(`{"cents":100000000000,"reason":"a benchmark"}`)
		if _, err := client.Post[struct{}](ctx, admin, "/admin/players/"+joined.ID+"/credit", credit); err != nil {
			return nil, err
		}
		players[i] = &Player{http: connections, token: joined.Token}
	}
	return players, nil
}

// step makes one request, and reports whether it was a move and not the start of a shoe.
func (p *Player) step(ctx context.Context, server string) (isMove bool, err error) {
	path := "/api/v1/games"
	var body []byte
	isMove = p.game.ID != "" && !p.game.Over
	if isMove {
		path, body = path+"/"+string(p.game.ID)+"/moves", p.game.Moves[0]
	} else {
		body = []byte(`{"kind":"blackjack","options":{"table":"vegas"},"client_seed":"` + fair.NewNonce() + `"}`)
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, server+path, bytes.NewReader(body))
	if err != nil {
		return false, err
	}
	p.keys++
	request.Header = http.Header{
		"Authorization": {"Bearer " + p.token}, "Content-Type": {"application/json"}, "Idempotency-Key": {strconv.Itoa(p.keys)},
	}
	response, err := p.http.Do(request)
	if err != nil {
		return false, err
	}
	defer response.Body.Close()
	p.answer.Reset()
	if _, err := p.answer.ReadFrom(response.Body); err != nil {
		return false, err
	}
	if response.StatusCode >= http.StatusMultipleChoices {
		return false, fmt.Errorf("POST %s: %s", path, p.answer.Bytes())
	}
	p.game.Moves = nil
	return isMove, jsonv2.Unmarshal(p.answer.Bytes(), &p.game)
}

// Sample is the moves of one or more runs.
type Sample struct {
	Elapsed time.Duration
	waits   []time.Duration
	bytes   int
}

func (s *Sample) add(other Sample) {
	s.Elapsed += other.Elapsed
	s.waits = append(s.waits, other.waits...)
	s.bytes += other.bytes
}

// Moves counts the moves in the sample.
func (s *Sample) Moves() int { return len(s.waits) }

func (s *Sample) perSecond() float64 { return float64(len(s.waits)) / s.Elapsed.Seconds() }

// MS gives a quantile of the waits, in milliseconds.
func (s *Sample) MS(quantile float64) float64 {
	if len(s.waits) == 0 {
		return 0
	}
	slices.Sort(s.waits)
	return s.waits[int(quantile*float64(len(s.waits)-1))].Seconds() * 1000
}

// Play has every player make a move, and go on until done says to stop.
func Play(ctx context.Context, players []*Player, server string, done func() bool) (Sample, error) {
	var all Sample
	var mu sync.Mutex
	var group errgroup.Group
	began := time.Now()
	for _, p := range players {
		group.Go(func() error {
			var own Sample
			for len(own.waits) == 0 || !done() {
				sent := time.Now()
				isMove, err := p.step(ctx, server)
				if err != nil {
					return err
				}
				if isMove {
					own.waits, own.bytes = append(own.waits, time.Since(sent)), own.bytes+p.answer.Len()
				}
			}
			mu.Lock()
			defer mu.Unlock()
			all.add(own)
			return nil
		})
	}
	err := group.Wait()
	all.Elapsed = time.Since(began)
	return all, err
}

func after(d time.Duration) func() bool {
	deadline := time.Now().Add(d)
	return func() bool { return time.Now().After(deadline) }
}
