package drand

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/fair"
)

// Relays serve the same beacon. All are asked at once, and the first answer with a good signature counts,
// so one that is down, slow or lying delays nothing.
type Relays []Relay

// Public are the League of Entropy's relays, as listed at docs.drand.love/developer/http-api.
var Public = Relays{"https://api.drand.sh", "https://api2.drand.sh", "https://api3.drand.sh", "https://drand.cloudflare.com"}

// Signature fetches a round and checks it. Nothing else that a relay says is believed.
func (all Relays) Signature(ctx context.Context, chain fair.Chain, round uint64) (string, error) {
	answer, err := all.first(ctx, strconv.FormatUint(round, 10), func(answer relayAnswer) error {
		_, err := chain.Randomness(round, answer.Signature)
		return err
	})
	return strings.ToLower(answer.Signature), err
}

// Latest fetches and checks the newest round, and gives its time.
func (all Relays) Latest(ctx context.Context, chain fair.Chain) (time.Time, error) {
	answer, err := all.first(ctx, "latest", func(answer relayAnswer) error {
		if _, err := chain.Randomness(answer.Round, answer.Signature); err != nil {
			return fmt.Errorf("the relay does not serve drand quicknet: %w", err)
		}
		return nil
	})
	return games.BeaconTime(answer.Round), err
}

// first asks every relay for a round, and gives the first answer that check accepts.
func (all Relays) first(ctx context.Context, round string, check func(relayAnswer) error) (none relayAnswer, _ error) {
	if len(all) == 0 {
		return none, errors.New("this server was started with --beacon off")
	}
	type answer struct {
		value relayAnswer
		err   error
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	answers := make(chan answer, len(all))
	for _, relay := range all {
		go func() {
			value, err := relay.fetch(ctx, round)
			if err == nil {
				err = check(value)
			}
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
