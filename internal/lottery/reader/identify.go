package reader

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/baize/baize/internal/lottery/results"
	"github.com/baize/baize/internal/sheet"
)

const (
	// fewestToTell is how many draws tell a lottery that nothing in the file names.
	fewestToTell = 30
	// distinctive is the length from which a lottery's name counts as part of a longer text.
	distinctive = 6
)

// namedIn gives the known lotteries whose name is one of some cells, with at most a draw's number beside it, or whose words
// are in one of some texts. It leaves out another lottery's words where the given one has them too.
func (r *reading) namedIn(cells, texts sheet.Cells) (named results.Lotteries) {
	var own string
	if r.Lottery != nil {
		own = sheet.Fold(r.Lottery.Title) + " " + sheet.Fold(r.Lottery.Words.Special) + "ball " + sheet.Fold(strings.Join(r.Lottery.KnownBy, ""))
	}
	for _, lottery := range r.Known {
		for i, word := range append([]string{lottery.Name, lottery.Title}, lottery.KnownBy...) {
			word, isName := sheet.Fold(word), i < 2
			isCell := func(cell string) bool {
				before, after, found := strings.Cut(sheet.Key(cell), word)
				return isName && found && (before+after == "" || len(word) >= distinctive && isNumber(before+after))
			}
			isIn := func(text string) bool {
				return sheet.Fold(text) == word || (!isName || len(word) >= distinctive) && strings.Contains(sheet.Fold(text), word)
			}
			isOwn := r.Lottery != nil && r.Lottery.Name != lottery.Name && strings.Contains(own, word)
			if word != "" && !isOwn && (slices.ContainsFunc(cells, isCell) || slices.ContainsFunc(texts, isIn)) {
				named = append(named, lottery)
				break
			}
		}
	}
	return named
}

// identify settles the lottery: the one given, or named by a header or by the rows, or else the one that the draws fit.
func (r *reading) identify(tables []*table) error {
	var cells, headings sheet.Cells
	for _, t := range tables[:min(len(tables), sampleRows)] {
		if t.isExport && t.sample != nil {
			id := sheet.Cells(exportID.FindStringSubmatch(t.sample[0].At(t.header.Find("id")))).At(1)
			if _, isKnown := r.Known.Named(id); !isKnown && id != "" && r.Lottery == nil {
				return doubt{fmt.Sprintf("these are results of %s, which is not known here", sheet.Quote(id)), "add it with --lottery-file"}
			}
			cells = append(cells, id)
		} else if t.sample != nil && t.dateDoubt == nil {
			cells, headings = append(cells, t.sample[0]...), append(headings, t.header...)
		}
		for _, row := range slices.Concat(t.Rows[:min(len(t.Rows), maxNotes)], t.Rows[max(len(t.Rows)-maxNotes, 0):]) {
			if !isDrawLike(t.cellsOf(row)) {
				r.mentions = append(r.mentions, row.Text)
			}
		}
	}
	named, isKnown := r.namedIn(cells, headings), true
	if r.Lottery != nil {
		r.file.Lottery = *r.Lottery
		_, isKnown = r.Known.Named(r.Lottery.Name)
	}
	_, namesGiven := named.Named(r.file.Lottery.Name)
	switch {
	case !isKnown, r.Lottery != nil && named == nil, namesGiven && len(tables) == 1:
		return nil
	case named == nil:
		return r.identifyByDraws()
	case len(named) > 1:
		r.answers.Proposal.Sheet = cmp.Or(r.shown.Name, r.Sheet)
		return doubt{fmt.Sprintf("the file names both %s and %s", named[0].Title, named[1].Title), "choose with --lottery, or take one part of it with --sheet or --skip"}
	}
	if r.file.Lottery = named[0]; r.Lottery != nil && r.Lottery.Name != named[0].Name {
		return doubt{fmt.Sprintf("these are %s results, not %s", named[0].Title, r.Lottery.Title), "give --lottery " + named[0].Name}
	}
	return nil
}

func (r *reading) askLottery(cause string) error {
	const others = `any other lottery needs a --lottery-file, or can be audited as with "baize lotto audit --pool 6/49"`
	return doubt{cause, fmt.Sprintf("give --lottery as one of %s (%s)", r.Known.Names(), others)}
}

// identifyByDraws reads the largest table's sample as each known lottery. It takes the only one that a title names and the draws
// agree with or, without such a title, the only one that they fit closely. Failing that, it proposes one that they fit loosely.
func (r *reading) identifyByDraws() error {
	titled := r.namedIn(nil, r.mentions)
	var fitting results.Lotteries
	var dateErr error
	longer := *r.shown
	r.takeSample(&longer, 5*sampleRows)
	for _, lottery := range r.Known {
		t := *r.shown
		t.Rows = longer.sampled
		trial := &reading{ctx: r.ctx, Options: r.Options, chosen: r.chosen, file: results.File{Lottery: lottery}}
		if err := trial.readTable(&t); err != nil || len(trial.file.Draws) < max(trial.file.Unread.Count, 1) || t.layout.absent {
			continue
		}
		if err := trial.settleDates(&t); err != nil {
			dateErr, r.answers.Proposal.Dates = cmp.Or(dateErr, err), cmp.Or(r.answers.Proposal.Dates, trial.answers.Proposal.Dates)
			continue
		}
		_, isTitled := titled.Named(lottery.Name)
		// A few draws tell these two: their files often have no name in them, and few others draw five balls and one on their days.
		f, isAmerican := fitOf(lottery, trial.file.Draws), lottery.Name == "megamillions" || lottery.Name == "powerball"
		// Six balls from one drum give themselves away by a sixth that is always the highest.
		isRising := f.draws > 1 && !slices.ContainsFunc(trial.file.Draws, func(d results.Draw) bool { return d.Specials == nil || d.Specials[0] < slices.Max(d.White) })
		isPresumed := isAmerican && !isRising && f.draws < fewestToTell && (f.draws < 3 || f.unusedChance > 1e-3)
		hasDays := slices.ContainsFunc(trial.file.Draws, func(d results.Draw) bool { return lottery.Calendar.Covers(d.Date) })
		if isTitled && f.isLoose() || titled == nil && (f.isClose() && hasDays || isPresumed && f.isLoose() && t.layout.spare == nil) {
			fitting = append(fitting, lottery)
			if !isTitled && (isPresumed || !isAmerican) {
				r.note("taken for %s by its dates and balls alone: give --lottery if it is another", lottery.Title)
			}
		}
		if f.isLoose() && hasDays && r.file.Lottery.Name == "" {
			r.file.Lottery, r.shown.layout = lottery, t.layout
		}
	}
	if len(fitting) == 1 {
		r.file.Lottery = fitting[0]
		return nil
	}
	loosely := lo.Ternary(fitting == nil && r.file.Lottery.Name != "", ", which fits "+r.file.Lottery.Title+" only loosely", "")
	return cmp.Or(dateErr, r.askLottery("the lottery cannot be told from the file"+loosely))
}

// fit is how well some draws agree with a lottery, by its audit of them.
type fit struct {
	// draws counts the different ones. Of those, offDays are not on its days, and wrong are not from its drums.
	draws, offDays, wrong int
	// unusedChance is about how likely its own draws are to stay so far below the top of its drums.
	unusedChance float64
}

func fitOf(lottery results.Lottery, draws []results.Draw) fit {
	report := results.Audit(lottery, []results.File{{Draws: draws, Stored: true}})
	offDays := lo.CountBy(report.Findings, func(f results.Finding) bool { return f.Kind == results.KindOffCalendar })
	f := fit{draws: report.Draws + report.LeftOut - report.Copies, offDays: offDays, wrong: report.LeftOut - report.Copies, unusedChance: 1}
	for _, era := range report.Eras {
		for _, pool := range []*results.PoolReport{&era.White, era.Mega} {
			for top := 0; pool != nil && pool.Counts[pool.Balls-1-top] == 0; top++ {
				f.unusedChance *= math.Pow(1-1/float64(pool.Balls-top), float64(era.Draws*pool.Drawn))
			}
		}
	}
	return f
}

// isLoose allows for faults, which the audit is there to find.
func (f fit) isLoose() bool { return 4*f.offDays <= f.draws && 4*f.wrong <= f.draws }

// isClose reports whether the draws alone are enough to tell a lottery whose days are known.
func (f fit) isClose() bool {
	return f.draws >= fewestToTell && 20*f.offDays <= f.draws && 50*f.wrong <= f.draws && f.unusedChance > 1e-6
}
