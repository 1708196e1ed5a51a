package https_test

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"io"
	"log"
	"log/slog"
	"math/big"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/baize/baize/internal/https"
	"github.com/baize/baize/internal/https/acmetest"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/slow"
)

var quiet = slog.New(slog.DiscardHandler)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func listen(t *testing.T) (net.Listener, *net.TCPAddr) {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	must(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	return listener, listener.Addr().(*net.TCPAddr)
}

func serve(listener net.Listener, handler http.Handler) {
	go (&http.Server{Handler: handler, ErrorLog: log.New(io.Discard, "", 0)}).Serve(listener) //nolint:errcheck // it ends with the listener
}

// folder outlasts the library's last writes, which a test cannot wait for.
func folder(t *testing.T) string {
	dir, err := os.MkdirTemp("", "certificates") //nolint:usetesting // t.TempDir fails if it is written to during its removal
	must(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}

func TestACertificateIsGotAndRenewedThroughEitherPortAlone(t *testing.T) {
	slow.Only(t, "it waits for a certificate authority")
	for _, open := range []string{"http", "https"} {
		t.Run(open, func(t *testing.T) {
			// The library keeps its challenges by name for the whole process, so these two take turns.
			secure, secureAt := listen(t)
			plain, plainAt := listen(t)
			other, otherAt := listen(t)
			serve(other, http.NotFoundHandler())
			order := https.Order{Host: acmetest.Host, Folder: folder(t), HTTPS: secureAt, CheckEvery: 500 * time.Millisecond}
			challenged := [2]int{otherAt.Port, secureAt.Port}
			if open == "http" {
				order.HTTP, challenged = plainAt, [2]int{plainAt.Port, otherAt.Port}
			}
			authority := acmetest.Start(t, challenged[0], challenged[1], 4)
			order.Directory, order.Roots = authority.Directory, authority.Roots()
			certificate, challenges, err := order.Manage(t.Context(), quiet, http.NotFoundHandler())
			must(t, err)
			serve(plain, challenges)
			serve(tls.NewListener(secure, certificate.TLS), http.NotFoundHandler())
			serials := map[string]bool{}
			ht.Await(t, "a second certificate is served", func() bool {
				if response, err := (&http.Client{Transport: authority.Transport()}).Get(fmt.Sprintf("https://%s:%d", acmetest.Host, secureAt.Port)); err == nil {
					_ = response.Body.Close()
					serials[response.TLS.PeerCertificates[0].SerialNumber.String()] = true
				}
				return len(serials) == 2
			})
		})
	}
}

func TestACertificateThatCannotBeHadIsToldWithItsLikelyCause(t *testing.T) {
	for _, c := range []struct{ name, host, want string }{
		{"no record", "missing.example", `records point here, that ports 80 and 443 are open, and that no other web server has them (Could not resolve`},
		{"closed ports", acmetest.Host, "ports 80 and 443 are open"},
		{"another server", acmetest.Host, "no other web server"},
		{"untrusted authority", acmetest.Host, "cannot reach the authority"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			_, own := listen(t)
			other, otherAt := listen(t)
			if c.name == "another server" {
				other := &httptest.Server{Listener: other, Config: &http.Server{ErrorLog: log.New(io.Discard, "", 0)}}
				other.StartTLS()
				defer other.Close()
			} else {
				must(t, other.Close())
			}
			authority := acmetest.Start(t, otherAt.Port, otherAt.Port, 0)
			order := https.Order{Host: c.host, Directory: authority.Directory, Folder: folder(t), HTTPS: own, Roots: authority.Roots()}
			if c.name == "untrusted authority" {
				order.Roots = x509.NewCertPool()
			}
			certificate, _, err := order.Manage(t.Context(), quiet, nil)
			must(t, err)
			ht.Await(t, "the order fails", func() bool { return certificate.Trouble() != nil })
			if said := certificate.Trouble().Error(); !strings.Contains(said, c.want) {
				t.Error(said)
			}
		})
	}
}

// writePair makes a certificate whose serial number is also its files' time.
func writePair(t *testing.T, files https.Files, serial int64) {
	writePairUntil(t, files, serial, time.Now().Add(time.Hour))
}

func writePairUntil(t *testing.T, files https.Files, serial int64, end time.Time) {
	key, _ := ecdsa.GenerateKey(elliptic.P256(), rand.Reader) // which never fails
	template := &x509.Certificate{SerialNumber: big.NewInt(serial), DNSNames: []string{acmetest.Host}, NotAfter: end}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	must(t, err)
	secret, err := x509.MarshalPKCS8PrivateKey(key)
	must(t, err)
	for path, block := range map[string]*pem.Block{files.Cert: {Type: "CERTIFICATE", Bytes: certificate}, files.Key: {Type: "PRIVATE KEY", Bytes: secret}} {
		must(t, os.WriteFile(path, pem.EncodeToMemory(block), 0o600))
		must(t, os.Chtimes(path, time.Time{}, time.Unix(serial, 0)))
	}
}

func TestOwnFilesAreReadAgainWhenTheyChange(t *testing.T) {
	dir := t.TempDir()
	files := https.Files{Cert: filepath.Join(dir, "cert"), Key: filepath.Join(dir, "key"), Host: "other.example"}
	writePair(t, files, 1)
	if _, err := files.Load(quiet); !strings.Contains(fmt.Sprint(err), "not other.example") {
		t.Errorf("a certificate for another name gave %v", err)
	}
	files.Host = acmetest.Host
	certificate, err := files.Load(quiet)
	must(t, err)
	want := func(serial int64, troubled bool) {
		t.Helper()
		served, err := certificate.TLS.GetCertificate(nil)
		if must(t, err); served.Leaf.SerialNumber.Int64() != serial || (certificate.Trouble() != nil) != troubled {
			t.Errorf("certificate %v is served, with the trouble %v", served.Leaf.SerialNumber, certificate.Trouble())
		}
	}
	want(1, false)
	writePair(t, https.Files{Cert: files.Cert, Key: filepath.Join(dir, "a key that is not in place")}, 2)
	want(1, true)
	writePair(t, files, 3)
	want(3, false)
	writePairUntil(t, files, 4, time.Now().Add(-time.Hour))
	want(3, true)
}

func TestAnExpiredCertificateIsToldOnceAndItsRenewalIsSeenWithoutAVisitor(t *testing.T) {
	dir := t.TempDir()
	files := https.Files{Cert: filepath.Join(dir, "cert.pem"), Key: filepath.Join(dir, "key.pem")}
	writePairUntil(t, files, 1, time.Now().Add(-time.Hour))
	var logged strings.Builder
	certificate, err := files.Load(slog.New(slog.NewTextHandler(&logged, nil)))
	must(t, err)
	atStart := logged.String()
	if certificate.Trouble() == nil || !strings.Contains(atStart, "renew it") || logged.String() != atStart {
		t.Errorf("the trouble is %v, and the log has %s", certificate.Trouble(), &logged)
	}
	writePair(t, files, 2)
	must(t, certificate.Trouble())
}

func TestARedirectNeverLeavesTheSite(t *testing.T) {
	for target, want := range map[string]string{"/a?b=c": "/a?b=c", "//other.example/": "//other.example/", "http://other.example": "/", "*": "/*"} {
		answer := httptest.NewRecorder()
		https.Redirect("https://games.example").ServeHTTP(answer, httptest.NewRequest(http.MethodGet, target, nil))
		if got := answer.Header().Get("Location"); got != "https://games.example"+want {
			t.Errorf("%s leads to %s", target, got)
		}
	}
}
