package api

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"time"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/labstack/echo/v4"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/replay/history"
	"github.com/baize/baize/internal/web"
)

type streamParams struct {
	web.GamePath
	LastEventID string `header:"Last-Event-ID" doc:"The version after which to resume. Without it, the stream begins with the game as it stands."`
}

func (s server) mountStream() {
	web.HandleStream(s.Site, replayTag.Get(web.Anyone, "/games/{id}/events", "follow",
		"Server-sent events: each id is a version and its data a Frame, until the game is over").Producing(web.EventStream), s.stream)
}

func (s server) stream(c *web.Call, p *streamParams) (web.Stream, error) {
	summary, err := s.Reader.Find(p.ID, c.Viewer())
	if err != nil {
		return nil, err
	}
	after := summary.Version - 1
	if p.LastEventID != "" {
		after, err = strconv.Atoi(p.LastEventID)
		if err != nil || after < 0 || after > summary.Version {
			return nil, games.Invalid("invalid_parameter", "Last-Event-ID must be a version of this game, from 0 to %d.", summary.Version)
		}
	}
	return func(w *echo.Response) error {
		if summary.Over && after == summary.Version {
			w.WriteHeader(http.StatusNoContent) // which tells a browser not to connect again
			return nil
		}
		ctx, done := s.OpenStream(c)
		defer done()
		tail, err := s.Reader.Tail(summary, c.Viewer(), after, c)
		if err != nil {
			return err
		}
		defer tail.Close()
		return s.follow(ctx, c, w, tail)
	}, nil
}

// follow sends a game's frames at the reader's own pace, so a reader who stalls holds up nobody else.
func (s server) follow(ctx context.Context, c *web.Call, w *echo.Response, tail *history.Tail) error {
	return s.sendEvents(ctx, c, w, func(keepAlive <-chan time.Time) (text []byte, last bool, err error) {
		frames, err := tail.Next(ctx, keepAlive)
		for i := 0; i < len(frames) && err == nil; i++ {
			frame := &frames[i]
			s.Named(frame.Players)
			frame.By = s.NameStaff(c, frame.By)
			text, err = appendEvent(text, int64(frame.Version), frame)
			last = frame.Over
		}
		return text, last, err
	})
}

// sendEvents writes what next returns, until that is the last or the caller is gone. next returns nothing when a keep-alive is due.
func (s server) sendEvents(ctx context.Context, c *web.Call, w *echo.Response, next func(keepAlive <-chan time.Time) (text []byte, last bool, err error)) error {
	keepAlive := time.NewTicker(web.KeepAliveEvery)
	defer keepAlive.Stop()
	for sent := web.Send(w, []byte("retry: 1000\n\n")); sent; {
		text, last, err := next(keepAlive.C)
		switch {
		case errors.Is(context.Cause(ctx), web.ErrDisplaced):
			// A browser that came back at once would displace the next stream, and so on for ever.
			web.Send(w, []byte(": displaced by a newer stream\nretry: 30000\n\n"))
			return nil
		case ctx.Err() != nil, !s.StillIdentified(c):
			return nil
		case err != nil:
			return err
		case len(text) == 0:
			text = []byte(": keep-alive\n\n")
		}
		sent = web.Send(w, text) && !last
	}
	return nil
}

func appendEvent[Data any](text []byte, id int64, data Data) ([]byte, error) {
	encoded, err := jsonv2.Marshal(data, games.OwnJSON)
	return fmt.Appendf(text, "id: %d\ndata: %s\n\n", id, encoded), err
}
