package klondike_test

import (
	"fmt"
	"testing"
	"time"
)

func TestMovesScoreAsTheTableSays(t *testing.T) {
	for _, c := range []struct {
		name, line      string
		standard, vegas int
	}{
		{"the deal", "", 0, -52},
		{"waste to tableau", "draw w>t6", 5, -52},
		{"a card turned up", "t2>t3", 5, -52},
		{"tableau to tableau", "t1>t2", 0, -52},
		{"tableau to foundation", "t1>f", 10, -47},
		{"waste to foundation", "draw draw w>f", 10, -47},
		{"back off a foundation", "t1>f t5>f fH>t4", 10, -47},
		{"never below 0", "t1>f fH>t2", 0, -52},
		{"on and off a foundation gains nothing", "t1>f " + times(20, "fH>t2 t2>f"), 10, -47},
		{"undo", "t1>f t5>f undo", 8, -47},
		{"undo twice", "t1>f t5>f t3>f undo undo", 8, -47},
		{"undo to the deal", "t1>f undo", 0, -52},
		{"undo gives back only what the floor let go", "t1>f fH>t2 undo", 8, -47},
		{"turning a card up again gains nothing", times(5, "t2>t3 undo") + "t2>t3", 5, -52},
	} {
		for scoring, want := range map[string]int{"standard": c.standard, "vegas": c.vegas, "none": 0} {
			t.Run(c.name+"/"+scoring, func(t *testing.T) {
				g := sit(t, `{"scoring":"`+scoring+`"}`, opening)
				g.play(c.line)
				g.wantScore(want)
			})
		}
	}
}

func TestStandardChargesForTurningTheWasteOver(t *testing.T) {
	for draw, scores := range map[int][]int{1: {285, 185, 85, 0}, 3: {385, 385, 385, 365, 345}} {
		g := sit(t, fmt.Sprintf(`{"draw":%d}`, draw), ascending)
		g.play(clearTableau)
		for _, want := range scores {
			g.play(times(24/draw+1, "draw"))
			g.wantScore(want)
		}
	}
}

func TestVegasLimitsThePasses(t *testing.T) {
	g := sit(t, `{"draw":1,"scoring":"vegas"}`, opening)
	g.play(times(24, "draw"))
	g.refuses("draw", "no_passes_left")

	g = sit(t, `{"draw":3,"scoring":"vegas"}`, opening)
	g.play(times(9, "draw") + "undo " + times(18, "draw"))
	g.refuses("draw", "no_passes_left")
	g.wantScore(-52)
	if left := g.View().PassesLeft; left == nil || *left != 0 {
		t.Errorf("the passes left are %v, want 0", left)
	}
}

func TestTimeCostsTwoPointsEveryTenSeconds(t *testing.T) {
	g := sit(t, `{"timed":true}`, ascending)
	g.Wait(20 * time.Second) // There is nothing yet to take, and no debt is kept.
	g.play(clearTableau)
	for _, want := range []int{385, 383, 383, 381, 379} {
		g.Wait(6 * time.Second)
		g.play("draw")
		g.wantScore(want)
	}
	if seconds := g.View().Seconds; seconds != 50 {
		t.Errorf("the view has %d seconds, want 50", seconds)
	}
}

func TestUndoNeitherRefundsTimeNorChargesItTwice(t *testing.T) {
	g := sit(t, `{"timed":true}`, ascending)
	g.play(clearTableau)
	for _, c := range []struct {
		step string
		want int
	}{{"draw", 383}, {"draw", 381}, {"undo", 379 - 2}, {"undo", 377 - 2}, {"draw", 373}} {
		g.Wait(10 * time.Second)
		g.play(c.step)
		g.wantScore(c.want)
	}
}

func TestATimedWinEarnsABonusFromThirtySeconds(t *testing.T) {
	for _, c := range []struct {
		options string
		took    time.Duration
		want    int
	}{
		{`{"draw":1,"timed":true}`, 29999 * time.Millisecond, 625 - 4},
		{`{"draw":1,"timed":true}`, 30 * time.Second, 625 - 6 + 35*666},
		{`{"draw":1,"timed":true}`, 300 * time.Second, 625 - 60 + 35*66},
		{`{"draw":1}`, 300 * time.Second, 625},
		{`{"draw":1,"timed":true,"scoring":"vegas"}`, 300 * time.Second, 208},
		{`{"draw":1,"timed":true,"scoring":"none"}`, 300 * time.Second, 0},
	} {
		g := sit(t, c.options, ascending)
		g.play(clearTableau)
		g.Wait(c.took)
		g.play(times(24, "draw w>f"))
		g.wantWon()
		g.wantScore(c.want)
	}
}
