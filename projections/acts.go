package projections

import (
	"database/sql"
	"strings"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
)

var addAct = update(`INSERT INTO acts (seq, actor, player, shared_no)
	VALUES (?1, ?2, ?3, coalesce((SELECT game_no FROM events WHERE seq = ?1 AND version > 1 AND ?3 = ''), 0))`, 3)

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
	// Shared is set if the act's game is a table or a draw, and not one player's.
	Shared bool
}

// Acts lists what staff did in a stretch of the log, the newest first. by is one person's id and name. It and player may be empty.
// The acts for a player include the end or void of any table or draw that they were in.
func (v *Views) Acts(by [2]event.Actor, player games.PlayerID, in Seqs, limit int) ([]Act, error) {
	return selectAll(v, func(rows *sql.Rows, a *Act) error {
		return rows.Scan(&a.Seq, decoder(a.At.UnmarshalText), &a.By, &a.Type, &a.Player, &a.Game, &a.Season, partOfTarget(&a.PartOf), &a.Reason, &a.Change, &a.Kind, &a.Shared)
	}, `SELECT acts.seq, line ->> 'at', actor, line ->> 'type', max(?2, acts.player), coalesce(line ->> 'game', line ->> 'table', ''), coalesce(line ->> 'season', ''), `+partOfColumn+`,
		       coalesce(line ->> 'reason', ''), coalesce(change, 0), coalesce((SELECT kind FROM games WHERE id = line ->> 'game'), ''),
		       acts.player = '' AND line ->> 'game' IS NOT NULL
		FROM (`+searchActs(by[0] != "", player != "")+`) AS acts CROSS JOIN events USING (seq)
		LEFT JOIN ledger ON ledger.player = max(?2, acts.player) AND ledger.seq = acts.seq
		ORDER BY acts.seq DESC`, by[0], player, in.From, in.Before, limit, by[1])
}

// searchActs gives the query that picks the rows of Acts. Each of its parts reads one index in order, so SQLite merges them and stops at the limit.
func searchActs(byActor, forPlayer bool) string {
	// The conditions that always hold are there to use their parameters, so that every form takes the same arguments.
	actors, sources := []string{`?6 = ?6`}, []string{`?2 = ''`}
	if byActor {
		actors = []string{`actor = ?1`, `actor = ?6`}
	}
	if forPlayer {
		sources = []string{
			`player = ?2 AND player != ''`,
			`seq IN (SELECT seq FROM acts WHERE shared_no > 0 AND EXISTS (SELECT 1 FROM seats WHERE seats.player = ?2 AND game_no = shared_no))`,
		}
	}
	var parts []string
	for _, actor := range actors {
		for _, source := range sources {
			parts = append(parts, `SELECT seq, actor, player FROM acts WHERE `+actor+` AND `+source+` AND seq >= ?3 AND seq < ?4
				AND NOT EXISTS (SELECT 1 FROM events WHERE events.seq = acts.seq AND `+continuesImport+`)`)
		}
	}
	return strings.Join(parts, ` UNION `) + ` ORDER BY seq DESC LIMIT ?5`
}
