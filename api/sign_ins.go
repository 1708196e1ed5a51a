package api

import (
	"cmp"

	"github.com/baize/baize/internal/accounts"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/projections"
)

// SignInList is a page of a player's sign-ins.
type SignInList struct {
	web.List[accounts.SignIn]
	RecoveryCodes   []accounts.RecoveryCode `json:"recovery_codes" doc:"The member's own, and any that a later sign-in by a staff link made beside it."`
	ProviderGivenBy string                  `json:"provider_given_by,omitzero" doc:"Set if the account was tied to its provider through a later staff link than the caller's: who gave it. Signing out everywhere ends that tie."`
}

type signInPath struct {
	ID string `path:"id"`
}

func (s server) mountSignIns() {
	web.Handle(s.Site, playersTag.Get(web.Players, "/me/sign-ins", "list-sign-ins", "Your sign-ins, the newest first"), s.signIns)
	web.HandleDone(s.Site, playersTag.Delete(web.Players, "/me/sign-ins/{id}", "end-sign-in",
		"End one sign-in, with the links and the recovery code that it made"), s.endSignIn)
}

func (s server) signIns(c *web.Call, p *web.Page) (list SignInList, err error) {
	wallet, err := s.wallet(c, c.Player)
	if err != nil {
		return list, err
	}
	list.RecoveryCodes = s.Accounts.RecoveryCodes(c.Player, c.Session)
	list.ProviderGivenBy = s.Accounts.LaterTie(c.Player, c.Session)
	list.List = web.Slice(*p, s.signInsOf(wallet, c.Session))
	return list, nil
}

func (s server) signInsOf(wallet projections.Wallet, session string) []accounts.SignIn {
	all := s.Accounts.SignIns(wallet.Player, session)
	for i := range all {
		if all[i].How == accounts.ByJoining {
			_ = all[i].At.UnmarshalText([]byte(wallet.JoinedAt)) // the projector wrote it from an event's time
		}
	}
	return all
}

// endSignIn has no rate limit, for the same reason as signOut.
func (s server) endSignIn(c *web.Call, p *signInPath, _ web.None) error {
	err := s.Accounts.EndSignIn(c, c.Player, c.Session, p.ID)
	if err == nil && p.ID == cmp.Or(c.Session, string(accounts.ByJoining)) {
		s.ForgetPlayer(c)
	}
	return err
}
