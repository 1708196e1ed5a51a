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

// EachEvent hands over a game's events in order, starting at a version, for as long as each wants more.
func (v *Views) EachEvent(id games.ID, from int, each func(e *event.Event, line []byte) (more bool, err error)) error {
	return v.rebuildIfDamaged(v.EachLine(id, from, func(_ int64, line []byte) (bool, error) {
		e, err := parseStored(line)
		if err != nil {
			return false, err
		}
		return each(e, line)
	}))
}

// parseStored takes a line that cannot be parsed for damage, since every line was parsed on its way in.
func parseStored(line []byte) (*event.Event, error) {
	e, err := event.Parse(line)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrUnreadable, err)
	}
	return e, nil
}

// EachLine is EachEvent without the parsing.
func (v *Views) EachLine(id games.ID, from int, each func(seq int64, line []byte) (more bool, err error)) error {
	for limit := linesAtFirst; ; limit = linesAtOnce {
		room := bytesAtOnce
		lines, err := selectAll(v, func(rows *sql.Rows, line *Logged) error {
			if room <= 0 {
				return errEnoughRows
			}
			err := rows.Scan(&line.Seq, &line.Line)
			room -= len(line.Line)
			return err
		}, selectGameLines, id, from, limit)
		if err != nil {
			return err
		}
		for _, line := range lines {
			if more, err := each(line.Seq, line.Line); !more || err != nil {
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
	return selectOne(v, eventColumn, `SELECT line FROM events WHERE seq = ?`, seq)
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
