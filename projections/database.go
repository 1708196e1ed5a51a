package projections

import (
	"database/sql"
	_ "embed"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"net/url"
	"os"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"

	_ "github.com/mattn/go-sqlite3" // the driver

	"github.com/baize/baize/events/event"
)

//go:embed schema.sql
var coreSchema string

var schema = func() string {
	parts := []string{coreSchema}
	for _, view := range specialViews {
		parts = append(parts, view.schema)
	}
	return strings.Join(parts, "")
}()

// schemaVersion changes with the schema's text. A database of another version is built again.
var schemaVersion = int32(crc32.ChecksumIEEE([]byte(schema)))

// database is one SQLite file, with one connection that writes and several that read.
type database struct {
	path          string
	writes, reads pool
	closed        atomic.Bool
	guard         *guard
}

// journal is how a database survives a crash.
type journal string

const (
	// withWAL may lose its last transactions in a power cut, and the cursor goes back with them.
	// The guard folds the WAL into the file.
	withWAL journal = "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA wal_autocheckpoint = 0"
	// disposable does not survive at all. It is for a file that is not in use until it is whole.
	disposable journal = "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF"
)

func openDatabase(path string, mode journal) (*database, event.Head, error) {
	dsn := (&url.URL{Scheme: "file", OmitHost: true, Path: path}).String() + "?_busy_timeout=5000"
	db := &database{path: path}
	db.writes.open(dsn+"&_txlock=immediate&_cache_size=-32000", 1)
	db.reads.open(dsn+"&_query_only=true", max(4, runtime.GOMAXPROCS(0)))
	head, err := db.prepare(mode)
	if err != nil {
		return nil, head, errors.Join(fmt.Errorf("opening %s: %w", path, err), db.close())
	}
	return db, head, nil
}

// openGuarded opens the database that is to be in use. Unless the caller vouches for the file, it must be empty or have its seal.
func openGuarded(config Config, path string, vouched bool) (*database, event.Head, error) {
	if info, err := os.Stat(path); err != nil || info.Size() == 0 {
		vouched = true
	} else if !vouched {
		if err := dropWAL(path); err != nil {
			return nil, event.Head{}, err
		}
	}
	db, head, err := openDatabase(path, withWAL)
	if err != nil {
		return nil, head, err
	}
	db.guard, err = startGuard(path, config)
	if err == nil && vouched {
		db.guard.fold(&db.writes, "PASSIVE")
	} else if err == nil {
		err = db.guard.checkSeal()
	}
	if err != nil {
		return nil, head, errors.Join(err, db.close())
	}
	return db, head, nil
}

var errOtherSchema = errors.New("it has the tables of another version of Baize")

// prepare makes the tables of a new file, or reads the cursor of one in use.
func (db *database) prepare(mode journal) (event.Head, error) {
	var version int32
	err := db.writes.QueryRow("PRAGMA user_version").Scan(&version)
	switch {
	case err == nil && version == 0:
		// The tables are made before there is a WAL, so that a new house needs room for them only once.
		_, err = db.writes.Exec(fmt.Sprintf("PRAGMA page_size = 8192; BEGIN; %s; PRAGMA user_version = %d; COMMIT", schema, schemaVersion))
	case err == nil && version != schemaVersion:
		err = errOtherSchema
	}
	if err == nil {
		// A large transaction keeps up to 80 MB of changed pages, each of which would otherwise be written many times.
		_, err = db.writes.Exec(string(mode) + "; PRAGMA cache_spill = 10000")
	}
	if err != nil {
		return event.Head{}, err
	}
	return db.cursor()
}

func (db *database) cursor() (event.Head, error) {
	var head event.Head
	var peaks []byte
	var signed string
	err := db.writes.QueryRow("SELECT commit_no, peaks, checkpoint FROM cursor").Scan(&head.Commit, &peaks, &signed)
	if errors.Is(err, sql.ErrNoRows) {
		return head, nil
	}
	if err == nil {
		head.Checkpoint, err = event.ParseCheckpoint(signed)
	}
	if err == nil {
		head.Tree, err = event.TreeFromPeaks(head.Checkpoint.Size, peaks)
	}
	if err == nil && !head.Checkpoint.Covers(&head.Tree) {
		err = errors.New("its cursor does not match its checkpoint")
	}
	return head, err
}

func (db *database) close() error {
	if db.closed.Swap(true) {
		return nil
	}
	if db.guard == nil {
		return errors.Join(db.reads.Close(), db.writes.Close())
	}
	db.guard.fold(&db.writes, "TRUNCATE")
	return errors.Join(db.reads.Close(), db.writes.Close(), db.guard.index.Close())
}

// moveDatabase replaces one database with another. The WAL goes along, since on a full disk closing
// could not fold it into the file.
func moveDatabase(from, to string) error {
	if err := removeDatabase(to); err != nil {
		return err
	}
	for _, suffix := range []string{"", "-wal"} {
		if err := os.Rename(from+suffix, to+suffix); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return removeDatabase(from)
}

func removeDatabase(path string) error {
	for _, suffix := range []string{sealSuffix, "-wal", "-shm", ""} {
		if err := os.RemoveAll(path + suffix); err != nil {
			return err
		}
	}
	return nil
}

// pool is a set of connections that prepares each statement once.
type pool struct {
	*sql.DB
	prepared sync.Map // SQL text to *sql.Stmt
}

func (p *pool) open(dsn string, connections int) {
	p.DB, _ = sql.Open("sqlite3", dsn) // it touches no file yet, and fails only for an unknown driver
	p.SetMaxOpenConns(connections)
	p.SetMaxIdleConns(connections)
}

func (p *pool) statement(text string) (*sql.Stmt, error) {
	if known, ok := p.prepared.Load(text); ok {
		return known.(*sql.Stmt), nil
	}
	statement, err := p.Prepare(text)
	if err == nil {
		p.prepared.Store(text, statement)
	}
	return statement, err
}
