package api

import (
	"context"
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
	ID              games.PlayerID      `json:"id"`
	Name            string              `json:"name"`
	Balance         games.Cents         `json:"balance"`
	Commitment      string              `json:"commitment" doc:"The SHA-256 of the server seed that waits for the player's next game."`
	Banned          bool                `json:"banned"`
	BanReason       string              `json:"ban_reason,omitzero"`
	HasRecoveryCode bool                `json:"has_recovery_code"`
	Identities      []accounts.Identity `json:"identities,omitzero" doc:"Who the player is to the club, or to a sign-in provider."`
	accounts.Marks
}

// NewPlayer is a player who has just joined or signed in.
type NewPlayer struct {
	Player
	Token string `json:"token" doc:"A way into this wallet, until it is signed out. It is shown once."`
}

// Profile is the body of POST /players and of PATCH /me.
type Profile struct {
	Name *string `json:"name,omitzero" minLength:"1" maxLength:"64"`
	Bot  *bool   `json:"bot,omitzero" doc:"True declares that the player is a program. It is then marked, and stays out of people's contests and leaderboards. Only an admin can undo that."`
}

func (s server) mountPlayers() {
	web.HandleBody(s.Site, playersTag.Post(web.Anyone, "/players", "join", "Join, with 200.00 in chips").WithKey().WithStatus(http.StatusCreated), s.join)
	web.Handle(s.Site, playersTag.Get(web.Players, "/me", "get-me", "Your name, balance and waiting commitment"), s.me)
	web.HandleBody(s.Site, playersTag.Patch(web.Players, "/me", "rename", "Change your name, or declare that you are a bot"), s.rename)
	web.HandleBody(s.Site, playersTag.Post(web.Players, "/me/refill", "refill",
		"Go back to 200.00, when you have under 10.00 and nothing at stake, as often as the house allows").WithKey(), s.refill)
}

func (s server) token(session accounts.Session) string {
	return s.Tokens.Issue(keys.Claims{Role: keys.Player, Subject: string(session.Player), Session: session.ID, Issued: session.Began})
}

func (s server) playerOf(w projections.Wallet) Player {
	return Player{
		ID: w.Player, Name: s.Accounts.Name(w.Player), Balance: w.Balance, Commitment: w.Commitment, Banned: w.Banned, BanReason: w.BanReason,
		HasRecoveryCode: s.Accounts.HasRecoveryCode(w.Player), Identities: s.Accounts.Identities(w.Player), Marks: s.Accounts.Marks(w.Player),
	}
}

var errStillBot = games.Forbidden.Refuse("declared_bot", "This player has declared that it is a bot. Only an admin can undo that.")

// setProfile stores what a player says of themselves. It leaves alone whatever the profile leaves out.
func (s server) setProfile(c *web.Call, player games.PlayerID, profile Profile) error {
	if profile.Bot != nil && !*profile.Bot && s.Accounts.IsBot(player) {
		return errStillBot
	}
	if profile.Name != nil {
		name, err := accounts.Clean("name", *profile.Name, accounts.MaxName)
		if err != nil {
			return err
		}
		if err := s.Accounts.ChooseName(c, player, name); err != nil {
			return err
		}
	}
	if profile.Bot != nil && *profile.Bot {
		return s.Accounts.SetBot(c, player, true)
	}
	return nil
}

// wallet reads a wallet as of every answered move.
func (s server) wallet(ctx context.Context, player games.PlayerID) (projections.Wallet, error) {
	if err := s.Sync(ctx); err != nil {
		return projections.Wallet{}, err
	}
	return s.storedWallet(ctx, player)
}

// storedWallet reads a wallet as the views have it, with a commitment that can be used.
func (s server) storedWallet(ctx context.Context, player games.PlayerID) (projections.Wallet, error) {
	wallet, err := s.Views.Wallet(player)
	if errors.Is(err, projections.ErrNotFound) {
		err = house.ErrUnknownPlayer
	}
	if err == nil {
		wallet.Commitment, err = s.House.Commitment(ctx, wallet)
	}
	return wallet, err
}

func (s server) me(c *web.Call, _ *web.None) (Player, error) {
	wallet, err := s.wallet(c, c.Player)
	if err != nil {
		return Player{}, err
	}
	s.RenewCookie(c.Echo, c.Identity)
	s.SetStamp(c)
	return s.playerOf(wallet), nil
}

func (s server) rename(c *web.Call, _ *web.None, sent web.Sent[Profile]) (Player, error) {
	wallet, err := s.checkAccountChange(c)
	switch {
	case err != nil:
		return Player{}, err
	case wallet.Banned:
		return Player{}, house.ErrBanned
	}
	err = s.setProfile(c, c.Player, sent.Body)
	return s.playerOf(wallet), err
}

// checkAccountChange counts a change to the account against its limit, and returns the wallet.
func (s server) checkAccountChange(c *web.Call) (projections.Wallet, error) {
	if err := s.LimitAccountChanges(c, c.Player, string(c.Player)); err != nil {
		return projections.Wallet{}, err
	}
	return s.wallet(c, c.Player)
}

func (s server) refill(c *web.Call, _ *web.None, sent web.Sent[web.None]) (Player, error) {
	refilled, err := s.House.Refill(c, c.Player, sent.Key)
	if err != nil {
		return Player{}, err
	}
	if err := s.Views.Await(c, refilled.Seq); err != nil {
		return Player{}, err
	}
	// A retry gets the wallet as it was then.
	commitment, err := s.Views.CommitmentAt(c.Player, refilled.Seq)
	return s.playerOf(projections.Wallet{Player: c.Player, Balance: refilled.Chips[0].Balance, Commitment: commitment}), err
}
