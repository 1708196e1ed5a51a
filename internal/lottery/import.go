package lottery

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/samber/lo"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/lottery/results"
	"github.com/baize/baize/internal/sheet"
	"github.com/baize/baize/projections"
)

const (
	// ballsAnEvent keeps an event well under the log's limit: it is 2,000 draws of five and one.
	ballsAnEvent, resultsAnEvent = 12_000, 2000
	// maxResults is ten times the draws of the oldest built-in lottery.
	maxResults     = 50_000
	listedFindings = 200
	sampleRows     = 5
)

// Imported is what an import did, or would do, with each row of a file.
type Imported struct {
	Lottery      string            `json:"lottery"`
	Source       string            `json:"source"`
	Preview      bool              `json:"preview" doc:"Set if nothing was logged."`
	Rows         int               `json:"rows"`
	From         results.Date      `json:"from" format:"date" doc:"The file's earliest draw."`
	To           results.Date      `json:"to" format:"date" doc:"Its latest."`
	Sample       []SampleRow       `json:"sample" doc:"Its first rows, as they were read."`
	Added        int               `json:"added" doc:"Rows new to the history, those in conflict included."`
	Known        int               `json:"known" doc:"Rows that the history already had."`
	LeftOut      int               `json:"left_out" doc:"Rows from before the lottery's first known era."`
	Conflicts    []results.Finding `json:"conflicts" doc:"Rows that disagree with an earlier source. Both are kept, and the earlier one counts."`
	Findings     []results.Finding `json:"findings" doc:"The first 200 of what else an audit of the file alone finds."`
	MoreFindings int               `json:"more_findings" doc:"How many more it finds."`
	Unchecked    results.Span      `json:"unchecked,omitzero" doc:"The dates that this audit checked for long holes only, since their calendar is not known."`
	Notes        []string          `json:"notes"`
	Table        sheet.Excerpt     `json:"table,omitzero" doc:"The file's first rows, and what each column is taken for."`
}

// SampleRow is a row of a file.
type SampleRow struct {
	Line     int          `json:"line"`
	Date     results.Date `json:"date" format:"date"`
	White    []int        `json:"white"`
	Specials []int        `json:"specials"`
}

// Import adds a file's new results to the history, or with preview only says what it would add. A large
// file is several events; if the server stops between them, importing the file again adds the rest.
func (h *History) Import(ctx context.Context, file results.File, act house.Act, preview bool) (Imported, error) {
	// An export's disputed results come after the others, and so stay in conflict. One without a draw to dispute would count.
	drawn := lo.SliceToMap(file.Draws, func(d results.Draw) (results.Date, bool) { return d.Date, true })
	file.Draws = slices.Concat(file.Draws, slices.DeleteFunc(slices.Clone(file.Disputed), func(d results.Draw) bool { return !drawn[d.Date] }))
	if err := h.checkImport(file); err != nil {
		return Imported{}, err
	}
	report := describeFile(file)
	report.Preview = preview
	unlock, err := h.lockHistory(ctx)
	if err != nil {
		return report, err
	}
	defer unlock()
	days := map[results.Date]*recordedDay{}
	filter := projections.DrawFilter{Lottery: file.Lottery.Name, From: report.From.Time(), Until: report.To.Time().AddDate(0, 0, 1)}
	err = h.house.Views.EachDraw(filter, func(draw projections.Draw) error {
		dayOf(days, results.Date(draw.Date)).add(resultOf(draw), draw.Slot(), draw.Standing)
		return games.YieldAfter(ctx, drawCost)
	})
	if err != nil {
		return report, err
	}
	fresh, widest := report.sift(file, days), 1
	for _, result := range fresh {
		widest = max(widest, len(result.White)+len(result.SpecialBalls()))
	}
	if preview {
		return report, nil
	}
	for batch := range slices.Chunk(fresh, min(resultsAnEvent, ballsAnEvent/widest)) {
		// The import goes on if its caller goes away, so that the next one cannot overtake it.
		imported := &event.Import{Lottery: file.Lottery.Name, Source: file.Name, Draws: batch}
		if err := h.house.Record(context.WithoutCancel(ctx), &event.Event{Type: event.Imported, By: act.By, Import: imported, Reason: act.Reason}); err != nil {
			return report, err
		}
	}
	return report, nil
}

// lockHistory waits until the views have every earlier import and correction, and keeps others out.
func (h *History) lockHistory(ctx context.Context) (unlock func(), err error) {
	h.importing.Lock()
	if err := h.house.AwaitViews(ctx); err != nil {
		h.importing.Unlock()
		return nil, err
	}
	return h.importing.Unlock, nil
}

// checkImport refuses rows that can never be right.
func (h *History) checkImport(file results.File) error {
	if len(file.Draws) > maxResults {
		return games.Invalid("unreadable_file", "%s has %d draws, and an import takes %d. Nothing was imported.", file.Name, len(file.Draws), maxResults)
	}
	for _, draw := range file.Draws {
		if fault := h.impossible(file.Lottery, draw); fault != "" {
			return games.Invalid("unreadable_file", "%s, line %d: %s. Nothing was imported.", file.Name, draw.Line, fault)
		}
	}
	return nil
}

// impossible says why a result cannot be right, or is empty. The balls of a result from before the first era are not checked.
func (h *History) impossible(lottery results.Lottery, draw results.Draw) string {
	if tomorrow := results.DateOf(h.house.Now().Add(24 * time.Hour)); draw.Date > tomorrow {
		return fmt.Sprintf("%s has not come yet", draw.Date)
	}
	if i, inEra := lottery.EraOf(draw); inEra && len(draw.White)+len(draw.Specials) > 0 {
		if fault := lottery.Eras[i].Fault(lottery.Words, draw); fault != "" {
			return fmt.Sprintf("%s is not a %s draw of %s, since %s", draw.Numbers(), lottery.Title, draw.Date, fault)
		}
	}
	return ""
}

func describeFile(file results.File) Imported {
	report := Imported{Lottery: file.Lottery.Name, Source: file.Name, Rows: len(file.Draws), Notes: file.Notes}
	report.From, report.To = file.Dates()
	for _, draw := range file.Draws[:min(len(file.Draws), sampleRows)] {
		report.Sample = append(report.Sample, SampleRow{Line: draw.Line, Date: draw.Date, White: draw.White, Specials: draw.Specials})
	}
	audit := results.Audit(file.Lottery, []results.File{file})
	report.Unchecked = audit.Unchecked
	findings := slices.DeleteFunc(audit.Findings, func(f results.Finding) bool { return f.Kind == results.KindConflict })
	report.Findings = findings[:min(len(findings), listedFindings)]
	report.MoreFindings = len(findings) - len(report.Findings)
	return report
}

// sift counts the file's rows, and gives those that are new, in date order.
func (report *Imported) sift(file results.File, days map[results.Date]*recordedDay) (fresh []event.Result) {
	for _, row := range file.Draws {
		dayOf(days, row.Date).offered[row.Numbers()] = true
	}
	for _, row := range file.Draws {
		if _, inEra := file.Lottery.EraOf(row); !inEra {
			report.LeftOut++
			continue
		}
		day := days[row.Date]
		entry, known := day.entries[row.Numbers()]
		if known {
			report.Known++
		} else {
			report.Added++
			row.Source = file.Name
			entry = day.place(row, file.Lottery.Calendar)
			result := event.ResultOf(string(row.Date), row.White, row.Specials)
			if entry.slot > 1 {
				result.Draw = entry.slot
			}
			fresh = append(fresh, result)
		}
		if entry.standing == projections.Conflict {
			report.Conflicts = append(report.Conflicts, results.Finding{Kind: results.KindConflict, Date: row.Date, Detail: fmt.Sprintf(
				"%s, line %d, has %s, where %s.", file.Name, row.Line, row.Numbers(), claim(day.counted(entry.slot)))})
		}
	}
	slices.SortStableFunc(fresh, func(a, b event.Result) int { return strings.Compare(a.Date, b.Date) })
	return fresh
}
