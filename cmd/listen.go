package cmd

import (
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/net/idna"

	"github.com/baize/baize/internal/https"
	"github.com/baize/baize/internal/web"
)

// httpsFlags are for a server that speaks HTTPS itself.
type httpsFlags struct {
	HTTPS         string `group:"HTTPS" name:"https" placeholder:"NAME" help:"Serve https://NAME, with a certificate that is got and renewed for you. This accepts the terms of the authority."`
	HTTPAddr      string `group:"HTTPS" name:"http-addr" placeholder:"ADDR" help:"Where --https redirects plain http from, or off (default port 80 of the host in --addr)."`
	ACMEDirectory string `group:"HTTPS" name:"acme-directory" default:"https://acme-v02.api.letsencrypt.org/directory" placeholder:"URL" help:"The certificate authority (default Let's Encrypt)."`
	TLSCert       string `group:"HTTPS" name:"tls-cert" placeholder:"FILE" help:"Speak HTTPS with your own certificate and its chain, in PEM. It is read again when it changes."`
	TLSKey        string `group:"HTTPS" name:"tls-key" placeholder:"FILE" help:"The key of that certificate."`
}

// httpsSite reads --https, which people also type as a URL. It is nil if the flag is not given or cannot be read.
func (f httpsFlags) httpsSite() *url.URL {
	site := webAddress("https://" + strings.TrimSuffix(strings.TrimPrefix(strings.ToLower(f.HTTPS), "https://"), "/"))
	if site == nil || site.String() != (&url.URL{Scheme: "https", Host: site.Host}).String() {
		return nil
	}
	host, err := idna.Lookup.ToASCII(strings.TrimSuffix(site.Hostname(), "."))
	if err != nil || host == "" {
		return nil
	}
	site.Host = net.JoinHostPort(host, cmp.Or(site.Port(), "443"))
	return site
}

func (s *serveCommand) checkHTTPS() error {
	switch site, public := s.httpsSite(), webAddress(strings.ToLower(s.PublicURL)); {
	case s.HTTPS != "" && site == nil:
		return fmt.Errorf("--https %q is not one name, such as games.example", s.HTTPS)
	case (s.TLSCert == "") != (s.TLSKey == ""):
		return errors.New("your own certificate takes both --tls-cert and --tls-key")
	case s.HTTPS == "" && s.HTTPAddr != "":
		return errors.New("--http-addr is only for --https; without that, --addr says where to listen")
	case s.HTTPS != "" && webAddress(s.ACMEDirectory) == nil:
		return errors.New("--acme-directory must be an https URL")
	case site != nil && public != nil && (public.Scheme != "https" || public.Hostname() != site.Hostname()):
		return errors.New("--public-url names another site than --https does; leave it out")
	}
	return nil
}

// ports is what a server listens on.
type ports struct {
	// plain serves the site without TLS. Beside secure it is a free port on loopback, for commands.
	plain net.Listener
	// The rest is nil where it is not used.
	secure, redirect net.Listener
	redirector       http.Handler
	certificate      *https.Certificate
}

// listen opens the server's ports. Call close even if it fails.
func (s *serveCommand) listen(ctx context.Context, publicURL string, logger *slog.Logger) (p ports, err error) {
	site, addr, files := s.httpsSite(), cmp.Or(s.Addr, "127.0.0.1:8080"), https.Files{Cert: s.TLSCert, Key: s.TLSKey}
	if site == nil && s.TLSCert == "" {
		p.plain, err = listenOn(ctx, "--addr", addr)
		return p, err
	}
	if site != nil {
		addr, files.Host = cmp.Or(s.Addr, ":"+site.Port()), site.Hostname()
	}
	if p.secure, err = listenOn(ctx, "--addr", addr); err != nil {
		return p, err
	}
	order := https.Order{Host: files.Host, Directory: s.ACMEDirectory, Folder: filepath.Join(s.Data, "certificates"), HTTPS: p.secure.Addr().(*net.TCPAddr)}
	if site != nil && s.HTTPAddr != "off" {
		host, _, _ := net.SplitHostPort(addr) // it has been listened on
		if p.redirect, err = listenOn(ctx, "--http-addr", cmp.Or(s.HTTPAddr, net.JoinHostPort(host, "80"))); err != nil {
			return p, err
		}
		p.redirector, order.HTTP = https.Redirect(publicURL), p.redirect.Addr().(*net.TCPAddr)
	}
	if s.TLSCert != "" {
		p.certificate, err = files.Load(logger)
	} else {
		p.certificate, p.redirector, err = order.Manage(ctx, logger, p.redirector)
	}
	if err != nil {
		return p, err
	}
	p.secure = tls.NewListener(p.secure, p.certificate.TLS)
	p.plain, err = new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	return p, err
}

func listenOn(ctx context.Context, flag, addr string) (net.Listener, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", addr)
	if errors.Is(err, os.ErrPermission) {
		return nil, fmt.Errorf("%w; a port below 1024 takes CAP_NET_BIND_SERVICE, which deploy/baize.service grants, or choose another with %s", err, flag)
	}
	if err != nil {
		return nil, fmt.Errorf("%w; choose another address with %s", err, flag)
	}
	return listener, nil
}

func (p ports) close() {
	for _, listener := range []net.Listener{p.plain, p.secure, p.redirect} {
		if listener != nil {
			_ = listener.Close() // its server may have closed it
		}
	}
}

// servers gives each port that is in use its server.
func (p ports) servers(site *web.Site) map[net.Listener]*http.Server {
	all := map[net.Listener]*http.Server{}
	add := func(listener net.Listener, handler http.Handler, idle time.Duration) {
		if listener != nil {
			all[listener] = &http.Server{
				Handler: handler, ReadTimeout: web.ReadWait, WriteTimeout: web.WriteWait, IdleTimeout: idle, MaxHeaderBytes: 16 << 10,
				ErrorLog: log.New(httpErrors{site.Logger}, "", 0),
			}
		}
	}
	add(p.plain, site, web.IdleWait)
	add(p.secure, site, web.IdleWait)
	add(p.redirect, p.redirector, web.ReadWait)
	return all
}

// httpErrors logs what net/http reports. Scanners fail TLS handshakes all day, so those are no warning.
type httpErrors struct{ logger *slog.Logger }

func (e httpErrors) Write(line []byte) (int, error) {
	level := slog.LevelWarn
	if bytes.Contains(line, []byte("TLS handshake error")) {
		level = slog.LevelDebug
	}
	e.logger.Log(context.Background(), level, string(bytes.TrimSpace(line)))
	return len(line), nil
}
