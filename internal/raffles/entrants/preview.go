package entrants

import (
	"context"
	"slices"

	"golang.org/x/text/cases"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/sheet"
)

// The most that a preview shows of the entrants, of the repeated labels, and of the lines of each.
const (
	shownEntrants = 10
	shownRepeats  = 50
	shownLines    = 10
)

// Preview says what a list holds, before anything is logged.
type Preview struct {
	Count         int           `json:"count"`
	TotalWeight   uint64        `json:"total_weight"`
	First         []Entrant     `json:"first" doc:"Up to 10."`
	RepeatedCount int           `json:"repeated_count" doc:"How many labels stand more than once, in any case. Each time is an entry of its own."`
	Repeated      []Repeat      `json:"repeated" doc:"The first 50 of them."`
	Reading       string        `json:"reading" doc:"How the list was read."`
	Warnings      []string      `json:"warnings" doc:"What was left out or assumed."`
	Headings      []string      `json:"headings" doc:"One for each column of a text; empty for a column without."`
	Table         sheet.Excerpt `json:"table,omitzero" doc:"The first rows of a text or a file, and what each column is taken for."`
}

// Repeat is a label that stands more than once.
type Repeat struct {
	Label string `json:"label"`
	Times int    `json:"times"`
	Lines []int  `json:"lines" doc:"The first 10."`
}

// Preview sums the list up.
func (l List) Preview(ctx context.Context) (Preview, error) {
	preview := Preview{
		Count: len(l.Entrants), TotalWeight: l.total, First: l.Entrants[:min(len(l.Entrants), shownEntrants)],
		Repeated: []Repeat{}, Reading: l.reading, Warnings: append([]string{}, l.warnings...), Headings: append([]string{}, l.excerpt.Headings...), Table: l.excerpt,
	}
	repeats, err := repeatsIn(ctx, l.Entrants)
	preview.RepeatedCount = len(repeats)
	for _, places := range repeats[:min(len(repeats), shownRepeats)] {
		repeat := Repeat{Label: l.Entrants[places[0]].Label, Times: len(places)}
		for _, place := range places[:min(len(places), shownLines)] {
			repeat.Lines = append(repeat.Lines, l.Entrants[place].Line)
		}
		preview.Repeated = append(preview.Repeated, repeat)
	}
	return preview, err
}

// repeatsIn gives the places of each label that stands more than once, in any case.
func repeatsIn(ctx context.Context, entrants []Entrant) ([][]int, error) {
	var all [][]int
	seen, fold := make(map[string]int, len(entrants)), cases.Fold()
	for i := 0; i < len(entrants) && games.Yield(ctx) == nil; i++ {
		key := fold.String(entrants[i].Label)
		if _, again := seen[key]; !again {
			seen[key], all = len(all), append(all, nil)
		}
		all[seen[key]] = append(all[seen[key]], i)
	}
	return slices.DeleteFunc(all, func(places []int) bool { return len(places) == 1 }), ctx.Err()
}
