package projections

import (
	"math"
	"sync"

	"github.com/baize/baize/games"
)

// watchers are those who wait for games to change. The projector never waits for one of them.
type watchers struct {
	mu     sync.Mutex
	byGame map[games.ID]*watchedGame
}

type watchedGame struct {
	signals map[chan struct{}]bool
	version int
}

// Watch gives a channel that is ready whenever the views have stored events of a game since it was
// last read. Call stop when done with it.
func (v *Views) Watch(id games.ID) (changed <-chan struct{}, stop func()) {
	w, signal := &v.watchers, make(chan struct{}, 1)
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.byGame == nil {
		w.byGame = map[games.ID]*watchedGame{}
	}
	if w.byGame[id] == nil {
		w.byGame[id] = &watchedGame{signals: map[chan struct{}]bool{}}
	}
	game := w.byGame[id]
	game.signals[signal] = true
	return signal, func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		delete(game.signals, signal)
		if len(game.signals) == 0 && w.byGame[id] == game {
			delete(w.byGame, id)
		}
	}
}

// Signalled gives a version that none of the events which Watch has told of is past. It needs no query.
func (v *Views) Signalled(id games.ID) int {
	v.watchers.mu.Lock()
	defer v.watchers.mu.Unlock()
	if game := v.watchers.byGame[id]; game != nil {
		return game.version
	}
	return 0
}

func (w *watchers) wake(versions map[games.ID]int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for id, version := range versions {
		game := w.byGame[id]
		if game == nil {
			continue
		}
		game.version = version
		for signal := range game.signals {
			select {
			case signal <- struct{}{}:
			default:
			}
		}
	}
}

func (w *watchers) wakeAll() {
	versions := map[games.ID]int{}
	w.mu.Lock()
	for id := range w.byGame {
		versions[id] = math.MaxInt
	}
	w.mu.Unlock()
	w.wake(versions)
}
