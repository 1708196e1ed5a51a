package projections

import (
	"database/sql"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
)

var addStats = insert("INSERT INTO stats (player, kind, variant, played, won, wagered, net, best, best_game, ranked_net, ranked_seq)", 11, `
	ON CONFLICT DO UPDATE SET
		played = played + excluded.played, won = won + excluded.won,
		wagered = wagered + excluded.wagered, net = net + excluded.net,
		ranked_net = ranked_net + excluded.ranked_net, ranked_seq = max(ranked_seq, excluded.ranked_seq),
		best_game = iif(best IS NULL OR excluded.best > best, excluded.best_game, best_game),
		best = iif(best IS NULL OR excluded.best > best, excluded.best, best)`)

var addTableScore = insert("INSERT INTO table_scores (kind, ended_seq, player, game_no, score)", 5, "")

// addPublicStats counts a public game for each who had a stake in it. It is on no leaderboard.
var addPublicStats = update(`INSERT INTO stats (player, kind, variant, played, won, wagered, net)
	SELECT player, ?, ?, 1, net > 0, wagered, net FROM seats WHERE game_no = ? AND wagered > 0
	ON CONFLICT DO UPDATE SET played = played + 1, won = won + excluded.won, wagered = wagered + excluded.wagered, net = net + excluded.net`, 3)

// gatherStats counts a finished game, under its variant and under its kind as a whole.
func (p *projector) gatherStats(game *event.Game) {
	status := game.Status()
	if game.Mode.FromPurse() || game.Untouched() || status.Result == games.Voided {
		return
	}
	var net int64
	if status.Wagered > 0 {
		net = status.Score
	}
	best := sql.NullInt64{Int64: status.Score, Valid: status.Ranked}
	bestGame := sql.NullInt64{Int64: game.Start.Seq, Valid: status.Ranked}
	var rankedNet, rankedSeq int64
	if status.Ranked {
		rankedNet, rankedSeq = status.Score, game.Last.Seq
	}
	for i, variant := range []string{"", status.Variant} {
		switch {
		case i > 0 && variant == "":
		case game.Mode == event.ModePublic:
			p.rows.add(addPublicStats, game.Start.Kind, variant, game.Start.Seq)
		case game.Mode == event.ModeSeated:
			p.gatherTableStats(game, variant)
		default:
			p.rows.add(addStats, string(game.Player()), game.Start.Kind, variant, 1, status.Result == games.Won,
				int64(status.Wagered), net, best, bestGame, rankedNet, rankedSeq)
		}
	}
}

// gatherTableStats counts each player's own result. A tournament's places count on no leaderboard.
func (p *projector) gatherTableStats(game *event.Game, variant string) {
	roster := game.Table.Roster()
	for _, sitter := range roster.Sitters() {
		var net int64
		if sitter.Wagered > 0 {
			net = sitter.Score
		}
		switch player, kind, won := string(sitter.Player), game.Start.Kind, sitter.Result() == games.Won; {
		case !sitter.Played:
		case roster.Tournament:
			p.rows.add(addStats, player, kind, variant, 1, won, 0, 0, nil, nil, 0, 0)
		default:
			p.rows.add(addStats, player, kind, variant, 1, won, int64(sitter.Wagered), net, sitter.Score, game.Start.Seq, sitter.Score, game.Last.Seq)
			if variant == "" {
				p.rows.add(addTableScore, kind, game.Last.Seq, player, game.Start.Seq, sitter.Score)
			}
		}
	}
}

// Stats is one player's finished games of one kind. Entries, and practice, voided and untouched games, are left out.
type Stats struct {
	Kind     string      `json:"kind"`
	Played   int         `json:"played"`
	Won      int         `json:"won"`
	Wagered  games.Cents `json:"wagered" doc:"The sum of first stakes."`
	Net      games.Cents `json:"net" doc:"Chips won, less chips lost."`
	Best     *int64      `json:"best,omitzero" csv:"score" doc:"The best score of a ranked game."`
	BestGame games.ID    `json:"best_game,omitzero"`
}

// Stats gives a player's statistics, by kind of game.
func (v *Views) Stats(player games.PlayerID) ([]Stats, error) {
	return selectAll(v, func(rows *sql.Rows, s *Stats) error {
		return rows.Scan(&s.Kind, &s.Played, &s.Won, &s.Wagered, &s.Net, &s.Best, &s.BestGame)
	}, `SELECT stats.kind, played, won, wagered, net, best, coalesce(id, '') FROM stats LEFT JOIN games ON no = best_game
		WHERE stats.player = ? AND stats.variant = '' ORDER BY stats.kind`, player)
}

// Best is a player's best ranked game.
type Best struct {
	Player  games.PlayerID `json:"player"`
	Score   int64          `json:"score" csv:"score" doc:"Cents won, or points in a game such as Klondike. On a leaderboard by net, the sum for all the player's games."`
	Game    games.ID       `json:"game"`
	Variant string         `json:"variant"`
}

// IsRanked reports whether a game counts on a leaderboard, or among the games of its shared deal.
func (v *Views) IsRanked(id games.ID) (bool, error) {
	return orZero(selectOne(v, column[bool], `SELECT ranked FROM games WHERE id = ?`, id))
}
