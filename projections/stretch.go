package projections

import (
	"database/sql"
	"math"
	"sort"
	"time"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
)

// Seqs is a range of sequence numbers, which includes From and excludes Before.
type Seqs struct{ From, Before int64 }

// SeqsOf gives the stretch with the events of a period. Either bound may be zero, and until is left out.
func (v *Views) SeqsOf(from, until time.Time) (in Seqs, err error) {
	// Events' times never go back, so a binary search of the log finds them.
	firstAt := func(t time.Time) int64 {
		reaches := func(i int) bool {
			at, failed := selectOne(v, column[string], `SELECT line ->> 'at' FROM events WHERE seq = ?`, i+1)
			if failed != nil {
				err = failed
			}
			return at >= event.TimeOf(t).String()
		}
		size := int(v.Head().Size())
		if size > 0 && !reaches(size-1) { // as is usual for the end of a period
			return int64(size) + 1
		}
		return 1 + int64(sort.Search(size, reaches))
	}
	in.Before = math.MaxInt64
	if !from.IsZero() {
		in.From = firstAt(from)
	}
	if !until.IsZero() {
		in.Before = firstAt(until)
	}
	return in, err
}

// Logged is an event as the log has it.
type Logged struct {
	Seq  int64
	Type event.Type
	// Kind is the kind of the event's game, if it has one.
	Kind string
	Line []byte
	// SecretDeal is set if the event is of an entry whose cards are still secret.
	SecretDeal games.ID
}

// LoggedAfter gives the next few events after a seq, up to another. A deal counts as secret if it was still secret at that last seq.
func (v *Views) LoggedAfter(after, through int64) ([]Logged, error) {
	room := bytesAtOnce
	return selectAll(v, func(rows *sql.Rows, l *Logged) error {
		if room <= 0 {
			return errEnoughRows
		}
		err := rows.Scan(&l.Seq, &l.Type, &l.Kind, &l.Line, &l.SecretDeal)
		room -= len(l.Line)
		return err
	}, `SELECT seq, line ->> 'type', coalesce(kind, ''), line,
		       `+secretDealColumn+`
		FROM events LEFT JOIN games ON no = game_no
		WHERE seq > ?1 AND seq <= ?2 ORDER BY seq LIMIT ?3`, after, through, linesAtOnce)
}
