package web

import (
	"fmt"
	"net/http"
	"runtime/debug"

	"github.com/labstack/echo/v4"

	"github.com/baize/baize/internal/problem"
)

var sameOrigin = http.NewCrossOriginProtection()

// guard stands before every route.
func (s *Site) guard(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) (err error) {
		defer func() {
			if cause := recover(); cause == http.ErrAbortHandler { //nolint:errorlint // net/http compares it so
				panic(cause)
			} else if cause != nil {
				err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
			}
		}()
		header := c.Response().Header()
		header.Set(echo.HeaderXContentTypeOptions, "nosniff")
		header.Set(echo.HeaderCacheControl, "no-store")
		// A browser sends cookies for any page that asks it to. It sends a token only if the page has one.
		if r := c.Request(); r.Header.Get(echo.HeaderAuthorization) == "" && sameOrigin.Check(r) != nil {
			return problem.New(http.StatusForbidden, "cross_site", "A page of another site cannot make this request.")
		}
		return next(c)
	}
}
