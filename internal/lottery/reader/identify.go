package reader

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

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
		own = fold(r.Lottery.Title) + " " + fold(r.Lottery.Words.Special) + "ball " + fold(strings.Join(r.Lottery.KnownBy, ""))
	}
	for _, lottery := range r.Known {
		for i, word := range append([]string{lottery.Name, lottery.Title}, lottery.KnownBy...) {
			word, isName := fold(word), i < 2
			isCell := func(cell string) bool {
				before, after, found := strings.Cut(squeeze(cell), word)
				return isName && found && (before+after == "" || len(word) >= distinctive && isNumber(before+after))
			}
			isIn := func(text string) bool {
				return fold(text) == word || (!isName || len(word) >= distinctive) && strings.Contains(fold(text), word)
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
		if e := exportColumnsOf(t.header); e.isSet() && t.sample != nil {
			id := sheet.Cells(exportID.FindStringSubmatch(t.sample[0].At(e.id))).At(1)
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
	switch {
	case !isKnown, r.Lottery != nil && (named == nil || len(tables) == 1 && slices.ContainsFunc(named, func(l results.Lottery) bool { return l.Name == r.Lottery.Name })):
		return nil
	case named == nil:
		return r.identifyByDraws()
	case len(named) > 1:
		r.answers.Proposal.Sheet = r.shown.Name
		return doubt{fmt.Sprintf("the file names both %s and %s", named[0].Title, named[1].Title), "choose with --lottery, or take one part of it with --sheet or --skip"}
	}
	if r.file.Lottery = named[0]; r.Lottery != nil && r.Lottery.Name != named[0].Name {
		return doubt{fmt.Sprintf("these are %s results, not %s", named[0].Title, r.Lottery.Title), "give --lottery " + named[0].Name}
	}
	return nil
}

func (r *reading) askLottery(cause string) error {
	return doubt{cause, fmt.Sprintf(`give --lottery as one of %s (any other lottery needs a --lottery-file, or can be audited as with "baize lotto audit --pool 6/49")`, r.Known.Names())}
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
		trial := &reading{ctx: r.ctx, Options: r.Options, chosen: r.chosen, export: r.export, file: results.File{Lottery: lottery}}
		if err := trial.readTable(&t); err != nil || len(trial.file.Draws) < max(trial.file.Unread.Count, 1) || t.layout.absent {
			continue
		}
		if err := trial.settleDates(); err != nil {
			dateErr, r.answers.Proposal.Dates = cmp.Or(dateErr, err), cmp.Or(r.answers.Proposal.Dates, trial.answers.Proposal.Dates)
			continue
		}
		_, isTitled := titled.Named(lottery.Name)
		// A few draws tell these two: their files often have no name in them, and few others draw five balls and one on their days.
		f, isAmerican := fitOf(lottery, trial.file.Draws), lottery.Name == "megamillions" || lottery.Name == "powerball"
		isPresumed := isAmerican && f.draws < fewestToTell && (f.draws < 3 || f.unusedChance > 1e-3)
		if isTitled && f.isLoose() || titled == nil && (f.isClose() || isPresumed && f.isLoose() && t.layout.spare == nil) {
			fitting = append(fitting, lottery)
			if !isTitled && (isPresumed || !isAmerican) {
				r.note("taken for %s by its dates and balls alone: give --lottery if it is another", lottery.Title)
			}
		}
		if f.isLoose() && f.covered > 0 && r.file.Lottery.Name == "" {
			r.file.Lottery, r.shown.layout = lottery, t.layout
		}
	}
	switch {
	case len(fitting) == 1:
		r.file.Lottery = fitting[0]
		return nil
	case fitting == nil && dateErr != nil:
		return dateErr
	case r.file.Lottery.Name != "":
		return r.askLottery(fmt.Sprintf("the lottery cannot be told from the file, which fits %s only loosely", r.file.Lottery.Title))
	}
	return r.askLottery("the lottery cannot be told from the file")
}

// fit is how well some draws agree with a lottery.
type fit struct {
	// covered counts the draws of a time whose calendar is known, and onDays those on its days.
	draws, covered, onDays int
	// wrong counts the draws that its drums could not have given, and rising those whose special ball is the highest.
	wrong, rising int
	// unusedChance is about how likely its own draws are to stay so far below the top of its drums.
	unusedChance float64
}

func fitOf(lottery results.Lottery, draws []results.Draw) fit {
	f := fit{draws: len(draws), unusedChance: 1}
	f.covered = count(draws, func(d results.Draw) bool { return lottery.Calendar.Covers(d.Date) })
	f.onDays = count(draws, func(d results.Draw) bool { return lottery.Calendar.DrawsOn(d.Date) > 0 })
	drawn := map[results.Pool][]int{}
	for _, draw := range draws {
		i, _ := lottery.EraOf(draw)
		era := lottery.Eras[i]
		if era.Fault(lottery.Words, draw) != "" || draw.Date < era.From {
			f.wrong++
			continue
		}
		if len(draw.Specials) > 0 && draw.Specials[0] > slices.Max(draw.White) {
			f.rising++
		}
		drawn[era.White] = append(drawn[era.White], draw.White...)
		drawn[era.Special] = append(drawn[era.Special], draw.Specials...)
	}
	for pool, balls := range drawn {
		if len(balls) > 0 {
			f.unusedChance *= math.Pow(float64(slices.Max(balls)-pool.Lowest()+1)/float64(pool.Balls), float64(len(balls)))
		}
	}
	return f
}

// isLoose allows for faults, which the audit is there to find. Six balls from one drum give themselves away by a sixth that is always the highest.
func (f fit) isLoose() bool {
	return 4*f.onDays >= 3*f.covered && 4*f.wrong <= f.draws && (f.rising < f.draws || f.draws == 1)
}

// isClose reports whether the draws alone are enough to tell the lottery.
func (f fit) isClose() bool {
	return f.covered >= fewestToTell && 20*f.onDays >= 19*f.covered && 50*f.wrong <= f.draws && f.unusedChance > 1e-6
}
