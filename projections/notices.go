package projections

import (
	"database/sql"
	"encoding/json"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
)

// NoticeType says what happened to a player.
type NoticeType string

// These are the types of notice. A new one also needs its place in Notice's enum, and a sentence in api/assets/notices.js.
const (
	NoticeWin          NoticeType = "win"
	NoticeNoWin        NoticeType = "no_win"
	NoticeRedrawn      NoticeType = "redrawn"
	NoticePlace        NoticeType = "place"
	NoticeVoid         NoticeType = "void"
	NoticeIdleEnd      NoticeType = "idle_end"
	NoticeEnded        NoticeType = "ended"
	NoticeCredit       NoticeType = "credit"
	NoticeAllowance    NoticeType = "allowance"
	NoticeDebit        NoticeType = "debit"
	NoticePrize        NoticeType = "prize"
	NoticePrizeLost    NoticeType = "prize_lost"
	NoticeDisqualified NoticeType = "disqualified"
	NoticeReinstated   NoticeType = "reinstated"
)

// Notice is something that happened to a player, and that they did not do themselves.
type Notice struct {
	ID     int64      `json:"id" doc:"The seq of the event that caused it."`
	At     event.Time `json:"at" format:"date-time"`
	Type   NoticeType `json:"type" enum:"win,no_win,redrawn,place,void,idle_end,ended,credit,debit,allowance,prize,prize_lost,disqualified,reinstated" doc:"With ended, staff ended the game. With redrawn, the player's prize went to someone else. With prize_lost, a prize in chips was taken back because the ranks changed."`
	Read   bool       `json:"read"`
	Game   games.ID   `json:"game,omitzero"`
	Kind   string     `json:"kind,omitzero"`
	Seated bool       `json:"seated,omitzero" doc:"The game is a table for several players."`
	Public bool       `json:"public,omitzero" doc:"The game is a draw for everyone."`
	event.PartOf
	Raffle   games.ID    `json:"raffle,omitzero"`
	Title    string      `json:"title,omitzero" doc:"Of the contest or raffle."`
	Cents    games.Cents `json:"cents,omitzero" doc:"What was paid, returned or, in a debit or with prize_lost, taken. It is never negative."`
	Score    *int64      `json:"score,omitzero" csv:"score" doc:"The player's own in the whole game: cents won, or points. Left out of a practice game."`
	Variant  string      `json:"variant,omitzero" doc:"The options that matter to the score."`
	Reranked bool        `json:"reranked,omitzero" doc:"With prize: the ranks changed after the close, and cents is what that added."`
	Prize    string      `json:"prize,omitzero"`
	Place    int64       `json:"place,omitzero" doc:"Left out if the entry is unranked."`
	Of       int         `json:"of,omitzero" doc:"How many entries the standings have."`
	Reason   string      `json:"reason,omitzero"`
}

var (
	addNotice = insert("REPLACE INTO notices (player, seq, notice)", 3, "")
	// notifyStakers gives a notice to each player to whom a public game has paid anything.
	notifyStakers = update(`REPLACE INTO notices (player, seq, notice)
		SELECT player, ?, json_set(?, '$.cents', net + wagered) FROM seats WHERE game_no = ? AND wagered > 0 AND net + wagered > 0`, 3)
)

// notify gives a player a notice of an event. An event gives a player only one, so a feature's replaces the general one.
func (p *projector) notify(player games.PlayerID, e *event.Event, notice Notice) {
	p.rows.add(addNotice, string(player), e.Seq, noticeText(e, notice))
	p.accountsChanged[player] = true
}

// notifyAll is notify for the players whom a statement selects. It takes the event's seq, the notice, and one value more.
func (p *projector) notifyAll(statement *change, e *event.Event, notice Notice, value any) {
	p.rows.add(statement, e.Seq, noticeText(e, notice), value)
	p.anyoneNotified = true
}

func noticeText(e *event.Event, notice Notice) string {
	notice.ID, notice.At = e.Seq, e.At
	text, _ := json.Marshal(notice) // it holds only texts, numbers and a time
	return string(text)
}

// notifyOfChips tells of every change to a wallet outside a game, except those that the player asked for.
func (p *projector) notifyOfChips(e *event.Event) {
	if e.Type == event.Joined || e.Type == event.Refilled {
		return
	}
	for _, chips := range e.Chips {
		notice := Notice{Type: NoticeCredit, Cents: chips.Change, Reason: e.Reason}
		if e.Type == event.AllowancePaid {
			notice.Type = NoticeAllowance
		}
		if chips.Change < 0 {
			notice.Type, notice.Cents = NoticeDebit, -chips.Change
		}
		p.notify(chips.Player, e, notice)
	}
}

// notifyOfEnd tells of a game that has just ended, unless a player ended it. atTable lists who had a seat or a stake until then.
func (p *projector) notifyOfEnd(game *event.Game, atTable []games.PlayerID) {
	last := game.Last
	notice := Notice{
		Game: game.ID(), Kind: game.Start.Kind, Seated: game.Mode == event.ModeSeated, Public: game.Mode == event.ModePublic,
		PartOf: game.PartOf(), Reason: last.Reason,
	}
	switch {
	case game.Void != nil:
		notice.Type, notice.Reason = NoticeVoid, game.Void.Reason
	case notice.Public:
		notice.Type = NoticeWin
	case last.By.IsStaff():
		notice.Type = NoticeEnded
	case last.By == event.House && game.Left() && !game.Untouched() && game.Mode != event.ModeEntry:
		notice.Type = NoticeIdleEnd
	default:
		return
	}
	if notice.Public {
		p.notifyAll(notifyStakers, last, notice, game.Start.Seq)
		return
	}
	if !notice.Seated {
		atTable = []games.PlayerID{game.Player()}
	}
	for _, player := range atTable {
		p.notify(player, last, withOwnResult(notice, game, player))
	}
}

func withOwnResult(notice Notice, game *event.Game, player games.PlayerID) Notice {
	for _, chips := range game.Last.Chips {
		if chips.Player == player {
			notice.Cents = max(chips.Change, 0)
		}
	}
	status := game.Status()
	if sitter, hasSat := game.Table.Roster().Find(player); hasSat {
		status.Score = sitter.Score
	}
	if game.Mode != event.ModePractice {
		notice.Score, notice.Variant = &status.Score, status.Variant
	}
	return notice
}

// NoticeFilter picks some of a player's notices by their ids.
type NoticeFilter struct {
	In     Seqs
	Except []int64
	// OldestFirst reverses the usual order.
	OldestFirst bool
	Limit       int
}

// Notices lists a player's notices, the newest first. The views do not know which have been read.
func (v *Views) Notices(player games.PlayerID, f NoticeFilter) ([]Notice, error) {
	order := `DESC`
	if f.OldestFirst {
		order = `ASC`
	}
	return selectAll(v, func(rows *sql.Rows, notice *Notice) error { return rows.Scan(asJSON(notice)) },
		`SELECT notice FROM notices WHERE player = ? AND seq >= ? AND seq < ? AND seq NOT IN (SELECT value FROM json_each(?))
		ORDER BY seq `+order+` LIMIT ?`, player, f.In.From, f.In.Before, jsonList(f.Except), f.Limit)
}

// NoticesAmong returns those of some ids that belong to a player's notices.
func (v *Views) NoticesAmong(player games.PlayerID, ids []int64) ([]int64, error) {
	return selectAll(v, column[int64], `SELECT seq FROM notices WHERE player = ? AND seq IN (SELECT value FROM json_each(?))`, player, jsonList(ids))
}
