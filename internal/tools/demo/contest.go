package demo

import (
	"context"
	"slices"
	"time"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/contests"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/server"
	"github.com/baize/baize/projections"
)

// openDaily begins a series that closes at midnight UTC, in the first game with a solver. Its key makes
// that happen once in a house, however often the server starts.
func openDaily(ctx context.Context, b *server.Backend) error {
	kinds := b.Catalog.Current()
	i := slices.IndexFunc(kinds, func(k games.Kind) bool { return k.Abilities().Solver && contests.Suits(k) })
	if i < 0 {
		return nil
	}
	const day = 24 * time.Hour
	now, about := b.House.Time(), kinds[i].About()
	midnight := now.Add(time.Hour).Truncate(day).Add(day)
	plan := contests.Plan{Title: dailyTitle(about), Kind: about.Kind, ClosesIn: midnight.Sub(now), Repeat: true, Every: day}
	_, err := b.Contests.Open(ctx, plan, house.Act{By: demonstrator, Key: event.RequestOf("the demonstration's series", nil)})
	return err
}

func dailyTitle(about games.About) string { return "Daily " + about.Title + " (demo)" }

// enterContests plays the demonstration's contest of the day, once, and leaves a club's own alone.
func (b *Bot) enterContests(ctx context.Context) error {
	open, err := b.Views.Contests(projections.ContestFilter{Over: new(false), Limit: -1})
	for i := 0; i < len(open) && err == nil; i++ {
		kind, _ := b.Catalog.Find(open[i].Kind, open[i].Opening.RulesVersion) // the server checked at its start that it has these rules
		if open[i].Title != dailyTitle(kind.About()) {
			continue
		}
		game, refusal := b.Contests.Enter(ctx, open[i].ID, house.Start{Player: b.Player})
		if refusal == nil {
			refusal = b.playOut(ctx, kind, game)
		}
		err = unlessRefused(refusal)
	}
	return err
}
