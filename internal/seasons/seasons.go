// Package seasons opens seasons and keeps their tables. Their rules are in package season.
package seasons

import (
	"context"
	"errors"
	"maps"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/seasons/season"
	"github.com/baize/baize/projections"
)

var errNoSeason = games.NotFound.Refuse("season_not_found", "There is no such season.")

// Source gives the results that one feature has in a season, ranked without the banned players.
// The feature's view sets the season's revision whenever those results change.
type Source func(ctx context.Context, id games.ID, banned projections.PlayerSet) ([]season.Result, error)

// Seasons runs the seasons of one house.
type Seasons struct {
	house   house.Writer
	sources []Source
	tables  *lru.Cache[games.ID, table]
}

// table is a season's lines, with all that they were worked out from.
type table struct {
	lines                []season.Line
	revision, generation int64
	// banned is as it stood after lastAct.
	banned  projections.PlayerSet
	lastAct int64
}

// New makes the Seasons of a house.
func New(w house.Writer, sources ...Source) *Seasons {
	w.AddBook(&book{})
	tables, _ := lru.New[games.ID, table](16) // fails only for a size below 1
	return &Seasons{house: w, sources: sources, tables: tables}
}

// Open opens a season. best is as in season.Table.
func (s *Seasons) Open(ctx context.Context, title string, best int, act house.Act) (projections.Season, error) {
	e, err := s.house.DecideEvent(ctx, act.Key, func(t *house.Term) (*event.Event, error) {
		e := &event.Event{Type: event.SeasonOpened, By: act.By, Season: games.ID(house.NewID("s_")), Terms: &event.Terms{Title: title, Best: best}, Request: act.Key}
		return e, t.Record(e)
	})
	if err == nil {
		err = s.house.Views.Sync(ctx)
	}
	if err != nil {
		return projections.Season{}, err
	}
	return s.Find(e.Season)
}

// Find gives a season as the views have it.
func (s *Seasons) Find(id games.ID) (projections.Season, error) {
	found, err := s.house.Views.Season(id)
	if errors.Is(err, projections.ErrNotFound) {
		err = errNoSeason
	}
	return found, err
}

// Table gives a season's whole standings, which the caller must not change.
func (s *Seasons) Table(ctx context.Context, id games.ID) ([]season.Line, error) {
	generation := s.house.Views.Generation()
	found, err := s.Find(id)
	if err != nil {
		return nil, err
	}
	lastAct, err := s.house.Views.LastAct()
	if err != nil {
		return nil, err
	}
	kept, isKept := s.tables.Get(id)
	isKept = isKept && kept.revision == found.Revision && kept.generation == generation
	if isKept && kept.lastAct == lastAct {
		return kept.lines, nil
	}
	banned, err := s.house.Views.Banned()
	if err != nil {
		return nil, err
	}
	// Most acts of staff ban nobody.
	if !isKept || !maps.Equal(kept.banned, banned) {
		kept.lines, err = s.addUp(ctx, found, banned)
		if err != nil {
			return nil, err
		}
	}
	s.tables.Add(id, table{lines: kept.lines, revision: found.Revision, generation: generation, banned: banned, lastAct: lastAct})
	return kept.lines, nil
}

func (s *Seasons) addUp(ctx context.Context, found projections.Season, banned projections.PlayerSet) ([]season.Line, error) {
	var results []season.Result
	for _, source := range s.sources {
		some, err := source(ctx, found.ID, banned)
		if err != nil {
			return nil, err
		}
		results = append(results, some...)
	}
	return season.Table(results, found.Best), nil
}

// book is the writer's house.Book of seasons.
type book struct{ season.Book }

func (b *book) Load(views *projections.Views) error {
	all, err := views.Seasons(0, -1)
	b.Book = season.Book{}
	for _, found := range all {
		b.Apply(found.Opening, nil)
	}
	return err
}

func (b *book) Check(e, start *event.Event) error {
	err := b.Book.Check(e, start)
	if errors.Is(err, season.ErrNotOpened) {
		return errNoSeason
	}
	return err
}

// Restored has nothing to void, since a season has no secret.
func (*book) Restored(*house.Term, *event.Event) error { return nil }
