package projections

import (
	"cmp"
	"database/sql"
	"encoding/json"
	"math"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/seasons/season"
)

var (
	addTournament   = insert("INSERT INTO tournaments (game_no)", 1, "")
	endTournament   = update("UPDATE tournaments SET places = ? WHERE game_no = ?", 2)
	countTournament = update("UPDATE tournaments SET season = ? WHERE game_no = (SELECT no FROM games WHERE id = ?)", 2)
	// A tournament can move from one season to another, and there are few seasons, so each change revises them all.
	reviseSeasons = update("UPDATE seasons SET revised_seq = max(revised_seq, ?1) WHERE no < ?1", 1)
)

var tournamentsView = specialView{
	changes: []*change{addTournament, endTournament, countTournament, reviseSeasons},
	started: (*projector).gatherTournament, ended: (*projector).gatherPlaces, other: (*projector).gatherCounting, schema: `
-- The tables that play for places.
CREATE TABLE tournaments (
    game_no INTEGER PRIMARY KEY,
    season  TEXT NOT NULL DEFAULT '',
    places  TEXT NOT NULL DEFAULT '{}' -- once it is over, unless it was voided: JSON, with each player's place by their id
);
CREATE INDEX tournaments_by_season ON tournaments (season, game_no) WHERE season != '';
`}

func (p *projector) gatherTournament(game *event.Game) {
	if game.Table.Roster().Tournament {
		p.rows.add(addTournament, game.Start.Seq)
	}
}

func (p *projector) gatherPlaces(game *event.Game) error {
	places := season.PlacesOf(game)
	if len(places) == 0 {
		return nil
	}
	for player, place := range places {
		p.notify(player, game.Last, Notice{Type: NoticePlace, Game: game.ID(), Kind: game.Start.Kind, Seated: true, Place: int64(place), Of: len(places)})
	}
	text, err := json.Marshal(places)
	p.rows.add(endTournament, string(text), game.Start.Seq)
	p.rows.add(reviseSeasons, game.Last.Seq)
	p.listChanged("contests")
	return err
}

func (p *projector) gatherCounting(e *event.Event) error {
	if e.Type == event.TableCounted {
		p.rows.add(countTournament, string(e.Season), string(e.Table))
		p.rows.add(reviseSeasons, e.Seq)
		p.listChanged("contests")
	}
	return nil
}

// Tournament is a table that plays for places.
type Tournament struct {
	ID        games.ID      `json:"id"`
	Kind      string        `json:"kind"`
	Season    games.ID      `json:"season,omitzero"`
	StartedAt string        `json:"started_at" format:"date-time" doc:"When the table was opened."`
	Over      bool          `json:"over"`
	Placed    int           `json:"placed" doc:"How many players have a place. None has until it is over, or if it was voided or never began."`
	Places    season.Result `json:"-"`
	No        int64         `json:"-"`
}

const selectTournaments = `SELECT no, id, kind, tournaments.season, started_at, over, places FROM tournaments CROSS JOIN games ON no = game_no`

func scanTournament(rows *sql.Rows, t *Tournament) error {
	err := rows.Scan(&t.No, &t.ID, &t.Kind, &t.Season, &t.StartedAt, &t.Over, asJSON(&t.Places))
	t.Placed = len(t.Places)
	return err
}

// Tournament finds one tournament.
func (v *Views) Tournament(id games.ID) (Tournament, error) {
	return selectOne(v, scanTournament, selectTournaments+` WHERE game_no = (SELECT no FROM games WHERE id = ?)`, id)
}

// Tournaments lists all tournaments, the newest first. before is the No of the last one on the page before, or 0.
func (v *Views) Tournaments(before int64, limit int) ([]Tournament, error) {
	return selectAll(v, scanTournament, selectTournaments+` WHERE game_no < ? ORDER BY game_no DESC LIMIT ?`, cmp.Or(before, math.MaxInt64), limit)
}

// TournamentsIn lists a season's tournaments, as Tournaments does.
func (v *Views) TournamentsIn(id games.ID, before int64, limit int) ([]Tournament, error) {
	return selectAll(v, scanTournament, selectTournaments+` WHERE tournaments.season = ? AND tournaments.season != '' AND game_no < ? ORDER BY game_no DESC LIMIT ?`,
		id, cmp.Or(before, math.MaxInt64), limit)
}

// LiveCountedTournaments lists the tournaments that count in a season and are not over.
func (v *Views) LiveCountedTournaments() ([]games.ID, error) {
	return selectAll(v, column[games.ID], `SELECT id FROM tables CROSS JOIN tournaments USING (game_no) CROSS JOIN games ON no = game_no WHERE tournaments.season != ''`)
}
