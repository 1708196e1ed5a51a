package solver

import "slices"

// tidy makes a winning line fit to be shown. Each change is kept only if the line still wins.
func (d *deal) tidy(start state, line []move) []move {
	for length := len(line) + 1; len(line) < length; {
		length = len(line)
		line = d.dropDetours(start, line)
	}
	return d.dropDetours(start, d.saveDraws(start, line))
}

// wins reports whether the parts of a line, one after another, are legal and win.
func (d *deal) wins(s state, parts ...[]move) bool {
	for _, part := range parts {
		for _, m := range part {
			if !d.legal(&s, m) {
				return false
			}
			d.apply(&s, m)
		}
	}
	return s.won()
}

// dropDetours replaces two moves of one card by none or by one, where it can.
func (d *deal) dropDetours(s state, line []move) []move {
	for i := 0; i < len(line); {
		if shorter, ok := d.withoutDetour(s, line[i:]); ok {
			line = append(line[:i], shorter...)
		} else {
			d.apply(&s, line[i])
			i++
		}
	}
	return line
}

func (d *deal) withoutDetour(s state, line []move) ([]move, bool) {
	again := 1 + slices.IndexFunc(line[1:], func(m move) bool { return m.card == line[0].card })
	if again == 0 {
		return nil, false
	}
	between, second, after := line[1:again], line[again:again+1], line[again+1:]
	for _, parts := range [][][]move{{between, after}, {second, between, after}, {between, second, after}} {
		if d.wins(s, parts...) {
			return slices.Concat(parts...), true
		}
	}
	return nil, false
}

// saveDraws brings forward the moves that need fewer draws. The search itself does not count draws.
func (d *deal) saveDraws(s state, line []move) []move {
	for i := range line {
		best, fewest := i, d.draws(&s, line[i])
		for j := i + 1; j < len(line) && fewest > 0; j++ {
			// A card comes off a foundation no sooner than it has to.
			if s.isHome(line[j].card) || !d.legal(&s, line[j]) {
				continue
			}
			if draws := d.draws(&s, line[j]); draws < fewest && d.wins(s, line[j:j+1], line[i:j], line[j+1:]) {
				best, fewest = j, draws
			}
		}
		bringForward(line[i:], best-i)
		d.apply(&s, line[i])
	}
	return line
}

// bringForward makes one move of a line its first.
func bringForward(line []move, i int) {
	m := line[i]
	copy(line[1:], line[:i])
	line[0] = m
}
