package api

import (
	"crypto/sha256"
	"encoding/base32"
	"errors"
	"strings"
	"time"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/accounts"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/web"
)

var errMembersOnly = games.Forbidden.Refuse("members_only", "This house is for members. Ask its organiser for a link.")

func (s server) join(c *web.Call, _ *web.None, sent web.Sent[Profile]) (none NewPlayer, err error) {
	if s.Policy.MembersOnly {
		return none, errMembersOnly
	}
	player, isRetry, err := s.joiner(c, web.JoinKey(c, sent))
	if err == nil && !isRetry {
		err = s.makePlayer(c, player, sent.Body)
	}
	if err != nil {
		return none, err
	}
	wallet, err := s.wallet(c, player)
	if err != nil {
		return none, err
	}
	began, err := time.Parse(time.RFC3339, wallet.JoinedAt)
	if err != nil {
		return none, err
	}
	joined := NewPlayer{s.playerOf(wallet), s.token(accounts.Session{Player: player, Began: began})}
	// A guest's cookie is the only way into their wallet, so it is never replaced while it is good.
	if !s.isKnownPlayer(c) && !s.CrossSite(c.Echo.Request()) {
		s.SetCookie(c.Echo, web.PlayerCookie, joined.Token, web.PlayerCookieLifetime)
	}
	return joined, nil
}

// joiner returns the id of the player who is joining. A key gives the same id each time, so a retry finds its
// player with nothing stored. Once the retry window or that sign-in has ended, the key opens nothing.
func (s server) joiner(c *web.Call, key string) (player games.PlayerID, isRetry bool, err error) {
	if key == "" {
		return house.NewPlayerID(), false, nil
	}
	sum := sha256.Sum256([]byte(s.Tokens.Blind("join " + key)))
	player = games.PlayerID("p_" + strings.ToLower(base32.StdEncoding.EncodeToString(sum[:])[:20]))
	wallet, err := s.wallet(c, player)
	if errors.Is(err, house.ErrUnknownPlayer) {
		return player, false, nil
	}
	if err != nil {
		return "", false, err
	}
	began, err := time.Parse(time.RFC3339, wallet.JoinedAt)
	if s.House.Time().Sub(began) >= accounts.RetryWindow || !s.Accounts.SignedIn(player, "") {
		return house.NewPlayerID(), false, err
	}
	return player, true, err
}

func (s server) makePlayer(c *web.Call, player games.PlayerID, profile Profile) error {
	if !s.House.Ready() {
		return games.ErrUnavailable
	}
	if err := s.LimitJoins(c); err != nil {
		return err
	}
	if profile.Name != nil && *profile.Name == "" {
		profile.Name = nil
	}
	// The profile goes first: one without a player is harmless, and a retry does not set it again.
	if err := s.setProfile(c, player, profile); err != nil {
		return err
	}
	_, err := s.House.JoinOnce(c, player)
	return err
}

// isKnownPlayer reports whether the caller is a player whom the log has. One whom a restore has lost is not.
func (s server) isKnownPlayer(c *web.Call) bool {
	if c.Player == "" {
		return false
	}
	_, err := s.wallet(c, c.Player)
	return !errors.Is(err, house.ErrUnknownPlayer)
}
