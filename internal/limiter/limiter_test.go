package limiter

import (
	"context"
	"errors"
	"runtime"
	"strconv"
	"sync"
	"testing"

	"github.com/baize/baize/games"
)

func spend(ctx context.Context, bytes int) error {
	_, err := Do(ctx, func() (bool, error) { return true, Spend(ctx, bytes) })
	return err
}

// occupy has a job take the limiter's one turn, and keep it until release is called.
func occupy(t *testing.T, l *Limiter) (release func()) {
	ctx, has, done := l.For(t.Context(), "occupier"), make(chan error), make(chan bool)
	var job sync.WaitGroup
	job.Go(func() {
		_, _ = Do(ctx, func() (bool, error) {
			has <- Spend(ctx, 1<<30)
			return <-done, nil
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
	defer occupy(t, l)()
	ctx, hangUp := context.WithCancel(t.Context())
	for _, bytes := range []int{100, freeBurst, smallJob - 1} {
		if err := spend(l.For(ctx, "player"), bytes); err != nil {
			t.Errorf("a job of %d bytes gives %v", bytes, err)
		}
	}
	ended := make(chan error)
	go func() { ended <- spend(l.For(ctx, "player"), freeBurst+1) }()
	awaitLong(l, 2)
	hangUp()
	if err := <-ended; !errors.Is(err, context.Canceled) || l.LongJobs() != 1 {
		t.Errorf("the long job gives %v, and leaves %d", err, l.LongJobs())
	}
}

func TestOneCallerCannotFillTheQueueAndMoreThanItHoldsAreRefused(t *testing.T) {
	l := New(1)
	release := occupy(t, l)
	var jobs sync.WaitGroup
	queue := func(caller string) {
		jobs.Go(func() {
			if err := spend(l.For(t.Context(), caller), 1<<30); err != nil {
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
	if err := spend(l.For(t.Context(), "late"), 1<<30); !errors.Is(err, ErrBusy) {
		t.Errorf("one job too many gives %v", err)
	}
	release()
	jobs.Wait()
}

func TestAShortJobDoesNotWaitForTheEndOfALongOne(t *testing.T) {
	l := New(1)
	searching, stop := context.WithCancel(l.For(t.Context(), "solver"))
	var search sync.WaitGroup
	search.Go(func() {
		_, _ = Do(searching, func() (bool, error) {
			for games.Yield(searching) == nil {
				runtime.Gosched()
			}
			return true, nil
		})
	})
	awaitLong(l, 1)
	if err := spend(l.For(t.Context(), "reader"), 1<<30); err != nil {
		t.Error(err)
	}
	stop()
	search.Wait()
}
