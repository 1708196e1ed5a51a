package games

import (
	"context"
)

type yieldKey struct{}

// WithYield gives a context in which Yield calls wait.
func WithYield(ctx context.Context, wait func()) context.Context {
	return context.WithValue(ctx, yieldKey{}, wait)
}

// Yield is for a long search to call every millisecond or so, on the goroutine that it was given.
// It lets other work have a turn at the processor, and then gives ctx.Err().
func Yield(ctx context.Context) error {
	if wait, ok := ctx.Value(yieldKey{}).(func()); ok {
		wait()
	}
	return ctx.Err()
}
