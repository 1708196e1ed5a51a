package api

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"time"

	jsonv2 "github.com/go-json-experiment/json"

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
		"Server-sent events: each id is a version and its data a Frame, until the game is over"), web.EventStream, s.stream)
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
	return func(io.Writer) error {
		if summary.Over && after == summary.Version {
			return c.Echo.NoContent(http.StatusNoContent) // which tells a browser not to connect again
		}
		tail, err := s.Reader.Tail(summary, c.Viewer(), after, c)
		if err != nil {
			return err
		}
		defer tail.Close()
		return s.SendEvents(c, s.nextFrames(c, tail))
	}, nil
}

func (s server) nextFrames(c *web.Call, tail *history.Tail) web.NextEvents {
	return func(ctx context.Context, keepAlive <-chan time.Time) (text []byte, last bool, err error) {
		frames, err := tail.Next(ctx, keepAlive)
		for i := 0; i < len(frames) && err == nil; i++ {
			frame := &frames[i]
			s.NameSitters(frame.Players)
			frame.By = s.NameStaff(c, frame.By)
			text, err = appendEvent(text, int64(frame.Version), frame)
			last = frame.Over
		}
		return text, last, err
	}
}

func appendEvent[Data any](text []byte, id int64, data Data) ([]byte, error) {
	encoded, err := jsonv2.Marshal(data, games.OwnJSON)
	return fmt.Appendf(text, "id: %d\ndata: %s\n\n", id, encoded), err
}
