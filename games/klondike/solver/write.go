package solver

import (
	"slices"
	"strconv"

	"github.com/baize/baize/games/cards"
)

// writer plays a line on real columns, to recover the arrangement of cards that a state leaves out.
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
	for i := range line {
		w.avoidCrossing(d, s, line[i:])
		m := line[i]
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
			if w.needsCrossing(m) {
				w.carry(from, place+1, false, line[i:])
			}
			w.carry(from, place, m.home, line[i:])
		}
		d.apply(&s, m)
	}
	return w.steps
}

// needsCrossing reports whether a card is to go to its foundation from under others.
func (w *writer) needsCrossing(m move) bool {
	column, place := w.find(m.card)
	return m.home && column >= 0 && place+1 < len(w.columns[column])
}

// avoidCrossing puts off a move that needs a crossing while another card can go to its foundation
// without one, since the cards in the way often leave by themselves.
func (w *writer) avoidCrossing(d *deal, s state, line []move) {
	if !w.needsCrossing(line[0]) {
		return
	}
	for i, m := range line {
		if m.home && d.legal(&s, m) && !w.needsCrossing(m) && d.wins(s, line[i:i+1], line[:i], line[i+1:]) {
			bringForward(line, i)
			return
		}
	}
}

// find returns where a card is in the tableau, or -1.
func (w *writer) find(c card) (column, place int) {
	for i, column := range w.columns {
		if place := slices.Index(column, c); place >= 0 {
			return i, place
		}
	}
	return -1, -1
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
