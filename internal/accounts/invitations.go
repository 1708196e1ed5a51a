package accounts

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/samber/lo"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
)

// InvitationLifetime is how long an invitation may wait to be used. That is long enough for the post.
const InvitationLifetime = 14 * 24 * time.Hour

// MaxInvitations is how many of a member's invitations may be good at once. None is ever ended to make room, since it may be in the post.
const MaxInvitations = 50

// Arrival says whether a player has been in their account.
type Arrival struct {
	// CameIn is false only for a member whom staff made, and who has never signed in.
	CameIn bool
	// InvitedUntil is when the last of their unused links runs out, or ran out.
	InvitedUntil time.Time
}

// Arrival returns what the accounts know of a player's coming in.
func (b *Book) Arrival(player games.PlayerID) Arrival {
	a := b.accessOf(player)
	return Arrival{
		CameIn:       a.StaffLinks > 0 || len(a.SignIns) > 0 || a.JoinEnded || b.OutsideID(player) == "",
		InvitedUntil: lo.LatestBy(a.Links, func(link code) time.Time { return link.Expires }).Expires,
	}
}

// SignedInAt is when a player's latest sign-in began, or 0.
func (b *Book) SignedInAt(player games.PlayerID) event.Time {
	return lo.LastOrEmpty(b.accessOf(player).SignIns).At
}

// ClubMembers lists the members who have the club's own id, and not only a provider's.
func (b *Book) ClubMembers() (members []games.PlayerID) {
	b.mu.RLock()
	defer b.mu.RUnlock()
	for identity, player := range b.byIdentity {
		if identity.Issuer == "" {
			members = append(members, player)
		}
	}
	return lo.Uniq(members)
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

// Newcomer is a person on a club's list.
type Newcomer struct {
	// Player is set if they are a member already. Anyone else has at least one outside id.
	Player     games.PlayerID
	OutsideIDs []string
	// StandInName is what they are called until a list gives their Name.
	Name, StandInName string
}

// Enrol returns the player of each person, with a fresh id for each who is new. A member keeps their name and their earlier outside ids.
func (b *Book) Enrol(ctx context.Context, people []Newcomer, fresh func() games.PlayerID) ([]games.PlayerID, error) {
	players := lo.Map(people, func(person Newcomer, _ int) games.PlayerID { return cmp.Or(person.Player, fresh()) })
	return players, b.changeEach(ctx, slices.Clone(players), func(i int) ([]Record, error) {
		var listed []Identity
		for _, id := range people[i].OutsideIDs {
			identity := Identity{Subject: id}
			switch holder := b.byIdentity[identity]; {
			case holder == "" || holder == players[i] || b.access[holder].Deleted:
				listed = append(listed, identity)
			case people[i].Player == "": // the same list was sent twice at once
				players[i] = holder
				return nil, nil
			}
		}
		if b.access[players[i]].Deleted {
			return nil, ErrDeleted
		}
		held := identities(lo.Union(listed, b.Identities(players[i])))
		return append([]Record{encode(identityKey+string(players[i]), held)}, b.listedName(players[i], people[i])...), nil
	})
}

// listedName returns the records that name a player who has no name of their own, and that note what the list calls them.
// The note of a name from the club's bot is kept, since SetClubName goes by it.
func (b *Book) listedName(player games.PlayerID, person Newcomer) (records []Record) {
	name, noted, now := person.Name, b.ClubNameHash(player), b.values[string(player)]
	if name == "" && !b.passesForStaff(person.StandInName) {
		name = person.StandInName
	}
	if noted == "" && (now == "" || now == person.StandInName) && !b.marks[player].NameLocked {
		records = append(records, Record{string(player), name})
	}
	if person.Name != "" && (noted == "" || strings.HasPrefix(noted, fromList)) {
		records = append(records, Record{clubNameKey + string(player), hashOfListedName(person.Name)})
	}
	return records
}

// Invite makes an invitation for each of some players. One who has come in, is deleted or has MaxInvitations gets the zero Link.
// Earlier invitations stay good, so that one in the post is not spoilt by the next. They all end when the member comes in.
func (b *Book) Invite(ctx context.Context, players []games.PlayerID, by event.Actor) ([]Link, error) {
	links := make([]Link, len(players))
	return links, b.changeEach(ctx, players, func(i int) ([]Record, error) {
		good := lo.CountBy(b.access[players[i]].Links, func(link code) bool { return link.isInvitation() && !b.expired(link) })
		if b.Arrival(players[i]).CameIn || good >= MaxInvitations {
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
