package results_test

import (
	"slices"
	"testing"

	"github.com/baize/baize/games/gametest"
	"github.com/baize/baize/internal/lottery/reader"
	"github.com/baize/baize/internal/lottery/results"
)

// inTurn gives so many daily draws from each lottery's drums, one after another.
func inTurn(each int, lotteries ...results.Lottery) []results.Draw {
	random, draws := seeded(1), schedule(lotteries[0], "2020-01-01", each*len(lotteries))
	for i, lottery := range lotteries {
		drawFairly(random, lottery, draws[i*each:(i+1)*each])
	}
	return draws
}

func wantKinds(t *testing.T, report results.Report, want ...string) {
	t.Helper()
	if !slices.EqualFunc(report.Findings, want, func(f results.Finding, kind string) bool { return f.Kind == kind }) {
		t.Fatalf("want the findings %q, got %+v", want, report.Findings)
	}
}

func wantAround(t *testing.T, f results.Finding, date results.Date) {
	t.Helper()
	if date < f.Date || date > f.Until {
		t.Errorf("want a span that holds %s, got %+v", date, f)
	}
}

func TestEachChangeOfADrumIsToldAndIsNoBias(t *testing.T) {
	draws := inTurn(300, pools(5, 50, 2, 8), pools(5, 50, 2, 10), pools(5, 50, 2, 12), pools(5, 45, 2, 12))
	report := audit(pools(5, 50, 2, 12), draws...)
	wantKinds(t, report, "pool_grew", "pool_grew", "pool_shrank")
	for i, change := range []string{"mega balls grew from 8 to 10", "mega balls grew from 10 to 12", "white balls shrank from 50 to 45"} {
		wantText(t, report.Findings[i].Detail, change)
		wantAround(t, report.Findings[i], draws[300*(i+1)].Date)
	}
	wantDraws(t, report, 1200)
}

func TestAFileWhoseStarsGrew(t *testing.T) {
	lottery := pools(5, 50, 2, 12)
	history, _, err := reader.Read(t.Context(), "a.csv", gametest.ReadReference(t, "lotto/small/pool-grew.csv"), reader.Options{Lottery: &lottery})
	if err != nil {
		t.Fatal(err)
	}
	report := audit(lottery, history.Draws...)
	wantKinds(t, report, "pool_grew")
	wantText(t, report.Findings[0].Detail, "from 10 to 12")
	wantAround(t, report.Findings[0], history.Draws[240].Date)
}

func TestADrumThatGivesTheBonusTooGrowsOnce(t *testing.T) {
	withBonus := func(balls int) results.Lottery {
		lottery := pools(6, balls, 1, balls)
		lottery.Eras[0].Special.SameDrum = true
		return lottery
	}
	report := audit(withBonus(59), inTurn(400, withBonus(49), withBonus(59))...)
	wantKinds(t, report, "pool_grew")
	wantText(t, report.Findings[0].Detail, "from 49 to 59", "no ball above 49")
}

func TestABiasOnEitherSideOfAChangeIsStillCaught(t *testing.T) {
	for _, start := range []int{0, 300} {
		draws := inTurn(300, pools(5, 50, 1, 10), pools(5, 50, 1, 12))
		for i := start; i < start+300; i += 5 {
			draws[i].Specials = []int{4}
		}
		report := audit(pools(5, 50, 1, 12), draws...)
		wantKinds(t, report, "bias", "pool_grew")
		wantText(t, report.Findings[0].Detail, "ball 4 came")
	}
}

func TestTopBallsThatAreRareThroughoutAreBias(t *testing.T) {
	draws := inTurn(600, pools(5, 50, 1, 10))
	for i := 150; i < 600; i += 100 {
		draws[i].Specials = []int{11 + i/100%2}
	}
	wantKinds(t, audit(pools(5, 50, 1, 12), draws...), "bias")
}

func TestAHousesDrumNeverChangesSize(t *testing.T) {
	draws := fair(house, "2026-01-01", 1200)
	for i := range 600 {
		draws[i].Specials = []int{1 + i/2%12}
	}
	wantKinds(t, audit(house, draws...), "bias", "bias")
}
