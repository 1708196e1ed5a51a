package api

import (
	"net/http"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/accounts"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/projections"
)

// House is what players need of the house's settings, and the ways in which a newcomer can join or sign in.
type House struct {
	Name         string        `json:"name" doc:"What its admins have named it, or else Baize."`
	Announcement string        `json:"announcement,omitzero"`
	Logo         string        `json:"logo,omitzero" doc:"The path of its logo."`
	Games        []string      `json:"games" doc:"The kinds that are on. Starting another is 409."`
	Refills      event.Refills `json:"refills" enum:"any,daily,none"`
	Allowance    games.Cents   `json:"allowance" doc:"Paid at a player's first request in each week."`
	Join         string        `json:"join" enum:"open,members" doc:"With members, POST /players is 403."`
	Provider     string        `json:"provider,omitzero" doc:"The host of the OIDC provider, if there is one. A browser signs in there through /sign-in/oidc."`
	HasMembers   bool          `json:"has_members,omitzero" doc:"Contests and raffles are then kept to members, unless their organiser says otherwise."`
	TimeZone     string        `json:"time_zone" doc:"The IANA name of the zone by which days and weeks begin."`
	Time         event.Time    `json:"time" format:"date-time" doc:"The time that deadlines go by."`
}

// Code is a link's code or a recovery code. Its case, spaces and dashes do not matter.
type Code struct {
	Code string `json:"code"`
}

// CodeOwner is the player whom a code would sign in.
type CodeOwner struct {
	ID   games.PlayerID `json:"id"`
	Name string         `json:"name"`
}

// SignOut is the body of POST /me/sign-out.
type SignOut struct {
	Everywhere bool `json:"everywhere,omitzero" doc:"End all of the player's tokens and unused links, and a recovery code that another sign-in made, unless this one began with it."`
}

func (s server) mountAccount() {
	web.Handle(s.Site, playersTag.Get(web.Anyone, "/house", "get-house", "How to get in, and the house's time"), s.house)
	web.HandleBody(s.Site, playersTag.Post(web.Anyone, "/sessions", "sign-in",
		"Sign in with a link's code or a recovery code").WithKey().WithStatus(http.StatusCreated), s.signIn)
	web.HandleBody(s.Site, playersTag.Post(web.Anyone, "/sessions/preview", "preview-sign-in",
		"Whom a code would sign in; it stays unused").WithKey(), s.preview)
	web.HandleBody(s.Site, playersTag.Post(web.Players, "/me/links", "make-link",
		"A link that signs in one other device, within 10 minutes").WithStatus(http.StatusCreated), s.link)
	web.HandleBody(s.Site, playersTag.Post(web.Players, "/me/recovery-code", "make-recovery-code",
		"A code that is good until it is replaced").WithStatus(http.StatusCreated), s.recoveryCode)
	web.HandleDone(s.Site, playersTag.Post(web.Players, "/me/sign-out", "sign-out", "End this token, or all of yours"), s.signOut)
	web.HandleDone(s.Site, playersTag.Delete(web.Players, "/me", "delete-me", "Erase all that is personal, and end every token"), s.deleteMe)
	web.Handle(s.Site, playersTag.Get(web.Players, "/me/ledger", "my-ledger", "Every change to your wallet, the newest first"),
		func(c *web.Call, q *web.LedgerQuery) (web.List[projections.LedgerEntry], error) {
			return s.Ledger(*q, c.Player)
		})
	s.Operation("sign-out").RequestBody.Required = false
}

func (s server) house(c *web.Call, _ *web.None) (House, error) { return s.houseFor(c.Identity), nil }

func (s server) houseFor(who web.Identity) House {
	brand, settings, terms := s.Brand(), s.Accounts.Settings(), s.Grants.Terms()
	h := House{
		Name: brand.Name, Announcement: brand.Announcement, Logo: brand.Logo, TimeZone: settings.TimeZone, Games: settings.KindsOn(s.Catalog),
		Refills: terms.Refills, Allowance: terms.Allowance, Join: "open", HasMembers: s.Accounts.HasMembers(), Time: event.TimeOf(s.House.Time()),
	}
	if s.Policy.MembersOnly {
		h.Join = "members"
	}
	if s.IsOutsider(who) {
		h.Announcement = ""
	}
	if s.Policy.Provider != nil {
		h.Provider = s.Policy.Provider.Host()
	}
	return h
}

func (s server) preview(c *web.Call, _ *web.None, sent web.Sent[Code]) (CodeOwner, error) {
	player, err := s.OwnerOf(c, accounts.Attempt{Code: sent.Body.Code, Key: sent.RawKey})
	return CodeOwner{player, s.Accounts.Name(player)}, err
}

// signIn replaces the browser's cookie, so a page asks first if that is a guest's only way in.
func (s server) signIn(c *web.Call, _ *web.None, sent web.Sent[Code]) (none NewPlayer, err error) {
	attempt := accounts.Attempt{Code: sent.Body.Code, Key: sent.RawKey}
	player, err := s.OwnerOf(c, attempt)
	if err != nil {
		return none, err
	}
	// The limit is the code's own, so that nobody else who is in the account can use it up.
	if err := s.LimitAccountChanges(c, player, attempt.CodeID()); err != nil {
		return none, err
	}
	wallet, err := s.wallet(c, player)
	if err != nil {
		return none, err
	}
	session, err := s.Accounts.Redeem(c, attempt)
	if err != nil {
		return none, err
	}
	token := s.token(session)
	if !s.CrossSite(c.Echo.Request()) {
		s.SetCookie(c.Echo, web.PlayerCookie, token, web.PlayerCookieLifetime)
	}
	return NewPlayer{s.playerOf(wallet), token}, nil
}

func (s server) link(c *web.Call, _ *web.None, _ web.Sent[web.None]) (web.Link, error) {
	if _, err := s.checkAccountChange(c); err != nil {
		return web.Link{}, err
	}
	link, err := s.Accounts.NewDeviceLink(c, c.Player, c.Session)
	if err != nil {
		return web.Link{}, err
	}
	return s.ShowLink(c, link)
}

func (s server) recoveryCode(c *web.Call, _ *web.None, _ web.Sent[web.None]) (made Code, err error) {
	if _, err := s.checkAccountChange(c); err != nil {
		return made, err
	}
	made.Code, err = s.Accounts.NewRecoveryCode(c, c.Player, c.Session)
	return made, err
}

// signOut has no rate limit. Otherwise a thief could use the limit up, and the owner could not sign them out.
func (s server) signOut(c *web.Call, _ *web.None, body SignOut) (err error) {
	if body.Everywhere {
		err = s.Accounts.SignOutEverywhere(c, c.Player, c.Session)
	} else {
		err = s.Accounts.SignOut(c, c.Player, c.Session)
	}
	if err == nil {
		s.ForgetPlayer(c)
	}
	return err
}

func (s server) deleteMe(c *web.Call, _ *web.None, _ web.None) error {
	if err := s.Accounts.CheckMayDelete(c.Player, c.Session); err != nil {
		return err
	}
	err := s.Members.Delete(c, c.Player)
	if err == nil {
		s.ForgetPlayer(c)
	}
	return err
}
