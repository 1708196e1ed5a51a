// Package limiter keeps long work, such as a long replay or an audit, to a share of the processors,
// so that the rest are free for play.
//
// Work is not known to be long until it has begun, so it reports what it spends as it goes. A
// caller's small jobs never wait. Any other takes turns of a few milliseconds with the rest, so a
// short one is not held up by a long one, and each stops when its caller has gone.
package limiter

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"

	"github.com/baize/baize/games"
)

// Work is counted in bytes of JSON read or written. A megabyte is some 10 ms.
const (
	// smallJob is not counted at all: the limit on requests covers it.
	smallJob = 8 << 10
	// freeBurst, and freeASecond after it, is what a caller may spend without taking turns.
	freeBurst   = 128 << 10
	freeASecond = 1 << 20
	// yieldCost is what a call of games.Yield counts for.
	yieldCost = 1 << 10
)

const (
	turnLength = 2 * time.Millisecond
	// JobsACaller bounds the memory of one caller's work.
	JobsACaller = 4
	// MaxLongJobs bounds that of everyone's.
	MaxLongJobs = 96
	// startWait is how long a job waits for its caller's earlier ones.
	startWait         = 15 * time.Second
	callersRemembered = 10_000
)

// Why a job is not done.
var (
	ErrBusy        = games.Unavailable.Refuse("busy", "The house is busy with other long reads. Ask again in a moment.")
	ErrTooManyJobs = games.TooMany.Refuse("rate_limited", "Your earlier requests are still being worked on. Wait, and send this again.")
)

// Limiter shares some processors among jobs.
type Limiter struct {
	// turns has a value for each job that is having its turn. A channel serves its senders in order.
	turns   chan struct{}
	long    atomic.Int32
	callers *lru.Cache[string, *caller]
}

type caller struct {
	jobs chan struct{}
	free *rate.Limiter
}

// New makes a limiter under which so many long jobs run at once.
func New(processors int) *Limiter {
	callers, _ := lru.New[string, *caller](callersRemembered) // fails only for a size below 1
	return &Limiter{turns: make(chan struct{}, processors), callers: callers}
}

// LongJobs counts the jobs that are taking turns.
func (l *Limiter) LongJobs() int { return int(l.long.Load()) }

func (l *Limiter) caller(name string) *caller {
	if known, ok := l.callers.Get(name); ok {
		return known
	}
	fresh := &caller{jobs: make(chan struct{}, JobsACaller), free: rate.NewLimiter(freeASecond, freeBurst)}
	if other, raced, _ := l.callers.PeekOrAdd(name, fresh); raced {
		return other
	}
	return fresh
}

// meter is the account of one request, which does one job at a time.
type meter struct {
	context.Context
	limiter *Limiter
	name    string

	mu       sync.Mutex // a job may have several goroutines
	caller   *caller    // nil between jobs
	unpaid   int
	isLong   bool
	turnEnds time.Time // zero unless it is having a turn
}

type meterKey struct{}

// For gives a context whose jobs are counted against a caller. In any other, nothing is limited.
func (l *Limiter) For(ctx context.Context, caller string) context.Context {
	m := &meter{Context: ctx, limiter: l, name: caller}
	return games.WithYield(context.WithValue(ctx, meterKey{}, m), func() {
		_ = m.spend(yieldCost, false) // it fails only when ctx has ended, which Yield reports
	})
}

func meterOf(ctx context.Context) *meter {
	m, _ := ctx.Value(meterKey{}).(*meter)
	return m
}

// Do runs a job, once fewer than JobsACaller of its caller's are under way. Inside another job, it is
// part of that one.
func Do[T any](ctx context.Context, job func() (T, error)) (result T, err error) {
	m := meterOf(ctx)
	if m == nil || m.caller != nil {
		return job()
	}
	if err := m.begin(); err != nil {
		return result, err
	}
	defer m.end()
	return job()
}

func (m *meter) begin() error {
	caller := m.limiter.caller(m.name)
	select {
	case caller.jobs <- struct{}{}:
	default:
		select {
		case caller.jobs <- struct{}{}:
		case <-time.After(startWait):
			return ErrTooManyJobs
		case <-m.Done():
			return m.Err()
		}
	}
	m.caller = caller
	return nil
}

func (m *meter) end() {
	m.endTurn()
	if m.isLong {
		m.limiter.long.Add(-1)
	}
	<-m.caller.jobs
	m.caller, m.unpaid, m.isLong = nil, 0, false
}

// Spend counts some of a job's work, and waits if it is another job's turn. It fails if the caller
// has gone, or if the job proves long while MaxLongJobs others are.
func Spend(ctx context.Context, bytes int) error {
	if m := meterOf(ctx); m != nil {
		if err := m.spend(bytes, true); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// Queue waits for a turn, whatever the job has spent. It is for cheap jobs that begin in their
// thousands, and is never refused.
func Queue(ctx context.Context) error {
	if m := meterOf(ctx); m != nil {
		m.mu.Lock()
		defer m.mu.Unlock()
		return m.takeTurn()
	}
	return nil
}

// Rest gives up a job's turn, and must come before anything that may block. The next Spend takes another.
func Rest(ctx context.Context) {
	if m := meterOf(ctx); m != nil {
		m.mu.Lock()
		defer m.mu.Unlock()
		m.endTurn()
	}
}

func (m *meter) spend(bytes int, mayRefuse bool) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.caller == nil {
		return nil
	}
	if !m.isLong {
		m.unpaid += bytes
		if m.unpaid < smallJob {
			return nil
		}
		if m.caller.free.AllowN(time.Now(), m.unpaid) {
			m.unpaid = 0
			return nil
		}
		m.isLong = true
		if m.limiter.long.Add(1) > MaxLongJobs && mayRefuse {
			return ErrBusy
		}
	}
	return m.takeTurn()
}

func (m *meter) takeTurn() error {
	if time.Now().Before(m.turnEnds) {
		return nil
	}
	m.endTurn()
	select {
	case m.limiter.turns <- struct{}{}:
		m.turnEnds = time.Now().Add(turnLength)
		return nil
	case <-m.Done():
		return m.Err()
	}
}

func (m *meter) endTurn() {
	if !m.turnEnds.IsZero() {
		m.turnEnds = time.Time{}
		<-m.limiter.turns
	}
}
