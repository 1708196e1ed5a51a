package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/slow"
)

func TestAStartThatWasKilledBetweenAStreamsTwoFiles(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	server := startServer(t, data)
	player := server.api.Join()
	player.Do("PATCH", "/me", `{"name":"Night Owl"}`).Want(200)
	must(t, server.signal(syscall.SIGTERM))
	sums, _ := filepath.Glob(filepath.Join(data, "log/jetstream/$G/streams/*/meta.sum"))
	if len(sums) < 2 {
		t.Fatalf("the streams are %q", sums)
	}
	for _, sum := range sums {
		must(t, os.Remove(sum))
	}
	for range 2 {
		server = startServer(t, data)
		player.URL = server.api.URL
		wantText(t, player.Get("/me").Body, "Night Owl")
		player.Post("/games", `{"kind":"deal"}`).Want(201)
		server.kill()
	}
}

// killAt runs a command until a file that matches a pattern exists, and reports whether it was still running.
func killAt(t *testing.T, pattern string, args ...string) bool {
	p := launch(t, exec.Command(os.Args[0], args...))
	ht.Await(t, pattern+" exists", func() bool {
		found, _ := filepath.Glob(pattern)
		return len(found) > 0
	})
	return p.signal(syscall.SIGKILL) != nil
}

func TestAKilledRestoreIsRunAgain(t *testing.T) {
	slow.Only(t, "it starts many servers")
	t.Parallel()
	other, otherBackup := t.TempDir(), filepath.Join(t.TempDir(), "other.zip")
	baize(t, exitFine, "backup", otherBackup, "--server", startServer(t, other).url, "--data", other)
	for _, log := range []string{"embedded", "external"} {
		for _, reached := range []string{"lock", "keys/checkpoint.pub", "checkpoint", "views/baize.db", "the end"} {
			t.Run(log+", at "+reached, func(t *testing.T) {
				data := filepath.Join(t.TempDir(), "data")
				var nats []string
				if log == "external" {
					nats = []string{"--nats", startNATS(t, nil).ClientURL()}
				}
				restore := append([]string{"restore", frozen + "backup.zip", "--data", data}, nats...)
				if reached == "the end" {
					baize(t, exitFine, restore...)
				} else {
					killAt(t, filepath.Join(data, reached), restore...)
				}
				// A kill may come late, so the last moment of a restore is made by hand.
				if _, err := os.Stat(filepath.Join(data, "views")); err == nil {
					must(t, os.WriteFile(filepath.Join(data, "restoring"), nil, 0o600))
					wantText(t, refusedStart(t, append(nats, "--data", data)...), `"baize restore" again`)
					_, said := baize(t, exitUnable, append([]string{"restore", otherBackup, "--data", data}, nats...)...)
					wantText(t, said, "another backup")
				}
				baize(t, exitFine, restore...)
				server := startServer(t, data, nats...)
				player := ht.Caller{T: t, URL: server.api.URL, Token: strings.TrimSpace(readFrozen(t, "token.txt"))}
				wantText(t, player.Get("/me").Body, `"name":"Sample player","balance":20000`)
				export, _ := baize(t, exitFine, "export", "--server", server.url, "--data", data)
				baize(t, exitFine, "verify", writeFile(t, "log", export), "--against", frozen+"answers.jsonl")
			})
		}
	}
}

func TestNoOtherServerStartsOnALogThatIsHalfRestored(t *testing.T) {
	t.Parallel()
	data, nats := filepath.Join(t.TempDir(), "data"), startNATS(t, nil).ClientURL()
	// The restore fails once it has copied the log, since it cannot make its views.
	must(t, os.MkdirAll(data, 0o700))
	for _, name := range []string{"restoring", "views"} {
		must(t, os.WriteFile(filepath.Join(data, name), nil, 0o600))
	}
	restore := []string{"restore", frozen + "backup.zip", "--data", data, "--nats", nats}
	baize(t, exitUnable, restore...)
	other := []string{"--nats", nats, "--keys", filepath.Join(data, "keys")}
	wantText(t, refusedStart(t, append(other, "--data", t.TempDir())...), "a restore onto these NATS servers has not finished")
	must(t, os.Remove(filepath.Join(data, "views")))
	baize(t, exitFine, restore...)
	startServer(t, t.TempDir(), other...).api.Join()
}

func TestAKilledBackupIsRunAgain(t *testing.T) {
	t.Parallel()
	data, dir := t.TempDir(), t.TempDir()
	server := startServer(t, data)
	backup := []string{"backup", filepath.Join(dir, "house.zip"), "--server", server.url, "--data", data}
	must(t, server.Process.Signal(syscall.SIGSTOP)) // so that the backup cannot finish
	if !killAt(t, filepath.Join(dir, ".baize-backup-*"), backup...) {
		t.Fatal("the backup was not killed")
	}
	must(t, server.Process.Signal(syscall.SIGCONT))
	baize(t, exitFine, backup...)
	if left, _ := os.ReadDir(dir); len(left) != 1 || left[0].Name() != "house.zip" {
		t.Errorf("the folder holds %v", left)
	}
}
