package limiter

import (
	"context"
	"errors"
	"runtime"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/baize/baize/games"
)

// asJob runs work as one job of a caller's.
func asJob(ctx context.Context, l *Limiter, caller string, work func(context.Context) error) error {
	ctx, meter := l.For(ctx, caller)
	if err := meter.Begin(); err != nil {
		return err
	}
	defer meter.End()
	return work(ctx)
}

func spend(ctx context.Context, l *Limiter, caller string, bytes int) error {
	return asJob(ctx, l, caller, func(ctx context.Context) error { return games.YieldAfter(ctx, bytes) })
}

// occupy has a job take the limiter's one turn, and block until release is called.
func occupy(t *testing.T, l *Limiter) (release func()) {
	has, done := make(chan error), make(chan bool)
	var job sync.WaitGroup
	job.Go(func() {
		_ = asJob(t.Context(), l, "occupier", func(ctx context.Context) error {
			has <- games.YieldAfter(ctx, 1<<30)
			<-done
			return nil
		})
	})
	if err := <-has; err != nil {
		t.Fatal(err)
	}
	return func() { close(done); job.Wait() }
}

func awaitLong(l *Limiter, jobs int) {
	for l.LongJobs() != jobs {
		runtime.Gosched()
	}
}

func TestCheapJobsPassAndLongOnesWaitUntilTheirCallerLeaves(t *testing.T) {
	l := New(1)
	l.lease = time.Hour
	defer occupy(t, l)()
	ctx, hangUp := context.WithCancel(t.Context())
	for _, bytes := range []int{100, freeBurst, smallJob - 1} {
		if err := spend(ctx, l, "player", bytes); err != nil {
			t.Errorf("a job of %d bytes gives %v", bytes, err)
		}
	}
	ended := make(chan error)
	go func() { ended <- spend(ctx, l, "player", freeBurst+1) }()
	awaitLong(l, 2)
	hangUp()
	if err := <-ended; !errors.Is(err, context.Canceled) || l.LongJobs() != 1 {
		t.Errorf("the long job gives %v, and leaves %d", err, l.LongJobs())
	}
}

func TestOneCallerCannotFillTheQueueAndMoreThanItHoldsAreRefused(t *testing.T) {
	l := New(1)
	l.lease = time.Hour
	release := occupy(t, l)
	var jobs sync.WaitGroup
	queue := func(caller string) {
		jobs.Go(func() {
			if err := spend(t.Context(), l, caller, 1<<30); err != nil && (caller != "greedy" || !errors.Is(err, ErrBusy)) {
				t.Errorf("a job of %s gives %v", caller, err)
			}
		})
	}
	for range 2 * MaxLongJobs {
		queue("greedy")
	}
	awaitLong(l, 1+JobsACaller)
	for n := range MaxLongJobs - 1 - JobsACaller {
		queue(strconv.Itoa(n))
	}
	awaitLong(l, MaxLongJobs)
	if err := spend(t.Context(), l, "late", 1<<30); !errors.Is(err, ErrBusy) {
		t.Errorf("one job too many gives %v", err)
	}
	release()
	jobs.Wait()
}

func TestAShortJobDoesNotWaitForTheEndOfALongOne(t *testing.T) {
	l := New(1)
	l.lease = time.Hour
	searching, stop := context.WithCancel(t.Context())
	var search sync.WaitGroup
	search.Go(func() {
		_ = asJob(searching, l, "solver", func(ctx context.Context) error {
			for games.Yield(ctx) == nil {
				runtime.Gosched()
			}
			return nil
		})
	})
	awaitLong(l, 1)
	if err := spend(t.Context(), l, "reader", 1<<30); err != nil {
		t.Error(err)
	}
	stop()
	search.Wait()
}

func TestAJobThatBlocksLosesItsTurn(t *testing.T) {
	l := New(1)
	release := occupy(t, l)
	if err := spend(t.Context(), l, "reader", 1<<30); err != nil {
		t.Error(err)
	}
	release()
	if len(l.turns) != 0 || l.LongJobs() != 0 {
		t.Errorf("%d turns and %d long jobs are left", len(l.turns), l.LongJobs())
	}
}
