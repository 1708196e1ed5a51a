package audit

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/seasons/season"
)

const checkSeasons = "seasons"

// seasonAudit holds a whole log to the rules of seasons, and works out their tables as the log ends.
type seasonAudit struct {
	*export
	book season.Book
	// sources has a function for each feature whose results count, which gives those of one season.
	sources []func(games.ID) []season.Result
}

func newSeasonAudit(x *export, sources ...func(games.ID) []season.Result) *seasonAudit {
	return &seasonAudit{export: x, book: season.Book{}, sources: sources}
}

func (*seasonAudit) owns(e *event.Event) bool { return e.Type == event.SeasonOpened }

func (*seasonAudit) dealt(*event.Game, Record) {}

func (s *seasonAudit) take(e *event.Event, _ *openGame) error {
	if err := s.book.Check(e, nil); err != nil {
		s.add(failed(checkSeasons, e.Seq, "%v", err))
	}
	s.book.Apply(e, nil)
	return nil
}

// table gives a season's standings, and the number of results in them.
func (s *seasonAudit) table(id games.ID) ([]season.Line, int) {
	var results []season.Result
	for _, source := range s.sources {
		results = append(results, source(id)...)
	}
	return season.Table(results, s.book[id].Terms.Best), len(results)
}

func seasonLine(l season.Line) string {
	return fmt.Sprintf("%d. %s with %s from %s", l.Rank, l.Player, plural(l.Points, "point"), plural(l.Counted, "result"))
}

// finish notes each season's first ten places.
func (s *seasonAudit) finish() {
	for _, id := range slices.Sorted(maps.Keys(s.book)) {
		table, results := s.table(id)
		var top []string
		for _, line := range table[:min(10, len(table))] {
			top = append(top, seasonLine(line))
		}
		opening := s.book[id]
		s.add(noted(checkSeasons, opening.Seq, "Season %s, %q, has %s, and ranks %s. %s",
			id, opening.Terms.Title, plural(results, "finished competition"), plural(len(table), "player"), strings.Join(top, "; ")))
	}
}

// addTable gives a verdict the whole standings of the season that the auditor asked for, if any.
func (s *seasonAudit) addTable(verdict *Verdict) error {
	switch {
	case s.book[s.Season] != nil:
		verdict.SeasonTable, _ = s.table(s.Season)
	case s.Season != "" && verdict.OK:
		return fmt.Errorf("it has no season %.40q", s.Season)
	}
	return nil
}
