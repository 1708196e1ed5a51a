package projections

import (
	"cmp"
	"database/sql"
	"encoding/json"
	"errors"
	"math"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/raffle"
)

// Raffle is a raffle as lists show it. Its Game has the prizes' texts.
type Raffle struct {
	ID          games.ID        `json:"id" doc:"Its game's."`
	Title       string          `json:"title"`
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
	Void        *RaffleVoid     `json:"void,omitzero"`
	Redraw      *raffle.Redraw  `json:"redraw,omitzero" doc:"Set if it gives out a prize of another again."`
	Redraws     []games.ID      `json:"redraws,omitzero" doc:"The raffles that give out its prizes again, void ones too."`
	Entered     bool            `json:"entered,omitzero" doc:"In a list: it is not over, and the caller has an entry."`
	No          int64           `json:"-"`
}

func (g GameSummary) isRaffle() bool { return g.Kind == raffle.Kind }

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
    summary   TEXT NOT NULL -- a Raffle, as JSON
);
CREATE INDEX raffles_by_first ON raffles (first);
CREATE INDEX raffles_by_title ON raffles (title);
CREATE INDEX raffles_by_phase ON raffles (phase);
CREATE INDEX raffles_by_list ON raffles (list_hash);
CREATE INDEX raffles_redrawn ON raffles (redraw_of);
`}

var setRaffle = insert("REPLACE INTO raffles (no, id, first, redraw_of, title, phase, list_hash, summary)", 8, "")

func (p *projector) gatherRaffle(game *event.Game) {
	state, ok := games.StateOf[raffle.State](game.Table)
	if !ok {
		return
	}
	view := raffle.Rules{}.View(state, "")
	r := Raffle{
		ID: game.ID(), Title: view.Title, Phase: view.Phase, Listed: view.Listed, Prizes: len(view.Prizes), Entries: view.Entries,
		EntriesHash: view.EntriesHash, Winners: view.Winners, OpenedBy: game.Start.By, OpenedAt: game.Start.At,
		ClosesAt: event.TimeOf(view.ClosesAt), DrawsAt: event.TimeOf(view.DrawsAt), Redraw: view.Redraw,
		Over: view.Phase == raffle.Drawn || view.Phase == raffle.Void, MembersOnly: state.Terms().MembersOnly,
	}
	if void := game.Void; void != nil {
		r.Void = &RaffleVoid{By: void.By, At: void.At, Reason: void.Reason}
	}
	summary, _ := json.Marshal(r) // texts, numbers and times
	p.rows.add(setRaffle, game.Start.Seq, string(r.ID), string(r.First()), string(cmp.Or(r.Redraw, new(raffle.Redraw)).Of), r.Title, string(r.Phase),
		cmp.Or(state.Terms().List, new(raffle.Promise)).Hash, string(summary))
}

const selectRaffles = `
	SELECT no, summary, (SELECT nullif(json_group_array(id ORDER BY no), '[]') FROM raffles r WHERE r.redraw_of = raffles.id) FROM raffles`

func scanRaffle(rows *sql.Rows, r *Raffle) error {
	var summary, redraws sql.RawBytes
	err := rows.Scan(&r.No, &summary, &redraws)
	if err == nil && redraws != nil {
		err = json.Unmarshal(redraws, &r.Redraws)
	}
	return errors.Join(err, json.Unmarshal(summary, r))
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
	if f.Over != nil && *f.Over {
		text += ` AND +phase IN ('drawn', 'void')`
	} else if f.Over != nil {
		text += ` AND phase IN ('open', 'listing', 'sealed')`
	}
	return selectAll(v, scanRaffle, text+` ORDER BY no DESC LIMIT ?`, append(args, f.Limit)...)
}
