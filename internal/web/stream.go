package web

import (
	"context"
	"errors"
	"mime"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/labstack/echo/v4"
)

// Stream writes an answer that is not one JSON value.
type Stream func(*echo.Response) error

// JSONLines is the media type of exports and proofs.
const JSONLines = "application/x-ndjson"

// EventStream is the media type of a stream that has no end of its own.
const EventStream = "text/event-stream"

// Download has a browser save a stream as a file.
func Download(name string, stream Stream) Stream {
	return func(w *echo.Response) error {
		w.Header().Set(echo.HeaderContentDisposition, mime.FormatMediaType("attachment", map[string]string{"filename": name}))
		return stream(w)
	}
}

// HandleStream registers a route that answers with a file or with events. A busy house refuses a file before
// its first byte or not at all, since later it could only cut the connection.
func HandleStream[P any](s *Site, route Route, handler func(*Call, *P) (Stream, error)) {
	registerStream(s, route, handler, func(c *Call, stream Stream) error {
		if route.Produces == EventStream {
			return stream(c.Echo.Response())
		}
		return c.Job(func() error {
			if err := c.answer.meter.PromiseToFinish(); err != nil {
				return err
			}
			return stream(c.Echo.Response())
		})
	})
}

// HandleShort registers a route that answers with a few lines or a small picture, however busy the house is.
func HandleShort[P any](s *Site, route Route, handler func(*Call, *P) ([]byte, error)) {
	registerStream(s, route, handler, func(c *Call, answer []byte) error {
		_, err := c.Echo.Response().Write(answer)
		return err
	})
}

func registerStream[P, Answer any](s *Site, route Route, handler func(*Call, *P) (Answer, error), write func(*Call, Answer) error) {
	op := s.operation(&route)
	op.Responses = map[string]*huma.Response{"200": {
		Description: "OK", Content: map[string]*huma.MediaType{route.Produces: {Schema: &huma.Schema{Type: huma.TypeString}}},
	}}
	huma.Register(s.API, op, func(ctx context.Context, params *P) (*huma.StreamResponse, error) {
		c := ctx.Value(callKey{}).(*Call)
		answer, err := asJob(c, func() (Answer, error) { return handler(c, params) })
		if err != nil {
			return nil, s.Problem(c.Echo, err)
		}
		return &huma.StreamResponse{Body: func(huma.Context) {
			c.send(route.Produces, func(*echo.Response) error { return write(c, answer) })
		}}, nil
	})
}

// send answers with a stream of some media type.
func (c *Call) send(mediaType string, stream Stream) {
	response := c.Echo.Response()
	c.answer.streaming = true
	response.Header().Set(echo.HeaderContentType, mediaType+"; charset=utf-8")
	if err := stream(response); err != nil && c.Err() == nil {
		begun := response.Committed
		c.site.handleError(err, c.Echo)
		if begun {
			// Cutting the connection is the only way left to say that the answer is not whole.
			panic(http.ErrAbortHandler)
		}
	}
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

// streamsAVisitor allows for a game's stream and the frame's, in two tabs.
const streamsAVisitor = 4

// OpenStream counts an endless stream against its caller until done is called. Its context ends when
// the server stops, or when a newer stream displaces it.
func (s *Site) OpenStream(c *Call) (ctx context.Context, done func()) {
	ctx, end := context.WithCancelCause(c)
	unhook := context.AfterFunc(s.serving, func() { end(nil) })
	few := s.Policy.Streams
	if c.Role != "" {
		few = 0
	} else if c.Player == "" && few > 0 {
		few = max(few, streamsAVisitor*s.Policy.Joins) // a room may watch a draw from one address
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
