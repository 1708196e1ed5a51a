package results_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/baize/baize/internal/lottery/results"
)

var (
	megaMillions, _ = results.BuiltIn().Named("megamillions")
	powerball, _    = results.BuiltIn().Named("powerball")
	euroMillions, _ = results.BuiltIn().Named("euromillions")
	ukLotto, _      = results.BuiltIn().Named("uklotto")
	germanLotto, _  = results.BuiltIn().Named("lotto6aus49")
	megaSena, _     = results.BuiltIn().Named("megasena")
	house           = results.Lottery{Name: "house", Unscheduled: true, Eras: []results.Era{
		{Name: "classic", White: results.Pool{Balls: 56, Drawn: 5}, Special: results.Pool{Balls: 46, Drawn: 1}},
		{Name: "modern", White: results.Pool{Balls: 70, Drawn: 5}, Special: results.Pool{Balls: 24, Drawn: 1}},
	}}
)

func pools(white, whites, mega, megas int) results.Lottery {
	return results.Lottery{
		Name: fmt.Sprintf("%d/%d+%d/%d", white, whites, mega, megas),
		Eras: []results.Era{{White: results.Pool{Balls: whites, Drawn: white}, Special: results.Pool{Balls: megas, Drawn: mega}}},
	}
}

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

// pick draws from what is left of a pool.
func pick(random *rand.Rand, pool results.Pool, gone []int) []int {
	balls := make([]int, 0, pool.Drawn)
	for len(balls) < pool.Drawn {
		if ball := pool.Lowest() + random.IntN(pool.Balls); !slices.Contains(balls, ball) && !slices.Contains(gone, ball) {
			balls = append(balls, ball)
		}
	}
	slices.Sort(balls)
	return balls
}

// schedule gives n draws without balls, on the lottery's days or else daily. A house's take turns among its eras.
func schedule(lottery results.Lottery, from results.Date, n int) []results.Draw {
	var draws []results.Draw
	for day := from.Time(); len(draws) < n; day = day.Add(24 * time.Hour) {
		draw := results.Draw{Date: results.DateOf(day), Line: len(draws) + 1}
		if lottery.Unscheduled {
			draw.Date, draw.ID, draw.Era = from, fmt.Sprint("d", len(draws)), lottery.Eras[len(draws)%len(lottery.Eras)].Name
		}
		times := 1
		if lottery.Calendar.Covers(draw.Date) {
			times = lottery.Calendar.DrawsOn(draw.Date)
		}
		for range times {
			draws = append(draws, draw)
			draw.Line++
		}
	}
	return draws
}

// drawFairly gives each draw new balls.
func drawFairly(random *rand.Rand, lottery results.Lottery, draws []results.Draw) []results.Draw {
	for i, draw := range draws {
		index, _ := lottery.EraOf(draw)
		era := lottery.Eras[index]
		draws[i].White = pick(random, era.White, nil)
		var gone []int
		if era.Special.SameDrum {
			gone = draws[i].White
		}
		draws[i].Specials = pick(random, era.Special, gone)
	}
	return draws
}

func fair(lottery results.Lottery, from results.Date, n int) []results.Draw {
	return drawFairly(seeded(1), lottery, schedule(lottery, from, n))
}

// draw takes the mega ball last.
func draw(date results.Date, balls ...int) results.Draw {
	return results.Draw{Date: date, White: balls[:len(balls)-1], Specials: balls[len(balls)-1:]}
}

func file(name string, draws ...results.Draw) results.File {
	return results.File{Name: name, Draws: draws}
}

func audit(lottery results.Lottery, draws ...results.Draw) results.Report {
	return results.Audit(lottery, []results.File{file("a.csv", draws...)})
}

// wantFindings takes each finding as its kind and, if it has one, its date.
func wantFindings(t *testing.T, report results.Report, want ...string) {
	t.Helper()
	var got []string
	for _, f := range report.Findings {
		got = append(got, strings.TrimSpace(f.Kind+" "+string(f.Date)))
	}
	if !slices.Equal(got, want) {
		t.Fatalf("want the findings %q, got %+v", want, report.Findings)
	}
}

func wantText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("want %q in:\n%s", part, text)
		}
	}
}

func wantDraws(t *testing.T, report results.Report, want int) {
	t.Helper()
	if report.Draws != want {
		t.Errorf("%d draws are counted, want %d", report.Draws, want)
	}
}
