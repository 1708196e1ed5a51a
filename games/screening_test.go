package games_test

import (
	"flag"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/baize/baize/games"
	bj "github.com/baize/baize/games/blackjack"
	"github.com/baize/baize/games/deal"
)

var entries = flag.Int("entries", 400, "how many entries of each kind TestScreening plays")

// shuffle is a games.Chance that keeps each of its shuffles.
type shuffle struct {
	random *rand.Rand
	made   map[string][]int
}

func (s shuffle) At(label string, n, place int) int {
	if len(s.made[label]) != n {
		s.made[label] = s.random.Perm(n)
	}
	return s.made[label][place]
}

func (s shuffle) For(string) games.Chance { return s }

// screen plays one entry by the real rules, from a contest's purse, and gives the evidence on it.
func screen[O, S, M, F, V any](t *testing.T, rules games.Rules[O, S, M, F, V], options O, chance games.Chance, choose func(V, []M, games.Cents) M) games.Evidence {
	state, err := rules.New(options)
	if err != nil {
		t.Fatal(err)
	}
	turn := games.Turn{Seat: games.Seat{Player: "p", Balance: games.StartingBalance}, Chance: chance, SameDeal: true}
	banked, _ := rules.(games.Banked[S, F])
	return rules.(games.Screened[S, M]).Screen(state, func(yield func(games.Step[M]) bool) {
		for !rules.Status(state).Over {
			move := choose(rules.View(state, "p"), rules.Moves(state, turn.Seat), turn.Balance)
			facts, err := rules.Decide(state, move, turn)
			if err != nil || !yield(games.Step[M]{Move: move}) {
				t.Fatalf("%+v: %v", move, err)
			}
			for _, fact := range facts {
				rules.Evolve(state, fact)
				if banked != nil {
					transfer, _ := banked.Transfer(fact)
					turn.Balance += transfer.Change
				}
			}
		}
	})
}

// A staker picks a round's stake from 0, the lowest, to 1, the highest that they dare. results has what
// each earlier round won, and told what each round won for a friend who has played the shoe.
type staker func(random *rand.Rand, results, told []games.Cents) float64

func either(high bool) float64 { return map[bool]float64{true: 1}[high] }

func lastWas(results []games.Cents, won bool) bool {
	return len(results) > 0 && results[len(results)-1] > 0 == won
}

func toldItWins(results, told []games.Cents) bool {
	return len(results) < len(told) && told[len(results)] > 0
}

// blackjack plays basic strategy, or at random if careless. No stake is over a third of the purse, unless it is the lowest.
func blackjack(table string, careless bool, stake staker) func(*testing.T, shuffle) games.Evidence {
	play := func(t *testing.T, chance shuffle, stake staker, told []games.Cents) (evidence games.Evidence, results []games.Cents) {
		evidence = screen(t, bj.Rules{}, bj.Options{Table: table}, chance, func(view bj.View, moves []bj.Move, purse games.Cents) bj.Move {
			if view.Phase == bj.Payout {
				results = append(results, view.Change)
			}
			move := bj.Rules{}.Bot(view, moves)
			if move.Type == bj.Bet {
				bets := slices.DeleteFunc(slices.Clone(moves), func(m bj.Move) bool { return m.Type != bj.Bet || m != move && m.Cents > purse/3 })
				return bets[int(math.Round(stake(chance.random, results, told)*float64(len(bets)-1)))]
			}
			if other := moves[chance.random.IntN(len(moves))]; careless && other.Type != bj.Leave {
				return other
			}
			return move
		})
		return evidence, results
	}
	return func(t *testing.T, chance shuffle) games.Evidence {
		_, told := play(t, chance, func(*rand.Rand, []games.Cents, []games.Cents) float64 { return 0 }, nil)
		evidence, _ := play(t, chance, stake, told)
		return evidence
	}
}

// dealOrNoDeal knows where the highest few amounts are, picks the highest, and opens those last. With deals, it takes
// the first offer above the board's mean.
func dealOrNoDeal(board string, known int, deals bool) func(*testing.T, shuffle) games.Evidence {
	return func(t *testing.T, chance shuffle) games.Evidence {
		return screen(t, deal.Rules{}, deal.Options{Board: board, Banker: deal.MeanBanker}, chance, func(view deal.View, moves []deal.Move, _ games.Cents) deal.Move {
			if view.Phase == deal.Offering && !deals {
				return deal.Move{Type: deal.NoDeal}
			}
			if moves[0].Case == 0 {
				return deal.Rules{}.Bot(view, moves)
			}
			cases, size := moves[:len(moves)-1], len(view.Amounts)
			chance.random.Shuffle(len(cases), func(i, j int) { cases[i], cases[j] = cases[j], cases[i] })
			worth := func(m deal.Move) int { return max(chance.At("cases", size, m.Case-1), size-known-1) }
			byWorth := func(a, b deal.Move) int { return worth(a) - worth(b) }
			if view.Phase == deal.Picking {
				return slices.MaxFunc(cases, byWorth)
			}
			return slices.MinFunc(cases, byWorth)
		})
	}
}

// TestScreening measures the figures in docs/contests.md.
func TestScreening(t *testing.T) {
	atRandom := func(random *rand.Rand, _, _ []games.Cents) float64 { return random.Float64() }
	afterWin := func(_ *rand.Rand, results, _ []games.Cents) float64 { return either(lastWas(results, true)) }
	afterLoss := func(_ *rand.Rand, results, _ []games.Cents) float64 { return either(lastWas(results, false)) }
	cheat := func(_ *rand.Rand, results, told []games.Cents) float64 { return either(toldItWins(results, told)) }
	halfCheat := func(random *rand.Rand, results, told []games.Cents) float64 {
		return either(toldItWins(results, told) && random.IntN(2) == 0)
	}
	for _, c := range []struct {
		name string
		play func(*testing.T, shuffle) games.Evidence
		// listed and flagged are the least shares for a cheat. Both are 0 for an honest player.
		listed, flagged float64
	}{
		{"vegas, stakes at random", blackjack("vegas", false, atRandom), 0, 0},
		{"vegas, high after a win", blackjack("vegas", false, afterWin), 0, 0},
		{"vegas, high after a loss", blackjack("vegas", false, afterLoss), 0, 0},
		{"vegas, plays and stakes at random", blackjack("vegas", true, atRandom), 0, 0},
		{"classic, stakes at random", blackjack("classic", false, atRandom), 0, 0},
		{"classic, high after a loss", blackjack("classic", false, afterLoss), 0, 0},
		{"us, plays to the end", dealOrNoDeal("us", 0, false), 0, 0},
		{"us, takes a good offer", dealOrNoDeal("us", 0, true), 0, 0},
		{"uk, plays to the end", dealOrNoDeal("uk", 0, false), 0, 0},
		{"vegas, high on every winner", blackjack("vegas", false, cheat), 0.97, 0.97},
		{"vegas, high on half the winners", blackjack("vegas", false, halfCheat), 0.9, 0.4},
		{"classic, high on every winner", blackjack("classic", false, cheat), 0.5, 0},
		{"us, knows every case", dealOrNoDeal("us", 26, false), 1, 1},
		{"uk, knows every case", dealOrNoDeal("uk", 22, false), 1, 1},
		{"us, knows the top five", dealOrNoDeal("us", 5, false), 1, 0},
		{"us, knows the top one", dealOrNoDeal("us", 1, false), 1, 0},
	} {
		random, all := rand.New(rand.NewPCG(1, 2)), float64(*entries)
		var listed, flagged float64
		for range *entries {
			chance := c.play(t, shuffle{random, map[string][]int{}}).Chance
			listed += either(chance <= games.ListedAt)
			flagged += either(chance <= games.FlaggedAt)
		}
		t.Logf("%-35s listed %7.3f%%, flagged %7.3f%%", c.name, 100*listed/all, 100*flagged/all)
		// An honest player's shares may pass the stated ones by three standard errors.
		over := func(count, share float64) bool { return count > share*all+3*math.Sqrt(share*all) }
		if listed/all < c.listed || flagged/all < c.flagged || c.listed == 0 && (over(listed, games.ListedAt) || over(flagged, games.FlaggedAt)) {
			t.Errorf("%s: of %v entries, %v are listed and %v flagged", c.name, all, listed, flagged)
		}
	}
}

// In Fisher's "The Design of Experiments", a lady picks the 4 right cups of 8 once in 70 tries, and 3 or more 17 times.
func TestAtLeastGivesFishersTeaTasting(t *testing.T) {
	for hits, want := range map[int]float64{5: 0, 4: 1.0 / 70, 3: 17.0 / 70, 0: 1} {
		if got := games.AtLeast(hits, 4, 4, 8); math.Abs(got-want) > 1e-12 {
			t.Errorf("%d or more hits have a chance of %v, want %v", hits, got, want)
		}
	}
}
