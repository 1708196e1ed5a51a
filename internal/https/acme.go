package https

import (
	"context"
	"crypto/x509"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/caddyserver/certmagic"
	"github.com/mholt/acmez/v3/acme"
	"go.uber.org/zap"
)

// Order says which certificate to get, and from whom.
type Order struct {
	Host string
	// Directory is the authority's URL.
	Directory string
	// Folder keeps the certificate, and the account with the authority.
	Folder string
	// HTTPS and HTTP are where the server listens already, and the authority's challenges arrive. HTTP may be nil.
	HTTPS, HTTP *net.TCPAddr

	// The rest is left zero except by tests.
	Roots      *x509.CertPool
	CheckEvery time.Duration
}

// Manage gets the certificate in the background unless Folder has it, and renews it until ctx ends. A failure is
// logged, and tried again after a growing pause. The handler is for HTTP: it answers challenges, and gives the rest to next.
func (o Order) Manage(ctx context.Context, logger *slog.Logger, next http.Handler) (*Certificate, http.Handler, error) {
	c := &Certificate{logger: logger}
	quiet := zap.NewNop() // noteEvent says what an operator needs
	var config *certmagic.Config
	configured := make(chan struct{})
	cache := certmagic.NewCache(certmagic.CacheOptions{
		Logger: quiet, RenewCheckInterval: o.CheckEvery,
		GetConfigForCert: func(certmagic.Certificate) (*certmagic.Config, error) {
			<-configured
			return config, nil
		},
	})
	context.AfterFunc(ctx, cache.Stop)
	config = certmagic.New(cache, certmagic.Config{
		Storage: &certmagic.FileStorage{Path: o.Folder}, DefaultServerName: o.Host, Logger: quiet, OnEvent: c.noteEvent,
		OCSP: certmagic.OCSPConfig{DisableStapling: true},
	})
	// The library listens for challenges by itself unless it finds that its ports are taken.
	template := certmagic.ACMEIssuer{
		CA: o.Directory, Agreed: true, TrustedRoots: o.Roots, Logger: quiet,
		ListenHost: o.HTTPS.IP.String(), AltTLSALPNPort: o.HTTPS.Port, DisableHTTPChallenge: o.HTTP == nil,
	}
	if o.HTTP != nil {
		template.AltHTTPPort = o.HTTP.Port
	}
	issuer := certmagic.NewACMEIssuer(config, template)
	config.Issuers = []certmagic.Issuer{issuer}
	close(configured)
	c.TLS = config.TLSConfig()
	c.TLS.NextProtos = append([]string{"h2", "http/1.1"}, c.TLS.NextProtos...)
	// The library would retry in silence if it could not write here, or would never accept the name.
	if err := errors.Join(config.Storage.Store(ctx, "writable", nil), issuer.PreCheck(ctx, []string{o.Host}, false)); err != nil {
		return nil, nil, explain(o.Host, err)
	}
	if err := config.ManageAsync(ctx, []string{o.Host}); err != nil {
		return nil, nil, fmt.Errorf("the certificate in %s cannot be used; delete that folder to get another: %w", o.Folder, err)
	}
	return c, issuer.HTTPChallengeHandler(next), nil
}

func (c *Certificate) noteEvent(ctx context.Context, event string, data map[string]any) error {
	host, _ := data["identifier"].(string)
	switch cause, _ := data["error"].(error); {
	case event == "cert_obtained":
		c.trouble.Store(nil)
		c.logger.Info("got a certificate", "host", host)
	case event == "cert_failed" && ctx.Err() == nil:
		trouble := explain(host, cause)
		c.trouble.Store(&trouble)
		c.logger.Error(trouble.Error())
	}
	return nil
}

// likelyCauses is keyed by the types of problem in RFC 8555, section 6.7.
var likelyCauses = map[string]string{
	"dns":                "the name is not in DNS; give it an A record with this machine's public address",
	"caa":                "a CAA record in DNS forbids this authority; change that record",
	"rateLimited":        "the authority has been asked too often; leave Baize running, and it will ask again",
	"serverInternal":     "the authority has a fault of its own; leave Baize running, and it will ask again",
	"rejectedIdentifier": notPublic,
}

const (
	notReached = "most likely the authority did not reach this server at that name; check that its A and AAAA records point here, that ports 80 and 443 are open, and that no other web server has them"
	notPublic  = "the authority gives no certificate for such a name; use a public one, or bring your own with --tls-cert"
)

func explain(host string, cause error) error {
	likely := notReached
	if problem, ok := errors.AsType[acme.Problem](cause); ok {
		cause = fmt.Errorf("%.300s", problem.Detail)
		if known, ok := likelyCauses[strings.TrimPrefix(problem.Type, acme.ProblemTypeNamespace)]; ok {
			likely = known
		}
	} else if failed, ok := errors.AsType[*url.Error](cause); ok {
		likely, cause = "this machine cannot reach the authority; check its internet connection, its clock and --acme-directory", failed
	} else if _, ok := errors.AsType[*fs.PathError](cause); ok {
		likely = "its folder cannot be written"
	} else if !certmagic.SubjectQualifiesForPublicCert(host) {
		likely = notPublic
	} else {
		likely = "the order failed"
	}
	return fmt.Errorf("no certificate could be had for %s: %s (%w)", host, likely, cause)
}
