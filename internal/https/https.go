// Package https keeps a server's certificate fresh: one from an ACME authority, or the operator's own files.
package https

import (
	"crypto/tls"
	"log/slog"
	"net/http"
	"strings"
	"sync/atomic"
)

// Certificate is what a server shows to browsers.
type Certificate struct {
	// TLS is for the server's listener, and offers HTTP/2.
	TLS     *tls.Config
	logger  *slog.Logger
	trouble atomic.Pointer[error]
	// refresh, if set, brings trouble up to date without waiting for a visitor.
	refresh func()
}

// Trouble says why the latest try to get, renew or read the certificate failed. It is nil if that worked.
func (c *Certificate) Trouble() error {
	if c.refresh != nil {
		c.refresh()
	}
	if trouble := c.trouble.Load(); trouble != nil {
		return *trouble
	}
	return nil
}

// Redirect sends each request on to the same path at a public URL, whatever host the request names.
func Redirect(publicURL string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, publicURL+"/"+strings.TrimPrefix(r.URL.RequestURI(), "/"), http.StatusPermanentRedirect)
	})
}
