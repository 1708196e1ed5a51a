package history

import (
	"math"
	"slices"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
)

const (
	// stateEvery is the most events that lie between a frame and a state from which it is reached.
	stateEvery = 32
	// eventsRemembered bounds the memory of the states, which grows with the events behind them.
	// The game that was read last is kept, however long it is.
	eventsRemembered = 300_000
	// eventsAGame is what a game counts for before its first event.
	eventsAGame = 100
)

// states keeps copies of the games that were read lately, at every stateEvery-th version and at the
// latest. A copy is never changed, so any goroutine may read it.
type states struct {
	// generation is that of the views which they were read from.
	generation int64

	mu     sync.Mutex
	games  *simplelru.LRU[games.ID, *gameStates]
	events int
}

type gameStates struct {
	along  []*event.Game // in order
	latest *event.Game
}

func newStates(generation int64) *states {
	all, _ := simplelru.NewLRU[games.ID, *gameStates](math.MaxInt, nil) // keep does the evicting
	return &states{generation: generation, games: all}
}

// states gives those of the views in use. Work that began before a rebuild keeps to the ones it had.
func (r *Reader) states() *states {
	for {
		known, generation := r.known.Load(), r.views.Generation()
		if known != nil && known.generation == generation {
			return known
		}
		r.known.CompareAndSwap(known, newStates(generation))
	}
}

func byVersion(g *event.Game, version int) int { return g.Version() - version }

// near gives the latest state of a game that is not past a version, or nil.
func (s *states) near(id games.ID, version int) *event.Game {
	s.mu.Lock()
	defer s.mu.Unlock()
	known, ok := s.games.Get(id)
	if !ok {
		return nil
	}
	if known.latest.Version() <= version {
		return known.latest
	}
	if after, _ := slices.BinarySearchFunc(known.along, version+1, byVersion); after > 0 {
		return known.along[after-1]
	}
	return nil
}

// keep takes a copy that nobody will change.
func (s *states) keep(g *event.Game) {
	s.mu.Lock()
	defer s.mu.Unlock()
	known, ok := s.games.Get(g.ID())
	switch {
	case !ok:
		known = &gameStates{latest: g}
		s.games.Add(g.ID(), known)
		s.events += eventsAGame + g.Version()
	case g.Version() > known.latest.Version():
		s.events += g.Version() - known.latest.Version()
		known.latest = g
	}
	if at, has := slices.BinarySearchFunc(known.along, g.Version(), byVersion); !has && g.Version()%stateEvery == 0 {
		known.along = slices.Insert(known.along, at, g)
	}
	for s.events > eventsRemembered && s.games.Len() > 1 {
		_, oldest, _ := s.games.RemoveOldest()
		s.events -= eventsAGame + oldest.latest.Version()
	}
}
