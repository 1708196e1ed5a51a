package projections

import (
	"database/sql"
	"fmt"
	"slices"
	"time"

	"github.com/baize/baize/events/event"
)

// Standing says whether a recorded result of a real lottery counts.
type Standing string

// The first result for a draw counts, and any other is in conflict with it, until a correction replaces them all.
const (
	Counts   Standing = "counts"
	Conflict Standing = "conflict"
	Replaced Standing = "replaced"
)

// StaffCorrection is why and when staff set a result.
type StaffCorrection struct {
	Reason string     `json:"reason"`
	At     event.Time `json:"at" format:"date-time"`
}

// OtherResult is a recorded result that does not count.
type OtherResult struct {
	White      []int            `json:"white"`
	Specials   []int            `json:"specials"`
	Source     string           `json:"source"`
	Standing   Standing         `json:"standing" enum:"conflict,replaced"`
	Correction *StaffCorrection `json:"correction,omitzero" doc:"Set if this was an earlier correction."`
}

// Slot says which of its date's draws a result is for, from 1. It is 0 for a correction which says that the date had none.
func (d Draw) Slot() int { return d.slot }

// addResult is one statement for imports and corrections, so that a batch keeps their order. A
// correction that chooses a recorded result keeps that one's source. A result completes the same one
// without its special balls, and is in no conflict with it.
var addResult = update(`INSERT INTO draws (no, id, lottery, place, date, state, white, specials, nth, correction, at, source, standing)
	VALUES (?1, ?2, ?3, ?4, ?5, iif(?6 = '[]', 'void', 'drawn'), ?6, ?7, ?8, ?9, ?10,
		coalesce(?11, (SELECT source FROM draws WHERE lottery = ?3 AND place = ?4 AND white = ?6 AND specials = ?7), 'staff'),
		iif(?9 = '' AND EXISTS (SELECT 1 FROM draws WHERE lottery = ?3 AND place = ?4 AND nth IN (0, ?8) AND standing = 'counts'
			AND NOT (white = ?6 AND specials = '[]' AND ?7 != '[]')), 'conflict', 'counts'))`, 11)

func (p *projector) gatherResults(e *event.Event) error {
	add := func(i int, lottery string, result event.Result, reason, at string, source *string) error {
		day, err := time.Parse(time.DateOnly, result.Date)
		if err != nil {
			return err
		}
		id := lottery + "-" + result.Date
		if result.Draw > 1 {
			id += fmt.Sprint("-", result.Draw)
		}
		p.historyChanged = true
		p.rows.add(addResult, e.Seq*rowsAnEvent+int64(i), id, lottery, day.UnixMilli(), result.Date,
			ballList(result.White), ballList(result.SpecialBalls()), result.Draw, reason, at, source)
		return nil
	}
	switch e.Type {
	case event.Corrected:
		return add(0, e.Correction.Lottery, e.Correction.Result, e.Reason, e.At.String(), nil)
	case event.Imported:
		for i, result := range e.Import.Draws {
			result.Draw = max(result.Draw, 1)
			if err := add(i, e.Import.Lottery, result, "", "", &e.Import.Source); err != nil {
				return err
			}
		}
	}
	return nil
}

// addOthers leaves out the import of a result that a correction then chose.
func (v *Views) addOthers(lottery string, draw *Draw) error {
	others, err := selectAll(v, scanDraw, selectDraws+`
		WHERE lottery = ?1 AND place = ?2 AND (nth IN (0, ?3) OR ?3 = 0) AND standing != 'counts'
		  AND (correction != '' OR white != ?4 OR specials != ?5) ORDER BY no DESC LIMIT 20`,
		lottery, draw.place, draw.slot, ballList(draw.White), ballList(draw.Specials))
	for _, d := range slices.Backward(others) {
		draw.Others = append(draw.Others, OtherResult{White: d.White, Specials: d.Specials, Source: d.Source, Standing: d.Standing, Correction: d.Correction})
	}
	return err
}

// CountedResult gives the result that counts for one of a date's draws, with the others.
func (v *Views) CountedResult(lottery string, day time.Time, slot int) (Draw, error) {
	draw, err := selectOne(v, scanDraw, selectDraws+` WHERE lottery = ?1 AND place = ?2 AND (nth IN (0, ?3) OR ?3 = 0) AND standing = 'counts'`,
		lottery, day.UnixMilli(), slot)
	if err != nil {
		return draw, err
	}
	err = v.addOthers(lottery, &draw)
	return draw, err
}

// HasResults reports whether anything is recorded for a lottery.
func (v *Views) HasResults(lottery string) (bool, error) {
	return selectOne(v, column[bool], `SELECT EXISTS (SELECT 1 FROM draws WHERE lottery = ?)`, lottery)
}

// FirstResultOf describes the first result in an import's or a correction's event.
func (v *Views) FirstResultOf(seq int64) (LoggedResult, error) {
	return selectOne(v, func(rows *sql.Rows, r *LoggedResult) error { return rows.Scan(&r.Lottery, &r.Date, &r.Source) },
		`SELECT lottery, date, source FROM draws WHERE no = ?`, seq*rowsAnEvent)
}

// LoggedResult is what an import or a correction was about.
type LoggedResult struct{ Lottery, Date, Source string }

// continuesImport is true of a row of acts, joined with its event, that is a later part of one upload. The previous act by the
// same person is then a full event from the same file: one of 12,000 balls, as near as whole draws come, and of 2,000 draws at most.
const continuesImport = `line ->> 'type' = 'imported' AND EXISTS (
	SELECT 1 FROM (
		SELECT earlier.line AS part, json_array_length(earlier.line, '$.import.draws') AS size FROM events AS earlier
		WHERE earlier.seq = (SELECT other.seq FROM acts AS other WHERE other.seq < acts.seq AND other.actor = acts.actor ORDER BY other.seq DESC LIMIT 1))
	WHERE size >= 200 AND size = 12000 / (12000 / size) AND unixepoch(line ->> 'at') - unixepoch(part ->> 'at') < 60
	  AND json_extract(part, '$.import.lottery', '$.import.source', '$.reason') = json_extract(line, '$.import.lottery', '$.import.source', '$.reason'))`
