// Package jobs is the one scheduler of timed work. It polls each job, logs a failure, and tries again.
// A job works out what is due from the log, so one that was cut off is finished by whichever server is active next.
package jobs

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/baize/baize/events"
	"github.com/baize/baize/games"
)

const (
	// AtOnce is how many ids of one job are worked on together. A backlog then shares commits without filling the writer's queue.
	AtOnce = 512
	// headStart is the longest that the rest of a job's ids wait for its urgent ones.
	headStart = time.Second
	// usualRetry is the time from a failure to the next try, unless the job sets another.
	usualRetry = 5 * time.Second
)

// Job is work that is done again and again. It has either Run, or Due and Each.
type Job struct {
	// Failure is the message that is logged with an error. A job that logs its own errors leaves it empty.
	Failure string
	// Delay comes before the first run, Every between runs, and Retry after a failure.
	Delay, Every, Retry time.Duration

	Run func(context.Context) error
	// Due lists the ids that need work, and Each does the work for one. An id that is slow or fails holds up no other.
	Due  func() (urgent, rest []games.ID, err error)
	Each func(context.Context, games.ID) error
}

// Scheduler runs jobs.
type Scheduler struct {
	Logger *slog.Logger
	// AwaitReady waits until the house can write.
	AwaitReady func(context.Context) error
}

// Run runs each job on a goroutine of its own. It returns when ctx has ended and they have all stopped.
func (s Scheduler) Run(ctx context.Context, all []Job) {
	var group sync.WaitGroup
	for _, job := range all {
		r := &runner{Job: job, Scheduler: s}
		r.backlog.SetLimit(AtOnce)
		group.Go(func() { r.poll(ctx) })
	}
	group.Wait()
}

// runner is one job while it is scheduled.
type runner struct {
	Job
	Scheduler
	// busy has the ids that are being worked on, or are waiting for their next try.
	busy    sync.Map
	urgent  sync.WaitGroup
	backlog errgroup.Group
}

func (r *runner) poll(ctx context.Context) {
	for wait := r.Delay; events.Pause(ctx, wait) && r.AwaitReady(ctx) == nil; wait = r.Every {
		if r.Job.Run != nil {
			r.backOff(ctx, r.Job.Run(ctx))
			continue
		}
		urgent, rest, err := r.Due()
		r.startUrgent(ctx, urgent)
		for _, id := range rest {
			if r.claim(id) {
				r.backlog.Go(func() error {
					r.work(ctx, id, func() {})
					return nil
				})
			}
		}
		r.report(ctx, err)
	}
	r.urgent.Wait()
	_ = r.backlog.Wait() // work has logged every error
}

// startUrgent returns when each id has been tried, or its head start is over.
func (r *runner) startUrgent(ctx context.Context, ids []games.ID) {
	waiting, giveUp := context.WithTimeout(ctx, headStart)
	defer giveUp()
	var tries []context.Context
	for _, id := range ids {
		if r.claim(id) {
			try, tried := context.WithCancel(waiting)
			tries = append(tries, try)
			r.urgent.Go(func() { r.work(ctx, id, tried) })
		}
	}
	for _, try := range tries {
		<-try.Done()
	}
}

func (r *runner) claim(id games.ID) bool {
	_, isBusy := r.busy.LoadOrStore(id, true)
	return !isBusy
}

func (r *runner) work(ctx context.Context, id games.ID, tried func()) {
	defer r.busy.Delete(id)
	err := r.Each(ctx, id)
	tried()
	r.backOff(ctx, err, "id", id)
}

// backOff logs a failure and waits for the next try.
func (r *runner) backOff(ctx context.Context, err error, details ...any) {
	if r.report(ctx, err, details...) {
		events.Pause(ctx, cmp.Or(r.Retry, usualRetry))
	}
}

// report logs err and returns true if it is the job's own failure. A shutdown is not, nor is a house that cannot write just now.
func (r *runner) report(ctx context.Context, err error, details ...any) bool {
	if err == nil || ctx.Err() != nil || errors.Is(err, games.ErrUnavailable) {
		return false
	}
	if r.Failure != "" {
		r.Logger.Error(r.Failure, append(details, "cause", err)...)
	}
	return true
}
