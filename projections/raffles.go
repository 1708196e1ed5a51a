package projections

import (
	"cmp"
	"database/sql"
	"encoding/json"
	"math"

	"github.com/samber/lo"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/raffle"
)

// Raffle is a raffle as lists show it. Its Game has the prizes' texts.
type Raffle struct {
	ID          games.ID        `json:"id" doc:"Its game's."`
	Number      int             `json:"number,omitzero" doc:"A redraw has its first raffle's. The oldest raffles have none."`
	Title       string          `json:"title"`
	Chance      games.Source    `json:"chance" enum:"beacon,room,house"`
	BeaconRound uint64          `json:"beacon_round,omitzero"`
	Dice        string          `json:"dice,omitzero" doc:"The rolls that decided it, a digit each."`
	ByTicket    bool            `json:"by_ticket,omitzero" doc:"Each entry is one sold ticket, under its own number."`
	ListMark    string          `json:"list_mark,omitzero" doc:"The same for raffles whose organiser's lists have the same people."`
	Phase       raffle.Phase    `json:"phase" enum:"open,listing,sealed,drawn,void"`
	Over        bool            `json:"over" doc:"It is drawn or void."`
	Listed      bool            `json:"listed" doc:"Its list was fixed as it opened, so players cannot enter."`
	MembersOnly bool            `json:"members_only,omitzero" doc:"Guests cannot enter."`
	Prizes      int             `json:"prizes"`
	Entries     int             `json:"entries"`
	EntriesHash string          `json:"entries_hash,omitzero"`
	Winners     []raffle.Winner `json:"winners"`
	OpenedBy    event.Actor     `json:"opened_by"`
	OpenedAt    event.Time      `json:"opened_at" format:"date-time"`
	ClosesAt    event.Time      `json:"closes_at" format:"date-time"`
	DrawsAt     event.Time      `json:"draws_at" format:"date-time"`
	DrawnAt     event.Time      `json:"drawn_at,omitzero" format:"date-time" doc:"When its winners were drawn, which dice or a late beacon put after draws_at."`
	Void        *RaffleVoid     `json:"void,omitzero"`
	Redraw      *raffle.Redraw  `json:"redraw,omitzero" doc:"Set if it gives out a prize of another again."`
	Redraws     []games.ID      `json:"redraws,omitzero" doc:"The raffles that give out its prizes again, void ones too."`
	Entered     bool            `json:"entered,omitzero" doc:"In a list: it is not over, and the caller has an entry."`
	No          int64           `json:"-"`
}

// isForAnyone reports whether a members' house shows the game to strangers. It shows them its raffles, whose entrants need not be members.
func (g GameSummary) isForAnyone() bool { return g.Kind == raffle.Kind }

// RaffleVoid is who voided a raffle, and why.
type RaffleVoid struct {
	By     event.Actor `json:"by"`
	At     event.Time  `json:"at" format:"date-time"`
	Reason string      `json:"reason"`
}

// First is the raffle itself, or the one from which a redraw comes.
func (r Raffle) First() games.ID {
	if r.Redraw != nil {
		return r.Redraw.First
	}
	return r.ID
}

var rafflesView = specialView{changes: []*change{setRaffle}, changed: (*projector).gatherRaffle, schema: `
CREATE TABLE raffles (
    no        INTEGER PRIMARY KEY, -- its game's
    id        TEXT NOT NULL UNIQUE,
    first     TEXT NOT NULL, -- itself, or the raffle from which a redraw comes
    redraw_of TEXT NOT NULL,
    title     TEXT NOT NULL COLLATE NOCASE,
    phase     TEXT NOT NULL,
    list_hash TEXT NOT NULL, -- as promised at its opening, if it was
    opened_at INTEGER NOT NULL, -- in milliseconds
    last_seq  INTEGER NOT NULL, -- of its last event, or 0 until it is over
    summary   TEXT NOT NULL -- the whole Raffle, as JSON
);
CREATE INDEX raffles_by_first ON raffles (first);
CREATE INDEX raffles_by_title ON raffles (title);
CREATE INDEX raffles_by_phase ON raffles (phase);
CREATE INDEX raffles_by_list ON raffles (list_hash);
CREATE INDEX raffles_redrawn ON raffles (redraw_of, opened_at);
`}

var setRaffle = insert("REPLACE INTO raffles (no, id, first, redraw_of, title, phase, list_hash, opened_at, last_seq, summary)", 10, "")

func (p *projector) gatherRaffle(game *event.Game) {
	state, ok := games.StateOf[raffle.State](game.Table)
	if !ok {
		return
	}
	view, promise := raffle.Rules{}.View(state, ""), cmp.Or(state.Terms().List, new(raffle.Promise))
	r := Raffle{
		ID: game.ID(), Title: view.Title, Phase: view.Phase, Listed: view.Listed, Prizes: len(view.Prizes), Entries: view.Entries,
		EntriesHash: view.EntriesHash, Winners: view.Winners, OpenedBy: game.Start.By, OpenedAt: game.Start.At,
		ClosesAt: event.TimeOf(view.ClosesAt), DrawsAt: event.TimeOf(view.DrawsAt), Redraw: view.Redraw,
		Over: view.Phase == raffle.Drawn || view.Phase == raffle.Void, MembersOnly: state.Terms().MembersOnly,
		Number: view.Number, Chance: view.Chance, BeaconRound: view.BeaconRound, Dice: view.Dice, ByTicket: view.ByTicket, ListMark: promise.Mark,
	}
	if view.Phase == raffle.Drawn {
		r.DrawnAt = game.Last.At
	}
	if void := game.Void; void != nil {
		r.Void = &RaffleVoid{By: void.By, At: void.At, Reason: void.Reason}
	}
	summary, _ := json.Marshal(r) // texts, numbers and times
	p.rows.add(setRaffle, game.Start.Seq, string(r.ID), string(r.First()), string(cmp.Or(r.Redraw, new(raffle.Redraw)).Of), r.Title, string(r.Phase),
		promise.Hash, int64(r.OpenedAt), lo.Ternary(r.Over, game.Last.Seq, 0), string(summary))
}

const selectRaffles = `
	SELECT no, summary, (SELECT nullif(json_group_array(id ORDER BY no), '[]') FROM raffles r WHERE r.redraw_of = raffles.id) FROM raffles`

func scanRaffle(rows *sql.Rows, r *Raffle) error {
	return rows.Scan(&r.No, asJSON(r), asJSON(&r.Redraws))
}

// Raffle finds one raffle.
func (v *Views) Raffle(id games.ID) (Raffle, error) {
	return selectOne(v, scanRaffle, selectRaffles+` WHERE id = ?`, id)
}

// RaffleFilter narrows a list of raffles. A zero field lets every one through.
type RaffleFilter struct {
	Phase raffle.Phase
	Over  *bool
	// First keeps to a raffle and its redraws. Title keeps to all that have it, whatever the case of A to Z.
	First games.ID
	Title string
	// Near keeps to the other first raffles that opened within a day of this first raffle.
	Near *Raffle
	// ListHash keeps to those that opened with this list.
	ListHash string
	// Before is the No of the last raffle on the page before.
	Before int64
	Limit  int
}

// Raffles lists raffles, the newest first.
func (v *Views) Raffles(f RaffleFilter) ([]Raffle, error) {
	text, args := selectRaffles+` WHERE no < ?`, []any{cmp.Or(f.Before, math.MaxInt64)}
	for _, same := range [][2]string{{"phase", string(f.Phase)}, {"first", string(f.First)}, {"title", f.Title}, {"list_hash", f.ListHash}} {
		if same[1] != "" {
			text, args = text+` AND `+same[0]+` = ?`, append(args, same[1])
		}
	}
	if f.Near != nil {
		text += ` AND redraw_of = '' AND opened_at BETWEEN ? AND ? AND id != ?`
		args = append(args, int64(f.Near.OpenedAt)-nearbyMS, int64(f.Near.OpenedAt)+nearbyMS, f.Near.ID)
	}
	if f.Over != nil && *f.Over {
		text += ` AND +phase IN ('drawn', 'void')`
	} else if f.Over != nil {
		text += ` AND phase IN ('open', 'listing', 'sealed')`
	}
	return selectAll(v, scanRaffle, text+` ORDER BY no DESC LIMIT ?`, append(args, f.Limit)...)
}

var nearbyMS = raffle.Nearby.Milliseconds()

// RafflesHeld counts the raffles that are not redraws.
func (v *Views) RafflesHeld() (int, error) {
	return selectOne(v, column[int], `SELECT count(*) FROM raffles WHERE redraw_of = ''`)
}

// RelatedGame is another game of which a proof carries the first event, and the last if LastSeq is not 0.
type RelatedGame struct {
	ID                games.ID
	FirstSeq, LastSeq int64
}

// RelatedGames lists what a raffle's proof shows of the log's first events, the oldest first: the rest of its family, the
// raffles that opened within a day of the family's first, and the one before those. It is empty for any other game.
func (v *Views) RelatedGames(id games.ID, events int64) ([]RelatedGame, error) {
	return selectAll(v, func(rows *sql.Rows, g *RelatedGame) error { return rows.Scan(&g.ID, &g.FirstSeq, &g.LastSeq) }, `
		WITH head AS (SELECT id, opened_at FROM raffles WHERE id = (SELECT first FROM raffles WHERE id = ?1))
		SELECT id, no, last_seq FROM (
			SELECT r.id, no, iif(last_seq <= ?2, last_seq, 0) AS last_seq FROM head JOIN raffles r ON r.first = head.id
			UNION ALL
			SELECT r.id, no, 0 FROM head JOIN raffles r ON redraw_of = '' AND r.opened_at BETWEEN head.opened_at - ?3 AND head.opened_at + ?3 AND r.id != head.id
			UNION ALL
			SELECT * FROM (
				SELECT id, no, 0 FROM raffles WHERE redraw_of = '' AND opened_at < (SELECT opened_at FROM head) - ?3 ORDER BY opened_at DESC, no DESC LIMIT 1)
		) WHERE id != ?1 AND no <= ?2 ORDER BY no`, id, events, nearbyMS)
}
