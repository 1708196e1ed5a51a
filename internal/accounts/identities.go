package accounts

import (
	"context"
	"slices"

	"github.com/baize/baize/games"
)

// Identity is who a player is somewhere else: at an OIDC provider, or with no Issuer, to the club.
type Identity struct {
	Issuer  string `json:"issuer,omitzero" doc:"The sign-in provider. Left out of a club's own id."`
	Subject string `json:"subject"`
}

type identities []Identity

func (b *Book) applyIdentities(player games.PlayerID, before, after identities) {
	for _, identity := range before {
		if b.byIdentity[identity] == player {
			delete(b.byIdentity, identity)
		}
	}
	for _, identity := range after {
		b.byIdentity[identity] = player
	}
}

// Identities lists who a player is elsewhere.
func (b *Book) Identities(player games.PlayerID) []Identity {
	return decode[identities](b.value(identityKey + string(player)))
}

// OutsideID gives the club's own id of a player, if they have one.
func (b *Book) OutsideID(player games.PlayerID) string {
	for _, identity := range b.Identities(player) {
		if identity.Issuer == "" {
			return identity.Subject
		}
	}
	return ""
}

// Holder gives the player who has an identity, if any.
func (b *Book) Holder(identity Identity) games.PlayerID {
	b.mu.RLock()
	defer b.mu.RUnlock()
	return b.byIdentity[identity]
}

// Claim gives the player who has an identity. If nobody does, it goes to the first candidate who has
// none from its issuer, and the last should be a new id.
func (b *Book) Claim(ctx context.Context, identity Identity, candidates ...games.PlayerID) (holder games.PlayerID, err error) {
	err = b.change(ctx, func() ([]Entry, error) {
		holder = b.byIdentity[identity]
		if holder != "" && !b.access[holder].Deleted {
			return nil, nil
		}
		for _, holder = range candidates {
			held := b.Identities(holder)
			if holder != "" && !b.access[holder].Deleted && !slices.ContainsFunc(held, func(i Identity) bool { return i.Issuer == identity.Issuer }) {
				return []Entry{encode(identityKey+string(holder), identities(append(held, identity)))}, nil
			}
		}
		return nil, ErrDeleted
	})
	return holder, err
}
