package house

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"time"

	"golang.org/x/sync/singleflight"

	"github.com/baize/baize/events"
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
)

const (
	// queueLength is how many requests may wait for the writer before it answers 503.
	queueLength = 4096
	// maxLag is how far the views may fall behind before the writer waits for them.
	maxLag = 50_000
	// retryPause spaces out the tries at a log that does not answer.
	retryPause = 250 * time.Millisecond
)

// Term is an unbroken run of successful commits. Memory is changed before each commit, so it is
// good only as long as they succeed, and ends with the term.
// Its methods are for the writer's goroutine alone.
type Term struct {
	house   *House
	queue   chan *attempt
	ended   chan struct{}
	loading singleflight.Group

	// The writer's goroutine owns the rest.
	writer *events.Writer
	memory
	now event.Time
	// taken is the game that the current decision asked for, or began to deal in, last. It is set aside if the rules fail.
	taken *LiveGame
	// changes has a snapshot for each game event of the next commit.
	changes []*event.Game
	// commitNow keeps any further request out of the next commit.
	commitNow bool
	// stampFile is open on Config.StampFile, if that can be written.
	stampFile     *os.File
	reopenStampAt event.Time
}

// attempt is one try at deciding a request.
type attempt struct {
	// decide runs on the writer. It changes nothing that it has not recorded.
	decide func(*Term) error
	loaded loaded
	// The writer sets these, then closes done.
	err        error
	checkpoint event.Checkpoint
	done       chan struct{}
}

// beginTerm waits until the views have the whole log, and makes its first commit conditional on the last one that they have.
// With the stream's end as the condition, it could decide from stale wallets and spend chips twice.
func (h *House) beginTerm(ctx context.Context) (*Term, error) {
	asking, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	end, err := h.Log.End(asking)
	if err != nil {
		return nil, err
	}
	last, err := h.Log.CheckpointAt(asking, end)
	if err != nil {
		return nil, err
	}
	if err := h.Views.Await(ctx, last.Size); err != nil {
		return nil, err
	}
	head := h.Views.Head()
	if head.Commit > end {
		return nil, fmt.Errorf("the views have commit %d and the log ended at %d", head.Commit, end)
	}
	h.Views.Committed(head.Size())
	newest, err := h.Views.Event(head.Size())
	if err != nil {
		return nil, err
	}
	h.Clock.Reach(newest.At.Time())
	if err := errors.Join(h.Mark.Set(head.Checkpoint), h.Views.Retire()); err != nil {
		return nil, err
	}
	restored, err := h.Views.LatestRestore()
	if err != nil {
		return nil, err
	}
	h.restored.Store(restored)
	t := &Term{
		house: h, queue: make(chan *attempt, queueLength), ended: make(chan struct{}),
		writer: h.Log.Writer(h.keys.Signer, head), now: newest.At,
	}
	if err := t.resetMemory(); err != nil {
		return nil, err
	}
	return t, nil
}

// takeOver begins a new seed epoch and looks for a rollback. It is called when this run of the writer
// did not make the last commit, so the log may be an earlier copy.
func (t *Term) takeOver(ctx context.Context) error {
	h := t.house
	h.startedAt.Store(int64(event.TimeOf(h.Time())))
	epoch, _, err := h.prepareEpoch(ctx)
	if err != nil {
		return err
	}
	t.beginEpoch(epoch)
	h.needsUpkeep.Store(true)
	err = t.checkStampFile(ctx)
	t.closeStampFile()
	return err
}

func (t *Term) end() {
	close(t.ended)
	t.closeStampFile()
}

// resend sends the commit that ended the term, if one did, until the log takes it. Its players were
// told that it may have been made, and nothing can have been seen or logged since, so this is no
// different from an answer that was lost. It is also the only true test of whether a move would be
// taken: a full log can still be read, and a house that says it is not ready is sent no moves.
func (t *Term) resend(ctx context.Context, err error) {
	if _, unsent := t.writer.Gathered(); unsent == 0 || events.Hopeless(err) || ctx.Err() != nil {
		return
	}
	t.house.Logger.Error("the log takes no writes, and play is refused until it does; check NATS, its disk and its limits", "cause", err)
	for err != nil && !events.Hopeless(err) && events.Pause(ctx, retryPause) {
		err = t.writer.Commit(ctx)
	}
	if err == nil {
		t.house.Logger.Warn("the log takes writes again")
	}
}

// write decides and commits whatever is queued, until an error ends the term. It has no timer: the wait for one flush gathers the next batch.
func (t *Term) write(ctx context.Context) error {
	var batch []*attempt
	marked := t.writer.Head().Commit
	for {
		busy := len(batch) > 1
		select {
		case <-ctx.Done():
			return ctx.Err()
		case first := <-t.queue:
			batch = append(batch[:0], first)
		}
		if err := t.followRebuild(ctx); err != nil {
			return err
		}
		t.commitNow = false
		t.decide(batch[0])
		for !t.commitNow && t.hasQueued(busy) && len(batch) < queueLength && !t.writer.Full() {
			batch = append(batch, <-t.queue)
			t.decide(batch[len(batch)-1])
		}
		err := t.commit(ctx)
		if err != nil {
			// Whoever is told that the commit is in doubt must not then find the house ready, with views that may lack it.
			t.house.term.Store(nil)
		}
		for _, j := range batch {
			j.checkpoint = t.writer.Head().Checkpoint
			if err != nil {
				j.err = games.ErrUnavailable
			}
			close(j.done)
		}
		clear(batch)
		if err != nil {
			return err
		}
		if head := t.writer.Head(); head.Commit != marked {
			if err := t.house.Mark.Set(head.Checkpoint); err != nil {
				return err
			}
			marked = head.Commit
		}
		views := t.house.Views
		if err := views.Await(ctx, t.writer.Head().Size()-maxLag); err != nil {
			return err
		}
		t.trim(views.Head().Size())
	}
}

// hasQueued reports whether a request is waiting. In a busy house it first yields, so that requests which are about
// to queue join this commit: a commit costs as much of the processor as several moves.
func (t *Term) hasQueued(busy bool) bool {
	if busy && len(t.queue) == 0 {
		runtime.Gosched()
	}
	return len(t.queue) > 0
}

func (t *Term) decide(j *attempt) {
	if now := event.TimeOf(t.house.Time()); now != t.now {
		t.now = max(t.now, now)
		t.house.noticeFreeze()
	}
	t.admit(j.loaded)
	j.err = j.decide(t)
}

func (t *Term) commit(ctx context.Context) error {
	before, began, meters := t.writer.Head(), t.house.moment(), t.house.Metrics
	// A shutdown lets the commit finish, so that its players get their answers.
	if err := t.writer.Commit(context.WithoutCancel(ctx)); err != nil {
		meters.CommitFailures.Inc()
		return err
	}
	head := t.writer.Head()
	if head.Commit == before.Commit {
		return nil
	}
	ended := t.house.moment()
	if ended.longAfter(began) {
		t.house.Clock.NoteOutage()
	}
	meters.CommitSeconds.Observe((ended.uptime - began.uptime).Seconds())
	meters.CommitEvents.Observe(float64(head.Size() - before.Size()))
	// A watcher who misses the changes waits for the views, so those must know of the commit first.
	t.house.Views.Committed(head.Size())
	t.stampHead()
	t.house.Reader.Committed(t.changes)
	clear(t.changes)
	t.changes = t.changes[:0]
	return nil
}

// Now is the time of the events that are being decided.
func (t *Term) Now() event.Time { return t.now }

// Record adds an event of no game to the next commit, unless a feature's rules refuse it. After an error, nothing has changed.
func (t *Term) Record(e *event.Event) error {
	if err := t.check(e, nil); err != nil {
		return err
	}
	return t.add(e, nil)
}

// check dates an event, and asks every Book whether it may follow. start is as in event.Book.
func (t *Term) check(e, start *event.Event) error {
	e.At = t.now
	for _, book := range t.house.books {
		if err := book.Check(e, start); err != nil {
			return err
		}
	}
	return nil
}

// add puts a checked event in the next commit, and applies it to the wallets, the idempotency keys and the Books.
func (t *Term) add(e, start *event.Event) error {
	if err := t.writer.Add(e); err != nil {
		return err
	}
	for _, chips := range e.Chips {
		t.wallets.change(chips.Player, e.Seq).Balance = chips.Balance
	}
	if e.HasGlobalKey() {
		t.requests.put(e.Request.Key, e.Seq, e.Seq)
	}
	for _, book := range t.house.books {
		book.Apply(e, start)
	}
	return nil
}

// balance is the dealer's Bank.
func (t *Term) balance(player games.PlayerID) (games.Cents, bool) {
	if wallet, ok := t.wallets.get(player); ok {
		return wallet.Balance, true
	}
	return 0, false
}
