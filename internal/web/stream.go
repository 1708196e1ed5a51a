package web

import (
	"io"
	"mime"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/labstack/echo/v4"
)

// Stream writes an answer that is not one JSON value.
type Stream func(io.Writer) error

// JSONLines is the media type of exports and proofs.
const JSONLines = "application/x-ndjson"

// Download has a browser save a stream as a file.
func (c *Call) Download(name string, stream Stream) Stream {
	return func(w io.Writer) error {
		c.Echo.Response().Header().Set(echo.HeaderContentDisposition, mime.FormatMediaType("attachment", map[string]string{"filename": name}))
		return stream(w)
	}
}

// HandleStream registers a route that answers with a file or with events. A busy house refuses a file before
// its first byte or not at all, since later it could only cut the connection.
func HandleStream[P any](s *Site, route Route, mediaType string, handler func(*Call, *P) (Stream, error)) {
	registerStream(s, route, mediaType, handler, func(c *Call, w io.Writer, stream Stream) error {
		if mediaType == EventStream {
			return stream(w)
		}
		return c.Job(func() error {
			if err := c.answer.meter.PromiseToFinish(); err != nil {
				return err
			}
			return stream(w)
		})
	})
}

// HandleShort registers a route that answers with a few lines or a small picture, however busy the house is.
func HandleShort[P any](s *Site, route Route, mediaType string, handler func(*Call, *P) ([]byte, error)) {
	registerStream(s, route, mediaType, handler, func(_ *Call, w io.Writer, answer []byte) error {
		_, err := w.Write(answer)
		return err
	})
}

func registerStream[P, Answer any](s *Site, route Route, mediaType string, handler func(*Call, *P) (Answer, error), write func(*Call, io.Writer, Answer) error) {
	op := s.operation(&route)
	op.Responses = map[string]*huma.Response{"200": {
		Description: "OK", Content: map[string]*huma.MediaType{mediaType: {Schema: &huma.Schema{Type: huma.TypeString}}},
	}}
	mount(s, op, func(c *Call, params *P) (*huma.StreamResponse, error) {
		answer, err := asJob(c, func() (Answer, error) { return handler(c, params) })
		return &huma.StreamResponse{Body: func(huma.Context) {
			c.send(mediaType, func(w io.Writer) error { return write(c, w, answer) })
		}}, err
	})
}

// send answers with a stream of some media type.
func (c *Call) send(mediaType string, stream Stream) {
	response := c.Echo.Response()
	c.answer.streaming = true
	if !strings.HasPrefix(mediaType, "image/") {
		mediaType += "; charset=utf-8"
	}
	response.Header().Set(echo.HeaderContentType, mediaType)
	if err := stream(response); err != nil && c.Err() == nil {
		begun := response.Committed
		response.Header().Del(echo.HeaderContentDisposition) // a problem must not be saved under the file's name
		c.site.handleError(err, c.Echo)
		if begun {
			// Cutting the connection is the only way left to say that the answer is not whole.
			panic(http.ErrAbortHandler)
		}
	}
}
