// Package season is the rules of seasons: which event may follow, and how results add up to a table.
// The server and the audit both use it. It knows a competition only by the ranks that it gave.
package season

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sort"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/standings/rank"
)

// ErrNotOpened is the fault of an event that joins a season which the log does not have.
var ErrNotOpened = errors.New("its season had not been opened")

// Book is an event.Book of seasons. It has each one's opening. An event of any other type joins a season by naming it.
type Book map[games.ID]*event.Event

// Check implements event.Book.
func (b Book) Check(e, _ *event.Event) error {
	switch opens := e.Type == event.SeasonOpened; {
	case e.Season == "":
	case !opens && b[e.Season] == nil:
		return ErrNotOpened
	case opens && b[e.Season] != nil:
		return fmt.Errorf("season %.40s was opened before", e.Season)
	case opens && (!e.By.IsStaff() || e.Terms.Best < 0):
		return errors.New("only staff open a season, and it cannot count fewer than no results")
	}
	return nil
}

// Apply implements event.Book.
func (b Book) Apply(e, _ *event.Event) {
	if e.Type == event.SeasonOpened && b[e.Season] == nil {
		b[e.Season] = e
	}
}

// Result is the outcome of one competition: the rank of each player who has one, from 1. Those who tie have the same.
type Result map[games.PlayerID]int

// PlacesOf gives the Result of a table that is over. It is empty unless that was a tournament, which started and was not voided.
func PlacesOf(game *event.Game) Result {
	places := Result{}
	for _, sitter := range game.Table.Roster().Sitters() {
		if sitter.Place > 0 && game.Void == nil {
			places[sitter.Player] = sitter.Place
		}
	}
	return places
}

// Line is one player's place in a season.
type Line struct {
	Rank    int            `json:"rank" doc:"Equal points share one."`
	Player  games.PlayerID `json:"player"`
	Points  int64          `json:"points"`
	Results int            `json:"results" doc:"How often the player was ranked."`
	Counted int            `json:"counted" doc:"How many of those results are in the points."`
}

// Table adds results up, with the most points first. In each, a player gets one point, and one for each player ranked below.
// If best is above 0, only that many of each player's results count.
func Table(results []Result, best int) []Line {
	earned := map[games.PlayerID][]int64{}
	for _, result := range results {
		ranks := slices.Sorted(maps.Values(result))
		for player, own := range result {
			below := len(ranks) - sort.SearchInts(ranks, own+1)
			earned[player] = append(earned[player], int64(1+below))
		}
	}
	table := make([]Line, 0, len(earned))
	for player, points := range earned {
		line := Line{Player: player, Results: len(points), Counted: len(points)}
		if best > 0 {
			line.Counted = min(line.Results, best)
		}
		slices.Sort(points)
		for _, counted := range points[line.Results-line.Counted:] {
			line.Points += counted
		}
		table = append(table, line)
	}
	slices.SortFunc(table, func(a, b Line) int { return cmp.Or(cmp.Compare(b.Points, a.Points), cmp.Compare(a.Player, b.Player)) })
	for i := range table {
		table[i].Rank = rank.Of(table, i, func(l Line) rank.Key { return rank.Key{Ranked: true, Score: l.Points} })
	}
	return table
}
