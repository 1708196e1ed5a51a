package house

import (
	"context"
	"sync"
	"time"

	"github.com/baize/baize/events"
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
)

// outageAfter is how long the house may be held up before that counts as being down.
const outageAfter = 2 * time.Second

// moment is an instant by both the real clock and the house's, so that neither a test's jump nor a
// machine's clock being set counts as time lost.
type moment struct{ real, told time.Time }

func (h *House) moment() moment { return moment{time.Now(), h.Now()} }

func (m moment) longAgo(h *House) bool {
	return time.Since(m.real) > outageAfter && h.Now().Sub(m.told) > outageAfter
}

// heartbeat is the last moment at which the process was seen to run.
type heartbeat struct {
	mu   sync.Mutex
	last moment
}

// runHeartbeat does nothing else, so that a backlog of work is not taken for an outage.
func (h *House) runHeartbeat(ctx context.Context) {
	for events.Pause(ctx, tickEvery) {
		h.noticeFreeze()
	}
}

// noticeFreeze notes an outage if the whole process has been stopped. The writer calls it too, since
// a move that waited in a socket may reach it before the heartbeat wakes.
func (h *House) noticeFreeze() {
	h.heartbeat.mu.Lock()
	defer h.heartbeat.mu.Unlock()
	now := h.moment()
	if last := h.heartbeat.last; !last.real.IsZero() && last.longAgo(h) {
		h.noteOutage()
	}
	h.heartbeat.last = now
}

// noteOutage says that nobody could move until now.
func (h *House) noteOutage() { h.backAt.Store(int64(event.TimeOf(h.Time()))) }

// resumeClock gives a table its time back, if its clock ran while the house was down. It comes before
// any other move there, after which the table's last event would no longer show that.
func (t *term) resumeClock(game *liveGame) error {
	if int64(game.Last.At) >= t.house.backAt.Load() || !game.OnTheClock() {
		return nil
	}
	t.now = max(t.now, event.Time(t.house.backAt.Load()))
	err := t.deal(game, &event.Event{Type: event.Moved, By: event.House, Move: event.ResumeMove})
	t.taken = game
	return err
}

// longestClock is more than any turn should last. A longer one is resumed at its next move, or at its end.
const longestClock = time.Hour

// tablesToResume lists the tables whose clocks may have run during an outage since the one last seen.
func (h *House) tablesToResume(seen *int64) ([]games.ID, error) {
	backAt := h.backAt.Load()
	if backAt == *seen {
		return nil, nil
	}
	tables, err := h.Views.TablesDueBy(event.Time(backAt + longestClock.Milliseconds()))
	if err == nil {
		*seen = backAt
	}
	return tables, err
}
