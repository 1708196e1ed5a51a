package projections

import (
	"cmp"
	"database/sql"
	"math"

	"github.com/baize/baize/games"
)

// OwnDraw is a public draw in which a player has tickets.
type OwnDraw struct {
	Draw Draw        `json:"draw"`
	Net  games.Cents `json:"net" doc:"The player's prizes and refunds so far, less the price of their tickets."`
}

// DrawsOf lists a player's public draws, the newest first, after the one numbered after if that is set.
func (v *Views) DrawsOf(player games.PlayerID, onlyOver bool, after int64, limit int) ([]OwnDraw, error) {
	found, err := selectAll(v, func(rows *sql.Rows, own *OwnDraw) error { return rows.Scan(&own.Draw.ID, &own.Net) }, `
		SELECT id, net FROM seats CROSS JOIN draws ON draws.no = game_no * ?1
		WHERE player = ?2 AND game_no < ?3 AND +lottery = ?4 AND (NOT ?5 OR +state IN (?6, ?7)) ORDER BY game_no DESC LIMIT ?8`,
		rowsAnEvent, player, cmp.Or(after/rowsAnEvent, math.MaxInt64), HouseLottery, onlyOver, DrawDrawn, DrawVoid, limit)
	for i := 0; i < len(found) && err == nil; i++ {
		found[i].Draw, err = v.HouseDraw(found[i].Draw.ID)
	}
	return found, err
}

// HouseDraw finds a draw by the id of its game.
func (v *Views) HouseDraw(id games.ID) (Draw, error) {
	return selectOne(v, scanDraw, selectDraws+` WHERE no = (SELECT no FROM games WHERE id = ?) * ?`, id, rowsAnEvent)
}
