// Package tables takes the players of a finished table on to the next one, seats the house's bots, and has tournaments count
// in seasons. Play at a table is the writer's, as in any game.
package tables

import (
	"context"
	"encoding/json"
	"errors"
	"sync"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/accounts"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/projections"
)

// Tables is the service of one house.
type Tables struct {
	house    house.Writer
	accounts *accounts.Book
	refills  func() event.Refills
	// seating lets one caller at a time pick bots.
	seating sync.Mutex
	// following lets one caller at a time look for the table after another.
	following house.Locks[games.ID]
}

// New makes the Tables of a house, whose rule on refills the function gives.
func New(w house.Writer, book *accounts.Book, refills func() event.Refills) *Tables {
	w.AddBook(&countedBook{isBot: book.IsBot})
	return &Tables{house: w, accounts: book, refills: refills}
}

func sitMove(clientSeed string) json.RawMessage {
	move, _ := json.Marshal(struct { // it holds only texts
		Type       string `json:"type"`
		ClientSeed string `json:"client_seed,omitempty"`
	}{games.Sit, clientSeed})
	return move
}

// Next seats a player at the table that follows a finished one, and opens it on their commitment if they
// are the first to ask. Start has the player, their seeds and their key.
func (t *Tables) Next(ctx context.Context, after games.ID, s house.Start) (replay.Game, error) {
	viewer := replay.Viewer{Player: s.Player}
	id, opened, err := t.findOrOpenNext(ctx, after, s)
	if err != nil || id == "" {
		return opened, err
	}
	// The key of the request that opened the table is not among those of its moves.
	if game, found, err := t.house.StartedUnder(ctx, s.Key, viewer); err != nil || found {
		return game, err
	}
	game, err := t.house.Play(ctx, house.Move{Game: id, Player: s.Player, Move: sitMove(s.ClientSeed), Key: s.Key})
	if refusal, ok := errors.AsType[*games.Refusal](err); !ok || refusal.Code != "already_seated" && refusal.Code != "game_over" {
		return game, err
	}
	if err := t.house.Views.Sync(ctx); err != nil {
		return replay.Game{}, err
	}
	return t.house.Reader.Game(ctx, id, viewer)
}

// findOrOpenNext gives the id of the next table if there is one already. Otherwise it opens that table, and gives the game.
func (t *Tables) findOrOpenNext(ctx context.Context, after games.ID, s house.Start) (found games.ID, opened replay.Game, err error) {
	defer t.following.Lock(after)()
	askedIn, viewer := t.house.CurrentTerm(), replay.Viewer{Player: s.Player}
	if err := t.house.AwaitViews(ctx); err != nil {
		return "", opened, err
	}
	before, err := t.house.Reader.Find(after, viewer)
	switch {
	case err != nil:
		return "", opened, err
	case !before.Seated:
		return "", opened, games.Refuse("not_a_table", "Only a table for several players has a next game. Start another.")
	case !before.Over:
		return "", opened, games.Refuse("game_not_over", "This table is still playing. Sit down at it, or wait for its end.")
	}
	if found, err = t.house.Views.Following(after); !errors.Is(err, projections.ErrNotFound) {
		return found, opened, err
	}
	start, err := t.house.Views.Event(before.No)
	if err != nil {
		return "", opened, err
	}
	s.Kind, s.Options, s.Follows = start.Kind, start.Options, after
	// It goes on if its caller goes away, so that the next caller cannot overtake it.
	opened, err = t.house.DecideGame(context.WithoutCancel(ctx), s.Key, viewer, func(term *house.Term) (*house.LiveGame, error) {
		if term != askedIn { // a commit of the earlier term may have opened the next table
			return nil, games.ErrUnavailable
		}
		return term.Start(s)
	})
	return "", opened, err
}
