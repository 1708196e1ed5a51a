package reader

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/baize/baize/internal/lottery/results"
	"github.com/baize/baize/internal/sheet"
)

// column is one that may hold balls.
type column struct {
	index int
	// white and special are how many balls it usually holds without a label, and behind one.
	white, special int
	// rows counts the sampled rows that have any.
	rows int
	// family is the stem of its heading, which the columns of one set of balls share.
	family string
	// leaning is -1 for a heading of white balls, 1 for one of special balls, and 2 for this lottery's own word for those.
	leaning int
	// suspect is set where its values are like those of a draw's number, a constant or a multiplier.
	suspect bool
	// isLow is set where its values are all lower than a special ball's are by chance, as those of a count would be.
	isLow bool
}

// candidate is one way to read a table's balls.
type candidate struct {
	layout
	// fit counts the sampled rows that it makes possible draws of. It has two points for each heading that agrees,
	// and one if the white balls are in order, as they are not by chance.
	fit, points int
	// draws is the sample as it reads it.
	draws string
}

// findBalls chooses among the ways in which a table's columns make draws of a lottery.
// With a doubt, the layout is a proposal.
func (r *reading) findBalls(t *table, lottery results.Lottery) (layout, error) {
	eras := lo.Map(t.sample, func(cells sheet.Cells, _ int) results.Era {
		date, _ := parseDate(t.layout.dateText(cells), t.From1904) // a row without one counts as of the first era
		return eraOf(lottery, date)
	})
	era := slices.MaxFunc(eras, bySpecials)
	columns, balls := t.ballColumns(lottery, era), shape(era.White.Drawn, era.Special.Drawn)
	all, err := r.candidates(t, columns, era)
	if len(all) == 0 {
		cause := fmt.Sprintf("%s: no columns hold the %s balls of a draw", t.place(t.sampled[0].Line), balls)
		return t.layout, cmp.Or[error](err, doubt{cause, nameColumns(layout{})})
	}
	for _, c := range all {
		c.judge(t.sample, eras, columns)
	}
	// The cells speak first, allowing for a few faults. Special balls are absent only where no column passes for them.
	rows, mostFit := len(t.sample), 0
	slices.SortStableFunc(all, func(a, b *candidate) int { return b.points - a.points })
	for _, c := range all {
		if !c.absent || 2*mostFit < rows {
			mostFit = max(mostFit, c.fit)
		}
	}
	isOut := func(c *candidate) bool { return 2*mostFit >= rows && c.fit < mostFit-max(1, rows/10) }
	best := all[slices.IndexFunc(all, func(c *candidate) bool { return !isOut(c) })]
	for _, rival := range all {
		isAsGood := rival.points/2 == best.points/2 && !isOut(rival) && !best.outranks(rival, t.header != nil)
		if rival.draws != best.draws && (isAsGood || rival.points/2 > best.points/2 && !best.absent) {
			one, other := t.header.Name(best.columns()...), t.header.Name(rival.columns()...)
			return best.layout, doubt{fmt.Sprintf("the %s balls of a draw could be in %s, or in %s", balls, one, other), nameColumns(best.layout)}
		}
	}
	if r.chosen["special"] == nil && lo.SomeBy(columns, func(c column) bool { return c.isLow && slices.Equal(best.special, []int{c.index}) }) {
		return best.layout, doubt{t.header.Name(best.special...) + " has only low numbers, and could be a count instead of the special ball", nameColumns(best.layout)}
	}
	return best.layout, nil
}

// outranks reports whether custom puts a candidate above a later one that the headings like as well: special balls
// come last, white balls in order belong together, and without a header the balls are the first numbers after the date.
func (c *candidate) outranks(rival *candidate, headed bool) bool {
	return lo.Every(c.columns(), rival.columns()) || lo.Some(c.columns(), rival.white) && (!headed || c.points > rival.points)
}

// ballColumns describes the columns that hold small numbers, those after the date first.
func (t *table) ballColumns(lottery results.Lottery, era results.Era) (columns []column) {
	const mostSpare = 20
	var last column
	held, width := 0, len(t.widest())
	for i := range width {
		index := (t.layout.date[0] + i) % width
		heading := t.header.At(index)
		c, values := describe(t.sample, index, max(largestBall, era.White.Highest(), era.Special.Highest()))
		c.family, c.leaning = cmp.Or(stem(heading), heading[:min(len(heading), 1)]), leaning(heading, lottery)
		// One heading may stand over several columns, or be followed by "2", "3" and so on.
		if last.white == 1 && (isNumber(heading) || heading == "" && !strings.ContainsFunc(t.header.At(index-1), isDigit)) {
			c.family, c.leaning = last.family, last.leaning
		}
		isMultiplier := (heading == "" || c.family != last.family) && !slices.ContainsFunc(values, func(value int) bool { return value > 5 && value != 10 })
		c.suspect = c.leaning == 0 && (isSerial(values) || isMultiplier && held >= 6 && shape(era.White.Drawn, era.Special.Drawn) == "5+1")
		c.isLow = c.leaning == 0 && heading != "" && math.Pow(float64(lo.Max(values))/float64(era.Special.Highest()), float64(len(values))) < 0.01
		last = c
		if values != nil && !slices.Contains(t.layout.date, index) && (c.leaning == 2 || !isOther(heading)) {
			columns, held = append(columns, c), held+c.white+c.special
		}
	}
	return columns[:min(len(columns), era.White.Drawn+era.Special.Drawn+mostSpare)]
}

// describe counts the balls in a column, and gives all of them. Most cells that are not empty must hold balls.
func describe(sample []sheet.Cells, index, highest int) (c column, values []int) {
	var whites, specials []int
	filled := 0
	for _, cells := range sample {
		filled += min(len(cells.At(index)), 1)
		b, err := parseBalls(cells.At(index))
		if numbers := slices.Concat(b.White, b.Specials); err == nil && len(numbers) > 0 && slices.Min(numbers) <= highest {
			whites, specials, values = append(whites, len(b.White)), append(specials, len(b.Specials)), append(values, numbers...)
		}
	}
	if 2*len(whites) < max(filled, 1) {
		return column{index: index}, nil
	}
	return column{index: index, rows: len(whites), white: median(whites), special: median(specials)}, values
}

func leaning(heading string, lottery results.Lottery) int {
	own := func(word string) bool {
		return word != "" && strings.TrimSuffix(strings.TrimSuffix(stem(heading), "s"), "ball") == sheet.Fold(word)
	}
	switch {
	case own(lottery.Words.Special):
		return 2
	case specialHeading.MatchString(stem(heading)):
		return 1
	case own(lottery.Words.White), whiteHeading.MatchString(stem(heading)):
		return -1
	}
	return 0
}

// isSerial reports whether values only rise, only fall or never change, for longer than balls do by chance.
func isSerial(values []int) bool {
	isLong := len(values) >= 9 || len(values) >= 4 && slices.Max(values)-slices.Min(values) == len(values)-1
	return isLong && (slices.IsSorted(values) || slices.IsSortedFunc(values, func(a, b int) int { return b - a }))
}

// candidates pairs each run of columns that could hold a draw's white balls with each that could hold its special ones, or with none.
func (r *reading) candidates(t *table, columns []column, era results.Era) (all []*candidate, err error) {
	white, special := era.White.Drawn, era.Special.Drawn
	chosenWhite, whiteErr := findColumns(r.chosen["white"], t)
	chosenSpecial, specialErr := findColumns(r.chosen["special"], t)
	if err := cmp.Or(whiteErr, specialErr); err != nil {
		return nil, err
	}
	if len(lo.FindDuplicates(slices.Concat(t.layout.date, chosenWhite, chosenSpecial))) > 0 {
		return nil, errors.New("a column is named twice")
	}
	columns = without(columns, func(c column) bool { return slices.Contains(chosenSpecial, c.index) })
	// One cell may have all of a draw's balls, the special ones last.
	whites := runs(columns, white, func(c column) bool {
		return c.white == white || c.white == white+special || c.white > 1 && c.leaning < 0
	})
	if chosenWhite != nil {
		whites = [][]int{chosenWhite}
	}
	for _, run := range whites {
		// A special ball has its heading or its label, or else stands near the white ones.
		rest := without(columns, func(c column) bool {
			return slices.Contains(run, c.index) || c.leaning <= 0 && c.special == 0 && (c.index < run[0]-special || c.index > slices.Max(run)+special+2)
		})
		slices.SortStableFunc(rest, func(a, b column) int { return cmp.Compare(b.index, run[0]) - cmp.Compare(a.index, run[0]) })
		specials := append(runs(rest, special, func(c column) bool { return c.white+c.special == special }), nil)
		if r.chosen["special"] != nil {
			specials = [][]int{chosenSpecial}
		}
		hasSpecials := func(c column) bool { return slices.Contains(run, c.index) && (c.special > 0 || c.white > white) }
		isWhole := len(run) >= white+special || slices.ContainsFunc(columns, hasSpecials)
		for _, columns := range specials {
			l := layout{date: t.layout.date, yearFirst: t.layout.yearFirst, white: run, special: columns, absent: columns == nil && !isWhole && special > 0}
			if !l.absent || r.chosen["special"] != nil || len(rest) == 0 || len(rest) == 1 && special == 1 && rest[0].leaning < 2 {
				all = append(all, &candidate{layout: l})
			}
		}
	}
	return all, nil
}

// runs gives each column that holds some balls by itself, and each stretch of so many columns that hold one each.
func runs(columns []column, balls int, holdsAll func(column) bool) (all [][]int) {
	for first, c := range columns {
		var run []int
		for i := first; i < len(columns) && len(run) < balls && columns[i].white+columns[i].special == 1; i++ {
			run = append(run, columns[i].index)
		}
		if balls > 0 && holdsAll(c) {
			all = append(all, []int{c.index})
		} else if run != nil && len(run) == balls && slices.IsSorted(run) {
			all = append(all, run)
		}
	}
	return all
}

// judge reads the sample in the candidate's way, and compares its columns with their headings.
func (c *candidate) judge(sample []sheet.Cells, eras []results.Era, columns []column) {
	var draws strings.Builder
	// The points start high enough to stay positive, and any reading with special balls ranks above one without.
	inOrder, agreeing := 0, lo.Ternary(c.absent, 100, 1000)
	for i, cells := range sample {
		draw, ordered, err := c.balls(cells, eras[i])
		draws.WriteString(draw.Numbers() + ",")
		if err == nil && eras[i].Fault(results.Words{}, draw) == "" {
			c.fit++
		}
		if ordered {
			inOrder++
		}
	}
	families := map[string][]int{}
	for _, col := range columns {
		families[col.family] = append(families[col.family], col.index)
		switch isWhite, isSpecial := slices.Contains(c.white, col.index), slices.Contains(c.special, col.index); {
		case col.suspect && (isWhite || isSpecial):
			agreeing--
		case isWhite:
			agreeing -= col.leaning * min(col.white, eras[0].White.Drawn)
		case isSpecial:
			agreeing += col.leaning
		case !col.suspect && col.index > min(c.white[0], c.date[0]) && 2*col.rows > len(sample):
			c.spare = append(c.spare, col.index)
		}
	}
	for family, members := range families {
		if family != "" && (slices.Equal(members, c.white) || len(members) > 1 && slices.Equal(members, c.special)) {
			agreeing++
		}
	}
	c.draws, c.points = draws.String(), 2*agreeing
	if inOrder >= 2 && 10*inOrder >= 9*len(sample) {
		c.points++
	}
}
