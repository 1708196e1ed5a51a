package projections

import "github.com/baize/baize/events/event"

// notifyEntrants leaves out a player whose entry was voided, since they have been told of that.
var notifyEntrants = update(`REPLACE INTO notices (player, seq, notice)
	SELECT player, ?, json_set(?, '$.game', id, '$.kind', kind) FROM games WHERE contest = ? AND contest != '' AND result != 'voided'`, 3)

// contestNotices tells entrants of a contest's close, and listeners of every change to a contest or its standings.
// A notice's place is not stored. It is read from the standings, which a ban can change later.
var contestNotices = specialView{
	changes: []*change{notifyEntrants},
	changed: func(p *projector, game *event.Game) {
		if game.Mode == event.ModeEntry && (game.Over() || game.Start.Seq > p.stored) {
			p.listChanged("contests")
		}
	},
	other: func(p *projector, e *event.Event) error {
		if e.Contest != "" {
			p.listChanged("contests")
		}
		if e.Type == event.ContestClosed {
			notice := Notice{Type: NoticePlace, PartOf: event.PartOf{Contest: e.Contest}, Reason: e.Reason}
			if e.Reason != "" { // only a void gives a close a reason
				notice.Type = NoticeVoid
			}
			p.notifyAll(notifyEntrants, e, notice, string(e.Contest))
		}
		return nil
	},
}
