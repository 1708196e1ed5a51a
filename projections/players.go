package projections

import (
	"database/sql"
	"encoding/json"

	"github.com/baize/baize/games"
)

// PlayerLine is a player's line in the staff's list.
type PlayerLine struct {
	Player    games.PlayerID
	JoinedAt  string
	Balance   games.Cents
	Banned    bool
	BanReason string
	// PlayedAt is the time of their last move, practice aside. It is empty if they have made none.
	PlayedAt string
}

const selectPlayerLines = `SELECT player, joined_at, balance, banned, ban_reason,
	coalesce((SELECT at FROM visits WHERE player = wallets.player ORDER BY day DESC, at DESC LIMIT 1), '') FROM wallets`

func scanPlayerLine(rows *sql.Rows, l *PlayerLine) error {
	return rows.Scan(&l.Player, &l.JoinedAt, &l.Balance, &l.Banned, &l.BanReason, &l.PlayedAt)
}

// PlayerLines returns the lines of some players in the order given, and leaves out any who do not exist.
func (v *Views) PlayerLines(players []games.PlayerID) ([]PlayerLine, error) {
	list, err := json.Marshal(players)
	if err != nil {
		return nil, err
	}
	return selectAll(v, scanPlayerLine, selectPlayerLines+` JOIN json_each(?) given ON player = given.value ORDER BY given.key`, string(list))
}
