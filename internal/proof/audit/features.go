package audit

import "github.com/baize/baize/events/event"

// newFeatures lists the features whose rules the audit of a whole log follows. Each has a file of its own.
func newFeatures(x *export) []feature {
	contests, tournaments := newContestAudit(x), newTournamentAudit(x)
	return []feature{contests, tournaments, newSeasonAudit(x, contests.resultsIn, tournaments.resultsIn), newDrawBook(x), newGrantAudit(x), newRaffleBook(x)}
}

// feature is one feature's part in the audit of a whole log. Its methods are called on one goroutine, in the log's order.
type feature interface {
	// owns reports whether an event of no game is the feature's. The books then check only its time, and that its chips add up.
	owns(e *event.Event) bool
	// take follows every event, after the books. game is nil for an event of no game. An error ends the audit without a verdict.
	take(e *event.Event, game *openGame) error
	// dealt follows a public game that has ended, and has been dealt again without a fault.
	dealt(game *event.Game, r Record)
	// finish adds the feature's conclusions at the end of the log.
	finish()
}

// featureOf finds the feature of a type.
func featureOf[F feature](x *export) (found F) {
	for _, f := range x.features {
		if wanted, ok := f.(F); ok {
			return wanted
		}
	}
	return found
}
