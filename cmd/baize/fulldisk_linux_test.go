package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/slow"
)

func TestPlayResumesAfterWritesHaveFailed(t *testing.T) {
	slow.Only(t, "it waits for a real server to try again")
	t.Parallel()
	data := t.TempDir()
	server := startServer(t, data)
	players := startLoad(t, server)
	players.await(players.answered, 50)
	block, err := os.Stat(filepath.Join(data, "log/jetstream/$G/streams/BAIZE/msgs/1.blk"))
	must(t, err)
	server.limitFiles(t, uint64(block.Size())+20_000)
	server.said.Await(t, "being opened again")
	server.site.Get("/healthz").Want(200)
	server.limitFiles(t, unix.RLIM_INFINITY)
	players.await(players.answered, 50)
	server.awaitReadyz(t, 200)
	players.finish(server, "--data", data)
}

// smallDisk is a filesystem of 24 MB that only one server, and this test, can see.
type smallDisk struct {
	t      *testing.T
	server *process
	// dir is the data folder, as reached through the server's process.
	dir string
}

// startOnSmallDisk launches a server with so many kilobytes free. DISK in a flag stands for its folder.
func startOnSmallDisk(t *testing.T, free int, flags ...string) smallDisk {
	dir := t.TempDir()
	for i := range flags {
		flags[i] = strings.Replace(flags[i], "DISK", dir, 1)
	}
	mount := fmt.Sprintf(`mount -t tmpfs -o size=24m none %q && head -c %dk /dev/zero >%[1]q/filler && exec "$0" "$@"`, dir, 24<<10-free)
	inOwnMounts := func(args ...string) *exec.Cmd {
		return exec.Command("unshare", append([]string{"--user", "--map-root-user", "--mount", "sh", "-c", mount}, args...)...)
	}
	if out, err := inOwnMounts("true").CombinedOutput(); err != nil {
		t.Skipf("this test needs leave to mount a tmpfs in a user namespace: %v %s", err, out)
	}
	server := launch(t, inOwnMounts(append([]string{os.Args[0]}, serveArgs(dir, flags...)...)...))
	return smallDisk{t, server, fmt.Sprintf("/proc/%d/root%s", server.Process.Pid, dir)}
}

func (d smallDisk) fill() {
	if err := os.WriteFile(filepath.Join(d.dir, "filler"), make([]byte, 24<<20), 0o600); err == nil {
		d.t.Fatal("the disk did not fill")
	}
}

func (d smallDisk) free() { must(d.t, os.Remove(filepath.Join(d.dir, "filler"))) }

func TestPlayResumesAfterAFullDisk(t *testing.T) {
	slow.Only(t, "it plays a megabyte of moves")
	t.Parallel()
	disk := startOnSmallDisk(t, 1000)
	server := disk.server
	server.awaitGreeting(t)
	disk.free()
	player, players := server.api.Join(), startLoad(t, server)
	// The log grows past what was free at the start.
	ht.Await(t, "the log has a megabyte", func() bool {
		block, err := os.Stat(filepath.Join(disk.dir, "log/jetstream/$G/streams/BAIZE/msgs/1.blk"))
		return err == nil && block.Size() > 1<<20
	})
	for round := range 2 {
		disk.fill()
		players.await(players.unanswered, 6)
		server.site.Get("/readyz").Want(503)
		disk.free()
		players.await(players.answered, 50)
		server.awaitReadyz(t, 200)
		player.Do("PATCH", "/me", fmt.Sprintf(`{"name":"Round %d"}`, round)).Want(200)
	}
	players.finish(server, "--data", disk.dir)

	// With no move to find it, a full disk is still reported, and the accounts get over it too.
	disk.fill()
	ht.Await(t, "a link cannot be stored", func() bool { return player.Post("/me/links", "").Status == 503 })
	server.awaitReadyz(t, 503)
	disk.free()
	server.awaitReadyz(t, 200)
	player.Do("PATCH", "/me", `{"name":"Night Owl"}`).Want(200)
	wantText(t, player.Get("/me").Body, "Night Owl")
}

func TestAStartWaitsForRoom(t *testing.T) {
	slow.Only(t, "it waits for a real server to try again")
	t.Parallel()
	for _, free := range []int{0, 300} {
		disk := startOnSmallDisk(t, free)
		disk.server.said.Await(t, "the disk is full")
		disk.free()
		disk.server.awaitGreeting(t)
		disk.server.awaitReadyz(t, 200)
		disk.server.api.Join().Post("/games", `{"kind":"deal"}`).Want(201)
	}
}

// No test can cut the power, so this one reads the calls that make a file's name outlast a cut.
func TestNewFilesHaveTheirFoldersFlushed(t *testing.T) {
	t.Parallel()
	strace, top := needProgram(t, "strace"), t.TempDir()
	if out, err := exec.Command(strace, "true").CombinedOutput(); err != nil {
		t.Skipf("this test needs leave to trace a process: %v %s", err, out)
	}
	// wantFlushed checks that each path's folder is flushed after the last call that made or removed it.
	wantFlushed := func(args []string, paths ...string) {
		t.Helper()
		file := filepath.Join(t.TempDir(), "trace")
		p := launch(t, exec.Command(strace, append([]string{"-fy", "-s200", "-o", file, "-e", "fsync,mkdirat,openat,unlinkat,/^rename", os.Args[0]}, args...)...))
		_ = p.Wait() // a server ends when it cannot listen, which is after it has opened everything
		trace, err := os.ReadFile(file)
		must(t, err)
		for _, path := range paths {
			path = filepath.Join(top, path)
			made := regexp.MustCompile(`(mkdirat|unlinkat|rename).*"`+regexp.QuoteMeta(path)+`"|"`+regexp.QuoteMeta(path)+`".*O_CREAT`).FindAllIndex(trace, -1)
			if made == nil || !regexp.MustCompile(`fsync\(\d+<`+regexp.QuoteMeta(filepath.Dir(path))+`>`).Match(trace[made[len(made)-1][1]:]) {
				t.Errorf("%s: the name of %s is not flushed", args[0], strings.TrimPrefix(path, top))
			}
		}
	}
	data := filepath.Join(top, "new/data")
	wantFlushed(serveArgs(data, "--addr", "127.0.0.1:99999"),
		"new", "new/data", "new/data/keys", "new/data/keys/seed.key", "new/data/checkpoint", "new/data/log/jetstream/$G/streams/BAIZE")
	wantFlushed([]string{"backup", filepath.Join(top, "house.zip"), "--server", startServer(t, data).url, "--data", data}, "house.zip")
	wantFlushed([]string{"restore", filepath.Join(top, "house.zip"), "--data", filepath.Join(top, "restored")}, "restored", "restored/keys", "restored/restoring")
}

func TestBackupsLeaveRoomForPlay(t *testing.T) {
	t.Parallel()
	disk := startOnSmallDisk(t, 20<<10, "--backups", "DISK/backups")
	disk.server.awaitGreeting(t)
	staff := disk.server.as(staffToken(t, "admin", "--data", disk.dir))
	staff.Post("/admin/backups", "").Want(201)
	// This leaves less than a tenth of the disk.
	must(t, os.WriteFile(filepath.Join(disk.dir, "filler"), make([]byte, 21<<20), 0o600))
	wantText(t, staff.Post("/admin/backups", "").Want(409).Body, "backup_failed", "nearly full")
	wantText(t, disk.server.site.Get("/metrics").Body, "baize_backup_failed 1")
	disk.server.api.Join().Post("/games", `{"kind":"klondike"}`).Want(201)
	if left, _ := filepath.Glob(filepath.Join(disk.dir, "backups", "*ackup*")); left != nil || strings.Count(staff.Get("/admin/backups").Body, ".zip") != 1 {
		t.Errorf("the failed backup has left %q, or taken the good one", left)
	}
}
