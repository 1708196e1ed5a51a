package raffle_test

import (
	"crypto/sha256"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/raffle"
	"github.com/baize/baize/internal/fair"
)

var (
	rules  raffle.Rules
	opened = time.Date(2026, 3, 1, 18, 0, 0, 0, time.UTC)
)

func listOf(weights ...uint32) (list raffle.List) {
	for i, weight := range weights {
		list = append(list, raffle.Entry{Number: int64(i + 1), Who: raffle.WhoIs("salt", fmt.Sprint(i)), Weight: weight})
	}
	return list
}

func play(t testing.TB, s *raffle.State, move raffle.Move, turn games.Turn) {
	t.Helper()
	facts, err := rules.Decide(s, move, turn)
	if err != nil {
		t.Fatal(err)
	}
	for _, fact := range facts {
		rules.Evolve(s, fact)
	}
}

func sealed(t testing.TB, list raffle.List, prizes int) *raffle.State {
	return sealedWith(t, list, prizes, raffle.OnePrize)
}

func sealedWith(t testing.TB, list raffle.List, prizes int, each raffle.PrizesEach) *raffle.State {
	s, _ := rules.New(raffle.Options{Terms: &raffle.Terms{
		Number: 1, PrizesEach: each, Title: "t", Prizes: make([]string, prizes), ClosesAt: opened.Add(time.Hour), List: &raffle.Promise{Entries: len(list), Hash: list.Hash()},
	}})
	play(t, s, raffle.Move{Type: raffle.Add, Entries: list}, games.Turn{})
	play(t, s, raffle.Move{Type: raffle.Seal}, games.Turn{At: opened})
	return s
}

func winners(t testing.TB, s *raffle.State, seed fair.Seed) (entries []int) {
	s = rules.Copy(s)
	play(t, s, raffle.Move{Type: raffle.Draw}, games.Turn{Chance: fair.NewChance(seed, raffle.OpeningSeed)})
	for _, winner := range rules.View(s, "").Winners {
		entries = append(entries, int(winner.Entry))
	}
	return entries
}

// Each ordered pair of winners has the chance w1/W · w2/(W-w1). With 20 pairs, a fair draw's
// chi-squared passes 43.82 once in a thousand (19 degrees of freedom).
func TestWinnersFollowTheWeights(t *testing.T) {
	const draws = 40_000
	for _, scale := range []uint32{1, 200_000_000} {
		weights := []uint32{1 * scale, 2 * scale, 3 * scale, 4 * scale, 10 * scale}
		s, seen := sealed(t, listOf(weights...), 2), map[[2]int]float64{}
		for n := range draws {
			seen[[2]int(winners(t, s, sha256.Sum256(fmt.Append(nil, n))))]++
		}
		chiSquared, all := 0.0, float64(20*scale)
		for i, first := range weights {
			for j, second := range weights {
				if expected := draws * float64(first) / all * float64(second) / (all - float64(first)); i != j {
					off := seen[[2]int{i + 1, j + 1}] - expected
					chiSquared += off * off / expected
				}
			}
		}
		if chiSquared > 43.82 || len(seen) != 20 {
			t.Errorf("at scale %d, chi-squared is %.1f for %v", scale, chiSquared, seen)
		}
	}
}

func TestWithFewerEntriesThanPrizesEachWinsOnce(t *testing.T) {
	got := winners(t, sealed(t, listOf(5, 1, 9), 100), fair.Seed{1})
	if slices.Sort(got); !slices.Equal(got, []int{1, 2, 3}) {
		t.Errorf("the winners are %v", got)
	}
}

func TestBelowIsTheFirstPlaceOfAShuffle(t *testing.T) {
	for n := 1; n < 500; n++ {
		chance := fair.NewChance(fair.Seed{byte(n)}, "a")
		if got, want := games.Below(chance, "x", uint32(n)), chance.At("x", n, 0); int(got) != want {
			t.Fatalf("below %d: %d, and the shuffle has %d", n, got, want)
		}
	}
}

func TestCopiesGoTheirOwnWays(t *testing.T) {
	first, _ := rules.New(raffle.Options{Terms: &raffle.Terms{ClosesAt: opened}})
	enter := func(s *raffle.State, player games.PlayerID) {
		play(t, s, raffle.Move{Type: raffle.Enter}, games.Turn{Seat: games.Seat{Player: player}})
	}
	enter(first, "p_a")
	same, other, behind := rules.Copy(first), rules.Copy(first), rules.Copy(first)
	enter(first, "p_b")
	enter(same, "p_b")
	enter(other, "p_c")
	enter(other, "p_b")
	for s, want := range map[*raffle.State]*raffle.Yours{first: {Entry: 2}, same: {Entry: 2}, other: {Entry: 3}, behind: nil} {
		if got := rules.View(s, "p_b").Yours; fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestTheWorkedExampleIsWhatTheRulesDo(t *testing.T) {
	doc, err := os.ReadFile("../../docs/games/raffle.md")
	if err != nil {
		t.Fatal(err)
	}
	example := regexp.MustCompile("(?s)## A worked example.*?```bash\n(.*?)```.*?```\n(.*?)```").FindSubmatch(doc)
	script := exec.CommandContext(t.Context(), "bash", "-euc", string(example[1]))
	script.Dir = t.TempDir()
	printed, err := script.CombinedOutput()
	if err != nil || string(printed) != string(example[2]) {
		t.Fatalf("the script prints %s: %v", printed, err)
	}
	ana, ben, cy := raffle.WhoIs("a1", "Ana"), raffle.WhoIs("b2", "Ben"), raffle.WhoIs("c3", "Cy")
	list := raffle.List{
		{Number: 101, Who: ana, Weight: 1}, {Number: 102, Who: ana, Weight: 1}, {Number: 103, Who: ben, Weight: 1},
		{Number: 110, Who: cy, Weight: 1}, {Number: 111, Who: cy, Weight: 1},
	}
	won := winners(t, sealed(t, list, 2), fair.Seed(sha256.Sum256([]byte("example"))).WithDice("3166254126"))
	for _, want := range []string{list.Hash(), fmt.Sprintf("ticket %d wins prize 1", won[0]), fmt.Sprintf("ticket %d wins prize 2", won[1])} {
		if !strings.Contains(string(printed), want) {
			t.Errorf("the example does not say %q", want)
		}
	}
}

// Forty tickets with gaps in their numbers are held by four people, from 1 to 24 each. The house's seed stays the same and only the
// dice vary. A fair draw's chi-squared passes 72.05 once in a thousand (39 degrees of freedom).
func TestEveryTicketHasTheSameChance(t *testing.T) {
	const draws, tickets = 20_000, 40
	var list raffle.List
	for holder, held := range []int{1, 5, 10, 24} {
		for range held {
			list = append(list, raffle.Entry{Number: int64(len(list) * len(list)), Who: raffle.WhoIs("salt", fmt.Sprint(holder)), Weight: 1})
		}
	}
	// With one prize a person, the later prizes rightly favour those who hold few tickets.
	for each, prizes := range map[raffle.PrizesEach]int{raffle.OnePrize: 1, raffle.AnyPrizes: 3} {
		s, seen, rolls := sealedWith(t, list, prizes, each), make([][tickets]float64, prizes), rand.New(rand.NewPCG(30, 1))
		for range draws {
			dice := make([]byte, 10)
			for i := range dice {
				dice[i] = byte('1' + rolls.IntN(6))
			}
			for prize, number := range winners(t, s, fair.Seed{7}.WithDice(string(dice))) {
				seen[prize][int(math.Sqrt(float64(number)))]++
			}
		}
		for prize, wins := range seen {
			chiSquared := 0.0
			for _, count := range wins {
				chiSquared += (count - draws/tickets) * (count - draws/tickets) / (draws / tickets)
			}
			if chiSquared > 72.05 {
				t.Errorf("with %s, prize %d has a chi-squared of %.1f for %v", each, prize+1, chiSquared, wins)
			}
		}
	}
}

func TestWhatLeavesTheDrawWithAWinner(t *testing.T) {
	list := listOf(2, 1, 1)
	list[2].Who = list[0].Who
	for each, want := range map[raffle.PrizesEach]int{raffle.OnePrize: 2, raffle.AnyPrizes: 4} {
		if got := winners(t, sealedWith(t, list, 9, each), fair.Seed{1}); len(got) != want {
			t.Errorf("with %s, two people with four chances win %v", each, got)
		}
	}
}
