package audit

import (
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/internal/contests/contest"
)

// This file audits one entry in a contest, which is all that a proof shows of it.

const (
	checkContests = "contests"
	checkPrizes   = "prizes"
	noteRuling    = "ruling"
	noteStandings = "standings"
	revealedEarly = "it reveals the seed of a contest that is still open"
	contestDoubt  = "That no entrant knew a contest's deal: the operator can see it, whoever makes sign-in links can look as an entrant, and where anyone may join, one person can look at it as a second guest."
)

// checkEntry holds an entry to its contest's opening, and to its closing if there has been one.
func (r Record) checkEntry() *Check {
	start, opening, closing := r.start(), r.Commitment, r.Closing
	if opening == nil || opening.Type != event.ContestOpened || opening.Contest != start.Contest || opening.Seq >= start.Seq {
		return brokenRule(start, contest.NeverOpened(start.Contest))
	}
	_, otherOptions := firstDifference("", start.Options, opening.Options, false)
	switch {
	case start.Commitment != opening.Commitment || start.ClientSeed != opening.ClientSeed:
		return failed(checkContests, start.Seq, "this entrant has another deal than that of contest %s", opening.Contest)
	case otherOptions || start.Kind != opening.Kind || start.RulesVersion != opening.RulesVersion || start.ClosesAt != opening.ClosesAt:
		return failed(checkContests, start.Seq, "this entrant has other rules, options or time than those of contest %s", opening.Contest)
	case closing == nil:
		return nil
	case closing.Contest != start.Contest:
		return failed(checkContests, closing.Seq, "it closes another contest than %s", start.Contest)
	case !r.over() || closing.Seq < r.last().Seq:
		return failed(checkContests, closing.Seq, "it reveals the seed while game %s was still being played", start.Game)
	}
	return brokenRule(closing, contest.CheckCloseTime(opening, closing))
}

// brokenRule gives the failed check for a fault that package contest has found in an event, or nil.
func brokenRule(e *event.Event, fault error) *Check {
	if fault == nil {
		return nil
	}
	return failed(checkContests, e.Seq, "%v", fault)
}

func noteContestVoid(e *event.Event) *Check {
	return noted(noteVoid, e.Seq, "Contest %s was voided in event %d by %q, for the reason %q.", e.Contest, e.Seq, e.By, e.Reason)
}

// takeDealEvent keeps an event of a proof if it is the first opening, close or void of an entry's contest.
func (r *Record) takeDealEvent(e *event.Event) bool {
	switch {
	case r.Commitment == nil && e.Type == event.ContestOpened:
		r.Commitment = e
	case r.Closing == nil && e.Type == event.ContestClosed:
		r.Closing = e
	case r.DealVoid == nil && e.Type == event.ContestVoided:
		r.DealVoid = e
	default:
		return false
	}
	return true
}

func (r Record) isEntry() bool { return r.mode() == event.ModeEntry }

// dealName names an entry's shared deal in a sentence.
func (r Record) dealName() string { return "contest " + string(r.start().Contest) }

func doubtEntry(f *findings) {
	f.doubt("That every other entrant had this deal, and entered once: that takes the whole log.")
	f.doubt(contestDoubt)
}

// describeVoid says if the record is of an entry whose contest was voided.
func (r Record) describeVoid(f *findings) {
	switch void := r.DealVoid; {
	case void != nil && void.Contest != r.start().Contest:
		f.add(failed(checkContests, void.Seq, "it voids a contest in which this game is no entry"))
	case void != nil:
		f.add(noteContestVoid(void))
		f.dealVoided = true
	case r.Closing != nil && r.Closing.Reason != "":
		f.add(noted(noteVoid, r.Closing.Seq, "Contest %s closed as void in event %d, for the reason %q.", r.Closing.Contest, r.Closing.Seq, r.Closing.Reason))
		f.dealVoided = true
	case r.isEntry():
		f.doubt("That the contest was not voided afterwards, nor this entry disqualified: that takes the whole log.")
	}
}

// checkEntryEvent finds what is wrong with an entry's event without its seed.
func checkEntryEvent(game *event.Game, e *event.Event) *Check {
	switch {
	case game.Mode != event.ModeEntry && e.Over && !game.KeepsSeed():
		return failed(checkDealing, e.Seq, seedKeptBack)
	case game.Mode != event.ModeEntry:
		return nil
	case e.ServerSeed != "":
		return failed(checkContests, e.Seq, revealedEarly)
	case e.By.Player() != "" && e.At >= game.Start.ClosesAt:
		return failed(checkContests, e.Seq, "it is a late move: at %v, where contest %s closed at %v", e.At, game.Start.Contest, game.Start.ClosesAt)
	case e.Over && !game.EndsWith(e):
		return failed(checkDealing, e.Seq, "the log ends the game here, and the rules do not")
	}
	return nil
}
