package projections

import (
	"cmp"
	"database/sql"
	"math"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
)

var (
	addSeason  = insert("INSERT INTO seasons (no, id)", 2, "")
	fillSeason = update("UPDATE seasons SET empty = 0 WHERE id = ?", 1)
)

var seasonsView = specialView{
	changes: []*change{addSeason, fillSeason}, other: (*projector).gatherSeason,
	started: func(p *projector, game *event.Game) { p.gatherJoining(game.Start) }, schema: `
CREATE TABLE seasons (
    no          INTEGER PRIMARY KEY, -- the seq of its opening
    id          TEXT NOT NULL UNIQUE,
    empty       INTEGER NOT NULL DEFAULT 1, -- nothing has joined it
    revised_seq INTEGER NOT NULL DEFAULT 0 -- set by the views of what counts in it, at each event that may change its results
);
`}

func (p *projector) gatherSeason(e *event.Event) error {
	if e.Type == event.SeasonOpened {
		p.rows.add(addSeason, e.Seq, string(e.Season))
	}
	p.gatherJoining(e)
	return nil
}

// gatherJoining notes an event that joins a season, which any does by naming one.
func (p *projector) gatherJoining(e *event.Event) {
	if e.Season != "" && e.Type != event.SeasonOpened {
		p.rows.add(fillSeason, string(e.Season))
	}
}

// Season adds up the results of whatever joins it.
type Season struct {
	ID       games.ID   `json:"id"`
	Title    string     `json:"title"`
	Best     int        `json:"best,omitzero" doc:"How many of each player's results count, if not all."`
	OpenedAt event.Time `json:"opened_at" format:"date-time"`
	Empty    bool       `json:"empty,omitzero" doc:"Nothing has joined it yet, so the players' pages leave it out."`

	Opening *event.Event `json:"-"`
	// Revision changes whenever its results may have.
	Revision int64 `json:"-"`
}

const selectSeasons = `SELECT line, revised_seq, empty FROM seasons CROSS JOIN events ON seq = no`

func scanSeason(rows *sql.Rows, s *Season) error {
	err := rows.Scan(asEvent(&s.Opening), &s.Revision, &s.Empty)
	if e := s.Opening; err == nil {
		s.ID, s.Title, s.Best, s.OpenedAt = e.Season, e.Terms.Title, e.Terms.Best, e.At
	}
	return err
}

// Season finds one season.
func (v *Views) Season(id games.ID) (Season, error) {
	return selectOne(v, scanSeason, selectSeasons+` WHERE id = ?`, id)
}

// Seasons lists seasons, the newest first. before is the seq of the last opening on the page before, or 0.
func (v *Views) Seasons(before int64, limit int) ([]Season, error) {
	return selectAll(v, scanSeason, selectSeasons+` WHERE no < ? ORDER BY no DESC LIMIT ?`, cmp.Or(before, math.MaxInt64), limit)
}
