package house

import (
	"sync"
	"time"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/clock"
)

// moment is an instant by both the machine's uptime and the house's time, so that a stretch counts as lost only if both have moved on.
type moment struct {
	uptime time.Duration
	time   time.Time
}

func (h *House) moment() moment { return moment{clock.Uptime(), h.Time()} }

func (m moment) longAfter(earlier moment) bool {
	return m.uptime-earlier.uptime > clock.ShortestOutage && m.time.Sub(earlier.time) > clock.ShortestOutage
}

// heartbeat is the last moment at which the process was seen to run.
type heartbeat struct {
	mu   sync.Mutex
	last moment
}

// noticeFreeze notes an outage if the process has been stopped, the machine has slept or the views have been
// out of use. The writer calls it too, since a move that waited in a socket may reach it before the heartbeat wakes.
func (h *House) noticeFreeze() {
	if h.Ready() && !h.Views.Stalled() {
		h.beat()
	}
}

// beat notes that the house runs now, and an outage if its last beat was long ago.
func (h *House) beat() {
	h.heartbeat.mu.Lock()
	defer h.heartbeat.mu.Unlock()
	now, last := h.moment(), h.heartbeat.last
	if last.uptime != 0 && now.longAfter(last) {
		h.Clock.NoteOutage()
	}
	h.heartbeat.last = now
	h.Clock.NoteRunning(now.time)
}

func (h *House) backAt() event.Time { return event.TimeOf(h.Clock.BackAt()) }

// resumeClock gives a seated game's turn its time back, if its clock ran while the house was down. It comes before
// any other move there, after which the game's last event would no longer show that.
func (t *Term) resumeClock(game *LiveGame) error {
	backAt := t.house.backAt()
	if game.Last.At >= backAt || !game.OnTheClock() {
		return nil
	}
	t.now = max(t.now, backAt)
	return t.Deal(game, &event.Event{Type: event.Moved, By: event.House, Move: event.ResumeMove})
}

// longestClock is more than any turn should last. A longer one is resumed at its next move, or at its end.
const longestClock = time.Hour

// seatedGamesToResume lists the seated games whose clocks may have run during an outage since the one last seen.
func (h *House) seatedGamesToResume(seen *event.Time) ([]games.ID, error) {
	backAt := h.backAt()
	if backAt == *seen {
		return nil, nil
	}
	due, err := h.Views.TablesDueBy(backAt + event.Time(longestClock.Milliseconds()))
	if err == nil {
		*seen = backAt
	}
	return due, err
}
