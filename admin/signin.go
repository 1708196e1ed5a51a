package admin

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/accounts"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/internal/web/pages"
)

const (
	// LinkLifetime is short because the link is printed where the server's output is kept.
	LinkLifetime    = 15 * time.Minute
	sessionLifetime = 12 * time.Hour
	signInPath      = "/admin/sign-in"
)

// SignInLink makes the path of a link that signs an admin in, once.
func SignInLink(key keys.TokenKey, name string, now time.Time) string {
	return signInPath + "?code=" + key.Issue(keys.Claims{Role: keys.SignIn, Subject: name, Session: accounts.NewSession(), Issued: now, Lifetime: LinkLifetime})
}

// invitation is what the page of a staff link shows.
type invitation struct {
	Name, Code string
	Role       keys.Role
}

func (s server) mountSignIn() {
	s.Echo.GET(signInPath, s.followLink)
	s.Echo.POST(signInPath, s.takeToken)
	s.Echo.POST("/admin/sign-out", s.signOut)
}

// spend marks a one-time token as used.
func (s server) spend(c echo.Context, token string, claims keys.Claims) error {
	return s.Accounts.Spend(c.Request().Context(), token, claims.Issued.Add(claims.Lifetime))
}

func (s server) signOut(c echo.Context) error {
	token := s.CookieToken(c.Request(), web.StaffCookie)
	claims, err := s.ReadToken(token)
	if err == nil && claims.Lifetime != 0 {
		err = s.spend(c, token, claims)
	}
	if errors.Is(err, games.ErrUnavailable) {
		return s.askToWait(c, err)
	}
	s.SetCookie(c, web.StaffCookie, "", -time.Second)
	return c.Redirect(http.StatusSeeOther, signInPath)
}

func (s server) followLink(c echo.Context) error {
	code := c.QueryParam("code")
	if code == "" {
		return s.askToSignIn(c, http.StatusOK, "")
	}
	claims, err := s.ReadToken(code)
	if err == nil && claims.Role == keys.SignIn {
		err = s.spend(c, code, claims)
	}
	if errors.Is(err, games.ErrUnavailable) {
		return s.askToWait(c, err)
	}
	if err == nil && claims.Role == keys.SignIn {
		claims.Role, claims.Lifetime = keys.Admin, 0 // the session outlasts its link
		return s.signIn(c, claims, sessionLifetime)
	}
	// An invitation is spent by its page's button, since a chat follows the link to make a preview.
	if role, invited := claims.Role.Invited(); err == nil && invited {
		return pages.Render(c, http.StatusOK, invitedFrame, pages.Page[invitation]{
			House: s.Brand(), Assets: s.Assets, Title: "Sign in", Content: invitation{Name: claims.Subject, Role: role, Code: code},
		})
	}
	if _, err := s.Identify(c.Request(), web.Staff); err == nil { // as when the link is clicked again
		return c.Redirect(http.StatusSeeOther, "/admin")
	}
	return s.askToSignIn(c, http.StatusUnauthorized, "This link has been used, has expired, or is not this house's. A link works once, within 15 minutes if the server printed it, or 14 days if an admin made it.")
}

func (s server) takeToken(c echo.Context) error {
	c.Request().Body = http.MaxBytesReader(c.Response(), c.Request().Body, web.MaxBodyBytes)
	token := strings.TrimSpace(c.Request().PostFormValue("token"))
	claims, err := s.ReadToken(token)
	lasts := sessionLifetime
	role, invited := claims.Role.Invited()
	if err == nil && invited {
		err = s.spend(c, token, claims)
		// Someone without a terminal could not sign in again by themselves.
		claims.Role, claims.Lifetime, lasts = role, 0, web.PlayerCookieLifetime
	}
	if errors.Is(err, games.ErrUnavailable) {
		return s.askToWait(c, err)
	}
	if err != nil && invited { // as when the button is pressed twice
		return c.Redirect(http.StatusSeeOther, signInPath+"?code="+url.QueryEscape(token))
	}
	if err != nil || !claims.Role.IsStaff() {
		return s.askToSignIn(c, http.StatusUnauthorized, "That is not a good staff token of this house.")
	}
	return s.signIn(c, claims, lasts)
}

// signIn gives the browser a token of its own. It keeps the time of issue, so that revoking the
// first token revokes this one, and it never outlasts a token that expires.
func (s server) signIn(c echo.Context, claims keys.Claims, lasts time.Duration) error {
	lifetime := s.Now().Add(lasts).Sub(claims.Issued)
	claims.Lifetime = min(cmp.Or(claims.Lifetime, lifetime), lifetime)
	claims.Session, claims.GivenBy = accounts.NewSession(), ""
	s.SetCookie(c, web.StaffCookie, s.Tokens.Issue(claims), lasts)
	return c.Redirect(http.StatusSeeOther, s.takeAskedPage(c))
}

// keepAskedPage notes the page that was refused. A cookie holds it, since a sign-in link may be opened in another tab.
func (s server) keepAskedPage(c echo.Context) {
	s.SetCookie(c, web.AskedPageCookie, url.QueryEscape(c.Request().URL.RequestURI()), time.Hour)
}

// takeAskedPage returns the page that keepAskedPage noted, or else the overview, and forgets it.
func (s server) takeAskedPage(c echo.Context) string {
	asked, err := url.QueryUnescape(s.CookieToken(c.Request(), web.AskedPageCookie))
	if asked != "" {
		s.SetCookie(c, web.AskedPageCookie, "", -time.Second)
	}
	if err != nil || !strings.HasPrefix(asked, "/admin/") {
		return "/admin"
	}
	return asked
}

func (s server) askToSignIn(c echo.Context, status int, trouble string) error {
	return pages.Render(c, status, signInFrame, pages.Page[string]{House: s.Brand(), Assets: s.Assets, Title: "Sign in", Content: trouble})
}

// askToWait tells the browser to try again, while this server cannot know which tokens have been revoked.
func (s server) askToWait(c echo.Context, err error) error {
	return pages.Render(c, s.Problem(c, err).Status, waitFrame, pages.Page[web.None]{House: s.Brand(), Assets: s.Assets, Title: "Back in a moment"})
}
