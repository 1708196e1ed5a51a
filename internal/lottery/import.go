package lottery

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/lottery/results"
	"github.com/baize/baize/projections"
)

const (
	// resultsAnEvent keeps an event well under the log's limit.
	resultsAnEvent = 2000
	// maxResults is many times the draws that either lottery has had.
	maxResults = 50_000
)

// Imported is what an import did with each row of a file.
type Imported struct {
	Lottery   string            `json:"lottery"`
	Source    string            `json:"source"`
	Rows      int               `json:"rows"`
	Added     int               `json:"added" doc:"Rows new to the history, those in conflict included."`
	Known     int               `json:"known" doc:"Rows that the history already had."`
	LeftOut   int               `json:"left_out" doc:"Rows from before the lottery's first known era."`
	Conflicts []results.Finding `json:"conflicts" doc:"Rows that disagree with an earlier source. Both are kept, and the earlier one counts."`
	Notes     []string          `json:"notes"`
}

// Import adds a file's new results to the history. A large file is several events; if the server
// stops between them, importing the file again adds the rest.
func (d *Draws) Import(ctx context.Context, file results.File, act house.Act) (Imported, error) {
	report := Imported{Lottery: file.Lottery.Name, Source: file.Name, Rows: len(file.Draws), Notes: file.Notes}
	if err := d.checkImport(file); err != nil {
		return report, err
	}
	d.importing.Lock()
	defer d.importing.Unlock()
	if !d.house.Ready() {
		return report, games.ErrUnavailable
	}
	if err := d.house.Views.Sync(ctx); err != nil {
		return report, err
	}
	stored, err := d.house.Views.DrawHistory(projections.DrawFilter{Lottery: file.Lottery.Name})
	if err != nil {
		return report, err
	}
	fresh := report.sift(file, stored)
	for batch := range slices.Chunk(fresh, resultsAnEvent) {
		// The import goes on if its caller goes away, so that the next one cannot overtake it.
		if err := d.house.Import(context.WithoutCancel(ctx), event.Import{Lottery: file.Lottery.Name, Source: file.Name, Draws: batch}, act); err != nil {
			return report, err
		}
	}
	return report, nil
}

// checkImport refuses rows that can never be right, since the log cannot take them back.
func (d *Draws) checkImport(file results.File) error {
	if len(file.Draws) > maxResults {
		return games.Invalid("unreadable_file", "%s has %d draws, and an import takes %d. Nothing was imported.", file.Name, len(file.Draws), maxResults)
	}
	tomorrow := results.DateOf(d.house.Now().Add(24 * time.Hour))
	for _, draw := range file.Draws {
		var fault string
		switch at, inEra := file.Lottery.EraOf(draw); {
		case draw.Date > tomorrow:
			fault = fmt.Sprintf("%s has not come yet", draw.Date)
		case inEra && (!file.Lottery.Eras[at].White.Holds(draw.White) || !file.Lottery.Eras[at].Special.Holds(draw.Specials)):
			era := file.Lottery.Eras[at]
			fault = fmt.Sprintf("%v and %v are not a %s draw of %s, which had five different balls of %d and one of %d",
				draw.White, draw.Specials, file.Lottery.Title, draw.Date, era.White.Balls, era.Special.Balls)
		default:
			continue
		}
		return games.Invalid("unreadable_file", "%s, line %d: %s. Nothing was imported.", file.Name, draw.Line, fault)
	}
	return nil
}

// sift counts the file's rows, and gives those that are new, in date order.
func (report *Imported) sift(file results.File, stored []projections.Draw) []event.Result {
	numbers := func(d projections.Draw) string { return fmt.Sprint(d.Date, d.White, d.Mega) }
	first, known := map[string]projections.Draw{}, map[string]bool{}
	note := func(draw projections.Draw) {
		known[numbers(draw)] = true
		if _, taken := first[draw.Date]; !taken {
			first[draw.Date] = draw
		}
	}
	for _, draw := range stored {
		note(draw)
	}
	var fresh []event.Result
	for _, row := range file.Draws {
		if _, inEra := file.Lottery.EraOf(row); !inEra {
			report.LeftOut++
			continue
		}
		draw := projections.Draw{Date: string(row.Date), White: row.White, Mega: row.Specials[0], Source: file.Name}
		if earlier, taken := first[draw.Date]; taken && numbers(earlier) != numbers(draw) {
			report.Conflicts = append(report.Conflicts, results.Finding{Kind: "conflict", Date: row.Date, Detail: fmt.Sprintf(
				"%s, line %d, has %v and %d, where %s has %v and %d.",
				file.Name, row.Line, draw.White, draw.Mega, earlier.Source, earlier.White, earlier.Mega)})
		}
		if known[numbers(draw)] {
			report.Known++
			continue
		}
		report.Added++
		note(draw)
		fresh = append(fresh, event.Result{Date: draw.Date, White: draw.White, Mega: draw.Mega})
	}
	slices.SortStableFunc(fresh, func(a, b event.Result) int { return strings.Compare(a.Date, b.Date) })
	return fresh
}
