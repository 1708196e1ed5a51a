package limiter

import (
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"
)

// callersRemembered bounds the memory of each limit. A caller who is forgotten starts afresh.
const callersRemembered = 100_000

// perCaller keeps one value for each recent caller.
type perCaller[V any] struct {
	values *lru.Cache[string, V]
	create func() V
}

func newPerCaller[V any](create func() V) perCaller[V] {
	values, _ := lru.New[string, V](callersRemembered) // fails only for a size below 1
	return perCaller[V]{values, create}
}

func (p perCaller[V]) of(caller string) V {
	if known, ok := p.values.Get(caller); ok {
		return known
	}
	fresh := p.create()
	if other, raced, _ := p.values.PeekOrAdd(caller, fresh); raced {
		return other
	}
	return fresh
}

// Buckets is a token bucket for each caller. A nil *Buckets allows everything.
type Buckets struct{ perCaller[*rate.Limiter] }

// NewBuckets makes buckets that hold burst tokens and gain count in each period. It returns nil for a count of 0.
func NewBuckets(count int, period time.Duration, burst int) *Buckets {
	if count == 0 {
		return nil
	}
	perSecond := rate.Limit(float64(count) / period.Seconds())
	return &Buckets{newPerCaller(func() *rate.Limiter { return rate.NewLimiter(perSecond, burst) })}
}

// Take takes tokens from a caller's bucket. If it has too few, Take returns the seconds until it has enough.
func (b *Buckets) Take(caller string, tokens int, now time.Time) (ok bool, waitSeconds float64) {
	if b == nil {
		return true, 0
	}
	bucket := b.of(caller)
	if bucket.AllowN(now, tokens) {
		return true, 0
	}
	return false, (float64(tokens) - bucket.TokensAt(now)) / float64(bucket.Limit())
}
