package projections

import (
	"maps"
	"slices"
	"sync"

	"github.com/baize/baize/games"
)

// watchers are those who wait for games to change. The projector never waits for one of them.
type watchers struct {
	mu     sync.Mutex
	byGame map[games.ID]map[chan struct{}]bool
}

// Watch gives a channel that is ready whenever the views have stored events of a game since it was
// last read. Call stop when done with it.
func (v *Views) Watch(id games.ID) (changed <-chan struct{}, stop func()) {
	w, signal := &v.watchers, make(chan struct{}, 1)
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.byGame == nil {
		w.byGame = map[games.ID]map[chan struct{}]bool{}
	}
	if w.byGame[id] == nil {
		w.byGame[id] = map[chan struct{}]bool{}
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

func (w *watchers) wake(ids []games.ID) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, id := range ids {
		for signal := range w.byGame[id] {
			select {
			case signal <- struct{}{}:
			default:
			}
		}
	}
}

func (w *watchers) wakeAll() {
	w.mu.Lock()
	ids := slices.Collect(maps.Keys(w.byGame))
	w.mu.Unlock()
	w.wake(ids)
}
