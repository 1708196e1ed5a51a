package main

import (
	"bytes"
	"image"
	"image/png"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/baize/baize/admin"
	ht "github.com/baize/baize/internal/server/housetest"
)

func TestSettingsAndOneAllowanceComeThroughAKillAndARestore(t *testing.T) {
	t.Parallel()
	data, file := filepath.Join(t.TempDir(), "data"), filepath.Join(t.TempDir(), "house.zip")
	server := startServer(t, data)
	boss, early, late := server.as(staffToken(t, "admin", "--data", data)), server.api.Join(), server.api.Join()
	// Noise does not pack, so this logo is nearly as large as one may be.
	noise, logo := image.NewGray(image.Rect(0, 0, 700, 700)), new(bytes.Buffer)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise.Pix)
	must(t, png.Encode(logo, noise))
	logoPath := ht.As[admin.Settings](boss.Do("PUT", "/admin/settings/logo", logo.String())).Logo
	settings := boss.Do("PATCH", "/admin/settings",
		`{"name":"The Oak","announcement":"Hello","time_zone":"Pacific/Auckland","games":["deal"],"refills":"none","allowance":5000}`).Want(200).Body
	wantAsBefore := func() {
		t.Helper()
		wantText(t, server.as(staffToken(t, "auditor", "--data", data)).Get("/admin/settings").Body, settings)
		if server.site.Get(logoPath).Body != logo.String() {
			t.Error("the logo has changed")
		}
		for _, player := range []ht.Caller{early, late} {
			wantText(t, server.as(player.Token).Get("/me").Body, `"balance":25000`)
		}
	}
	early.Get("/me").Want(200)
	baize(t, exitFine, "backup", file, "--data", data)
	late.Get("/me").Want(200)

	server.kill()
	server = startServer(t, data)
	wantAsBefore()
	server.kill()
	must(t, os.RemoveAll(data))
	baize(t, exitFine, "restore", file, "--data", data)
	server = startServer(t, data)
	wantAsBefore()
	export, _ := baize(t, exitFine, "export", "--data", data)
	verdict, _ := baize(t, exitFine, "verify", writeFile(t, "export.jsonl", export))
	wantText(t, verdict, "100.00 in 2 weekly allowances")
}
