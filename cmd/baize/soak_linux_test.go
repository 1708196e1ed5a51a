package main

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/baize/baize/events"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/slow"
)

var soakKills = flag.Int("kills", 10, "how often TestEverythingAtOnceThroughKills kills the server in the middle of play")

func TestEverythingAtOnceThroughKills(t *testing.T) {
	slow.Only(t, "it waits for draws between kills")
	t.Parallel()
	witnesses, backups, top := ht.StartWitnesses(t), t.TempDir(), t.TempDir()
	data, saved := filepath.Join(top, "data"), filepath.Join(top, "copy")
	flags := soakFlags(backups, "--witnesses", witnesses.File)
	served := startServer(t, data, flags...)
	s := startSoak(t, witnesses, filepath.Join(data, "keys"), served)
	start := func(flags []string) {
		served = startServer(t, data, flags...)
		s.aim(served)
	}
	fillDisk := func() {
		served.limitFiles(t, uint64(s.random.IntN(1<<16)))
		s.await(s.unanswered, 100)
	}
	// Each leaves the server killed.
	faults := []func(){
		func() { // the views are lost
			served.kill()
			must(t, os.RemoveAll(filepath.Join(data, "views")))
		},
		func() { // it is killed again as it starts
			served.kill()
			starting := launch(t, exec.Command(os.Args[0], serveArgs(data, flags...)...))
			events.Pause(t.Context(), time.Duration(s.random.IntN(200))*time.Millisecond)
			starting.kill()
		},
		func() { // it is killed while its disk is full
			fillDisk()
			served.kill()
		},
		func() { // it gets over a full disk by itself
			fillDisk()
			served.limitFiles(t, unix.RLIM_INFINITY)
			served.awaitReadyz(t, 200)
			s.await(s.answered, 100)
			served.kill()
		},
		func() { // an earlier copy of its folder is put back
			var forget func()
			s.betweenSteps(func() {
				served.kill()
				must(t, exec.Command("cp", "-a", data, saved).Run())
				forget = s.remember()
				start(soakFlags(backups)) // witnesses who saw what is to be lost would rightly refuse the log ever after
			})
			s.await(s.answered, 100)
			s.betweenSteps(func() {
				served.kill()
				must(t, os.RemoveAll(data))
				must(t, os.Rename(saved, data))
				forget()
			})
		},
	}
	for range faults { // half of the kills are plain ones
		faults = append(faults, func() { served.kill() })
	}
	s.causeFaults(*soakKills, faults, func() { start(flags) })
	s.finish(backups)
}

// limitFiles fails a process's writes beyond so many bytes of any file, as a full disk does. It needs no privilege.
func (p *process) limitFiles(t testing.TB, bytes uint64) {
	must(t, unix.Prlimit(p.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: bytes, Max: unix.RLIM_INFINITY}, nil))
}
