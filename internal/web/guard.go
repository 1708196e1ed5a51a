package web

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"runtime/debug"
	"slices"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/baize/baize/games"
)

var (
	sameOrigin       = http.NewCrossOriginProtection()
	noSniff, noStore = []string{"nosniff"}, []string{"no-store"}
)

// guard is the middleware that runs before every route.
func (s *Site) guard(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) (err error) {
		began, header := time.Now(), c.Response().Header()
		header[echo.HeaderXRequestID] = []string{requestID(c.Request())}
		header[echo.HeaderXContentTypeOptions], header[echo.HeaderCacheControl] = noSniff, noStore
		defer func() {
			if cause := recover(); cause == http.ErrAbortHandler { //nolint:errorlint // net/http compares it so
				panic(cause)
			} else if cause != nil {
				err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
			}
			if err != nil {
				s.handleError(err, c)
			}
			err = nil
			s.logRequest(c, began)
		}()
		if err := s.checkOrigin(c.Request()); err != nil {
			return err
		}
		s.warnOfUntrustedProxy(c.Request())
		return next(c)
	}
}

// checkOrigin refuses a change that another site's page asks for with the browser's cookies. A bearer
// token needs no check, since a browser never adds one by itself. A page of an allowed origin has its cookies dropped.
func (s *Site) checkOrigin(r *http.Request) error {
	if ownAuthorization(r) != "" || !s.CrossSite(r) {
		return nil
	}
	if slices.Contains(s.Policy.Origins, r.Header.Get(echo.HeaderOrigin)) || slices.Contains(s.Policy.Origins, "*") {
		r.Header.Del(echo.HeaderCookie)
		return nil
	}
	return games.Forbidden.Refuse("cross_site", "A page of another site cannot make this request.")
}

// CrossSite reports whether a browser made a request for a page of another site.
// A proxy may have rewritten Host, so the public URL counts as this site too.
func (s *Site) CrossSite(r *http.Request) bool {
	return sameOrigin.Check(r) != nil && (s.Policy.PublicURL == "" || r.Header.Get(echo.HeaderOrigin) != s.Policy.PublicURL)
}

// requestID keeps a proxy's id if it is short and has only letters, digits, _ and -, as a client seed must.
func requestID(r *http.Request) string {
	if id := r.Header.Get(echo.HeaderXRequestID); games.ValidClientSeed(id) {
		return id
	}
	return strconv.FormatUint(rand.Uint64(), 36)
}
