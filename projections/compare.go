package projections

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"math"
	"path/filepath"

	"github.com/baize/baize/events"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/disk"
)

const (
	// scratchFile holds the views that the live ones are compared with.
	scratchFile = FileName + ".audit"
	// The scratch file shares a disk with the log, and must never take the room that play needs. So
	// it asks for roomKept after each roomAskedEvery bytes of events, which make about twice that of rows.
	roomKept       = 16 << 20
	roomAskedEvery = 4 << 20
)

// CompareWithLog builds views from the log in a scratch file, and compares the ones in use with them
// at one commit, while play goes on. It yields through ctx. progress, which may be
// nil, is told how many events the scratch file has. An error says nothing about the views.
func (v *Views) CompareWithLog(ctx context.Context, progress func(events int64)) (result Comparison, err error) {
	select {
	case v.comparing <- struct{}{}:
		defer func() { <-v.comparing }()
	case <-ctx.Done():
		return result, ctx.Err()
	}
	path := filepath.Join(v.config.Dir, scratchFile)
	if err := removeDatabase(path); err != nil {
		return result, err
	}
	db, head, err := openDatabase(path, disposable)
	if err != nil {
		return result, errors.Join(err, removeDatabase(path))
	}
	defer func() { err = errors.Join(err, db.close(), removeDatabase(path)) }()
	fresh := &scratch{projector: newProjector(db, v.config, head), progress: progress}
	// Nothing else uses the scratch file, so a transaction on it can wait for its turn.
	fresh.rows.yield = func() { _ = games.Yield(ctx) }
	for {
		if err := fresh.approach(ctx, v); err != nil {
			return result, err
		}
		reading, done := v.snapshots.begin(ctx)
		result, err = v.compareSnapshot(reading, fresh)
		swapped := errors.Is(context.Cause(reading), errSwapping)
		done()
		if !swapped {
			return result, err
		}
	}
}

// compareSnapshot reads the views in one transaction. The projector writes on meanwhile, though its
// WAL cannot be folded into the file until this returns.
func (v *Views) compareSnapshot(ctx context.Context, fresh *scratch) (Comparison, error) {
	if v.db.closed.Load() {
		return Comparison{}, ErrUnreadable
	}
	commit := v.Head().Commit
	conn, err := v.db.reads.Conn(ctx)
	if err != nil {
		return Comparison{}, err
	}
	// The connection is closed and not used again, since it has the scratch file attached.
	defer func() { _ = conn.Raw(func(any) error { return driver.ErrBadConn }) }()
	live, err := conn.BeginTx(context.WithoutCancel(ctx), nil)
	if err != nil {
		return Comparison{}, err
	}
	defer func() { _ = live.Rollback() }() // it has only read
	// The cursor moves a moment before Head does. One that cannot be true is reported as any other row is.
	var cursor sql.Null[uint64]
	if live.QueryRow(`SELECT commit_no FROM cursor`).Scan(&cursor) == nil && cursor.V > commit {
		end, err := v.config.Log.End(ctx)
		if err != nil {
			return Comparison{}, err
		}
		if cursor.V <= end {
			commit = cursor.V
		}
	}
	if err := fresh.reach(ctx, commit); err != nil {
		return Comparison{}, err
	}
	c := comparer{snapshot: live, fresh: fresh.db, result: Comparison{Events: fresh.head.Size(), Counts: map[string]int64{}}}
	err = c.compareAll(ctx)
	return c.result, err
}

// scratch is a projector that stops at any commit.
type scratch struct {
	*projector
	progress func(events int64)
	// allowance is the bytes of events that it may take before it looks at the disk again.
	allowance int
}

// approach comes as near to views that are moving as it can, so that their snapshot is held briefly.
func (s *scratch) approach(ctx context.Context, v *Views) error {
	for before := int64(math.MaxInt64); ; {
		head := v.Head()
		gap := head.Size() - s.head.Size()
		if gap <= 0 || gap > before/2 {
			return nil
		}
		if err := s.reach(ctx, head.Commit); err != nil {
			return err
		}
		before = gap
	}
}

var errReached = errors.New("the commit has been reached")

// reach stores every event up to a commit.
func (s *scratch) reach(ctx context.Context, commit uint64) error {
	if s.head.Commit < commit {
		err := s.config.Log.Follow(ctx, s.head, func(next events.Commit) error {
			if err := s.take(ctx, next); err != nil || next.Head.Commit < commit {
				return err
			}
			return errReached
		})
		if !errors.Is(err, errReached) {
			return err
		}
	}
	return s.flush()
}

// take applies a commit whole or, if ctx ends, not at all.
func (s *scratch) take(ctx context.Context, next events.Commit) error {
	size := 0
	for _, line := range next.Lines {
		size += len(line)
	}
	if err := games.YieldAfter(ctx, size); err != nil {
		return err
	}
	s.allowance -= size
	if s.allowance < 0 {
		if err := disk.Full(s.config.Dir, roomKept); err != nil {
			return fmt.Errorf("%s needs room for a second copy of the views: %w", s.config.Dir, err)
		}
		s.allowance = roomAskedEvery
	}
	// Only the lines count here, and not what the writer remembers of them.
	list, err := events.Commit{Head: next.Head, Lines: next.Lines}.Events()
	if err != nil {
		return err
	}
	if err := s.apply(parsed{Commit: next, events: list}); err != nil || s.gathered < batchEvents {
		return err
	}
	return s.flush()
}

func (s *scratch) flush() error {
	if s.gathered == 0 {
		return nil
	}
	if s.progress != nil {
		s.progress(s.head.Size())
	}
	return s.store()
}
