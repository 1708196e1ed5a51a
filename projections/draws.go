package projections

import (
	"database/sql"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/lotto"
)

// The lotteries of the house's own draws. Private ones are never listed: an id opens its game.
const (
	HouseLottery   = "house"
	PrivateLottery = "private"
)

// DrawState is how far a draw has come.
type DrawState string

// The states. A draw is closed from its seal or void until the last player has been paid.
const (
	DrawOpen   DrawState = "open"
	DrawClosed DrawState = "closed"
	DrawDrawn  DrawState = "drawn"
	DrawVoid   DrawState = "void"
)

// Draw is one draw of the house or of a real lottery.
type Draw struct {
	ID       games.ID  `json:"id" doc:"For a house draw, its game's."`
	Date     string    `json:"date" format:"date"`
	White    []int     `json:"white" doc:"A house draw's in the order drawn, a real one's ascending."`
	Mega     int       `json:"mega,omitzero" doc:"The first of the special balls, unless that is 0."`
	Specials []int     `json:"specials" doc:"All the special balls, ascending."`
	State    DrawState `json:"state" enum:"open,closed,drawn,void"`
	// These are set for a real lottery's draw.
	Source     string           `json:"source,omitzero"`
	Nth        int              `json:"draw,omitzero" doc:"Which of its date's draws this is, if not the first."`
	Correction *StaffCorrection `json:"correction,omitzero" doc:"Set if staff said that this result counts or, with no balls, that there was no draw."`
	Others     []OtherResult    `json:"others,omitzero" doc:"The latest 20 of the other results that were recorded for this draw."`
	Standing   Standing         `json:"-"`
	// These are set for the house's.
	Rules       string      `json:"rules,omitzero"`
	ClosesAt    event.Time  `json:"closes_at,omitzero" format:"date-time"`
	VoidedAt    event.Time  `json:"voided_at,omitzero" format:"date-time" doc:"Set if it is void: when its last refund was made. One that never reached its close is dated by this."`
	Jackpot     games.Cents `json:"jackpot,omitzero"`
	TicketsSold int         `json:"tickets_sold,omitzero"`

	// DueAt is when the balls should be drawn, and At is the time of the draw's last event.
	DueAt, At   event.Time  `json:"-"`
	NextJackpot games.Cents `json:"-"`
	VoidReason  string      `json:"-"`
	// No numbers the draw. It is made from the log, so it survives a rebuild.
	No    int64 `json:"-"`
	place int64
	// EndedSeq is that of a public draw's last event, once it is over.
	EndedSeq int64 `json:"-"`
	// slot is Nth as it is stored: from 1, or 0 for a correction of the whole date.
	slot int
}

// Over reports whether the draw has ended.
func (d Draw) Over() bool { return d.State == DrawDrawn || d.State == DrawVoid }

var drawsView = specialView{changes: []*change{setDraw, addResult}, changed: (*projector).gatherDraw, other: (*projector).gatherResults, schema: `
-- Lotto: the house's public draws ('house'), players' own ('private'), and real lotteries' results.
CREATE TABLE draws (
    no           INTEGER PRIMARY KEY, -- its first event's seq times 10,000, plus its place in that event
    id           TEXT NOT NULL,
    lottery      TEXT NOT NULL,
    place        INTEGER NOT NULL, -- the date, the close, or a void before the close, in milliseconds
    date         TEXT NOT NULL,
    state        TEXT NOT NULL,
    white        TEXT NOT NULL, -- a JSON list
    specials     TEXT NOT NULL, -- another
    mega         INTEGER GENERATED ALWAYS AS (coalesce(specials ->> 0, 0)),
    -- A real lottery's. nth is which of its date's draws, or 0 where a correction is of them all.
    source       TEXT NOT NULL DEFAULT '',
    nth          INTEGER NOT NULL DEFAULT 1,
    standing     TEXT NOT NULL DEFAULT 'counts', -- or conflict, or replaced
    correction   TEXT NOT NULL DEFAULT '', -- its reason, where staff made this row
    -- The house's.
    rules        TEXT NOT NULL DEFAULT '',
    scheduled    INTEGER NOT NULL DEFAULT 0,
    closes_at    TEXT NOT NULL DEFAULT '',
    due_at       TEXT NOT NULL DEFAULT '',
    at           TEXT NOT NULL DEFAULT '',
    jackpot      INTEGER NOT NULL DEFAULT 0,
    next_jackpot INTEGER NOT NULL DEFAULT 0,
    tickets      INTEGER NOT NULL DEFAULT 0,
    void_reason  TEXT NOT NULL DEFAULT '',
    ended_seq    INTEGER NOT NULL DEFAULT 0 -- set in a public draw that is over
);
CREATE INDEX draws_by_time ON draws (lottery, place);
CREATE INDEX draws_by_state ON draws (lottery, state, place);
CREATE INDEX draws_by_rules ON draws (rules, place) WHERE lottery = 'house';
CREATE INDEX draws_by_rules_and_state ON draws (rules, state, place) WHERE lottery = 'house';
CREATE INDEX draws_ended ON draws (ended_seq) WHERE ended_seq > 0;
CREATE INDEX draws_scheduled ON draws (no) WHERE scheduled;
CREATE TRIGGER draws_corrected BEFORE INSERT ON draws WHEN NEW.correction != '' BEGIN
    UPDATE draws SET standing = 'replaced' WHERE lottery = NEW.lottery AND place = NEW.place AND (nth IN (0, NEW.nth) OR NEW.nth = 0);
END;
CREATE TRIGGER draws_completed BEFORE INSERT ON draws WHEN NEW.source != '' AND NEW.standing = 'counts' AND NEW.specials != '[]' BEGIN
    UPDATE draws SET standing = 'replaced' WHERE lottery = NEW.lottery AND place = NEW.place AND nth = NEW.nth AND white = NEW.white AND specials = '[]';
END;
`}

var setDraw = insert(`REPLACE INTO draws (no, id, lottery, place, date, state, white, specials,
	rules, scheduled, closes_at, due_at, at, jackpot, next_jackpot, tickets, void_reason, ended_seq)`, 18, "")

// rowsAnEvent leaves room for an event's rows in the numbering of draws. An event holds fewer.
const rowsAnEvent = 10_000

// gatherDraw keeps a public draw's row up to date, and adds a private one once it has ended.
func (p *projector) gatherDraw(game *event.Game) {
	draw, ok := games.StateOf[lotto.State](game.Table)
	if !ok || game.Mode.FromPurse() || game.Mode != event.ModePublic && !game.Over() {
		return
	}
	view, lottery, terms := lotto.Rules{}.View(draw, ""), HouseLottery, draw.Terms()
	if terms == nil {
		lottery, terms = PrivateLottery, &lotto.Public{ClosesAt: game.Last.At.Time()}
	}
	state, reason, dueAt := DrawClosed, "", terms.ClosesAt
	switch {
	case view.Phase == lotto.Selling:
		state = DrawOpen
	case game.Over() && game.Void != nil:
		state, reason = DrawVoid, game.Void.Reason
	case game.Over():
		state = DrawDrawn
	}
	if terms.BeaconRound != 0 {
		dueAt = games.BeaconTime(terms.BeaconRound)
	}
	var endedSeq int64
	if game.Mode == event.ModePublic && game.Over() {
		p.historyChanged, endedSeq = true, game.Last.Seq
	}
	closes := event.TimeOf(terms.ClosesAt)
	dated := closes
	if state == DrawVoid {
		dated = min(closes, game.Last.At)
	}
	p.rows.add(setDraw, game.Start.Seq*rowsAnEvent, string(game.ID()), lottery, int64(dated), dated.Time().UTC().Format(time.DateOnly),
		string(state), ballList(view.White), ballList(event.Result{Mega: view.Mega}.SpecialBalls()), view.Rules, terms.Scheduled, closes.String(), event.TimeOf(dueAt).String(),
		game.Last.At.String(), int64(view.Jackpot), int64(draw.NextJackpot()), view.TicketsSold, reason, endedSeq)
}

func ballList(balls []int) string { return strings.ReplaceAll(fmt.Sprint(balls), " ", ",") }

const selectDraws = `
	SELECT no, place, id, date, state, white, specials, mega, source, nth, standing, correction,
	       rules, closes_at, due_at, at, jackpot, next_jackpot, tickets, void_reason, ended_seq FROM draws`

func scanDraw(rows *sql.Rows, d *Draw) error {
	var correction, closesAt, dueAt, at sql.RawBytes
	err := rows.Scan(&d.No, &d.place, &d.ID, &d.Date, &d.State, asJSON(&d.White), asJSON(&d.Specials), &d.Mega, &d.Source, &d.slot, &d.Standing, &correction,
		&d.Rules, &closesAt, &dueAt, &at, &d.Jackpot, &d.NextJackpot, &d.TicketsSold, &d.VoidReason, &d.EndedSeq)
	switch {
	case err != nil:
	case len(correction) > 0:
		d.Correction = &StaffCorrection{Reason: string(correction)}
		err = d.Correction.At.UnmarshalText(at)
	case len(at) > 0:
		err = errors.Join(d.ClosesAt.UnmarshalText(closesAt), d.DueAt.UnmarshalText(dueAt), d.At.UnmarshalText(at))
		if d.State == DrawVoid {
			d.VoidedAt = d.At
		}
	}
	if d.slot > 1 {
		d.Nth = d.slot
	}
	return err
}

// DrawFilter picks a stretch of one lottery's history. A house draw's time is its close, or its void if that came first.
type DrawFilter struct {
	Lottery string
	// From and Until may be zero. Until itself is left out.
	From, Until time.Time
	// Rules, if set, keeps to the house's draws under those rules.
	Rules string
}

// Places gives the stretch in milliseconds. high itself is left out.
func (f DrawFilter) Places() (low, high int64) {
	if f.Until.IsZero() {
		return f.From.UnixMilli(), math.MaxInt64
	}
	return f.From.UnixMilli(), f.Until.UnixMilli()
}

// drawsAtOnce keeps a query short, however long the history.
const drawsAtOnce = 250

// EachDraw hands over every row of a stretch, the oldest first: void draws too, and sources that disagree.
func (v *Views) EachDraw(f DrawFilter, each func(Draw) error) error {
	low, high := f.Places()
	search := ` INDEXED BY draws_by_time WHERE ?5 = ''`
	if f.Rules != "" {
		search = ` INDEXED BY draws_by_rules WHERE rules = ?5 AND lottery = 'house'`
	}
	for after := int64(0); ; {
		some, err := selectAll(v, scanDraw, selectDraws+search+`
			AND lottery = ?1 AND (place, no) > (?2, ?3) AND place < ?4 ORDER BY place, no LIMIT ?6`,
			f.Lottery, low, after, high, f.Rules, drawsAtOnce)
		for i := 0; i < len(some) && err == nil; i++ {
			low, after = some[i].place, some[i].No
			err = each(some[i])
		}
		if err != nil || len(some) < drawsAtOnce {
			return err
		}
	}
}

// DrawsEndedAfter gives the next few of the house's draws that ended after an event, in the order of their ends.
func (v *Views) DrawsEndedAfter(seq int64) ([]Draw, error) {
	return selectAll(v, scanDraw, selectDraws+` WHERE ended_seq > ? AND ended_seq > 0 ORDER BY ended_seq LIMIT ?`, seq, drawsAtOnce)
}

// LiveDraws gives the draws of a stretch that are not over.
func (v *Views) LiveDraws(f DrawFilter) ([]Draw, error) {
	low, high := f.Places()
	return selectAll(v, scanDraw, selectDraws+` INDEXED BY draws_by_state
		WHERE lottery = ? AND state IN (?, ?) AND place >= ? AND place < ? AND ? IN ('', rules) ORDER BY place, no`,
		f.Lottery, DrawOpen, DrawClosed, low, high, f.Rules)
}

// HistoryVersion changes whenever a public draw ends, or results are imported or corrected.
func (v *Views) HistoryVersion() int64 { return v.historyVersion.Load() }

// Draws lists the draws in one state, the newest first, after the one numbered after if that is set.
// Where a real lottery's draw has several results, the row is the one that counts, with the others attached.
func (v *Views) Draws(f DrawFilter, state DrawState, after int64, limit int) ([]Draw, error) {
	low, high := f.Places()
	search := ` INDEXED BY draws_by_state WHERE ?7 = ''`
	if f.Rules != "" {
		search = ` INDEXED BY draws_by_rules_and_state WHERE rules = ?7 AND lottery = 'house'`
	}
	// An index is searched by only one upper bound. The plus leaves that to the nearer one.
	draws, err := selectAll(v, scanDraw, selectDraws+search+`
		  AND lottery = ?1 AND state = ?2 AND standing = 'counts' AND place >= ?3 AND +place < ?4
		  AND (place, no) < (coalesce((SELECT min(place, ?4) FROM draws WHERE no = ?5), ?4), ?5)
		ORDER BY place DESC, no DESC LIMIT ?6`, f.Lottery, state, low, high, after, limit, f.Rules)
	for i := 0; i < len(draws) && err == nil && f.Lottery != HouseLottery; i++ {
		err = v.addOthers(f.Lottery, &draws[i])
	}
	return draws, err
}

// LastScheduledDraw finds the latest scheduled draw, under the given rules if any. Its ID is empty
// if there is none.
func (v *Views) LastScheduledDraw(rules string) (Draw, error) {
	return orZero(selectOne(v, scanDraw, selectDraws+` WHERE scheduled AND ?1 IN ('', rules) ORDER BY no DESC LIMIT 1`, rules))
}

// OverdueDraws counts the house's draws that were due before a time and have not ended.
func (v *Views) OverdueDraws(before time.Time) (int, error) {
	return selectOne(v, column[int], `SELECT count(*) FROM draws WHERE lottery = ? AND state IN (?, ?) AND due_at < ?`,
		HouseLottery, DrawOpen, DrawClosed, event.TimeOf(before).String())
}
