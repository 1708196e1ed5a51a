package accounts

import (
	"context"
	"slices"
	"time"

	"github.com/samber/lo"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
)

// InvitationLifetime is how long an invitation may wait to be used. That is long enough for the post.
const InvitationLifetime = 14 * 24 * time.Hour

// Arrival says whether a player has been in their account.
type Arrival struct {
	// CameIn is false only for a member whom staff made, and who has never signed in.
	CameIn bool
	// InvitedUntil is when their latest unused link runs out, or ran out.
	InvitedUntil time.Time
}

// Arrival returns what the accounts know of a player's coming in.
func (b *Book) Arrival(player games.PlayerID) Arrival {
	a := b.accessOf(player)
	return Arrival{
		CameIn:       a.StaffLinks > 0 || len(a.SignIns) > 0 || a.JoinEnded || b.OutsideID(player) == "",
		InvitedUntil: lo.LastOrEmpty(a.Links).Expires,
	}
}

// SignedInAt is when a player's latest sign-in began, or 0.
func (b *Book) SignedInAt(player games.PlayerID) event.Time {
	return lo.LastOrEmpty(b.accessOf(player).SignIns).At
}

// Members lists the players who have the club's own id.
func (b *Book) Members() (members []games.PlayerID) {
	b.mu.RLock()
	defer b.mu.RUnlock()
	for identity, player := range b.byIdentity {
		if identity.Issuer == "" {
			members = append(members, player)
		}
	}
	return members
}

// changeEach is change for many players, with one write for all who share a shard. Other changes can come between those writes.
func (b *Book) changeEach(ctx context.Context, players []games.PlayerID, decide func(index int) ([]Record, error)) error {
	for _, sharing := range lo.PartitionBy(lo.Range(len(players)), func(i int) int { return shardOf(string(players[i])) }) {
		err := b.change(ctx, func() (all []Record, err error) {
			for _, i := range sharing {
				records, err := decide(i)
				if err != nil {
					return nil, err
				}
				all = append(all, records...)
			}
			return all, nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// Newcomer is a row of a club's list.
type Newcomer struct{ OutsideID, Name string }

// Enrol returns the player of each row. It gives a fresh id and the name to each outside id that nobody has yet, and changes nobody else.
func (b *Book) Enrol(ctx context.Context, rows []Newcomer, fresh func() games.PlayerID) ([]games.PlayerID, error) {
	players := lo.Times(len(rows), func(int) games.PlayerID { return fresh() })
	return players, b.changeEach(ctx, slices.Clone(players), func(i int) ([]Record, error) {
		identity := Identity{Subject: rows[i].OutsideID}
		if holder := b.byIdentity[identity]; holder != "" && !b.access[holder].Deleted {
			players[i] = holder
			return nil, nil
		}
		return []Record{encode(identityKey+string(players[i]), identities{identity}), {string(players[i]), rows[i].Name}}, nil
	})
}

// Invite makes an invitation for each of some players. One who has come in or is deleted gets the zero Link.
// Earlier invitations stay good, so that one in the post is not spoilt by the next. They all end when the member comes in.
func (b *Book) Invite(ctx context.Context, players []games.PlayerID, by event.Actor) ([]Link, error) {
	links := make([]Link, len(players))
	return links, b.changeEach(ctx, players, func(i int) ([]Record, error) {
		if b.Arrival(players[i]).CameIn {
			return nil, nil
		}
		text, link := b.newCode(ByStaffLink)
		link.Expires, link.Grant.By = link.Made.Time().Add(InvitationLifetime).UTC(), by
		links[i] = Link{text, link.Expires}
		return b.edited(players[i], func(a *access) error {
			a.Links = append(a.Links, link)
			return nil
		})
	})
}

func (c code) isInvitation() bool { return c.Expires.Sub(c.Made.Time()) == InvitationLifetime }
