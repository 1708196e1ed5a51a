package solver_test

import (
	"bytes"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/cards"
	"github.com/baize/baize/games/gametest"
	"github.com/baize/baize/games/klondike"
	"github.com/baize/baize/games/klondike/solver"
	"github.com/baize/baize/internal/slow"
)

var (
	survey      = flag.Duration("survey", 0, "solve many deals of each draw, with this budget for each")
	surveyDeals = flag.Int("deals", 2000, "how many deals of each draw the survey solves")
)

type deck = [cards.PerDeck]cards.Card

func shuffled(seed uint64) (d deck) {
	for i, value := range rand.New(rand.NewPCG(seed, 9)).Perm(cards.PerDeck) {
		d[i] = cards.FromValue(value)
	}
	return d
}

// patience is a context that ends after some looks at it, so that no result depends on the clock.
type patience struct {
	context.Context
	looks int
}

func (p *patience) Err() error {
	if p.looks--; p.looks < 0 {
		return context.DeadlineExceeded
	}
	return nil
}

// wantWin plays a line under the real rules.
func wantWin(t *testing.T, draw int, d deck, line []string) {
	t.Helper()
	g := gametest.Start(t, klondike.Rules{}, gametest.Setup{Options: fmt.Sprintf(`{"draw":%d}`, draw), Deck: cards.Join(d[:])})
	for _, step := range line {
		move, err := klondike.ParseStep(step, g.View())
		if err != nil {
			t.Fatalf("%s: %v", step, err)
		}
		g.Play(move)
	}
	if !g.View().Won {
		t.Fatalf("%v does not win", line)
	}
}

func TestVerdictsAgreeWithAnotherSolver(t *testing.T) {
	t.Parallel()
	count, decided, tried := 0, 0, 0
	for line := range bytes.Lines(gametest.ReadReference(t, "klondike/deals.jsonl")) {
		var known struct {
			ID      string
			Draw    int
			Deck    deck
			Verdict games.Outlook
		}
		if err := json.Unmarshal(line, &known); err != nil {
			t.Fatal(err)
		}
		looks := 200
		if count++; strings.HasPrefix(known.ID, "ks10") {
			looks = math.MaxInt
		} else if count%slow.Size(10, 1) != 0 {
			continue
		}
		tried++
		result := solver.Solve(&patience{t.Context(), looks}, solver.Deal(known.Draw, known.Deck))
		if result.Verdict == games.Unknown && looks != math.MaxInt {
			continue
		}
		if decided++; result.Verdict != known.Verdict && known.Verdict != games.Unknown {
			t.Errorf("%s is %s, want %s", known.ID, result.Verdict, known.Verdict)
		}
		if result.Verdict == games.Winnable {
			wantWin(t, known.Draw, known.Deck, result.Line)
		}
	}
	if decided*10 < tried*9 {
		t.Errorf("only %d of %d are decided", decided, tried)
	}
}

func TestLinesWinUnderTheRealRules(t *testing.T) {
	t.Parallel()
	wins := 0
	for seed := range uint64(20) {
		draw, d := 1+2*int(seed%2), shuffled(seed)
		if result := solver.Solve(&patience{t.Context(), 100}, solver.Deal(draw, d)); result.Verdict == games.Winnable {
			wantWin(t, draw, d, result.Line)
			wins++
		}
	}
	if wins < 12 {
		t.Errorf("only %d of 20 are won", wins)
	}
}

func TestAnEndedContextGivesUnknown(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if result := solver.Solve(ctx, solver.Deal(3, shuffled(1))); result.Verdict != games.Unknown || result.Line != nil {
		t.Errorf("got %+v", result)
	}
}

func TestAnImpossiblePositionIsUnknown(t *testing.T) {
	t.Parallel()
	for name, spoil := range map[string]func(*solver.Position){
		"draw 2":         func(p *solver.Position) { p.Draw = 2 },
		"a card missing": func(p *solver.Position) { p.Stock = p.Stock[1:] },
		"a card twice":   func(p *solver.Position) { p.Stock[0] = p.Stock[1] },
		"a card unnamed": func(p *solver.Position) { p.Stock[0] = cards.Hidden },
		"none face up":   func(p *solver.Position) { p.Columns[0] = solver.Column{Down: p.Columns[0].Up} },
	} {
		position := solver.Deal(3, shuffled(1))
		spoil(&position)
		if got := solver.Solve(t.Context(), position).Verdict; got != games.Unknown {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

// The published shares are Blake and Gent's.
func TestSurveyBracketsThePublishedShares(t *testing.T) {
	if *survey == 0 {
		t.Skip("give a budget with -survey")
	}
	deals := float64(*surveyDeals)
	for draw, published := range map[int]float64{1: 0.90480, 3: 0.81945} {
		t.Run(fmt.Sprint("draw", draw), func(t *testing.T) {
			t.Parallel()
			count, began := map[games.Outlook]float64{}, time.Now()
			for seed := range uint64(deals) {
				ctx, cancel := context.WithTimeout(t.Context(), *survey)
				count[solver.Solve(ctx, solver.Deal(draw, shuffled(uint64(draw)<<32|seed))).Verdict]++
				cancel()
			}
			won, notLost := count[games.Winnable]/deals, 1-count[games.Unwinnable]/deals
			margin := 1.96 * math.Sqrt(published*(1-published)/deals)
			t.Logf("won %.2f%%, not lost %.2f%%, ± %.2f at 95%%; %v a deal", 100*won, 100*notLost, 100*margin, time.Since(began)/time.Duration(deals))
			if published < won-margin || published > notLost+margin {
				t.Errorf("the published %.3f%% is outside", 100*published)
			}
		})
	}
}
