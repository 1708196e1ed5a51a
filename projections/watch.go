package projections

import (
	"math"
	"sync"

	"github.com/baize/baize/games"
)

// watchers are those who wait for games to change. The projector never waits for one of them.
type watchers struct {
	mu     sync.Mutex
	byGame map[games.ID]map[chan int]bool
}

// Watch gives a channel that is ready whenever the views have stored events of a game since it was
// last read. It gives a version that none of them is past. Call stop when done with it.
func (v *Views) Watch(id games.ID) (changed <-chan int, stop func()) {
	w, signal := &v.watchers, make(chan int, 1)
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.byGame == nil {
		w.byGame = map[games.ID]map[chan int]bool{}
	}
	if w.byGame[id] == nil {
		w.byGame[id] = map[chan int]bool{}
	}
	w.byGame[id][signal] = true
	return signal, func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		delete(w.byGame[id], signal)
		if len(w.byGame[id]) == 0 {
			delete(w.byGame, id)
		}
	}
}

// wake never blocks: only it sends, under the lock, and it first takes out a version that was not read.
func (w *watchers) wake(versions map[games.ID]int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for id, version := range versions {
		for signal := range w.byGame[id] {
			latest := version
			select {
			case unread := <-signal:
				latest = max(latest, unread)
			default:
			}
			signal <- latest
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
