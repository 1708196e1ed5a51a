package projections

import "github.com/baize/baize/events/event"

// notifyEntrants leaves out a player whose entry was voided, since they have been told of that.
var notifyEntrants = update(`REPLACE INTO notices (player, seq, notice)
	SELECT player, ?, json_set(?, '$.game', id, '$.kind', kind) FROM games WHERE contest = ? AND contest != '' AND result != 'voided'`, 3)

// contestNotices tells entrants of a contest's close, their prizes and the rulings on their entries, and listeners of every change to a contest or its standings.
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
		notice := Notice{PartOf: event.PartOf{Contest: e.Contest}, Reason: e.Reason}
		switch e.Type {
		case event.Disqualified:
			notice.Type = NoticeDisqualified
			p.notify(e.Player, e, notice)
		case event.Reinstated:
			notice.Type = NoticeReinstated
			p.notify(e.Player, e, notice)
		case event.PrizesPaid:
			for _, chips := range e.Chips {
				notice.Type, notice.Cents = NoticePrize, chips.Change
				if chips.Change < 0 {
					notice.Type, notice.Cents = NoticePrizeLost, -chips.Change
				}
				p.notify(chips.Player, e, notice)
			}
		case event.ContestClosed:
			notice.Type = NoticePlace
			if e.Reason != "" { // only a void gives a close a reason
				notice.Type = NoticeVoid
			}
			p.notifyAll(notifyEntrants, e, notice, string(e.Contest))
		}
		return nil
	},
}
