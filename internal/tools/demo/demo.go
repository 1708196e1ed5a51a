// Package demo has bots play through the real house, so that every page has something to show.
package demo

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"github.com/baize/baize/events"
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/fair"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/internal/server"
	"github.com/baize/baize/projections"
)

const (
	bots = 6
	// pace is the time between one bot's moves, once it has played each game in a hurry.
	pace = 1500 * time.Millisecond
)

// Run plays until ctx ends.
func Run(ctx context.Context, b *server.Backend) {
	if b.House.AwaitReady(ctx) != nil {
		return
	}
	if err := Open(ctx, b); err != nil {
		b.Logger.Warn("part of the demonstration could not be opened", "cause", err)
	}
	var playing sync.WaitGroup
	defer playing.Wait()
	for _, kind := range b.Catalog.Current() {
		if canBeListed(kind) {
			playing.Go(func() { (&Table{Backend: b, Kind: kind}).run(ctx) })
		}
	}
	for n := range bots {
		playing.Go(func() {
			bot := &Bot{Backend: b}
			for b.House.AwaitReady(ctx) == nil && ctx.Err() == nil {
				if err := bot.playRound(ctx, n); err != nil && ctx.Err() == nil {
					b.Logger.Warn("a demonstration bot was stopped", "cause", err)
					events.Pause(ctx, 10*time.Second)
				}
				bot.Pace = pace
			}
		})
	}
}

// Open opens a draw, a contest and a raffle, as far as the house has games for them.
func Open(ctx context.Context, b *server.Backend) error {
	return errors.Join(unlessNotOffered(openDraw(ctx, b)), openDaily(ctx, b), unlessNotOffered(openRaffle(ctx, b)))
}

func unlessNotOffered(err error) error {
	if refusal, ok := errors.AsType[*games.Refusal](err); ok && refusal.Code == "unknown_kind" {
		return nil
	}
	return err
}

// Bot is a player whose moves are those of each game's own bot.
type Bot struct {
	*server.Backend
	Player games.PlayerID
	// Pace is the time between moves.
	Pace time.Duration
}

// Join makes the bot a player.
func (b *Bot) Join(ctx context.Context, name string) error {
	id := house.NewPlayerID()
	if _, err := b.House.Join(ctx, id); err != nil {
		return err
	}
	b.Player = id
	return b.Accounts.SetName(ctx, id, name)
}

// playRound plays each one-player kind once, starting from the n-th, with a ticket in any draw on sale.
func (b *Bot) playRound(ctx context.Context, n int) error {
	if b.Player == "" {
		if err := b.Join(ctx, fmt.Sprint("Demo bot ", n+1)); err != nil {
			return err
		}
	}
	if err := errors.Join(b.enterRaffles(ctx), b.enterContests(ctx)); err != nil {
		return err
	}
	kinds := slices.DeleteFunc(slices.Clone(b.Catalog.Current()), func(kind games.Kind) bool { return !kind.Abilities().Alone() })
	for i := range kinds {
		if err := errors.Join(b.buyTickets(ctx), b.Play(ctx, kinds[(n+i)%len(kinds)])); err != nil {
			return err
		}
	}
	return nil
}

func (b *Bot) buyTickets(ctx context.Context) error {
	if err := b.Views.Sync(ctx); err != nil {
		return err
	}
	onSale, err := b.Views.Draws(projections.DrawFilter{Lottery: projections.HouseLottery}, projections.DrawOpen, 0, 3)
	for _, draw := range onSale {
		order := fmt.Appendf(nil, `{"type":"buy","quick_picks":%d}`, 1+rand.IntN(4))
		_, refusal := b.House.Play(ctx, house.Move{Game: draw.ID, Player: b.Player, Move: order})
		err = errors.Join(err, unlessRefused(refusal))
	}
	return err
}

// Play plays one game to its end, after a refill if one is due. The bot sees only the Game that a player is given.
func (b *Bot) Play(ctx context.Context, kind games.Kind) error {
	if _, err := b.House.Refill(ctx, b.Player, nil); unlessRefused(err) != nil {
		return err
	}
	game, err := b.House.Start(ctx, house.Start{Player: b.Player, Kind: kind.About().Kind, ClientSeed: fair.NewNonce()})
	if err != nil {
		return err
	}
	return b.playOut(ctx, kind, game)
}

func (b *Bot) playOut(ctx context.Context, kind games.Kind, game replay.Game) (err error) {
	for err == nil && !game.Over {
		move, hasChoice := kind.BotMove(game.View, game.Moves)
		if !hasChoice {
			move = event.LeaveMove
		}
		if b.Pace > 0 && !events.Pause(ctx, b.Pace) {
			return ctx.Err()
		}
		game, err = b.House.Play(ctx, house.Move{Game: game.ID, Player: b.Player, Move: move})
	}
	return err
}

// unlessRefused returns nil for a refusal by the rules or the wallet, which is part of play, and any other error as it is.
func unlessRefused(err error) error {
	if games.RefusedForNow(err) {
		return nil
	}
	return err
}
