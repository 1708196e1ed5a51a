package tables

import (
	"bytes"
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/samber/lo"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/internal/seasons/season"
	"github.com/baize/baize/projections"
)

var (
	errNoTournament = games.Refuse("not_a_tournament", "Only a table that was opened as a tournament can count in a season.")
	errBotHasSat    = games.Refuse("bots_not_allowed", "A bot has a seat or a place in this tournament, and a season is for people.")
	errPeopleOnly   = games.Forbidden.Refuse("bots_not_allowed", "This tournament counts in a season, which is for people.")
)

// Count has a tournament's places count in a season, or in none if that is empty. It logs nothing if that is so already.
func (t *Tables) Count(ctx context.Context, id, seasonID games.ID, act house.Act) (projections.Tournament, error) {
	if _, err := t.house.Reader.Find(id, replay.Viewer{Staff: true}); err != nil {
		return projections.Tournament{}, err
	}
	found, err := t.house.Views.Tournament(id)
	if errors.Is(err, projections.ErrNotFound) {
		return found, errNoTournament
	}
	if err != nil || found.Season == seasonID {
		return found, err
	}
	err = t.house.Decide(ctx, func(term *house.Term) error {
		game, err := term.Game(id)
		if err != nil {
			return err
		}
		isPlayingBot := func(s games.Sitter) bool { return (s.Seat != 0 || s.Played) && t.accounts.IsBot(s.Player) }
		if seasonID != "" && slices.ContainsFunc(game.Table.Roster().Sitters(), isPlayingBot) {
			return errBotHasSat
		}
		return term.Record(&event.Event{Type: event.TableCounted, By: act.By, Table: id, Season: seasonID})
	})
	found.Season = seasonID
	return found, err
}

// ResultsIn is the seasons.Source of tournaments.
func (t *Tables) ResultsIn(_ context.Context, id games.ID, banned projections.PlayerSet) (results []season.Result, _ error) {
	all, err := t.house.Views.TournamentsIn(id, 0, -1)
	for _, tournament := range all {
		maps.DeleteFunc(tournament.Places, func(player games.PlayerID, _ int) bool { return banned.Has(player) })
		results = append(results, tournament.Places)
	}
	return results, err
}

// countedBook is the writer's house.Book of the live tournaments that count in a season. It keeps bots from sitting down at them.
// The log does not say who is a bot, so no audit checks that.
type countedBook struct {
	tables map[games.ID]struct{}
	isBot  func(games.PlayerID) bool
}

func (b *countedBook) Load(views *projections.Views) error {
	live, err := views.LiveCountedTournaments()
	b.tables = lo.Keyify(live)
	return err
}

func (b *countedBook) Check(e, start *event.Event) error {
	if start == nil {
		return nil
	}
	if _, counts := b.tables[start.Game]; counts && b.isBot(e.By.Player()) && !bytes.Equal(e.Move, event.LeaveMove) {
		return errPeopleOnly
	}
	return nil
}

func (b *countedBook) Apply(e, _ *event.Event) {
	switch {
	case e.Type == event.TableCounted && e.Season != "":
		b.tables[e.Table] = struct{}{}
	case e.Type == event.TableCounted:
		delete(b.tables, e.Table)
	case e.Ends():
		delete(b.tables, e.Game)
	}
}

// Restored has nothing to log: a live tournament is voided as any game is.
func (*countedBook) Restored(*house.Term, *event.Event) error { return nil }
