package cmd

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/baize/baize/internal/draws"
	"github.com/baize/baize/internal/fair/drand"
	"github.com/baize/baize/internal/proof/policy"
	"github.com/baize/baize/internal/proof/witness"
	"github.com/baize/baize/internal/server/backup"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/internal/web/openid"
)

type serveCommand struct {
	Addr      string `placeholder:"ADDR" help:"Where to listen (default 127.0.0.1:8080, or with --https port 443 of every address)."`
	PublicURL string `name:"public-url" placeholder:"URL" help:"Where people reach the server, such as https://games.example. Links name it, and with https the cookies are Secure."`
	folders
	Demo bool `help:"Have bots play, so that every page has something to show. Their games stay in the log."`

	httpsFlags

	Backups     string        `group:"Backups" placeholder:"DIR" help:"The folder for the server's own backups, or off (default DATA-backups, beside the data folder)."`
	BackupEvery time.Duration `group:"Backups" default:"24h" help:"The time between backups. At 0 they are made only on request."`
	BackupsKept int           `group:"Backups" default:"7" placeholder:"N" help:"How many of the newest to keep, and of how many periods the last (default ${default})."`

	Join             string `group:"Accounts" default:"open" enum:"open,members" help:"open lets anyone play as a guest. With members, only a link or the OIDC provider lets people in."`
	OIDCIssuer       string `group:"Accounts" name:"oidc-issuer" placeholder:"URL" help:"Let players sign in through this OpenID Connect provider. Register PUBLIC_URL/sign-in/oidc/callback there."`
	OIDCClientID     string `group:"Accounts" name:"oidc-client-id" placeholder:"ID" help:"This house's client id there."`
	OIDCClientSecret string `group:"Accounts" name:"oidc-client-secret" placeholder:"SECRET" help:"Its secret, unless it is a public client."`
	OIDCMembersOnly  bool   `group:"Accounts" name:"oidc-members-only" help:"Let the provider sign in only members who have connected it to their account. Use it with a provider that is open to the world."`

	Idle         time.Duration `group:"Play" default:"24h" help:"How long a game may go without a move before the house ends it."`
	DrawEvery    time.Duration `group:"Play" default:"10m" help:"How long each scheduled public draw is on sale. 0 turns the schedule off."`
	DrawRules    string        `group:"Play" default:"2005" enum:"2005,2025" help:"The lotto rules of scheduled draws: ${enum}."`
	Beacon       string        `group:"Play" default:"public" placeholder:"URL" help:"Relays of drand quicknet, parted by commas, from which public draws then take their chance. Without it, the public relays are called only for a draw that names the beacon. With off, no relay is ever called."`
	Witnesses    string        `group:"Play" placeholder:"POLICY" help:"Have the witnesses in this C2SP tlog-policy file cosign the log."`
	lotteryFlags `group:"Play"`

	natsFlags
	Lease   time.Duration `group:"NATS" default:"5s" help:"How long the active server may be silent before a standby takes over."`
	Standby bool          `group:"NATS" help:"Let another server that starts at about the same time become the active one."`

	RateLimit    uint16   `group:"Limits" default:"100" placeholder:"N" help:"Requests a second for a player, in bursts of twice that (default ${default}). 0 turns this off, and the next four unless they are given."`
	JoinLimit    *uint16  `group:"Limits" placeholder:"N" help:"Joins a minute for an address (default 1200)."`
	MaxGames     *uint16  `group:"Limits" placeholder:"N" help:"Live games for a player (default 100)."`
	MaxStreams   *uint16  `group:"Limits" placeholder:"N" help:"Open event streams for a player; one more ends the oldest (default 20)."`
	GuestBudget  *uint16  `group:"Limits" placeholder:"MB" help:"What the guests of an address may add to the disk in a day (default 2000)."`
	TrustedProxy []string `group:"Limits" placeholder:"CIDR" help:"A proxy whose X-Forwarded-For is believed. Can be repeated."`
	CORSOrigin   []string `group:"Limits" name:"cors-origin" placeholder:"ORIGIN" help:"A site, such as https://games.example, whose pages may call the API. Can be repeated."`

	LogLevel  slog.Level `group:"Logging" default:"info" help:"debug, info, warn or error."`
	LogFormat string     `group:"Logging" default:"text" enum:"text,json" help:"text or json."`
}

// Validate is called by kong.
func (s *serveCommand) Validate() error {
	switch {
	case s.Idle < time.Millisecond:
		return errors.New("--idle must be more than 0, since every game has to end")
	case s.DrawEvery != 0 && (s.DrawEvery < draws.MinSales || s.DrawEvery > draws.MaxSales):
		return fmt.Errorf("--draw-every must be 0, or from %v to %v", draws.MinSales, draws.MaxSales)
	case (s.OIDCIssuer == "") != (s.OIDCClientID == "") || s.OIDCIssuer == "" && s.OIDCClientSecret != "":
		return errors.New("signing in through a provider takes both --oidc-issuer and --oidc-client-id")
	case s.OIDCIssuer != "" && webAddress(s.OIDCIssuer) == nil:
		return errors.New("--oidc-issuer must be an http or https URL")
	case s.BackupEvery != 0 && s.BackupEvery < time.Second:
		return errors.New("--backup-every must be 0, or 1s or more")
	case s.BackupsKept < 1:
		return errors.New("--backups-kept must be 1 or more; --backups off keeps none")
	case s.Standby && s.NATS == "":
		return errors.New("--standby takes --nats, since an embedded log has only one server")
	case s.Lease < time.Second:
		return errors.New("--lease must be 1s or more")
	}
	for _, relay := range s.relays() {
		if webAddress(string(relay)) == nil {
			return errors.New("--beacon must be an http or https URL, or off")
		}
		if err := relay.Check(); err != nil {
			return fmt.Errorf("--beacon is wrong: %w", err)
		}
	}
	_, err := s.policy()
	return cmp.Or(s.checkHTTPS(), err, s.check())
}

// relays is empty if the beacon is off.
func (s *serveCommand) relays() (relays drand.Relays) {
	switch strings.ToLower(s.Beacon) {
	case "", "off":
		return nil
	case "public":
		return drand.Public
	}
	for address := range strings.SplitSeq(s.Beacon, ",") {
		relays = append(relays, drand.Relay(strings.TrimSpace(address)))
	}
	return relays
}

// namesRelays reports whether the operator has chosen relays, and so wants draws for chips to use them too.
func (s *serveCommand) namesRelays() bool {
	return s.relays() != nil && !strings.EqualFold(s.Beacon, "public")
}

func webAddress(text string) *url.URL {
	address, err := url.Parse(text)
	if err != nil || address.Hostname() == "" || address.Scheme != "http" && address.Scheme != "https" {
		return nil
	}
	if _, err := strconv.ParseUint(cmp.Or(address.Port(), "80"), 10, 16); err != nil {
		return nil
	}
	return address
}

func (s *serveCommand) limit(given *uint16, usual int) int {
	switch {
	case given != nil:
		return int(*given)
	case s.RateLimit == 0:
		return 0
	}
	return usual
}

func (s *serveCommand) policy() (web.Policy, error) {
	p := web.Policy{Requests: int(s.RateLimit), Joins: s.limit(s.JoinLimit, 1200), Streams: s.limit(s.MaxStreams, 20)}
	p.GuestBytes = int64(s.limit(s.GuestBudget, 2000)) * 1e6
	p.DiskIsLow = func() bool { return backup.IsNearlyFull(s.Data) }
	p.MembersOnly = s.Join == "members"
	if s.OIDCIssuer != "" {
		p.Provider = &openid.Provider{Issuer: s.OIDCIssuer, ClientID: s.OIDCClientID, ClientSecret: s.OIDCClientSecret, MembersOnly: s.OIDCMembersOnly}
	}
	if site := s.httpsSite(); site != nil {
		p.PublicURL = strings.TrimSuffix(site.String(), ":443")
	}
	if s.PublicURL != "" {
		address := webAddress(strings.ToLower(strings.TrimSuffix(s.PublicURL, "/")))
		if address == nil || address.User != nil || strings.ContainsAny(s.PublicURL, "*?#") {
			return p, fmt.Errorf("--public-url %q is not an address such as https://games.example", s.PublicURL)
		}
		if address.Path != "" {
			return p, fmt.Errorf("--public-url %q has a path, and Baize cannot be served under a path", s.PublicURL)
		}
		// A browser leaves the usual port out of the origin that it sends.
		p.PublicURL = strings.TrimSuffix(address.String(), map[string]string{"http": ":80", "https": ":443"}[address.Scheme])
	}
	for _, proxy := range s.TrustedProxy {
		network, err := netip.ParsePrefix(proxy)
		if one, oneErr := netip.ParseAddr(proxy); oneErr == nil {
			network, err = one.Prefix(one.BitLen())
		}
		if err != nil {
			return p, fmt.Errorf("--trusted-proxy %q is not an address, or a network such as 10.0.0.0/8", proxy)
		}
		p.Proxies = append(p.Proxies, network.Masked())
	}
	for _, origin := range s.CORSOrigin {
		origin = strings.ToLower(strings.TrimSuffix(origin, "/"))
		if address := webAddress(origin); origin != "*" && (address == nil || address.Path != "" || strings.ContainsAny(origin, "*?#")) {
			return p, fmt.Errorf("--cors-origin %q is not an origin such as https://games.example, or *", origin)
		}
		p.Origins = append(p.Origins, origin)
	}
	return p, nil
}

func (s *serveCommand) logger(to io.Writer) *slog.Logger {
	options := &slog.HandlerOptions{Level: s.LogLevel}
	if s.LogFormat == "json" {
		return slog.New(slog.NewJSONHandler(to, options))
	}
	return slog.New(slog.NewTextHandler(to, options))
}

func (s *serveCommand) witnesses() (*policy.Policy, error) {
	if s.Witnesses == "" {
		return nil, nil
	}
	p, err := policy.Load(s.Witnesses)
	if err == nil {
		err = witness.CheckURLs(p)
	}
	if err != nil {
		return nil, fmt.Errorf("--witnesses %s: %w", s.Witnesses, err)
	}
	return p, nil
}
