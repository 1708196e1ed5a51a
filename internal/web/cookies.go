package web

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/baize/baize/internal/keys"
)

// Cookie is a kind of cookie that pages use in place of a bearer token. One browser can hold a player's and a staff member's.
//
// A browser keeps cookies by host and not by port, so a house adds its key's hash to the name. The
// plain name, which the first release set, is read too: it may be a guest's only key to a wallet.
type Cookie string

// The kinds of cookie, by their plain names.
const (
	PlayerCookie Cookie = "baize_player"
	StaffCookie  Cookie = "baize_staff"
	// OIDCCookie is no token. It ties a sign-in at a provider to the browser that began it.
	OIDCCookie Cookie = "baize_oidc"
	// AskedPageCookie is no token either. It has the page that staff asked for before they signed in.
	AskedPageCookie Cookie = "baize_asked"
)

// PlayerCookieLifetime is the longest that browsers allow. Each visit begins it again.
const PlayerCookieLifetime = 400 * 24 * time.Hour

func (s *Site) cookieName(kind Cookie) string {
	return fmt.Sprintf("%s_%08x", kind, s.KeyHash)
}

// CookieToken gives the token that a request has in one kind of cookie, if any.
func (s *Site) CookieToken(r *http.Request, kind Cookie) string {
	for _, name := range []string{s.cookieName(kind), string(kind)} {
		if cookie, err := r.Cookie(name); err == nil {
			return cookie.Value
		}
	}
	return ""
}

// SetCookie keeps a token where the page's scripts cannot read it. A negative lifetime removes it.
func (s *Site) SetCookie(c echo.Context, kind Cookie, token string, lifetime time.Duration) {
	c.SetCookie(s.cookie(c, s.cookieName(kind), token, lifetime))
	// A cookie of this house under the plain name would keep the browser signed in after a sign-out.
	if plain, err := c.Cookie(string(kind)); lifetime < 0 && err == nil && s.issued(plain.Value) {
		c.SetCookie(s.cookie(c, string(kind), "", lifetime))
	}
}

func (s *Site) cookie(c echo.Context, name, value string, lifetime time.Duration) *http.Cookie {
	return &http.Cookie{
		Name: name, Value: value, Path: "/", MaxAge: int(lifetime.Seconds()), HttpOnly: true, SameSite: http.SameSiteLaxMode,
		Secure: c.Scheme() == "https" || strings.HasPrefix(s.Policy.PublicURL, "https:"),
	}
}

// issued reports whether this house made a token, even one that has expired.
func (s *Site) issued(token string) bool {
	_, err := s.Tokens.Read(token, s.Now())
	return !errors.Is(err, keys.ErrForged)
}

// RenewCookie begins the lifetime of a player's cookie again, if the request was identified by that cookie.
func (s *Site) RenewCookie(c echo.Context, who Identity) {
	if token := s.CookieToken(c.Request(), PlayerCookie); who.Player != "" && token != "" && ownAuthorization(c.Request()) == "" {
		s.SetCookie(c, PlayerCookie, token, PlayerCookieLifetime)
	}
}

// ForgetPlayer removes a player's cookie, if the request was identified by that cookie.
func (s *Site) ForgetPlayer(c *Call) {
	if ownAuthorization(c.Echo.Request()) == "" {
		s.SetCookie(c.Echo, PlayerCookie, "", -time.Second)
	}
}
