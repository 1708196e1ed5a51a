package house

import (
	"errors"
	"fmt"
	"runtime/debug"
	"sync"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
)

// A fault in a game's rules, which is a panic or an event too large to log, fails one request. The
// game's state may be half changed, so it is read from the views again before anyone else uses it.
//
// The game is also set aside for whoever met the fault, until it ends or the server is restarted. A
// player could otherwise learn the cards from which moves fail, and the house would fail five times a
// second. The player can still leave, and staff can void the game.

var errSetAside = games.Refuse("game_set_aside",
	"This game has been set aside, because of a fault in its rules. Ask staff to void it, which returns your stake.")

// setAside lists the games that are set aside, and for whom. It outlasts a term.
type setAside struct {
	mu     sync.RWMutex
	actors map[games.ID]map[event.Actor]bool
}

func (s *setAside) add(id games.ID, actor event.Actor) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.actors[id] == nil {
		s.actors[id] = map[event.Actor]bool{}
	}
	s.actors[id][actor] = true
}

func (s *setAside) has(id games.ID, actor event.Actor) bool {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return s.actors[id][actor]
}

func (s *setAside) remove(id games.ID) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.actors, id)
}

// GamesSetAside counts the live games whose rules have failed.
func (h *House) GamesSetAside() int {
	h.aside.mu.RLock()
	defer h.aside.mu.RUnlock()
	return len(h.aside.actors)
}

// errRulesFailed marks a fault in a game's rules.
var errRulesFailed = errors.New("the rules failed")

// withRules runs a request's function on the writer. If the rules fail, it sets aside the game in t.taken.
func (t *Term) withRules(by event.Actor, decide func(*Term) error) (err error) {
	t.taken = nil
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%w: panic: %v\n%s", errRulesFailed, cause, debug.Stack())
		}
		if game := t.taken; game != nil && errors.Is(err, errRulesFailed) {
			game.spoiled = true
			t.house.aside.add(game.ID(), by)
			err = fmt.Errorf("game %s is set aside: %w", game.ID(), err)
		}
	}()
	return decide(t)
}
