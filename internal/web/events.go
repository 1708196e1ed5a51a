package web

import (
	"context"
	"errors"
	"net/http"
	"time"
)

// EventStream is the media type of a stream that has no end of its own.
const EventStream = "text/event-stream"

// KeepAliveEvery is how long a stream may be silent.
const KeepAliveEvery = 15 * time.Second

// streamsAVisitor allows for a game's stream and the frame's, in two tabs.
const streamsAVisitor = 4

// errDisplaced is the cause with which a stream's context ends when a newer one has taken its place.
var errDisplaced = errors.New("a newer stream has displaced this one")

// NextEvents waits for the text of some server-sent events. It returns none when a keep-alive is due.
type NextEvents func(ctx context.Context, keepAlive <-chan time.Time) (text []byte, last bool, err error)

// SendEvents writes what next returns, at the reader's own pace, so a reader who stalls holds up nobody else.
// It ends after the last events, or when the caller has gone or been signed out, or the server stops.
func (s *Site) SendEvents(c *Call, next NextEvents) error {
	ctx, done := s.openStream(c)
	defer done()
	keepAlive := time.NewTicker(KeepAliveEvery)
	defer keepAlive.Stop()
	c.Echo.Response().Header().Set("X-Accel-Buffering", "no")
	for sent := c.flush([]byte("retry: 1000\n\n")); sent; {
		text, last, err := next(ctx, keepAlive.C)
		switch {
		case errors.Is(context.Cause(ctx), errDisplaced):
			// A browser that came back at once would displace the next stream, and so on for ever.
			c.flush([]byte(": displaced by a newer stream\nretry: 30000\n\n"))
			return nil
		case ctx.Err() != nil, !s.stillIdentified(c):
			return nil
		case err != nil:
			return err
		case len(text) == 0:
			text = []byte(": keep-alive\n\n")
		}
		sent = c.flush(text) && !last
	}
	return nil
}

// flush writes to a stream at once. It fails when the reader has gone, which is how most streams end.
func (c *Call) flush(text []byte) bool {
	w := c.Echo.Response()
	_, err := w.Write(text)
	return err == nil && http.NewResponseController(w.Writer).Flush() == nil
}

// openStream counts an endless stream against its caller until done is called. Its context ends when
// the server stops, or when a newer stream displaces it.
func (s *Site) openStream(c *Call) (ctx context.Context, done func()) {
	ctx, end := context.WithCancelCause(c)
	unhook := context.AfterFunc(s.serving, func() { end(nil) })
	most := s.Policy.Streams
	if c.Role != "" {
		most = 0
	} else if c.Player == "" && most > 0 {
		most = max(most, streamsAVisitor*s.Policy.Joins) // a whole room may watch from one address
	}
	release := s.streams.add(c.answer.caller, 1, most, func() {
		end(errDisplaced)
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
