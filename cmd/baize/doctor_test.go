package main

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/slow"
)

func TestTheDoctorSaysWhatToDo(t *testing.T) {
	t.Parallel()
	data, address := t.TempDir(), freeAddresses(1)[0]
	proxy := httptest.NewServer(httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: address}))
	defer proxy.Close()
	other := httptest.NewServer(http.NotFoundHandler())
	defer other.Close()
	for _, c := range []struct {
		flags string
		exit  int
		want  []string
	}{
		{"--public-url " + proxy.URL + " --trusted-proxy 127.0.0.1", exitFine, []string{"ok     folder", "is plain http", "ok     proxy"}},
		{"--public-url " + proxy.URL, exitFound, []string{"Give --trusted-proxy 127.0.0.1."}},
		{"--public-url " + other.URL + " --oidc-client-id baize --oidc-issuer " + other.URL, exitFound, []string{"something else answers there", "fault  provider"}},
	} {
		server := startServer(t, data, append(strings.Fields(c.flags), "--addr", address, "--beacon", "off")...)
		said, _ := baize(t, c.exit, "doctor", "--data", data, "--server", server.url)
		wantText(t, said, c.want...)
		server.kill()
	}
	must(t, os.Chmod(filepath.Join(data, "keys", "seed.key"), 0o644))
	said, _ := baize(t, exitFound, "doctor", "--data", data, "--server", "http://"+address)
	wantText(t, said, "chmod", "fault  server")
}

func TestTheHousesNameOutlastsAKillAFailoverAndARestore(t *testing.T) {
	slow.Only(t, "it waits for a lease to run out")
	t.Parallel()
	keys, first, second, restored := t.TempDir(), t.TempDir(), t.TempDir(), t.TempDir()
	flags := []string{"--nats", startNATS(t, nil).ClientURL(), "--keys", keys, "--lease", "3s", "--beacon", "off"}
	active := startServer(t, first, flags...)
	standby := startServer(t, second, flags...)
	token, _ := baize(t, exitFine, "token", "--role", "admin", "--name", "support", "--data", first, "--keys", keys)
	ht.Caller{T: t, URL: active.api.URL, Token: strings.TrimSpace(token)}.Do("PATCH", "/admin/settings", `{"name":"The Oak"}`).Want(200)
	active.kill()
	standby.awaitReadyz(t, 200)
	wantText(t, standby.api.Get("/house").Body, "The Oak")
	zip := filepath.Join(t.TempDir(), "house.zip")
	baize(t, exitFine, "backup", zip, "--data", second, "--keys", keys, "--server", standby.url)
	baize(t, exitFine, "restore", zip, "--data", restored)
	startServer(t, restored, "--beacon", "off").kill()
	wantText(t, startServer(t, restored, "--beacon", "off").site.Get("/").Body, "· The Oak</title>")
}
