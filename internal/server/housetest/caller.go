package housetest

import (
	"cmp"
	"context"
	"encoding/csv"
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"
)

// Caller makes HTTP requests for a test.
type Caller struct {
	T testing.TB
	// URL is put before every path.
	URL   string
	Token string
	// Timeout, if set, is how long a request may take.
	Timeout time.Duration
	// Client, if set, sends the requests. The usual one keeps no cookies and follows no redirects.
	Client *http.Client
}

// Reply is an answer, read whole.
type Reply struct {
	Status int
	Header http.Header
	Body   string
	t      testing.TB
}

var noRedirects = &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}

// Try sends a request. Headers are given as a name and then its value.
func (c Caller) Try(method, path, body string, headers ...string) (Reply, error) {
	ctx, cancel := context.WithTimeout(context.Background(), cmp.Or(c.Timeout, time.Minute))
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, method, c.URL+path, strings.NewReader(body))
	if err != nil {
		return Reply{}, err
	}
	if c.Token != "" {
		request.Header.Set("Authorization", "Bearer "+c.Token)
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, err := cmp.Or(c.Client, noRedirects).Do(request)
	if err != nil {
		return Reply{}, err
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	return Reply{Status: response.StatusCode, Header: response.Header, Body: string(text), t: c.T}, err
}

// Do sends a request that must be answered.
func (c Caller) Do(method, path, body string, headers ...string) Reply {
	c.T.Helper()
	reply, err := c.Try(method, path, body, headers...)
	if err != nil {
		c.T.Fatal(err)
	}
	return reply
}

// Get reads a path.
func (c Caller) Get(path string, headers ...string) Reply {
	c.T.Helper()
	return c.Do(http.MethodGet, path, "", headers...)
}

// Post sends a body.
func (c Caller) Post(path, body string, headers ...string) Reply {
	c.T.Helper()
	return c.Do(http.MethodPost, path, body, headers...)
}

// Join makes a player, and gives a caller with their token. The URL must end in the API's prefix.
func (c Caller) Join() Caller {
	c.T.Helper()
	c.Token = ""
	c.Token = As[struct{ Token string }](c.Post("/players", "")).Token
	return c
}

// Want checks the status.
func (r Reply) Want(status int) Reply {
	r.t.Helper()
	if r.Status != status {
		r.t.Fatalf("got %d, want %d: %s", r.Status, status, r.Body)
	}
	return r
}

// WantProblem checks that the answer is a problem document with a status, a code and a sentence.
func (r Reply) WantProblem(status int, code string) {
	r.t.Helper()
	var p struct {
		Status       int
		Code, Detail string
	}
	if json.Unmarshal([]byte(r.Body), &p) != nil || r.Status != status || p.Status != status || p.Code != code ||
		p.Detail == "" || r.Header.Get("Content-Type") != "application/problem+json" {
		r.t.Errorf("got %d %s %s, want the problem %d %s", r.Status, r.Header.Get("Content-Type"), r.Body, status, code)
	}
}

// As decodes an answer that must be a success.
func As[T any](r Reply) (value T) {
	r.t.Helper()
	if err := json.Unmarshal([]byte(r.Body), &value); err != nil || r.Status >= http.StatusMultipleChoices {
		r.t.Fatalf("got %d %s: %v", r.Status, r.Body, err)
	}
	return value
}

// Rows reads an answer that must be a spreadsheet. Each row has its cells by their headings.
func Rows(r Reply) (rows []map[string]string) {
	r.t.Helper()
	text, hasMark := strings.CutPrefix(r.Body, "\ufeff")
	table, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil || !hasMark {
		r.t.Fatalf("got %d %.200s, which is no spreadsheet: %v", r.Status, r.Body, err)
	}
	for _, cells := range table[1:] {
		row := map[string]string{}
		for i, heading := range table[0] {
			row[heading] = cells[i]
		}
		rows = append(rows, row)
	}
	return rows
}
