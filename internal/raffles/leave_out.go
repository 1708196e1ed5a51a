package raffles

import (
	"encoding/json"
	"slices"

	"github.com/samber/lo"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/raffle"
	"github.com/baize/baize/internal/accounts"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/projections"
)

// numbersAnEvent keeps a move that leaves players out within the size of an event.
const numbersAnEvent = 5000

// barred knows, on the writer's goroutine, which players may not win. It is a house.Book.
type barred struct {
	accounts *accounts.Book
	banned   projections.PlayerSet
}

func (b *barred) Load(views *projections.Views) (err error) {
	b.banned, err = views.Banned()
	return err
}

func (*barred) Check(_, _ *event.Event) error            { return nil }
func (*barred) Restored(*house.Term, *event.Event) error { return nil }

func (b *barred) Apply(e, _ *event.Event) {
	if e.Type == event.Banned || e.Type == event.Unbanned {
		b.banned[e.Player] = e.Type == event.Banned
	}
}

// leaveOut gives the moves that take banned and deleted players out of a raffle whose seal is due.
func (b *barred) leaveOut(game *event.Game) (moves []json.RawMessage) {
	state, isRaffle := games.StateOf[raffle.State](game.Table)
	if !isRaffle || state.Terms().Number == 0 {
		return nil
	}
	entries, sealed := state.Entries()
	if sealed {
		return nil
	}
	var numbers []int64
	last := lo.LastOrEmpty(state.LeftOut()).Number
	for _, entry := range entries {
		if player := entry.Player(); player != "" && entry.Number > last && (b.banned[player] || b.accounts.IsDeleted(player)) {
			numbers = append(numbers, entry.Number)
		}
	}
	for part := range slices.Chunk(numbers, numbersAnEvent) {
		moves = append(moves, games.Line(raffle.Move{Type: raffle.LeaveOut, Numbers: part})...)
	}
	return moves
}
