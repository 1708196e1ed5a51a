package demo

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/baize/baize/events"
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/fair"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/internal/server"
)

const (
	// resultPause leaves a round's result on the table for long enough to be read.
	resultPause = 5 * time.Second
	// guestWait is how long the bots wait at a new table for the people of the last one.
	guestWait = 20 * time.Second
)

const botsAtATable = 3

var listed = json.RawMessage(`{"listed":true}`)

// Table keeps one listed table of a seated kind going, with a few bots and a free seat.
type Table struct {
	*server.Backend
	Kind games.Kind

	id games.ID
	// rounds is how many had been settled at the last step.
	rounds int
	// guests sat at the table before this one, and are waited for until guestsBy.
	guests   []games.PlayerID
	guestsBy time.Time
}

// bots gives the table's own players. Their ids are fixed, so that after a restart they go on where they sit.
func (t *Table) bots() (ids []games.PlayerID) {
	for n := range botsAtATable {
		hash := sha256.Sum256(fmt.Append(nil, t.Kind.About().Kind, n))
		ids = append(ids, games.PlayerID(fmt.Sprintf("p_tablebot%x", hash[:6])))
	}
	return ids
}

// canBeListed reports whether a kind is seated, and takes the usual option for a place in the lobby.
func canBeListed(kind games.Kind) bool {
	table, err := kind.NewTable(listed)
	return err == nil && table.Roster().Listed
}

func (t *Table) run(ctx context.Context) {
	for t.House.AwaitReady(ctx) == nil && ctx.Err() == nil {
		pause, err := t.Step(ctx)
		if unlessRefused(err) != nil && ctx.Err() == nil {
			t.Logger.Warn("the demonstration's table was stopped", "cause", err)
			pause = 10 * time.Second
		}
		events.Pause(ctx, pause)
	}
}

// Step does the next thing that the table needs of its bots, and says how long to pause.
func (t *Table) Step(ctx context.Context) (time.Duration, error) {
	if err := t.Views.Sync(ctx); err != nil {
		return pace, err
	}
	if t.id == "" {
		return pace, t.findOrOpen(ctx)
	}
	game, err := t.Reader.Current(ctx, t.id, replay.Viewer{})
	if err != nil {
		return pace, err
	}
	if rounds := game.Status().Rounds; rounds != t.rounds {
		t.rounds = rounds
		return resultPause, nil
	}
	roster := game.Table.Roster()
	if game.Over() {
		return pace, t.goOn(ctx, roster)
	}
	seated := slices.DeleteFunc(t.bots(), func(bot games.PlayerID) bool { return roster.SeatOf(bot) == 0 })
	if len(seated) == 0 { // the table is the guests' own now
		t.id = ""
		return 0, nil
	}
	free := roster.Seats - roster.Taken()
	if free == 0 && !roster.Closed {
		return pace, t.move(ctx, seated[len(seated)-1], event.LeaveMove)
	}
	t.guests = slices.DeleteFunc(t.guests, func(guest games.PlayerID) bool {
		return roster.SeatOf(guest) != 0 || t.Now().After(t.guestsBy)
	})
	for _, bot := range t.bots() {
		if _, err := roster.Offer(bot, ""); err != nil || free <= 1+len(t.guests) {
			continue
		}
		// The others play on without a bot that is banned or cannot buy in.
		err := t.sit(ctx, bot)
		if _, isRefused := errors.AsType[*games.Refusal](err); !isRefused {
			return 0, err
		}
	}
	if len(t.guests) > 0 {
		return pace, nil
	}
	return pace, errors.Join(t.refill(ctx, seated), t.Tables.MoveOneBot(ctx, game, seated))
}

func (t *Table) sit(ctx context.Context, bot games.PlayerID) error {
	if err := t.Tables.StakeBot(ctx, bot); err != nil {
		return err
	}
	return t.move(ctx, bot, fmt.Appendf(nil, `{"type":%q,"client_seed":%q}`, games.Sit, fair.NewNonce()))
}

func (t *Table) findOrOpen(ctx context.Context) error {
	for n, bot := range t.bots() {
		if err := t.Tables.EnrolBot(ctx, bot, fmt.Sprint("Table bot ", n+1)); err != nil {
			return err
		}
	}
	if err := t.Views.Sync(ctx); err != nil {
		return err
	}
	for _, bot := range t.bots() {
		wallet, err := t.Views.Wallet(bot)
		if err != nil {
			return err
		}
		for _, id := range wallet.Live {
			game, err := t.Reader.Current(ctx, id, replay.Viewer{Player: bot})
			if err != nil {
				return err
			}
			if game.Table.Roster().SeatOf(bot) != 0 {
				t.id = id
				return nil
			}
		}
	}
	opener := t.bots()[0]
	if err := t.Tables.StakeBot(ctx, opener); err != nil {
		return err
	}
	game, err := t.House.Start(ctx, house.Start{Player: opener, Kind: t.Kind.About().Kind, Options: listed, ClientSeed: fair.NewNonce()})
	t.id = game.ID
	return err
}

// goOn opens the table that follows a finished one, and notes which guests to wait for.
func (t *Table) goOn(ctx context.Context, last games.Roster) error {
	t.guests, t.guestsBy = nil, t.Now().Add(guestWait)
	for _, sitter := range last.Sitters() {
		if sitter.Seat != 0 && !slices.Contains(t.bots(), sitter.Player) {
			t.guests = append(t.guests, sitter.Player)
		}
	}
	opener := t.bots()[0]
	if err := t.Tables.StakeBot(ctx, opener); err != nil {
		return err
	}
	game, err := t.Tables.Next(ctx, t.id, house.Start{Player: opener, ClientSeed: fair.NewNonce()})
	t.id, t.rounds = game.ID, 0
	return err
}

// refill is for the games in which a seated bot bets from its wallet.
func (t *Table) refill(ctx context.Context, bots []games.PlayerID) error {
	for _, bot := range bots {
		wallet, err := t.Views.Wallet(bot)
		if err == nil && wallet.Balance < games.RefillBelow {
			_, err = t.House.Refill(ctx, bot, nil)
		}
		if unlessRefused(err) != nil {
			return err
		}
	}
	return nil
}

func (t *Table) move(ctx context.Context, bot games.PlayerID, move json.RawMessage) error {
	_, err := t.House.Play(ctx, house.Move{Game: t.id, Player: bot, Move: move})
	return err
}
