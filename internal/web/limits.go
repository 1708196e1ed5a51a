package web

import (
	"math"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"github.com/labstack/echo/v4"
	"golang.org/x/time/rate"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/web/openid"
)

// Policy is whom a site trusts, and how much it takes from one caller. A limit of 0 is no limit.
type Policy struct {
	// Requests is for each second, from one player, or from one address without a token.
	Requests int
	// Joins is for each minute, from one address.
	Joins int
	// Streams is how many event streams one player, or one address without a token, may have open.
	// One more displaces the oldest.
	Streams int
	// PublicURL is the origin at which people reach the site, if the operator has named it.
	PublicURL string
	// MembersOnly closes POST /players.
	MembersOnly bool
	// Provider, if set, is where players may sign in.
	Provider *openid.Provider
	// Proxies are believed when they name a caller's address in X-Forwarded-For.
	Proxies []netip.Prefix
	// Origins are the other sites whose pages may call the API, with tokens.
	Origins []string
}

// How long a client may take.
const (
	// ReadWait is for a whole request, and UploadWait for one that brings a file.
	ReadWait   = 10 * time.Second
	UploadWait = 5 * time.Minute
	// WriteWait is for a whole answer, or for each write to a stream.
	WriteWait = time.Minute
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
	return a.takeSome(c, caller, now, 1)
}

// takeSome with a count of 0 only asks whether one is left.
func (a *allowance) takeSome(c echo.Context, caller string, now time.Time, count int) bool {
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
	return bucket.AllowN(now, count)
}

// callerAddress reads X-Forwarded-For from its end, for as long as a trusted proxy wrote it. Some
// proxies give each address with its port.
func (p Policy) callerAddress(r *http.Request) string {
	from, _ := parseHop(r.RemoteAddr)
	for _, hop := range slices.Backward(strings.Split(strings.Join(r.Header.Values(echo.HeaderXForwardedFor), ","), ",")) {
		named, err := parseHop(hop)
		if err != nil || !slices.ContainsFunc(p.Proxies, func(proxy netip.Prefix) bool { return proxy.Contains(from) }) {
			break
		}
		from = named
	}
	return from.String()
}

func parseHop(text string) (netip.Addr, error) {
	text = strings.TrimSpace(text)
	if host, _, err := net.SplitHostPort(text); err == nil {
		text = host
	}
	ip, err := netip.ParseAddr(strings.Trim(text, "[]"))
	return ip.Unmap().WithZone(""), err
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

// limitRequests leaves staff alone, who must be able to work while the house is under load.
func (s *Site) limitRequests(c echo.Context, who Identity) error {
	if s.requests == nil || who.Role != "" || s.requests.take(c, caller(c, who), s.Now()) {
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

// These are for each minute. A change of name has NATS write a whole block again.
const (
	wrongCodes     = 20
	accountChanges = 30
)

// LimitAccountChanges refuses a player who has changed their account too often.
func (s *Site) LimitAccountChanges(c *Call, player games.PlayerID) error {
	if s.requests == nil || s.changes.take(c.Echo, string(player), s.Now()) {
		return nil
	}
	return games.TooMany.Refuse("rate_limited", "An account can be changed %d times a minute. Wait a moment.", accountChanges)
}

// OwnerOf gives the player whom a code would sign in. An address that has tried too many wrong ones is not told.
func (s *Site) OwnerOf(c *Call, code string) (games.PlayerID, error) {
	if err := s.Sync(c); err != nil { // a standby's accounts may be out of date
		return "", err
	}
	if !s.tries.takeSome(c.Echo, address(c.Echo), s.Now(), 0) {
		return "", games.TooMany.Refuse("too_many_tries", "Too many wrong codes have come from your address. Wait a minute, and try again.")
	}
	player, err := s.Accounts.Owner(code)
	if err != nil {
		s.tries.take(c.Echo, address(c.Echo), s.Now())
	}
	return player, err
}
