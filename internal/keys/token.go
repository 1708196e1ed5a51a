package keys

import (
	"bytes"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"strconv"
	"strings"
	"sync/atomic"
	"time"
)

// Role is what a token's holder may do.
type Role string

// The roles. A SignIn token can only be exchanged for an admin's cookie. An Operator is an admin who holds
// the keys, and so knows every deal already: only a command makes that token, for its own use.
const (
	Player    Role = "player"
	Admin     Role = "admin"
	Auditor   Role = "auditor"
	Organiser Role = "organiser"
	Operator  Role = "operator"
	SignIn    Role = "sign-in"
)

// IsStaff reports whether the role is one that staff have.
func (r Role) IsStaff() bool { return r == Admin || r == Auditor || r == Organiser || r == Operator }

const invitationPrefix = "invited-"

// Invitation is the role of a token that can only be exchanged, once, for a cookie with this role.
func (r Role) Invitation() Role { return invitationPrefix + r }

// Invited returns the role that an invitation is for, and whether this is an invitation.
func (r Role) Invited() (Role, bool) {
	role, isInvitation := strings.CutPrefix(string(r), invitationPrefix)
	return Role(role), isInvitation
}

// Claims are what a token says of its holder.
type Claims struct {
	Role Role
	// Subject is a player's id or the name of a member of staff.
	Subject string
	// Session, of letters and digits, tells one sign-in from another. A token from joining or "baize token" has none.
	Session string
	// GivenBy names the admin who made an invitation. Revoking them ends it too.
	GivenBy string
	Issued  time.Time
	// Lifetime is 0 in a token that does not expire.
	Lifetime time.Duration
}

// TokenKey signs tokens. They are stored nowhere: a token is its claims and their HMAC.
type TokenKey struct {
	players secret
	staff   *atomic.Pointer[secret]
}

type secret [32]byte

// NewTokenKey returns a key that signs all tokens with one secret, until SetStaffSecret.
func NewTokenKey(players [32]byte) TokenKey {
	k := TokenKey{players: players, staff: new(atomic.Pointer[secret])}
	k.staff.Store(new(k.players))
	return k
}

// secretFor returns the secret that signs some claims, which begin with their role.
func (k TokenKey) secretFor(claims []byte) secret {
	if bytes.HasPrefix(claims, []byte(Player)) {
		return k.players
	}
	return *k.staff.Load()
}

// These are the reasons for which a token is refused.
var (
	ErrForged  = errors.New("the token was not issued by this house, or its key has been replaced")
	ErrExpired = errors.New("the token has expired")
	ErrEarly   = errors.New("the token is dated in the future; check the clock, and make another")
)

const tokenPrefix = "bz_"

var tokenEncoding = base64.RawURLEncoding.Strict()

// Issue makes a token.
func (k TokenKey) Issue(c Claims) string {
	kind := strings.TrimRight(string(c.Role)+"."+c.Session+"."+tokenEncoding.EncodeToString([]byte(c.GivenBy)), ".")
	claims := []byte(strings.Join([]string{
		kind, strconv.FormatInt(c.Issued.UnixMilli(), 36), strconv.FormatInt(c.Lifetime.Milliseconds(), 36), c.Subject,
	}, " "))
	return tokenPrefix + tokenEncoding.EncodeToString(append(claims, k.secretFor(claims).sign(claims)...))
}

// Read gives the claims of a token that this key signed and that is still good.
func (k TokenKey) Read(token string, now time.Time) (Claims, error) {
	encoded, prefixed := strings.CutPrefix(token, tokenPrefix)
	raw, err := tokenEncoding.DecodeString(encoded)
	end := len(raw) - sha256.Size
	// The decoder passes over line breaks. A spent token is known by its text, so a second spelling would be a second use.
	if !prefixed || err != nil || strings.ContainsAny(encoded, "\r\n") || end < 0 || !hmac.Equal(raw[end:], k.secretFor(raw).sign(raw[:end])) {
		return Claims{}, ErrForged
	}
	// Issue wrote these parts, so they parse.
	parts := strings.SplitN(string(raw[:end]), " ", 4)
	issued, _ := strconv.ParseInt(parts[1], 36, 64)
	lifetime, _ := strconv.ParseInt(parts[2], 36, 64)
	role, session, _ := strings.Cut(parts[0], ".")
	session, encodedGiver, _ := strings.Cut(session, ".")
	giver, _ := tokenEncoding.DecodeString(encodedGiver)
	c := Claims{Role: Role(role), Session: session, GivenBy: string(giver), Subject: parts[3], Issued: time.UnixMilli(issued), Lifetime: time.Duration(lifetime) * time.Millisecond}
	if c.Lifetime != 0 && !now.Before(c.Issued.Add(c.Lifetime)) {
		return Claims{}, ErrExpired
	}
	// A revocation ends the tokens issued before it, so one from a clock that ran ahead would outlast it.
	if c.Role != Player && c.Issued.After(now.Add(time.Hour)) {
		return Claims{}, ErrEarly
	}
	return c, nil
}

// Blind gives a short hash of a text, which only the holder of the key can match against a guess. Its input cannot be mistaken for a token's claims.
func (k TokenKey) Blind(text string) string {
	return hex.EncodeToString(k.players.sign([]byte("blind " + text))[:16])
}

func (k secret) sign(claims []byte) []byte {
	mac := hmac.New(sha256.New, k[:])
	mac.Write(claims)
	return mac.Sum(nil)
}
