package api

import (
	"errors"
	"net/http"
	"slices"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/accounts"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/internal/web/openid"
)

const (
	oidcPath     = "/sign-in/oidc"
	callbackPath = oidcPath + "/callback"
	// oidcWait is how long a person may take at the provider.
	oidcWait = 30 * time.Minute
)

// The sign-in page has a sentence for each of these.
const (
	troubleDeclined = "declined"
	troubleStale    = "stale"
	troubleProvider = "provider"
	troubleBusy     = "busy"
	troubleUnknown  = "unknown"
)

func (s server) mountOIDC() {
	if s.Policy.Provider != nil {
		s.Echo.GET(oidcPath, s.beginOIDC)
		s.Echo.GET(callbackPath, s.finishOIDC)
	}
}

func (s server) pendingSignIns(c echo.Context) openid.Pending {
	return openid.Pending(s.CookieToken(c.Request(), web.OIDCCookie))
}

func (s server) beginOIDC(c echo.Context) error {
	if _, err := s.Admit(c, web.Anyone); err != nil {
		return s.oidcFailed(c, err)
	}
	address, pending, err := s.Policy.Provider.Begin(c.Request().Context(), s.BaseURL(c)+callbackPath, s.pendingSignIns(c))
	if err != nil {
		return s.oidcFailed(c, err)
	}
	s.SetCookie(c, web.OIDCCookie, string(pending), oidcWait)
	return c.Redirect(http.StatusSeeOther, address)
}

func (s server) finishOIDC(c echo.Context) error {
	who, err := s.Admit(c, web.Anyone)
	if err != nil {
		return s.oidcFailed(c, err)
	}
	secret, others := s.pendingSignIns(c).Take(c.QueryParam("state"))
	s.SetCookie(c, web.OIDCCookie, string(others), oidcWait)
	person, err := s.Policy.Provider.Finish(c.Request().Context(), s.BaseURL(c)+callbackPath, c.QueryParams(), secret)
	if err != nil {
		return s.oidcFailed(c, err)
	}
	next, err := s.signInAs(c, who, person)
	if err != nil {
		return s.oidcFailed(c, err)
	}
	return c.Redirect(http.StatusSeeOther, next)
}

// signInAs gives the page to go on to. A guest who is new to the house keeps their wallet. Where the
// person has another, two wallets are never merged: the link's page asks before it leaves the guest's.
func (s server) signInAs(c echo.Context, who web.Identity, person openid.Person) (string, error) {
	ctx, guest := c.Request().Context(), who.Player
	if _, err := s.wallet(ctx, guest); errors.Is(err, house.ErrUnknownPlayer) {
		guest = ""
	} else if err != nil {
		return "", err
	}
	identity := accounts.Identity{Issuer: person.Issuer, Subject: person.Subject}
	if s.Policy.Provider.MembersOnly && s.wouldMakeMember(identity, guest) {
		return "/sign-in?trouble=" + troubleUnknown, nil
	}
	player, err := s.Accounts.Claim(ctx, identity, accounts.Session{Player: guest, ID: who.Session}, house.NewPlayerID())
	if err != nil {
		return "", err
	}
	isNew, err := s.Members.Admit(ctx, player)
	if err != nil || player == guest {
		return "/account", err
	}
	if name, unusable := accounts.Clean("name", person.Nickname, accounts.MaxName); isNew && unusable == nil {
		err = s.Accounts.ChooseName(ctx, player, name)
	}
	if err != nil && !errors.Is(err, accounts.ErrStaffName) {
		return "", err
	}
	link, err := s.Accounts.NewProviderLink(ctx, player, person.Issuer, isNew)
	if err != nil || guest != "" {
		return web.LinkPage + "#" + link.Code, err
	}
	session, err := s.Accounts.Redeem(ctx, accounts.Attempt{Code: link.Code})
	if err == nil {
		s.SetCookie(c, web.PlayerCookie, s.token(session), web.PlayerCookieLifetime)
	}
	return "/", err
}

// wouldMakeMember reports false if an identity is a member's already, or if the caller is a member who can connect it.
func (s server) wouldMakeMember(identity accounts.Identity, caller games.PlayerID) bool {
	isConnected := slices.ContainsFunc(s.Accounts.Identities(caller), func(held accounts.Identity) bool { return held.Issuer == identity.Issuer })
	return !s.Accounts.IsMember(s.Accounts.Holder(identity)) && (isConnected || !s.Accounts.IsMember(caller))
}

func (s server) oidcFailed(c echo.Context, err error) error {
	trouble := troubleProvider
	switch _, refused := errors.AsType[*games.Refusal](err); {
	case errors.Is(err, openid.ErrDeclined):
		trouble = troubleDeclined
	case errors.Is(err, openid.ErrNotBegunHere):
		trouble = troubleStale
	case refused:
		trouble = troubleBusy
	default:
		s.Logger.Error("a sign-in through the OIDC provider failed", "callback", s.BaseURL(c)+callbackPath, "cause", err)
	}
	return c.Redirect(http.StatusSeeOther, "/sign-in?trouble="+trouble)
}
