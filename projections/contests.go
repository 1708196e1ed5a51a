package projections

import (
	"cmp"
	"database/sql"
	"encoding/json"
	"errors"
	"math"
	"time"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/contests/contest"
)

var (
	addContest      = insert("INSERT INTO contests (no, id, kind, variant, follows, season)", 6, "")
	markEntry       = update("UPDATE games SET contest = ? WHERE no = ?", 2)
	countEntry      = update("UPDATE contests SET entries = entries + 1 WHERE id = ?", 1)
	stopContest     = update("UPDATE contests SET stopped_seq = ? WHERE id = ? AND stopped_seq = 0", 2)
	voidContest     = update("UPDATE contests SET voided_seq = ? WHERE id = ? AND voided_seq = 0", 2)
	closeContest    = update("UPDATE contests SET closed_seq = ? WHERE id = ?", 2)
	reviseContest   = update("UPDATE contests SET revised_seq = ? WHERE id = ?", 2)
	reviseItsSeason = update("UPDATE seasons SET revised_seq = ? WHERE id = (SELECT season FROM contests WHERE id = ?)", 2)
	setDisqualified = insert("INSERT INTO rulings (contest, player, disqualified)", 3, "ON CONFLICT DO UPDATE SET disqualified = excluded.disqualified")
	addPrize        = insert("INSERT INTO rulings (contest, player, prize)", 3, "ON CONFLICT DO UPDATE SET prize = prize + excluded.prize")
)

var contestsView = specialView{
	changes: []*change{addContest, markEntry, countEntry, stopContest, voidContest, closeContest, reviseContest, reviseItsSeason, setDisqualified, addPrize},
	started: (*projector).gatherEntry, other: (*projector).gatherContest, schema: `
CREATE TABLE contests (
    no          INTEGER PRIMARY KEY, -- the seq of its opening
    id          TEXT NOT NULL UNIQUE,
    kind        TEXT NOT NULL,
    variant     TEXT NOT NULL,
    follows     TEXT NOT NULL,
    season      TEXT NOT NULL,
    entries     INTEGER NOT NULL DEFAULT 0,
    revised_seq INTEGER NOT NULL DEFAULT 0, -- its own latest event since the opening
    -- The seqs of the events that stopped its series, voided it and closed it, or 0.
    stopped_seq INTEGER NOT NULL DEFAULT 0,
    voided_seq  INTEGER NOT NULL DEFAULT 0,
    closed_seq  INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX contests_open ON contests (no) WHERE closed_seq = 0;
CREATE INDEX contests_by_kind ON contests (kind);
CREATE INDEX contests_open_by_kind ON contests (kind) WHERE closed_seq = 0;
CREATE INDEX contests_following ON contests (follows) WHERE follows != '';
CREATE INDEX contests_by_season ON contests (season) WHERE season != '';

-- The entrants who have been disqualified or paid.
CREATE TABLE rulings (
    contest      TEXT NOT NULL,
    player       TEXT NOT NULL,
    disqualified TEXT NOT NULL DEFAULT '', -- the reason, while it stands
    prize        INTEGER NOT NULL DEFAULT 0, -- what was paid, less what was taken back
    PRIMARY KEY (contest, player)
) WITHOUT ROWID;

-- An entry's row in games names its contest. The leaderboards leave entries out.
ALTER TABLE games ADD COLUMN contest TEXT NOT NULL DEFAULT '';
CREATE INDEX games_ranked ON games (kind, ended_seq) WHERE ranked AND contest = '';
CREATE INDEX entries_by_end ON games (contest, ended_seq) WHERE contest != '';
CREATE INDEX entries_by_player ON games (contest, player) WHERE contest != '';
`}

func (p *projector) gatherEntry(game *event.Game) {
	if game.Mode == event.ModeEntry {
		p.rows.add(markEntry, string(game.Start.Contest), game.Start.Seq)
		p.rows.add(countEntry, string(game.Start.Contest))
	}
}

// gatherContest notes where each event of a contest is, for scanContest to read.
func (p *projector) gatherContest(e *event.Event) error {
	if e.Contest != "" && e.Type != event.ContestOpened {
		p.rows.add(reviseContest, e.Seq, string(e.Contest))
		p.rows.add(reviseItsSeason, e.Seq, string(e.Contest))
	}
	switch e.Type {
	case event.ContestOpened:
		kind, err := p.config.Catalog.Find(e.Kind, e.RulesVersion)
		if err != nil {
			return err
		}
		table, err := kind.NewTable(e.Options)
		if err != nil {
			return err
		}
		p.rows.add(addRules, e.Kind, e.RulesVersion)
		p.rows.add(addContest, e.Seq, string(e.Contest), e.Kind, table.Status().Variant, string(e.Follows), string(e.Season))
	case event.ContestStopped:
		p.rows.add(stopContest, e.Seq, string(e.Contest))
	case event.ContestVoided:
		p.rows.add(voidContest, e.Seq, string(e.Contest))
	case event.ContestClosed:
		p.rows.add(closeContest, e.Seq, string(e.Contest))
	case event.Disqualified:
		p.rows.add(setDisqualified, string(e.Contest), string(e.Player), e.Reason)
	case event.Reinstated:
		p.rows.add(setDisqualified, string(e.Contest), string(e.Player), "")
	case event.PrizesPaid:
		for _, chips := range e.Chips {
			p.rows.add(addPrize, string(e.Contest), string(chips.Player), int64(chips.Change))
		}
	}
	return nil
}

// Contest is one deal for everyone who enters.
type Contest struct {
	ID          games.ID        `json:"id"`
	Title       string          `json:"title"`
	Kind        string          `json:"kind"`
	Variant     string          `json:"variant"`
	Options     json.RawMessage `json:"options"`
	OpenedAt    event.Time      `json:"opened_at" format:"date-time"`
	OpensAt     event.Time      `json:"opens_at,omitzero" format:"date-time" doc:"If it was scheduled ahead: from when it takes entries."`
	Scheduled   bool            `json:"scheduled,omitzero" doc:"It waits for opens_at, and takes no entries yet."`
	ClosesAt    event.Time      `json:"closes_at" format:"date-time"`
	Over        bool            `json:"over" doc:"It has closed, and its seed is revealed."`
	Commitment  string          `json:"commitment"`
	ClientSeed  string          `json:"client_seed"`
	ServerSeed  string          `json:"server_seed,omitzero" doc:"Only once it is over."`
	Winnable    bool            `json:"winnable" doc:"The solver has won this deal."`
	MembersOnly bool            `json:"members_only,omitzero" doc:"Guests cannot enter."`
	Bots        bool            `json:"bots,omitzero" doc:"Declared bots can enter."`
	Season      games.ID        `json:"season,omitzero" doc:"The season in which it counts."`
	Prizes      []games.Cents   `json:"prizes,omitzero" doc:"Cents by place, from the first."`
	Entries     int             `json:"entries"`
	Repeat      bool            `json:"repeat" doc:"The next opens as this one closes."`
	Every       string          `json:"every,omitzero" example:"24h0m0s" doc:"The time between the closes of a series."`
	Follows     games.ID        `json:"follows,omitzero" doc:"The one before it in its series."`
	Next        games.ID        `json:"next,omitzero" doc:"The one after it."`
	StopReason  string          `json:"stop_reason,omitzero" doc:"Why its series was stopped."`
	VoidReason  string          `json:"void_reason,omitzero" doc:"Why it was voided. It then ranks nobody."`
	Yours       *Entry          `json:"yours,omitzero" doc:"The caller's entry."`

	// Revision is the seq of its own latest event since the opening.
	Revision int64 `json:"-"`
	// State has its own events, but not its entries or their rulings.
	contest.State `json:"-"`
}

// Entry is a player's game in a contest.
type Entry struct {
	Player games.PlayerID `json:"player"`
	Game   games.ID       `json:"game"`
	Over   bool           `json:"over"`
	Ruling
}

const selectContests = `
	SELECT line, (SELECT line FROM events WHERE seq = stopped_seq), (SELECT line FROM events WHERE seq = voided_seq),
	       (SELECT line FROM events WHERE seq = closed_seq), variant, entries, revised_seq,
	       coalesce((SELECT later.id FROM contests later WHERE later.follows = contests.id AND later.follows != ''), '')
	FROM contests CROSS JOIN events ON seq = no`

func scanContest(rows *sql.Rows, c *Contest) error {
	err := rows.Scan(asEvent(&c.Opening), asEvent(&c.Stop), asEvent(&c.Void), asEvent(&c.Closing), &c.Variant, &c.Entries, &c.Revision, &c.Next)
	if err != nil {
		return err
	}
	e := c.Opening
	c.ID, c.Title, c.Kind, c.Options, c.Follows = e.Contest, e.Terms.Title, e.Kind, e.Options, e.Follows
	c.OpenedAt, c.ClosesAt, c.Repeat = e.At, e.ClosesAt, c.Repeats()
	c.Commitment, c.ClientSeed, c.Winnable, c.MembersOnly = e.Commitment, e.ClientSeed, e.Terms.Winnable, e.Terms.MembersOnly
	c.OpensAt, c.Bots, c.Season, c.Prizes = e.Terms.OpensAt, e.Terms.Bots, e.Season, e.Terms.Prizes
	if e.Terms.RepeatMS > 0 {
		c.Every = (time.Duration(e.Terms.RepeatMS) * time.Millisecond).String()
	}
	if c.Stop != nil {
		c.StopReason = c.Stop.Reason
	}
	if c.Void != nil {
		c.VoidReason = c.Void.Reason
	}
	if c.Closing != nil {
		c.Over, c.ServerSeed = true, c.Closing.ServerSeed
	}
	return nil
}

// SetTime fills in what depends on the house's time.
func (c *Contest) SetTime(now time.Time) {
	c.Scheduled = c.Void == nil && event.TimeOf(now) < c.OpensAt
}

// Contest finds one contest.
func (v *Views) Contest(id games.ID) (Contest, error) {
	return selectOne(v, scanContest, selectContests+` WHERE id = ?`, id)
}

// ContestFilter narrows a list of contests. A zero field lets all through.
type ContestFilter struct {
	Over   *bool
	Kind   string
	Season games.ID
	// Before is the seq of the last opening on the page before.
	Before int64
	Limit  int
}

// Contests lists contests, the newest first.
func (v *Views) Contests(f ContestFilter) ([]Contest, error) {
	where := ` WHERE ?1 = '' AND no < ?2 AND ?4 = ''`
	if f.Season != "" {
		where = ` WHERE ?1 IN ('', kind) AND no < ?2 AND season = ?4 AND season != ''`
	} else if f.Kind != "" {
		where = ` WHERE kind = ?1 AND no < ?2 AND ?4 = ''`
	}
	if f.Over != nil && *f.Over {
		where += ` AND closed_seq != 0`
	} else if f.Over != nil {
		where += ` AND closed_seq = 0`
	}
	return selectAll(v, scanContest, selectContests+where+` ORDER BY no DESC LIMIT ?3`, f.Kind, cmp.Or(f.Before, math.MaxInt64), f.Limit, f.Season)
}

// SharedSeed gives the server seed of the entry that an event started, or nothing while that is secret.
func (v *Views) SharedSeed(start *event.Event) (string, error) {
	return selectOne(v, column[string], `SELECT coalesce((SELECT line ->> 'server_seed' FROM events WHERE seq = closed_seq), '') FROM contests WHERE id = ?`, start.Contest)
}

// IsEntry reports whether the game is an entry in a contest.
func (g GameSummary) IsEntry() bool { return g.Contest != "" }

// Ruling is what has been decided about an entry.
type Ruling = contest.Ruling

// rulingOfEntries gives an entry's Ruling as a query's last two columns, and finds the entries of one contest.
const rulingOfEntries = `coalesce(disqualified, ''), coalesce(prize, 0) FROM games LEFT JOIN rulings USING (contest, player) WHERE contest = ? AND contest != ''`

const selectEntries = `SELECT player, id, over, ` + rulingOfEntries

func scanEntry(rows *sql.Rows, e *Entry) error {
	return rows.Scan(&e.Player, &e.Game, &e.Over, &e.Disqualified, &e.Prize)
}

// Entries lists all of a contest's entries.
func (v *Views) Entries(contest games.ID) ([]Entry, error) {
	return selectAll(v, scanEntry, selectEntries, contest)
}

// LiveEntries lists a contest's entries that are not over.
func (v *Views) LiveEntries(contest games.ID) ([]Entry, error) {
	return selectAll(v, scanEntry, selectEntries+` AND ended_seq = 0`, contest)
}

// EntryOf gives a player's entry, or nil.
func (v *Views) EntryOf(contest games.ID, player games.PlayerID) (*Entry, error) {
	entry, err := selectOne(v, scanEntry, selectEntries+` AND player = ?`, contest, player)
	if errors.Is(err, ErrNotFound) {
		return nil, nil
	}
	return &entry, err
}

// OpenContestsOf lists the contests that a player has entered and that have not closed.
func (v *Views) OpenContestsOf(player games.PlayerID) ([]games.ID, error) {
	return selectAll(v, column[games.ID], `SELECT id FROM contests WHERE closed_seq = 0
		AND EXISTS (SELECT 1 FROM games WHERE contest = contests.id AND contest != '' AND player = ?)`, player)
}
