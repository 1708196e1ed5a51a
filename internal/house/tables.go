package house

import (
	"context"
	"encoding/json"
	"errors"
	"hash/crc32"
	"sync"
	"time"

	"github.com/baize/baize/events"
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/projections"
)

// Next seats a player at the table that follows a finished one, and opens it on their commitment if they
// are the first to ask. Start has the player, their seeds and their key.
func (h *House) Next(ctx context.Context, after games.ID, s Start) (replay.Game, error) {
	viewer := replay.Viewer{Player: s.Player}
	id, opened, err := h.findOrOpenNext(ctx, after, s)
	if err != nil || id == "" {
		return opened, err
	}
	sit, _ := json.Marshal(struct { // it holds only texts
		Type       string `json:"type"`
		ClientSeed string `json:"client_seed,omitempty"`
	}{games.Sit, s.ClientSeed})
	// The key of the request that opened the table is not among those of its moves.
	if seq, err := h.storedRequest(request{key: s.Key}); err != nil || seq != 0 {
		return h.answerAgain(ctx, s.Key, seq, err)
	}
	game, err := h.Play(ctx, Move{Game: id, Player: s.Player, Move: sit, Key: s.Key})
	if refusal, ok := errors.AsType[*games.Refusal](err); !ok || refusal.Code != "already_seated" && refusal.Code != "game_over" {
		return game, err
	}
	if err := h.Views.Sync(ctx); err != nil {
		return replay.Game{}, err
	}
	return h.Reader.Game(ctx, id, viewer)
}

func (h *House) answerAgain(ctx context.Context, key *event.Request, seq int64, err error) (replay.Game, error) {
	if err != nil {
		return replay.Game{}, err
	}
	done, err := h.repeat(ctx, key, seq)
	if err != nil {
		return replay.Game{}, err
	}
	return h.Reader.Answer(ctx, done.earlier)
}

// findOrOpenNext gives the following table's id if it had one, and otherwise the one that it has opened.
func (h *House) findOrOpenNext(ctx context.Context, after games.ID, s Start) (found games.ID, opened replay.Game, err error) {
	lock := &h.following[crc32.ChecksumIEEE([]byte(after))%uint32(len(h.following))]
	lock.Lock()
	defer lock.Unlock()
	// What the views say below holds only for this term, so Start refuses in any other.
	s.follows, s.term = after, h.term.Load()
	if s.term == nil {
		return "", opened, games.ErrUnavailable
	}
	if err := h.AwaitViews(ctx); err != nil {
		return "", opened, err
	}
	before, err := h.Reader.Find(after, replay.Viewer{Player: s.Player})
	switch {
	case err != nil:
		return "", opened, err
	case !before.Seated:
		return "", opened, games.Refuse("not_a_table", "Only a table for several players has a next game. Start another.")
	case !before.Over:
		return "", opened, games.Refuse("game_not_over", "This table is still playing. Sit down at it, or wait for its end.")
	}
	if found, err = h.Views.Following(after); !errors.Is(err, projections.ErrNotFound) {
		return found, opened, err
	}
	start, err := h.Views.Event(before.No)
	if err != nil {
		return "", opened, err
	}
	s.Kind, s.Options = start.Kind, start.Options
	// It goes on if its caller goes away, so that the next caller cannot overtake it.
	opened, err = h.Start(context.WithoutCancel(ctx), s)
	return "", opened, err
}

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
