package projections

import (
	"cmp"
	"database/sql"
	"time"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
)

// This file keeps what a proof needs besides a game's own events: cosigned seals, and restores.

var (
	addSeal    = insert("INSERT INTO seals (seq, game, known_at)", 3, "")
	cosignSeal = update("UPDATE seals SET cosigned_seq = ? WHERE game = ? AND cosigned_seq = 0", 2)
	addRestore = insert("INSERT INTO restores (seq, new_origin)", 2, "")
)

// gatherForProofs takes an event, with its game if it has one.
func (p *projector) gatherForProofs(e *event.Event, game *event.Game) {
	switch {
	case e.Type == event.Cosigned:
		p.rows.add(cosignSeal, e.Seq, string(e.Seal.Game))
	case e.Type == event.LogRestored:
		p.rows.add(addRestore, e.Seq, e.Key != "")
	case game != nil && e.By == event.House:
		if sealing, _ := game.Table.Sealing(); sealing.Closing.BeaconRound != 0 && e.IsHouseMove(games.Seal) {
			p.rows.add(addSeal, e.Seq, string(e.Game), sealing.Closing.DrawsAt().Unix())
		}
	}
}

// Seal is the event that fixed the entries of a draw which waits for the beacon.
type Seal struct {
	Seq  int64
	Game games.ID
}

// OpenSeals lists the seals that have not been cosigned, and whose beacon round falls after a time.
func (v *Views) OpenSeals(after time.Time) ([]Seal, error) {
	return selectAll(v, func(rows *sql.Rows, s *Seal) error { return rows.Scan(&s.Seq, &s.Game) },
		`SELECT seq, game FROM seals WHERE cosigned_seq = 0 AND known_at > ?`, after.Unix())
}

// CosignedSeq gives the seq of the event with the cosignatures of a game's seal, or 0.
func (v *Views) CosignedSeq(game games.ID) (int64, error) {
	return orZero(selectOne(v, column[int64], `SELECT cosigned_seq FROM seals WHERE game = ?`, game))
}

// Origins lists the events that gave the log a new origin.
func (v *Views) Origins() ([]int64, error) {
	return selectAll(v, column[int64], `SELECT seq FROM restores WHERE new_origin ORDER BY seq`)
}

// LatestRestore gives the latest log_restored event, or a zero Event if there is none.
func (v *Views) LatestRestore() (*event.Event, error) {
	latest, err := orZero(selectOne(v, eventColumn, `SELECT line FROM events WHERE seq = (SELECT max(seq) FROM restores)`))
	return cmp.Or(latest, new(event.Event)), err
}
