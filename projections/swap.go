package projections

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
)

// install replaces the file in use with a finished one. If that fails, the old file stays in use.
func (v *Views) install(building string) error {
	if err := v.swap(building, v.db.path); err != nil {
		return errors.Join(fmt.Errorf("putting the new views in place: %w", err), removeDatabase(building))
	}
	// Deleting a large file is slow, so it is done after readers have been let back in.
	return v.Retire()
}

func (v *Views) swap(building, path string) error {
	defer v.snapshots.exclude()()
	v.swapping.Lock()
	defer v.swapping.Unlock()
	sound := !v.db.closed.Load() && v.db.guard.check() == nil
	_ = v.db.close() // it may be damaged, and is about to go
	err := setAside(path)
	if err == nil {
		if err = os.Rename(building, path); err == nil {
			err = v.use(path)
		}
		if err == nil {
			return nil
		}
		err = errors.Join(err, moveDatabase(path+retired, path))
	}
	if !sound {
		return err
	}
	return errors.Join(err, v.use(path))
}

// use opens a file in the place of the one that has been closed.
func (v *Views) use(path string) error {
	db, head, err := openGuarded(v.config, path, true)
	if err != nil {
		return err
	}
	if head.Size() < v.Head().Size() {
		return errors.Join(fmt.Errorf("%s lacks events that have been served", path), db.close())
	}
	v.db = db
	v.historyVersion.Add(1)
	v.generation.Add(1)
	v.publish(head, nil)
	v.tellStored(nil)
	v.Listeners.viewsReplaced()
	return nil
}

var errSwapping = errors.New("the views are being replaced")

// snapshots lets a swap of files cancel a comparison's long read. A swap waits only for ordinary queries.
type snapshots struct {
	mu     sync.Mutex // held throughout a swap
	cancel context.CancelCauseFunc
	open   sync.WaitGroup
}

// begin keeps the database in use from changing until done is called, which must be soon after reading ends.
func (s *snapshots) begin(ctx context.Context) (reading context.Context, done func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	reading, cancel := context.WithCancelCause(ctx)
	s.cancel = cancel
	s.open.Add(1)
	return reading, func() {
		cancel(nil)
		s.open.Done()
	}
}

// exclude ends the snapshot, if there is one, and lets none begin until allow is called.
func (s *snapshots) exclude() (allow func()) {
	s.mu.Lock()
	if s.cancel != nil {
		s.cancel(errSwapping)
	}
	s.open.Wait()
	return s.mu.Unlock
}
