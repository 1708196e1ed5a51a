package projections

import (
	"cmp"
	"database/sql"
	"strings"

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

// PlayerKey is as much of a player as it takes to sort and filter the staff's list.
type PlayerKey struct {
	Player games.PlayerID
	// Key is the player's value in one of the sortColumns, or else empty.
	Key       string
	HasPlayed bool
}

// Compare orders keys from the lowest. It suits both times and balances, which are never negative.
func (k PlayerKey) Compare(other PlayerKey) int {
	return cmp.Or(cmp.Compare(len(k.Key), len(other.Key)), strings.Compare(k.Key, other.Key))
}

var sortColumns = map[string]string{"balance": "balance", "joined": "joined_at", "last_seen": "played_at"}

// AllKeys returns every player's key for a sort, in no order.
func (v *Views) AllKeys(sort string) ([]PlayerKey, error) { return v.keys(sort, `wallets`) }

// KeysOf is AllKeys for some players.
func (v *Views) KeysOf(players []games.PlayerID, sort string) ([]PlayerKey, error) {
	return v.keys(sort, `json_each(?) given CROSS JOIN wallets ON player = given.value`, jsonList(players))
}

// FirstKeys is AllKeys for the players with the highest keys, or in reverse the lowest. Without a sort, they are those with the lowest ids.
func (v *Views) FirstKeys(sort string, reverse bool, limit int) ([]PlayerKey, error) {
	order := cmp.Or(sortColumns[sort], `player`)
	if sort != "" && !reverse {
		order += ` DESC`
	}
	return v.keys(sort, `(SELECT * FROM wallets ORDER BY `+order+` LIMIT ?)`, limit)
}

// keys takes each column as one text, for the reason that packedPlayers does.
func (v *Views) keys(sort, from string, args ...any) ([]PlayerKey, error) {
	return selectOne(v, func(rows *sql.Rows, keys *[]PlayerKey) error {
		var players, values, played sql.NullString
		err := rows.Scan(&players, &values, &played)
		*keys = make([]PlayerKey, len(played.String))
		for i := range *keys {
			var player, value string
			player, players.String, _ = strings.Cut(players.String, ",")
			value, values.String, _ = strings.Cut(values.String, ",")
			(*keys)[i] = PlayerKey{games.PlayerID(player), value, played.String[i] == 'y'}
		}
		return err
	}, `SELECT group_concat(player), group_concat(`+cmp.Or(sortColumns[sort], `NULL`)+`), group_concat(iif(played_at = '', 'n', 'y'), '') FROM `+from, args...)
}
