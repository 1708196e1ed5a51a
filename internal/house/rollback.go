package house

import (
	"context"
	"crypto/subtle"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"golang.org/x/mod/sumdb/tlog"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/internal/disk"
)

// From inside, a data folder that was copied back looks like one that was only moved. The difference shows
// in what the house has left outside the folder: a stamp in a file beside the backups, a stamp in each
// player's browser, and the checkpoints that witnesses have cosigned.

// stamp is the house's signed statement of its log's size and root at some time. The time shows
// whether a restore that is already logged accounts for the stamp's lost events.
type stamp struct {
	size int64
	root tlog.Hash
	at   event.Time
}

// writeStamp gives text of a fixed length, which readStamp accepts only for the same place.
func (h *House) writeStamp(s stamp, place string) string {
	claim := fmt.Sprintf("%016x.%016x.%s", s.size, int64(s.at), s.root)
	return claim + "." + h.keys.Tokens.Blind("stamp "+place+" "+claim)
}

func (h *House) readStamp(text, place string) (s stamp, ok bool) {
	parts := strings.Split(text, ".")
	if len(parts) != 4 {
		return s, false
	}
	// Whatever does not parse fails the comparison below.
	size, _ := strconv.ParseInt(parts[0], 16, 64)
	at, _ := strconv.ParseInt(parts[1], 16, 64)
	root, _ := tlog.ParseHash(parts[2])
	s = stamp{size, root, event.Time(at)}
	return s, subtle.ConstantTimeCompare([]byte(text), []byte(h.writeStamp(s, place))) == 1
}

// lacks reports whether the log is missing events that a stamp covers. The views must be up to date.
func (h *House) lacks(s stamp) (bool, error) {
	if s.size > h.Views.Head().Size() {
		return true, nil
	}
	root, err := tlog.TreeHash(s.size, h.Views.Hashes())
	return err == nil && root != s.root, err
}

// accountsFor reports whether a restore was logged after the rollback that lost a stamp's events. A rollback
// comes before the writer starts, so a stamp with a later time, from a wrong clock, counts as of that start.
func (h *House) accountsFor(restore *event.Event, s stamp) bool {
	return restore.At >= min(s.at, event.Time(h.startedAt.Load()))
}

func rollbackAct(evidence string) Act {
	return Act{By: event.Staff("operator"), Reason: "the house was rolled back to an earlier copy: " + evidence}
}

func (h *House) reportRollback(act Act) {
	h.Logger.Error("THE HOUSE HAS BEEN ROLLED BACK, and what was played since its copy was made is lost; "+
		"a restore has been logged, and all that was still being played is voided with its stakes returned", "evidence", act.Reason)
}

// logRollback logs a restore on some evidence, unless the latest restore accounts for it. That is a zero Event if the log has none.
func (h *House) logRollback(ctx context.Context, evidence string, isAccountedFor func(*event.Event) bool) error {
	if isAccountedFor(h.LatestRestore()) {
		return nil
	}
	h.changingEpoch.Lock()
	defer h.changingEpoch.Unlock()
	if isAccountedFor(h.LatestRestore()) { // another request had the same evidence
		return nil
	}
	act := rollbackAct(evidence)
	err := h.logRestore(ctx, act, "")
	if err == nil {
		h.reportRollback(act)
	}
	return err
}

// CheckStamp logs a restore if a browser sends a stamp whose events the log lacks.
// A stamp is tied to its host, so that a copy of the house that is tried out at another address is no evidence.
func (h *House) CheckStamp(ctx context.Context, sent, host string) error {
	s, ok := h.readStamp(sent, host)
	// The stamps of this run of the writer need no look at the log.
	if !ok || s.at > event.Time(h.startedAt.Load()) || h.accountsFor(h.LatestRestore(), s) {
		return nil
	}
	if err := h.AwaitViews(ctx); err != nil {
		return err
	}
	if lacks, err := h.lacks(s); !lacks {
		return err
	}
	return h.logRollback(ctx, fmt.Sprintf("a player's browser had seen %d events, which this log does not have", s.size),
		func(latest *event.Event) bool { return h.accountsFor(latest, s) })
}

// Stamp gives the stamp of the latest commit, for a browser at a host to keep.
func (h *House) Stamp(host string) string { return h.writeStamp(*h.latest.Load(), host) }

// WitnessesRefuse logs a restore when the witnesses have cosigned events that the log lacks. cosigned is
// the size of the last checkpoint of this log that they agreed to.
func (h *House) WitnessesRefuse(ctx context.Context, cosigned int64) error {
	return h.logRollback(ctx, "its witnesses have cosigned events that this log does not have",
		func(latest *event.Event) bool { return latest.Seq > cosigned })
}

// stampFilePlace takes the place of a host name in the stamp file. It has spaces, so it equals no host name.
const stampFilePlace = "beside the backups"

// checkStampFile comes before a term takes any request. It logs a restore if the file has events that the log lacks.
func (t *Term) checkStampFile(ctx context.Context) error {
	h := t.house
	file, err := os.Open(h.StampFile)
	if err != nil {
		return nil // there is no evidence, and a folder that cannot be read must not stop play
	}
	text, _ := io.ReadAll(io.LimitReader(file, 256)) // a stamp that is cut short is no stamp
	_ = file.Close()
	s, ok := h.readStamp(string(text), stampFilePlace)
	if !ok || h.accountsFor(h.LatestRestore(), s) {
		return nil
	}
	if lacks, err := h.lacks(s); !lacks {
		return err
	}
	act := rollbackAct(fmt.Sprintf("the file beside its backups had seen %d events, which this log does not have", s.size))
	t.now = max(t.now, event.TimeOf(h.Time()))
	if err := t.recordRestore(act, ""); err != nil {
		return err
	}
	if err := t.commit(ctx); err != nil {
		return err
	}
	h.reportRollback(act)
	return nil
}

// stampHead notes the latest commit, in memory and beside the backups. The file is not flushed, and failing to
// write it stops nothing: an old stamp is only weaker evidence, and the backups report a folder that cannot be written.
func (t *Term) stampHead() {
	h, checkpoint := t.house, t.writer.Head().Checkpoint
	s := stamp{checkpoint.Size, checkpoint.Root, t.now}
	h.latest.Store(&s)
	if h.StampFile == "" {
		return
	}
	// The folder may have been made, mounted or replaced since, so the file is opened again once a minute.
	if t.now >= t.reopenStampAt {
		t.closeStampFile()
		t.reopenStampAt = t.now + 60_000
		if disk.MakeFolder(filepath.Dir(h.StampFile)) == nil {
			t.stampFile, _ = os.OpenFile(h.StampFile, os.O_WRONLY|os.O_CREATE, 0o600)
		}
	}
	if t.stampFile != nil {
		_, _ = t.stampFile.WriteAt([]byte(h.writeStamp(s, stampFilePlace)), 0)
	}
}

func (t *Term) closeStampFile() {
	if t.stampFile != nil {
		_ = t.stampFile.Close()
		t.stampFile = nil
	}
	t.reopenStampAt = 0
}
