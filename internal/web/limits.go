package web

import (
	"math"
	"net/netip"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"github.com/labstack/echo/v4"
	"golang.org/x/time/rate"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/accounts"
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

// callersRemembered bounds the limiters' memory. A caller who is forgotten starts afresh.
const callersRemembered = 100_000

// allowance is a token bucket for each caller.
type allowance struct {
	mu      sync.Mutex
	buckets *simplelru.LRU[string, *rate.Limiter]
	rate    rate.Limit
	burst   int
}

// newAllowance gives nil, which allows everything, for a count of 0.
func newAllowance(count int, per time.Duration, burst int) *allowance {
	if count == 0 {
		return nil
	}
	buckets, _ := simplelru.NewLRU[string, *rate.Limiter](callersRemembered, nil) // fails only for a size below 1
	return &allowance{buckets: buckets, rate: rate.Limit(float64(count) / per.Seconds()), burst: burst}
}

// take uses up one of a caller's requests, or sets Retry-After.
func (a *allowance) take(c echo.Context, caller string, now time.Time) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	bucket, known := a.buckets.Get(caller)
	if !known {
		bucket = rate.NewLimiter(a.rate, a.burst)
		a.buckets.Add(caller, bucket)
	}
	left := bucket.TokensAt(now)
	if left < 1 {
		c.Response().Header().Set(echo.HeaderRetryAfter, strconv.Itoa(int(math.Ceil((1-left)/float64(a.rate)))))
		return false
	}
	return bucket.AllowN(now, 1)
}

// address is where a request comes from. An IPv6 host has a whole /64 to choose from.
func address(c echo.Context) string {
	ip, err := netip.ParseAddr(c.RealIP())
	if err == nil && ip.Is6() {
		return netip.PrefixFrom(ip, 64).Masked().String()
	}
	return ip.String()
}

func caller(c echo.Context, who Identity) string {
	switch {
	case who.Role != "":
		return string(event.Staff(who.Name))
	case who.Player != "":
		return string(who.Player)
	}
	return address(c)
}

// requestsToJoin is about how many requests a page makes before its visitor has a token.
const requestsToJoin = 8

// limitRequests leaves staff alone, who must be able to work while the house is under load, and signing
// in, which OwnerOf limits. An address may have a whole room behind it, and so has the larger burst.
func (s *Site) limitRequests(c echo.Context, who Identity) error {
	allowed := s.requests
	if who.Player == "" {
		allowed = s.strangers
	}
	if allowed == nil || who.Role != "" || strings.HasPrefix(c.Path(), Prefix+"/sessions") || allowed.take(c, caller(c, who), s.Now()) {
		return nil
	}
	return games.TooMany.Refuse("rate_limited", "The limit is %d requests a second. Wait, and send this again.", s.Policy.Requests)
}

// LimitJoins refuses an address that has made too many players.
func (s *Site) LimitJoins(c *Call) error {
	if s.joins == nil || s.joins.take(c.Echo, address(c.Echo), s.Now()) {
		return nil
	}
	return games.TooMany.Refuse("too_many_joins", "One address may join %d times a minute. Keep your token, and use it again.", s.Policy.Joins)
}

// longKey is the length from which an idempotency key is taken to be random.
const longKey = 22

// JoinKey returns what tells a retry of a join from another person's join, or nothing for a request without a
// key. Two strangers may well pick the same short key, so that counts only from the same address.
func JoinKey[Body any](c *Call, sent Sent[Body]) string {
	switch {
	case sent.Key == nil:
		return ""
	case len(sent.RawKey) < longKey:
		return sent.Key.Body + " " + address(c.Echo) + "\n" + sent.RawKey
	}
	return sent.Key.Body + "\n" + sent.RawKey
}

// These are for each minute. A change of name has NATS write a whole block again.
const (
	wrongCodes     = 20
	accountChanges = 30
)

// LimitAccountChanges refuses a player, or a code, that has changed an account too often.
func (s *Site) LimitAccountChanges(c *Call, playerOrCode string) error {
	if s.requests == nil || s.changes.take(c.Echo, playerOrCode, s.Now()) {
		return nil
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
	if err != nil && !s.tries.take(c.Echo, address(c.Echo), s.Now()) {
		return "", games.TooMany.Refuse("too_many_tries", "%s Many wrong codes have come from your address.", err)
	}
	return player, err
}
