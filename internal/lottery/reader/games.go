package reader

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/samber/lo"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/lottery/results"
	"github.com/baize/baize/internal/sheet"
)

var poolInName = regexp.MustCompile(`\pL.*\d/\d\d`)

// chooseGame prepares a table with only the rows of the chosen game, and asks if it has several and none is chosen.
func (r *reading) chooseGame(t *table) error {
	r.prepare(t)
	// Each column that is tried costs a pass over the rows.
	const mostTried = 6
	wordy := lo.Filter(lo.Range(len(t.widest())), func(column, _ int) bool { return r.Game != all && t.holdsWords(column) })
	for _, column := range lo.Slice(wordy, 0, mostTried) {
		names := r.gamesIn(t, column)
		if len(names) < 2 {
			continue
		}
		r.answers.Games = names
		if !slices.Contains(names, r.Game) {
			isGiven := func(name string) bool {
				return r.Lottery != nil && strings.Contains(sheet.Fold(name), sheet.Fold(r.Lottery.Title))
			}
			r.shown, r.answers.Proposal.Game = t, names[max(slices.IndexFunc(names, isGiven), 0)]
			advice := fmt.Sprintf("choose one with --game %q, or give --game all", r.answers.Proposal.Game)
			return doubt{fmt.Sprintf("%s names several games: %q", t.header.Name(column), names), advice}
		}
		others := lo.Without(names, r.Game)
		t.Rows = without(t.Rows, func(row sheet.Row) bool { return slices.Contains(others, row.Cells().At(column)) })
		r.note("left out the rows of %q", others)
		r.prepare(t)
		break
	}
	return nil
}

func hasWord(cell string) bool { return strings.ContainsFunc(cell, unicode.IsLetter) && len(cell) < 60 }

func (t *table) holdsWords(column int) bool {
	return t.layout.date != nil && !t.loose && !t.isExport && !slices.Contains(t.layout.date, column) && !isOther(t.header.At(column)) &&
		mostly(t.sample, func(cells sheet.Cells) bool { return hasWord(cells.At(column)) })
}

// gamesIn gives the few names in a column, if they are those of games or tell apart the draws of many dates.
func (r *reading) gamesIn(t *table, column int) (names []string) {
	const mostGames = 30
	firstOn, shared := map[string]string{}, 0
	for i := 0; i < len(t.Rows) && len(names) <= mostGames && games.Yield(r.ctx) == nil; i++ {
		cells := t.Rows[i].Cells()
		name, date := cells.At(column), t.layout.dateText(cells)
		if hasWord(name) && !r.skip.Has(t.Rows[i].Line) && (slices.Contains(names, name) || isDrawLike(cells)) {
			names = lo.Uniq(append(names, name))
			if firstOn[date] = cmp.Or(firstOn[date], name); firstOn[date] != name {
				shared++
			}
		}
	}
	isGame := func(name string) bool {
		return poolInName.MatchString(name) || r.namedIn(sheet.Cells{name}, nil) != nil
	}
	if len(names) > mostGames || !gameHeading.MatchString(sheet.Key(t.header.At(column))) && !slices.ContainsFunc(names, isGame) && 4*shared < len(t.Rows) {
		return nil
	}
	return names
}

// checkTables asks about a table that gives other results than an earlier one for most of the dates that they share,
// and about one that is not on the days of a lottery which the user has not given.
func (r *reading) checkTables(tables []*table) error {
	const fewestToJudge = 8
	lottery, earlier := r.file.Lottery, map[string]bool{}
	for _, t := range tables {
		draws := r.file.Draws[t.firstDraw:max(t.endDraw, t.firstDraw)]
		shared := lo.CountBy(draws, func(d results.Draw) bool { return earlier[string(d.Date)] })
		same := lo.CountBy(draws, func(d results.Draw) bool { return earlier[string(d.Date)+d.Numbers()] })
		fit := fitOf(lottery, draws[:min(len(draws), sampleRows)])
		offCalendar := r.Lottery == nil && fit.draws >= fewestToJudge && 5*fit.offDays > 4*fit.draws
		switch {
		case offCalendar && len(draws) == len(r.file.Draws):
			return r.askLottery(fmt.Sprintf("the file names %s, but its draws are not on that lottery's days", lottery.Title))
		case r.Sheet == all || !offCalendar && 2*same >= shared:
		case len(r.answers.Sheets) > 1 && r.Sheet == "":
			r.answers.Proposal.Sheet = r.shown.Name
			return doubt{fmt.Sprintf("the sheet %s has other results than the rest of the workbook", sheet.Quote(t.Name)),
				fmt.Sprintf("choose one with --sheet %q, or give --sheet all", r.shown.Name)}
		default:
			lines := fmt.Sprintf("%d-%d", t.Rows[0].Line, t.Rows[len(t.Rows)-1].Line)
			r.shown, r.answers.Proposal.Skip = t, strings.TrimPrefix(r.Skip+","+lines, ",")
			return doubt{t.place(t.Rows[0].Line) + ": a second table starts here, with other results", "leave it out with --skip " + lines + ", or give --sheet all"}
		}
		for i := 0; i < len(draws) && len(tables) > 1; i++ {
			earlier[string(draws[i].Date)], earlier[string(draws[i].Date)+draws[i].Numbers()] = true, true
		}
	}
	return nil
}
