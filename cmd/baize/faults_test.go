package main

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/slow"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestKilledUnderLoadManyTimes(t *testing.T) {
	t.Parallel()
	data, random := t.TempDir(), rand.New(rand.NewPCG(7, 7))
	server := startServer(t, data)
	players := startLoad(t, server)
	for range slow.Size(3, 12) {
		players.await(players.answered, 1+random.IntN(80))
		server.kill()
		server = startServer(t, data)
		players.aim(server)
	}
	players.await(players.answered, 20)
	players.finish(server, "--data", data)
}

func TestTheViewsAreRebuiltDuringPlay(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	server := startServer(t, data)
	players := startLoad(t, server)
	file := filepath.Join(data, "views", "baize.db")
	for range 3 {
		players.await(players.answered, 100)
		before, _ := os.Stat(file)
		held, err := os.Open(file) // so that its inode is not used again
		must(t, err)
		out, _ := baize(t, exitFine, "rebuild", "--server", server.url, "--data", data)
		if after, err := os.Stat(file); err != nil || os.SameFile(before, after) {
			t.Errorf("the file was not replaced: %s, %v", out, err)
		}
		held.Close()
	}
	players.finish(server, "--data", data)
}

// overwrite fills part of a file with one byte, from a share of its length on.
func overwrite(t *testing.T, path string, from float64) {
	text, err := os.ReadFile(path)
	must(t, err)
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	must(t, err)
	defer file.Close()
	at := int(from * float64(len(text)))
	_, err = file.WriteAt(bytes.Repeat([]byte{0x5a}, len(text)-at), int64(at))
	must(t, err)
}

func TestDamagedViewsRebuildThemselves(t *testing.T) {
	slow.Only(t, "it starts many servers")
	t.Parallel()
	data := t.TempDir()
	file, server := filepath.Join(data, "views", "baize.db"), startServer(t, data)
	players := startLoad(t, server)
	for _, damage := range []func(){
		func() { overwrite(t, file, 0) },
		func() { overwrite(t, file, 0.05) }, // the schema and the cursor can still be read
		func() { must(t, os.Truncate(file, 20_000)) },
		func() { must(t, os.Chmod(file, 0o400)) },
		func() { must(t, os.Remove(file)); must(t, os.Mkdir(file, 0o700)) },
	} {
		players.await(players.answered, 60)
		must(t, server.signal(syscall.SIGTERM))
		damage()
		server = startServer(t, data)
		players.aim(server)
	}
	players.await(players.answered, 60)
	players.finish(server, "--data", data)
}

func TestADamagedLogOrTheWrongKeysAreRefused(t *testing.T) {
	slow.Only(t, "it starts many servers")
	t.Parallel()
	data, other := t.TempDir(), t.TempDir()
	must(t, startServer(t, other).signal(syscall.SIGTERM))
	server := startServer(t, data)
	players := startLoad(t, server)
	players.await(players.answered, 100)
	players.stop()
	must(t, server.signal(syscall.SIGTERM))

	const blocks = "log/jetstream/$G/streams/BAIZE/msgs"
	flip := func(share float64) func(string) {
		return func(dir string) {
			path := filepath.Join(dir, blocks, "1.blk")
			text, err := os.ReadFile(path)
			must(t, err)
			from := int(share * float64(len(text)-2000))
			text[from+bytes.Index(text[from:], []byte(`"at":`))+8] ^= 1
			must(t, os.WriteFile(path, text, 0o600))
		}
	}
	remove := func(path string) func(string) {
		return func(dir string) { must(t, os.RemoveAll(filepath.Join(dir, path))) }
	}
	swapKey := func(names ...string) func(string) {
		return func(dir string) {
			for _, name := range names {
				text, err := os.ReadFile(filepath.Join(other, "keys", name))
				must(t, err)
				must(t, os.WriteFile(filepath.Join(dir, "keys", name), text, 0o600))
			}
		}
	}
	for name, c := range map[string]struct {
		damage func(dir string)
		said   string
	}{
		"a bit flipped at the start":  {flip(0), "baize restore"},
		"a bit flipped in the middle": {flip(0.5), "baize restore"},
		"a bit flipped at the end":    {flip(1), "baize restore"},
		"a cut tail":                  {func(dir string) { must(t, os.Truncate(filepath.Join(dir, blocks, "1.blk"), 20_000)) }, "baize restore"},
		"a missing block":             {remove(blocks + "/1.blk"), "baize restore"},
		"no log at all":               {remove("log"), "baize restore"},
		"no keys":                     {remove("keys"), "its keys are missing"},
		"another checkpoint key":      {swapKey("checkpoint.key", "checkpoint.pub"), "not the one that signed this log"},
		"another seed key":            {swapKey("seed.key"), "not the one that this log's games were dealt from"},
	} {
		for _, views := range []string{"kept", "deleted"} {
			t.Run(name+", views "+views, func(t *testing.T) {
				dir := filepath.Join(t.TempDir(), "data")
				must(t, os.CopyFS(dir, os.DirFS(data)))
				if c.damage(dir); views == "deleted" {
					remove("views")(dir)
				}
				for range 2 { // a refusal must not leave behind something that passes the next time
					wantText(t, refusedStart(t, "--data", dir), c.said)
				}
			})
		}
	}
}

func TestBackupAndRestore(t *testing.T) {
	t.Parallel()
	data, restored, file := t.TempDir(), filepath.Join(t.TempDir(), "new"), filepath.Join(t.TempDir(), "house.zip")
	server := startServer(t, data)
	player := server.api.Join()
	player.Do("PATCH", "/me", `{"name":"Night Owl"}`).Want(200)
	type me struct {
		Name, Commitment string
		Balance          int
	}
	draw := "/games/" + ht.As[struct{ ID string }](player.Post("/games", `{"kind":"lotto"}`)).ID
	kept := player.Post(draw+"/moves", `{"type":"buy","quick_picks":5}`).Want(200).Body
	before := ht.As[me](player.Get("/me"))
	token, _ := baize(t, exitFine, "token", "--role", "admin", "--name", "left", "--data", data)
	baize(t, exitFine, "revoke", "--name", "left", "--server", server.url, "--data", data)
	players := startLoad(t, server)
	players.await(players.answered, 30)
	baize(t, exitFine, "backup", file, "--server", server.url, "--data", data)
	players.stop()
	baize(t, exitUnable, "backup", file, "--server", server.url, "--data", data)
	lost := player.Post(draw+"/moves", `{"type":"leave"}`).Want(200).Body

	text, err := os.ReadFile(file)
	must(t, err)
	if info, _ := os.Stat(file); info.Mode().Perm() != 0o600 {
		t.Errorf("the backup's mode is %v", info.Mode())
	}
	flipped := bytes.Clone(text)
	flipped[len(text)/2] ^= 1
	for _, bad := range [][]byte{text[:len(text)/2], flipped} {
		var said bytes.Buffer
		if run(t.Context(), []string{"restore", writeFile(t, "bad.zip", string(bad)), "--data", restored}, &said, &said) == exitFine {
			t.Fatalf("a damaged backup gives: %s", &said)
		}
	}
	_, said := baize(t, exitUnable, "restore", file, "--data", data)
	wantText(t, said, "overwrites nothing")
	baize(t, exitFine, "restore", file, "--data", restored)

	server = startServer(t, restored)
	player.URL = server.api.URL
	if after := ht.As[me](player.Get("/me")); after.Name != "Night Owl" || after.Balance != 200_00 || after.Commitment == before.Commitment {
		t.Errorf("%+v was restored as %+v", before, after)
	}
	wantText(t, player.Get(draw).Body, `"result":"voided"`)
	player.Post("/games", `{"kind":"deal"}`).Want(201)
	ht.Caller{T: t, URL: player.URL, Token: strings.TrimSpace(token)}.Get("/admin/games").WantProblem(401, "unauthorized")
	export, _ := baize(t, exitFine, "export", "--server", server.url, "--data", restored)
	out, _ := baize(t, exitFine, "verify", writeFile(t, "log", export), "--against", writeFile(t, "kept", kept))
	wantText(t, out, "restored the log from a backup")
	out, _ = baize(t, exitFound, "verify", writeFile(t, "log", export), "--against", writeFile(t, "lost", lost))
	wantText(t, out, "events were lost to the restore from backup in event")
}
