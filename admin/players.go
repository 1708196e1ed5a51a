package admin

import (
	"errors"
	"net/http"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/accounts"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/projections"
)

// Account is a player as staff see them.
type Account struct {
	ID        games.PlayerID `json:"id"`
	Name      string         `json:"name"`
	OutsideID string         `json:"outside_id,omitzero" doc:"The club's own id of a member. An auditor is not given it."`
	JoinedAt  string         `json:"joined_at" format:"date-time"`
	Balance   games.Cents    `json:"balance"`
	Banned    bool           `json:"banned"`
	BanReason string         `json:"ban_reason,omitzero"`
	Deleted   bool           `json:"deleted,omitzero" doc:"The player has deleted their account, and nobody can get into it."`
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
	read := func(path, id, summary string) web.Route {
		return web.Route{Method: http.MethodGet, Path: path, ID: id, Tag: tag, Summary: summary, Access: web.Staff}
	}
	web.Handle(s.Site, read("/admin/players", "find-players", "Search for players"), s.search)
	web.Handle(s.Site, read("/admin/players/{id}", "get-player", "One player"), func(c *web.Call, p *playerPath) (Account, error) { return s.account(c, p.ID) })
	web.Handle(s.Site, read("/admin/players/{id}/ledger", "ledger", "Every change to a wallet, the newest first"), s.ledger)
	web.Handle(s.Site, web.Route{
		Method: http.MethodDelete, Path: "/admin/players/{id}/name", ID: "erase-name", Tag: tag, Summary: "Erase a player's name", Access: web.Admins,
	}, s.eraseName)
}

func (s server) account(c *web.Call, player games.PlayerID) (Account, error) {
	if err := s.Sync(c); err != nil {
		return Account{}, err
	}
	wallet, err := s.Views.Wallet(player)
	if errors.Is(err, projections.ErrNotFound) {
		err = house.ErrNoPlayer
	}
	return s.accountOf(c, wallet), err
}

// readsOutsideIDs is false for an auditor, who may be from outside the club. An outside id is often an e-mail address.
func readsOutsideIDs(c *web.Call) bool { return c.Role != keys.Auditor }

func (s server) accountOf(c *web.Call, w projections.Wallet) Account {
	account := Account{
		ID: w.Player, Name: s.Accounts.Name(w.Player), JoinedAt: w.JoinedAt, Balance: w.Balance,
		Banned: w.Banned, BanReason: w.BanReason, Deleted: s.Accounts.IsDeleted(w.Player),
	}
	if readsOutsideIDs(c) {
		account.OutsideID = s.Accounts.OutsideID(w.Player)
	}
	return account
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
