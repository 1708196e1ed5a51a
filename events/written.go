package events

import (
	"sync/atomic"

	"golang.org/x/mod/sumdb/tlog"
)

// justWritten holds the events of the commits that this process has lately sent. When it reads one
// back, and the lines hash to the same root, it need not parse them or their facts.
type justWritten [64]atomic.Pointer[writtenCommit]

type writtenCommit struct {
	root   tlog.Hash
	events []*Event
	games  map[int64]*Game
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
