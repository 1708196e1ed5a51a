package audit

import (
	"cmp"
	"fmt"
	"time"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
)

// openGame is a game whose seed is not known yet. Its table is set out from the logged facts, and
// only if something asks for it.
type openGame struct {
	Record
	catalog games.Catalog
	// These are set only in the audit of a whole log. players lists those who have the game among their live ones.
	seated, sealed bool
	players        []games.PlayerID

	table *event.Game
	fault *Check
}

// standing gives the game as its events so far tell it, or the first of them that makes no sense.
func (g *openGame) standing() (*event.Game, *Check) {
	for g.fault == nil && (g.table == nil || g.table.Version() < len(g.Events)) {
		next := g.start()
		if g.table != nil {
			next = g.Events[g.table.Version()]
		}
		var err error
		if g.table, err = event.Advance(g.catalog, g.table, next); err != nil {
			g.fault = failed(checkDealing, next.Seq, "%.300s", err.Error())
		} else if difference := compareTransfers(g.table, next); difference != "" {
			g.fault = failed(checkDealing, next.Seq, "%s", difference)
		} else if fault := checkEntryEvent(g.table, next); fault != nil {
			g.fault = fault
		} else if g.table.EndsWith(next) && !next.Ends() {
			// Or the house could deal what it liked, and have the game pass for unfinished.
			g.fault = failed(checkDealing, next.Seq, seedKeptBack)
		} else {
			g.fault = checkHosted(g.table)
		}
	}
	return g.table, g.fault
}

// compareTransfers checks an event's chips against its own facts, which needs no seed.
func compareTransfers(game *event.Game, e *event.Event) string {
	unexplained := map[games.PlayerID]games.Cents{}
	for _, chips := range e.Chips {
		unexplained[chips.Player] += chips.Change
	}
	if !game.Mode.FromPurse() {
		for _, transfer := range game.Transfers {
			if transfer.Player == "" {
				transfer.Player = cmp.Or(game.Player(), e.By.Player())
			}
			unexplained[transfer.Player] -= transfer.Change
		}
	}
	for _, amount := range unexplained {
		if amount != 0 {
			return "its chips are not the ones that its facts move"
		}
	}
	return ""
}

func (g *openGame) describeUnfinished(now event.Time) *Check {
	game, fault := g.standing()
	if fault != nil {
		return fault
	}
	start := g.start()
	note := noted(noteUnfinished, start.Seq, "Game %s (%s), started in event %d, is not over.", start.Game, start.Kind, start.Seq)
	if game.Over() {
		note.Detail = fmt.Sprintf("Game %s (%s) is over, and its seed is secret until %s closes.", start.Game, start.Kind, g.dealName())
	}
	// Idle time counts only while the house runs, which the log does not show.
	if due, ok := game.Due(); ok && !game.EndsWhenIdle() && due.At.Add(overdueAfter).Before(now.Time()) {
		note.Detail += " It is overdue: the house should have moved at " + event.TimeOf(due.At).String() + "."
	}
	return note
}

// overdueAfter allows for a house that has just started, and has deadlines to catch up on.
const overdueAfter = time.Minute
