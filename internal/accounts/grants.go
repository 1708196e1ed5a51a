package accounts

import (
	"slices"
	"time"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
)

// Whoever gives a staff link can also use it, and the house cannot tell them from the member. So the rules
// in this file favour the earlier claim to an account, and give the member a week to notice a later one.

const probation = 7 * 24 * time.Hour

// newGrant numbers a staff link that is being used. SharedAt keeps a second link from finding the account
// unshared because the first was used to sign the member out.
func (b *Book) newGrant(player games.PlayerID, a *access, by event.Actor) grant {
	a.StaffLinks++
	made := grant{By: by, No: a.StaffLinks, At: event.TimeOf(b.now())}
	if b.hasOtherWayIn(player, *a, made) {
		a.SharedAt = made.At
	}
	made.Shared = b.within(probation, a.SharedAt)
	return made
}

// hasOtherWayIn reports whether an account has a sign-in, a recovery code or a provider that does not come of a grant.
func (b *Book) hasOtherWayIn(player games.PlayerID, a access, own grant) bool {
	return slices.ContainsFunc(b.allSignIns(player, a), func(s signIn) bool { return s.Grant.No != own.No }) ||
		slices.ContainsFunc(a.codes(), func(c code) bool { return c.Expires.IsZero() && c.Grant.No != own.No }) ||
		slices.ContainsFunc(b.Identities(player), func(i Identity) bool {
			return i.Issuer != "" && (i.Issuer != a.Tie.Issuer || a.Tie.Grant.No != own.No)
		})
}

// protected reports whether a code is the member's own and the caller came by a later staff link. A code that itself
// came of a link into a shared account may not be the member's, so it is protected only for the caller's first week.
func (b *Book) protected(a access, c code, caller signIn) bool {
	return c.Hash != "" && c.Hash == a.Recovery.Hash && c.Grant.No < caller.Grant.No && (!c.Grant.Shared || b.within(probation, caller.Grant.At))
}

func (a access) tieIsLater(caller signIn) bool { return caller.Grant.No < a.Tie.Grant.No }

// LaterTie names who gave the staff link behind the tie to a provider, if signing out everywhere would end that tie.
func (b *Book) LaterTie(player games.PlayerID, session string) string {
	a := b.accessOf(player)
	if caller, err := a.signIn(session); err != nil || !a.tieIsLater(caller) {
		return ""
	}
	return b.StaffName(a.Tie.Grant.By)
}

// CheckMayDelete refuses a sign-in whose staff link is under a week old, if the account has or had another way in.
func (b *Book) CheckMayDelete(player games.PlayerID, session string) error {
	a := b.accessOf(player)
	caller, err := a.signIn(session)
	if err != nil || !b.within(probation, caller.Grant.At) || !caller.Grant.Shared && !b.hasOtherWayIn(player, a, caller.Grant) {
		return err
	}
	return games.Forbidden.Refuse("sign_in_too_new",
		"This sign-in came of a link from staff, and the account has had another way in. It can delete the account from %s, when it is a week old. An older sign-in may do so sooner.",
		caller.Grant.At.Time().Add(probation).UTC().Format("2 January 2006 at 15:04 UTC"))
}
