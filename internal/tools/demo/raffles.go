package demo

import (
	"context"
	"encoding/json"
	"time"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/raffles"
	"github.com/baize/baize/internal/server"
	"github.com/baize/baize/projections"
)

var demonstrator = event.Staff("demo")

// openRaffle opens a raffle that a visitor has time to enter. It takes the house's seed, since a demonstration calls no relay.
func openRaffle(ctx context.Context, b *server.Backend) error {
	plan := raffles.Plan{Title: "Raffle (demo)", Prizes: []string{"A hamper", "A mug", "A pack of cards"}, ClosesIn: 5 * time.Minute, Chance: games.FromHouse}
	_, err := b.Raffles.Open(ctx, plan, house.Act{By: demonstrator})
	return err
}

// enterRaffles enters the demonstration's raffles, and leaves a club's own alone.
func (b *Bot) enterRaffles(ctx context.Context) error {
	live, err := b.Views.Raffles(projections.RaffleFilter{Over: new(false), Limit: -1})
	for i := 0; i < len(live) && err == nil; i++ {
		if live[i].OpenedBy == demonstrator {
			_, refusal := b.House.Play(ctx, house.Move{Game: live[i].ID, Player: b.Player, Move: json.RawMessage(`{"type":"enter"}`)})
			err = unlessRefused(refusal)
		}
	}
	return err
}
