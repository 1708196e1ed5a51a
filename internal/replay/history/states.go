package history

import (
	"slices"

	"github.com/maypok86/otter/v2"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
)

const (
	// stateEvery is the most events that lie between a frame and a state from which it is reached.
	stateEvery = 32
	// eventsRemembered bounds the memory of the states, which grows with the events behind them.
	eventsRemembered = 300_000
	// eventsAGame is what a game counts for before its first event.
	eventsAGame = 100
)

// states keeps copies of the games that were read lately, at every stateEvery-th version and at the
// latest. A copy is never changed, so any goroutine may read it.
type states struct {
	// generation is that of the views from which the games were read.
	generation int64
	games      *otter.Cache[games.ID, gameStates]
}

// gameStates is replaced as a whole, so that readers need no lock.
type gameStates struct {
	along  []*event.Game // in order
	latest *event.Game
}

func newStates(generation int64) *states {
	return &states{generation: generation, games: otter.Must(&otter.Options[games.ID, gameStates]{
		MaximumWeight: eventsRemembered,
		// A game counts for at most half of the room, so that even the longest can be kept.
		Weigher: func(_ games.ID, known gameStates) uint32 {
			return uint32(min(eventsAGame+known.latest.Version(), eventsRemembered/2))
		},
	})}
}

// states gives the cache for the views' current generation. Work that began before a rebuild keeps using the old cache.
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
	known, ok := s.games.GetIfPresent(id)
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

// keep caches a game. The caller must pass a copy that nobody will change.
func (s *states) keep(g *event.Game) {
	s.games.Compute(g.ID(), func(known gameStates, found bool) (gameStates, otter.ComputeOp) {
		if !found || g.Version() > known.latest.Version() {
			known.latest = g
		}
		at, has := slices.BinarySearchFunc(known.along, g.Version(), byVersion)
		switch {
		case has || g.Version()%stateEvery != 0:
		case at == len(known.along): // no reader's slice reaches this place
			known.along = append(known.along, g)
		default:
			known.along = slices.Insert(slices.Clip(known.along), at, g)
		}
		return known, otter.WriteOp
	})
}
