package projections

import (
	"database/sql"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
)

var addAct = insert("INSERT INTO acts (seq, actor, player)", 3, "")

// Act is an event that staff made.
type Act struct {
	Seq  int64
	At   event.Time
	By   event.Actor
	Type event.Type
	// Player is the player whom the act concerned, or the owner of its game.
	Player       games.PlayerID
	Game, Season games.ID
	event.PartOf
	// Kind is the kind of the act's game.
	Kind   string
	Reason string
	// Change is what the act did to that player's wallet.
	Change games.Cents
}

// Acts lists what staff did in a stretch of the log, the newest first. by is one person's id and name. It and player may be empty.
// The acts for a player include the end or void of any table or draw that they were in.
func (v *Views) Acts(by [2]event.Actor, player games.PlayerID, in Seqs, limit int) ([]Act, error) {
	return selectAll(v, func(rows *sql.Rows, a *Act) error {
		var at sql.RawBytes
		if err := rows.Scan(&a.Seq, &at, &a.By, &a.Type, &a.Player, &a.Game, &a.Season, partOfTarget(&a.PartOf), &a.Reason, &a.Change, &a.Kind); err != nil {
			return err
		}
		return a.At.UnmarshalText(at)
	}, `SELECT acts.seq, line ->> 'at', actor, line ->> 'type', max(?2, acts.player), coalesce(line ->> 'game', ''), coalesce(line ->> 'season', ''), `+partOfColumn+`,
		       coalesce(line ->> 'reason', ''), coalesce(change, 0), coalesce((SELECT kind FROM games WHERE id = line ->> 'game'), '')
		FROM acts CROSS JOIN events USING (seq) LEFT JOIN ledger ON ledger.player = max(?2, acts.player) AND ledger.seq = acts.seq
		WHERE (?1 IN ('', actor) OR actor = ?6 COLLATE NOCASE) AND acts.seq >= ?3 AND acts.seq < ?4 AND NOT (`+continuesImport+`)
		  AND (?2 IN ('', acts.player) OR version > 1 AND EXISTS (SELECT 1 FROM seats WHERE seats.player = ?2 AND seats.game_no = events.game_no))
		ORDER BY acts.seq DESC LIMIT ?5`, by[0], player, in.From, in.Before, limit, by[1])
}
