package projections

import (
	"database/sql"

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

const selectPlayerLines = `SELECT player, joined_at, balance, banned, ban_reason, played_at FROM wallets`

func scanPlayerLine(rows *sql.Rows, l *PlayerLine) error {
	return rows.Scan(&l.Player, &l.JoinedAt, &l.Balance, &l.Banned, &l.BanReason, &l.PlayedAt)
}

// PlayerLines returns the lines of some players in the order given, and leaves out any who do not exist.
func (v *Views) PlayerLines(players []games.PlayerID) ([]PlayerLine, error) {
	return selectAll(v, scanPlayerLine, selectPlayerLines+` JOIN json_each(?) given ON player = given.value ORDER BY given.key`, jsonList(players))
}

// AllPlayerLines returns every player's line, in the order of their ids.
func (v *Views) AllPlayerLines() ([]PlayerLine, error) {
	return selectAll(v, scanPlayerLine, selectPlayerLines+` ORDER BY player`)
}
