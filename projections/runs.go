package projections

import (
	"database/sql"
	"encoding/json"
	"errors"

	"github.com/baize/baize/events/event"
)

// RunLength is how many of a game's events a run has. A run ends at a multiple of it.
const RunLength = 256

var runsView = specialView{changes: []*change{addRun}, schema: `
-- The facts of a long game's events as they were logged, joined into one list for each run of events, its last aside.
-- A reader applies a run far sooner than it parses the run's events.
CREATE TABLE runs (
    last_seq INTEGER PRIMARY KEY,
    facts    TEXT NOT NULL
);
`}

// addRun leaves out a run of over a megabyte, which would hold up the views. Its events are read one by one.
var addRun = update(`INSERT INTO runs SELECT ?1, '[' || coalesce(group_concat(nullif(substr(facts, 2, length(facts) - 2), ''), ',' ORDER BY version), '') || ']'
	FROM (SELECT version, line -> 'facts' AS facts, octet_length(line) AS size FROM events WHERE game_no = ?2 AND version > ?3 AND version < ?4)
	HAVING sum(size) < 1 << 20`, 4)

// gatherRun leaves out a game's first run and any after a void, since a reader needs the start and the void themselves.
// It also needs every event of a Private game.
func (p *projector) gatherRun(game *event.Game) {
	if version := game.Version(); version%RunLength == 0 && version > RunLength && game.Void == nil && !game.Table.Kind().Abilities().Private {
		p.rows.add(addRun, game.Last.Seq, game.Start.Seq, version-RunLength, version)
	}
}

// Run is some of a game's events in a row.
type Run struct {
	// Facts are those of every event but the last.
	Facts            json.RawMessage
	BeforeLast, Last *event.Event
}

// RunAfter gives the run that follows a game as it stands, or ErrNotFound.
func (v *Views) RunAfter(game *event.Game) (Run, error) {
	return selectOne(v, func(rows *sql.Rows, run *Run) error {
		if err := rows.Scan((*[]byte)(&run.Facts), asEvent(&run.BeforeLast), asEvent(&run.Last)); err != nil || run.BeforeLast == nil {
			return errors.Join(ErrUnreadable, err)
		}
		return nil
	}, `SELECT facts, (SELECT line FROM events WHERE game_no = ?1 AND version = ?2 - 1), line
		FROM events CROSS JOIN runs ON last_seq = seq WHERE game_no = ?1 AND version = ?2`, game.Start.Seq, game.Version()+RunLength)
}
