package projections

import (
	"cmp"
	"database/sql"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"

	"github.com/djherbis/times"

	"github.com/baize/baize/internal/disk"
)

// errEdited says that the file may hold something that the projector did not write.
var errEdited = fmt.Errorf("%w: the file was edited or copied, or a crash cut off a write to it", ErrUnreadable)

// guard notices when anything but the projector changes the database. The house plays from the
// views, so a false row would be signed into the log for good. No check reads a table, and so none
// takes longer as the house grows.
//
//   - SQLite counts the transactions of all connections, and the guard counts the projector's.
//   - The main file changes only when the guard folds the WAL into it, and the guard then notes its stamp.
//   - A keyed hash of that stamp, the seal, is kept for the next start. A WAL that a crash left has
//     no seal, so it is dropped, and its events are read from the log again.
//
// A scratch database has a nil guard, which notices nothing.
type guard struct {
	path   string
	config Config
	// index is SQLite's WAL index. Closing it drops this process's locks on it, so it is closed after the database.
	index *os.File
	// SQLite's count must be from committed to announced. They differ only while the projector commits.
	committed, announced atomic.Uint32
	// stamp is nil while the WAL is being folded.
	stamp  atomic.Pointer[stamp]
	edited atomic.Bool
}

const (
	sealSuffix = ".seal"
	// foldAt is in pages. Folding the WAL flushes the main file, so it is done only every 32 MB.
	foldAt = 4000
)

// stamp is what the file system knows of a file. A program can set the time modified back, but not the time changed.
type stamp struct{ size, modified, changed int64 }

func stampOf(path string) (stamp, error) {
	info, err := os.Stat(path)
	if err != nil {
		return stamp{}, err
	}
	s := stamp{size: info.Size(), modified: info.ModTime().UnixNano()}
	if known := times.Get(info); known.HasChangeTime() {
		s.changed = known.ChangeTime().UnixNano()
	}
	return s, nil
}

// dropWAL removes the transactions that were not folded into a database which is not open.
func dropWAL(path string) error {
	if info, err := os.Stat(path + "-wal"); err != nil || info.Size() == 0 {
		return nil
	}
	return errors.Join(os.RemoveAll(path+"-wal"), os.RemoveAll(path+"-shm"))
}

// startGuard begins to guard a database that has just been opened in WAL mode. It trusts the present contents.
func startGuard(path string, config Config) (*guard, error) {
	index, err := os.Open(path + "-shm")
	if err != nil {
		return nil, err
	}
	g := &guard{path: path, config: config, index: index}
	transactions, _, countErr := g.counts()
	g.committed.Store(transactions)
	g.announced.Store(transactions)
	found, err := stampOf(path)
	g.stamp.Store(&found)
	return g, errors.Join(countErr, err)
}

// counts reads iChange and mxFrame, as https://sqlite.org/walformat.html describes them.
func (g *guard) counts() (transactions, pages uint32, err error) {
	var header [20]byte
	_, err = g.index.ReadAt(header[:], 0)
	return binary.NativeEndian.Uint32(header[8:]), binary.NativeEndian.Uint32(header[16:]), err
}

func (g *guard) sealOf(s stamp) string { return g.config.SealHash(fmt.Sprint("views seal ", s)) }

// checkSeal fails unless the database is as this house's last fold left it.
func (g *guard) checkSeal() error {
	seal, _ := os.ReadFile(g.path + sealSuffix) // a missing seal matches nothing
	if _, pages, err := g.counts(); err != nil || pages > 0 || string(seal) != g.sealOf(*g.stamp.Load()) {
		g.edited.Store(true)
	}
	return g.check()
}

// check fails if anything else has ever changed the database. What a query read before a check that passes is sound.
func (g *guard) check() error {
	if g == nil || g.config.IgnoreEdits {
		return nil
	}
	least := g.committed.Load()
	transactions, _, err := g.counts()
	// The subtractions keep this right when the count wraps round.
	if err != nil || transactions-least > g.announced.Load()-least {
		g.edited.Store(true)
	}
	if noted := g.stamp.Load(); noted != nil {
		if found, _ := stampOf(g.path); found != *noted && g.stamp.Load() == noted {
			g.edited.Store(true)
		}
	}
	if g.edited.Load() {
		return errEdited
	}
	return nil
}

// commit ends a transaction of the projector's. That holds the write lock, so no other can come first.
func (g *guard) commit(tx *sql.Tx) error {
	if g == nil {
		return tx.Commit()
	}
	if err := g.check(); err != nil {
		return errors.Join(err, tx.Rollback())
	}
	g.announced.Add(1)
	if err := tx.Commit(); err != nil {
		g.announced.Store(g.committed.Load())
		return err
	}
	g.committed.Add(1)
	return nil
}

// foldIfDue keeps the WAL short.
func (g *guard) foldIfDue(writes *pool) {
	if g == nil {
		return
	}
	if _, pages, _ := g.counts(); pages >= foldAt {
		g.fold(writes, "PASSIVE")
	}
}

// fold copies the WAL into the main file, and seals that if it is then whole. A long query or a full
// disk can prevent it. The WAL then still has everything, and a later fold finishes the work.
func (g *guard) fold(writes *pool, mode string) {
	sound := g.check() == nil
	// The old seal must be gone for good before the file is written, or a power cut could leave it on half a fold.
	if err := os.Remove(g.path + sealSuffix); !errors.Is(err, fs.ErrNotExist) {
		sound = cmp.Or(err, disk.FlushFolder(filepath.Dir(g.path))) == nil && sound
	}
	if !sound {
		return
	}
	g.stamp.Store(nil)
	var busy, pages, folded int
	err := writes.QueryRow("PRAGMA wal_checkpoint("+mode+")").Scan(&busy, &pages, &folded)
	// File times are coarse. With this one in the past, even an edit in the same instant changes the stamp.
	_ = os.Chtimes(g.path, time.Time{}, time.Now().Add(-2*time.Second))
	after, _ := stampOf(g.path) // check meets the same error
	g.stamp.Store(&after)
	if err == nil && pages >= 0 && folded == pages && g.check() == nil {
		_ = os.WriteFile(g.path+sealSuffix, []byte(g.sealOf(after)), 0o600) // without it, the next start builds the views again
	}
}
