package projections

import (
	"database/sql"
	"math"
	"sort"
	"time"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
)

// Seqs is a stretch of the log. Before itself is left out.
type Seqs struct{ From, Before int64 }

// SeqsOf gives the stretch with the events of a period. Either bound may be zero, and until is left out.
func (v *Views) SeqsOf(from, until time.Time) (in Seqs, err error) {
	// Times never go back, so the log is its own index.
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
	// Kind is that of its game, if it is of one.
	Kind string
	Line []byte
}

// LoggedAfter gives the next few events after a seq, up to another.
func (v *Views) LoggedAfter(after, through int64) ([]Logged, error) {
	room := bytesAtOnce
	return selectAll(v, func(rows *sql.Rows, l *Logged) error {
		if room <= 0 {
			return errEnoughRows
		}
		err := rows.Scan(&l.Seq, &l.Type, &l.Kind, &l.Line)
		room -= len(l.Line)
		return err
	}, `SELECT seq, line ->> 'type', coalesce(kind, ''), line FROM events LEFT JOIN games ON no = game_no
		WHERE seq > ? AND seq <= ? ORDER BY seq LIMIT ?`, after, through, linesAtOnce)
}

var addAct = insert("INSERT INTO acts (seq, actor, player)", 3, "")

// Act is an event that staff made.
type Act struct {
	Seq  int64
	At   event.Time
	By   event.Actor
	Type event.Type
	// Player is whom it was done to, or whose game it was.
	Player        games.PlayerID
	Game, Contest games.ID
	Reason        string
	// Change is what it did to that player's wallet.
	Change games.Cents
}

// Acts lists what staff did in a stretch of the log, the newest first. by and player may be empty.
func (v *Views) Acts(by event.Actor, player games.PlayerID, in Seqs, limit int) ([]Act, error) {
	return selectAll(v, func(rows *sql.Rows, a *Act) error {
		var at sql.RawBytes
		if err := rows.Scan(&a.Seq, &at, &a.By, &a.Type, &a.Player, &a.Game, &a.Contest, &a.Reason, &a.Change); err != nil {
			return err
		}
		return a.At.UnmarshalText(at)
	}, `SELECT seq, line ->> 'at', actor, line ->> 'type', acts.player, coalesce(line ->> 'game', ''), coalesce(line ->> 'contest', ''),
		       coalesce(line ->> 'reason', ''), coalesce(change, 0)
		FROM acts CROSS JOIN events USING (seq) LEFT JOIN ledger USING (player, seq)
		WHERE ?1 IN ('', actor) AND ?2 IN ('', acts.player) AND seq >= ?3 AND seq < ?4 ORDER BY seq DESC LIMIT ?5`, by, player, in.From, in.Before, limit)
}
