package main

import (
	"io"
	"log"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	ht "github.com/baize/baize/internal/server/housetest"
)

func TestMistakesInStaffNamesAreRefusedOrShown(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	server := startServer(t, data, "--beacon", "off")
	token, _ := baize(t, exitFine, "token", "--role", "admin", "--name", "support", "--data", data)
	boss := ht.Caller{T: t, URL: server.api.URL, Token: strings.TrimSpace(token)}
	boss.Post("/admin/staff", `{"name":"Rowan","role":"admin"}`).Want(201)
	boss.Post("/admin/staff", `{"name":"rowan","role":"admin"}`).WantProblem(409, "name_taken")
	boss.Post("/admin/staff", `{"name":"Operator","role":"admin"}`).WantProblem(409, "name_taken")
	wantText(t, server.api.Get("/admin/staff").Want(401).Body, "Ask an admin for a link")

	said, _ := baize(t, exitFine, "revoke", "--name", "Rowna", "--data", data, "--server", server.url)
	wantText(t, said, "Still on the staff: Rowan, as admin")
	said, _ = baize(t, exitFine, "revoke", "--name", "Rowan", "--data", data, "--server", server.url)
	if strings.Contains(said, "Still") {
		t.Error(said)
	}
}

func TestTheDoctorNamesAMissingFolderAndARefusedCertificate(t *testing.T) {
	t.Parallel()
	untrusted := httptest.NewUnstartedServer(nil)
	untrusted.Config.ErrorLog = log.New(io.Discard, "", 0)
	untrusted.StartTLS()
	defer untrusted.Close()
	said, _ := baize(t, exitFound, "doctor", "--data", filepath.Join(t.TempDir(), "missing"), "--server", untrusted.URL)
	wantText(t, said, "There is no folder", "note   server")
	said, _ = baize(t, exitFound, "doctor", "--token", "any", "--server", untrusted.URL)
	wantText(t, said, "its certificate is not accepted")
}
