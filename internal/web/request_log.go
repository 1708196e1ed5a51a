package web

import (
	"log/slog"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/labstack/echo/v4"
	"golang.org/x/time/rate"
)

// The refusals of one code are logged refusalsAtOnce at a time, and then one in each refusalEvery.
const (
	refusalsAtOnce = 100
	refusalEvery   = 10 * time.Second
)

// refusalLog keeps a flood of refusals from filling the server's log, or hiding those of another code.
type refusalLog struct{ byCode sync.Map }

type refusalCount struct {
	lines   *rate.Limiter
	leftOut atomic.Int64
}

// admit reports whether to log a refusal, and if so how many of its code were left out since the last.
func (l *refusalLog) admit(code string, now time.Time) (leftOut int64, ok bool) {
	known, _ := l.byCode.LoadOrStore(code, &refusalCount{lines: rate.NewLimiter(rate.Every(refusalEvery), refusalsAtOnce)})
	count := known.(*refusalCount)
	if !count.lines.AllowN(now, 1) {
		count.leftOut.Add(1)
		return 0, false
	}
	return count.leftOut.Swap(0), true
}

// logRequest names the route and never the URL, which may hold a sign-in code or a game's id.
func (s *Site) logRequest(c echo.Context, began time.Time) {
	r, status, level := c.Request(), c.Response().Status, slog.LevelInfo
	// A read changes nothing, and a move that was made is in the event log.
	routine := r.Method == http.MethodGet || r.Method == http.MethodHead || strings.HasSuffix(c.Path(), "/moves")
	if routine && status < http.StatusBadRequest || isHealthCheck(c) {
		level = slog.LevelDebug
	}
	if !s.Logger.Enabled(r.Context(), level) {
		return
	}
	code, _ := c.Get(problemCode).(string)
	var leftOut int64
	if status >= http.StatusBadRequest && !s.Logger.Enabled(r.Context(), slog.LevelDebug) {
		var admitted bool
		leftOut, admitted = s.refusals.admit(code, s.Now())
		if !admitted {
			return
		}
	}
	line := []slog.Attr{
		slog.String("request_id", c.Response().Header().Get(echo.HeaderXRequestID)), slog.String("method", r.Method),
		slog.String("route", c.Path()), slog.Int("status", status), slog.String("code", code), slog.Duration("took", time.Since(began)),
	}
	if cause, ok := c.Get(problemCause).(string); ok {
		line = append(line, slog.String("cause", cause))
	}
	if leftOut > 0 {
		line = append(line, slog.Int64("left_out", leftOut))
	}
	s.Logger.LogAttrs(r.Context(), level, "request", line...)
}

func isHealthCheck(c echo.Context) bool { return c.Path() == "/readyz" || c.Path() == "/healthz" }
