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
	// MaxLongJobs bounds the memory of all callers' work.
	MaxLongJobs = 96
	// startWait is how long a job waits for its caller's earlier ones.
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
	lease time.Duration
	long  atomic.Int32
	// running has a value for each of a caller's jobs.
	running perCaller[chan struct{}]
	free    *Buckets
}

// New makes a limiter under which so many long jobs run at once.
func New(processors int) *Limiter {
	return &Limiter{
		turns: make(chan struct{}, processors), lease: turnLease, free: NewBuckets(freeASecond, time.Second, freeBurst),
		running: newPerCaller(func() chan struct{} { return make(chan struct{}, JobsACaller) }),
	}
}

// LongJobs counts the callers' jobs that are taking turns.
func (l *Limiter) LongJobs() int { return int(l.long.Load()) }

// Meter counts the work of one request, which does one job at a time.
type Meter struct {
	ctx     context.Context
	limiter *Limiter
	caller  string

	mu       sync.Mutex    // a job may have several goroutines
	running  chan struct{} // nil between jobs
	unpaid   int
	isLong   bool
	turn     *time.Timer // ends the lease; nil unless the job has taken a turn
	turnEnds time.Time
}

// For returns a request's meter, and the context in which its work is counted.
func (l *Limiter) For(ctx context.Context, caller string) (context.Context, *Meter) {
	m := &Meter{ctx: ctx, limiter: l, caller: caller}
	return games.WithYield(ctx, m.count), m
}

// Background returns a context for the house's own long work, which always takes turns and is never refused.
func (l *Limiter) Background(ctx context.Context) context.Context {
	m := &Meter{ctx: ctx, limiter: l}
	return games.WithYield(ctx, func(int) error { return m.TakeTurn() })
}

// Begin starts a job, once fewer than JobsACaller of the caller's are under way.
func (m *Meter) Begin() error {
	running := m.limiter.running.of(m.caller)
	select {
	case running <- struct{}{}: // the usual case needs no timer
	default:
		select {
		case running <- struct{}{}:
		case <-time.After(startWait):
			return ErrTooManyJobs
		case <-m.ctx.Done():
			return m.ctx.Err()
		}
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.running = running
	return nil
}

// End ends the job that is under way, if there is one.
func (m *Meter) End() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.endTurn()
	if m.isLong {
		m.limiter.long.Add(-1)
	}
	if m.running != nil {
		<-m.running
	}
	m.running, m.unpaid, m.isLong = nil, 0, false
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

// count makes a long job wait for its turn. It refuses a job that proves long while MaxLongJobs others are.
func (m *Meter) count(bytes int) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.running == nil {
		return nil
	}
	if !m.isLong {
		m.unpaid += bytes
		if m.unpaid < smallJob {
			return nil
		}
		if isFree, _ := m.limiter.free.Take(m.caller, m.unpaid, time.Now()); isFree {
			m.unpaid = 0
			return nil
		}
		m.isLong = true
		if m.limiter.long.Add(1) > MaxLongJobs {
			return ErrBusy
		}
	}
	return m.takeTurn()
}

func (m *Meter) takeTurn() error {
	if m.turn != nil && time.Now().Before(m.turnEnds) {
		return nil
	}
	m.endTurn()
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
