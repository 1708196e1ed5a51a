package accounts

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
	"time"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
)

const (
	// LinkLifetime is how long a link may wait to be used.
	LinkLifetime = 10 * time.Minute
	// RetryWindow is how long a join or a sign-in that is sent again gets its first answer.
	RetryWindow = time.Hour
)

// ErrWrongCode refuses a code that opens no account.
var ErrWrongCode = games.Unidentified.Refuse("wrong_code", "That code is wrong, or no longer good. A link works once, within 10 minutes, an invitation once within 14 days, and a recovery code until it is replaced or ended.")

// codeHash is all that is kept of a code. A code has 100 random bits, so a quick hash will do, and the
// time that a comparison takes can reveal only the hash.
type codeHash string

// A code has no 0, 1 or 8, so each of those is read as the letter that it looks like.
var asTyped = strings.NewReplacer("-", "", "–", "", "0", "O", "1", "I", "8", "B")

func hashOf(text string) codeHash {
	sum := sha256.Sum256([]byte(asTyped.Replace(strings.ToUpper(strings.Join(strings.Fields(text), "")))))
	return codeHash(hex.EncodeToString(sum[:]))
}

// newCode returns a code's text, and the record that is kept in its place.
func (b *Book) newCode(gives Method) (string, code) {
	random := rand.Text()
	text := random[:5] + "-" + random[5:10] + "-" + random[10:15] + "-" + random[15:20]
	return text, code{Hash: hashOf(text), Made: event.TimeOf(b.now()), Gives: gives}
}

func (b *Book) expired(c code) bool { return !c.Expires.IsZero() && !b.now().Before(c.Expires) }

// Link is a code that signs in one device, once.
type Link struct {
	Code    string
	Expires time.Time
}

// addLink stores a new link, whose origin describe fills in.
func (b *Book) addLink(ctx context.Context, player games.PlayerID, gives Method, describe func(*access, *code) error) (Link, error) {
	text, link := b.newCode(gives)
	link.Expires = link.Made.Time().Add(LinkLifetime).UTC()
	return Link{text, link.Expires}, b.edit(ctx, player, func(a *access) error {
		err := describe(a, &link)
		a.Links = append(a.Links, link)
		return err
	})
}

// NewDeviceLink makes the link by which a signed-in player adds a device.
func (b *Book) NewDeviceLink(ctx context.Context, player games.PlayerID, session string) (Link, error) {
	return b.addLink(ctx, player, ByDeviceLink, func(a *access, link *code) error {
		maker, err := a.signIn(session)
		link.Maker, link.Grant = maker.ID, maker.Grant
		return err
	})
}

// NewStaffLink makes the link that a member of staff gives to a player.
func (b *Book) NewStaffLink(ctx context.Context, player games.PlayerID, by event.Actor) (Link, error) {
	return b.addLink(ctx, player, ByStaffLink, func(_ *access, link *code) error {
		link.Grant.By = by
		return nil
	})
}

// NewProviderLink makes the link for a player whom a provider has vouched for. A player whom the provider
// has just brought in was given no token from joining.
func (b *Book) NewProviderLink(ctx context.Context, player games.PlayerID, issuer string, isNew bool) (Link, error) {
	return b.addLink(ctx, player, ByProvider, func(a *access, link *code) error {
		a.JoinEnded = a.JoinEnded || isNew
		if a.Tie.Issuer == issuer {
			link.Grant = a.Tie.Grant
		}
		return nil
	})
}

// HasRecoveryCode reports whether a player has a recovery code.
func (b *Book) HasRecoveryCode(player games.PlayerID) bool {
	return b.accessOf(player).Recovery.Hash != ""
}

// NewRecoveryCode makes a code that signs in any number of times. It replaces every earlier code that the sign-in may end.
func (b *Book) NewRecoveryCode(ctx context.Context, player games.PlayerID, session string) (string, error) {
	text, made := b.newCode(ByRecoveryCode)
	return text, b.edit(ctx, player, func(a *access) error {
		maker, err := a.signIn(session)
		made.Maker, made.Grant = maker.ID, maker.Grant
		if b.protected(*a, a.Recovery, maker) {
			a.Spare = made
		} else {
			a.Recovery, a.Spare = made, code{}
		}
		return err
	})
}

// Attempt is a request to sign in.
type Attempt struct {
	Code string
	// Key is the request's idempotency key, if it has one.
	Key string
}

// CodeID is the same for every spelling of the attempt's code.
func (t Attempt) CodeID() string { return string(hashOf(t.Code)) }

func (t Attempt) retryHash() codeHash {
	if t.Key == "" {
		return ""
	}
	sum := sha256.Sum256([]byte(t.CodeID() + t.Key))
	return codeHash(hex.EncodeToString(sum[:]))
}

// match is what an attempt has found: a code that is good, or the sign-in that the same request began before.
type match struct {
	player  games.PlayerID
	code    code
	earlier signIn
}

// find returns what an attempt matches. Whoever gives a link could keep it, so an unused one ends when its giver is revoked.
func (b *Book) find(t Attempt) (match, error) {
	found, err := b.lookUp(t)
	if link := found.code; link.Gives == ByStaffLink && b.revoked(b.StaffName(link.Grant.By), link.Made.Time()) {
		return match{}, ErrWrongCode
	}
	return found, err
}

func (b *Book) lookUp(t Attempt) (match, error) {
	b.mu.RLock()
	defer b.mu.RUnlock()
	hash, retry := hashOf(t.Code), t.retryHash()
	for _, s := range b.access[b.byCode[retry]].SignIns {
		if s.Retry == retry && b.within(RetryWindow, s.At) {
			return match{player: b.byCode[retry], earlier: s}, nil
		}
	}
	codes := b.access[b.byCode[hash]].codes()
	at := slices.IndexFunc(codes, func(c code) bool { return c.Hash == hash && !b.expired(c) })
	if at < 0 {
		return match{}, ErrWrongCode
	}
	return match{player: b.byCode[hash], code: codes[at]}, nil
}

// Owner returns the player whom an attempt would sign in, and leaves its code unused.
func (b *Book) Owner(t Attempt) (games.PlayerID, error) {
	found, err := b.find(t)
	return found.player, err
}

// Session is what a player's token is made of.
type Session struct {
	Player games.PlayerID
	ID     string
	Began  time.Time
}

// Redeem begins a sign-in with a code, and uses the code up if it is a link's. A retry gets the same session again.
func (b *Book) Redeem(ctx context.Context, t Attempt) (session Session, err error) {
	err = b.change(ctx, func() ([]Record, error) {
		found, err := b.find(t)
		if err != nil || found.earlier.ID != "" {
			session = Session{found.player, found.earlier.ID, found.earlier.At.Time()}
			return nil, err
		}
		used := found.code
		begun := signIn{ID: NewSession(), At: event.TimeOf(b.now()), How: cmp.Or(used.Gives, Unrecorded), Grant: used.Grant, Retry: t.retryHash()}
		session = Session{found.player, begun.ID, begun.At.Time()}
		return b.edited(found.player, func(a *access) error {
			if used.Gives == ByStaffLink {
				begun.Grant = b.newGrant(found.player, a, used.Grant.By)
			}
			if used.Expires.IsZero() {
				begun.How, begun.Code = ByRecoveryCode, used.Hash
			} else {
				a.end(string(used.Hash))
			}
			a.Links = slices.DeleteFunc(a.Links, code.isInvitation)
			a.SignIns = append(a.SignIns, begun)
			return nil
		})
	})
	return session, err
}
