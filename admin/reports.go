package admin

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/samber/lo"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/projections"
)

// ReportLine is the play of one day, week or month.
type ReportLine struct {
	From string `json:"from" format:"date" doc:"Its first day."`
	To   string `json:"to" format:"date" doc:"Its last day. The first and the last line are cut to the report's period."`
	projections.Figures
	Granted games.Cents   `json:"granted" doc:"The chips that the house gave outside games, less debits."`
	Kinds   []KindFigures `json:"kinds" csv:"kinds" doc:"The same for each kind that was played."`
}

// KindFigures is one kind's part of a line.
type KindFigures struct {
	Kind string `json:"kind"`
	projections.Figures
}

// PeriodReport is a page of a report.
type PeriodReport struct {
	web.List[ReportLine]
	Edges []Edge `json:"edges" doc:"For each variant that was played for chips, over the lines of this page."`
}

// Edge compares what players lost with what chance allows.
type Edge struct {
	projections.Play
	Games    int64       `json:"games" doc:"Those that ended with a stake."`
	Wagered  games.Cents `json:"wagered"`
	Actual   float64     `json:"edge_pct" doc:"What players lost, in percent of what they wagered."`
	Expected *float64    `json:"expected_pct,omitzero" doc:"The same in the long run, under the best play."`
	Band     *float64    `json:"band_pct,omitzero" doc:"Three standard errors, by the spread of these games' own results. It needs 30 games."`
}

// PlayerCount is how many different players played in a period.
type PlayerCount struct {
	Players int64 `json:"players"`
}

// ReportPeriod is the dates that a report covers.
type ReportPeriod struct {
	From string `query:"from" doc:"The first day, such as 2026-01-31, in the house's time zone. Left out, it is the day on which the house opened."`
	To   string `query:"to" doc:"The last day. Left out, it is today."`
}

type reportParams struct {
	ReportPeriod
	By   projections.Length `query:"by" enum:"day,week,month" default:"day" doc:"A week begins on Monday."`
	Kind string             `query:"kind" doc:"Only this kind of game."`
	web.TextPage
}

func (s server) mountReports() {
	web.Handle(s.Site, tag.Get(web.Staff, "/admin/reports", "report", "Players, games and chips over time, the oldest first"), s.report)
	web.Handle(s.Site, tag.Get(web.Staff, "/admin/reports/players", "count-players",
		"How many different players played in a period, which a report's lines do not add up to"),
		func(_ *web.Call, p *ReportPeriod) (count PlayerCount, err error) {
			from, until, err := s.datesOf(*p)
			if err == nil {
				count.Players, err = s.Views.PlayersBetween(from, until)
			}
			return count, err
		})
}

// datesOf returns a period's first date and the first one after it. A time stands for its date in the house's zone.
func (s server) datesOf(p ReportPeriod) (from, until time.Time, err error) {
	zone := s.Accounts.Zone()
	first, after, err := web.Period(p).BoundsIn(zone)
	if err != nil {
		return from, until, err
	}
	last := s.House.Time()
	if p.To != "" {
		last = after.Add(-time.Millisecond)
	}
	from, until = projections.DateOf(first.In(zone)), projections.DateOf(last.In(zone)).AddDate(0, 0, 1)
	switch {
	case until.Year() > 9000:
		err = games.Invalid("invalid_parameter", "\"to\" must be before the year 9000.")
	case p.From == "":
		from, err = s.Views.FirstDate()
	case p.To != "" && !from.Before(until):
		err = games.Invalid("invalid_parameter", "The period ends before it begins: \"to\" is before \"from\".")
	}
	return from, until, err
}

func (s server) report(_ *web.Call, p *reportParams) (report PeriodReport, err error) {
	from, until, err := s.datesOf(p.ReportPeriod)
	if err := cmp.Or(err, s.CheckKind(p.Kind)); err != nil {
		return report, err
	}
	if p.Cursor != "" {
		if from, err = time.Parse(time.DateOnly, p.Cursor); err != nil {
			return report, web.ErrCursor
		}
	}
	// bounds has the first date of each line, and then the date after the last.
	bounds := []time.Time{from}
	for from.Before(until) && len(bounds) <= p.Limit {
		_, next := p.By.Around(from)
		from = lo.Earliest(next, until)
		bounds = append(bounds, from)
	}
	if from.Before(until) {
		report.Next = from.Format(time.DateOnly)
	}
	rows, err := s.periodRows(p.By, bounds)
	if p.Kind != "" {
		rows = slices.DeleteFunc(rows, func(row projections.PeriodRow) bool { return row.Kind != p.Kind })
	}
	byStart := lo.GroupBy(rows, func(row projections.PeriodRow) string { return row.Start })
	for i, start := range bounds[:len(bounds)-1] {
		line := lineOf(byStart[start.Format(time.DateOnly)], p.Kind)
		line.From, line.To = start.Format(time.DateOnly), bounds[i+1].AddDate(0, 0, -1).Format(time.DateOnly)
		report.Items = append(report.Items, line)
	}
	report.Edges = s.edgesOf(rows)
	return report, err
}

// periodRows reads the rows of some lines. Only the first and the last can be less than a whole period.
func (s server) periodRows(length projections.Length, bounds []time.Time) (rows []projections.PeriodRow, err error) {
	today := projections.DateOf(s.House.Time().In(s.Accounts.Zone()))
	opened, err := s.Views.FirstDate()
	if err != nil {
		return nil, err
	}
	first, last := 0, len(bounds)-1
	// A line that leaves out only days before the house opened, or after today, has all the play of its period.
	isPart := func(line int) bool {
		start, next := length.Around(bounds[line])
		return start.Before(bounds[line]) && bounds[line].After(opened) || next.After(bounds[line+1]) && !bounds[line+1].After(today)
	}
	var parts []int
	if first < last && isPart(first) {
		parts, first = append(parts, first), first+1
	}
	if first < last && isPart(last-1) {
		parts, last = append(parts, last-1), last-1
	}
	for _, line := range parts {
		some, err := s.Views.PartOfPeriod(bounds[line], bounds[line+1])
		if err != nil {
			return nil, err
		}
		rows = append(rows, some...)
	}
	if first == last {
		return rows, nil
	}
	start, _ := length.Around(bounds[first])
	whole, err := s.Views.Periods(length, start, bounds[last])
	// Rows are grouped by their line's first date, which in the house's first period is later than the period's own.
	for i := range whole {
		whole[i].Start = max(whole[i].Start, bounds[first].Format(time.DateOnly))
	}
	return append(rows, whole...), err
}

// lineOf adds up one period's rows, which are in the order of their kinds. Players are those of the given kind, or of any if that is empty.
func lineOf(rows []projections.PeriodRow, kind string) (line ReportLine) {
	var all, ofKind projections.PeriodRow
	for i, row := range rows {
		ofKind.Add(row)
		if row.Kind != kind {
			row.Players, row.NewPlayers = 0, 0
		}
		all.Add(row)
		if i == len(rows)-1 || rows[i+1].Kind != row.Kind {
			if row.Kind != "" {
				line.Kinds = append(line.Kinds, KindFigures{row.Kind, ofKind.Figures})
			}
			ofKind = projections.PeriodRow{}
		}
	}
	line.Figures, line.Granted = all.Figures, all.Granted
	return line
}

// gamesForBand is how many results it takes before their spread says anything of chance.
const gamesForBand = 30

func (s server) edgesOf(rows []projections.PeriodRow) (edges []Edge) {
	sums := map[projections.Play]projections.PeriodRow{}
	for _, row := range rows {
		if row.Wagered > 0 {
			sum := sums[row.Play]
			sum.Add(row)
			sums[row.Play] = sum
		}
	}
	for _, play := range slices.SortedFunc(maps.Keys(sums), func(a, b projections.Play) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Variant, b.Variant))
	}) {
		sum := sums[play]
		edge := Edge{Play: play, Games: sum.Settled, Wagered: sum.Wagered, Actual: -100 * float64(sum.Net) / float64(sum.Wagered), Expected: s.expectedEdge(play)}
		if edge.Expected != nil && sum.Settled >= gamesForBand {
			edge.Band = new(300 * math.Sqrt(float64(sum.NetSquares)) / float64(sum.Wagered))
		}
		edges = append(edges, edge)
	}
	return edges
}

// expectedEdge returns the house's edge in percent under the best play, or nil for a variant that states none.
func (s server) expectedEdge(play projections.Play) *float64 {
	if kind, err := s.Catalog.Newest(play.Kind); err == nil {
		if edge, known := kind.About().Edges[play.Variant]; known {
			return &edge
		}
	}
	return nil
}
