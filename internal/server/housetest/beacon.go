package housetest

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	"github.com/cloudflare/circl/ecc/bls12381"
	"github.com/cloudflare/circl/sign/bls"

	"github.com/baize/baize/events"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/fair"
	"github.com/baize/baize/internal/fair/drand"
	"github.com/baize/baize/internal/server"
)

// Mood is how a Beacon or a Witness answers.
type Mood int32

// The moods.
const (
	Honest Mood = iota
	Late
	Down
	WrongRound
	Uncompressed
	// Slow holds each request until the mood changes or its caller hangs up.
	Slow
	// Lying signs with another key.
	Lying
)

func hang(request *http.Request, mood *atomic.Int32) {
	for Mood(mood.Load()) == Slow && events.Pause(request.Context(), 5*time.Millisecond) { //nolint:revive // the condition does the waiting
	}
}

// Beacon is a drand relay on loopback, for a chain with quicknet's calendar and a key of its own.
type Beacon struct {
	key  *bls.PrivateKey[bls.KeyG2SigG1]
	URL  string
	mood atomic.Int32
	real atomic.Bool
	// Asked counts the requests for a numbered round, and Probed those for the latest.
	Asked, Probed atomic.Int32
}

// StartBeacon starts an honest beacon.
func StartBeacon(t testing.TB) *Beacon {
	key, err := bls.KeyGen[bls.KeyG2SigG1](make([]byte, 32), nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	b, routes := &Beacon{key: key}, http.NewServeMux()
	routes.HandleFunc("GET /"+fair.QuicknetHash+"/public/{round}", b.answer)
	routes.HandleFunc("GET /v2/beacons/quicknet/rounds/{round}", b.answer)
	routes.HandleFunc("GET /v2/chains/"+fair.QuicknetHash+"/rounds/{round}", b.answer)
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	b.URL = server.URL
	return b
}

// Use has a house take its draws from this beacon.
func (b *Beacon) Use(c *server.Config) {
	c.Beacon, c.DrawsUseBeacon, c.Chain = drand.Relays{drand.Relay(b.URL)}, true, fair.Chain{Key: b.key.PublicKey()}
}

// Be sets the beacon's mood.
func (b *Beacon) Be(mood Mood) { b.mood.Store(int32(mood)) }

// RealRound is a round of the real quicknet. A Beacon gives its true signature, which a program with no other key accepts.
const RealRound = 32285085

// earlyRealRound is another, which a Beacon gives as its latest after UseRealKey.
const earlyRealRound = 123

// UseRealKey has a house check this beacon against quicknet's key. It comes after Use.
func (b *Beacon) UseRealKey(c *server.Config) {
	c.Chain = fair.Chain{}
	b.real.Store(true)
}

// Sign gives a round's signature in hex.
func (b *Beacon) Sign(round uint64) string {
	if round == earlyRealRound {
		return "b75c69d0b72a5d906e854e808ba7e2accb1542ac355ae486d591aa9d43765482e26cd02df835d3546d23c4b13e0dfc92"
	}
	if round == RealRound {
		return "81dbce51d584d90d618547f4b50391d53ace6f6b9aeb8fb67e1879427af9d0310ac0ec6f519271d9a313ee84b378d416"
	}
	return hex.EncodeToString(bls.Sign(b.key, fair.RoundMessage(round)))
}

func (b *Beacon) answer(w http.ResponseWriter, r *http.Request) {
	round, _ := strconv.ParseUint(r.PathValue("round"), 10, 64)
	if r.PathValue("round") == "latest" {
		round = games.BeaconRoundFrom(firstTime)
		if b.real.Load() {
			round = earlyRealRound
		}
		b.Probed.Add(1)
	} else {
		b.Asked.Add(1)
	}
	signature := b.Sign(round)
	switch Mood(b.mood.Load()) {
	case Late:
		w.WriteHeader(http.StatusTooEarly)
		return
	case Down:
		panic(http.ErrAbortHandler)
	case Slow:
		hang(r, &b.mood)
	case Lying:
		other, _ := bls.KeyGen[bls.KeyG2SigG1](bytes.Repeat([]byte{1}, 32), nil, nil) // it fails only for too few bytes
		signature = hex.EncodeToString(bls.Sign(other, fair.RoundMessage(round)))
	case WrongRound:
		signature = b.Sign(round - 1)
	case Uncompressed:
		var point bls12381.G1
		_ = point.SetBytes(bls.Sign(b.key, fair.RoundMessage(round))) // it was just made
		signature = hex.EncodeToString(point.Bytes())
	}
	fmt.Fprintf(w, `{"round":%d,"signature":%q}`, round, signature)
}
