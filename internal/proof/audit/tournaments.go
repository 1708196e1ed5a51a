package audit

import (
	"github.com/samber/lo"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/seasons/season"
)

// tournamentAudit follows the tables that play for places, and the seasons in which staff have them count.
type tournamentAudit struct {
	*export
	all map[games.ID]*tournament
}

type tournament struct {
	season games.ID
	// places is nil until the tournament is over.
	places season.Result
}

func newTournamentAudit(x *export) *tournamentAudit {
	return &tournamentAudit{export: x, all: map[games.ID]*tournament{}}
}

func (*tournamentAudit) owns(e *event.Event) bool { return e.Type == event.TableCounted }

func (*tournamentAudit) dealt(*event.Game, Record) {}

func (*tournamentAudit) finish() {}

func (a *tournamentAudit) take(e *event.Event, game *openGame) error {
	switch {
	case e.Type == event.TableCounted:
		a.count(e)
	case game == nil || !game.seated:
	case e.Type == event.Started:
		if table, err := event.NewGame(a.Catalog, e); err == nil && table.Table.Roster().Tournament {
			a.all[e.Game] = new(tournament)
		}
	case game.over() && a.all[e.Game] != nil:
		// Any fault is reported when the game is dealt again.
		if table, fault := game.standing(); fault == nil {
			a.all[e.Game].places = season.PlacesOf(table)
		}
	}
	return nil
}

func (a *tournamentAudit) count(e *event.Event) {
	counted := a.all[e.Table]
	if counted == nil || !e.By.IsStaff() {
		a.add(failed(checkSeasons, e.Seq, "only staff put a table in a season, and only a tournament that has been opened"))
		return
	}
	if counted.places != nil {
		a.add(noted(checkSeasons, e.Seq, "In event %d, when its places were already known, %q changed the season in which tournament %s counts.", e.Seq, e.By, e.Table))
	}
	counted.season = e.Season
}

// resultsIn leaves out those who are banned as the log ends.
func (a *tournamentAudit) resultsIn(id games.ID) (results []season.Result) {
	for _, counted := range a.all {
		if counted.season == id && len(counted.places) > 0 {
			results = append(results, lo.OmitBy(counted.places, func(player games.PlayerID, _ int) bool { return a.books.banned[player] }))
		}
	}
	return results
}
