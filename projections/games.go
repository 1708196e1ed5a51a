package projections

import (
	"database/sql"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
)

// GameSummary is a game as lists show it.
type GameSummary struct {
	ID        games.ID       `json:"id"`
	Kind      string         `json:"kind"`
	Variant   string         `json:"variant" doc:"The options that matter to the score."`
	Player    games.PlayerID `json:"player,omitzero" doc:"Left out of a public or seated game."`
	Seated    bool           `json:"seated,omitzero" doc:"It is a table for several players."`
	Present   bool           `json:"present,omitzero" doc:"In one player's list: they have a seat or a stake at this live table."`
	Name      string         `json:"name,omitzero" doc:"The player's, in staff's list."`
	Bot       bool           `json:"bot,omitzero" doc:"In staff's list: the player has declared that it is a program."`
	Practice  bool           `json:"practice"`
	Version   int            `json:"version"`
	Over      bool           `json:"over"`
	Result    games.Result   `json:"result,omitzero" enum:"won,lost,even,voided,ended"`
	Score     int64          `json:"score" csv:"score" doc:"Once over: cents won, or points in a game such as Klondike. In one player's list, a public or seated game has that player's own, and a seated one their own result. The score of a table that they have left is there at once."`
	Untouched bool           `json:"untouched,omitzero" doc:"It was left without a move, and counts in no statistic and on no leaderboard."`
	LeftBy    string         `json:"left_by,omitzero" enum:"house,staff" doc:"Who left it for its player: the house, when it was idle or full, or staff."`
	StartedAt string         `json:"started_at" format:"date-time"`
	UpdatedAt string         `json:"updated_at" format:"date-time"`
	event.PartOf

	// These are the seqs of the game's first event, its latest, and its commitment if that is apart.
	No            int64 `json:"-"`
	LastSeq       int64 `json:"-"`
	CommitmentSeq int64 `json:"-"`
	// RevealedSeq is that of the event with its seed, if there has been one: its last, or the close of its shared deal.
	RevealedSeq int64 `json:"-"`
	// DealVoidSeq is that of the event that voided an entry's shared deal, if there is one.
	DealVoidSeq int64 `json:"-"`
}

// Mode is how the game is played.
func (g GameSummary) Mode() event.Mode {
	switch {
	case g.Seated:
		return event.ModeSeated
	case g.Player == "":
		return event.ModePublic
	case g.IsEntry():
		return event.ModeEntry
	case g.Practice:
		return event.ModePractice
	}
	return event.ModeSolo
}

// Access gives what decides who may see the game. It does not say whether a table is listed.
func (g GameSummary) Access() event.Access {
	revealed := g.RevealedSeq != 0
	return event.Access{
		Owner: g.Player, Revealed: revealed, Listed: g.Mode() == event.ModePublic, SecretEntry: g.Mode() == event.ModeEntry && !revealed,
		// A table or a draw shows other members too, so no one player can open it by handing on its link.
		OpenToOutsiders: g.isForAnyone() || !g.Mode().Shared() && revealed,
	}
}

// selectGames is followed by the result, the score and whether the player is present.
const selectGames = `
	SELECT no, id, games.kind, variant, games.player, opener != '', practice, version, over, untouched, left_by, started_at, updated_at, last_seq,
	       ` + dealColumns + `, `

func scanGame(rows *sql.Rows, g *GameSummary) error {
	own := []any{&g.No, &g.ID, &g.Kind, &g.Variant, &g.Player, &g.Seated, &g.Practice, &g.Version, &g.Over, &g.Untouched, &g.LeftBy, &g.StartedAt, &g.UpdatedAt, &g.LastSeq}
	return rows.Scan(slices.Concat(own, g.dealTargets(), []any{&g.Result, &g.Score, &g.Present})...)
}

// Game finds one game.
func (v *Views) Game(id games.ID) (GameSummary, error) {
	return selectOne(v, scanGame, selectGames+`result, score, 0 FROM games JOIN boards ON game_no = no WHERE id = ?`, id)
}

// GameFilter narrows a list of games. A zero field lets every game through.
type GameFilter struct {
	Player games.PlayerID
	Kind   string
	Over   *bool
	Result games.Result
	// From and Until bound the time of the start. Until itself is left out.
	From, Until time.Time
	// PlayedFrom and PlayedUntil bound the time of any one of its events.
	PlayedFrom, PlayedUntil time.Time
	// Before is the No of the last game on the page before.
	Before int64
	Limit  int
}

// Games lists games, the newest first.
func (v *Views) Games(f GameFilter) ([]GameSummary, error) {
	low, high, err := v.gameNumbers(f)
	if err != nil {
		return nil, err
	}
	played, err := v.SeqsOf(f.PlayedFrom, f.PlayedUntil)
	if err != nil {
		return nil, err
	}
	high = min(high, played.Before)
	found, err := v.gamesAmong(f, f.index(), `%[1]s >= ? AND %[1]s < ?`, max(low, played.From), high)
	if err != nil || low >= played.From || len(found) == f.Limit {
		return found, err
	}
	f.Limit -= len(found)
	earlier, err := v.gamesAmong(f, ``, `%s IN (`+selectPlayedOn+`)`, played.From, played.Before, low, min(high, played.From))
	return append(found, earlier...), err
}

// selectPlayedOn picks the games numbered from ?3 to below ?4 that have an event from seq ?1 to below ?2.
const selectPlayedOn = `
	SELECT no FROM (
		SELECT no FROM games INDEXED BY games_live WHERE over = 0
		UNION ALL SELECT no FROM json_each('[10, 100, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12]') AS span CROSS JOIN games INDEXED BY games_by_length
		WHERE over AND length(ended_seq - no) = span.key + 1 AND no > ?1 - span.value AND no < ?4 AND ended_seq >= ?1)
	WHERE no >= ?3 AND no < ?4 AND EXISTS (SELECT 1 FROM events WHERE events.game_no = no AND +seq >= ?1 AND +seq < ?2)`

// index names the index that fits a filter, where SQLite, which has no statistics, would take a worse one.
func (f GameFilter) index() string {
	isLive := f.Over != nil && !*f.Over
	switch hasResult := isLive || f.Result != ""; {
	case f.Player != "" && f.Kind != "" && hasResult:
		return `INDEXED BY seats_by_kind_and_outcome`
	case f.Player != "" && f.Kind != "":
		return `INDEXED BY seats_by_kind`
	case f.Player != "" && hasResult:
		return `INDEXED BY seats_by_outcome`
	case f.Kind != "" && hasResult:
		return `INDEXED BY games_by_kind_and_result`
	}
	return ``
}

// gamesAmong applies a filter, apart from its times, to the games whose numbers meet a condition. That is a format for the numbers' column.
func (v *Views) gamesAmong(f GameFilter, index, numbers string, args ...any) ([]GameSummary, error) {
	kind, result, from, order := `kind`, `result`, `score, 0 FROM games `+index, `no`
	if f.Player != "" {
		kind, result, order = `seats.kind`, `outcome`, `seats.game_no`
		from = `iif(games.player = '' AND over OR opener != '' AND NOT present, net, score), present FROM seats ` + index + ` CROSS JOIN games ON no = seats.game_no`
	}
	text := selectGames + result + `, ` + from + ` CROSS JOIN boards ON boards.game_no = no WHERE ` + fmt.Sprintf(numbers, order)
	where := func(applies bool, condition string, value ...any) {
		if applies {
			text, args = text+` AND `+condition, append(args, value...)
		}
	}
	where(f.Player != "", `seats.player = ?`, f.Player)
	where(f.Kind != "", kind+` = ?`, f.Kind)
	where(f.Result != "", result+` = ?`, f.Result)
	// Only a live game has no result, and that column has an index.
	where(f.Over != nil && !*f.Over, result+` = ''`)
	where(f.Over != nil && *f.Over, `over`)
	return selectAll(v, scanGame, text+` ORDER BY `+order+` DESC LIMIT ?`, append(args, f.Limit)...)
}

// gameNumbers turns a filter's times and cursor into a range of game numbers, which rise with time.
func (v *Views) gameNumbers(f GameFilter) (low, high int64, err error) {
	firstAt := func(t time.Time) (int64, error) {
		return selectOne(v, column[int64],
			`SELECT coalesce((SELECT no FROM games WHERE started_at >= ? ORDER BY started_at, no LIMIT 1), ?)`,
			event.TimeOf(t).String(), int64(math.MaxInt64))
	}
	high = math.MaxInt64
	if !f.From.IsZero() {
		low, err = firstAt(f.From)
	}
	if !f.Until.IsZero() && err == nil {
		high, err = firstAt(f.Until)
	}
	if f.Before > 0 {
		high = min(high, f.Before)
	}
	return low, high, err
}

// CheckRules refuses a catalog that lacks the rules of a game in the views.
func (v *Views) CheckRules() error {
	_, err := selectAll(v, func(rows *sql.Rows, kind *string) error {
		var version int
		if err := rows.Scan(kind, &version); err != nil {
			return err
		}
		_, err := v.config.Catalog.Find(*kind, version)
		return err
	}, `SELECT kind, version FROM rules`)
	if errors.Is(err, ErrUnreadable) {
		return nil // the rebuild that this starts meets every game
	}
	return err
}

// LivePublicGames lists the public games that are not over.
func (v *Views) LivePublicGames() ([]games.ID, error) {
	return selectAll(v, column[games.ID], `SELECT id FROM games WHERE over = 0 AND player = '' AND opener = '' ORDER BY no`)
}

// LiveGames counts the games that are not over.
func (v *Views) LiveGames() (int64, error) {
	return selectOne(v, column[int64], `SELECT count(*) FROM games WHERE over = 0`)
}
