package web

import (
	"net/http"

	"github.com/labstack/echo/v4"
)

// stampCookie holds the house's stamp of the last commit that a browser has seen. A house that has been rolled
// back learns of it from the first browser that returns, before that browser's player can move.
const stampCookie Cookie = "baize_seen"

// SetStamp gives a player's browser the latest stamp.
func (s *Site) SetStamp(c *Call) {
	r := c.Echo.Request()
	if c.Player != "" && ownAuthorization(r) == "" {
		http.SetCookie(c.Echo.Response(), s.cookie(c.Echo, s.cookieName(stampCookie), s.House.Stamp(r.Host), PlayerCookieLifetime))
	}
}

func (s *Site) checkStamp(c echo.Context) error {
	r := c.Request()
	if r.Header.Get(echo.HeaderCookie) == "" {
		return nil
	}
	cookie, err := r.Cookie(s.cookieName(stampCookie))
	if err != nil {
		return nil
	}
	return s.House.CheckStamp(r.Context(), cookie.Value, r.Host)
}
