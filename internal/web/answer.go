package web

import (
	"context"
	"errors"
	"net/http"
	"sync"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/baize/baize/internal/limiter"
)

const (
	// largeWrite is the size from which a write may have to wait for its reader. Less fits into a socket.
	largeWrite = 16 << 10
	// writeHolds is the least memory that is taken to lie behind such a write.
	writeHolds = 512 << 10
	// maxUnread is how much memory all the writes that wait for their readers may hold.
	maxUnread = 48 << 20
	// maxStreams is for all callers together.
	maxStreams = 10_000
)

// answerWriter is how a route's answer reaches its caller.
type answerWriter struct {
	http.ResponseWriter
	ctx    context.Context
	unread *holdings
	caller string
	// streaming gives each write its own deadline, so that a stream may be endless and a reader who
	// has stopped reading is still let go.
	streaming bool

	mu            sync.Mutex // orders the deadlines
	finalDeadline time.Time
}

func (w *answerWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }

func (w *answerWriter) Write(text []byte) (int, error) {
	if w.streaming {
		limiter.Rest(w.ctx)
		w.setDeadline(WriteWait, false)
	}
	if len(text) >= largeWrite {
		defer w.unread.add(w.caller, max(cap(text), writeHolds), 0, func() { w.setDeadline(0, true) })()
	}
	written, err := w.ResponseWriter.Write(text)
	if err == nil && w.streaming {
		err = limiter.Spend(w.ctx, written)
	}
	return written, err
}

// setDeadline bounds the writes from now on. A final deadline is moved only to an earlier one, as when
// a displaced stream, which has a second for its last words, holds memory that is wanted.
func (w *answerWriter) setDeadline(wait time.Duration, final bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	deadline := time.Now().Add(wait)
	if !w.finalDeadline.IsZero() && (!final || deadline.After(w.finalDeadline)) {
		return
	}
	if final {
		w.finalDeadline = deadline
	}
	_ = http.NewResponseController(w.ResponseWriter).SetWriteDeadline(deadline) // a recorder has none
}

// ErrDisplaced is the cause with which a stream's context ends when a newer one has taken its place.
var ErrDisplaced = errors.New("a newer stream has displaced this one")

// KeepAliveEvery is how long a stream may be silent.
const KeepAliveEvery = 15 * time.Second

// Send writes to a stream at once. It fails when the reader has gone, which is how most streams end.
func Send(w *echo.Response, text []byte) bool {
	w.Header().Set("X-Accel-Buffering", "no")
	_, err := w.Write(text)
	return err == nil && http.NewResponseController(w.Writer).Flush() == nil
}

// OpenStream counts an endless stream against its caller until done is called. Its context ends when
// the server stops, or when a newer stream displaces it.
func (s *Site) OpenStream(c *Call) (ctx context.Context, done func()) {
	ctx, end := context.WithCancelCause(c)
	unhook := context.AfterFunc(s.serving, func() { end(nil) })
	few := s.Policy.Streams
	if c.Role != "" {
		few = 0
	}
	release := s.streams.add(c.answer.caller, 1, few, func() {
		end(ErrDisplaced)
		c.answer.setDeadline(time.Second, true) // in case it is stuck in a write
	})
	s.Metrics.Streams.Inc()
	return ctx, func() {
		release()
		unhook()
		end(nil)
		s.Metrics.Streams.Dec()
	}
}

// TakingTurns has a handler outside the API take turns with the long reads.
func (s *Site) TakingTurns(handler http.Handler) echo.HandlerFunc {
	return func(e echo.Context) error {
		c := s.newCall(e, nil, Identity{})
		c.answer.streaming = true
		_, err := limiter.Do(c, func() (None, error) {
			err := limiter.Queue(c)
			if err == nil {
				handler.ServeHTTP(e.Response(), e.Request())
			}
			return None{}, err
		})
		return err
	}
}
