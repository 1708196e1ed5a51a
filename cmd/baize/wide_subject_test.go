package main

import (
	"bufio"
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/server"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/web"
)

// subject is a server on a filled house.
type subject struct {
	*process
	t              testing.TB
	admin, regular ht.Caller
	// fixed and fresh fill in the words in angle brackets. A fresh one makes something new each time.
	fixed map[string]string
	fresh map[string]func() string
}

func startSubject(t testing.TB, data string, marks landmarks) *subject {
	scratch := t.TempDir()
	must(t, os.WriteFile(filepath.Join(scratch, "powerball.csv"), []byte("Draw Date,Winning Numbers,Power Play\n2001-01-06,01 02 03 04 05 06,2\n"), 0o600))
	s := &subject{t: t, process: startServer(t, data, "--beacon", "off", "--backup-every", "0", "--backups", filepath.Join(scratch, "backups"))}
	secrets, err := keys.Load(server.KeysIn(data))
	must(t, err)
	s.admin, s.regular = s.api, s.api
	s.regular.Token = secrets.Tokens.Issue(keys.Claims{Role: keys.Player, Subject: string(marks.Regular), Issued: time.Now()})
	token, _ := baize(t, exitFine, "token", "--role", "admin", "--name", "bench", "--data", data)
	s.admin.Token = strings.TrimSpace(token)
	s.fixed = map[string]string{
		"regular": string(marks.Regular), "lapsed": string(marks.Lapsed), "old game": string(marks.OldGame), "live game": string(marks.LiveGame),
		"table": string(marks.Table), "holdem": string(marks.Holdem), "draw": string(marks.Draw), "raffle": string(marks.Raffle), "contest": string(marks.Contest),
		"first day": marks.FirstDay.UTC().Format(time.DateOnly), "last day": marks.LastDay.UTC().Format(time.DateOnly),
		"late seq": fmt.Sprint(int(gauge(s.process, "baize_projected_events")) - 100),
		"url":      s.url, "data": data, "scratch": scratch, "remote": "--server " + s.url + " --data " + data,
	}
	s.addFreshThings()
	return s
}

type identified struct{ ID string }

func (s *subject) addFreshThings() {
	made := func(by ht.Caller, path, body string) func() string {
		return func() string { return ht.As[identified](by.Post(path, s.fill(body))).ID }
	}
	// then has staff do something to a new thing.
	then := func(thing, path, body string) func() string {
		return func() string {
			id := s.fill(thing)
			s.admin.Post(fmt.Sprintf(path, id), s.fill(body)).Want(http.StatusOK)
			return id
		}
	}
	ball := 0
	s.fresh = map[string]func() string{
		"unique":         rand.Text,
		"ball":           func() string { ball++; return fmt.Sprint(1 + ball%20) },
		"new player":     made(s.api, "/players", `{"name":"Sam"}`),
		"new game":       made(s.regular, "/games", `{"kind":"deal_tracker"}`),
		"new table":      made(s.regular, "/games", `{"kind":"blackjack_table"}`),
		"new tournament": made(s.regular, "/games", `{"kind":"holdem","options":{"tournament":true}}`),
		"new series":     made(s.admin, "/admin/contests", `{"title":"A cup","kind":"deal","closes_in":"1s","repeat":true,"every":"1s"}`),
		"new raffle":     made(s.admin, "/admin/raffles", newRaffle),
		"banned player":  then("<new player>", "/admin/players/%s/ban", because),
		"ended table":    then("<new table>", "/admin/games/%s/end", because),
		"ruled contest":  then("<entered contest>", "/admin/contests/%s/disqualify", ruling),
		"new code":       func() string { return ht.As[struct{ Code string }](s.api.Join().Post("/me/links", "")).Code },
		"entered contest": func() string {
			id := made(s.admin, "/admin/contests", `{"title":"A cup","kind":"deal","closes_in":"1m","members_only":false}`)()
			made(s.regular, "/games", `{"kind":"deal","contest":"`+id+`"}`)()
			return id
		},
		"drawn raffle": func() string {
			id := s.fill("<new raffle>")
			ht.Await(s.t, "the raffle is drawn", func() bool { return ht.As[struct{ Over bool }](s.admin.Get("/games/" + id)).Over })
			return id
		},
	}
}

var placeholder = regexp.MustCompile(`<[^<>]+>`)

// fill replaces each word in angle brackets.
func (s *subject) fill(text string) string {
	return placeholder.ReplaceAllStringFunc(text, func(word string) string {
		word = strings.Trim(word, "<>")
		if list, found := strings.CutPrefix(word, "first of "+web.Prefix); found {
			for _, item := range ht.As[web.List[identified]](s.callerOf(list).Get(list)).Items {
				return item.ID
			}
			return "none" // which is refused, and reported with its route
		}
		if makeOne := s.fresh[word]; makeOne != nil {
			return makeOne()
		}
		return s.fixed[word]
	})
}

func (s *subject) callerOf(path string) ht.Caller {
	if strings.Contains(path, "/admin") || path == "/metrics" {
		return s.admin
	}
	return s.regular
}

// outcome is what a trial got.
type outcome struct {
	status, bytes int
	isExport      bool
}

// prepare makes what a trial needs, and returns the part that is timed. Of a stream, that reads the first event.
func (s *subject) prepare(tr trial) func() outcome {
	method, _, _ := strings.Cut(tr.route, " ")
	path, body, token := s.fill(tr.path), s.fill(tr.body), s.callerOf(tr.path).Token
	if tr.byNewcomer {
		token = s.api.Join().Token
	}
	return func() (got outcome) {
		ctx, cancel := context.WithTimeout(s.t.Context(), time.Minute)
		defer cancel()
		request, err := http.NewRequestWithContext(ctx, method, s.url+path, strings.NewReader(body))
		must(s.t, err)
		request.Header.Set("Authorization", "Bearer "+token)
		request.Header.Set("Accept-Encoding", "identity")
		response, err := http.DefaultTransport.RoundTrip(request)
		must(s.t, err)
		defer response.Body.Close()
		kind := response.Header.Get("Content-Type")
		got = outcome{status: response.StatusCode, isExport: response.Header.Get("Content-Disposition") != "" || strings.HasPrefix(kind, web.JSONLines)}
		if strings.HasPrefix(kind, web.EventStream) {
			// A filter may let nothing through.
			defer time.AfterFunc(streamWait, cancel).Stop()
			for lines := bufio.NewScanner(response.Body); got.bytes == 0 && lines.Scan(); {
				if strings.HasPrefix(lines.Text(), "data:") {
					got.bytes = len(lines.Text())
				}
			}
			return got
		}
		size, err := io.Copy(io.Discard, response.Body)
		must(s.t, err)
		got.bytes = int(size)
		return got
	}
}

const streamWait = 100 * time.Millisecond

// answered tells which routes have had a trial that was not refused. A filter may be, since its value is a guess.
type answered map[string]int

func (a answered) note(t testing.TB, tr trial, got outcome) (isTaken bool) {
	if got.status >= http.StatusInternalServerError {
		t.Errorf("%v gives %d", tr, got.status)
	}
	if best, known := a[tr.route]; !known || got.status < best {
		a[tr.route] = got.status
	}
	return got.status < http.StatusBadRequest
}

func (a answered) wantAll(t testing.TB) {
	for route, status := range a {
		if status >= http.StatusBadRequest {
			t.Errorf("%s gives only %d: mend its trial in wide_plan_test.go, or add it to untimed with the reason", route, status)
		}
	}
}

func TestTheWideBenchmarkLeavesNothingOut(t *testing.T) {
	t.Parallel()
	data := filepath.Join(t.TempDir(), "house")
	s, routes := startSubject(t, data, fillHouse(t, data, 1)), answered{}
	for _, tr := range planTrials(t) {
		if status, tried := routes[tr.route]; !tried || status >= http.StatusBadRequest {
			routes.note(t, tr, s.prepare(tr)())
		}
	}
	routes.wantAll(t)
}
