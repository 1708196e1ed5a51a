package admin

import (
	"errors"
	"net/http"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/accounts"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/projections"
)

// Why is the reason for something that staff do. It is logged for good, so it should name nobody.
type Why struct {
	Reason string `json:"reason" minLength:"1" maxLength:"500"`
}

// Credit is a gift of chips.
type Credit struct {
	Cents games.Cents `json:"cents" minimum:"1"`
	Why
}

// Account is a player as staff see them.
type Account struct {
	ID       games.PlayerID `json:"id"`
	Name     string         `json:"name"`
	JoinedAt string         `json:"joined_at" format:"date-time"`
	Balance  games.Cents    `json:"balance"`
	Banned   bool           `json:"banned"`
}

// Logged is the event that an act became.
type Logged struct {
	Seq     int64          `json:"seq"`
	ID      games.PlayerID `json:"id" doc:"The player."`
	Balance *games.Cents   `json:"balance,omitzero" doc:"After a credit."`
}

type playerPath struct {
	ID games.PlayerID `path:"id"`
}

func (s server) mountActs() {
	act := func(path, id, summary string) web.Route {
		return web.Route{Method: http.MethodPost, Path: path, ID: id, Tag: tag, Summary: summary, Access: web.Admins, Keyed: true}
	}
	web.HandleBody(s.Site, act("/admin/games/{id}/void", "void-game", "End a live game and return its open stakes"), s.void)
	web.HandleBody(s.Site, act("/admin/players/{id}/credit", "credit-player", "Give a player chips"), s.credit)
	web.HandleBody(s.Site, act("/admin/players/{id}/ban", "ban-player", "Stop a player from playing"), s.ban)
	web.Handle(s.Site, web.Route{
		Method: http.MethodDelete, Path: "/admin/players/{id}/name", ID: "erase-name", Tag: tag, Summary: "Erase a player's name", Access: web.Admins,
	}, s.eraseName)
	web.Handle(s.Site, web.Route{
		Method: http.MethodGet, Path: "/admin/players/{id}", ID: "get-player", Tag: tag, Summary: "One player", Access: web.Staff,
	}, s.account)
}

func actOf(c *web.Call, why Why, key *event.Request) (house.Act, error) {
	reason, err := accounts.Clean("reason", why.Reason, accounts.MaxReason)
	return house.Act{By: event.Staff(c.Name), Reason: reason, Key: key}, err
}

func (s server) void(c *web.Call, p *web.GamePath, sent web.Sent[Why]) (replay.Game, error) {
	act, err := actOf(c, sent.Body, sent.Key)
	if err != nil {
		return replay.Game{}, err
	}
	return s.House.Void(c, p.ID, act)
}

func (s server) credit(c *web.Call, p *playerPath, sent web.Sent[Credit]) (Logged, error) {
	act, err := actOf(c, sent.Body.Why, sent.Key)
	if err != nil {
		return Logged{}, err
	}
	e, err := s.House.Credit(c, p.ID, sent.Body.Cents, act)
	if err != nil {
		return Logged{}, err
	}
	return Logged{Seq: e.Seq, ID: p.ID, Balance: &e.Chips[0].Balance}, nil
}

func (s server) ban(c *web.Call, p *playerPath, sent web.Sent[Why]) (Logged, error) {
	act, err := actOf(c, sent.Body, sent.Key)
	if err != nil {
		return Logged{}, err
	}
	e, err := s.House.Ban(c, p.ID, act)
	if err != nil {
		return Logged{}, err
	}
	return Logged{Seq: e.Seq, ID: p.ID}, nil
}

type eraseParams struct {
	ID     games.PlayerID `path:"id"`
	Reason string         `query:"reason" maxLength:"500" doc:"For the server's own log. Names are outside the event log, and so is their erasure."`
}

func (s server) eraseName(c *web.Call, p *eraseParams) (Account, error) {
	if err := s.Sync(c); err != nil {
		return Account{}, err
	}
	account, err := s.account(c, &playerPath{p.ID})
	if err != nil {
		return account, err
	}
	account.Name = accounts.Default(p.ID)
	if err = s.Names.Erase(c, p.ID); err == nil {
		s.Logger.Info("a name was erased", "player", p.ID, "by", c.Name, "reason", p.Reason)
	}
	return account, err
}

func (s server) wallet(player games.PlayerID) (projections.Wallet, error) {
	wallet, err := s.Views.Wallet(player)
	if errors.Is(err, projections.ErrNotFound) {
		err = house.ErrNoPlayer
	}
	return wallet, err
}

func (s server) account(c *web.Call, p *playerPath) (Account, error) {
	wallet, err := s.wallet(p.ID)
	if err != nil {
		return Account{}, err
	}
	name, err := s.Names.Get(c, p.ID)
	return Account{ID: p.ID, Name: name, JoinedAt: wallet.JoinedAt, Balance: wallet.Balance, Banned: wallet.Banned}, err
}
