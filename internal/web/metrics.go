package web

import (
	"net"
	"net/http"
	"slices"

	"github.com/labstack/echo/v4"
)

// ServeMetrics answers staff, and direct requests from the server's own machine.
func (s *Site) ServeMetrics(c echo.Context) error {
	if !isDirectAndLocal(c.Request()) {
		if _, err := s.Identify(c.Request(), Staff); err != nil {
			return err
		}
	}
	return s.TakingTurns(s.Metrics.Handler())(c)
}

// proxyHeaders show that a request was passed on for someone else.
var proxyHeaders = []string{echo.HeaderXForwardedFor, echo.HeaderXForwardedProto, echo.HeaderXRealIP, "X-Forwarded-Host", "Forwarded", "Via"}

func isDirectAndLocal(r *http.Request) bool {
	if slices.ContainsFunc(proxyHeaders, func(name string) bool { return r.Header.Values(name) != nil }) {
		return false
	}
	from, err := parseHop(r.RemoteAddr)
	own, isTCP := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	return err == nil && (from.IsLoopback() || isTCP && own.IP.Equal(from.AsSlice()))
}
