package projections

import (
	"context"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/baize/baize/events"
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
)

const (
	// batchEvents is the most events in one transaction.
	batchEvents = 10_000
	// linger is how long events gather when nobody is waiting for them. A transaction costs far
	// more than a row, so this is what lets the views keep up with a busy house.
	linger = 200 * time.Millisecond
	// farBehind is in commits. With so many still to read, as in a rebuild, whoever waits is served soonest by large transactions.
	farBehind = 100
)

// parsed is a commit with its events.
type parsed struct {
	events.Commit
	events []*event.Event
}

// follow reads and parses on one goroutine, and applies and stores on another.
func (v *Views) follow(ctx context.Context, p *projector) error {
	commits := make(chan parsed, 64)
	group, ctx := errgroup.WithContext(ctx)
	from := p.head
	group.Go(func() error {
		return v.config.Log.Follow(ctx, from, func(commit events.Commit) error {
			list, err := commit.Events()
			if err != nil {
				return err
			}
			select {
			case commits <- parsed{commit, list}:
				return nil
			case <-ctx.Done():
				return ctx.Err()
			}
		})
	})
	group.Go(func() error { return v.project(ctx, p, commits) })
	return group.Wait()
}

func (v *Views) project(ctx context.Context, p *projector, commits <-chan parsed) error {
	var lingered <-chan time.Time // nil while nothing is gathered
	var behind uint64
	for {
		due := false
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-v.hurry:
		case <-lingered:
			due = true
		case commit := <-commits:
			if err := p.apply(commit); err != nil {
				return err
			}
			behind = commit.Behind
			if lingered == nil && behind >= farBehind {
				lingered = time.After(10 * linger)
			} else if lingered == nil {
				lingered = time.After(linger)
			}
		}
		wanted := v.waiting.Load() > 0 && len(commits) == 0 && behind < farBehind
		if p.gathered > 0 && (due || wanted || p.gathered >= batchEvents) {
			changed := make(map[games.ID]int, len(p.changed))
			for id, game := range p.changed {
				changed[id] = game.Version()
			}
			if err := p.store(); err != nil {
				return err
			}
			if p.historyChanged {
				p.historyChanged = false
				v.historyVersion.Add(1)
			}
			v.publish(p.head, nil)
			v.tellStored(changed)
			lingered = nil
		}
	}
}

// OnStored has the projector call tell, which must not wait, after each transaction. It passes the new version
// of each game that changed, or nil after a rebuild, when any game may have.
func (v *Views) OnStored(tell func(versions map[games.ID]int)) { v.onStored.Store(&tell) }

func (v *Views) tellStored(versions map[games.ID]int) {
	if tell := v.onStored.Load(); tell != nil {
		(*tell)(versions)
	}
}

// following is a projector that runs on its own goroutine.
type following struct {
	cancel context.CancelFunc
	done   chan struct{}
	err    error
}

func (v *Views) startFollowing(ctx context.Context) *following {
	ctx, cancel := context.WithCancel(ctx)
	f := &following{cancel: cancel, done: make(chan struct{})}
	go func() {
		defer close(f.done)
		p := newProjector(v.db, v.config, v.Head())
		p.listeners = &v.Listeners
		f.err = v.follow(ctx, p)
	}()
	return f
}

func (f *following) stop() error {
	f.cancel()
	<-f.done
	return f.err
}
