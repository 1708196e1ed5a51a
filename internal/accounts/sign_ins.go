package accounts

import (
	"cmp"
	"context"
	"crypto/rand"
	"slices"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
)

// Method is how a sign-in began.
type Method string

// These are the methods of signing in.
const (
	ByJoining      Method = "joined"
	ByDeviceLink   Method = "link"
	ByStaffLink    Method = "staff_link"
	ByRecoveryCode Method = "recovery_code"
	ByProvider     Method = "provider"
	// Unrecorded is for sign-ins and links that an earlier release stored.
	Unrecorded Method = "unknown"
)

// joinID is the id of the sign-in that joining begins. Its token has no session.
const joinID = string(ByJoining)

// These are the reasons for which a sign-in cannot be used or ended.
var (
	ErrSignedOut = games.Unidentified.Refuse("unauthorized", "Not signed in: that sign-in has ended. Use a link from another device, or your recovery code.")
	ErrNoSignIn  = games.NotFound.Refuse("sign_in_not_found", "You have no such sign-in. It may have ended already.")
)

// NewSession makes a random session id, which distinguishes one sign-in's token from another's.
func NewSession() string { return rand.Text()[:12] }

// signIn finds the sign-in of a token's session. An edit calls it again, since the sign-in may have ended while the request waited.
func (a access) signIn(session string) (signIn, error) {
	if session == "" && !a.JoinEnded {
		return signIn{ID: joinID, How: ByJoining}, nil
	}
	at := slices.IndexFunc(a.SignIns, func(s signIn) bool { return s.ID == session })
	if at < 0 {
		return signIn{}, ErrSignedOut
	}
	return a.SignIns[at], nil
}

// SignedIn reports whether a player's session is still valid. The token from joining has the empty session.
func (b *Book) SignedIn(player games.PlayerID, session string) bool {
	_, err := b.accessOf(player).signIn(session)
	return err == nil
}

// allSignIns lists the oldest first. A member whom staff made was given no token from joining.
func (b *Book) allSignIns(player games.PlayerID, a access) []signIn {
	joined, err := a.signIn("")
	if err != nil || b.OutsideID(player) != "" {
		return a.SignIns
	}
	return append([]signIn{joined}, a.SignIns...)
}

// SignIn is a sign-in as its player sees it.
type SignIn struct {
	ID      string     `json:"id"`
	At      event.Time `json:"at,omitzero" format:"date-time" doc:"When it began. Left out where how is unknown."`
	How     Method     `json:"how" enum:"joined,link,staff_link,recovery_code,provider,unknown" doc:"A link is one from another of the player's devices. Older releases did not record how."`
	GivenBy string     `json:"given_by,omitzero" doc:"The member of staff whose link began it, or began the sign-in that made its code."`
	Current bool       `json:"current" doc:"It is the caller's."`
	// MadeRecoveryCode lets a page say what ending the sign-in does.
	MadeRecoveryCode bool `json:"made_recovery_code,omitzero" doc:"It made a recovery code that is still good."`
}

// SignIns lists a player's sign-ins as one of those sign-ins sees them, the newest first. The caller knows when the player joined.
func (b *Book) SignIns(player games.PlayerID, session string) (list []SignIn) {
	a := b.accessOf(player)
	for _, s := range slices.Backward(b.allSignIns(player, a)) {
		list = append(list, SignIn{
			ID: s.ID, At: s.At, How: cmp.Or(s.How, Unrecorded), GivenBy: b.StaffName(s.Grant.By), Current: s.ID == cmp.Or(session, joinID),
			MadeRecoveryCode: s.ID == a.Recovery.Maker || s.ID == a.Spare.Maker,
		})
	}
	return list
}

// RecoveryCode describes a recovery code to one of its player's sign-ins.
type RecoveryCode struct {
	MadeAt    event.Time `json:"made_at,omitzero" format:"date-time" doc:"Older releases did not record it."`
	GivenBy   string     `json:"given_by,omitzero" doc:"That of the sign-in that made it."`
	Protected bool       `json:"protected" doc:"It is the member's own, which the caller's sign-in can neither replace nor end."`
	Stays     bool       `json:"stays" doc:"It stays good when the caller signs out everywhere."`
}

// RecoveryCodes describes a player's recovery codes to one of their sign-ins.
func (b *Book) RecoveryCodes(player games.PlayerID, session string) (list []RecoveryCode) {
	a := b.accessOf(player)
	caller, _ := a.signIn(session) // one that has just ended is told what any sign-in would be
	for _, c := range a.codes() {
		if c.Expires.IsZero() {
			list = append(list, RecoveryCode{c.Made, b.StaffName(c.Grant.By), b.protected(a, c, caller), b.stays(a, c, caller)})
		}
	}
	return list
}

// stays reports whether a code outlasts the caller's ending of other sign-ins. No link does. A recovery code does
// if the caller made it or began with it, if it is protected from the caller, or if its maker was not recorded.
func (b *Book) stays(a access, c code, caller signIn) bool {
	return c.Expires.IsZero() && (c.Maker == caller.ID || c.Hash == caller.Code || c.Maker == "" || b.protected(a, c, caller))
}

// SignOut ends the caller's sign-in. The codes that it made stay good.
func (b *Book) SignOut(ctx context.Context, player games.PlayerID, session string) error {
	return b.edit(ctx, player, func(a *access) error {
		a.end(cmp.Or(session, joinID))
		return nil
	})
}

// EndSignIn ends one of the caller's sign-ins by its id, with the links and recovery codes that it made.
func (b *Book) EndSignIn(ctx context.Context, player games.PlayerID, session, id string) error {
	return b.edit(ctx, player, func(a *access) error {
		caller, err := a.signIn(session)
		if err != nil {
			return err
		}
		if !slices.ContainsFunc(b.allSignIns(player, *a), func(s signIn) bool { return s.ID == id }) {
			return ErrNoSignIn
		}
		b.endCodes(a, caller, func(c code) bool { return c.Maker == id })
		a.end(id)
		return nil
	})
}

// SignOutEverywhere ends all of a player's sign-ins and links, and the recovery codes that the other sign-ins made.
// It also ends a tie to a provider that came of a later staff link than the caller did.
func (b *Book) SignOutEverywhere(ctx context.Context, player games.PlayerID, session string) error {
	return b.edit(ctx, player, func(a *access) error {
		caller, err := a.signIn(session)
		if a.tieIsLater(caller) {
			a.Tie = tie{}
		}
		b.endCodes(a, caller, func(code) bool { return true })
		a.JoinEnded, a.SignIns = true, nil
		return err
	})
}

func (b *Book) endCodes(a *access, caller signIn, chosen func(code) bool) {
	ending := slices.DeleteFunc(a.codes(), func(c code) bool { return !chosen(c) || b.stays(*a, c, caller) })
	for _, c := range ending {
		a.end(string(c.Hash))
	}
}
