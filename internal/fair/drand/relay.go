// Package drand fetches the beacon's rounds. Package fair checks them, and needs no network.
package drand

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strings"
	"time"

	"github.com/baize/baize/internal/fair"
)

// Relay is the URL of a drand HTTP relay. It may go on into either version of the relay's API, as
// far as a round, since that is how such addresses are copied.
type Relay string

const relayWait = 5 * time.Second

// relayForm splits a URL into the relay, the API's version and the chain.
var relayForm = regexp.MustCompile(`^(.+?)(?:(/v2)(?:/(?:beacons|chains)(?:/([^/]+))?)?|/([0-9a-f]{64}))?(?:/info|/(?:public|rounds)(?:/\d+|/latest)?)?/*$`)

// rounds gives the URL to which a round's number is added.
func (r Relay) rounds() (string, error) {
	parts := relayForm.FindStringSubmatch(string(r))
	if parts == nil || strings.ContainsAny(string(r), "?#") {
		return "", errors.New("it must be a URL without a query")
	}
	relay, isV2, chain := parts[1], parts[2] != "", parts[3]+parts[4]
	switch {
	case chain != "" && chain != "quicknet" && chain != fair.QuicknetHash:
		return "", fmt.Errorf("it names the chain %q, and draws use only quicknet; leave the chain out", chain)
	case chain == fair.QuicknetHash && isV2:
		return relay + "/v2/chains/" + fair.QuicknetHash + "/rounds/", nil
	case isV2:
		return relay + "/v2/beacons/quicknet/rounds/", nil
	}
	return relay + "/" + fair.QuicknetHash + "/public/", nil
}

// Check refuses a URL that could never give quicknet's rounds.
func (r Relay) Check() error {
	_, err := r.rounds()
	return err
}

type relayAnswer struct {
	Round     uint64 `json:"round"`
	Signature string `json:"signature"`
}

func (r Relay) fetch(ctx context.Context, round string) (answer relayAnswer, err error) {
	rounds, err := r.rounds()
	if err != nil {
		return answer, err
	}
	ctx, cancel := context.WithTimeout(ctx, relayWait)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, rounds+round, nil)
	if err != nil {
		return answer, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return answer, fmt.Errorf("the beacon's relay cannot be reached: %w", err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return answer, fmt.Errorf("the beacon did not give round %s: %s answered %s", round, request.URL.Redacted(), response.Status)
	}
	if json.NewDecoder(io.LimitReader(response.Body, 4096)).Decode(&answer) != nil || answer.Signature == "" {
		return answer, fmt.Errorf("%s did not answer with a round; is it a drand relay?", request.URL.Redacted())
	}
	return answer, nil
}
