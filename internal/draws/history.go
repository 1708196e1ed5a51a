package draws

import (
	"fmt"
	"slices"
	"time"

	"github.com/baize/baize/games/lotto"
	"github.com/baize/baize/internal/results"
	"github.com/baize/baize/projections"
)

// Grace is how long after its time a draw may be made and paid before it is called overdue.
const Grace = time.Minute

// Audit checks a stretch of the history. For the house's own, it also lists each void or overdue draw.
func (o *Office) Audit(filter projections.DrawFilter) (results.Report, error) {
	stored, err := o.house.Views.DrawHistory(filter)
	if err != nil {
		return results.Report{}, err
	}
	lottery, isReal := results.Named(filter.Lottery)
	if !isReal {
		lottery = houseLottery()
	}
	history := results.File{Name: "the history", Lottery: lottery}
	var troubles []results.Finding
	for _, draw := range stored {
		if finding, troubled := trouble(draw, o.house.Now()); troubled {
			troubles = append(troubles, finding)
		}
		if draw.State != projections.DrawDrawn {
			continue
		}
		row := results.Draw{
			Date: results.Date(draw.Date), White: slices.Sorted(slices.Values(draw.White)), Mega: []int{draw.Mega}, Source: draw.Source, Era: draw.Rules,
		}
		if !isReal {
			row.ID = string(draw.ID)
		}
		history.Draws = append(history.Draws, row)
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
			Name: plan.Name, White: results.Pool{Balls: plan.WhitePool, Drawn: lotto.WhiteBalls}, Mega: results.Pool{Balls: plan.MegaPool, Drawn: 1},
		})
	}
	return lottery
}

func trouble(draw projections.Draw, now time.Time) (results.Finding, bool) {
	finding := results.Finding{Kind: results.KindOverdue, Date: results.Date(draw.Date), Draw: string(draw.ID)}
	switch late := draw.At.Time().Sub(draw.DueAt.Time()); {
	case draw.DueAt == 0: // a real lottery's
	case draw.State == projections.DrawVoid:
		finding.Kind, finding.Detail = results.KindVoid, fmt.Sprintf("Draw %s was voided, for the reason %q.", draw.ID, draw.VoidReason)
	case draw.Over() && late > Grace:
		finding.Detail = fmt.Sprintf("Draw %s was due at %v and was settled %v later.", draw.ID, draw.DueAt, late.Round(time.Second))
	case !draw.Over() && now.Sub(draw.DueAt.Time()) > Grace:
		finding.Detail = fmt.Sprintf("Draw %s was due at %v and has not been settled.", draw.ID, draw.DueAt)
	}
	return finding, finding.Detail != ""
}
