package api_test

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/internal/server"
	ht "github.com/baize/baize/internal/server/housetest"
)

// faulty is a game whose rules fail where they are told to. It cannot copy its state.
type faulty struct{}

type faultyState struct {
	Count int    `json:"count"`
	Last  string `json:"last"`
}

type faultyMove struct {
	Type string `json:"type"`
}

type faultyFact struct {
	Type    string `json:"type"`
	Padding string `json:"padding,omitzero"`
}

func (faulty) About() games.About {
	about := games.About{Kind: "faulty", Version: 1, Title: "Faulty"}
	for _, name := range []string{"count", "decide", "evolve", "status", "huge", "view", "alarm", games.Leave} {
		about.Moves = append(about.Moves, games.MoveType{Type: name, Untimed: name == "alarm"})
	}
	return about
}

func (faulty) Defaults() faultyMove { return faultyMove{} }

func (faulty) New(options faultyMove) (*faultyState, error) {
	failAt("new", options.Type)
	return new(faultyState), nil
}

func failAt(place, told string) {
	if place == told {
		panic("a fault in " + place)
	}
}

func (faulty) Decide(_ *faultyState, move faultyMove, _ games.Turn) ([]faultyFact, error) {
	failAt("decide", move.Type)
	if move.Type == "huge" {
		return []faultyFact{{Type: move.Type, Padding: strings.Repeat("x", 300_000)}}, nil
	}
	return []faultyFact{{Type: move.Type}}, nil
}

func (faulty) Evolve(s *faultyState, f faultyFact) {
	s.Count, s.Last = s.Count+1, f.Type
	failAt("evolve", f.Type)
}

func (faulty) Moves(*faultyState, games.Seat) []faultyMove { return []faultyMove{{games.Leave}} }

func (faulty) View(s *faultyState, _ games.PlayerID) faultyState {
	failAt("view", s.Last)
	return *s
}

func (faulty) Status(s *faultyState) games.Status {
	failAt("status", s.Last)
	return games.Status{Over: s.Last == games.Leave, Result: games.Even}
}

func (faulty) Due(s *faultyState) (games.Appointment[faultyMove], bool) {
	return games.Appointment[faultyMove]{At: time.Date(2026, 3, 1, 18, 1, 0, 0, time.UTC), Move: faultyMove{"evolve"}}, s.Last == "alarm"
}

func withFaulty(c *server.Config) { c.Catalog = append(c.Catalog, games.KindOf(faulty{})) }

func TestAFaultInTheRulesFailsOneRequestAndSetsThatGameAside(t *testing.T) {
	t.Parallel()
	h, stranger := serve(t, withFaulty)
	player, other := stranger.Join(), stranger.Join()
	sound := begin(other, `{"kind":"deal_tracker"}`)
	player.Post("/games", `{"kind":"faulty","options":{"type":"new"}}`).WantProblem(500, "internal")
	for _, fault := range []string{"decide", "evolve", "status", "huge"} {
		game := begin(player, `{"kind":"faulty"}`)
		player.Post(game+"/moves", `{"type":"count"}`).Want(200)
		player.Post(game+"/moves", `{"type":"`+fault+`"}`).WantProblem(500, "internal")
		other.Post(sound+"/moves", `{"type":"toggle","cents":1}`).Want(200)
		player.Post(game+"/moves", `{"type":"count"}`).WantProblem(409, "game_set_aside")
		if aside := h.House.GamesSetAside(); aside != 1 {
			t.Errorf("%d games are set aside", aside)
		}
		if left := ht.As[replay.Game](player.Post(game+"/moves", `{"type":"leave"}`)); left.Version != 3 || string(left.View) != `{"count":2,"last":"leave"}` {
			t.Errorf("after a fault in %s, the game ends at version %d as %s", fault, left.Version, left.View)
		}
	}

	// This move is sound and is logged, so the views must get past it.
	game := begin(player, `{"kind":"faulty"}`)
	player.Post(game+"/moves", `{"type":"view"}`).WantProblem(500, "internal")
	player.Get(game).WantProblem(500, "internal")
	player.Post(game+"/moves", `{"type":"count"}`).Want(200)
	player.Get(game).Want(200)
	if aside := h.House.GamesSetAside(); aside != 0 {
		t.Errorf("%d games are still set aside", aside)
	}
}

func TestATimedMoveThatFailsIsNotTriedAgain(t *testing.T) {
	t.Parallel()
	h, stranger := serve(t, withFaulty)
	player := stranger.Join()
	game := begin(player, `{"kind":"faulty"}`)
	player.Post(game+"/moves", `{"type":"alarm"}`).Want(200)
	h.Advance(2 * time.Minute)
	_ = h.PlayDueMoves() // this fails, unless the house's own clock came first
	if err := h.PlayDueMoves(); err != nil || h.House.GamesSetAside() != 1 {
		t.Errorf("the second try gives %v, with %d games set aside", err, h.House.GamesSetAside())
	}
	if voided := ht.As[replay.Game](staff(h, stranger, keys.Admin).Post("/admin"+game+"/void", `{"reason":"its rules failed"}`)); voided.Version != 3 {
		t.Errorf("the void is version %d", voided.Version)
	}
}

func TestATimedMoveThatFailsAfterItsPreludeSetsTheGameAside(t *testing.T) {
	t.Parallel()
	h, stranger := serve(t, withFaulty)
	h.Writer.AddPrelude(func(*event.Game) []json.RawMessage { return []json.RawMessage{[]byte(`{"type":"alarm"}`)} })
	player := stranger.Join()
	game := begin(player, `{"kind":"faulty"}`)
	player.Post(game+"/moves", `{"type":"alarm"}`).Want(200)
	h.Advance(2 * time.Minute)
	_ = h.PlayDueMoves() // this fails, unless the house's own clock came first
	if aside := h.House.GamesSetAside(); aside != 1 {
		t.Errorf("%d games are set aside", aside)
	}
	voided := ht.As[replay.Game](staff(h, stranger, keys.Admin).Post("/admin"+game+"/void", `{"reason":"its rules failed"}`))
	if voided.Version != 4 || string(voided.View) != `{"count":2,"last":"alarm"}` {
		t.Errorf("the void is version %d, with the view %s", voided.Version, voided.View)
	}
}

func TestAHouseDoesNotStartWithoutTheRulesOfItsGames(t *testing.T) {
	t.Parallel()
	h, stranger := serve(t, withFaulty)
	begin(stranger.Join(), `{"kind":"faulty"}`)
	h.Sync()
	h.Stop()
	without := h.Config
	without.Catalog = without.Catalog[:len(without.Catalog)-1]
	if _, err := server.Open(t.Context(), without); err == nil || !strings.Contains(err.Error(), `version 1 of the rules of "faulty"`) {
		t.Errorf("the start gives %v", err)
	}
}
