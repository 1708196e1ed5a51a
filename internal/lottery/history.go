package lottery

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/samber/lo"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/lottery/results"
	"github.com/baize/baize/projections"
)

// Grace is how long after its time a draw may be made and paid before it is called overdue.
const Grace = time.Minute

// The work that a draw and a finding count for in games.YieldAfter, in bytes.
const (
	drawCost    = 512
	findingCost = 128
)

// historyAt is the key of whatever is cached about a history. It names the finished draws of a stretch of history, which do not change.
type historyAt struct {
	lottery, rules string
	from, until    int64
	version        int64
}

func (h *History) keyOf(f projections.DrawFilter) historyAt {
	return historyAt{f.Lottery, f.Rules, f.From.UnixMilli(), f.Until.UnixMilli(), h.house.Views.HistoryVersion()}
}

// Audit checks a stretch of the history. For the house's own, it also lists each void or overdue draw.
func (h *History) Audit(ctx context.Context, stretch Stretch) (results.Report, error) {
	filter := stretch.Filter
	live, err := h.house.Views.LiveDraws(filter)
	if err != nil {
		return results.Report{}, err
	}
	key := h.keyOf(filter)
	report, known := h.reports.Get(key)
	if !known {
		if report, err = h.auditFinished(ctx, stretch); err != nil {
			return report, err
		}
		h.reports.Add(key, report)
	}
	for _, draw := range live {
		if finding, troubled := trouble(draw, h.house.Time()); troubled {
			report.Findings = append(slices.Clip(report.Findings), finding)
		}
	}
	return report, games.YieldAfter(ctx, len(report.Findings)*findingCost)
}

func (h *History) auditFinished(ctx context.Context, stretch Stretch) (results.Report, error) {
	lottery := stretch.Lottery
	history := results.File{Name: "The history", Lottery: lottery, Stored: true}
	if lottery.Unscheduled {
		return h.auditOwn(ctx, history, stretch.Filter)
	}
	unreplaced, disputed := map[results.Date][]results.Draw{}, map[results.Date]bool{}
	err := h.house.Views.EachDraw(stretch.Filter, func(draw projections.Draw) error {
		result := resultOf(draw)
		switch {
		case draw.Standing != projections.Counts:
		case draw.State == projections.DrawDrawn:
			history.Draws = append(history.Draws, result)
		case draw.Correction != nil && draw.Slot() == 0:
			history.Withdrawn = append(history.Withdrawn, slices.Repeat([]results.Date{result.Date}, max(lottery.Calendar.DrawsOn(result.Date), 1))...)
		case draw.Correction != nil:
			history.Withdrawn = append(history.Withdrawn, result.Date)
		}
		if draw.Standing != projections.Replaced {
			unreplaced[result.Date] = append(unreplaced[result.Date], result)
		}
		if draw.Standing == projections.Conflict {
			disputed[result.Date] = true
		}
		return games.YieldAfter(ctx, drawCost)
	})
	if err != nil {
		return results.Report{}, err
	}
	report := results.Audit(lottery, []results.File{history})
	for date := range disputed {
		claims := lo.Map(unreplaced[date], func(result results.Draw, _ int) string { return claim(result) })
		report.Findings = append(report.Findings, results.Finding{Kind: results.KindConflict, Date: date, Detail: strings.Join(claims, "; ") + "."})
	}
	slices.SortStableFunc(report.Findings, func(a, b results.Finding) int { return cmp.Compare(a.Date, b.Date) })
	return report, nil
}

// Check compares a ticket with every draw that counts in a stretch of the history. Of the house's own draws, it lists at most the given number of best matches.
func (h *History) Check(ctx context.Context, stretch Stretch, white, specials string, most int) (results.Checked, error) {
	checker, err := results.NewChecker(stretch.Lottery, white, specials)
	if err != nil {
		return results.Checked{}, games.Invalid("invalid_ticket", "This ticket cannot be checked: %v.", err)
	}
	if stretch.Lottery.Unscheduled {
		own, err := h.ownDrawsIn(ctx, stretch.Filter)
		return checker.Rank(own.drawn, most), err
	}
	counted, err := h.countedIn(ctx, stretch)
	checker.AddCounted(counted)
	return checker.Finish(), err
}

// countedIn gives the draws that count in a stretch of a real lottery's history. They are the same for every ticket.
func (h *History) countedIn(ctx context.Context, stretch Stretch) (results.Counted, error) {
	key := h.keyOf(stretch.Filter)
	if counted, known := h.counted.Get(key); known {
		return counted, nil
	}
	history := results.File{Stored: true}
	err := h.house.Views.EachDraw(stretch.Filter, func(draw projections.Draw) error {
		switch {
		case draw.State != projections.DrawDrawn:
		case draw.Standing == projections.Counts:
			history.Draws = append(history.Draws, resultOf(draw))
		case draw.Standing == projections.Conflict:
			history.Disputed = append(history.Disputed, resultOf(draw))
		}
		return games.YieldAfter(ctx, drawCost)
	})
	if err != nil {
		return results.Counted{}, err
	}
	counted := results.Count(stretch.Lottery, []results.File{history})
	h.counted.Add(key, counted)
	return counted, nil
}

func trouble(draw projections.Draw, now time.Time) (results.Finding, bool) {
	finding := results.Finding{Kind: results.KindOverdue, Date: results.Date(draw.Date), Draw: string(draw.ID), ClosesAt: draw.ClosesAt.Time()}
	switch late := draw.At.Time().Sub(draw.DueAt.Time()); {
	case draw.State == projections.DrawVoid:
		finding.Kind, finding.Detail = results.KindVoid, fmt.Sprintf("This draw was voided, for the reason %q.", draw.VoidReason)
	case draw.Over() && late > Grace:
		finding.Detail = fmt.Sprintf("This draw was settled %v after it was due.", late.Round(time.Second))
	case !draw.Over() && now.Sub(draw.DueAt.Time()) > Grace:
		finding.Detail = fmt.Sprintf("This draw was due %v ago and has not been settled.", now.Sub(draw.DueAt.Time()).Round(time.Second))
	}
	return finding, finding.Detail != ""
}
