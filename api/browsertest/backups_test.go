package browsertest_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/baize/baize/api/browsertest"
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/server"
)

func TestTheOverviewSaysWhenABackupFailsAndListsTheNext(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "backups")
	if err := os.WriteFile(folder, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	admin := desk{browsertest.Start(t, func(c *server.Config) { c.Backups = folder }), t}
	h := admin.House
	admin.SignIn()
	admin.wantIn("#backups", "There is none yet.")
	admin.ExpectError("409")
	admin.press("back-up")
	admin.wantIn("#backup-failed", "The last backup failed", "There is no backup.")
	admin.Look("admin-backup-failed")

	h.Check(os.Remove(folder))
	admin.press("back-up")
	admin.wantIn("#backups", "Passed")
	if admin.Has("#backup-failed") {
		t.Error("the alarm stays")
	}
	h.Check(h.House.LogRestore(t.Context(), house.Act{By: event.Staff("operator"), Reason: "<b>the disk was lost</b>"}, ""))
	admin.Visit("/admin")
	admin.wantIn("#restored", "<b>the disk was lost</b>")
	admin.Look("admin-backups")
}
