package events

import (
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/mod/sumdb/note"
	"golang.org/x/mod/sumdb/tlog"

	"github.com/baize/baize/events/event"
)

const (
	// ackWait is how long one publish waits for its acknowledgement before it is sent again.
	ackWait = time.Second
	// commitTries bounds how long players wait on a log that does not answer.
	commitTries = 4
	retryPause  = 50 * time.Millisecond
)

// ErrFenced says that another writer has added to the log, and that this commit is not in it.
var ErrFenced = errors.New("another writer has added to the log")

// Hopeless reports whether a commit that failed with err would fail however often it was sent.
func Hopeless(err error) bool {
	return errors.Is(err, ErrFenced) || errors.Is(err, nats.ErrMaxPayload) || hasCode(err, codeTooLarge)
}

// Writer gathers events and commits them together. One goroutine owns it.
//
// After a failed Commit, the commit may or may not be stored. Nothing more may be added until a later
// Commit has sent it again with success.
type Writer struct {
	log    *Log
	signer note.Signer
	head   event.Head // of what is committed
	tree   event.Tree // with the gathered events too
	lines  []byte
	events []*event.Event
}

// Writer continues the log from head. If that is not the log's end, its first commit is fenced off.
func (l *Log) Writer(signer note.Signer, head event.Head) *Writer {
	return &Writer{log: l, signer: signer, head: head, tree: head.Tree.Clone()}
}

// Head is the end of what has been committed.
func (w *Writer) Head() event.Head { return w.head }

// Gathered counts the events that the next commit has so far, and their bytes.
func (w *Writer) Gathered() (events, bytes int) { return len(w.events), len(w.lines) }

// Full reports whether one more event of the greatest size, with a small one after it, might not fit.
func (w *Writer) Full() bool { return len(w.lines) > MaxCommitBytes-event.MaxEventBytes-4096 }

// Add gives an event its seq and gathers it for the next commit.
func (w *Writer) Add(e *event.Event) error {
	e.Seq = w.tree.Size() + 1
	line, err := e.Encode()
	if err != nil {
		return err
	}
	if err := w.AddLine(line); err != nil {
		return err
	}
	w.events = append(w.events, new(*e))
	return nil
}

// Attach hands the projector a snapshot of the game after the event that was added last.
func (w *Writer) Attach(after *event.Game) { w.events[len(w.events)-1].After = after }

// AddLine gathers an event that is already encoded, as when a log is copied.
func (w *Writer) AddLine(line []byte) error {
	if len(w.lines)+len(line)+1 > MaxCommitBytes {
		return fmt.Errorf("a commit is over the limit of %d bytes", MaxCommitBytes)
	}
	w.lines = append(append(w.lines, line...), '\n')
	w.tree.Add(line, nil)
	return nil
}

// Commit stores the gathered events as one message, and returns once they are on disk.
func (w *Writer) Commit(ctx context.Context) error {
	if len(w.lines) == 0 {
		return nil
	}
	checkpoint, err := event.Sign(w.signer, &w.tree)
	if err != nil {
		return err
	}
	w.log.written.put(w.head.Commit+1, writtenCommit{checkpoint.Root, w.events})
	w.events = make([]*event.Event, 0, len(w.events))
	for try := 1; ; try++ {
		err = w.publish(ctx, checkpoint)
		if err == nil {
			break
		}
		if Hopeless(err) || try == commitTries || !Pause(ctx, retryPause) {
			return fmt.Errorf("committing events %d to %d: %w", w.head.Size()+1, w.tree.Size(), err)
		}
	}
	w.head = event.Head{Commit: w.head.Commit + 1, Tree: w.tree.Clone(), Checkpoint: checkpoint}
	w.lines = w.lines[:0]
	return nil
}

// publish sends the commit behind a fence: JetStream stores it only directly after the last commit
// that this writer knows. So sending it again is safe, and a deposed writer cannot write.
func (w *Writer) publish(ctx context.Context, checkpoint event.Checkpoint) error {
	ctx, cancel := context.WithTimeout(ctx, ackWait)
	defer cancel()
	message := &nats.Msg{Subject: Subject, Data: w.lines, Header: nats.Header{
		CheckpointHeader: {base64.StdEncoding.EncodeToString([]byte(checkpoint.Note))},
	}}
	_, err := w.log.js.PublishMsg(ctx, message, jetstream.WithExpectLastSequence(w.head.Commit))
	refused, ok := errors.AsType[*jetstream.APIError](err)
	if !ok || refused.ErrorCode != jetstream.JSErrCodeStreamWrongLastSequence {
		return err
	}
	// Something follows our last commit. It may be this one, stored by a try whose answer was lost.
	stored, err := w.log.message(ctx, w.head.Commit+1)
	switch {
	case errors.Is(err, jetstream.ErrMsgNotFound):
		return ErrFenced
	case err != nil:
		return err
	case !bytes.Equal(stored.Data, w.lines):
		return ErrFenced
	}
	return nil
}

// Pause waits for a length of time. It returns false if ctx ends first.
func Pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}

// justWritten holds the events of the commits that this process has lately sent. When it reads one
// back, and the lines hash to the same root, it need not parse them.
type justWritten [64]atomic.Pointer[writtenCommit]

type writtenCommit struct {
	root   tlog.Hash
	events []*event.Event
}

func (w *justWritten) put(commit uint64, written writtenCommit) {
	w[commit%uint64(len(w))].Store(&written)
}

// take gives a commit to the first reader who asks, or else nil.
func (w *justWritten) take(c Commit) *writtenCommit {
	place := &w[c.Head.Commit%uint64(len(w))]
	written := place.Load()
	if written == nil || written.root != c.Head.Checkpoint.Root || len(written.events) != len(c.Lines) || !place.CompareAndSwap(written, nil) {
		return nil
	}
	return written
}
