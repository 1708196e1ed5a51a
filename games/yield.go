package games

import "context"

// yieldBytes is the work that one call of Yield counts for.
const yieldBytes = 1 << 10

type yieldKey struct{}

// WithYield returns a context in which Yield and YieldAfter report their work to count, which may wait or refuse.
func WithYield(ctx context.Context, count func(bytes int) error) context.Context {
	return context.WithValue(ctx, yieldKey{}, count)
}

// Yield is for a long search to call every millisecond or so, on the goroutine that it was given.
// It lets other work have a turn at the processor, and then returns ctx.Err().
func Yield(ctx context.Context) error {
	_ = report(ctx, yieldBytes) // a search is never refused halfway
	return ctx.Err()
}

// YieldAfter is Yield for work that is measured in bytes read or written. It also fails if the server is too busy.
func YieldAfter(ctx context.Context, bytes int) error {
	if err := report(ctx, bytes); err != nil {
		return err
	}
	return ctx.Err()
}

func report(ctx context.Context, bytes int) error {
	if count, ok := ctx.Value(yieldKey{}).(func(int) error); ok {
		return count(bytes)
	}
	return nil
}
