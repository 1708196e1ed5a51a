package main

import (
	"bufio"
	"crypto/x509"
	"encoding/pem"
	"net"
	"net/http"
	"net/http/cookiejar"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/baize/baize/internal/https/acmetest"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/slow"
)

// startWith runs a server with more in its environment, and gives the two lines that it prints.
func startWith(t *testing.T, variable, data string, flags ...string) (*process, string) {
	p := launch(t, exec.Command("env", append([]string{variable, os.Args[0]}, serveArgs(data, append(flags, "--beacon", "off")...)...)...))
	first, _ := p.out.ReadString('\n')
	second, err := p.out.ReadString('\n')
	must(t, err)
	return p, first + second
}

func TestHTTPSFromAnEmptyFolderToAMove(t *testing.T) {
	slow.Only(t, "it waits for a certificate authority")
	t.Parallel()
	addresses, data, roots := freeAddresses(2), t.TempDir(), filepath.Join(t.TempDir(), "roots.pem")
	plain, _ := net.ResolveTCPAddr("tcp", addresses[0])
	secure, _ := net.ResolveTCPAddr("tcp", addresses[1])
	authority := acmetest.Start(t, plain.Port, secure.Port, 0)
	var trusted []byte
	for _, root := range []*x509.Certificate{authority.Own, authority.Root} {
		trusted = append(trusted, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: root.Raw})...)
	}
	must(t, os.WriteFile(roots, trusted, 0o600))
	site := "https://" + strings.Replace(addresses[1], "127.0.0.1", acmetest.Host, 1)
	flags := []string{"--https", site, "--addr", addresses[1], "--http-addr", addresses[0], "--acme-directory", authority.Directory}
	server, greeting := startWith(t, "SSL_CERT_FILE="+roots, data, flags...)
	wantText(t, greeting, "serving at "+site+"\n")

	jar, _ := cookiejar.New(nil)
	browser := ht.Caller{T: t, URL: site, Client: &http.Client{Jar: jar, Transport: authority.Transport()}}
	ht.Await(t, "the certificate is served", func() bool { _, err := browser.Try("GET", "/readyz", ""); return err == nil })
	link := regexp.MustCompile(`minutes: https(\S+)`).FindStringSubmatch(greeting)[1]
	typedAsHTTP := ht.Caller{T: t, URL: "http://" + addresses[0], Client: browser.Client}
	wantText(t, typedAsHTTP.Get(strings.TrimPrefix("https"+link, site)).Want(200).Body, "Overview")

	wantText(t, browser.Post("/api/v1/players", "", "Origin", site).Want(201).Header.Get("Set-Cookie"), "; Secure")
	game := "/api/v1/games/" + ht.As[struct{ ID string }](browser.Post("/api/v1/games", `{"kind":"deal_tracker"}`)).ID
	stream, err := browser.Client.Get(site + game + "/events")
	must(t, err)
	defer stream.Body.Close()
	wantText(t, stream.Proto, "HTTP/2")
	frames := bufio.NewReader(stream.Body)
	awaitFrame(t, frames, 1)
	browser.Post(game+"/moves", `{"type":"toggle","cents":1}`).Want(200)
	awaitFrame(t, frames, 2)
	export, _ := baize(t, exitFine, "export", "--data", data)
	wantText(t, export, "deal_tracker")
	must(t, server.signal(syscall.SIGTERM))

	// The authority is not trusted now, so the certificate has to come from the data folder. It then serves as one's own.
	kept, err := filepath.Glob(filepath.Join(data, "certificates/certificates/*/*/*.crt"))
	must(t, err)
	for _, more := range [][]string{nil, {"--tls-cert", kept[0], "--tls-key", strings.TrimSuffix(kept[0], ".crt") + ".key"}} {
		server, _ = startWith(t, "SSL_CERT_FILE=", data, append(flags, more...)...)
		typedAsHTTP.Get(game).Want(200)
		must(t, server.signal(syscall.SIGTERM))
	}

	server, _ = startWith(t, "SSL_CERT_FILE="+roots, data, append(flags, "--https", "missing.example")...)
	server.said.Await(t, "no certificate could be had for missing.example: most likely")
}

func TestHTTPSFlagsThatCannotWorkAreRefused(t *testing.T) {
	t.Parallel()
	for flags, want := range map[string]string{
		"--https a.example,b.example":                       "not one name",
		"--https *.example":                                 "not one name",
		"--https http://games.example":                      "not one name",
		"--https games.example/club":                        "not one name",
		"--https games.example --public-url https://b.test": "another site",
		"--https games.example --tls-key key.pem":           "both --tls-cert and --tls-key",
		"--tls-cert missing.pem --tls-key missing.pem":      "no such file",
	} {
		local := []string{"--data", t.TempDir(), "--beacon", "off", "--acme-directory", "https://" + freeAddresses(1)[0]}
		if strings.HasPrefix(flags, "--https") {
			local = append(local, "--http-addr", "off")
		}
		wantText(t, refusedStart(t, append(local, strings.Fields(flags)...)...), want)
	}
}

func TestSystemdIsToldOnceMovesAreTaken(t *testing.T) {
	t.Parallel()
	systemd, err := net.ListenUnixgram("unixgram", &net.UnixAddr{Name: filepath.Join(t.TempDir(), "notify")})
	must(t, err)
	defer systemd.Close()
	_, greeting := startWith(t, "NOTIFY_SOCKET="+systemd.LocalAddr().String(), t.TempDir())
	told := make([]byte, 100)
	_, err = systemd.Read(told)
	must(t, err)
	wantText(t, string(told), "READY=1")
	ht.Caller{T: t, URL: regexp.MustCompile(`http://\S+`).FindString(greeting)}.Get("/readyz").Want(200)
}
