package solver

import (
	"slices"
	"strconv"

	"github.com/baize/baize/games/cards"
)

// writer follows a line on real columns, to put back what a state leaves out.
type writer struct {
	columns [columns][]card
	steps   []string
}

// write spells out a winning line.
func write(position Position, line []move) []string {
	var w writer
	for i, column := range position.Columns {
		for _, c := range slices.Concat(column.Down, column.Up) {
			w.columns[i] = append(w.columns[i], cardOf(c))
		}
	}
	d, s := abstract(position)
	for i, m := range line {
		for range d.draws(&s, m) {
			w.steps = append(w.steps, "draw")
		}
		switch {
		case d.inTalon(&s, m.card):
			w.put("w", []card{m.card}, m.home, line[i:])
		case s.isHome(m.card):
			suit := cards.Suit(slices.Index(suitOrder[:], m.card.suit()))
			w.put("f"+suit.String(), []card{m.card}, m.home, line[i:])
		default:
			from, place := w.find(m.card)
			if m.home && place+1 < len(w.columns[from]) {
				w.carry(from, place+1, false, line[i:])
			}
			w.carry(from, place, m.home, line[i:])
		}
		d.apply(&s, m)
	}
	return w.steps
}

func (w *writer) find(c card) (column, place int) {
	for i, column := range w.columns {
		if place := slices.Index(column, c); place >= 0 {
			return i, place
		}
	}
	panic("solver: a line moves a card that is not on the table")
}

// carry moves the cards of a column from a place upwards.
func (w *writer) carry(from, place int, home bool, ahead []move) {
	w.put(columnName(from), w.columns[from][place:], home, ahead)
	w.columns[from] = w.columns[from][:place]
}

func (w *writer) put(from string, run []card, home bool, ahead []move) {
	if home {
		w.steps = append(w.steps, from+">f")
		return
	}
	to := w.hostFor(run[0], ahead)
	w.columns[to] = append(w.columns[to], run...)
	step := from + ">" + columnName(to)
	if len(run) > 1 {
		step += ":" + strconv.Itoa(len(run))
	}
	w.steps = append(w.steps, step)
}

// hostFor picks a column to build on. Of two twins it covers the one that stays longer, to save a crossing.
func (w *writer) hostFor(c card, ahead []move) int {
	best, longest := -1, -1
	for i, column := range w.columns {
		if len(column) == 0 {
			if c.king() {
				return i
			}
			continue
		}
		if top := column[len(column)-1]; top.pair() == c.host() {
			if stays := slices.Index(ahead, move{top, true}); stays > longest {
				best, longest = i, stays
			}
		}
	}
	return best
}

func columnName(i int) string { return "t" + strconv.Itoa(i+1) }
