package house

import (
	"bytes"
	"context"
	"errors"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/dealer"
	"github.com/baize/baize/internal/replay"
)

// Enter starts a player's one game in a contest.
func (h *House) Enter(ctx context.Context, s Start) (replay.Game, error) {
	if err := checkSize("The options", s.Options); err != nil {
		return replay.Game{}, err
	}
	game, err := h.submitForGame(ctx, request{key: s.Key, viewer: replay.Viewer{Player: s.Player}}, func(t *term) (*liveGame, error) { return t.enter(s) })
	if !errors.Is(err, errNotOpen) {
		return game, err
	}
	if _, err := h.closedContest(ctx, s.Contest); err != nil {
		return game, err
	}
	return game, dealer.ErrContestClosed
}

func (t *term) enter(s Start) (*liveGame, error) {
	wallet, err := t.walletInGoodStanding(s.Player)
	if err != nil {
		return nil, err
	}
	contest := t.contests.open[s.Contest]
	if contest == nil {
		return nil, errNotOpen
	}
	terms := contest.opening
	if err := t.house.checkEntry(s, terms); err != nil {
		return nil, err
	}
	switch earlier := contest.entered[s.Player]; {
	case contest.void != nil || t.now >= terms.ClosesAt:
		return nil, dealer.ErrContestClosed
	case earlier != "":
		return nil, games.Refuse("already_entered", "You have entered this contest, with game %s. Each player enters once.", earlier)
	}
	if err := t.house.checkRoomForGame(wallet); err != nil {
		return nil, err
	}
	start := &event.Event{
		By: event.Actor(s.Player), Kind: terms.Kind, RulesVersion: terms.RulesVersion, Options: terms.Options, Nonce: terms.Nonce,
		ClientSeed: terms.ClientSeed, Contest: terms.Contest, ClosesAt: terms.ClosesAt, Request: s.Key,
	}
	game, err := t.house.newGame(start)
	if err != nil {
		return nil, err
	}
	return game, t.deal(game, start)
}

// checkEntry refuses a request for another game than the contest's.
func (h *House) checkEntry(s Start, terms *event.Event) error {
	if s.Kind != "" && s.Kind != terms.Kind {
		return games.Invalid("invalid_value", "This contest is of %s, not of %.40q.", terms.Kind, s.Kind)
	}
	if len(s.Options) == 0 || string(s.Options) == "null" || string(s.Options) == "{}" {
		return nil
	}
	asked, err := event.NewGame(h.Catalog, &event.Event{Type: event.Started, Kind: terms.Kind, RulesVersion: terms.RulesVersion, Options: s.Options})
	if err == nil && !bytes.Equal(asked.Table.Options(), terms.Options) {
		err = games.Invalid("invalid_option", "An entry has the contest's options, %s. Leave them out.", terms.Options)
	}
	return err
}

// checkContest refuses a player's move in an entry whose contest is being voided.
func (t *term) checkContest(game *liveGame) error {
	if contest := t.contests.open[game.Start.Contest]; contest != nil && contest.void != nil {
		return dealer.ErrContestClosed
	}
	return nil
}

// countEntry follows an event that has been recorded in an entry.
func (t *term) countEntry(game *liveGame) {
	contest := t.contests.open[game.Start.Contest]
	if game.Version() == 1 {
		contest.entered[game.Player()] = game.ID()
		contest.live++
	}
	if game.Over() {
		contest.live--
	}
}
