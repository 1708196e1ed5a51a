package admin

import (
	"errors"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/accounts"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/projections"
)

// Account is a player as staff see them.
type Account struct {
	ID        games.PlayerID `json:"id"`
	Name      string         `json:"name"`
	OutsideID string         `json:"outside_id,omitzero" doc:"The club's own id of a member."`
	JoinedAt  string         `json:"joined_at" format:"date-time"`
	Balance   games.Cents    `json:"balance"`
	Banned    bool           `json:"banned"`
	BanReason string         `json:"ban_reason,omitzero"`
	Deleted   bool           `json:"deleted,omitzero" doc:"The player has deleted their account, and nobody can get into it."`
}

type playerSearch struct {
	Q string `query:"q" maxLength:"255" doc:"Part of a name in any case, an outside id, the start of an id, or the last four letters of one."`
	web.Page
}

type eraseParams struct {
	ID     games.PlayerID `path:"id"`
	Reason string         `query:"reason" maxLength:"500" doc:"For the list of what staff did. It should name nobody."`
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
	return s.accountOf(wallet), err
}

func (s server) accountOf(w projections.Wallet) Account {
	return Account{
		ID: w.Player, Name: s.Accounts.Name(w.Player), OutsideID: s.Accounts.OutsideID(w.Player), JoinedAt: w.JoinedAt, Balance: w.Balance,
		Banned: w.Banned, BanReason: w.BanReason, Deleted: s.Accounts.IsDeleted(w.Player),
	}
}

func (s server) ledger(c *web.Call, p *ledgerParams) (web.List[projections.LedgerEntry], error) {
	if _, err := s.account(c, p.ID); err != nil {
		return web.List[projections.LedgerEntry]{}, err
	}
	return s.Ledger(p.LedgerQuery, p.ID)
}

func (s server) eraseName(c *web.Call, p *eraseParams) (Account, error) {
	if _, err := s.account(c, p.ID); err != nil {
		return Account{}, err
	}
	if err := s.record(c, accounts.NameErased, p.ID, p.Reason); err != nil {
		return Account{}, err
	}
	if err := s.Accounts.SetName(c, p.ID, ""); err != nil {
		return Account{}, err
	}
	return s.account(c, p.ID)
}

func (s server) search(_ *web.Call, p *playerSearch) (list web.List[Account], err error) {
	skip, err := p.Position()
	if err != nil {
		return list, err
	}
	found, err := s.matching(strings.TrimSpace(p.Q), int(skip)+p.Limit+1)
	if err != nil {
		return list, err
	}
	page, _ := web.Slice(p.Page, found) // the cursor has been read
	wallets, err := s.Views.Wallets(page.Items)
	slices.SortFunc(wallets, func(a, b projections.Wallet) int {
		return slices.Index(page.Items, a.Player) - slices.Index(page.Items, b.Player)
	})
	for _, wallet := range wallets {
		list.Items = append(list.Items, s.accountOf(wallet))
	}
	list.Next = page.Next
	return list, err
}

// tagForm matches the four letters of an id as pages show them: "Player 7KQ2", or "Maple #7KQ2".
var tagForm = regexp.MustCompile(`^(?:player\s*([a-z2-7]{0,4})|(?:.*#)?([a-z2-7]{4}))$`)

// matching lists at least the first so many players that a search finds, the surest first.
func (s server) matching(text string, most int) ([]games.PlayerID, error) {
	lower := strings.ToLower(text)
	if text == "" {
		return s.Views.PlayersFrom("", most)
	}
	found := append([]games.PlayerID{s.Accounts.Holder(accounts.Identity{Subject: text})}, s.Accounts.Named(text, most)...)
	if parts := tagForm.FindStringSubmatch(lower); parts != nil {
		byTag, err := s.tagged(parts[1]+parts[2], parts[2] == "", most)
		if err != nil {
			return nil, err
		}
		found = append(found, byTag...)
	}
	// Two letters of a name would begin many an id by chance.
	if strings.HasPrefix(lower, "p_") || len(lower) >= 6 {
		byID, err := s.Views.PlayersFrom("p_"+strings.TrimPrefix(lower, "p_"), most)
		if err != nil {
			return nil, err
		}
		found = append(found, byID...)
	}
	listed := map[games.PlayerID]bool{"": true}
	return slices.DeleteFunc(found, func(player games.PlayerID) bool {
		again := listed[player]
		listed[player] = true
		return again
	}), nil
}

// tagged lists players by the start of their four letters: all of them, or those who have no other name.
func (s server) tagged(start string, unnamed bool, most int) ([]games.PlayerID, error) {
	for asked := most; ; asked *= 4 {
		found, err := s.Views.PlayersTagged(start, asked)
		isAll := len(found) < asked
		if unnamed {
			found = slices.DeleteFunc(found, s.Accounts.IsNamed)
		}
		if err != nil || isAll || len(found) >= most {
			return found, err
		}
	}
}
