package raffle

import (
	"time"

	"github.com/baize/baize/games"
)

// Redraw says which prize a raffle gives out again.
type Redraw struct {
	First  games.ID `json:"first" doc:"The raffle with which it all began, which is no redraw."`
	Of     games.ID `json:"of" doc:"The raffle in which the prize was won."`
	Prize  int      `json:"prize" doc:"Its number there, from 1."`
	Reason string   `json:"reason"`
	// Without is empty under version 1 of the rules.
	Without string `json:"without,omitzero" doc:"The who of the person who had won it. The seal leaves out all their entries."`
}

// Nearby is how close in time two raffles must open for the page and the proof of each to show the other.
const Nearby = 24 * time.Hour

// Family is a raffle and its redraws, which run one after another. It holds the rules of a redraw, by
// which the house opens one and the audit checks it. The zero Family has no raffle yet.
type Family struct {
	// Latest is the raffle that the next redraw must follow.
	Latest games.ID
	// Live is set until Latest has ended.
	Live bool
	// LastDrawn is the raffle whose Remainder must be the next redraw's list.
	LastDrawn games.ID

	// redrawing is the prize that Latest gives out again.
	redrawing prizeOf
	// winners counts the winners of each raffle, and redrawnIn gives the redraw that a prize was put into.
	winners   map[games.ID]int
	redrawnIn map[prizeOf]games.ID
}

type prizeOf struct {
	raffle games.ID
	prize  int
}

// Add notes that the first raffle, or the next redraw, has opened.
func (f *Family) Add(id games.ID, redraw *Redraw) {
	if f.winners == nil {
		f.winners, f.redrawnIn = map[games.ID]int{}, map[prizeOf]games.ID{}
	}
	f.Latest, f.Live = id, true
	if redraw != nil {
		f.redrawing = prizeOf{redraw.Of, redraw.Prize}
		f.redrawnIn[f.redrawing] = id
	}
}

// End notes that the latest raffle has ended. If it was void and had no winner, its prize can be redrawn again.
func (f *Family) End(winners int) {
	f.Live = false
	if winners == 0 {
		delete(f.redrawnIn, f.redrawing)
		return
	}
	f.winners[f.Latest], f.LastDrawn = winners, f.Latest
}

// RedrawnIn gives the redraw that has taken a prize of a raffle from its winner, if one has.
func (f *Family) RedrawnIn(id games.ID, prize int) games.ID { return f.redrawnIn[prizeOf{id, prize}] }

// CheckRedraw refuses a redraw that cannot open now. follows is the raffle that the redraw claims to come after.
func (f *Family) CheckRedraw(redraw Redraw, follows games.ID) error {
	earlier, redrawn := f.redrawnIn[prizeOf{redraw.Of, redraw.Prize}]
	switch {
	case redraw.Prize < 1 || redraw.Prize > f.winners[redraw.Of]:
		return games.Refuse("not_won", "Nobody has won prize %d of this raffle, so it cannot be redrawn.", redraw.Prize)
	case redrawn:
		return games.Refuse("already_redrawn", "Prize %d has been redrawn already, in %s. If its winner does not answer either, redraw that one.", redraw.Prize, earlier)
	case f.Live || follows != f.Latest:
		return games.Refuse("redraw_under_way", "A redraw must follow the end of the one before, %s, whose winner it leaves out.", f.Latest)
	}
	return nil
}

// Prospect is all that a raffle decides about the redraws of its own prizes.
type Prospect struct {
	terms   Terms
	winners List
}

// Prospect is small, so that an audit can keep one for every raffle.
func (s *State) Prospect() Prospect { return Prospect{s.terms, s.WinningEntries()} }

// RedrawTerms gives the terms of a redraw that Family.CheckRedraw allows, without its closing. left is the Remainder of the family's last draw.
func (p Prospect) RedrawTerms(redraw Redraw, left Promise) Terms {
	t := p.terms
	redraw.Without, left.Tickets = "", t.ByTicket()
	if t.Number != 0 {
		redraw.Without = p.winners[redraw.Prize-1].Who
	}
	return Terms{Number: t.Number, Title: t.Title, Prizes: t.Prizes[redraw.Prize-1 : redraw.Prize], PrizesEach: t.PrizesEach, List: &left, Redraw: &redraw}
}
