package audit

import (
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
)

// family is a draw with the redraws that came of it, one after another.
type family struct {
	latest games.ID
	live   bool
	// remainder is the hash of the list of those who have not won.
	remainder string
	// awarded counts each member's prizes, and redrawn has those that were given out again.
	awarded map[games.ID]int
	redrawn map[prizeOf]bool
}

type prizeOf struct {
	draw  games.ID
	prize int
}

// families holds each by its first draw.
type families map[games.ID]*family

// opened checks that a redraw is among all who had not won, and no others.
func (all families) opened(start *event.Event, terms *games.DrawReport) *Check {
	redraw := terms.Redraw
	f := all[redraw.First]
	switch {
	case f == nil || redraw.Prize < 1 || redraw.Prize > f.awarded[redraw.Of]:
		return failed(checkRedraw, start.Seq, "it is a redraw of prize %d of %.40q, which nobody had soundly won", redraw.Prize, redraw.Of)
	case f.live || start.Follows != f.latest:
		return failed(checkRedraw, start.Seq, "a redraw must follow the end of the one before, which is %s", f.latest)
	}
	f.latest, f.live = start.Game, true
	switch {
	case f.redrawn[prizeOf{redraw.Of, redraw.Prize}]:
		return failed(checkRedraw, start.Seq, "prize %d of %s had been redrawn already", redraw.Prize, redraw.Of)
	case terms.ListHash != f.remainder:
		return failed(checkRedraw, start.Seq, "its list hashes to %.64s, and that of all who had not won to %s", terms.ListHash, f.remainder)
	}
	return describeRedraw(start, redraw)
}

func describeRedraw(start *event.Event, redraw *games.Redraw) *Check {
	return noted(checkRedraw, start.Seq, "Prize %d of %s was taken from its winner and put into %s in event %d by %q, for the reason %q.",
		redraw.Prize, redraw.Of, start.Game, start.Seq, start.By, redraw.Reason)
}

// ended takes a draw that has been dealt again. A void one has awarded nothing.
func (all families) ended(id games.ID, draw *games.DrawReport) {
	first := id
	if draw.Redraw != nil {
		first = draw.Redraw.First
	} else if draw.Awarded > 0 {
		all[id] = &family{latest: id, awarded: map[games.ID]int{}, redrawn: map[prizeOf]bool{}}
	}
	f := all[first]
	if f == nil || f.latest != id {
		return
	}
	f.live = false
	if draw.Awarded == 0 {
		return
	}
	f.awarded[id], f.remainder = draw.Awarded, draw.Remainder()
	if draw.Redraw != nil {
		f.redrawn[prizeOf{draw.Redraw.Of, draw.Redraw.Prize}] = true
	}
}
