package history

import (
	"context"
	"errors"
	"time"

	"github.com/baize/baize/events"
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/projections"
)

const (
	// bytesAtOnce is the budget of the frames that a watcher is given together.
	bytesAtOnce = 128 << 10
	// Past version busyPublicGame, a watcher of a public game gets only its latest frame, and not
	// more often than busyPause. Each would otherwise be told of each of a million purchases.
	busyPublicGame = 256
	busyPause      = 200 * time.Millisecond
	// crowd is the number of watchers past which they take turns, so that they do not all run at once
	// ahead of the next move.
	crowd = 32
)

// Jobs runs a watcher's reads, so that the time between them counts against no limit.
type Jobs interface {
	Job(work func() error) error
	// InTurn is Job for work that waits for its turn at the processor, however small it is.
	InTurn(work func() error) error
}

// Tail follows one game for one viewer, at the viewer's own pace.
type Tail struct {
	reader *Reader
	jobs   Jobs
	id     games.ID
	public bool
	hands  hands
	// sent is the version of the last frame that the viewer has.
	sent   int
	sentAt time.Time
	// game is the table on which frames from the views are replayed, and generation is that of those views.
	game       *event.Game
	generation int64
	// seat is nil unless the game is seated.
	seat *watchingSeat

	stop func()
	// onlyInViews is the feed's count as it was last read.
	onlyInViews int
	// viewsMayHaveMore is set until the views have been read to their end.
	viewsMayHaveMore bool
}

// Tail follows a game that the viewer may see, from just after a version. Call Close when done.
func (r *Reader) Tail(game projections.GameSummary, viewer replay.Viewer, after int, jobs Jobs) (*Tail, error) {
	t := &Tail{reader: r, jobs: jobs, id: game.ID, public: game.Mode() == event.ModePublic, hands: hands{reader: r, viewer: viewer}, sent: after, viewsMayHaveMore: true}
	if game.Mode() == event.ModeSeated {
		wallet, err := r.views.Wallet(viewer.Player)
		if err != nil && !errors.Is(err, projections.ErrNotFound) {
			return nil, err
		}
		t.seat = &watchingSeat{Seat: games.Seat{Player: wallet.Player, Balance: wallet.Balance}, since: game.Version}
	}
	t.stop = r.feed.watch(game.ID)
	return t, nil
}

// Close stops following.
func (t *Tail) Close() { t.stop() }

// Next waits for the next few frames. It gives none if timeout comes first.
func (t *Tail) Next(ctx context.Context, timeout <-chan time.Time) ([]replay.Frame, error) {
	for {
		if t.public && t.sent > busyPublicGame && !events.Pause(ctx, time.Until(t.sentAt.Add(busyPause))) {
			return nil, ctx.Err()
		}
		heard := t.reader.feed.read(t.id)
		if heard.onlyInViews != t.onlyInViews {
			t.onlyInViews, t.viewsMayHaveMore = heard.onlyInViews, true
		}
		frames, err := t.framesAsJob(ctx, heard)
		if len(frames) > 0 {
			t.sent, t.sentAt = frames[len(frames)-1].Version, time.Now()
		}
		if err != nil || len(frames) > 0 {
			return frames, err
		}
		select {
		case <-heard.stale:
		case <-timeout:
			return nil, nil
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

func (t *Tail) framesAsJob(ctx context.Context, heard watched) (frames []replay.Frame, err error) {
	unsent := heard.changes
	for len(unsent) > 0 && unsent[0].Version() <= t.sent {
		unsent = unsent[1:]
	}
	if len(unsent) == 0 && !t.viewsMayHaveMore {
		return nil, nil
	}
	run := t.jobs.Job
	if heard.watchers > crowd {
		run = t.jobs.InTurn
	}
	err = run(func() error {
		frames, err = t.frames(ctx, unsent)
		return err
	})
	return frames, err
}

func (t *Tail) frames(ctx context.Context, unsent []*event.Game) ([]replay.Frame, error) {
	page := framePage{hands: &t.hands, span: Span{Limit: statesInFeed * stateEvery}, room: bytesAtOnce, seat: t.seat}
	if len(unsent) > 0 {
		newest := unsent[len(unsent)-1]
		if t.isBusy(newest.Version()) {
			err := page.add(ctx, newest, nil)
			return page.frames, err
		}
		if unsent[0].Version() == t.sent+1 {
			err := page.add(ctx, unsent[0], nil)
			return page.frames, err
		}
	}
	// A move that was answered before the watching began is not in the feed, and may not be in the views yet.
	if len(unsent) > 0 || t.sentAt.IsZero() {
		if err := t.reader.views.Sync(ctx); err != nil {
			return nil, err
		}
	}
	err := t.readViews(ctx, &page)
	return page.frames, err
}

func (t *Tail) isBusy(version int) bool { return t.public && version > busyPublicGame }

func (t *Tail) readViews(ctx context.Context, page *framePage) error {
	summary, err := t.reader.Find(t.id, t.hands.viewer)
	if err != nil {
		return err
	}
	page.span.From = t.sent + 1
	if t.isBusy(summary.Version) {
		page.span.From = max(summary.Version, page.span.From)
	}
	if page.span.From <= summary.Version {
		known := t.reader.states()
		if t.generation != known.generation {
			t.game, t.generation = nil, known.generation
		}
		t.game, err = t.reader.fill(ctx, known, t.id, t.game, page)
	}
	t.viewsMayHaveMore = page.full()
	return err
}
