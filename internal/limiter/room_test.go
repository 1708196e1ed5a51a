package limiter

import (
	"context"
	"errors"
	"runtime"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/baize/baize/games"
)

func TestStaffAndBegunAnswersAreNeverRefusedAndANewCallerHasRoomLongest(t *testing.T) {
	l := New(1)
	l.lease = time.Hour
	begin := func(caller string) (context.Context, *Meter) {
		ctx, meter := l.For(t.Context(), caller)
		if err := meter.Begin(); err != nil {
			t.Fatal(err)
		}
		return ctx, meter
	}
	var jobs sync.WaitGroup
	finish := func(ctx context.Context, meter *Meter) {
		long := l.LongJobs()
		jobs.Go(func() {
			defer meter.End()
			if err := games.YieldAfter(ctx, largeJob); err != nil {
				t.Errorf("a job of %s gives %v", meter.caller, err)
			}
		})
		awaitLong(l, long+1)
	}
	release := occupy(t, l)
	proofCtx, proof := begin("proof")
	if err := proof.PromiseToFinish(); err != nil {
		t.Fatal(err)
	}
	for n := 0; l.LongJobs() < MaxLongJobs; n++ {
		finish(begin(strconv.Itoa(n)))
		if l.LongJobs() == MaxLongJobs/2 {
			if err := spend(t.Context(), l, "0", largeJob); !errors.Is(err, ErrBusy) {
				t.Errorf("a caller's second job takes the room of others' first: %v", err)
			}
		}
	}
	_, late := begin("late")
	if err := late.PromiseToFinish(); !errors.Is(err, ErrBusy) {
		t.Errorf("an answer that has no room is begun: %v", err)
	}
	late.End()
	finish(proofCtx, proof)
	staffCtx, staff := begin("staff")
	staff.Privileged = true
	finish(staffCtx, staff)
	release()
	jobs.Wait()
}

func TestOnlyAFewLargeJobsGoOnAtOnce(t *testing.T) {
	l := New(1)
	l.lease = time.Microsecond
	var jobs sync.WaitGroup
	var large atomic.Int32
	done := make(chan bool)
	for n := range 3 * maxLargeJobs {
		jobs.Go(func() {
			_ = asJob(t.Context(), l, strconv.Itoa(n), func(ctx context.Context) error {
				if err := games.YieldAfter(ctx, 2*largeJob); err != nil {
					t.Error(err)
				}
				large.Add(1)
				<-done
				return nil
			})
		})
	}
	awaitLong(l, 3*maxLargeJobs)
	for large.Load() < maxLargeJobs {
		runtime.Gosched()
	}
	if err := spend(t.Context(), l, "smaller", largeJob); err != nil || large.Load() != maxLargeJobs {
		t.Errorf("%d large jobs go on, and a smaller one gives %v", large.Load(), err)
	}
	close(done)
	jobs.Wait()
}
