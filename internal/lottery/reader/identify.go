package reader

import (
	"fmt"
	"math"
	"slices"

	"github.com/baize/baize/internal/lottery/results"
)

const (
	// otherLottery names the command, since an import gives these errors too and takes no pool.
	otherLottery = ` (any other lottery needs a --lottery-file, or can be audited as with "baize lotto audit --pool 6/49")`
	// fewestToTell is how many draws tell a lottery that nothing in the file names.
	fewestToTell = 30
)

// isPresumed holds for the two lotteries that a single draw is enough to tell: their files often have
// no name in them, and few others draw five balls and one on their days.
func isPresumed(lottery results.Lottery) bool {
	return lottery.Name == "megamillions" || lottery.Name == "powerball"
}

// candidates are the known lotteries that have the shape in which the file was read.
func (h *history) candidates() (candidates []*clue) {
	for i := range h.clues.all {
		if c := &h.clues.all[i]; slices.Equal(shapesOf(c.lottery), h.shapes) {
			candidates = append(candidates, c)
		}
	}
	return candidates
}

// stated gives the lottery that the user or the file's own words name, or nil. It needs no dates.
func (h *history) stated() *results.Lottery {
	named := h.clues.named()
	if named == nil {
		named = slices.DeleteFunc(h.candidates(), func(c *clue) bool { return !c.mentioned })
	}
	if h.given == nil && len(named) == 1 {
		return &named[0].lottery
	}
	return h.given
}

// contradiction is set where the file plainly names several lotteries, or another than the given one.
func (h *history) contradiction() error {
	if h.given != nil {
		if _, isKnown := h.known.Named(h.given.Name); !isKnown {
			return nil
		}
	}
	switch named := h.clues.named(); {
	case h.clues.stranger != "" && h.given == nil:
		return &rowError{h.clues.strangerAt, fmt.Errorf("these are results of %s, which is not known here: add it with --lottery-file", quote(h.clues.stranger))}
	case len(named) > 1 && named[0].named.first == named[1].named.first && h.given == nil:
		return cannotTell(results.Lotteries{named[0].lottery, named[1].lottery})
	case len(named) > 1:
		return fmt.Errorf("the file mixes %s (%s) and %s (%s): give each lottery a file of its own",
			named[0].lottery.Title, named[0].named.first, named[1].lottery.Title, named[1].named.first)
	case len(named) == 1 && h.given != nil && h.given.Name != named[0].lottery.Name:
		return &rowError{named[0].named.first, fmt.Errorf("these are %s results, but --lottery is %s", named[0].lottery.Title, h.given.Name)}
	}
	return nil
}

// identify works out the lottery of a file that has no contradiction.
func (h *history) identify() (results.Lottery, error) {
	switch named := h.clues.named(); {
	case h.given != nil:
		return *h.given, nil
	case named == nil:
		return h.identifyByDraws()
	case !slices.Contains(h.candidates(), named[0]):
		// The name came after the rows that settled the shape.
		return results.Lottery{}, cannotTell(results.Lotteries{named[0].lottery})
	default:
		return named[0].lottery, nil
	}
}

func (h *history) identifyByDraws() (results.Lottery, error) {
	var mentioned, fitting, both results.Lotteries
	for _, c := range h.candidates() {
		var fits bool
		switch {
		case isPresumed(c.lottery):
			fits = fitsCalendar(c.lottery, h.draws) && (c.mentioned || fitsPools(c.lottery, h.draws))
		case c.mentioned:
			fits = fitsCalendar(c.lottery, h.draws) && fitsPools(c.lottery, h.draws)
		default:
			fits = fitsClosely(c.lottery, h.draws)
		}
		if c.mentioned {
			mentioned = append(mentioned, c.lottery)
		}
		if fits {
			fitting = append(fitting, c.lottery)
		}
		if fits && c.mentioned {
			both = append(both, c.lottery)
		}
	}
	switch {
	case len(both) == 1:
		return both[0], nil
	case len(fitting) == 1 && mentioned == nil:
		if !isPresumed(fitting[0]) || !fitsClosely(fitting[0], h.draws) {
			h.notes.lead(fmt.Sprintf("taken for %s by its dates and balls alone: give --lottery if it is another", fitting[0].Title))
		}
		return fitting[0], nil
	case len(mentioned) == 1 && fitting == nil && isPresumed(mentioned[0]):
		return mentioned[0], nil
	case len(fitting) > 1:
		return results.Lottery{}, cannotTell(fitting)
	}
	return results.Lottery{}, cannotTell(h.known)
}

func cannotTell(among results.Lotteries) error {
	return fmt.Errorf("the lottery cannot be told from the file: give --lottery, or Lottery on the upload page, as one of %s%s", among.Names(), otherLottery)
}

// onCalendar counts the draws that the calendar covers, and those of them that are on its days.
func onCalendar(calendar results.Calendar, draws []results.Draw) (covered, fit int) {
	for _, draw := range draws {
		if calendar.Covers(draw.Date) {
			covered++
		}
		if calendar.DrawsOn(draw.Date) > 0 {
			fit++
		}
	}
	return covered, fit
}

// fitsCalendar allows for a few wrong dates, which the audit is there to find.
func fitsCalendar(lottery results.Lottery, draws []results.Draw) bool {
	covered, fit := onCalendar(lottery.Calendar, draws)
	return 4*fit >= 3*covered
}

// misfits counts the draws that the lottery's drums could not have given.
func misfits(lottery results.Lottery, draws []results.Draw) (count int) {
	for _, draw := range draws {
		if i, ok := lottery.EraOf(draw); ok && lottery.Eras[i].Fault(lottery.Words, draw) != "" || !ok && !isPresumed(lottery) {
			count++
		}
	}
	return count
}

// fitsPools keeps another lottery with the same weekdays from being taken for this one. Six balls
// from one drum give themselves away by a sixth that is too high, or always the highest.
func fitsPools(lottery results.Lottery, draws []results.Draw) bool {
	wrong, rising := misfits(lottery, draws), 0
	for _, draw := range draws {
		if len(draw.Specials) > 0 && draw.Specials[0] > draw.White[len(draw.White)-1] {
			rising++
		}
	}
	return (wrong <= 2 || 4*wrong <= len(draws)) && (rising < len(draws) || rising == 1 && wrong == 0)
}

// fitsClosely reports whether the draws alone are enough to tell the lottery.
func fitsClosely(lottery results.Lottery, draws []results.Draw) bool {
	covered, fit := onCalendar(lottery.Calendar, draws)
	return covered >= fewestToTell && 20*fit >= 19*covered && 50*misfits(lottery, draws) <= len(draws) && !leavesBallsUnused(lottery, draws)
}

// leavesBallsUnused reports whether the draws stay so far below the top of the lottery's drums that
// they come from smaller ones. The lottery's own draws do so less than once in a million histories.
func leavesBallsUnused(lottery results.Lottery, draws []results.Draw) bool {
	type drum struct {
		pool       results.Pool
		top, drawn int
	}
	drums := make([][2]drum, len(lottery.Eras))
	for _, draw := range draws {
		era, ok := lottery.EraOf(draw)
		for i, drawn := range [][]int{draw.White, draw.Specials} {
			if d := &drums[era][i]; ok && len(drawn) > 0 {
				d.pool = [...]results.Pool{lottery.Eras[era].White, lottery.Eras[era].Special}[i]
				d.top, d.drawn = max(d.top, drawn[len(drawn)-1]), d.drawn+len(drawn)
			}
		}
	}
	chance := 1.0
	for _, era := range drums {
		for _, d := range era {
			if d.drawn > 0 && d.pool.Has(d.top) {
				chance *= math.Pow(float64(d.top-d.pool.Lowest()+1)/float64(d.pool.Balls), float64(d.drawn))
			}
		}
	}
	return chance < 1e-9
}
