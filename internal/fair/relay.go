package fair

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"
)

// Relay is the URL of a drand HTTP relay, with or without the chain's hash.
type Relay string

const relayWait = 5 * time.Second

// Signature fetches a round and checks it. Nothing else that the relay says is believed.
func (r Relay) Signature(ctx context.Context, chain Chain, round uint64) (string, error) {
	if r == "" {
		return "", errors.New("the draw names a beacon round, and waits until the server is started with --beacon")
	}
	ctx, cancel := context.WithTimeout(ctx, relayWait)
	defer cancel()
	base := strings.TrimSuffix(strings.TrimRight(string(r), "/"), "/"+QuicknetHash)
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, fmt.Sprintf("%s/%s/public/%d", base, QuicknetHash, round), nil)
	if err != nil {
		return "", err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return "", fmt.Errorf("asking the beacon for round %d: %w", round, err)
	}
	defer response.Body.Close()
	var answer struct {
		Signature string `json:"signature"`
	}
	if response.StatusCode != http.StatusOK || json.NewDecoder(io.LimitReader(response.Body, 4096)).Decode(&answer) != nil {
		return "", fmt.Errorf("the beacon did not give round %d: it answered %s", round, response.Status)
	}
	_, err = chain.Randomness(round, answer.Signature)
	return strings.ToLower(answer.Signature), err
}
