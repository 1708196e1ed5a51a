package lottery

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/baize/baize/games/lotto"
	"github.com/baize/baize/internal/limiter"
	"github.com/baize/baize/internal/lottery/results"
	"github.com/baize/baize/projections"
)

// Grace is how long after its time a draw may be made and paid before it is called overdue.
const Grace = time.Minute

// What a draw and a finding count for in the limiter.
const (
	drawCost    = 512
	findingCost = 128
)

// historyAt names the finished draws of a stretch of history, which do not change.
type historyAt struct {
	lottery     string
	from, until int64
	version     int64
}

// Audit checks a stretch of the history. For the house's own, it also lists each void or overdue draw.
func (d *Draws) Audit(ctx context.Context, filter projections.DrawFilter) (results.Report, error) {
	return limiter.Do(ctx, func() (results.Report, error) {
		live, err := d.house.Views.LiveDraws(filter)
		if err != nil {
			return results.Report{}, err
		}
		key := historyAt{filter.Lottery, filter.From.UnixMilli(), filter.Until.UnixMilli(), d.house.Views.HistoryVersion()}
		report, known := d.reports.Get(key)
		if !known {
			if report, err = d.auditFinished(ctx, filter); err != nil {
				return report, err
			}
			d.reports.Add(key, report)
		}
		for _, draw := range live {
			if finding, troubled := trouble(draw, d.house.Time()); troubled {
				report.Findings = append(slices.Clip(report.Findings), finding)
			}
		}
		return report, limiter.Spend(ctx, len(report.Findings)*findingCost)
	})
}

func (d *Draws) auditFinished(ctx context.Context, filter projections.DrawFilter) (results.Report, error) {
	lottery, isReal := results.BuiltIn().Named(filter.Lottery)
	if !isReal {
		lottery = houseLottery()
	}
	history := results.File{Name: "The history", Lottery: lottery}
	var troubles []results.Finding
	err := d.house.Views.EachDraw(filter, func(draw projections.Draw) error {
		if finding, troubled := trouble(draw, d.house.Time()); troubled && draw.Over() {
			troubles = append(troubles, finding)
		}
		if draw.State == projections.DrawDrawn {
			row := results.Draw{
				Date: results.Date(draw.Date), White: slices.Sorted(slices.Values(draw.White)), Specials: []int{draw.Mega}, Source: draw.Source, Era: draw.Rules,
			}
			if !isReal {
				row.ID, row.ClosesAt = string(draw.ID), draw.ClosesAt.Time()
			}
			history.Draws = append(history.Draws, row)
		}
		return limiter.Spend(ctx, drawCost)
	})
	if err != nil {
		return results.Report{}, err
	}
	report := results.Audit(lottery, []results.File{history})
	report.Findings = append(report.Findings, troubles...)
	return report, nil
}

// houseLottery has an era for each set of rules.
func houseLottery() results.Lottery {
	lottery := results.Lottery{Name: projections.HouseLottery, Title: "The house's draws", Unscheduled: true}
	for _, plan := range lotto.Plans() {
		lottery.Eras = append(lottery.Eras, results.Era{
			Name: plan.Name, White: results.Pool{Balls: plan.WhitePool, Drawn: lotto.WhiteBalls}, Special: results.Pool{Balls: plan.MegaPool, Drawn: 1},
		})
	}
	return lottery
}

func trouble(draw projections.Draw, now time.Time) (results.Finding, bool) {
	finding := results.Finding{Kind: results.KindOverdue, Date: results.Date(draw.Date), Draw: string(draw.ID), ClosesAt: draw.ClosesAt.Time()}
	switch late := draw.At.Time().Sub(draw.DueAt.Time()); {
	case draw.DueAt == 0: // a real lottery's
	case draw.State == projections.DrawVoid:
		finding.Kind, finding.Detail = results.KindVoid, fmt.Sprintf("This draw was voided, for the reason %q.", draw.VoidReason)
	case draw.Over() && late > Grace:
		finding.Detail = fmt.Sprintf("This draw was settled %v after it was due.", late.Round(time.Second))
	case !draw.Over() && now.Sub(draw.DueAt.Time()) > Grace:
		finding.Detail = fmt.Sprintf("This draw was due %v ago and has not been settled.", now.Sub(draw.DueAt.Time()).Round(time.Second))
	}
	return finding, finding.Detail != ""
}
