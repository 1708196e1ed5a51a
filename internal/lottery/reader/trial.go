package reader

import (
	"slices"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/lottery/results"
)

// opening is the first rows of a table. Where the lottery is not given, they are held back and read
// once in each shape that a known lottery has, so that the file itself is read only once.
type opening struct {
	rows         []row
	draws, bytes int
}

// add reports whether there are now enough rows.
func (o *opening) add(r row) bool {
	o.rows, o.bytes = append(o.rows, r), o.bytes+r.size()
	if r.isDraw() {
		o.draws++
	}
	return o.draws == sampleRows || len(o.rows) == 20*sampleRows || o.bytes > sampleBytes
}

// open settles the shape, and reads the rows that were held back.
func (t *table) open() error {
	rows := t.opening.rows
	t.opening = nil
	if err := t.chooseShapes(rows); err != nil {
		return err
	}
	return t.sortAll(rows)
}

func (t *table) sortAll(rows []row) error {
	for _, r := range rows {
		if err := games.Yield(t.ctx); err != nil {
			return err
		}
		if err := t.sort(r); err != nil {
			return err
		}
	}
	return nil
}

// try reads rows in one shape, apart from the file's own history.
func (t *table) try(rows []row, s shapes) *history {
	h := &history{ctx: t.ctx, known: t.known, clues: t.clues.clone(), dates: dateOrdering{given: t.dates.given}, words: t.words, conflicts: map[int]string{}}
	h.setShapes(s)
	trial := &table{history: h, sheet: t.sheet, from1904: t.from1904}
	// Whatever is wrong is met again when the rows are read in earnest.
	_ = trial.sortAll(rows)
	_ = trial.close()
	_ = h.settleDates()
	return h
}

func (t *table) chooseShapes(rows []row) error {
	usual := t.try(rows, usualShape)
	trials := []*history{usual}
	for _, lottery := range t.known {
		s := shapesOf(lottery)
		if len(usual.clues.named()) == 0 && !slices.ContainsFunc(trials, func(h *history) bool { return slices.Equal(h.shapes, s) }) {
			trials = append(trials, t.try(rows, s))
		}
	}
	var mentioned, likely, possible results.Lotteries
	for _, h := range trials {
		if named := h.clues.named(); len(named) > 0 {
			t.setShapes(shapesOf(named[0].lottery))
			return nil
		}
		for _, c := range h.candidates() {
			if len(h.draws) <= h.unread.count || !fitsCalendar(c.lottery, h.draws) || !fitsPools(c.lottery, h.draws) {
				continue
			}
			switch {
			case c.mentioned:
				mentioned = append(mentioned, c.lottery)
			case isPresumed(c.lottery) && !h.columnLeftOut && !leavesBallsUnused(c.lottery, h.draws):
				likely = slices.Insert(likely, 0, c.lottery)
			case !isPresumed(c.lottery) && fitsClosely(c.lottery, h.draws):
				likely = append(likely, c.lottery)
			case !isPresumed(c.lottery) && c.lottery.Calendar.Covers(h.draws[0].Date) && misfits(c.lottery, h.draws) == 0:
				possible = append(possible, c.lottery)
			}
		}
	}
	usualIsMentioned := slices.ContainsFunc(usual.candidates(), func(c *clue) bool { return c.mentioned }) && len(usual.draws) > usual.unread.count
	for _, lotteries := range []results.Lotteries{mentioned, likely, possible} {
		if len(lotteries) == 0 || usualIsMentioned {
			continue
		}
		s := shapesOf(lotteries[0])
		if !isPresumed(lotteries[0]) && slices.ContainsFunc(lotteries, func(l results.Lottery) bool { return !slices.Equal(shapesOf(l), s) }) {
			return cannotTell(lotteries)
		}
		t.setShapes(s)
		return nil
	}
	// With the shape that reads the most, the refusal is about the lottery and not about every row.
	best := usual
	if len(usual.draws) <= usual.unread.count {
		best = slices.MaxFunc(trials, func(a, b *history) int { return len(a.draws) - len(b.draws) })
	}
	t.setShapes(best.shapes)
	t.assumed = true
	return nil
}
