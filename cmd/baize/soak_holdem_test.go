package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/holdem"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/projections"
)

// holdemView is what an actor reads of a table. The view of any other game leaves it empty.
type holdemView struct{ holdem.View }

func (v *holdemView) UnmarshalJSON(text []byte) error {
	if !strings.Contains(string(text), `"big_blind"`) {
		return nil
	}
	return json.Unmarshal(text, &v.View)
}

// holds reports whether a player has cards in the hand in play.
func (v *holdemView) holds(player string) bool {
	return v.InPlay && slices.ContainsFunc(v.Seats, func(s holdem.SeatView) bool { return string(s.Player) == player && s.DealtIn && !s.Folded && !s.Left })
}

func (a *actor) anyGambler() answer { return a.gamblers[a.random.IntN(len(a.gamblers))] }

// playForChips has one of the house's bots join every other table.
func (a *actor) playForChips() {
	id, opener := a.playHoldem("cash moves", &a.cashTable, `"big_blind":10,"buy_in":400`)
	if id != "" && a.random.IntN(2) == 0 {
		opener.ask(http.MethodPut, "/games/"+id+"/bots", `{"count":1}`)
	}
}

func (a *actor) playATournament() {
	id, _ := a.playHoldem("tournament moves", &a.tournament, `"tournament":true,"seats":3,"buy_in":400,"level_hands":1`)
	if id == "" {
		return
	}
	if counted, _ := a.ask(http.MethodPatch, "/admin/games/"+id, `{"season":"`+a.season+`"}`); counted.ID == id {
		a.mu.Lock()
		defer a.mu.Unlock()
		a.counted = append(a.counted, id)
	}
}

// playHoldem moves for a gambler, mostly the one whose turn it is. If there is no table, it opens one and gives it.
func (a *actor) playHoldem(name string, at *atomic.Pointer[string], options string) (opened string, opener *actor) {
	gambler, table := a.anyGambler(), answer{Over: true}
	if id := shared(at); id != "" {
		table = a.get("/games/" + id)
	}
	if table.Over {
		opener = a.as(gambler.Token)
		opened = opener.act(name, "/games", `{"kind":"holdem","options":{"turn_seconds":2,"pause_seconds":0,`+options+`}}`).ID
		at.Store(&opened)
		return opened, opener
	}
	if turn := slices.IndexFunc(a.gamblers, func(g answer) bool { return g.ID == string(table.View.Turn) }); turn >= 0 && a.random.IntN(4) > 0 {
		gambler = a.gamblers[turn]
	}
	player := a.as(gambler.Token)
	own := player.get("/games/" + table.ID)
	if len(own.Moves) == 0 {
		return "", nil
	}
	move := string(own.Moves[0])
	switch {
	case a.random.IntN(4) == 0:
		move = string(own.Moves[a.random.IntN(len(own.Moves))])
	case strings.Contains(move, "sit_out"):
		return "", nil
	}
	if strings.Contains(move, "leave") && own.View.holds(gambler.ID) {
		name = "leaves in mid-hand"
	}
	player.act(name, "/games/"+table.ID+"/moves", fmt.Sprintf(`{"client_seed":"soak%d",%s`, a.keys.Add(1), move[1:]))
	return "", nil
}

// upsetAHand bans someone who holds cards, for a moment, or now and then voids their table.
func (a *actor) upsetAHand() {
	const why = `{"reason":"a test"}`
	id, gambler := shared([]*atomic.Pointer[string]{&a.cashTable, &a.tournament}[a.random.IntN(2)]), a.anyGambler()
	if id == "" {
		return
	}
	switch table := a.get("/games/" + id); {
	case !table.View.holds(gambler.ID):
	case a.random.IntN(3) == 0:
		a.act("voids in mid-hand", "/admin/games/"+id+"/void", why)
	default:
		a.act("bans in mid-hand", "/admin/players/"+gambler.ID+"/ban", why)
		a.get("/games/" + id)
		a.act("unbans", "/admin/players/"+gambler.ID+"/unban", why)
	}
}

// closeHoldemTables voids the live tables, so that no clock moves a chip during the checks. It gives each as it stood before that.
func (s *soak) closeHoldemTables(staff ht.Caller) map[games.ID]answer {
	tables := map[games.ID]answer{}
	for _, live := range ht.As[answer](staff.Get("/admin/games?kind=holdem&over=false&limit=1000")).Items {
		tables[games.ID(live.ID)] = ht.As[answer](staff.Get("/games/" + live.ID))
		staff.Post("/admin/games/"+live.ID+"/void", `{"reason":"the end"}`) // which is refused if it has ended meanwhile
	}
	return tables
}

// wantHoldemChipsAddUp checks that what left the wallets for each table has come back, or was on a live table as it stood.
func (s *soak) wantHoldemChipsAddUp(log []event.Event, live map[games.ID]answer) {
	onTable, isTournament, hands := map[games.ID]games.Cents{}, map[games.ID]bool{}, 0
	for _, e := range log {
		if e.Kind == holdem.Kind {
			onTable[e.Game], isTournament[e.Game] = 0, strings.Contains(string(e.Options), `"tournament":true`)
		}
		if _, isHoldem := onTable[e.Game]; !isHoldem {
			continue
		}
		hands += strings.Count(string(e.Facts), `"hand_ended"`)
		for _, chips := range e.Chips {
			onTable[e.Game] -= chips.Change
		}
		if onTable[e.Game] < 0 || isTournament[e.Game] && len(e.Chips) > 0 {
			s.t.Errorf("event %d pays chips that nobody brought", e.Seq)
		}
		if table := live[e.Game]; table.Version == e.Version && !isTournament[e.Game] {
			shown := table.View.Pot
			for _, seat := range table.View.Seats {
				shown += seat.Stack
			}
			if shown != onTable[e.Game] {
				s.t.Errorf("%s shows %v after event %d, and the wallets lack %v", e.Game, shown, e.Seq, onTable[e.Game])
			}
		}
	}
	for id, left := range onTable {
		if left != 0 {
			s.t.Errorf("%s has closed with %v on it", id, left)
		}
	}
	if s.t.Logf("%d hands of Hold'em at %d tables", hands, len(onTable)); hands == 0 {
		s.t.Error("no hand was finished")
	}
}

func (s *soak) wantTournamentsCounted(staff ht.Caller) {
	var listed []string
	for cursor := ""; ; {
		page := ht.As[web.List[projections.Tournament]](staff.Get("/seasons/" + s.season + "/tournaments?limit=1000&cursor=" + cursor).Want(200))
		for _, tournament := range page.Items {
			listed = append(listed, string(tournament.ID))
		}
		if cursor = page.Next; cursor == "" {
			break
		}
	}
	if slices.Reverse(listed); !slices.Equal(listed, s.counted) {
		s.t.Errorf("the season has the tournaments %v, and was given %v", listed, s.counted)
	}
}
