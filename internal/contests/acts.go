package contests

import (
	"context"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/contests/contest"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/projections"
)

// recordAct logs what staff do to a contest, open or closed, unless check refuses it.
func (c *Contests) recordAct(ctx context.Context, e *event.Event, act house.Act, check func(*contest.State) error) (projections.Contest, error) {
	e.By, e.Reason, e.Request = act.By, act.Reason, act.Key
	made, err := c.settle(ctx, e, func(t *house.Term, state *contest.State, pay func() error) error {
		if err := check(state); err != nil {
			return err
		}
		if err := t.Record(e); err != nil {
			return err
		}
		return pay()
	})
	return c.after(ctx, made, err)
}

// Stop makes an open contest the last of its series.
func (c *Contests) Stop(ctx context.Context, id games.ID, act house.Act) (projections.Contest, error) {
	return c.recordAct(ctx, &event.Event{Type: event.ContestStopped, Contest: id}, act, func(state *contest.State) error {
		switch {
		case state.Closing != nil && state.Repeats():
			return games.Refuse("contest_closed", "This contest has closed, and its series has gone on. Stop the one that is open.")
		case state.Closing != nil:
			return event.ErrEntriesClosed
		case !state.Repeats():
			return games.Refuse("not_repeating", "This contest is already the last of its series.")
		}
		return nil
	})
}

// Void takes a contest's ranks away, and any prizes that it has paid. One that is still open then closes at once.
func (c *Contests) Void(ctx context.Context, id games.ID, act house.Act) (projections.Contest, error) {
	return c.recordAct(ctx, &event.Event{Type: event.ContestVoided, Contest: id}, act, func(state *contest.State) error {
		if state.Void != nil {
			return games.Refuse("already_void", "This contest is already void.")
		}
		return nil
	})
}

// Rule logs a disqualified or a reinstated event for a player's entry.
func (c *Contests) Rule(ctx context.Context, id games.ID, player games.PlayerID, what event.Type, act house.Act) (projections.Contest, error) {
	e := &event.Event{Type: what, Contest: id, Player: player}
	return c.recordAct(ctx, e, act, func(state *contest.State) error { return refusalOf(state.CheckRuling(e)) })
}
