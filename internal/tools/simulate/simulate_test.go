package simulate_test

import (
	"encoding/json"
	"math"
	"runtime"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/blackjack"
	"github.com/baize/baize/internal/slow"
	"github.com/baize/baize/internal/tools/simulate"
)

func run(t testing.TB, table string, fresh bool, rounds int64) simulate.Report {
	report, err := simulate.Run(t.Context(), simulate.Plan{
		Kind: games.KindOf(blackjack.Rules{}), Options: json.RawMessage(`{"table":"` + table + `"}`), Rounds: rounds, Seed: 1, FreshShoe: fresh,
	})
	if err != nil || report.Rounds != rounds {
		t.Fatalf("%+v: %v", report, err)
	}
	return report
}

// The fresh-shoe figures are exact, from Eric Farmer's analyser.
func TestHouseEdges(t *testing.T) {
	rounds := int64(slow.Size(20_000, 1_000_000))
	for _, c := range []struct {
		table string
		fresh bool
		edge  float64
	}{
		{"classic", true, 0.5107}, {"vegas", true, 0.3332}, {"vegas_h17", true, 0.5298},
		{"classic", false, 0.611}, {"vegas", false, 0.355}, {"vegas_h17", false, 0.558},
	} {
		report := run(t, c.table, c.fresh, rounds)
		// One round's standard deviation is 1.09 to 1.16 bets under these rules.
		if deviation := report.StdError / 100 * math.Sqrt(float64(rounds)); deviation < 1.02 || deviation > 1.22 {
			t.Errorf("%+v: the standard error implies a deviation of %.2f", c, deviation)
		}
		if math.Abs(*report.HouseEdge-c.edge) > 3*report.StdError {
			t.Errorf("%+v: got %.3f ± %.3f", c, *report.HouseEdge, report.StdError)
		}
	}
}

func TestTheResultDoesNotDependOnTheCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	alone := run(t, "vegas", false, 12_345)
	runtime.GOMAXPROCS(4)
	if diff := cmp.Diff(alone, run(t, "vegas", false, 12_345)); diff != "" {
		t.Error(diff)
	}
}

func BenchmarkBlackjackRound(b *testing.B) {
	for _, table := range []string{"classic", "vegas"} {
		b.Run(table, func(b *testing.B) { run(b, table, false, int64(b.N)) })
		b.Run(table+"-fresh", func(b *testing.B) { run(b, table, true, int64(b.N)) })
	}
}

// walker is Blackjack without its Sprint.
type walker struct {
	games.Rules[blackjack.Options, blackjack.State, blackjack.Move, blackjack.Fact, blackjack.View]
	games.Botted[blackjack.Move, blackjack.View]
}

// The two ways take turns at the same rounds, so that a busy machine slows both alike.
func BenchmarkSprintAgainstTheCommonLoop(b *testing.B) {
	kinds := [2]games.Kind{games.KindOf(blackjack.Rules{}), games.KindOf(walker{blackjack.Rules{}, blackjack.Rules{}})}
	for name, fresh := range map[string]bool{"shoe": false, "fresh": true} {
		b.Run(name, func(b *testing.B) {
			var took [2]time.Duration
			for b.Loop() {
				for i, kind := range kinds {
					start := time.Now()
					if _, err := simulate.Run(b.Context(), simulate.Plan{Kind: kind, Rounds: 20_000, Seed: 1, FreshShoe: fresh}); err != nil {
						b.Fatal(err)
					}
					took[i] += time.Since(start)
				}
			}
			b.ReportMetric(took[1].Seconds()/took[0].Seconds(), "times-as-fast")
		})
	}
}
