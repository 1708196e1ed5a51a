package history

import (
	"slices"
	"sync"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
)

// A watcher who falls further behind than this many moves, or milliseconds, has to read from the views.
// Without the time, every watched table would hold that many copies of itself, all long since sent.
const (
	statesInFeed            = 16
	timeInFeed   event.Time = 1000
)

// feed tells watchers of changes to their games. The writer gives it each move ahead of the views,
// and the views tell it of any event that this writer did not answer.
type feed struct {
	mu      sync.Mutex
	watched map[games.ID]*watched
}

// watched is the latest changes to a game. Its channel, stale, closes when there are more.
type watched struct {
	changes  []*event.Game
	stale    chan struct{}
	watchers int
	// onlyInViews counts the times that the views have stored an event which changes lacks.
	onlyInViews int
}

func (w *watched) wake() {
	close(w.stale)
	w.stale = make(chan struct{})
}

// Committed takes a snapshot of each game after each of its events in a commit, in order. It never waits for a watcher.
func (r *Reader) Committed(changes []*event.Game) {
	for _, change := range changes {
		// A short game is cheap to read again, and would only push the long ones out.
		if change.Version()%stateEvery == 0 && change.Version() > 4*stateEvery {
			r.states().keep(change)
		}
	}
	r.feed.mu.Lock()
	defer r.feed.mu.Unlock()
	for _, change := range changes {
		if w := r.feed.watched[change.ID()]; w != nil {
			w.changes = withChange(w.changes, change)
			w.wake()
		}
	}
}

// stored wakes the watchers of each game for which the views have stored an event that the feed lacks.
func (f *feed) stored(versions map[games.ID]int) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for id, w := range f.watched {
		heard := 0
		if len(w.changes) > 0 {
			heard = w.changes[len(w.changes)-1].Version()
		}
		if versions == nil || versions[id] > heard {
			w.onlyInViews++
			w.wake()
		}
	}
}

// withChange returns a new list, since watchers may be reading the old one.
func withChange(changes []*event.Game, newest *event.Game) []*event.Game {
	for len(changes) >= statesInFeed || len(changes) > 0 && newest.Last.At-changes[0].Last.At > timeInFeed {
		changes = changes[1:]
	}
	return append(slices.Clip(changes), newest)
}

func (f *feed) watch(id games.ID) (stop func()) {
	f.mu.Lock()
	defer f.mu.Unlock()
	w := f.watched[id]
	if w == nil {
		w = &watched{stale: make(chan struct{})}
		f.watched[id] = w
	}
	w.watchers++
	return func() {
		f.mu.Lock()
		defer f.mu.Unlock()
		w.watchers--
		if w.watchers == 0 {
			delete(f.watched, id)
		}
	}
}

// read gives a snapshot of a game's changes. The caller must be watching the game.
func (f *feed) read(id games.ID) watched {
	f.mu.Lock()
	defer f.mu.Unlock()
	return *f.watched[id]
}
