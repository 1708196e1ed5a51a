package accounts

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/samber/lo"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
)

// Past these limits, a player's oldest link or sign-in ends. Invitations are not counted.
const (
	maxLinks   = 10
	maxSignIns = 50
)

// ErrDeleted refuses a change to a deleted account.
var ErrDeleted = games.Refuse("player_deleted", "This player has deleted their account.")

// access is the stored record of the ways into a wallet. A player who has only the token that they
// joined with needs none. Every change but a deletion goes through Book.edited.
type access struct {
	// JoinEnded ends the token from joining, which has no session.
	JoinEnded bool     `json:"join_ended,omitzero"`
	SignIns   []signIn `json:"sessions,omitzero"`
	// Recovery is the member's own recovery code. Spare was made by a sign-in that may not replace Recovery.
	Recovery code   `json:"recovery,omitzero"`
	Spare    code   `json:"spare,omitzero"`
	Links    []code `json:"links,omitzero"`
	// Tie is set when a sign-in with a staff link behind it has tied the account to a provider.
	Tie tie `json:"tie,omitzero"`
	// StaffLinks counts the staff links that have been used.
	StaffLinks int `json:"staff_links,omitzero"`
	// SharedAt is when a staff link last entered the account while it had another way in.
	SharedAt event.Time `json:"shared_at,omitzero"`
	Deleted  bool       `json:"deleted,omitzero"`
}

// grant is the staff link behind a sign-in. Links, codes and ties inherit the grant of the sign-in that
// makes them and pass it on, so signing in again does not shed it. The zero grant means no staff link.
type grant struct {
	By event.Actor `json:"by"`
	// No is the value of access.StaffLinks once the link was used, so a lower number is an earlier claim to the account.
	No int        `json:"no,omitzero"`
	At event.Time `json:"at,omitzero"`
	// Shared says that the account had another way in when the link was used, or in the week before.
	Shared bool `json:"shared,omitzero"`
}

// signIn is one token's session.
type signIn struct {
	ID    string     `json:"id"`
	At    event.Time `json:"at,omitzero"`
	How   Method     `json:"how,omitzero"`
	Grant grant      `json:"grant,omitzero"`
	// Code is the recovery code that the sign-in began with.
	Code codeHash `json:"code,omitzero"`
	// Retry is the hash of the code and the idempotency key of the request that began the sign-in.
	Retry codeHash `json:"retry,omitzero"`
}

// code is a link's code or a recovery code.
type code struct {
	Hash codeHash   `json:"code"`
	Made event.Time `json:"made,omitzero"`
	// Expires is set only in a link.
	Expires time.Time `json:"expires,omitzero"`
	// Maker is the id of the sign-in that made the code, if one did and that was recorded.
	Maker string `json:"maker,omitzero"`
	// Gives is the method that is shown for a sign-in which begins with the code.
	Gives Method `json:"gives,omitzero"`
	Grant grant  `json:"grant,omitzero"`
}

type tie struct {
	Issuer string `json:"issuer"`
	Grant  grant  `json:"grant"`
}

// UnmarshalJSON also reads the bare id that earlier releases stored.
func (s *signIn) UnmarshalJSON(text []byte) error {
	type fields signIn
	if text[0] == '"' {
		return json.Unmarshal(text, &s.ID)
	}
	return json.Unmarshal(text, (*fields)(s))
}

// UnmarshalJSON also reads the bare hash that earlier releases stored for a recovery code.
func (c *code) UnmarshalJSON(text []byte) error {
	type fields code
	if text[0] == '"' {
		return json.Unmarshal(text, &c.Hash)
	}
	return json.Unmarshal(text, (*fields)(c))
}

// codes lists the recovery codes and then the links.
func (a access) codes() []code {
	return slices.DeleteFunc(append([]code{a.Recovery, a.Spare}, a.Links...), func(c code) bool { return c.Hash == "" })
}

// end removes one way in, named by a sign-in's id (joinID for the token from joining) or by a code's hash.
func (a *access) end(id string) {
	a.JoinEnded = a.JoinEnded || id == joinID
	a.SignIns = slices.DeleteFunc(a.SignIns, func(s signIn) bool { return s.ID == id })
	a.Links = slices.DeleteFunc(a.Links, func(link code) bool { return link.Hash == codeHash(id) })
	if a.Spare.Hash == codeHash(id) {
		a.Spare = code{}
	}
	if a.Recovery.Hash == codeHash(id) {
		a.Recovery, a.Spare = a.Spare, code{}
	}
}

// hashes lists every hash by which Book.byCode finds the account.
func (a access) hashes() (all []codeHash) {
	for _, c := range a.codes() {
		all = append(all, c.Hash)
	}
	for _, s := range a.SignIns {
		if s.Retry != "" {
			all = append(all, s.Retry)
		}
	}
	return all
}

func (b *Book) applyAccess(player games.PlayerID, after access) {
	for _, hash := range b.access[player].hashes() {
		delete(b.byCode, hash)
	}
	if after.Deleted && !b.access[player].Deleted {
		b.deletions.Add(1)
	}
	b.access[player] = after
	for _, hash := range after.hashes() {
		b.byCode[hash] = player
	}
}

func (b *Book) accessOf(player games.PlayerID) access {
	b.mu.RLock()
	defer b.mu.RUnlock()
	return b.access[player]
}

// edited returns the records that store an edit of a player's access. It drops the links and retries that
// have run out, and what is past the limits. A Tie that the edit removes takes its identity with it.
func (b *Book) edited(player games.PlayerID, edit func(*access) error) (records []Record, err error) {
	before := b.access[player]
	if before.Deleted {
		return nil, ErrDeleted
	}
	a := before
	a.SignIns = slices.Clone(a.SignIns)
	for i, s := range a.SignIns {
		if !b.within(RetryWindow, s.At) {
			a.SignIns[i].Retry = ""
		}
	}
	a.Links = slices.DeleteFunc(slices.Clone(a.Links), b.expired)
	if err := edit(&a); err != nil {
		return nil, err
	}
	a.SignIns = a.SignIns[max(len(a.SignIns)-maxSignIns, 0):]
	if invitations, links := lo.FilterReject(a.Links, func(link code, _ int) bool { return link.isInvitation() }); len(links) > maxLinks {
		a.Links = slices.Concat(invitations, links[len(links)-maxLinks:])
	}
	if before.Tie.Issuer != "" && a.Tie.Issuer == "" {
		kept := slices.DeleteFunc(b.Identities(player), func(i Identity) bool { return i.Issuer == before.Tie.Issuer })
		records = append(records, encode(identityKey+string(player), identities(kept)))
	}
	return append(records, encode(accessKey+string(player), a)), nil
}

func (b *Book) edit(ctx context.Context, player games.PlayerID, edit func(*access) error) error {
	return b.change(ctx, func() ([]Record, error) { return b.edited(player, edit) })
}

// within reports whether less than a length of time has passed since a moment.
func (b *Book) within(length time.Duration, since event.Time) bool {
	return b.now().Before(since.Time().Add(length))
}

// IsDeleted reports whether a player has deleted their account.
func (b *Book) IsDeleted(player games.PlayerID) bool { return b.accessOf(player).Deleted }

// Deletions counts the accounts that have been deleted.
func (b *Book) Deletions() int64 { return b.deletions.Load() }

// Delete ends every way into a wallet, and erases all that is personal.
func (b *Book) Delete(ctx context.Context, player games.PlayerID) error {
	return b.change(ctx, func() ([]Record, error) { return b.deletion(player), nil })
}

// deletion puts the access record first, which makes Activate finish the rest after a crash.
func (b *Book) deletion(player games.PlayerID) []Record {
	if b.access[player].Deleted {
		return erasure(player)
	}
	return append([]Record{encode(accessKey+string(player), access{JoinEnded: true, Deleted: true})}, erasure(player)...)
}

func erasure(player games.PlayerID) []Record {
	return []Record{{Key: string(player)}, {Key: identityKey + string(player)}, {Key: clubNameKey + string(player)}, {Key: readKey + string(player)}}
}
