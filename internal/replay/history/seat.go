package history

import (
	"slices"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/replay"
)

// watchingSeat follows a watcher's own place at a table from frame to frame, so that no frame needs a query.
type watchingSeat struct {
	games.Seat
	// since is the version that the balance was read after.
	since   int
	players []replay.Sitter
}

func (w *watchingSeat) addTo(frame *replay.Frame, g *event.Game, own *hands) error {
	if players := replay.SittersOf(g); !slices.Equal(players, w.players) {
		w.players, frame.Players = players, slices.Clone(players)
	}
	frame.SeatFree = replay.HasFreeSeat(g)
	if w.Player == "" {
		return nil
	}
	if e := g.Last; e.Version > w.since {
		if e.By.Player() == w.Player {
			w.Balance = g.Balance()
		}
		for _, chips := range e.Chips {
			if chips.Player == w.Player {
				w.Balance = chips.Balance
			}
		}
	}
	moves, err := own.moves(g, w.Seat)
	frame.Yours = &replay.Yours{Moves: moves, Balance: w.Balance}
	return err
}
