package main

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

// A limit on the size of its files fails a process's writes as a full disk does, and needs no privilege.
func TestAFullDisk(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	server := startServer(t, data)
	players := startLoad(t, server)
	players.await(players.answered, 50)
	block, err := os.Stat(filepath.Join(data, "log/jetstream/$G/streams/BAIZE/msgs/1.blk"))
	must(t, err)
	must(t, unix.Prlimit(server.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: uint64(block.Size()) + 20_000, Max: unix.RLIM_INFINITY}, nil))
	for server.site.Get("/readyz").Status == 200 {
		players.await(players.unanswered, 1)
	}
	server.site.Get("/healthz").Want(200)
	if server.signal(syscall.SIGTERM) == nil {
		t.Error("the server does not report that it had stopped")
	}
	server = startServer(t, data)
	players.aim(server)
	players.await(players.answered, 50)
	players.finish(server, "--data", data)
}
