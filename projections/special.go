package projections

import "github.com/baize/baize/events/event"

// specialViews lists the views that are special to one game or one feature. Each is a file of its own.
var specialViews = []specialView{handsView, runsView, seasonsView, contestsView, tournamentsView, holdemView, drawsView, rafflesView, grantsView, reportsView, contestNotices, raffleNotices}

// specialView is a table with what fills it. Its functions are called for every game, and may be nil.
type specialView struct {
	schema  string
	changes []*change
	// started follows a game's first event.
	started func(*projector, *event.Game)
	// settled follows an event that has settled a round.
	settled func(*projector, *event.Game)
	// seated follows every event of a seated game.
	seated func(*projector, *event.Game)
	// ended follows a game's last event.
	ended func(*projector, *event.Game) error
	// changed is called once a transaction for each game that has had an event.
	changed func(*projector, *event.Game)
	// other takes an event that is of no game.
	other func(*projector, *event.Event) error
}
