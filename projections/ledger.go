package projections

import (
	"database/sql"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
)

// LedgerEntry is one change to a wallet.
type LedgerEntry struct {
	Seq     int64       `json:"seq"`
	At      string      `json:"at" format:"date-time"`
	Type    event.Type  `json:"type"`
	Game    games.ID    `json:"game,omitzero"`
	Kind    string      `json:"kind,omitzero"`
	Version int         `json:"version,omitzero"`
	By      event.Actor `json:"by,omitzero"`
	Reason  string      `json:"reason,omitzero"`
	Change  games.Cents `json:"change"`
	Balance games.Cents `json:"balance"`
	event.PartOf
}

// Ledger lists the changes to a wallet in a stretch of the log, the newest first.
func (v *Views) Ledger(player games.PlayerID, in Seqs, limit int) ([]LedgerEntry, error) {
	return selectAll(v, func(rows *sql.Rows, l *LedgerEntry) error {
		return rows.Scan(&l.Seq, &l.At, &l.Type, &l.Game, &l.Kind, &l.Version, &l.By, &l.Reason, &l.Change, &l.Balance, partOfTarget(&l.PartOf))
	}, `SELECT seq, line ->> 'at', line ->> 'type', coalesce(line ->> 'game', ''), coalesce(kind, ''), coalesce(version, 0),
		       coalesce(line ->> 'by', ''), coalesce(line ->> 'reason', ''), change, balance, `+partOfColumn+`
		FROM ledger JOIN events USING (seq) LEFT JOIN games ON no = game_no
		WHERE ledger.player = ? AND seq >= ? AND seq < ? ORDER BY seq DESC LIMIT ?`,
		player, in.From, in.Before, limit)
}
