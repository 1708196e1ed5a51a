package projections

import (
	"database/sql"

	"github.com/samber/lo"

	"github.com/baize/baize/games"
)

// Score is a finished game as a leaderboard ranks it, or the best of a player's games with the sum of them all.
type Score struct {
	Best
	Ranked bool
	// No is the seq of the game's first event.
	No int64
	// Net sums the games' scores, and EndedSeq is the seq of the event that ended the last of them.
	Net, EndedSeq int64
	Ruling
}

// ScoresAtOnce keeps a query short, however large the leaderboard.
const ScoresAtOnce = 500

// scoreColumns are followed by Net and EndedSeq.
const scoreColumns = `games.player, score, id, games.variant, ranked, no, `

func (s *Score) targets() []any {
	return []any{&s.Player, &s.Score, &s.Game, &s.Variant, &s.Ranked, &s.No, &s.Net, &s.EndedSeq}
}

func scanScore(rows *sql.Rows, s *Score) error { return rows.Scan(s.targets()...) }

// RankedGames gives the first few of a kind's ranked games that ended in a stretch of the log.
// A table gives a Score for each of its players, and always all of them, so there may be more than ScoresAtOnce.
func (v *Views) RankedGames(kind string, in Seqs) ([]Score, error) {
	if rules, err := v.config.Catalog.Newest(kind); err == nil && rules.Abilities().Seats {
		return selectAll(v, scanScore, `SELECT s.player, s.score, id, variant, 1, no, s.score, s.ended_seq FROM table_scores AS s CROSS JOIN games ON no = game_no
			WHERE s.kind = ?1 AND s.ended_seq IN (SELECT ended_seq FROM table_scores WHERE kind = ?1 AND ended_seq >= ?2 AND ended_seq < ?3 ORDER BY ended_seq LIMIT ?4)
			ORDER BY s.ended_seq`, kind, in.From, in.Before, ScoresAtOnce)
	}
	return selectAll(v, scanScore, `SELECT `+scoreColumns+`score, ended_seq FROM games INDEXED BY games_ranked
		WHERE ranked AND `+hasOwnDeal+` AND kind = ? AND ended_seq >= ? AND ended_seq < ? ORDER BY ended_seq LIMIT ?`, kind, in.From, in.Before, ScoresAtOnce)
}

// BestGames gives a few players' best games and sums of all time, in the order of their ids from after one.
func (v *Views) BestGames(kind, variant string, after games.PlayerID) ([]Score, error) {
	return selectAll(v, scanScore, `SELECT stats.player, best, id, games.variant, 1, no, ranked_net, ranked_seq FROM stats CROSS JOIN games ON no = best_game
		WHERE stats.kind = ? AND stats.variant = ? AND best IS NOT NULL AND stats.player > ? ORDER BY stats.player LIMIT ?`, kind, variant, after, ScoresAtOnce)
}

// Variants lists the variants of a kind in which someone has a ranked game.
func (v *Views) Variants(kind string) ([]string, error) {
	return selectAll(v, column[string], `SELECT variant FROM totals WHERE kind = ?1 AND variant != ''
		AND EXISTS (SELECT 1 FROM stats WHERE stats.kind = ?1 AND stats.variant = totals.variant AND best IS NOT NULL) ORDER BY games DESC, variant`, kind)
}

// LastAct gives the seq of the last event that staff made, or 0. Bans change only by such an event.
func (v *Views) LastAct() (int64, error) {
	return selectOne(v, column[int64], `SELECT coalesce(max(seq), 0) FROM acts`)
}

// PlayerSet is some players.
type PlayerSet map[games.PlayerID]bool

// Has reports whether a player is in the set.
func (s PlayerSet) Has(player games.PlayerID) bool { return s[player] }

// Banned gives those who are banned now.
func (v *Views) Banned() (PlayerSet, error) {
	players, err := selectAll(v, column[games.PlayerID], `SELECT player FROM wallets WHERE banned`)
	return lo.SliceToMap(players, func(player games.PlayerID) (games.PlayerID, bool) { return player, true }), err
}
