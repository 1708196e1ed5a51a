package reader

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/baize/baize/internal/lottery/results"
)

// known are the lotteries that can be worked out, with the words that give each away.
var known = [...]struct {
	lottery results.Lottery
	// name is squeezed. columns are found only in this lottery's headers.
	name    string
	columns []string
}{
	{builtIn("megamillions"), "megamillions", []string{"megamillions", "megaball", "megaplier"}},
	{builtIn("powerball"), "powerball", []string{"powerball", "powerplay"}},
}

// clues are what a file says about its lottery, by index in known.
type clues struct {
	// named is where a header or a draw's own row names it.
	named [len(known)]witnesses
	// mentioned is the weaker word of a title or a footnote, which may advertise another game.
	mentioned [len(known)]bool
}

func (c *clues) header(names []string, at place) {
	for _, name := range names {
		name = squeeze(name)
		for i := range known {
			if slices.ContainsFunc(known[i].columns, func(word string) bool { return strings.Contains(name, word) }) {
				c.named[i].add(at)
			}
		}
	}
}

func (c *clues) draw(cells []string, at place) {
	for _, cell := range cells {
		if len(cell) < len("powerball") || len(cell) > maxCellBytes || !strings.ContainsFunc(cell, unicode.IsLetter) {
			continue
		}
		cell = squeeze(cell)
		for i := range known {
			if strings.Trim(cell, "0123456789") == known[i].name {
				c.named[i].add(at)
			}
		}
	}
}

func (c *clues) mention(text string) {
	text = squeeze(strings.ReplaceAll(text[:min(len(text), maxCellBytes)], "(", " "))
	for i := range known {
		c.mentioned[i] = c.mentioned[i] || slices.ContainsFunc(known[i].columns, func(word string) bool { return strings.Contains(text, word) })
	}
}

// identify works out the lottery, or checks the given one against what the file plainly says.
func (c *clues) identify(given *results.Lottery, draws []results.Draw) (results.Lottery, error) {
	if given != nil {
		if _, isKnown := results.BuiltIn().Named(given.Name); !isKnown {
			return *given, nil
		}
	}
	var named, mentioned, fitting []int
	for i := range known {
		if c.named[i].count > 0 {
			named = append(named, i)
		}
		if c.mentioned[i] {
			mentioned = append(mentioned, i)
		}
	}
	if len(named) > 1 {
		return results.Lottery{}, fmt.Errorf("the file mixes %s (%s) and %s (%s): give each lottery a file of its own",
			known[named[0]].lottery.Title, c.named[named[0]].first, known[named[1]].lottery.Title, c.named[named[1]].first)
	}
	if len(named) == 1 {
		lottery := known[named[0]].lottery
		if given != nil && given.Name != lottery.Name {
			return results.Lottery{}, &rowError{c.named[named[0]].first, fmt.Errorf("these are %s results, but --lottery is %s", lottery.Title, given.Name)}
		}
		return lottery, nil
	}
	if given != nil {
		return *given, nil
	}
	for i := range known {
		if fitsCalendar(known[i].lottery, draws) && (c.mentioned[i] || fitsPools(known[i].lottery, draws)) {
			fitting = append(fitting, i)
		}
	}
	switch {
	case len(fitting) == 1 && (mentioned == nil || slices.Contains(mentioned, fitting[0])):
		return known[fitting[0]].lottery, nil
	case len(mentioned) == 1 && fitting == nil:
		return known[mentioned[0]].lottery, nil
	}
	return results.Lottery{}, errors.New("the lottery cannot be told from the file: give --lottery megamillions or --lottery powerball" + otherLottery)
}

// fitsCalendar allows for a few wrong dates, which the audit is there to find.
func fitsCalendar(lottery results.Lottery, draws []results.Draw) bool {
	fit := 0
	for _, draw := range draws {
		if lottery.Calendar.DrawsOn(draw.Date) > 0 {
			fit++
		}
	}
	return 4*fit >= 3*len(draws)
}

// fitsPools keeps another lottery with the same weekdays from being taken for this one. Six balls
// from one drum give themselves away by a sixth that is too high, or always the highest.
func fitsPools(lottery results.Lottery, draws []results.Draw) bool {
	misfits, rising := 0, 0
	for _, draw := range draws {
		if i, ok := lottery.EraOf(draw); ok && (!lottery.Eras[i].White.Holds(draw.White) || !lottery.Eras[i].Special.Holds(draw.Specials)) {
			misfits++
		}
		if draw.Specials[0] > draw.White[len(draw.White)-1] {
			rising++
		}
	}
	return (misfits <= 2 || 4*misfits <= len(draws)) && (rising < len(draws) || rising == 1 && misfits == 0)
}

func builtIn(name string) results.Lottery {
	lottery, _ := results.BuiltIn().Named(name)
	return lottery
}
