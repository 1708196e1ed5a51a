package housetest

import (
	"context"
	"database/sql"
	"errors"
	"path/filepath"

	"github.com/baize/baize/internal/server"
	"github.com/baize/baize/projections"
)

// WantViewsEqualARebuild compares the views with the log, as the admin's audit does. Play may go on meanwhile.
func (h *House) WantViewsEqualARebuild() {
	h.t.Helper()
	compared, err := h.Views.CompareWithLog(context.Background(), nil)
	h.Check(err)
	if compared.Total > 0 {
		h.t.Errorf("the views differ from a rebuild in %v: %v", compared.Counts, compared.Differences)
	}
}

// IgnoringEdits has the house take EditViews for its own work, as it would a row that a failing disk had changed.
func IgnoringEdits(c *server.Config) { c.IgnoreViewEdits = true }

// EditViews runs SQL on the views' file, as someone at the sqlite3 shell could.
func (h *House) EditViews(statements string, args ...any) {
	h.t.Helper()
	h.Sync()
	db, err := sql.Open("sqlite3", filepath.Join(h.DataDir, "views", projections.FileName))
	h.Check(err)
	_, err = db.Exec(statements, args...)
	h.Check(errors.Join(err, db.Close()))
}

// RebuildWhileRunning builds the views again as an admin does, and waits until they are in use.
func (h *House) RebuildWhileRunning() {
	h.t.Helper()
	h.Views.StartRebuild()
	Await(h.t, "the rebuild ends", func() bool { return !h.Views.LastRebuild().Running })
	if failure := h.Views.LastRebuild().Error; failure != "" {
		h.t.Fatal(failure)
	}
}
