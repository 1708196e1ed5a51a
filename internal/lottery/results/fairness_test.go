package results_test

import (
	"flag"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/baize/baize/internal/lottery/results"
	"github.com/baize/baize/internal/slow"
)

var histories = flag.Int("histories", 120, "how many fair histories of each shape TestFalseAlarmsAreRare audits")

// closeEnough allows for reference figures that are rounded to about six digits.
var closeEnough = cmpopts.EquateApprox(1e-5, 1e-6)

func TestFalseAlarmsAreRare(t *testing.T) {
	shapes := []struct {
		lottery results.Lottery
		from    results.Date
		draws   int
	}{
		{megaMillions, "2002-05-17", 2500},
		{powerball, "2015-10-07", 1300},
		{megaMillions, "2017-10-31", 130},
		{megaMillions, "2025-04-08", 10},
		{house, "2026-01-01", 60},
		{house, "2026-01-01", 600},
		{pools(6, 49, 0, 0), "2020-01-01", 45},
		{pools(5, 50, 2, 12), "2020-01-01", 300},
		{pools(3, 10, 0, 0), "2020-01-01", 200},
		{pools(4, 20, 1, 4), "2020-01-01", 500},
		{euroMillions, "2004-02-13", 1200}, // two specials
		{ukLotto, "2013-01-02", 600},       // a bonus from the same drum
		{ukLotto, "2026-06-10", 400},       // two draws a date
		{germanLotto, "1991-01-01", 700},   // no special ball, then one from zero
		{megaSena, "1996-03-11", 300},
		{pools(5, 28, 0, 0), "2000-01-01", 5200}, // too long for the exact test of repeats
	}
	each := *histories / slow.Size(4, 1)
	total := 0
	for i, shape := range shapes {
		random, draws, alarms := seeded(uint64(i)), schedule(shape.lottery, shape.from, shape.draws), 0
		for range each {
			if len(audit(shape.lottery, drawFairly(random, shape.lottery, draws)...).Findings) > 0 {
				alarms++
			}
		}
		t.Logf("%s, %d draws: %d false alarms in %d", shape.lottery.Name, shape.draws, alarms, each)
		total += alarms
	}
	all := each * len(shapes)
	t.Logf("in all: %d false alarms in %d histories", total, all)
	if total*100 > all {
		t.Error("that is more than 1 in 100")
	}
}

func TestAGeneratorThatNeverDrawsTwoBallsIsCaught(t *testing.T) {
	short := pools(5, 68, 1, 25)
	for _, c := range []struct {
		draws int
		want  []string
	}{{150, []string{"bias"}}, {700, []string{"bias", "bias"}}} {
		report := audit(megaMillions, drawFairly(seeded(1), short, schedule(megaMillions, "2017-10-31", c.draws))...)
		wantFindings(t, report, c.want...)
		wantText(t, report.Findings[len(c.want)-1].Detail, "2 white balls never came: 69, 70")
	}
}

func TestAFavouredBallIsCaught(t *testing.T) {
	// Twenty draws are too few for chi-squared, so the exact test has to see it.
	for n, every := range map[int]int{20: 2, 700: 10} {
		draws := fair(megaMillions, "2017-10-31", n)
		for i := 0; i < n; i += every {
			draws[i].Specials = []int{7}
		}
		report := audit(megaMillions, draws...)
		wantFindings(t, report, "bias")
		wantText(t, report.Findings[0].Detail, "mega", " 7 came")
	}
}

func TestABiasIsCaughtInEachKindOfDrum(t *testing.T) {
	for _, c := range []struct {
		lottery results.Lottery
		from    results.Date
		special bool
		ball    int
		want    []string
	}{
		{euroMillions, "2016-09-27", true, 3, []string{"the Lucky Star balls are uneven", "ball 3 came"}},
		{ukLotto, "2015-10-10", true, 17, []string{"the bonus balls are uneven", "ball 17 came"}},
		{ukLotto, "2026-06-10", false, 17, []string{"the main balls are uneven", "ball 17 came"}},
		{germanLotto, "2000-12-06", true, 0, []string{"the Superzahl balls are uneven", "ball 0 came"}},
		{germanLotto, "1960-01-01", false, 49, []string{"the main balls are uneven", "ball 49 came"}},
	} {
		draws := fair(c.lottery, c.from, 800)
		for i := 0; i < len(draws); i += 5 {
			balls, others := draws[i].White, draws[i].Specials
			if c.special {
				balls, others = others, balls
			}
			if !slices.Contains(balls, c.ball) && !slices.Contains(others, c.ball) {
				balls[i/5%len(balls)] = c.ball
				slices.Sort(balls)
			}
		}
		report := audit(c.lottery, draws...)
		wantFindings(t, report, "bias")
		wantText(t, report.Findings[0].Detail, c.want...)
	}
}

func TestChiSquaredIsNotTrustedOnAFewDraws(t *testing.T) {
	// Two draws share a mega ball 1 time in 52, but the approximation makes it 1 in 30,000.
	report := audit(megaMillions, draw("2002-05-17", 1, 2, 3, 4, 5, 7), draw("2002-05-21", 6, 7, 8, 9, 10, 7))
	wantFindings(t, report)
	if mega := report.Eras[0].Mega; mega.Reliable || mega.P > 1e-4 {
		t.Errorf("want a tiny p that is marked unreliable, got %+v", mega)
	}
}

func TestOneCopiedDrawIsCaughtInAllOfMegaMillions(t *testing.T) {
	draws := fair(megaMillions, "2002-05-17", 2500)
	draws[1000].White = draws[500].White
	draws[1000].Specials = []int{draws[500].Specials[0]%46 + 1}
	wantFindings(t, audit(megaMillions, draws...))

	draws[1000].Specials = draws[500].Specials
	report := audit(megaMillions, draws...)
	wantFindings(t, report, "repeated "+string(draws[1000].Date))
	wantText(t, report.Findings[0].Detail, string(draws[500].Date))
}

func TestARepeatIsChanceInALongHistoryUnlessItComesAtOnce(t *testing.T) {
	draws := fair(house, "2026-01-01", 20_000)
	draws[9000].White, draws[9000].Specials = draws[100].White, draws[100].Specials
	wantFindings(t, audit(house, draws...))

	// The house's two eras take turns, so this is the draw before in its era.
	draws[9000].White, draws[9000].Specials = draws[8998].White, draws[8998].Specials
	report := audit(house, draws...)
	wantFindings(t, report, "repeated 2026-01-01")
	wantText(t, report.Findings[0].Detail, "This draw has", "the same as the draw of 2026-01-01 at ")
	if id := report.Findings[0].Draw; id != "d9000" {
		t.Errorf("the finding is about %s", id)
	}
}

func TestAGeneratorThatStartsOverIsCaught(t *testing.T) {
	draws := fair(megaMillions, "2017-10-31", 400)
	for i := 370; i < 400; i++ {
		draws[i].White, draws[i].Specials = draws[i-370].White, draws[i-370].Specials
	}
	findings := audit(megaMillions, draws...).Findings
	if len(findings) != 10 || slices.ContainsFunc(findings, func(f results.Finding) bool { return f.Kind != results.KindRepeated }) {
		t.Fatalf("want the first ten repeats, got %+v", findings)
	}
	wantText(t, findings[0].Detail, "30 repeats in 400 draws")
}
