// Package limiter has the token buckets of callers, and keeps long work, such as a long replay or an audit,
// to a share of the processors, so that the rest are free for play.
//
// Package web runs every request as a job. The code below it knows only games.Yield, through which a
// job's work is counted as it goes. A small job never waits. A long one takes turns of a few
// milliseconds with the others, and stops when its caller has gone.
package limiter

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/baize/baize/games"
)

// Work is counted in bytes of JSON read or written. A megabyte is some 10 ms.
const (
	// smallJob is not counted at all: the limit on requests covers it.
	smallJob = 8 << 10
	// freeBurst, and freeASecond after it, is what a caller may spend without taking turns.
	freeBurst   = 128 << 10
	freeASecond = 1 << 20
)

const (
	// A job gives up its turn at its first yield after turnLength. One that has not yielded after
	// turnLease is taken to be blocked, and loses the turn, so no code need give it up before it waits.
	turnLength = 2 * time.Millisecond
	turnLease  = 20 * time.Millisecond
	// JobsACaller bounds the memory of one caller's work.
	JobsACaller = 4
	// MaxLongJobs bounds the memory of all callers' work. Its last half is for callers who have no other long job.
	MaxLongJobs = 96
	// A job holds memory in proportion to its work until it writes its answer. So past largeJob, only maxLargeJobs go on at once.
	largeJob     = 2 << 20
	maxLargeJobs = 8
	// startWait is how long a job waits for its caller's earlier ones, or for a place among the large ones.
	startWait = 15 * time.Second
)

// These are the reasons for which a job is refused.
var (
	ErrBusy        = games.Unavailable.Refuse("busy", "The house is busy with other long reads. Ask again in a moment.")
	ErrTooManyJobs = games.TooMany.Refuse("rate_limited", "Your earlier requests are still being worked on. Wait, and send this again.")
)

// Limiter shares some processors among jobs.
type Limiter struct {
	// turns has a value for each job that is having its turn. A channel serves its senders in order.
	turns chan struct{}
	// next has a value while a visitor's job is waiting for a turn. The others wait for next, so the house's own work
	// and staff's is never behind more than one of them.
	next chan struct{}
	// large has a value for each large job that is going on.
	large   chan struct{}
	lease   time.Duration
	long    atomic.Int32
	callers perCaller[*callerJobs]
	free    *Buckets
}

// callerJobs is what one caller has under way.
type callerJobs struct {
	// running has a value for each job.
	running chan struct{}
	long    atomic.Int32
}

// New makes a limiter under which so many long jobs run at once.
func New(processors int) *Limiter {
	return &Limiter{
		turns: make(chan struct{}, processors), next: make(chan struct{}, 1), large: make(chan struct{}, maxLargeJobs),
		lease: turnLease, free: NewBuckets(freeASecond, time.Second, freeBurst),
		callers: newPerCaller(func() *callerJobs { return &callerJobs{running: make(chan struct{}, JobsACaller)} }),
	}
}

// LongJobs counts the callers' jobs that are taking turns.
func (l *Limiter) LongJobs() int { return int(l.long.Load()) }

// Meter counts the work of one request, which does one job at a time.
type Meter struct {
	ctx     context.Context
	limiter *Limiter
	caller  string
	// Privileged is for staff, whose jobs are never refused for other callers' and go first. Set it before the first job.
	Privileged bool

	mu   sync.Mutex  // a job may have several goroutines
	jobs *callerJobs // nil between jobs
	job
	turn     *time.Timer // ends the lease; nil unless the job has taken a turn
	turnEnds time.Time
}

// job is what is known of the job that is under way.
type job struct {
	// unpaid is the work that the caller's free allowance has not covered.
	unpaid int
	isLong bool
	// isLarge is set once the job has asked for a place among the large ones, and hasPlace if it got one.
	isLarge, hasPlace bool
	// mustFinish is set in a job that writes its answer as it goes.
	mustFinish bool
}

// For returns a request's meter, and the context in which its work is counted.
func (l *Limiter) For(ctx context.Context, caller string) (context.Context, *Meter) {
	m := &Meter{ctx: ctx, limiter: l, caller: caller}
	return games.WithYield(ctx, m.count), m
}

// Background returns a context for the house's own long work, which always takes turns and is never refused.
func (l *Limiter) Background(ctx context.Context) context.Context {
	m := &Meter{ctx: ctx, limiter: l, Privileged: true}
	return games.WithYield(ctx, func(int) error { return m.TakeTurn() })
}

// Begin starts a job, once fewer than JobsACaller of the caller's are under way.
func (m *Meter) Begin() error {
	jobs := m.limiter.callers.of(m.caller)
	if err := m.awaitPlace(jobs.running, ErrTooManyJobs); err != nil {
		return err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.jobs = jobs
	return nil
}

// awaitPlace puts a value in a channel, or returns the refusal if that takes longer than startWait.
func (m *Meter) awaitPlace(places chan struct{}, refusal error) error {
	select {
	case places <- struct{}{}: // the usual case needs no timer
		return nil
	default:
	}
	select {
	case places <- struct{}{}:
		return nil
	case <-time.After(startWait):
		return refusal
	case <-m.ctx.Done():
		return m.ctx.Err()
	}
}

// PromiseToFinish is for a job that is about to write its answer as it goes. The job is refused now if there is no room for a long one, and otherwise never.
func (m *Meter) PromiseToFinish() error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if !m.hasRoom() {
		return ErrBusy
	}
	m.mustFinish = true
	return nil
}

// hasRoom reports whether the caller may have one more long job.
func (m *Meter) hasRoom() bool {
	long := m.limiter.LongJobs()
	return m.Privileged || long < MaxLongJobs/2 || long < MaxLongJobs && m.jobs.long.Load() == 0
}

// End ends the job that is under way, if there is one.
func (m *Meter) End() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.endTurn()
	if m.isLong {
		m.limiter.long.Add(-1)
		m.jobs.long.Add(-1)
	}
	if m.hasPlace {
		<-m.limiter.large
	}
	if m.jobs != nil {
		<-m.jobs.running
	}
	m.jobs, m.job = nil, job{}
}

// TakeTurn waits for a turn, however little the job has done.
func (m *Meter) TakeTurn() error {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.takeTurn()
}

// EndTurn lets the next job run at once, without waiting for the lease to end.
func (m *Meter) EndTurn() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.endTurn()
}

// count makes a long job wait for its turn. It refuses a job that proves long or large while there is no room for it.
func (m *Meter) count(bytes int) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.jobs == nil {
		return nil
	}
	m.unpaid += bytes
	if !m.isLong {
		if m.unpaid < smallJob {
			return nil
		}
		if isFree, _ := m.limiter.free.Take(m.caller, m.unpaid, time.Now()); isFree {
			m.unpaid = 0
			return nil
		}
		hadRoom := m.hasRoom()
		m.isLong = true
		m.limiter.long.Add(1)
		m.jobs.long.Add(1)
		if !hadRoom && !m.mustFinish {
			return ErrBusy
		}
	}
	if m.unpaid > largeJob && !m.isLarge && !m.mustFinish && !m.Privileged {
		m.isLarge = true
		m.endTurn()
		if err := m.awaitPlace(m.limiter.large, ErrBusy); err != nil {
			return err
		}
		m.hasPlace = true
	}
	return m.takeTurn()
}

func (m *Meter) takeTurn() error {
	if m.turn != nil && time.Now().Before(m.turnEnds) {
		return nil
	}
	m.endTurn()
	if !m.Privileged {
		select {
		case m.limiter.next <- struct{}{}:
			defer func() { <-m.limiter.next }()
		case <-m.ctx.Done():
			return m.ctx.Err()
		}
	}
	select {
	case m.limiter.turns <- struct{}{}:
		m.turn = time.AfterFunc(m.limiter.lease, func() { <-m.limiter.turns })
		m.turnEnds = time.Now().Add(turnLength)
		return nil
	case <-m.ctx.Done():
		return m.ctx.Err()
	}
}

func (m *Meter) endTurn() {
	if m.turn != nil && m.turn.Stop() {
		<-m.limiter.turns
	}
	m.turn = nil
}
