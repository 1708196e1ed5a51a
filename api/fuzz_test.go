package api_test

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/baize/baize/events"
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/internal/accounts"
	"github.com/baize/baize/internal/keys"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/web"
)

// fuzzedRequests are a method and a path, any headers on further lines, and a body. setScene says what the capitals stand for.
var fuzzedRequests = [][2]string{
	{"GET ~/me\nCookie: other=1; baize_player=TOKEN\nAuthorization: Basic YTpi\nX-Forwarded-For: [2001:db8::1]:80, 192.0.2.7"},
	{"GET ~/me\nAuthorization: bearer TOKEN\nX-Request-Id: a"},
	{"GET ~/me/ledger?limit=1&cursor=9&from=2026-03-01&to=2026-03-01T18:00:00%2B01:00"},
	{"GET ~/games?kind=blackjack&over=false&result=even&played_from=2026-01-01&cursor=9"},
	{"GET ~/games/GAME/replay?from=1&limit=1&cursor=1&unveil=false&raw=true&player=PLAYER"},
	{"GET ~/games/GAME/events\nLast-Event-ID: 0"},
	{"GET ~/catalog?limit=1&cursor=1"},
	{"GET ~/tables?kind=blackjack_table&cursor=9"},
	{"GET ~/contests?open=true&kind=deal&cursor=9"},
	{"GET ~/contests/CONTEST/standings?limit=1&cursor=1"},
	{"GET ~/leaderboards/deal?variant=&period=week&date=2026-03-01&cursor=1"},
	{"GET ~/raffles?phase=open&open=true&related=RAFFLE&cursor=9"},
	{"GET ~/log/consistency?from=1&to=3"},
	{"POST ~/admin/imports?lottery=powerball&source=a.csv&dates=month-first&columns=date%3D1&reason=r", "Date,Numbers,Powerball\n01/13/2024,1 2 3 4 5,6\n"},
	{"GET ~/draws?lottery=powerball&era=2015-10-07&from=2024-01-01&limit=1&cursor=2024-01-20.1"},
	{"GET ~/draws?state=open&open=true&cursor=9"},
	{"GET ~/draws/check?lottery=powerball&white=1,2,3,4,5&specials=6&cursor=1"},
	{"GET ~/draws/stats?lottery=powerball&to=2025-01-01"},
	{"GET ~/admin/draws.csv?lottery=powerball"},
	{"GET ~/admin/acts?by=support&player=PLAYER&cursor=9.1"},
	{"GET ~/admin/players?q=%C3%A9&limit=1&cursor=1"},
	{"GET ~/admin/events?after=1&type=moved,started&kind=blackjack"},
	{"GET ~/admin/raffles/RAFFLE/entrants.csv?bom=true"},
	{"GET /admin/sign-in?code=TOKEN"},
	{"POST /admin/sign-in\nContent-Type: application/x-www-form-urlencoded", "token=TOKEN"},
	{"POST ~/players\nOrigin: https://club.example", `{"name":"Érable"}`},
	{"PATCH ~/me", `{"name":"楓"}`},
	{"POST ~/sessions/preview", `{"code":" CODE "}`},
	{"POST ~/sessions", `{"code":"abcde-01834-AAAAA-22222"}`},
	{"POST ~/games\nIdempotency-Key: \"k\"", `{"kind":"blackjack","options":{},"client_seed":"a","practice":{"deck":["TS","6H"]}}`},
	{"POST ~/games", `{"kind":"deal","contest":"CONTEST"}`},
	{"POST ~/games/GAME/moves\nIf-Match: \"1\"", `{"type":"bet","cents":1000}`},
	{"POST ~/games/GAME/next", `{"client_seed":"a","commitment":"00"}`},
	{"PUT ~/admin/members/a%2F1", `{"name":"Hazel"}`},
	{"POST ~/admin/players/PLAYER/credit", `{"cents":1,"reason":"r"}`},
	{"POST ~/admin/draws", `{"closes_in":"1m","options":{"rules":"2025"},"reason":"r"}`},
	{"POST ~/admin/contests", `{"title":"Daily","kind":"deal","closes_at":"2026-03-02T00:00:00Z","repeat":true,"every":"24h"}`},
	{"POST ~/admin/raffles", `{"title":"Spring","prizes":["A mug"],"closes_in":"1h","entrants":["a","b"]}`},
	{"POST ~/admin/raffles/preview", `{"entrants_file":"YSwxCmIsMgo=","encoding":"utf-8","columns":{}}`},
	{"POST ~/admin/raffles/RAFFLE/redraw", `{"prize":1,"closes_in":"1m","reason":"r"}`},
	{"POST ~/admin/results/correct", `{"lottery":"powerball","date":"2024-01-13","draw":1,"white":[1,2,3,4,9],"specials":[6],"reason":"r"}`},
}

// No request is the server's fault, a refusal from the API is a problem document, and it changes neither the log nor the accounts.
func FuzzRequest(f *testing.F) {
	h := ht.Start(f)
	site := siteOf(h, web.Policy{Proxies: []netip.Prefix{netip.MustParsePrefix("192.0.2.0/24")}})
	for _, r := range fuzzedRequests {
		f.Add(r[0], r[1])
	}
	// Dated ahead, it outlasts a revocation.
	admin := h.Keys.Tokens.Issue(keys.Claims{Role: keys.Admin, Subject: "support", Issued: h.Now().Add(time.Minute)})
	var player string
	var names *strings.Replacer
	sent := 0
	f.Fuzz(func(t *testing.T, head, body string) {
		// Requests end games and use up allowances, so there is a new player, at a new address, now and then.
		if sent%500 == 0 {
			player, names = setScene(t, site, admin)
		}
		address := fmt.Sprintf("192.0.2.%d:1", sent/500%256)
		sent++
		line, headers, _ := strings.Cut(names.Replace(head), "\n")
		request, err := http.ReadRequest(bufio.NewReader(strings.NewReader(line + " HTTP/1.1\nHost: baize.example\n" + headers + "\n\n")))
		if err != nil {
			return
		}
		filled := httptest.NewRequest(http.MethodPost, "/", strings.NewReader(names.Replace(body)))
		request.Body, request.ContentLength, request.RemoteAddr = filled.Body, filled.ContentLength, address
		if strings.Contains(line, "/admin") {
			request.Header.Add("Authorization", "Bearer "+admin)
		} else {
			request.Header.Add("Authorization", "Bearer "+player)
		}
		logBefore, accountsBefore := storedIn(t, h)
		answer := answerOf(t, site, request)
		if answer.Code >= 500 {
			t.Fatalf("got %d %s", answer.Code, answer.Body)
		}
		if answer.Code < 400 {
			return
		}
		var problem struct{ Code, Detail string }
		if strings.HasPrefix(request.RequestURI, web.Prefix+"/") && request.Method != http.MethodHead &&
			(json.Unmarshal(answer.Body.Bytes(), &problem) != nil || problem.Code == "" || problem.Detail == "") {
			t.Fatalf("the %d is no problem document: %s", answer.Code, answer.Body)
		}
		logAfter, accountsAfter := storedIn(t, h)
		if !maps.Equal(accountsBefore, accountsAfter) {
			t.Fatalf("%s changed the accounts", answer.Body)
		}
		if logAfter > logBefore {
			wantOnlyTheHouseActed(t, h, logBefore)
		}
	})
}

// setScene gives a new player's token, and the ids and secrets that a request can name, since they differ in each run.
func setScene(t *testing.T, site *web.Site, admin string) (string, *strings.Replacer) {
	post := func(token, path, body string) (made struct{ ID, Token, Code string }) {
		request := httptest.NewRequest(http.MethodPost, web.Prefix+path, strings.NewReader(body))
		if token != "" {
			request.Header.Set("Authorization", "Bearer "+token)
		}
		if answer := answerOf(t, site, request); answer.Code >= 300 || json.Unmarshal(answer.Body.Bytes(), &made) != nil {
			t.Fatalf("%s gives %d %s", path, answer.Code, answer.Body)
		}
		return made
	}
	token := post("", "/players", "").Token
	claims, err := site.ReadToken(token)
	if err != nil {
		t.Fatal(err)
	}
	return token, strings.NewReplacer(
		"~", web.Prefix, "TOKEN", token, "PLAYER", claims.Subject,
		"CODE", post(token, "/me/recovery-code", "").Code,
		"GAME", post(token, "/games", `{"kind":"blackjack"}`).ID,
		"CONTEST", post(admin, "/admin/contests", `{"title":"Daily","kind":"deal","closes_in":"1h"}`).ID,
		"RAFFLE", post(admin, "/admin/raffles", `{"title":"Spring","prizes":["A mug"],"closes_in":"1h","entrants":"a\nb"}`).ID,
	)
}

// leavingClient goes away once a stream has begun.
type leavingClient struct {
	*httptest.ResponseRecorder
	leave func()
}

func (c leavingClient) Flush() { c.leave() }

func answerOf(t *testing.T, site *web.Site, request *http.Request) *httptest.ResponseRecorder {
	ctx, leave := context.WithCancel(t.Context())
	defer leave()
	answer := httptest.NewRecorder()
	site.ServeHTTP(leavingClient{answer, leave}, request.WithContext(ctx))
	return answer
}

func storedIn(t *testing.T, h *ht.House) (logSize int64, entries map[string]string) {
	if err := h.Views.Sync(t.Context()); err != nil {
		t.Fatal(err)
	}
	entries = map[string]string{}
	_ = h.Accounts.Each(func(e accounts.Record) error { entries[e.Key] = e.Value; return nil }) // which fails only if this does
	return h.Views.Head().Size(), entries
}

// wantOnlyTheHouseActed allows for what an earlier request left the house to finish.
func wantOnlyTheHouseActed(t *testing.T, h *ht.House, after int64) {
	_, err := h.Log.Scan(t.Context(), h.Keys.Verifier, func(commit events.Commit) error {
		if commit.Head.Size() <= after {
			return nil
		}
		logged, err := commit.Events()
		for _, e := range logged {
			if e.By != event.House {
				t.Errorf("a refused request logged %+v", e)
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
