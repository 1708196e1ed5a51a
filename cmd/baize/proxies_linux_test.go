package main

import (
	"bufio"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/slow"
)

// proxy is a program, with what makes its file in deploy/ run from a folder on loopback.
type proxy struct {
	file    string
	command func(config, dir string) []string
	adapt   func(config, address, dir string) string
}

var proxies = map[string]proxy{
	"nginx": {
		"nginx.conf",
		func(config, dir string) []string { return []string{"-p", dir, "-e", "stderr", "-c", config} },
		func(config, address, _ string) string {
			return "daemon off; master_process off; pid pid; events {}\nhttp {\n" +
				"client_body_temp_path tmp; proxy_temp_path tmp; fastcgi_temp_path tmp; uwsgi_temp_path tmp; scgi_temp_path tmp;\n" +
				strings.Replace(config, "listen 443", "listen "+address, 1) + "}\n"
		},
	},
	"caddy": {
		"Caddyfile",
		func(config, _ string) []string { return []string{"run", "--config", config} },
		func(config, address, dir string) string {
			site := fmt.Sprintf("\nhttps://%s {\n\tbind 127.0.0.1\n\ttls %s/site.pem %[2]s/site.pem", address, dir)
			return "{\n\tadmin off\n\tauto_https off\n\tlog {\n\t\tlevel error\n\t}\n}\n" + strings.Replace(config, "\ngames.example {", site, 1)
		},
	},
	"haproxy": {
		"haproxy.cfg",
		func(config, _ string) []string { return []string{"-db", "-f", config} },
		func(config, address, _ string) string {
			return "global\n    maxconn 200\n" + strings.Replace(config, "bind :443", "bind "+address, 1)
		},
	},
}

// start runs the proxy before two servers, and gives the authority that its certificate is from.
func (p proxy) start(t *testing.T, program, address string, first, second *process, log io.Writer) *x509.CertPool {
	certified := httptest.NewTLSServer(nil) // which has a certificate for 127.0.0.1
	certified.Close()
	key, err := x509.MarshalPKCS8PrivateKey(certified.TLS.Certificates[0].PrivateKey)
	must(t, err)
	dir := t.TempDir()
	site, config := filepath.Join(dir, "site.pem"), filepath.Join(dir, p.file)
	must(t, os.WriteFile(site, append(
		pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certified.Certificate().Raw}),
		pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})...), 0o600))
	text, err := os.ReadFile("../../deploy/" + p.file)
	must(t, err)
	must(t, os.WriteFile(config, []byte(strings.NewReplacer(
		"127.0.0.1:8080", strings.TrimPrefix(first.url, "http://"), "127.0.0.1:8081", strings.TrimPrefix(second.url, "http://"),
		"/etc/ssl/games.example.pem", site,
	).Replace(p.adapt(string(text), address, dir))), 0o600))
	running := exec.Command(program, p.command(config, dir)...)
	running.Env, running.Stderr = []string{"HOME=" + dir}, log
	must(t, running.Start())
	t.Cleanup(func() {
		_ = running.Process.Kill()
		_ = running.Wait()
	})
	authority := x509.NewCertPool()
	authority.AddCert(certified.Certificate())
	return authority
}

// browserAt keeps cookies, and comes from an address of its own.
func browserAt(t *testing.T, from, site string, authority *x509.CertPool) ht.Caller {
	jar, _ := cookiejar.New(nil)
	dialer := &net.Dialer{LocalAddr: &net.TCPAddr{IP: net.ParseIP(from)}}
	transport := &http.Transport{DialContext: dialer.DialContext, TLSClientConfig: &tls.Config{RootCAs: authority}, ForceAttemptHTTP2: true}
	t.Cleanup(transport.CloseIdleConnections)
	return ht.Caller{T: t, URL: site, Client: &http.Client{Jar: jar, Transport: transport}}
}

func TestBehindEachProxy(t *testing.T) {
	slow.Only(t, "it waits for health checks")
	t.Parallel()
	for name, p := range proxies {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			program, address, keys := needProgram(t, name), freeAddresses(1)[0], t.TempDir()
			site := "https://" + address
			flags := []string{
				"--nats", startNATS(t, nil).ClientURL(), "--keys", keys, "--lease", "2s",
				"--public-url", site, "--trusted-proxy", "127.0.0.1", "--join-limit", "1",
			}
			active := startServer(t, t.TempDir(), flags...)
			standby := startServer(t, t.TempDir(), flags...)
			authority := p.start(t, program, address, active, standby, t.Output())
			player, other := browserAt(t, "127.0.0.2", site, authority), browserAt(t, "127.0.0.3", site, authority)
			awaitReady := func() {
				inARow := 0
				ht.Await(t, "the proxy sends requests to the active server alone", func() bool {
					if reply, err := player.Try("GET", "/readyz", ""); err != nil || reply.Status != 200 {
						inARow = 0
					}
					inARow++
					return inARow > 20
				})
			}
			awaitReady()
			for _, path := range []string{"/metrics", "/metrics?x", "/%6detrics", "//metrics", "/a/../metrics"} {
				if reply := player.Get(path); strings.Contains(reply.Body, "baize_ready") {
					t.Errorf("%s is public", path)
				}
			}

			greeting, _ := active.out.ReadString('\n')
			link := regexp.MustCompile(`https://\S+`).FindString(greeting)
			wantText(t, other.Get(strings.TrimPrefix(link, site)).Want(200).Body, "Overview")

			// Each address may join once, whatever it says of itself.
			wantText(t, player.Post("/api/v1/players", "", "Origin", site).Want(201).Header.Get("Set-Cookie"), "; Secure")
			player.Post("/api/v1/players", "", "X-Forwarded-For", "192.0.2.1").WantProblem(429, "too_many_joins")
			other.Post("/api/v1/players", "").Want(201)

			game := "/api/v1/games/" + ht.As[struct{ ID string }](player.Post("/api/v1/games", `{"kind":"deal_tracker"}`)).ID
			stream, err := player.Client.Get(site + game + "/events")
			must(t, err)
			defer stream.Body.Close()
			frames := bufio.NewReader(stream.Body)
			awaitFrame(t, frames, 1)
			player.Post(game+"/moves", `{"type":"toggle","cents":1}`).Want(200)
			awaitFrame(t, frames, 2)

			large := "Draw Date,Winning Numbers,Mega Ball,Notes\n" + strings.Repeat("01/03/2025,20 24 33 39 48,18,"+strings.Repeat("x", 10_000)+"\n", 3000)
			wantText(t, other.Post("/api/v1/admin/imports?lottery=megamillions&dates=month-first", large).Want(200).Body, `"added":1`)

			must(t, active.Process.Signal(syscall.SIGKILL))
			awaitReady()
			wantText(t, player.Post(game+"/moves", `{"type":"toggle","cents":1}`).Want(200).Body, `"version":3`)
			other.Get("/api/v1/admin/overview").Want(200)
		})
	}
}

func TestEachProxyWithoutAStandbyGivesProblemsAndLogsNoCode(t *testing.T) {
	slow.Only(t, "it waits for health checks")
	t.Parallel()
	for name, p := range proxies {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			program, addresses, log := needProgram(t, name), freeAddresses(2), filepath.Join(t.TempDir(), "log")
			server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if body, _ := io.ReadAll(r.Body); r.URL.Path != "/readyz" {
					w.Header().Set("Retry-After", "7")
					http.Error(w, r.Method+" "+r.RequestURI+" "+string(body), http.StatusServiceUnavailable)
				}
			}))
			defer server.Close()
			logFile, err := os.Create(log)
			must(t, err)
			defer logFile.Close()
			authority := p.start(t, program, addresses[0], &process{url: server.URL}, &process{url: addresses[1]}, logFile)
			visitor := browserAt(t, "127.0.0.2", "https://"+addresses[0], authority)
			awaitRefusal := func(text, wait string) {
				ht.Await(t, "the proxy answers 503 with "+text, func() bool {
					reply, err := visitor.Try("POST", "/in?code=SECRET", "{}")
					return err == nil && reply.Status == 503 && strings.Contains(reply.Body, text) && reply.Header.Get("Retry-After") == wait
				})
			}
			awaitRefusal("POST /in?code=SECRET {}", "7")
			server.Close()
			awaitRefusal(`"code":"unavailable"`, "1")
			if logged, err := os.ReadFile(log); err != nil || strings.Contains(string(logged), "SECRET") {
				t.Errorf("the proxy logged %.1000s (%v)", logged, err)
			}
		})
	}
}
