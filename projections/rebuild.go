package projections

import (
	"cmp"
	"context"
	"errors"
	"os"
	"sync"
	"time"

	"github.com/mattn/go-sqlite3"

	"github.com/baize/baize/events"
)

// ErrUnreadable marks a query that met a damaged file. The views are being built again.
var ErrUnreadable = errors.New("the views cannot be used")

// retryStorage is the time between tries at a disk that will not take the views.
const retryStorage = 2 * time.Second

// rebuilt is the suffix of the file that a rebuild fills.
const rebuilt = ".new"

// Rebuild is the progress or outcome of the latest rebuild in a running house.
type Rebuild struct {
	Running bool   `json:"running"`
	Done    int64  `json:"done" doc:"Events in the new views so far."`
	Total   int64  `json:"total"`
	Error   string `json:"error,omitzero" doc:"Why it failed. The old views are then still in use."`
}

type rebuilding struct {
	mu    sync.Mutex
	state Rebuild
	next  *Views // while it is being filled
	asked chan struct{}
}

// StartRebuild has Run build the views again beside the ones in use, unless it is doing so already.
func (v *Views) StartRebuild() Rebuild {
	r := &v.rebuilding
	r.mu.Lock()
	if !r.state.Running {
		r.state = Rebuild{Running: true}
		r.asked <- struct{}{}
	}
	r.mu.Unlock()
	return v.LastRebuild()
}

// LastRebuild returns the state of the latest rebuild.
func (v *Views) LastRebuild() Rebuild {
	r := &v.rebuilding
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.next != nil {
		r.state.Done = r.next.Head().Size()
	}
	if r.state.Running {
		r.state.Total = max(v.Head().Size(), r.state.Done)
	}
	return r.state
}

// Generation changes when a rebuild takes over. Whoever remembers what a query gave reads this before
// the query, and forgets the answer once it has changed: the old file may have been edited.
func (v *Views) Generation() int64 { return v.generation.Load() }

// Run follows the log until ctx ends. It recovers from trouble with the file by itself: from a full disk by
// waiting, and from anything else by a rebuild. An event that cannot be applied is never
// skipped: it stops the views, and every later Await fails with it.
func (v *Views) Run(ctx context.Context) (err error) {
	defer func() { v.publish(v.Head(), cmp.Or(err, context.Canceled)) }()
	for {
		live := v.startFollowing(ctx)
		select {
		case <-v.rebuilding.asked:
			v.rebuild(ctx, live)
		case <-live.done:
		}
		err := live.stop()
		if !v.db.closed.Load() {
			err = cmp.Or(v.db.guard.check(), err) // an edit can make the projector fail in any way
		}
		trouble, isStorage := storageError(err)
		if isStorage {
			v.stalled.Store(true)
		}
		switch {
		case ctx.Err() != nil:
			return nil
		case errors.Is(err, context.Canceled): // by the rebuild
		case v.db.closed.Load(): // by a swap that could open neither file
			v.stalled.Store(true)
			v.StartRebuild()
		case !isStorage:
			return err
		case trouble == sqlite3.ErrFull || trouble == sqlite3.ErrBusy:
			v.config.Logger.Error("the views cannot be written, and will be tried again", "cause", err)
			events.Pause(ctx, retryStorage)
		default:
			v.config.Logger.Error("the views' file has failed", "cause", err)
			v.StartRebuild()
			<-v.rebuilding.asked
			v.rebuild(ctx, live)
		}
	}
}

// storageError reports whether SQLite failed because of the file, and not because an event broke a constraint.
func storageError(err error) (sqlite3.ErrNo, bool) {
	failure, ok := errors.AsType[sqlite3.Error](err)
	return failure.Code, ok && failure.Code != sqlite3.ErrConstraint || errors.Is(err, ErrUnreadable)
}

func (v *Views) rebuild(ctx context.Context, live *following) {
	v.config.Logger.Info("building the views again")
	err := v.replace(ctx, live)
	if err != nil && ctx.Err() == nil {
		v.config.Logger.Error("the views could not be built again", "cause", err)
		events.Pause(ctx, retryStorage)
	}
	r := &v.rebuilding
	r.mu.Lock()
	defer r.mu.Unlock()
	size := v.Head().Size()
	r.next, r.state = nil, Rebuild{Done: size, Total: size}
	if err != nil {
		r.state.Error = err.Error()
	}
}

// replace fills a new file while the old one serves, and swaps them once the new one has caught up.
// So the views never go backwards, which the house relies on.
func (v *Views) replace(ctx context.Context, live *following) error {
	building := v.db.path + rebuilt
	if err := removeDatabase(building); err != nil {
		return err
	}
	db, head, err := openDatabase(building, disposable)
	if err != nil {
		return errors.Join(err, removeDatabase(building))
	}
	next, untouched := newViews(v.config, db, head), db.dataVersion()
	v.rebuilding.mu.Lock()
	v.rebuilding.next = next
	v.rebuilding.mu.Unlock()
	filling := next.startFollowing(ctx)
	var publishing sync.WaitGroup
	publishing.Go(func() { <-filling.done; next.publish(next.Head(), filling.err) })
	for err == nil && v.Head().Size()-next.Head().Size() > batchEvents/10 {
		err = next.Await(ctx, v.Head().Size())
	}
	// Most of the flushing is done while the old file still serves.
	if err = cmp.Or(err, flush(building)); err == nil {
		_ = live.stop() // whatever stopped it, the new file takes over
		err = next.Await(ctx, v.Head().Size())
	}
	_ = filling.stop()
	publishing.Wait()
	if err == nil && db.dataVersion() != untouched {
		err = errEdited
	}
	if err = errors.Join(err, next.Close(), flush(building)); err != nil {
		return errors.Join(err, removeDatabase(building))
	}
	return v.install(building)
}

// dataVersion changes when any connection but the projector's commits.
func (db *database) dataVersion() (version int64) {
	_ = db.writes.QueryRow("PRAGMA data_version").Scan(&version) // a file that fails here cannot be opened either
	return version
}

func flush(path string) error {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}
