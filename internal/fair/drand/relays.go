package drand

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/baize/baize/internal/fair"
)

// Relays serve the same beacon. All are asked at once, and the first answer with a good signature counts,
// so one that is down, slow or lying delays nothing.
type Relays []Relay

// Public are the League of Entropy's relays, as listed at docs.drand.love/developer/http-api.
var Public = Relays{"https://api.drand.sh", "https://api2.drand.sh", "https://api3.drand.sh", "https://drand.cloudflare.com"}

// Signature fetches a round and checks it.
func (all Relays) Signature(ctx context.Context, chain fair.Chain, round uint64) (string, error) {
	return firstAnswer(ctx, all, func(ctx context.Context, r Relay) (string, error) { return r.Signature(ctx, chain, round) })
}

// Latest fetches and checks the newest round, and gives its time.
func (all Relays) Latest(ctx context.Context, chain fair.Chain) (time.Time, error) {
	return firstAnswer(ctx, all, func(ctx context.Context, r Relay) (time.Time, error) { return r.Latest(ctx, chain) })
}

func firstAnswer[T any](ctx context.Context, all Relays, ask func(context.Context, Relay) (T, error)) (none T, _ error) {
	if len(all) == 0 {
		return none, errors.New("this server was started with --beacon off")
	}
	type answer struct {
		value T
		err   error
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	answers := make(chan answer, len(all))
	for _, relay := range all {
		go func() {
			value, err := ask(ctx, relay)
			answers <- answer{value, err}
		}()
	}
	var failures []string
	for range all {
		got := <-answers
		if got.err == nil {
			return got.value, nil
		}
		failures = append(failures, got.err.Error())
	}
	return none, errors.New(strings.Join(failures, "; "))
}
