package contests

import (
	"bytes"
	"cmp"
	"context"
	"errors"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/replay"
)

// Enter starts a player's one game in a contest.
func (c *Contests) Enter(ctx context.Context, id games.ID, s house.Start) (replay.Game, error) {
	if err := s.CheckSize(); err != nil {
		return replay.Game{}, err
	}
	game, err := c.house.DecideGame(ctx, s.Key, replay.Viewer{Player: s.Player}, func(t *house.Term) (*house.LiveGame, error) { return c.enter(t, id, s) })
	if !errors.Is(err, errNotOpen) {
		return game, err
	}
	_, err = c.findLatest(ctx, id)
	return game, cmp.Or[error](err, event.ErrEntriesClosed)
}

func (c *Contests) enter(t *house.Term, id games.ID, s house.Start) (*house.LiveGame, error) {
	wallet, err := t.WalletInGoodStanding(s.Player)
	if err != nil {
		return nil, err
	}
	state := c.book.All[id]
	if state == nil {
		return nil, errNotOpen
	}
	opening := state.Opening
	if err := c.checkSameGame(s, opening); err != nil {
		return nil, err
	}
	if t.Now() >= state.DueAt() {
		return nil, event.ErrEntriesClosed
	}
	if err := cmp.Or(refusalOf(state.CheckFirstEntry(s.Player)), t.CheckRoomForGame(wallet)); err != nil {
		return nil, err
	}
	return t.StartGame(&event.Event{
		By: event.Actor(s.Player), Kind: opening.Kind, RulesVersion: opening.RulesVersion, Options: opening.Options, Nonce: opening.Nonce,
		ClientSeed: opening.ClientSeed, Contest: id, ClosesAt: opening.ClosesAt, Request: s.Key,
	})
}

// checkSameGame refuses a request that names another game, or other options, than the contest's.
func (c *Contests) checkSameGame(s house.Start, opening *event.Event) error {
	if s.Kind != "" && s.Kind != opening.Kind {
		return games.Invalid("invalid_value", "This contest is of %s, not of %.40q.", opening.Kind, s.Kind)
	}
	if len(s.Options) == 0 || string(s.Options) == "null" || string(s.Options) == "{}" {
		return nil
	}
	asked, err := event.NewGame(c.house.Catalog, &event.Event{Type: event.Started, Kind: opening.Kind, RulesVersion: opening.RulesVersion, Options: s.Options})
	if err == nil && !bytes.Equal(asked.Table.Options(), opening.Options) {
		err = games.Invalid("invalid_option", "An entry has the contest's options, %s. Leave them out.", opening.Options)
	}
	return err
}
