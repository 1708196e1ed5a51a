package web

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/labstack/echo/v4"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/web/pages"
	"github.com/baize/baize/projections"
)

// huma is configured through package variables.
func init() {
	huma.DefaultArrayNullable = false
	huma.NewError = func(status int, message string, causes ...error) huma.StatusError {
		for _, cause := range causes {
			if detail, ok := errors.AsType[*huma.ErrorDetail](cause); ok {
				place, name, _ := strings.Cut(detail.Location, ".")
				return newProblem(status, "invalid_parameter", fmt.Sprintf("The %s parameter %q is wrong: %s.", place, name, detail.Message))
			}
		}
		return newProblem(status, "invalid_request", message)
	}
}

// Where a request keeps, for the log, the code of its problem and what lay behind a 503.
const (
	problemCode  = "problem"
	problemCause = "cause"
)

// Problem turns any error into what the caller is told, and logs it if it is the operator's to mend.
func (s *Site) Problem(c echo.Context, err error) *Problem {
	p := problemOf(err)
	routing, isRouting := errors.AsType[*echo.HTTPError](err)
	switch {
	case p != nil:
	case isRouting && routing.Code == http.StatusMethodNotAllowed:
		p = newProblem(routing.Code, "method_not_allowed", fmt.Sprintf("This route does not take %.20s. See /docs.", c.Request().Method))
	case isRouting && routing.Code == http.StatusNotFound:
		p = newProblem(routing.Code, "not_found", "There is no such route. See /docs.")
	case errors.Is(err, context.Canceled), errors.Is(err, context.DeadlineExceeded), errors.Is(err, projections.ErrUnreadable), !s.House.Ready():
		p = problemOf(games.ErrUnavailable)
	default:
		s.Logger.Error("a request failed", "request_id", c.Response().Header().Get(echo.HeaderXRequestID), "cause", err)
		p = newProblem(http.StatusInternalServerError, "internal", "Something went wrong in the server. Its log says what, under this answer's X-Request-Id.")
	}
	c.Set(problemCode, p.Code)
	if cause := strings.TrimSuffix(err.Error(), p.Detail); p.Status == http.StatusServiceUnavailable && cause != "" {
		c.Set(problemCause, strings.TrimSuffix(cause, ": "))
	}
	if p.Code == "unavailable" && c.Request().Method == http.MethodGet {
		p.Detail = "The house cannot answer just now. Ask again in a moment; if this lasts, the server's log says why."
	}
	s.Metrics.Refusals.WithLabelValues(p.Code).Inc()
	header := c.Response().Header()
	switch p.Status {
	case http.StatusUnauthorized:
		header.Set(echo.HeaderWWWAuthenticate, "Bearer")
	case http.StatusTooManyRequests, http.StatusServiceUnavailable:
		if header.Get(echo.HeaderRetryAfter) == "" {
			header.Set(echo.HeaderRetryAfter, "1")
		}
	}
	return p
}

func (s *Site) handleError(err error, c echo.Context) {
	p := s.Problem(c, err)
	if c.Response().Committed {
		return
	}
	r := c.Request()
	wantsPage := strings.Contains(r.Header.Get(echo.HeaderAccept), echo.MIMETextHTML) && !strings.HasPrefix(r.URL.Path, Prefix)
	if p.Status == http.StatusNotFound && wantsPage && pages.NotFound(c, s.Brand(), s.Assets) == nil {
		return
	}
	c.Response().Header().Set(echo.HeaderContentType, problemType)
	c.Response().WriteHeader(p.Status)
	_ = jsonFormat.Marshal(c.Response(), p) // it fails only if the caller has gone
}
