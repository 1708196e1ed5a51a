package api

import (
	"fmt"
	"net/http"
	"strconv"
	"time"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/labstack/echo/v4"

	"github.com/baize/baize/internal/problem"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/internal/web"
)

const keepAliveEvery = 15 * time.Second

type streamParams struct {
	web.GamePath
	LastEventID string `header:"Last-Event-ID" doc:"The version after which to resume. Without it, the stream begins with the game as it stands."`
}

func (s server) mountStream() {
	web.HandleStream(s.Site, web.Route{
		Method: http.MethodGet, Path: "/games/{id}/events", ID: "follow", Tag: "Replay and audit", Produces: "text/event-stream",
		Summary: "Server-sent events: each id is a version and its data a Frame, until the game is over",
	}, s.stream)
}

func (s server) stream(c *web.Call, p *streamParams) (web.Stream, error) {
	summary, err := s.Reader.Find(p.ID, c.Viewer())
	if err != nil {
		return nil, err
	}
	after := summary.Version - 1
	if p.LastEventID != "" {
		if after, err = strconv.Atoi(p.LastEventID); err != nil || after < 0 || after > summary.Version {
			return nil, problem.Invalid("invalid_parameter", "Last-Event-ID must be a version of this game, from 0 to %d.", summary.Version)
		}
	}
	return func(w *echo.Response) error {
		if summary.Over && after == summary.Version {
			w.WriteHeader(http.StatusNoContent) // which tells a browser not to connect again
			return nil
		}
		done, err := s.OpenStream(c)
		if err != nil {
			return err
		}
		defer done()
		changed, stop := s.Views.Watch(p.ID)
		defer stop()
		w.Header().Set("X-Accel-Buffering", "no")
		return s.follow(c, w, s.Reader.Tail(p.ID, c.Viewer(), after), changed)
	}, nil
}

// follow reads from the views at the reader's own pace, so one that stalls holds up nobody.
func (s server) follow(c *web.Call, w *echo.Response, tail *replay.Tail, changed <-chan struct{}) error {
	keepAlive := time.NewTicker(keepAliveEvery)
	defer keepAlive.Stop()
	text := []byte("retry: 1000\n\n")
	for {
		frames, done, err := tail.Next()
		for i := 0; i < len(frames) && err == nil; i++ {
			var data []byte
			data, err = jsonv2.Marshal(&frames[i])
			text = fmt.Appendf(text, "id: %d\ndata: %s\n\n", frames[i].Version, data)
		}
		if err != nil {
			return err
		}
		if _, err := w.Write(text); err != nil || http.NewResponseController(w.Writer).Flush() != nil || done {
			return nil // a write fails when the reader has gone, which is how most streams end
		}
		if text = nil; len(frames) > 0 {
			continue
		}
		select {
		case <-changed:
		case <-keepAlive.C:
			text = []byte(": keep-alive\n\n")
		case <-c.Done():
			return nil
		case <-s.Draining():
			return nil
		}
	}
}
