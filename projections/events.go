package projections

import (
	"fmt"

	"github.com/baize/baize/events"
	"github.com/baize/baize/games"
)

// linesAtOnce keeps a query short, however long the game.
const linesAtOnce = 500

const selectGameLines = `
	SELECT line FROM events WHERE game_no = (SELECT no FROM games WHERE id = ?) AND version >= ? ORDER BY version LIMIT ?`

func (db *database) gameLines(id games.ID, from int) ([][]byte, error) {
	return query(db, column[[]byte], selectGameLines, id, from, linesAtOnce)
}

// EventFunc takes an event with its line, and says whether it wants more.
type EventFunc func(e *events.Event, line []byte) (more bool, err error)

// EachEvent hands over a game's events in order, starting at a version.
func (v *Views) EachEvent(id games.ID, from int, each EventFunc) error {
	return v.mend(eachEvent(id, from, func(id games.ID, from int) ([][]byte, error) {
		return selectAll(v, column[[]byte], selectGameLines, id, from, linesAtOnce)
	}, each))
}

func eachEvent(id games.ID, from int, read func(games.ID, int) ([][]byte, error), each EventFunc) error {
	for ; ; from += linesAtOnce {
		lines, err := read(id, from)
		if err != nil {
			return err
		}
		for _, line := range lines {
			e, err := events.Parse(line)
			if err != nil { // it was parsed on its way in
				return fmt.Errorf("%w: %w", ErrUnreadable, err)
			}
			if more, err := each(e, line); !more || err != nil {
				return err
			}
		}
		if len(lines) < linesAtOnce {
			return nil
		}
	}
}

// Line gives an event as it was logged.
func (v *Views) Line(seq int64) ([]byte, error) {
	return selectOne(v, column[[]byte], `SELECT line FROM events WHERE seq = ?`, seq)
}

// Event gives one event.
func (v *Views) Event(seq int64) (*events.Event, error) {
	line, err := v.Line(seq)
	if err != nil {
		return nil, err
	}
	return events.Parse(line)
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
