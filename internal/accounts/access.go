package accounts

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"slices"
	"strings"
	"time"

	"github.com/baize/baize/games"
)

const (
	// LinkLifetime is how long a link may wait to be used.
	LinkLifetime = 10 * time.Minute
	// Past these, a player's oldest goes.
	maxLinks    = 10
	maxSessions = 50
)

// Why a code or a player will not do.
var (
	ErrWrongCode = games.Unidentified.Refuse("wrong_code", "That code is wrong, or no longer good. A link works once, within 10 minutes, and a recovery code until it is replaced.")
	ErrDeleted   = games.Refuse("player_deleted", "This player has deleted their account.")
)

// access is the ways into a wallet. A player who has only the token that they joined with needs none.
type access struct {
	// JoinEnded ends the token from joining, which has no session.
	JoinEnded bool     `json:"join_ended,omitzero"`
	Sessions  []string `json:"sessions,omitzero"`
	Recovery  codeHash `json:"recovery,omitzero"`
	Links     []link   `json:"links,omitzero"`
	Deleted   bool     `json:"deleted,omitzero"`
}

type link struct {
	Code    codeHash  `json:"code"`
	Expires time.Time `json:"expires"`
}

// codeHash is all that is kept of a code. A code has 100 random bits, so a quick hash will do.
type codeHash string

func newCode() string {
	text := rand.Text()
	return text[:5] + "-" + text[5:10] + "-" + text[10:15] + "-" + text[15:20]
}

// A code has no 0, 1 or 8, so those are the letters that they look like.
var asTyped = strings.NewReplacer("-", "", "–", "", "0", "O", "1", "I", "8", "B")

func hashOf(code string) codeHash {
	sum := sha256.Sum256([]byte(asTyped.Replace(strings.ToUpper(strings.Join(strings.Fields(code), "")))))
	return codeHash(hex.EncodeToString(sum[:]))
}

func (h codeHash) equals(other codeHash) bool {
	return subtle.ConstantTimeCompare([]byte(h), []byte(other)) == 1
}

func (a access) codes() (all []codeHash) {
	if a.Recovery != "" {
		all = append(all, a.Recovery)
	}
	for _, l := range a.Links {
		all = append(all, l.Code)
	}
	return all
}

func (b *Book) applyAccess(player games.PlayerID, after access) {
	for _, code := range b.access[player].codes() {
		delete(b.byCode, code)
	}
	if after.Deleted && !b.access[player].Deleted {
		b.deletions.Add(1)
	}
	b.access[player] = after
	for _, code := range after.codes() {
		b.byCode[code] = player
	}
}

func (b *Book) accessOf(player games.PlayerID) access {
	b.mu.RLock()
	defer b.mu.RUnlock()
	return b.access[player]
}

// edited gives the entry for a player's access after an edit, without the links that have run out.
func (b *Book) edited(player games.PlayerID, edit func(*access)) ([]Entry, error) {
	a := b.access[player]
	if a.Deleted {
		return nil, ErrDeleted
	}
	a.Sessions = slices.Clone(a.Sessions)
	a.Links = slices.DeleteFunc(slices.Clone(a.Links), func(l link) bool { return !b.now().Before(l.Expires) })
	edit(&a)
	a.Sessions, a.Links = a.Sessions[max(len(a.Sessions)-maxSessions, 0):], a.Links[max(len(a.Links)-maxLinks, 0):]
	return []Entry{encode(accessKey+string(player), a)}, nil
}

func (b *Book) edit(ctx context.Context, player games.PlayerID, edit func(*access)) error {
	return b.change(ctx, func() ([]Entry, error) { return b.edited(player, edit) })
}

// SignedIn reports whether a player's token of a session, or of none, is still good.
func (b *Book) SignedIn(player games.PlayerID, session string) bool {
	a := b.accessOf(player)
	return session == "" && !a.JoinEnded || slices.Contains(a.Sessions, session)
}

// IsDeleted reports whether a player has deleted their account.
func (b *Book) IsDeleted(player games.PlayerID) bool { return b.accessOf(player).Deleted }

// Deletions counts the accounts that have been deleted.
func (b *Book) Deletions() int64 { return b.deletions.Load() }

// HasRecoveryCode reports whether a player has made one.
func (b *Book) HasRecoveryCode(player games.PlayerID) bool { return b.accessOf(player).Recovery != "" }

// NewLink makes a code that signs in one device.
func (b *Book) NewLink(ctx context.Context, player games.PlayerID) (code string, expires time.Time, err error) {
	code, expires = newCode(), b.now().Add(LinkLifetime).UTC().Truncate(time.Millisecond)
	return code, expires, b.edit(ctx, player, func(a *access) { a.Links = append(a.Links, link{hashOf(code), expires}) })
}

// NewRecoveryCode makes a code that signs in any number of times, in the place of the last.
func (b *Book) NewRecoveryCode(ctx context.Context, player games.PlayerID) (string, error) {
	code := newCode()
	return code, b.edit(ctx, player, func(a *access) { a.Recovery = hashOf(code) })
}

// Owner gives the player whom a code would sign in, and leaves it unused. What the map's timing may
// tell is of the hash, which leads back to no code.
func (b *Book) Owner(code string) (games.PlayerID, error) {
	hash := hashOf(code)
	b.mu.RLock()
	defer b.mu.RUnlock()
	player := b.byCode[hash]
	a := b.access[player]
	if a.Recovery.equals(hash) || slices.ContainsFunc(a.Links, func(l link) bool { return l.Code.equals(hash) && b.now().Before(l.Expires) }) {
		return player, nil
	}
	return "", ErrWrongCode
}

// Redeem begins a session with a code, and uses up a link's.
func (b *Book) Redeem(ctx context.Context, code string) (player games.PlayerID, session string, err error) {
	session = NewSession()
	err = b.change(ctx, func() ([]Entry, error) {
		if player, err = b.Owner(code); err != nil {
			return nil, err
		}
		return b.edited(player, func(a *access) {
			a.Links = slices.DeleteFunc(a.Links, func(l link) bool { return l.Code == hashOf(code) })
			a.Sessions = append(a.Sessions, session)
		})
	})
	return player, session, err
}

// NewSession makes what tells one sign-in's token from another's.
func NewSession() string { return rand.Text()[:12] }

// SignOut ends one of a player's tokens.
func (b *Book) SignOut(ctx context.Context, player games.PlayerID, session string) error {
	return b.edit(ctx, player, func(a *access) {
		a.JoinEnded = a.JoinEnded || session == ""
		a.Sessions = slices.DeleteFunc(a.Sessions, func(other string) bool { return other == session })
	})
}

// SignOutEverywhere ends all of a player's tokens and links. Their recovery code stays good.
func (b *Book) SignOutEverywhere(ctx context.Context, player games.PlayerID) error {
	return b.edit(ctx, player, func(a *access) { *a = access{JoinEnded: true, Recovery: a.Recovery} })
}

// Delete ends every way into a wallet, and erases all that is personal. The first entry is what
// makes Activate finish the rest after a crash.
func (b *Book) Delete(ctx context.Context, player games.PlayerID) error {
	ended := encode(accessKey+string(player), access{JoinEnded: true, Deleted: true})
	return b.change(ctx, func() ([]Entry, error) { return append([]Entry{ended}, erasure(player)...), nil })
}

func erasure(player games.PlayerID) []Entry {
	return []Entry{{Key: string(player)}, {Key: identityKey + string(player)}, {Key: clubNameKey + string(player)}}
}
