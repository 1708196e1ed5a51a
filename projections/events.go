package projections

import (
	"database/sql"
	"fmt"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
)

// A query for a game's lines stops at linesAtOnce, or at the one that passes bytesAtOnce. The first
// asks for fewer, since most readers want no more than that.
const (
	linesAtFirst = 40
	linesAtOnce  = 500
	bytesAtOnce  = 128 << 10
)

const selectGameLines = `
	SELECT seq, line FROM events WHERE game_no = (SELECT no FROM games WHERE id = ?) AND version >= ? ORDER BY version LIMIT ?`

type storedLine struct {
	seq  int64
	text []byte
}

// lineQuery runs a query for events' lines, on the views in use or on a scratch database.
type lineQuery func(scan func(*sql.Rows, *storedLine) error, text string, args ...any) ([]storedLine, error)

func (db *database) queryLines(scan func(*sql.Rows, *storedLine) error, text string, args ...any) ([]storedLine, error) {
	return query(db, scan, text, args...)
}

func (v *Views) queryLines(scan func(*sql.Rows, *storedLine) error, text string, args ...any) ([]storedLine, error) {
	return selectAll(v, scan, text, args...)
}

// EventFunc takes an event with its line, and says whether it wants more.
type EventFunc func(e *event.Event, line []byte) (more bool, err error)

// EachEvent hands over a game's events in order, starting at a version.
func (v *Views) EachEvent(id games.ID, from int, each EventFunc) error {
	return v.rebuildIfDamaged(eachLine(v.queryLines, id, from, parsing(each)))
}

// LineFunc takes an event's seq and line, and says whether it wants more.
type LineFunc func(seq int64, line []byte) (more bool, err error)

// EachLine is EachEvent without the parsing.
func (v *Views) EachLine(id games.ID, from int, each LineFunc) error {
	return eachLine(v.queryLines, id, from, each)
}

func parsing(each EventFunc) LineFunc {
	return func(_ int64, line []byte) (bool, error) {
		e, err := event.Parse(line)
		if err != nil { // it was parsed on its way in
			return false, fmt.Errorf("%w: %w", ErrUnreadable, err)
		}
		return each(e, line)
	}
}

func eachLine(read lineQuery, id games.ID, from int, each LineFunc) error {
	for limit := linesAtFirst; ; limit = linesAtOnce {
		room := bytesAtOnce
		lines, err := read(func(rows *sql.Rows, line *storedLine) error {
			if room <= 0 {
				return errEnoughRows
			}
			err := rows.Scan(&line.seq, &line.text)
			room -= len(line.text)
			return err
		}, selectGameLines, id, from, limit)
		if err != nil {
			return err
		}
		for _, line := range lines {
			if more, err := each(line.seq, line.text); !more || err != nil {
				return err
			}
		}
		if len(lines) < limit && room > 0 {
			return nil
		}
		from += len(lines)
	}
}

// Line gives an event as it was logged.
func (v *Views) Line(seq int64) ([]byte, error) {
	return selectOne(v, column[[]byte], `SELECT line FROM events WHERE seq = ?`, seq)
}

// Event gives one event.
func (v *Views) Event(seq int64) (*event.Event, error) {
	line, err := v.Line(seq)
	if err != nil {
		return nil, err
	}
	return event.Parse(line)
}

// Request gives the seq of the event that a hashed idempotency key made, for a request whose URL
// names no game. A game's own keys are read with its events.
func (v *Views) Request(key string) (int64, error) {
	return selectOne(v, column[int64], `SELECT seq FROM requests WHERE key = ?`, key)
}

// CheckpointOver gives a signed note that covers an event which a query has returned. Rows show a
// moment before Head moves, and the cursor is asked in that moment.
func (v *Views) CheckpointOver(seq int64) (string, error) {
	if head := v.Head(); head.Size() >= seq {
		return head.Checkpoint.Note, nil
	}
	return selectOne(v, column[string], `SELECT checkpoint FROM cursor`)
}
