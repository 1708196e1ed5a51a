package web

import (
	"errors"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/accounts"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/replay"
)

// Identity is who is calling. The zero Identity is a stranger.
type Identity struct {
	Player games.PlayerID
	// Session identifies the sign-in that made the player's token.
	Session string
	// Role and Name are set for staff.
	Role keys.Role
	Name string
	// By is the id that stands for a member of staff in the log. Admit sets it for a request that may change something.
	By event.Actor
}

// Access is who may use a route.
type Access int

// These are the kinds of access. Staff includes auditors, and so is only for routes that change nothing.
const (
	// Insiders is the default. It lets in players and staff, and strangers only in a house that takes guests.
	Insiders Access = iota
	// Anyone stays open in a members' house, so its handler must show an outsider nothing of the members.
	Anyone
	Players
	Staff
	Organisers // and admins
	Admins
	// Operators is for a route that gives away live deals, which whoever holds the keys knows already.
	Operators
)

// Identify reads the caller's token or cookies, and checks that they may use a route.
// A bad bearer token is an error even where none is needed. A bad cookie is only out of date.
func (s *Site) Identify(r *http.Request, access Access) (Identity, error) {
	var who Identity
	header := ownAuthorization(r)
	if header == "" {
		return s.identifyByCookies(r, access)
	}
	scheme, token, _ := strings.Cut(header, " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return who, unauthorized("Send the header \"Authorization: Bearer TOKEN\".")
	}
	if err := s.addToken(&who, strings.TrimSpace(token)); err != nil {
		return who, err
	}
	return who, s.allows(who, access)
}

// ownAuthorization gives the Authorization header, unless it is for a proxy. A browser sends those
// schemes by itself, as it does cookies.
func ownAuthorization(r *http.Request) string {
	header := r.Header.Get(echo.HeaderAuthorization)
	scheme, _, _ := strings.Cut(header, " ")
	for _, ofProxy := range [...]string{"Basic", "Digest", "Negotiate", "NTLM"} {
		if strings.EqualFold(scheme, ofProxy) {
			return ""
		}
	}
	return header
}

func (s *Site) identifyByCookies(r *http.Request, access Access) (who Identity, err error) {
	for _, kind := range []Cookie{PlayerCookie, StaffCookie} {
		token := s.CookieToken(r, kind)
		// If a cookie cannot be checked just now, the request fails: its holder must not be treated as a stranger.
		if token != "" && errors.Is(s.addToken(&who, token), games.ErrUnavailable) && access != Players {
			return who, games.ErrUnavailable
		}
	}
	return who, s.allows(who, access)
}

// ReadToken gives the claims of a token that is good now. It makes no request: the accounts are in memory.
func (s *Site) ReadToken(token string) (keys.Claims, error) {
	claims, known := s.playerTokens.Get(token)
	if !known {
		var err error
		claims, err = s.Tokens.Read(token, s.Now())
		if err != nil {
			return claims, unauthorized("Not signed in: %v.", err)
		}
		if claims.Role != keys.Player {
			return claims, s.Accounts.CheckStaff(token, claims)
		}
		if claims.Lifetime == 0 {
			s.playerTokens.Add(strings.Clone(token), claims)
		}
	}
	if !s.Accounts.SignedIn(games.PlayerID(claims.Subject), claims.Session) {
		return claims, accounts.ErrSignedOut
	}
	return claims, nil
}

// stillIdentified reports whether the caller of a stream has not been signed out since it began.
func (s *Site) stillIdentified(c *Call) bool {
	who, err := s.Identify(c.Echo.Request(), c.route.Access)
	return err == nil && who == c.Identity
}

func (s *Site) addToken(who *Identity, token string) error {
	claims, err := s.ReadToken(token)
	switch {
	case err != nil:
		return err
	case claims.Role == keys.Player:
		who.Player, who.Session = games.PlayerID(claims.Subject), claims.Session
	case claims.Role.IsStaff():
		who.Role, who.Name = claims.Role, claims.Subject
	default:
		return unauthorized("That is the code of a sign-in link. Open the link in a browser, or make a token with \"baize token\".")
	}
	return nil
}

// IsOutsider reports whether the caller is a stranger to a members' house.
func (s *Site) IsOutsider(who Identity) bool { return s.Policy.MembersOnly && who == Identity{} }

func (s *Site) allows(who Identity, access Access) error {
	if s.IsOutsider(who) && (access == Insiders || access == Players) {
		return replay.ErrOutsider
	}
	return who.allowed(access)
}

func (i Identity) allowed(access Access) error {
	switch {
	case access == Insiders, access == Anyone:
	case i == Identity{} && access == Players:
		return unauthorized("Join with POST %s/players, then send \"Authorization: Bearer TOKEN\".", Prefix)
	case i == Identity{}:
		return unauthorized("This is for staff. Ask an admin for a link, or make a token with \"baize token\".")
	case access == Players && i.Player == "":
		return games.Forbidden.Refuse("players_only", "This needs a player's token, not one of staff.")
	case access >= Staff && i.Role == "":
		return games.Forbidden.Refuse("staff_only", "This is for staff.")
	case access > Staff && i.Role == keys.Auditor:
		return games.Forbidden.Refuse("read_only", "This is for admins and organisers. An auditor can change nothing, and is not shown who members are outside the house.")
	case access >= Admins && i.Role != keys.Admin && i.Role != keys.Operator:
		return games.Forbidden.Refuse("admins_only", "This is for admins. An organiser can add members and hold competitions, and change nothing else.")
	case access == Operators && i.Role != keys.Operator:
		return games.Forbidden.Refuse("operator_only", "This takes the token that a command makes from the keys. Run the command without --token.")
	}
	return nil
}

func unauthorized(format string, args ...any) error {
	return games.Unidentified.Refuse("unauthorized", format, args...)
}
