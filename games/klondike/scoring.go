package klondike

// Scoring is a way of counting points.
type Scoring string

// The ways of scoring.
const (
	Standard Scoring = "standard"
	Vegas    Scoring = "vegas"
	Unscored Scoring = "none"
)

// tariff is the points that each thing is worth under one choice of options.
type tariff struct {
	deal, wasteToTableau, turnUp, toFoundation, offFoundation, undo int
	// recycle is charged for turning the waste over, once the free times are used up.
	recycle, freeRecycles int
	// limited allows no more than the free recycles.
	limited bool
	// floored keeps the score from going below 0.
	floored bool
	timed   bool
}

func tariffOf(options Options) (tariff, bool) {
	switch options.Scoring {
	case Standard:
		t := tariff{
			wasteToTableau: 5, turnUp: 5, toFoundation: 10, offFoundation: -15, undo: -2,
			recycle: -100, floored: true, timed: options.Timed,
		}
		if options.Draw == 3 {
			t.recycle, t.freeRecycles = -20, 3
		}
		return t, true
	case Vegas:
		t := tariff{deal: -52, toFoundation: 5, offFoundation: -5, limited: true}
		if options.Draw == 3 {
			t.freeRecycles = 2
		}
		return t, true
	}
	return tariff{}, options.Scoring == Unscored
}

func (t *tariff) forCarry(from, to spot) int {
	switch {
	case to.isFoundation():
		return t.toFoundation
	case from.isFoundation():
		return t.offFoundation
	case from == wasteSpot:
		return t.wasteToTableau
	}
	return 0
}

// freeAfter is how many free recycles are left after so many have been made.
func (t *tariff) freeAfter(recycles int32) int { return max(t.freeRecycles-int(recycles), 0) }

func (t *tariff) forRecycle(earlier int32) int {
	if t.freeAfter(earlier) > 0 {
		return 0
	}
	return t.recycle
}

// forTime charges for each ten-second mark that the clock passes between two readings, so the
// charge is the same however the time is divided among moves.
func (t *tariff) forTime(since, until int) int {
	if !t.timed {
		return 0
	}
	return -2 * (until/10 - since/10)
}

func (t *tariff) forWin(seconds int) int {
	if !t.timed || seconds < 30 {
		return 0
	}
	return 35 * (20000 / seconds)
}

// change is what so many points do to a score, which may be less than they say at the floor.
func (t *tariff) change(score, points int) int {
	if t.floored {
		return max(points, -score)
	}
	return points
}
