package coach

import (
	"cmp"
	"context"
	"encoding/json"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/replay"
)

// Advice is what to play in a game as it stands.
type Advice struct {
	Version int             `json:"version" doc:"The version that it is for."`
	Move    json.RawMessage `json:"move,omitzero" doc:"It can be posted as it is. Left out where there is nothing to suggest."`
	Why     string          `json:"why"`
	Source  string          `json:"source" enum:"view,solver" doc:"view: from what the player sees, and no more. solver: with every card known, in a practice game."`
	Outlook games.Outlook   `json:"verdict,omitzero" enum:"winnable,unwinnable,unknown,inapplicable" doc:"Whether the game can still be won. Only in a practice game."`
}

// Advise suggests a move. For a real game it has no seed, so it cannot give a card away.
func (c *Coach) Advise(ctx context.Context, id games.ID, viewer replay.Viewer) (Advice, error) {
	summary, err := c.house.Reader.Find(id, viewer)
	if err != nil {
		return Advice{}, err
	}
	if summary.Over {
		return Advice{}, games.ErrOver
	}
	if summary.Mode() == event.ModePublic {
		return Advice{}, errNoAdvice
	}
	game, err := c.house.Reader.Current(ctx, id, viewer)
	if err != nil {
		return Advice{}, err
	}
	seat, err := c.house.Reader.Seat(game, cmp.Or(game.Player(), viewer.Player))
	if err != nil {
		return Advice{}, err
	}
	if game.Over() {
		return Advice{}, games.ErrOver
	}
	fromView, able := game.Table.Advise(seat)
	if !able {
		return Advice{}, errNoAdvice
	}
	advice := Advice{Version: game.Version(), Why: fromView.Why, Source: "view"}
	if fromView.Move != nil {
		advice.Move = *fromView.Move
	}
	if game.Mode == event.ModePractice && game.Table.Kind().Abilities().Solver {
		return c.askSolver(ctx, game, advice)
	}
	return advice, nil
}

var errNoAdvice = games.Refuse("no_advice", "There is no advice for this kind of game.")

// askSolver replaces the advised move with the solver's. If the solver has no move, it only adds the solver's verdict.
func (c *Coach) askSolver(ctx context.Context, game *event.Game, advice Advice) (Advice, error) {
	chance, err := c.house.Chance(game)
	if err != nil {
		return advice, err
	}
	err = c.solve(ctx, adviceBudget, func(ctx context.Context) error {
		solved, _ := game.Table.Solve(ctx, chance)
		advice.Outlook = solved.Outlook
		switch {
		case solved.Move != nil:
			advice.Move, advice.Why, advice.Source = *solved.Move, solved.Why, "solver"
		case solved.Outlook == games.Unwinnable:
			advice.Move, advice.Why, advice.Source = nil, solved.Why, "solver"
		default:
			advice.Why = solved.Why + " " + advice.Why
		}
		return nil
	})
	return advice, err
}
