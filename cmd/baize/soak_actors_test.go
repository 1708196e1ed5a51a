package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"github.com/baize/baize/events"
	"github.com/baize/baize/internal/replay"
	ht "github.com/baize/baize/internal/server/housetest"
)

// actor is one person in a soak. Each request is sent again, with the same key, until it is answered.
type actor struct {
	*soak
	token  string
	random *rand.Rand
	server int
}

// answer has the fields of any reply that an actor goes on from.
type answer struct {
	ID, Token, Code, Next string
	Over                  bool
	Moves                 []json.RawMessage
	Balance, Version      int
	Placed                int
	Items                 []answer
	View                  holdemView
}

func (a *actor) ask(method, path, body string) (got answer, reply ht.Reply) {
	reply = a.send(&a.server, a.token, method, path, body, fmt.Sprint(a.keys.Add(1)))
	// The rules may refuse anything, since others play too and clocks run.
	isRefusal := reply.Status == http.StatusConflict || strings.Contains(reply.Body, `"code":"banned"`)
	if reply.Status >= http.StatusBadRequest && !isRefusal && path != "/sessions" {
		a.t.Errorf("%s %s %.80s gives %d %s", method, path, body, reply.Status, reply.Body)
	}
	if reply.Status < http.StatusBadRequest {
		_ = json.Unmarshal([]byte(reply.Body), &got) // an empty answer leaves it empty
	}
	tick(a.answered)
	return got, reply
}

func (a *actor) get(path string) answer {
	got, _ := a.ask(http.MethodGet, path, "")
	return got
}

// act sends a request that logs one event if it is taken, and counts it under a name.
func (a *actor) act(name, path, body string) answer {
	got, reply := a.ask(http.MethodPost, path, body)
	if reply.Status == 0 || reply.Status >= http.StatusBadRequest {
		return got
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.done[name]++
	if game := (replay.Game{}); json.Unmarshal([]byte(reply.Body), &game) == nil && game.Version > 0 {
		a.answers = append(a.answers, reply.Body)
	}
	return got
}

// move makes a random legal move, and leaves only when nothing else is left.
func (a *actor) move(name string, game answer) answer {
	moves := game.Moves
	if last := len(moves) - 1; last > 0 && strings.Contains(string(moves[last]), "leave") {
		moves = moves[:last]
	}
	return a.act(name, "/games/"+game.ID+"/moves", string(moves[a.random.IntN(len(moves))]))
}

func (a *actor) playThrough(name, start string) {
	game := a.act(name, "/games", start)
	id := game.ID
	for n := 0; n < 8 && len(game.Moves) > 0; n++ {
		game = a.move(name, game)
	}
	if id != "" && !game.Over {
		a.act(name, "/games/"+id+"/moves", `{"type":"leave"}`)
	}
}

func (a *actor) playAlone() {
	kind := []string{"blackjack", "klondike", "deal", "lotto"}[a.random.IntN(4)]
	a.playThrough("own games", fmt.Sprintf(`{"kind":%q,"client_seed":"soak%d"}`, kind, a.keys.Add(1)))
}

func (a *actor) playAtTheTable() {
	table := a.get("/games/" + shared(&a.table))
	switch {
	case table.Over:
		opened := a.act("table moves", "/games", `{"kind":"blackjack_table","options":{"turn_seconds":2}}`)
		if opened.ID != "" {
			a.table.Store(&opened.ID)
		}
	case len(table.Moves) > 0 && (!strings.Contains(string(table.Moves[0]), "leave") || a.random.IntN(100) == 0):
		a.move("table moves", table)
	}
}

func (a *actor) takePart() {
	if id := shared(&a.contest); id != "" {
		a.playThrough("contest moves", `{"kind":"blackjack","contest":"`+id+`"}`)
	}
	if id := shared(&a.draw); id != "" {
		a.act("tickets", "/games/"+id+"/moves", `{"type":"buy","quick_picks":1}`)
	}
	if id := shared(&a.raffle); id != "" {
		a.act("raffle entries", "/games/"+id+"/moves", `{"type":"enter"}`)
	}
}

func shared(id *atomic.Pointer[string]) string {
	if held := id.Load(); held != nil {
		return *held
	}
	return ""
}

// renew opens another of something once the last is over.
func (a *actor) renew(name string, id *atomic.Pointer[string], at, path, body string) {
	if last := shared(id); last == "" || a.get(at+last).Over {
		id.Store(new(a.act(name, path, body).ID))
	}
}

func (a *actor) organise() {
	a.renew("draws", &a.draw, "/games/", "/admin/draws", `{"closes_in":"2s"}`)
	a.renew("raffles", &a.raffle, "/games/", "/admin/raffles", `{"title":"Members","prizes":["A mug","A pen"],"closes_in":"2s","members_only":false}`)
	a.renew("contests", &a.contest, "/contests/", "/admin/contests", `{"title":"Daily","kind":"blackjack","closes_in":"2s","members_only":false,"prizes":[500,300],"season":"`+a.season+`"}`)
	a.act("credits", "/admin/players/"+a.players[a.random.IntN(len(a.players))].ID+"/credit", `{"cents":2000,"reason":"a test"}`)
}

func (a *actor) holdListedRaffles() {
	if last := shared(&a.listed); last != "" && a.get("/games/"+last).Over {
		a.act("redraws", "/admin/raffles/"+last+"/redraw", `{"prize":1,"reason":"a test","closes_in":"1s"}`)
	}
	a.renew("raffles", &a.listed, "/games/", "/admin/raffles", listedRaffle(600, 2, "1s"))
}

// holdTicketRaffles rolls the dice for as long as that is refused as too early.
func (a *actor) holdTicketRaffles() {
	a.renew("raffles", &a.byTicket, "/games/", "/admin/raffles",
		`{"title":"Stubs","prizes":["A mug","A pen"],"closes_in":"1s","chance":"room","entrants":[{"label":"Oak","tickets":"1-5,9"},{"tickets":"101-200"}]}`)
	a.act("rolls", "/admin/raffles/"+shared(&a.byTicket)+"/roll", tenRolls)
}

const tenRolls = `{"dice":"3 1 6 6 2 5 4 1 2 6"}`

// changeSettings also changes the allowance, which must not have it paid again.
func (a *actor) changeSettings() {
	news := fmt.Sprint("News ", a.keys.Add(1))
	a.ask(http.MethodPatch, "/admin/settings", fmt.Sprintf(`{"announcement":%q,"allowance":%d}`, news, 100+a.random.IntN(900)))
	a.mu.Lock()
	defer a.mu.Unlock()
	a.announcement = news
}

// importResult brings the next of Mega Millions' Tuesdays. An import has no key: sent again, it adds nothing.
func (a *actor) importResult() {
	a.mu.Lock()
	n := a.done["imports"]
	a.mu.Unlock()
	if date := time.Date(2003, 1, 7+7*n, 0, 0, 0, 0, time.UTC); date.Year() < 2025 {
		a.act("imports", "/admin/imports?lottery=megamillions", fmt.Sprintf("Draw Date,Winning Numbers,Mega Ball\n%s,1 2 3 4 %d,6\n", date.Format(time.DateOnly), 5+n%40))
	}
}

// signIn has a member come in by a link. One whose answer was lost is used up, and the member asks for another.
func (a *actor) signIn() {
	outside := fmt.Sprint("member-", a.keys.Add(1))
	member, _ := a.ask(http.MethodPut, "/admin/members/"+outside, `{"name":"`+outside+`"}`)
	a.comeIn(outside, member.Code)
}

func (a *actor) invite() {
	name := fmt.Sprint("Invited member", a.keys.Add(1))
	if invited, _ := a.ask(http.MethodPost, "/admin/members", `{"entrants":["`+name+`"]}`); len(invited.Items) == 1 {
		a.comeIn(name, invited.Items[0].Code)
	}
}

// as gives an actor who acts for someone else, in this one's goroutine.
func (a *actor) as(token string) *actor {
	return &actor{soak: a.soak, token: token, random: a.random, server: a.server}
}

func (a *actor) comeIn(name, code string) {
	if session, _ := a.as("").ask(http.MethodPost, "/sessions", fmt.Sprintf(`{"code":%q}`, code)); session.Token != "" {
		a.mu.Lock()
		defer a.mu.Unlock()
		a.signedIn[name] = session.Token
	}
}

// repeat has someone do a thing again and again until the soak ends.
func (s *soak) repeat(token string, pause time.Duration, do func(*actor)) {
	a := &actor{soak: s, token: token, random: rand.New(rand.NewPCG(s.random.Uint64(), 0))}
	s.playing.Go(func() {
		for !s.stopping.Load() && !s.t.Failed() && events.Pause(s.t.Context(), pause) {
			s.acting.RLock()
			do(a)
			s.acting.RUnlock()
		}
	})
}
