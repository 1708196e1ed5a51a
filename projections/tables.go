package projections

import (
	"cmp"
	"database/sql"
	"encoding/json"
	"math"
	"slices"
	"time"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
)

var (
	setSeat = insert("INSERT INTO seats (player, game_no, kind, wagered, net, present, outcome)", 7,
		"ON CONFLICT DO UPDATE SET net = excluded.net, present = excluded.present, outcome = excluded.outcome")
	setTable  = insert("REPLACE INTO tables (game_no, listed, seats, players)", 4, "")
	dropTable = update("DELETE FROM tables WHERE game_no = ?", 1)
)

// Table is a live seated game.
type Table struct {
	ID        games.ID        `json:"id"`
	Kind      string          `json:"kind"`
	Variant   string          `json:"variant"`
	Options   json.RawMessage `json:"options"`
	Seats     int             `json:"seats" doc:"How many there are in all."`
	Players   []TakenSeat     `json:"players"`
	UpdatedAt string          `json:"updated_at" format:"date-time"`
	Position  int64           `json:"-"`
	Access    event.Access    `json:"-"`
}

// TakenSeat is a player at a table.
type TakenSeat struct {
	Player games.PlayerID `json:"player"`
	Name   string         `json:"name"`
	Bot    bool           `json:"bot,omitzero"`
	Seat   int            `json:"seat"`
}

// seating is what the rows of a live table depend on. Most moves change none of it.
type seating struct {
	listed  bool
	taken   []TakenSeat
	present []games.PlayerID
}

func seatingOf(game *event.Game) (s seating) {
	if game.Mode != event.ModeSeated {
		return s
	}
	roster := game.Table.Roster()
	s = seating{listed: game.Access().Listed, taken: []TakenSeat{}, present: game.Present()}
	for seat := 1; seat <= roster.Seats; seat++ {
		if player := roster.At(seat); player != "" {
			s.taken = append(s.taken, TakenSeat{Player: player, Seat: seat})
		}
	}
	return s
}

func (p *projector) gatherSeats(game *event.Game, before seating) {
	if game.Mode != event.ModeSeated {
		return
	}
	roster, now, no := game.Table.Roster(), seatingOf(game), game.Start.Seq
	for _, sitter := range roster.Sitters() {
		if present := slices.Contains(now.present, sitter.Player); game.Over() || present != slices.Contains(before.present, sitter.Player) {
			p.rows.add(setSeat, string(sitter.Player), no, game.Start.Kind, 0, sitter.Score, present, string(game.ResultFor(sitter.Player)))
		}
	}
	if game.Over() {
		p.rows.add(dropTable, no)
		p.listChanged("tables")
	} else if now.listed != before.listed || !slices.Equal(now.taken, before.taken) {
		players, _ := json.Marshal(now.taken) // it holds only texts and numbers
		p.rows.add(setTable, no, now.listed, roster.Seats, string(players))
		p.listChanged("tables")
	}
}

// firstOfPlayer is added to the position of each player's newest listed table, which puts it ahead of all others.
const firstOfPlayer = 1 << 50

// ListedTables gives the listed tables with a free seat, from below a position if that is set. The newest table of each
// player comes first, so that nobody can crowd out the others. A table counts as that of the player in its lowest seat.
func (v *Views) ListedTables(kind string, before int64, limit int) (all []Table, err error) {
	for _, lead := range []int64{firstOfPlayer, 0} {
		some, err := selectAll(v, func(rows *sql.Rows, t *Table) error {
			return rows.Scan(&t.Position, &t.ID, &t.Kind, &t.Variant, (*[]byte)(&t.Options), &t.Seats, asJSON(&t.Players), &t.UpdatedAt, &t.Access.Listed)
		}, `SELECT no + ?4, id, kind, variant, line -> 'options', seats, players, updated_at, listed
			FROM tables CROSS JOIN games ON no = tables.game_no CROSS JOIN boards ON boards.game_no = no CROSS JOIN events ON seq = no
			WHERE listed AND ?1 IN ('', kind) AND tables.game_no < ?2 - ?4 AND (?4 = 0) = EXISTS (
				SELECT 1 FROM tables AS newer
				WHERE newer.listed AND newer.players ->> '$[0].player' = tables.players ->> '$[0].player' AND newer.game_no > tables.game_no)
			ORDER BY tables.game_no DESC LIMIT ?3`, kind, cmp.Or(before, math.MaxInt64), limit-len(all), lead)
		if err != nil {
			return nil, err
		}
		all = append(all, some...)
	}
	return all, nil
}

// TablesDueBy lists the live seated games in which the house has a move to make by a time.
func (v *Views) TablesDueBy(at event.Time) ([]games.ID, error) {
	return selectAll(v, column[games.ID],
		`SELECT id FROM tables CROSS JOIN boards USING (game_no) CROSS JOIN games ON no = game_no WHERE due_at <= ? AND idle_ms IS NULL ORDER BY due_at`, at.String())
}

// TablesWith lists the live tables that have had an event since a time, and at which a player with an id from first to last has a seat or a stake.
func (v *Views) TablesWith(first, last games.PlayerID, since time.Time) ([]games.ID, error) {
	return selectAll(v, column[games.ID], `SELECT DISTINCT id FROM seats INDEXED BY seats_present CROSS JOIN boards USING (game_no) CROSS JOIN games ON no = game_no
		WHERE present AND seats.player BETWEEN ? AND ? AND updated_at >= ?`, first, last, event.TimeOf(since).String())
}

// Following finds the game that comes after another, such as the next table.
func (v *Views) Following(id games.ID) (games.ID, error) {
	return selectOne(v, column[games.ID], `SELECT id FROM games WHERE follows = ? AND follows != '' ORDER BY no LIMIT 1`, id)
}
