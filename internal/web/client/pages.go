package client

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"time"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/replay"
)

// retryAfter is a refusal after which the request may be sent again later.
type retryAfter struct {
	refusal *games.Refusal
	wait    time.Duration
}

func (r *retryAfter) Error() string { return r.refusal.Error() }
func (r *retryAfter) Unwrap() error { return r.refusal }

// GetWithRetries reads a path. While the server is busy or limits the caller, it waits as long as it
// is told to, and says so on progress.
func GetWithRetries[Answer any](ctx context.Context, c Client, path string, progress io.Writer) (Answer, error) {
	for {
		answer, err := Get[Answer](ctx, c, path)
		retry, ok := errors.AsType[*retryAfter](err)
		if !ok {
			return answer, err
		}
		fmt.Fprintf(progress, "The server asks for a wait of %v.\n", retry.wait)
		select {
		case <-time.After(retry.wait):
		case <-ctx.Done():
			return answer, ctx.Err()
		}
	}
}

// EachPage reads a replay to its end with GetWithRetries, and holds one page at a time. The path has no query.
func EachPage(ctx context.Context, c Client, path string, progress io.Writer, each func(replay.FrameList) error) error {
	for query := "?limit=1000"; ; {
		p, err := GetWithRetries[replay.FrameList](ctx, c, path+query, progress)
		if err != nil {
			return err
		}
		if err := each(p); err != nil || p.Next == "" {
			return err
		}
		query = "?limit=1000&cursor=" + url.QueryEscape(p.Next)
	}
}
