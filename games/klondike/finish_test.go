package klondike_test

import "testing"

func TestFinishWaitsUntilEveryCardHasBeenShown(t *testing.T) {
	g := sit(t, `{"draw":1}`, descending)
	g.play(clearTableau + times(23, "draw"))
	g.refuses("finish", "cannot_finish")

	g = sit(t, `{"draw":1}`, descending)
	g.play(times(24, "draw"))
	g.refuses("finish", "cannot_finish")
	g.play(clearTableau + "finish")
	g.wantWon()
	g.wantScore(625)
}

func TestFinishPaysForTurningTheWasteOver(t *testing.T) {
	g := sit(t, `{"draw":1}`, ascending)
	g.play(clearTableau + times(24, "draw") + "finish")
	g.wantWon()
	g.wantScore(625 - 100)
}

func TestFinishTurnsUpCardsThatAnUndoHidOnlyWithAutoFlip(t *testing.T) {
	g := sit(t, `{"draw":1}`, descending)
	g.play(times(24, "draw") + clearTableau + times(28, "undo") + "finish")
	g.wantWon()
	g.wantScore(625)

	g = sit(t, `{"draw":1,"auto_flip":false}`, descending)
	g.play(times(24, "draw") + times(6, "t7>f flip:t7") + times(5, "t6>f flip:t6") + times(4, "t5>f flip:t5") +
		times(3, "t4>f flip:t4") + "t4>f " + times(2, "t3>f flip:t3") + "t5>f t2>f flip:t2 undo")
	g.refuses("finish", "cannot_finish")
	g.play("flip:t2 finish")
	g.wantWon()
}

// awkward leaves KD QC KS JC TC 9C KC 8C in the stock after a pass. Taking KS at once, though it
// fits, puts 9C out of reach for good. The win passes it by, and so needs one more pass.
var (
	awkward   = lowCards("TD 9D 8D 8H QD JD JH TH 9H 9S 8S QH QS JS TS KD QC KS JC TC 9C KC 8C KH")
	toAwkward = clearTableau + times(5, "draw w>f w>f w>f") + "draw draw draw w>f draw "
)

func TestFinishPassesACardByWhenTakingItWouldLose(t *testing.T) {
	g := sit(t, "", awkward)
	g.play(toAwkward + "draw w>f")
	g.refuses("finish", "cannot_finish")
	g.play("undo finish")
	g.wantWon()
}

func TestFinishKeepsToTheVegasPasses(t *testing.T) {
	g := sit(t, `{"scoring":"vegas"}`, awkward)
	g.play(toAwkward + "finish")
	g.wantScore(208)

	g = sit(t, `{"scoring":"vegas"}`, awkward)
	g.play(toAwkward + times(4, "draw"))
	g.refuses("finish", "cannot_finish")

	g = sit(t, `{"draw":1,"scoring":"vegas"}`, ascending)
	g.play(clearTableau + times(24, "draw"))
	g.refuses("finish", "cannot_finish")
}
