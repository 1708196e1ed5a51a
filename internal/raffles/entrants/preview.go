package entrants

import (
	"context"

	"golang.org/x/text/cases"

	"github.com/baize/baize/games"
)

// The most that a preview shows of the entrants, of the repeated labels, and of the lines of each.
const (
	shownEntrants = 10
	shownRepeats  = 50
	shownLines    = 10
)

// Preview says what a list holds, before anything is logged.
type Preview struct {
	Count         int       `json:"count"`
	TotalWeight   uint64    `json:"total_weight"`
	First         []Entrant `json:"first" doc:"Up to 10."`
	RepeatedCount int       `json:"repeated_count" doc:"How many labels stand more than once, in any case. Each time is an entry of its own."`
	Repeated      []Repeat  `json:"repeated" doc:"The first 50 of them."`
	Reading       string    `json:"reading" doc:"How the list was read."`
	Warnings      []string  `json:"warnings" doc:"What was left out or assumed."`
	Headings      []string  `json:"headings" doc:"One for each column of a text; empty for a column without."`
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
		Count: len(l.Entrants), TotalWeight: l.weight, First: l.Entrants[:min(len(l.Entrants), shownEntrants)],
		Repeated: []Repeat{}, Reading: l.reading, Warnings: append([]string{}, l.warnings...), Headings: append([]string{}, l.headings...),
	}
	// seen has the place of a label's first entrant, and from its second time its place among the repeats.
	type places struct{ entrant, repeat int }
	seen, fold := make(map[string]places, len(l.Entrants)), cases.Fold()
	for i, entrant := range l.Entrants {
		if i%1000 == 0 {
			if err := games.Yield(ctx); err != nil {
				return Preview{}, err
			}
		}
		key := fold.String(entrant.Label)
		at, again := seen[key]
		if !again {
			seen[key] = places{i, none}
			continue
		}
		if at.repeat == none {
			at.repeat = preview.RepeatedCount
			seen[key] = at
			if preview.RepeatedCount++; at.repeat < shownRepeats {
				first := l.Entrants[at.entrant]
				preview.Repeated = append(preview.Repeated, Repeat{first.Label, 1, []int{first.Line}})
			}
		}
		if at.repeat < shownRepeats {
			repeat := &preview.Repeated[at.repeat]
			if repeat.Times++; len(repeat.Lines) < shownLines {
				repeat.Lines = append(repeat.Lines, entrant.Line)
			}
		}
	}
	return preview, nil
}
