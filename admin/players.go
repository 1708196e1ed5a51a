package admin

import (
	"cmp"
	"strings"
	"time"

	"github.com/samber/lo"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/accounts"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/projections"
)

// Account is a player as staff see them.
type Account struct {
	ID           games.PlayerID `json:"id"`
	Name         string         `json:"name"`
	OutsideID    string         `json:"outside_id,omitzero" doc:"The club's own id of a member. An auditor is not given it."`
	JoinedAt     string         `json:"joined_at" format:"date-time"`
	Balance      games.Cents    `json:"balance"`
	Banned       bool           `json:"banned"`
	BanReason    string         `json:"ban_reason,omitzero"`
	Deleted      bool           `json:"deleted,omitzero" doc:"The player has deleted their account, and nobody can get into it."`
	LastSeen     string         `json:"last_seen,omitzero" format:"date-time" doc:"Their last move, practice aside, or their last sign-in if that is later."`
	CameIn       bool           `json:"came_in" doc:"False for a member whom staff made, until they sign in."`
	InvitedUntil time.Time      `json:"invited_until,omitzero" doc:"When the latest link of a member who has not come in runs out."`
	accounts.Marks
}

// PlayerChange is the body of PATCH /admin/players/{id}. What is left out stays as it is.
type PlayerChange struct {
	Name       *string `json:"name,omitzero" maxLength:"64" doc:"Empty resets it to the default name."`
	NameLocked *bool   `json:"name_locked,omitzero" doc:"While it is locked, only staff can change the name."`
	Bot        *bool   `json:"bot,omitzero" doc:"For admins only."`
	Reason     string  `json:"reason,omitzero" maxLength:"400" doc:"Staff and auditors read it, in the list of acts. It should name nobody."`
}

type eraseParams struct {
	ID     games.PlayerID `path:"id"`
	Reason string         `query:"reason" maxLength:"500" doc:"Staff and auditors read it, in the list of acts. It should name nobody."`
}

type ledgerParams struct {
	ID games.PlayerID `path:"id"`
	web.LedgerQuery
}

func (s server) mountPlayers() {
	web.Handle(s.Site, tag.Get(web.Staff, "/admin/players", "find-players", "Search for players"), s.search)
	web.Handle(s.Site, tag.Get(web.Staff, "/admin/players/{id}", "get-player", "One player"),
		func(c *web.Call, p *playerPath) (Account, error) { return s.account(c, p.ID) })
	web.Handle(s.Site, tag.Get(web.Staff, "/admin/players/{id}/ledger", "ledger", "Every change to a wallet, the newest first"), s.ledger)
	web.Handle(s.Site, tag.Delete(web.Admins, "/admin/players/{id}/name", "erase-name", "Erase a player's name"), s.eraseName)
	web.HandleBody(s.Site, tag.Patch(web.Organisers, "/admin/players/{id}", "change-player",
		"Reset or set a player's name, lock it, or change their mark as a bot"), s.changePlayer)
}

func (s server) account(c *web.Call, player games.PlayerID) (Account, error) {
	if err := s.Sync(c); err != nil {
		return Account{}, err
	}
	lines, err := s.Views.PlayerLines([]games.PlayerID{player})
	if len(lines) == 0 {
		return Account{}, cmp.Or(err, house.ErrNoPlayer)
	}
	return s.accountsOf(c, lines)[0], nil
}

// readsOutsideIDs is false for an auditor, who may be from outside the club. An outside id is often an e-mail address.
func readsOutsideIDs(c *web.Call) bool { return c.Role != keys.Auditor }

func (s server) accountsOf(c *web.Call, lines []projections.PlayerLine) []Account {
	return lo.Map(lines, func(l projections.PlayerLine, _ int) Account {
		presence := s.Members.PresenceOf(l)
		account := Account{
			ID: l.Player, Name: s.Accounts.Name(l.Player), JoinedAt: l.JoinedAt, Balance: l.Balance, Banned: l.Banned, BanReason: l.BanReason,
			Deleted: s.Accounts.IsDeleted(l.Player), Marks: s.Accounts.Marks(l.Player), CameIn: presence.CameIn,
		}
		if presence.LastSeen != 0 {
			account.LastSeen = presence.LastSeen.String()
		}
		if !account.CameIn {
			account.InvitedUntil = presence.InvitedUntil
		}
		if readsOutsideIDs(c) {
			account.OutsideID = s.Accounts.OutsideID(l.Player)
		}
		return account
	})
}

// describe says what the change does, for the list of acts. It leaves out the name, which must stay erasable.
func (change PlayerChange) describe() string {
	var sentences []string
	if change.Name != nil {
		sentences = append(sentences, lo.Ternary(*change.Name == "", "The name is reset.", "The name is changed."))
	}
	if change.NameLocked != nil {
		sentences = append(sentences, lo.Ternary(*change.NameLocked, "The name is locked.", "The name is unlocked."))
	}
	if change.Bot != nil {
		sentences = append(sentences, lo.Ternary(*change.Bot, "The player is marked as a bot.", "The player is no longer marked as a bot."))
	}
	return strings.Join(sentences, " ")
}

// changePlayer locks the name before it changes it, so that the player cannot put the old one back in between.
func (s server) changePlayer(c *web.Call, p *playerPath, sent web.Sent[PlayerChange]) (Account, error) {
	change := sent.Body
	account, err := s.account(c, p.ID)
	if err == nil && change.Name != nil {
		*change.Name, err = cleanOrEmpty("name", *change.Name, accounts.MaxName)
	}
	switch {
	case err != nil || change.describe() == "":
		return account, err
	case account.Deleted:
		return account, accounts.ErrDeleted
	case change.Bot != nil && c.Role == keys.Organiser:
		return account, games.Forbidden.Refuse("admins_only", "Only an admin can change a player's mark as a bot.")
	}
	err = s.record(c, accounts.Act{Type: accounts.PlayerChanged, Player: p.ID, Reason: change.describe() + " " + change.Reason})
	if err == nil && change.NameLocked != nil {
		err = s.Accounts.LockName(c, p.ID, *change.NameLocked)
	}
	if err == nil && change.Name != nil {
		err = s.Accounts.SetName(c, p.ID, *change.Name)
	}
	if err == nil && change.Bot != nil {
		err = s.Accounts.SetBot(c, p.ID, *change.Bot)
	}
	if err != nil {
		return account, err
	}
	return s.account(c, p.ID)
}

func (s server) ledger(c *web.Call, p *ledgerParams) (web.List[projections.LedgerEntry], error) {
	if _, err := s.account(c, p.ID); err != nil {
		return web.List[projections.LedgerEntry]{}, err
	}
	list, err := s.Ledger(p.LedgerQuery, p.ID)
	for i := range list.Items {
		list.Items[i].By = s.NameStaff(c, list.Items[i].By)
	}
	return list, err
}

func (s server) eraseName(c *web.Call, p *eraseParams) (Account, error) {
	if _, err := s.account(c, p.ID); err != nil {
		return Account{}, err
	}
	if err := s.record(c, accounts.Act{Type: accounts.NameErased, Player: p.ID, Reason: p.Reason}); err != nil {
		return Account{}, err
	}
	if err := s.Accounts.SetName(c, p.ID, ""); err != nil {
		return Account{}, err
	}
	return s.account(c, p.ID)
}
