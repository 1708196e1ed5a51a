package api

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

// Player is a player as they see themselves.
type Player struct {
	ID         games.PlayerID `json:"id"`
	Name       string         `json:"name"`
	Balance    games.Cents    `json:"balance"`
	Commitment string         `json:"commitment" doc:"The SHA-256 of the server seed that waits for the player's next game."`
}

// NewPlayer is a player who has just joined.
type NewPlayer struct {
	Player
	Token string `json:"token" doc:"The only way into this wallet. It is shown once."`
}

// Profile is what a player says of themselves.
type Profile struct {
	Name *string `json:"name,omitzero" minLength:"1" maxLength:"64"`
}

func (s server) mountPlayers() {
	const tag = "Players"
	web.HandleBody(s.Site, web.Route{
		Method: http.MethodPost, Path: "/players", ID: "join", Tag: tag, Summary: "Join, with 200.00 in chips", Status: http.StatusCreated,
	}, s.join)
	web.Handle(s.Site, web.Route{
		Method: http.MethodGet, Path: "/me", ID: "get-me", Tag: tag, Summary: "Your name, balance and waiting commitment", Access: web.Players,
	}, s.me)
	web.HandleBody(s.Site, web.Route{
		Method: http.MethodPatch, Path: "/me", ID: "rename", Tag: tag, Summary: "Change your name", Access: web.Players,
	}, s.rename)
	web.HandleBody(s.Site, web.Route{
		Method: http.MethodPost, Path: "/me/refill", ID: "refill", Tag: tag, Access: web.Players, Keyed: true,
		Summary: "Go back to 200.00, when you have under 10.00 and nothing at stake",
	}, s.refill)
}

func (s server) join(c *web.Call, _ *web.None, sent web.Sent[Profile]) (joined NewPlayer, err error) {
	if !s.House.Ready() {
		return joined, games.ErrUnavailable
	}
	if err := s.LimitJoins(c); err != nil {
		return joined, err
	}
	id := house.NewPlayerID()
	joined.Player = Player{ID: id, Name: accounts.Default(id), Balance: games.StartingBalance}
	// The name goes first: a name without a player is harmless, and a player without a token is lost.
	if name := sent.Body.Name; name != nil && *name != "" {
		if joined.Name, err = s.setName(c, id, *name); err != nil {
			return joined, err
		}
	}
	if joined.Commitment, err = s.House.Join(c, id); err != nil {
		return joined, err
	}
	joined.Token = s.Tokens.Issue(keys.Claims{Role: keys.Player, Subject: string(id), Issued: s.Now()})
	// A guest's cookie is the only way into their wallet, so it is never replaced while it is good.
	if !s.knows(c) && !s.CrossSite(c.Echo.Request()) {
		s.SetCookie(c.Echo, web.PlayerCookie, joined.Token, web.PlayerCookieLifetime)
	}
	return joined, nil
}

func (s server) knows(c *web.Call) bool {
	if c.Player == "" || s.Sync(c) != nil {
		return c.Player != ""
	}
	_, err := s.wallet(c)
	return !errors.Is(err, house.ErrUnknownPlayer)
}

func (s server) setName(c *web.Call, player games.PlayerID, name string) (string, error) {
	name, err := accounts.Clean("name", name, accounts.MaxName)
	if err != nil {
		return "", err
	}
	return name, s.Names.Set(c, player, name)
}

func (s server) wallet(c *web.Call) (projections.Wallet, error) {
	wallet, err := s.Views.Wallet(c.Player)
	if errors.Is(err, projections.ErrNotFound) {
		err = house.ErrUnknownPlayer
	}
	return wallet, err
}

func (s server) me(c *web.Call, _ *web.None) (Player, error) {
	wallet, err := s.wallet(c)
	if err != nil {
		return Player{}, err
	}
	s.RenewCookie(c.Echo, c.Identity)
	name, err := s.Names.Get(c, c.Player)
	return Player{ID: c.Player, Name: name, Balance: wallet.Balance, Commitment: wallet.Commitment}, err
}

func (s server) rename(c *web.Call, _ *web.None, sent web.Sent[Profile]) (Player, error) {
	if err := s.Sync(c); err != nil {
		return Player{}, err
	}
	wallet, err := s.wallet(c)
	switch {
	case err != nil:
		return Player{}, err
	case wallet.Banned:
		return Player{}, house.ErrBanned
	case sent.Body.Name == nil:
		return s.me(c, nil)
	}
	name, err := s.setName(c, c.Player, *sent.Body.Name)
	return Player{ID: c.Player, Name: name, Balance: wallet.Balance, Commitment: wallet.Commitment}, err
}

func (s server) refill(c *web.Call, _ *web.None, sent web.Sent[web.None]) (me Player, err error) {
	refilled, err := s.House.Refill(c, c.Player, sent.Key)
	if err != nil {
		return me, err
	}
	if err := s.Views.Await(c, refilled.Seq); err != nil {
		return me, err
	}
	me = Player{ID: c.Player, Balance: refilled.Chips[0].Balance}
	if me.Commitment, err = s.Views.CommitmentAt(c.Player, refilled.Seq); err == nil {
		me.Name, err = s.Names.Get(c, c.Player)
	}
	return me, err
}
