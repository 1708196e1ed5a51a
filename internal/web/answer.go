package web

import (
	"context"
	"net/http"
	"sync"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/limiter"
)

const (
	// largeWrite is the size from which a write may have to wait for its reader. Less fits into a socket.
	largeWrite = 16 << 10
	// writeHolds is the least memory that a large write is assumed to keep in use while it waits.
	writeHolds = 512 << 10
	// maxUnread is how much memory all the writes that wait for their readers may hold.
	maxUnread = 48 << 20
	// maxStreams is how many event streams all callers together may have open.
	maxStreams = 10_000
)

// answerWriter writes a route's answer, and bounds the time and memory that a slow reader can take.
type answerWriter struct {
	http.ResponseWriter
	ctx    context.Context
	meter  *limiter.Meter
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
		w.meter.EndTurn()
		w.setDeadline(WriteWait, false)
	}
	if len(text) >= largeWrite && !w.meter.Privileged {
		defer w.unread.add(w.caller, max(cap(text), writeHolds), 0, func() { w.setDeadline(0, true) })()
	}
	written, err := w.ResponseWriter.Write(text)
	if err == nil && w.streaming {
		err = games.YieldAfter(w.ctx, written)
	}
	return written, err
}

// setDeadline sets the time by which writes must finish. A final deadline can only be brought forward. That happens
// when a displaced stream, which has a second for its last message, holds memory that another caller needs.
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

// TakingTurns has a handler outside the API take turns with the long reads.
func (s *Site) TakingTurns(handler http.Handler) echo.HandlerFunc {
	return func(e echo.Context) error {
		c := s.newCall(e, nil, Identity{})
		c.answer.streaming = true
		return c.InTurn(func() error {
			handler.ServeHTTP(e.Response(), e.Request())
			return nil
		})
	}
}
