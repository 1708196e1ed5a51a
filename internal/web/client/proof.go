package client

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptrace"
	"strings"

	"github.com/baize/baize/internal/keys"
)

// ErrOtherHouse means that the server did not prove that it has the client's HouseKey.
var ErrOtherHouse = errors.New("did not prove that it is the house whose keys are in --data")

var withoutRedirects = &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}

// CheckHouse has the server prove that it holds HouseKey, and that it is the one at the address
// called: either the socket that was reached is its own, or the URL is its --public-url.
func (c Client) CheckHouse(ctx context.Context) error {
	var socket string
	trace := &httptrace.ClientTrace{GotConn: func(got httptrace.GotConnInfo) { socket = got.Conn.RemoteAddr().String() }}
	request, err := http.NewRequestWithContext(httptrace.WithClientTrace(ctx, trace), http.MethodHead, c.url("/healthz"), nil)
	if err != nil {
		return err
	}
	challenge := rand.Text()
	request.Header.Set(keys.ChallengeHeader, challenge)
	response, err := withoutRedirects.Do(request)
	if err != nil {
		return noAnswer(err)
	}
	defer response.Body.Close()
	usualPort := map[string]string{"http": ":80", "https": ":443"}[request.URL.Scheme]
	origin := request.URL.Scheme + "://" + strings.TrimSuffix(strings.ToLower(request.URL.Host), usualPort)
	proofs := strings.Join(response.Header.Values(keys.ProofHeader), ",") // a proxy may have joined them already
	for _, address := range []string{socket, origin} {
		if strings.Contains(proofs, c.HouseKey.ProveAddress(challenge, address)) {
			return nil
		}
	}
	if response.StatusCode == http.StatusUnauthorized {
		return proxyWantsPassword(request.URL.Host)
	}
	return fmt.Errorf("%s %w, so it was sent no token; give --server that house's own address or its --public-url, or give a --token. These keys are also refused if their staff key has been replaced since they were copied", request.URL.Host, ErrOtherHouse)
}
