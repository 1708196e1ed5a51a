package history

import (
	"slices"
	"sync"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
)

// statesInFeed is how far a watcher may fall behind before it has to read from the views.
const statesInFeed = 16

// Change is an event that has just been committed.
type Change struct {
	Event *event.Event
	// Game is a copy of the game just after it, or nil if the rules cannot make one.
	Game *event.Game
}

// feed takes moves from the writer to the watchers of their games, ahead of the views.
type feed struct {
	mu      sync.Mutex
	watched map[games.ID]*watched
}

// watched is the latest changes to a game. Its channel closes when there are more.
type watched struct {
	changes  []Change
	stale    chan struct{}
	watchers int
}

// Committed tells the reader of a commit's changes, in order. It never waits for a watcher.
func (r *Reader) Committed(changes []Change) {
	for _, change := range changes {
		// A short game is cheap to read again, and would only push the long ones out.
		if change.Game != nil && change.Event.Version%stateEvery == 0 && change.Event.Version > 4*stateEvery {
			r.states().keep(change.Game)
		}
	}
	r.feed.mu.Lock()
	defer r.feed.mu.Unlock()
	for _, change := range changes {
		if w := r.feed.watched[change.Event.Game]; w != nil {
			close(w.stale)
			recent := w.changes[max(len(w.changes)+1-statesInFeed, 0):]
			w.changes, w.stale = append(slices.Clip(recent), change), make(chan struct{})
		}
	}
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

// read is for a game that the caller watches.
func (f *feed) read(id games.ID) watched {
	f.mu.Lock()
	defer f.mu.Unlock()
	return *f.watched[id]
}
