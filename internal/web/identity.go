package web

import (
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/baize/baize/events"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/problem"
	"github.com/baize/baize/internal/replay"
)

// The cookies that pages use in place of a bearer token. One browser can hold both.
const (
	PlayerCookie = "baize_player"
	StaffCookie  = "baize_staff"
)

// Identity is who is calling. The zero Identity is a stranger.
type Identity struct {
	Player games.PlayerID
	// Role and Name are set for staff.
	Role keys.Role
	Name string
}

// Viewer is the caller as one who looks at games.
func (i Identity) Viewer() replay.Viewer { return replay.Viewer{Player: i.Player, Staff: i.Role != ""} }

// Actor is the caller as the log names them: staff by name, a player by id.
func (i Identity) Actor(access Access) events.Actor {
	if access >= Staff {
		return events.Staff(i.Name)
	}
	return events.Actor(i.Player)
}

// Access is who may use a route.
type Access int

// The kinds of access. Staff means admins and auditors, and so is for routes that change nothing.
const (
	Anyone Access = iota
	Players
	Staff
	Admins
)

// Identify reads the caller's token or cookies, and checks that they may use a route.
// A bad bearer token is an error even where none is needed. A bad cookie is only out of date.
func (s *Site) Identify(r *http.Request, access Access) (Identity, error) {
	var who Identity
	if header := r.Header.Get(echo.HeaderAuthorization); header != "" {
		scheme, token, _ := strings.Cut(header, " ")
		if !strings.EqualFold(scheme, "Bearer") {
			return who, unauthorized("Send the header \"Authorization: Bearer TOKEN\".")
		}
		if err := s.addToken(r.Context(), &who, strings.TrimSpace(token)); err != nil {
			return who, err
		}
	} else {
		for _, cookie := range r.Cookies() {
			if cookie.Name == PlayerCookie || cookie.Name == StaffCookie {
				_ = s.addToken(r.Context(), &who, cookie.Value)
			}
		}
	}
	return who, who.allowed(access)
}

// ReadToken gives the claims of a token that is good now.
func (s *Site) ReadToken(ctx context.Context, token string) (keys.Claims, error) {
	if claims, known := s.playerTokens.Get(token); known {
		return claims, nil
	}
	claims, err := s.Keys.Tokens.Read(token, s.Now())
	if err != nil {
		return claims, unauthorized("Not signed in: %v.", err)
	}
	if claims.Role == keys.Player {
		if claims.Lifetime == 0 {
			s.playerTokens.Add(strings.Clone(token), claims)
		}
		return claims, nil
	}
	revoked, err := s.Names.Revoked(ctx, claims.Subject, claims.Issued)
	if revoked && err == nil {
		err = unauthorized("Not signed in: the token has been revoked.")
	}
	return claims, err
}

func (s *Site) addToken(ctx context.Context, who *Identity, token string) error {
	claims, err := s.ReadToken(ctx, token)
	switch {
	case err != nil:
		return err
	case claims.Role == keys.Player:
		who.Player = games.PlayerID(claims.Subject)
	case claims.Role == keys.Admin, claims.Role == keys.Auditor:
		who.Role, who.Name = claims.Role, claims.Subject
	default:
		return unauthorized("That is the code of a sign-in link. Open the link in a browser, or make a token with \"baize token\".")
	}
	return nil
}

func (i Identity) allowed(access Access) error {
	switch {
	case access == Anyone:
	case i == Identity{} && access == Players:
		return unauthorized("Join with POST %s/players, then send \"Authorization: Bearer TOKEN\".", Prefix)
	case i == Identity{}:
		return unauthorized("This is for staff. Make a token with \"baize token\".")
	case access == Players && i.Player == "":
		return problem.New(http.StatusForbidden, "players_only", "This needs a player's token, not one of staff.")
	case access >= Staff && i.Role == "":
		return problem.New(http.StatusForbidden, "staff_only", "This is for staff.")
	case access == Admins && i.Role != keys.Admin:
		return problem.New(http.StatusForbidden, "read_only", "An auditor can change nothing.")
	}
	return nil
}

func unauthorized(format string, args ...any) error {
	return problem.New(http.StatusUnauthorized, "unauthorized", format, args...)
}

// SetCookie keeps a token where the page's scripts cannot read it. A negative lifetime removes it.
func SetCookie(c echo.Context, name, token string, lifetime time.Duration) {
	c.SetCookie(&http.Cookie{
		Name: name, Value: token, Path: "/", MaxAge: int(lifetime.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: c.Scheme() == "https",
	})
}
