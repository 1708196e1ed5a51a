package browsertest_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/baize/baize/api/browsertest"
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/server"
	ht "github.com/baize/baize/internal/server/housetest"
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

func TestTheOverviewOffersAnEarlierHouseUntilTheNewOneIsKept(t *testing.T) {
	folder := t.TempDir()
	lost := ht.Start(t, func(c *server.Config) {
		c.Backups, c.Now = folder, func() time.Time { return time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC) }
	})
	saved, err := lost.Keeper.Make(t.Context())
	lost.Check(err)
	lost.Stop()

	admin := desk{browsertest.Start(t, func(c *server.Config) { c.Backups = folder }), t}
	admin.SignIn()
	admin.wantIn("#earlier-house", "baize restore "+filepath.Join(folder, saved.File), "--set-aside")
	admin.Look("admin-earlier-house")
	admin.press("keep-new-house")
	admin.press("confirm")
	admin.Until(`!document.querySelector("#earlier-house")`)
	if earlier := admin.House.Keeper.Earlier(); earlier != nil || len(lost.Keeper.List()) != 1 {
		t.Errorf("the new house is still offered %+v, and the earlier one has %d backups", earlier, len(lost.Keeper.List()))
	}
}
