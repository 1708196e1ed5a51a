package web

import (
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"time"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"

	"github.com/baize/baize/internal/web/openid"
)

// Policy is whom a site trusts, and how much it takes from one caller. A limit of 0 is no limit.
type Policy struct {
	// Requests is for each second, from one player, or from one address without a token.
	Requests int
	// Joins is for each minute, from one address. An address's other limits allow for that many people behind it.
	Joins int
	// Streams is how many event streams one player, or one address without a token, may have open.
	// One more displaces the oldest.
	Streams int
	// GuestBytes is how much the guests of one address may add to the disk in a day.
	GuestBytes int64
	// DiskIsLow reports whether the disk is too full for guests. It is asked only if GuestBytes is set.
	DiskIsLow func() bool
	// PublicURL is the origin at which people reach the site, if the operator has named it.
	PublicURL string
	// Certificate is set if the server speaks HTTPS itself.
	Certificate interface{ Trouble() error }
	// MembersOnly closes POST /players.
	MembersOnly bool
	// Provider, if set, is where players may sign in.
	Provider *openid.Provider
	// Proxies are believed when they name a caller's address in X-Forwarded-For.
	Proxies []netip.Prefix
	// Origins are the other sites whose pages may call the API, with tokens.
	Origins []string
}

// callerAddress reads X-Forwarded-For from its end, for as long as a trusted proxy wrote it. Some
// proxies give each address with its port.
func (p Policy) callerAddress(r *http.Request) netip.Addr {
	from, _ := parseHop(r.RemoteAddr)
	if !p.trusts(from) {
		return from
	}
	for _, hop := range slices.Backward(strings.Split(strings.Join(r.Header.Values(echo.HeaderXForwardedFor), ","), ",")) {
		named, err := parseHop(hop)
		if err != nil || !p.trusts(from) {
			break
		}
		from = named
	}
	return from
}

func (p Policy) trusts(ip netip.Addr) bool {
	return slices.ContainsFunc(p.Proxies, func(proxy netip.Prefix) bool { return proxy.Contains(ip) })
}

// An answer to a challenge has ProxyHeader, with what ProxyOf gives. A checkup reads it.
const (
	ProxyHeader  = "Baize-Proxy"
	TrustedProxy = "trusted"
)

// ProxyOf returns TrustedProxy, or the address of a proxy that is not trusted, or nothing for a request without X-Forwarded-For.
func (p Policy) ProxyOf(r *http.Request) string {
	if r.Header.Get(echo.HeaderXForwardedFor) == "" {
		return ""
	}
	if from, _ := parseHop(r.RemoteAddr); !p.trusts(from) {
		return from.String()
	}
	return TrustedProxy
}

// warnOfUntrustedProxy says once that X-Forwarded-For is being ignored, since all of that proxy's visitors then share its limits.
func (s *Site) warnOfUntrustedProxy(r *http.Request) {
	if from := s.Policy.ProxyOf(r); from != "" && from != TrustedProxy && !s.proxyWarned.Swap(true) {
		s.Logger.Warn("X-Forwarded-For came from a proxy that is not trusted, so its visitors share the limits of one address; if it is yours, name it with --trusted-proxy", "proxy", from)
	}
}

func parseHop(text string) (netip.Addr, error) {
	text = strings.TrimSpace(text)
	if host, _, err := net.SplitHostPort(text); err == nil {
		text = host
	}
	ip, err := netip.ParseAddr(strings.Trim(text, "[]"))
	return ip.Unmap().WithZone(""), err
}

// allowOrigins is the middleware that lets the pages of the policy's Origins call the API.
func (p Policy) allowOrigins() echo.MiddlewareFunc {
	return middleware.CORSWithConfig(middleware.CORSConfig{
		Skipper:       isHealthCheck, // whose OPTIONS is no preflight
		AllowOrigins:  p.Origins,
		AllowHeaders:  []string{echo.HeaderAuthorization, echo.HeaderContentType, idempotencyKey, "If-Match", "Last-Event-ID"},
		ExposeHeaders: []string{"ETag", echo.HeaderLocation, echo.HeaderRetryAfter, echo.HeaderXRequestID},
		MaxAge:        int(time.Hour.Seconds()),
	})
}
