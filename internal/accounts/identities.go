package accounts

import (
	"context"
	"slices"

	"github.com/samber/lo"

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
	delete(b.members, player)
	for _, identity := range after {
		b.byIdentity[identity], b.members[player] = player, true
	}
}

// Identities lists who a player is elsewhere.
func (b *Book) Identities(player games.PlayerID) []Identity {
	return decode[identities](b.value(identityKey + string(player)))
}

// OutsideIDs lists the club's own ids of a player, those of the latest list first. A former address stays among them.
func (b *Book) OutsideIDs(player games.PlayerID) []string {
	return lo.FilterMap(b.Identities(player), func(i Identity, _ int) (string, bool) { return i.Subject, i.Issuer == "" })
}

// OutsideID gives the first of the club's own ids of a player, if they have any.
func (b *Book) OutsideID(player games.PlayerID) string { return lo.FirstOrEmpty(b.OutsideIDs(player)) }

// Holder gives the player who has an identity, if any.
func (b *Book) Holder(identity Identity) games.PlayerID {
	b.mu.RLock()
	defer b.mu.RUnlock()
	return b.byIdentity[identity]
}

// IsMember reports whether the club or a provider knows who a player is. Any other player is a guest.
func (b *Book) IsMember(player games.PlayerID) bool {
	b.mu.RLock()
	defer b.mu.RUnlock()
	return b.members[player]
}

// HasMembers reports whether any player is a member.
func (b *Book) HasMembers() bool {
	b.mu.RLock()
	defer b.mu.RUnlock()
	return len(b.byIdentity) > 0
}

// Claim returns the player who has an identity. If nobody does, it goes to the player of the caller's
// session, if there is one and they have none from its issuer, and otherwise to the fresh id.
func (b *Book) Claim(ctx context.Context, identity Identity, caller Session, fresh games.PlayerID) (holder games.PlayerID, err error) {
	err = b.change(ctx, func() (records []Record, err error) {
		holder = b.byIdentity[identity]
		if holder != "" && !b.access[holder].Deleted {
			return nil, nil
		}
		holder = caller.Player
		held := b.Identities(holder)
		if holder == "" || slices.ContainsFunc(held, func(i Identity) bool { return i.Issuer == identity.Issuer }) {
			holder, held = fresh, nil
		} else {
			records, err = b.edited(holder, func(a *access) error {
				tying, err := a.signIn(caller.ID)
				if tying.Grant.No != 0 {
					a.Tie = tie{identity.Issuer, tying.Grant}
				}
				return err
			})
		}
		return append(records, encode(identityKey+string(holder), identities(append(held, identity)))), err
	})
	return holder, err
}
