package web

import (
	"math"
	"net/netip"
	"strconv"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/accounts"
	"github.com/baize/baize/internal/limiter"
)

// How long a client may take.
const (
	// ReadWait is for a whole request, and UploadWait for one that brings a file.
	ReadWait   = 10 * time.Second
	UploadWait = 5 * time.Minute
	// WriteWait is for a whole answer, or for each write to a stream.
	WriteWait = time.Minute
	// IdleWait is between two requests on a connection. A request sent just as the server hangs up is
	// lost, so the client should hang up first: Caddy does after 2 minutes, and Go after 90 s.
	IdleWait = 3 * time.Minute
)

// withinLimit takes one request from a caller's bucket, or sets Retry-After.
func (s *Site) withinLimit(c echo.Context, buckets *limiter.Buckets, caller string) bool {
	ok, waitSeconds := buckets.Take(caller, 1, s.Now())
	if !ok {
		c.Response().Header().Set(echo.HeaderRetryAfter, strconv.Itoa(int(math.Ceil(waitSeconds))))
	}
	return ok
}

// address is where a request comes from. An IPv6 host has a whole /64 to choose from.
func (s *Site) address(c echo.Context) string {
	ip := s.Policy.callerAddress(c.Request())
	if ip.Is6() {
		return netip.PrefixFrom(ip, 64).Masked().String()
	}
	return ip.String()
}

func (s *Site) caller(c echo.Context, who Identity) string {
	switch {
	case who.Role != "":
		return string(event.Staff(who.Name))
	case who.Player != "":
		return string(who.Player)
	}
	return s.address(c)
}

// requestsToJoin is about how many requests a page makes before its visitor has a token.
const requestsToJoin = 8

// strangersRequests is the requests a second of an address without a token: one for each person in a room that only watches.
func (p Policy) strangersRequests() int {
	if p.Requests == 0 {
		return 0
	}
	return max(p.Requests, p.Joins)
}

// limitRequests applies the rate limit. Staff are exempt, so that they can work while the house is under load. Signing in
// is exempt too, since OwnerOf limits it. Strangers get the larger limit, as one address may have a whole room behind it.
func (s *Site) limitRequests(c echo.Context, who Identity) error {
	allowed, perSecond := s.requests, s.Policy.Requests
	if who.Player == "" {
		allowed, perSecond = s.strangers, s.Policy.strangersRequests()
	}
	if who.Role != "" || strings.HasPrefix(c.Path(), Prefix+"/sessions") || s.withinLimit(c, allowed, s.caller(c, who)) {
		return nil
	}
	return games.TooMany.Refuse("rate_limited", "The limit is %d requests a second. Wait, and send this again.", perSecond)
}

// LimitJoins refuses an address that has made too many players.
func (s *Site) LimitJoins(c *Call) error {
	if from := s.address(c.Echo); s.withinLimit(c.Echo, s.joins, from) && s.withinLimit(c.Echo, s.guests.joinsADay, from) {
		return s.checkDisk()
	}
	return games.TooMany.Refuse("too_many_joins", "One address may join %d times a minute, and %d times a day. Keep your token, and use it again.",
		s.Policy.Joins, minutesOfJoins*s.Policy.Joins)
}

// longKey is the length from which an idempotency key is taken to be random.
const longKey = 22

// JoinKey returns a text that is the same for a join and its retries, or nothing for a request without an idempotency
// key. Two strangers may well pick the same short key, so that counts only from the same address.
func JoinKey[Body any](c *Call, sent Sent[Body]) string {
	switch {
	case sent.Key == nil:
		return ""
	case len(sent.RawKey) < longKey:
		return sent.Key.Body + " " + c.site.address(c.Echo) + "\n" + sent.RawKey
	}
	return sent.Key.Body + "\n" + sent.RawKey
}

// These limits are for each minute. Changes are limited because a new name makes the accounts write a shard again.
const (
	wrongCodes     = 20
	accountChanges = 30
)

// LimitAccountChanges refuses a player, or a code, that has changed the player's account too often.
func (s *Site) LimitAccountChanges(c *Call, player games.PlayerID, playerOrCode string) error {
	if s.requests == nil || s.withinLimit(c.Echo, s.changes, playerOrCode) {
		return s.chargeAccountChange(c, player)
	}
	return games.TooMany.Refuse("rate_limited", "An account can be changed %d times a minute. Wait a moment.", accountChanges)
}

// OwnerOf returns the player whom a code would sign in. A right code is never refused, since a whole room may
// share one address. What keeps a code from being guessed is its 100 bits; the limit only tells a program to stop.
func (s *Site) OwnerOf(c *Call, attempt accounts.Attempt) (games.PlayerID, error) {
	if err := s.Sync(c); err != nil { // a standby's accounts may be out of date
		return "", err
	}
	player, err := s.Accounts.Owner(attempt)
	if err != nil && !s.withinLimit(c.Echo, s.tries, s.address(c.Echo)) {
		return "", games.TooMany.Refuse("too_many_tries", "%s Many wrong codes have come from your address.", err)
	}
	return player, err
}
