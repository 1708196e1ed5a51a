package projections

import (
	"database/sql"
	"errors"
	"time"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
)

// A report reads a few rows for each of its days, weeks or months, however much was played in them.
// An event counts on its date in the time zone that the log had by then.
var reportsView = specialView{
	schema: `
-- Play in each day, week and month, practice aside. Players are counted in the rows of no variant.
-- In the rows of no kind, players and new_players are those of any game, and granted is what the house gave.
CREATE TABLE periods (
    length      TEXT NOT NULL,
    start       TEXT NOT NULL,
    kind        TEXT NOT NULL,
    variant     TEXT NOT NULL,
    players     INTEGER NOT NULL DEFAULT 0,
    new_players INTEGER NOT NULL DEFAULT 0,
    games       INTEGER NOT NULL,
    moves       INTEGER NOT NULL,
    wagered     INTEGER NOT NULL,
    net         INTEGER NOT NULL,
    granted     INTEGER NOT NULL,
    settled     INTEGER NOT NULL, -- the games that wagered and net are of
    net_squares INTEGER NOT NULL, -- the sum of the squares of those games' nets
    PRIMARY KEY (length, start, kind, variant)
) WITHOUT ROWID;

-- The days on which a player played a kind of game.
CREATE TABLE visits (player TEXT NOT NULL, day TEXT NOT NULL, kind TEXT NOT NULL, PRIMARY KEY (player, day, kind)) WITHOUT ROWID;
CREATE INDEX visits_by_day ON visits (day);
CREATE TRIGGER count_player AFTER INSERT ON visits BEGIN
    UPDATE periods SET
        players = players + 1,
        new_players = new_players + (NOT EXISTS (SELECT 1 FROM visits v WHERE v.player = new.player AND v.day < new.day AND periods.kind IN ('', v.kind)))
    WHERE (length, start) IN (VALUES ('day', new.day), ('week', date(new.day, '-6 days', 'weekday 1')), ('month', date(new.day, 'start of month')))
      AND kind IN ('', new.kind) AND variant = ''
      AND NOT EXISTS (SELECT 1 FROM visits v WHERE v.player = new.player AND v.day BETWEEN start AND new.day
                      AND periods.kind IN ('', v.kind) AND (v.day, v.kind) != (new.day, new.kind));
END;

-- How many played on a day whose last day of play before it was previous, which is empty for their first.
CREATE TABLE returns (previous TEXT NOT NULL, day TEXT NOT NULL, players INTEGER NOT NULL, PRIMARY KEY (previous, day)) WITHOUT ROWID;
CREATE INDEX returns_by_day ON returns (day, previous, players);
CREATE TRIGGER count_return AFTER INSERT ON visits WHEN (SELECT count(*) FROM visits WHERE player = new.player AND day = new.day) = 1 BEGIN
    INSERT INTO returns VALUES (coalesce((SELECT max(day) FROM visits WHERE player = new.player AND day < new.day), ''), new.day, 1)
    ON CONFLICT DO UPDATE SET players = players + 1;
    -- After a change of time zone, a day can come after a later one. It is then that later day's previous.
    UPDATE returns SET players = players - 1
    WHERE day = (SELECT min(day) FROM visits WHERE player = new.player AND day > new.day)
      AND previous = coalesce((SELECT max(day) FROM visits WHERE player = new.player AND day < new.day), '');
    INSERT INTO returns SELECT new.day, day, 1 FROM visits WHERE player = new.player AND day > new.day ORDER BY day LIMIT 1
    ON CONFLICT DO UPDATE SET players = players + 1;
END;
`,
	changes: []*change{addPeriod, addVisit, setPlayedAt},
}

var (
	addPeriod = insert("INSERT INTO periods (length, start, kind, variant, games, moves, wagered, net, granted, settled, net_squares)", 11, `
		ON CONFLICT DO UPDATE SET
			games = games + excluded.games, moves = moves + excluded.moves,
			wagered = wagered + excluded.wagered, net = net + excluded.net, settled = settled + excluded.settled,
			granted = min(granted + excluded.granted, 0x7fffffffffffffff), net_squares = min(net_squares + excluded.net_squares, 0x7fffffffffffffff)`)
	addVisit    = insert("INSERT INTO visits (player, day, kind)", 3, "ON CONFLICT DO NOTHING")
	setPlayedAt = update("UPDATE wallets SET played_at = max(played_at, ?) WHERE player = ?", 2)
)

// Length is that of the periods into which a report is divided.
type Length string

// These are the lengths of period. A week begins on Monday.
const (
	Day   Length = "day"
	Week  Length = "week"
	Month Length = "month"
)

// Around returns the first date of the period that holds a date, and the first date of the next.
func (l Length) Around(date time.Time) (start, next time.Time) {
	switch l {
	case Week:
		start = date.AddDate(0, 0, -(int(date.Weekday())+6)%7)
		return start, start.AddDate(0, 0, 7)
	case Month:
		start = date.AddDate(0, 0, 1-date.Day())
		return start, start.AddDate(0, 1, 0)
	}
	return date, date.AddDate(0, 0, 1)
}

// DateOf returns the date of an instant in its own zone, as midnight in UTC.
func DateOf(t time.Time) time.Time {
	return time.Date(t.Year(), t.Month(), t.Day(), 0, 0, 0, 0, time.UTC)
}

// Figures is what was played in a period.
type Figures struct {
	Players    int64       `json:"players" doc:"Those who began a game or made a move."`
	NewPlayers int64       `json:"new_players" doc:"Those who played for the first time. Someone who was only invited, or only looked in, is not counted."`
	Games      int64       `json:"games" doc:"Those that began, with entries in contests and without practice."`
	Moves      int64       `json:"moves"`
	Wagered    games.Cents `json:"wagered" doc:"The first stakes of the games for chips that ended, voids and untouched games aside."`
	Net        games.Cents `json:"net" doc:"What players won on those stakes."`
}

// PeriodRow is one variant's play in one period.
type PeriodRow struct {
	Start string
	Play
	Figures
	Granted, NetSquares games.Cents
	Settled             int64
}

// Add adds another row's numbers to this one's.
func (r *PeriodRow) Add(more PeriodRow) {
	r.Players += more.Players
	r.NewPlayers += more.NewPlayers
	r.Games += more.Games
	r.Moves += more.Moves
	r.Wagered += more.Wagered
	r.Net += more.Net
	r.Settled += more.Settled
	r.Granted = r.Granted.PlusCapped(more.Granted)
	r.NetSquares = r.NetSquares.PlusCapped(more.NetSquares)
}

type visit struct {
	player games.PlayerID
	kind   string
}

// today is what the projector has gathered of one date, and has not yet made rows of.
type today struct {
	zone   *time.Location
	date   time.Time
	sums   map[Play]PeriodRow
	visits map[visit]event.Time
}

// countInPeriods counts an event in its day, week and month. game is nil for an event outside any.
func (p *projector) countInPeriods(e *event.Event, game *event.Game) (err error) {
	if p.today.zone == nil || e.Type == event.GrantsSet {
		if p.today.zone, err = p.zoneAfter(e); err != nil {
			return err
		}
	}
	if date := DateOf(e.At.Time().In(p.today.zone)); !date.Equal(p.today.date) {
		p.gatherToday()
		p.today.date = date
	}
	var play Play
	if game != nil {
		if game.Mode == event.ModePractice {
			return nil
		}
		play = Play{game.Start.Kind, game.Status().Variant}
		if player := e.By.Player(); player != "" {
			p.today.visits[visit{player, play.Kind}] = e.At
		}
	}
	sum := p.today.sums[play]
	sum.Add(figuresOf(e, game))
	p.today.sums[play] = sum
	return nil
}

func figuresOf(e *event.Event, game *event.Game) (row PeriodRow) {
	switch e.Type {
	case event.Started:
		row.Games = 1
	case event.Moved:
		row.Moves = 1
	}
	if game == nil {
		for _, chips := range e.Chips {
			row.Granted = row.Granted.PlusCapped(chips.Change)
		}
	} else if game.Over() && !game.Mode.FromPurse() {
		row.Wagered, row.Net = settledStakes(game)
		size := min(max(row.Net, -row.Net), 3e9) // whose square fits into 64 bits
		row.Settled, row.NetSquares = int64(min(row.Wagered, 1)), size*size
	}
	return row
}

// gatherToday makes rows of the date's figures. The trigger counts a visit in rows of no variant, so those are made too.
func (p *projector) gatherToday() {
	day := p.today.date.Format(time.DateOnly)
	for v, at := range p.today.visits {
		p.rows.add(addVisit, string(v.player), day, v.kind)
		p.rows.add(setPlayedAt, at.String(), string(v.player))
		p.linesChanged[v.player] = true
		for _, play := range []Play{{}, {Kind: v.kind}} {
			if _, has := p.today.sums[play]; !has {
				p.today.sums[play] = PeriodRow{}
			}
		}
	}
	for _, length := range []Length{Day, Week, Month} {
		start, _ := length.Around(p.today.date)
		for play, r := range p.today.sums {
			p.rows.add(addPeriod, string(length), start.Format(time.DateOnly), play.Kind, play.Variant,
				r.Games, r.Moves, int64(r.Wagered), int64(r.Net), int64(r.Granted), r.Settled, int64(r.NetSquares))
		}
	}
	clear(p.today.sums)
	clear(p.today.visits)
}

func scanPeriod(rows *sql.Rows, r *PeriodRow) error {
	return rows.Scan(&r.Start, &r.Kind, &r.Variant, &r.Players, &r.NewPlayers, &r.Games, &r.Moves, &r.Wagered, &r.Net, &r.Granted, &r.Settled, &r.NetSquares)
}

// Periods lists the rows of the periods that start from one date and before another.
func (v *Views) Periods(length Length, from, until time.Time) ([]PeriodRow, error) {
	return selectAll(v, scanPeriod, `SELECT start, kind, variant, players, new_players, games, moves, wagered, net, granted, settled, net_squares
		FROM periods WHERE length = ? AND start >= ? AND start < ? ORDER BY start, kind`, string(length), from.Format(time.DateOnly), until.Format(time.DateOnly))
}

// PartOfPeriod is Periods for some days that are less than their week or month. It adds them up as one period.
func (v *Views) PartOfPeriod(from, until time.Time) ([]PeriodRow, error) {
	return selectAll(v, scanPeriod, `
		SELECT ?1, kind, variant,
		       iif(variant = '', (SELECT count(DISTINCT player) FROM visits INDEXED BY visits_by_day WHERE day >= ?1 AND day < ?2 AND periods.kind IN ('', kind)), 0),
		       sum(new_players), sum(games), sum(moves), sum(wagered), sum(net), CAST(total(granted) AS INTEGER), sum(settled), CAST(total(net_squares) AS INTEGER)
		FROM periods WHERE length = 'day' AND start >= ?1 AND start < ?2 GROUP BY kind, variant ORDER BY kind`, from.Format(time.DateOnly), until.Format(time.DateOnly))
}

// FirstDate returns the date on which the log was opened.
func (v *Views) FirstDate() (time.Time, error) {
	text, err := selectOne(v, column[string], `SELECT min(start) FROM periods WHERE length = 'day'`)
	date, malformed := time.Parse(time.DateOnly, text)
	return date, errors.Join(err, malformed)
}

// PlayersBetween counts those who played from one date and before another, each at their first day in that period.
// It reads the rows of the period or those of the time before it, whichever is shorter.
func (v *Views) PlayersBetween(from, until time.Time) (int64, error) {
	return selectOne(v, column[int64], `SELECT coalesce(iif(
		julianday(?2) - julianday(?1) < julianday(?1) - julianday((SELECT min(day) FROM returns)),
		(SELECT sum(players) FROM returns INDEXED BY returns_by_day WHERE previous < ?1 AND day >= ?1 AND day < ?2),
		(SELECT sum(players) FROM returns WHERE previous < ?1 AND +day >= ?1 AND +day < ?2)), 0)`,
		from.Format(time.DateOnly), until.Format(time.DateOnly))
}
