package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/baize/baize/internal/proof/audit"
	"github.com/baize/baize/internal/proof/evidence"
	"github.com/baize/baize/internal/replay"
	ht "github.com/baize/baize/internal/server/housetest"
)

func TestTheAuditPageAsWritten(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	script := shellBlocks(t, "docs/audit.md", "One game") + shellBlocks(t, "docs/audit.md", "The whole log")
	out := runAsWritten(t, startServer(t, data), data, script)
	wantText(t, out, "The saved Game matches", "signed by the key that you gave", "This log extends the 2 checkpoints")
}

func TestExitCodesOfVerify(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	server := startServer(t, data)
	server.api.Join()
	export, _ := baize(t, exitFine, "export", "--server", server.url, "--data", data)
	baize(t, exitFine, "verify", writeFile(t, "log", export))
	out, _ := baize(t, exitFound, "verify", "--json", writeFile(t, "log", strings.Replace(export, `"change":20000`, `"change":20001`, 1)))
	var verdict audit.Verdict
	if err := json.Unmarshal([]byte(out), &verdict); err != nil || verdict.OK || verdict.Checks[0].Seq != 2 {
		t.Errorf("got %s", out)
	}
	baize(t, exitUnable, "verify", writeFile(t, "log", "hello"))
	for _, key := range []string{"hello", "", writeFile(t, "empty.pub", "")} {
		baize(t, exitUnable, "verify", writeFile(t, "log", export), "--key", key)
	}
	baize(t, exitUnable, "verify", writeFile(t, "log", export), "--against", writeFile(t, "kept", "hello"))

	token, _ := baize(t, exitFine, "token", "--role", "auditor", "--name", "outside", "--data", data)
	auditor := ht.Caller{T: t, URL: server.api.URL, Token: strings.TrimSpace(token)}
	state := ht.As[evidence.LogAudit](auditor.Post("/admin/audit", "").Want(202))
	for state.Running {
		state = ht.As[evidence.LogAudit](auditor.Get("/admin/audit"))
	}
	if state.Done != 3 || state.Verdict == nil || !state.Verdict.OK {
		t.Errorf("the admin's audit ends as %+v", state)
	}
}

func TestAWatcherSeesAnOldFolderCopiedBack(t *testing.T) {
	t.Parallel()
	data, old, seen := t.TempDir(), filepath.Join(t.TempDir(), "old"), filepath.Join(t.TempDir(), "seen.jsonl")
	look := func(server *process, exit int) string {
		_, said := baize(t, exit, "watch", "--once", "--out", seen, "--server", server.url)
		return said
	}
	server := startServer(t, data)
	player := server.api.Join()
	look(server, exitFine)
	if err := server.signal(syscall.SIGTERM); err != nil || os.CopyFS(old, os.DirFS(data)) != nil {
		t.Fatal("copying the folder failed", err)
	}
	server = startServer(t, data)
	player.URL = server.api.URL
	for range 20 {
		ht.As[replay.Game](player.Post("/games", `{"kind":"deal"}`))
	}
	look(server, exitFine)

	kept, _ := os.ReadFile(seen)
	for _, damaged := range []string{strings.Replace(string(kept), `\n44\n`, `\n42\n`, 1), string(kept[:len(kept)-30])} {
		_, said := baize(t, exitUnable, "watch", "--once", "--out", writeFile(t, "seen", damaged), "--server", server.url)
		wantText(t, said, "line 2 is damaged")
	}

	server = startServer(t, old)
	wantText(t, look(server, exitFound), "had 44 events and now has 3")
	for range 25 {
		server.api.Join()
	}
	wantText(t, look(server, exitFound), "does not extend")
	export, _ := baize(t, exitFine, "export", "--server", server.url, "--data", old)
	out, _ := baize(t, exitFound, "verify", writeFile(t, "log", export), "--against", seen)
	wantText(t, out, "event 44: the log up to here is not the one")
}
