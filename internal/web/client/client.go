// Package client talks to a running Baize server, for the commands and the tests.
package client

import (
	"bytes"
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/keys"
)

// Client is one caller of one server.
type Client struct {
	// Server is the server's URL, without the API's prefix.
	Server string
	Token  string
	// HouseKey is the key that Token was made with, if the caller made it. The server must then pass
	// CheckHouse before each request, and no redirect is followed.
	HouseKey *keys.TokenKey
}

func (c Client) url(path string) string {
	if !strings.Contains(c.Server, "://") {
		c.Server = "http://" + c.Server
	}
	return strings.TrimSuffix(c.Server, "/") + path
}

func noAnswer(cause error) error {
	if refused, ok := errors.AsType[*tls.CertificateVerificationError](cause); ok {
		return fmt.Errorf("the server answers, but its certificate is not accepted; renew it, or name its authority in SSL_CERT_FILE: %w", refused.Err)
	}
	return fmt.Errorf("no answer from the server; check that it runs, and --server: %w", cause)
}

func proxyWantsPassword(host string) error {
	return fmt.Errorf("a proxy at %s wants a password, which cannot be sent beside a token; give --server the address behind it", host)
}

// Open sends a request to a path under the API's prefix. An answer that is not a success is
// returned as an error, which holds a *games.Refusal if the server sent one.
func (c Client) Open(ctx context.Context, method, path string, body io.Reader) (io.ReadCloser, error) {
	sender := http.DefaultClient
	if c.HouseKey != nil {
		if err := c.CheckHouse(ctx); err != nil {
			return nil, err
		}
		sender = withoutRedirects
	}
	request, err := http.NewRequestWithContext(ctx, method, c.url("/api/v1"+path), body)
	if err != nil {
		return nil, err
	}
	if c.Token != "" {
		request.Header.Set("Authorization", "Bearer "+c.Token)
	}
	response, err := sender.Do(request)
	if err != nil {
		return nil, noAnswer(err)
	}
	if response.StatusCode < http.StatusMultipleChoices {
		return response.Body, nil
	}
	defer response.Body.Close()
	var p games.Refusal
	if json.NewDecoder(io.LimitReader(response.Body, 1<<20)).Decode(&p) != nil || p.Code == "" {
		if response.StatusCode == http.StatusUnauthorized {
			return nil, proxyWantsPassword(request.URL.Host)
		}
		return nil, fmt.Errorf("%s answered %s; is it a Baize server?", request.URL.Host, response.Status)
	}
	if p.Code == "rate_limited" || p.Code == "busy" {
		seconds, _ := strconv.Atoi(response.Header.Get("Retry-After")) // a proxy may have dropped it
		return nil, &retryAfter{refusal: &p, wait: time.Duration(max(seconds, 1)) * time.Second}
	}
	return nil, &p
}

// Call sends a request and decodes its JSON answer.
func Call[Answer any](ctx context.Context, c Client, method, path string, body io.Reader) (answer Answer, err error) {
	reader, err := c.Open(ctx, method, path, body)
	if err != nil {
		return answer, err
	}
	defer reader.Close()
	if err := json.NewDecoder(reader).Decode(&answer); err != nil {
		return answer, fmt.Errorf("reading the server's answer: %w", err)
	}
	return answer, nil
}

// Get reads a path.
func Get[Answer any](ctx context.Context, c Client, path string) (Answer, error) {
	return Call[Answer](ctx, c, http.MethodGet, path, nil)
}

// Post sends a value as JSON.
func Post[Answer, Body any](ctx context.Context, c Client, path string, body Body) (answer Answer, err error) {
	text, err := json.Marshal(body)
	if err != nil {
		return answer, err
	}
	return Call[Answer](ctx, c, http.MethodPost, path, bytes.NewReader(text))
}
