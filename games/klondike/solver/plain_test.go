package solver_test

import (
	"flag"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/cards"
	"github.com/baize/baize/games/klondike/solver"
	"github.com/baize/baize/internal/slow"
)

var endGames = flag.Int("endgames", 600, "how many end-games to compare with a plain search")

// plain is a position played one real move at a time, with none of the solver's reasoning.
// Its slices are shared between positions, and so never written to.
type plain solver.Position

// moves yields every legal step, with the position after it.
func (p plain) moves(yield func(string, plain) bool) {
	more := true
	offer := func(step string, next plain) { more = more && yield(step, next) }
	put := func(from string, run []cards.Card, rest plain) {
		c, count := run[0], ""
		if len(run) > 1 {
			count = ":" + strconv.Itoa(len(run))
		} else if from[0] != 'f' && p.Foundations[c.Suit()] == int(c.Rank())-1 {
			next := rest
			next.Foundations[c.Suit()]++
			offer(from+">f", next)
		}
		for i, column := range p.Columns {
			fits := c.Rank() == cards.King
			if n := len(column.Up); n > 0 {
				fits = column.Up[n-1].Rank() == c.Rank()+1 && column.Up[n-1].Red() != c.Red()
			}
			if fits {
				next := rest
				next.Columns[i].Up = slices.Concat(column.Up, run)
				offer(from+">t"+strconv.Itoa(i+1)+count, next)
			}
		}
	}
	for i, column := range p.Columns {
		for place := range column.Up {
			rest := p
			rest.Columns[i].Up = column.Up[:place]
			if n := len(column.Down); place == 0 && n > 0 {
				rest.Columns[i] = solver.Column{Down: column.Down[:n-1], Up: column.Down[n-1:]}
			}
			put("t"+strconv.Itoa(i+1), column.Up[place:], rest)
		}
	}
	if n := len(p.Waste); n > 0 {
		rest := p
		rest.Waste = p.Waste[:n-1]
		put("w", p.Waste[n-1:], rest)
	}
	if next, n := p, min(p.Draw, len(p.Stock)); n > 0 {
		next.Waste, next.Stock = slices.Concat(p.Waste, p.Stock[:n]), p.Stock[n:]
		offer("draw", next)
	} else if len(p.Waste) > 0 {
		next.Waste, next.Stock = nil, p.Waste
		offer("draw", next)
	}
	for suit, height := range p.Foundations {
		if height > 0 {
			rest := p
			rest.Foundations[suit]--
			put("f"+cards.Suit(suit).String(), []cards.Card{cards.Of(cards.Rank(height), cards.Suit(suit))}, rest)
		}
	}
}

func (p plain) won() bool { return p.Foundations == [4]int{13, 13, 13, 13} }

// String leaves out only the order of the columns.
func (p plain) String() string {
	var columns [7]string
	for i, column := range p.Columns {
		columns[i] = cards.Join(column.Down) + "/" + cards.Join(column.Up)
	}
	slices.Sort(columns[:])
	return strings.Join(columns[:], ",") + "|" + cards.Join(p.Waste) + "|" + cards.Join(p.Stock)
}

// exhaust tries every move from every position, and gives up after a number of them.
func (p plain) exhaust(limit int) games.Outlook {
	seen := map[string]bool{p.String(): true}
	for queue := []plain{p}; len(queue) > 0; queue = queue[1:] {
		if len(seen) > limit {
			return games.Unknown
		}
		for _, next := range queue[0].moves {
			if next.won() {
				return games.Winnable
			}
			if key := next.String(); !seen[key] {
				seen[key] = true
				queue = append(queue, next)
			}
		}
	}
	return games.Unwinnable
}

// wander makes random moves.
func (p plain) wander(random *rand.Rand, moves int) (plain, []string) {
	var line []string
	for range moves {
		chosen, count := "", 0
		for step, next := range p.moves {
			if count++; random.IntN(count) == 0 {
				chosen, p = step, next
			}
		}
		if count > 0 {
			line = append(line, chosen)
		}
	}
	return p, line
}

func (p plain) isWonBy(line []string) bool {
	for _, want := range line {
		legal := false
		for step, next := range p.moves {
			if step == want {
				p, legal = next, true
				break
			}
		}
		if !legal {
			return false
		}
	}
	return p.won()
}

// endGame heaps the last cards on few columns, so that many cannot be won, and stops in mid-pass.
func endGame(random *rand.Rand) plain {
	p := plain{Draw: []int{1, 3, 3}[random.IntN(3)]}
	var left []cards.Card
	for suit := range p.Foundations {
		p.Foundations[suit] = 6 + random.IntN(6)
		for rank := p.Foundations[suit]; rank < 13; rank++ {
			left = append(left, cards.Of(cards.Rank(rank+1), cards.Suit(suit)))
		}
	}
	random.Shuffle(len(left), func(i, j int) { left[i], left[j] = left[j], left[i] })
	talon := max(len(left)-21, random.IntN(len(left)*2/3))
	waste := random.IntN(talon + 1)
	p.Waste, p.Stock = left[:waste], left[waste:talon]
	used := 1 + random.IntN(4)
	for _, c := range left[talon:] {
		column := &p.Columns[random.IntN(used)]
		*column = solver.Column{Down: slices.Concat(column.Down, column.Up), Up: []cards.Card{c}}
	}
	p, _ = p.wander(random, random.IntN(6))
	return p
}

// A win is proved by playing it, and a loss by the plain search.
func TestEndGamesAgreeWithAPlainSearch(t *testing.T) {
	t.Parallel()
	total := *endGames / slow.Size(6, 1)
	proved := map[games.Outlook]int{}
	for seed := range uint64(total) {
		p := endGame(rand.New(rand.NewPCG(seed, 1)))
		result := solver.Solve(t.Context(), solver.Position(p))
		verdict := games.Winnable
		if !p.isWonBy(result.Line) {
			verdict = p.exhaust(3000)
		}
		proved[verdict]++
		if verdict != result.Verdict && (verdict != games.Unknown || result.Verdict != games.Unwinnable) {
			t.Errorf("seed %d, draw %d, %v: got %+v, want %s", seed, p.Draw, p, result, verdict)
		}
	}
	t.Log(proved)
	if min(proved[games.Winnable], proved[games.Unwinnable]) < total/10 {
		t.Errorf("too few of a kind were proved: %v", proved)
	}
}

// A rule that prunes too much shows as a lost position with a move to one that is won.
func TestMidGamesAreWonOrLostOneMoveLaterToo(t *testing.T) {
	t.Parallel()
	total := *endGames / slow.Size(36, 6)
	solve := func(p plain) solver.Result { return solver.Solve(&patience{t.Context(), 20}, solver.Position(p)) }
	for seed := range uint64(total) {
		random, draw, d := rand.New(rand.NewPCG(seed, 2)), 1+2*int(seed%2), shuffled(seed)
		p, played := plain(solver.Deal(draw, d)).wander(random, random.IntN(200))
		switch result := solve(p); result.Verdict {
		case games.Winnable:
			wantWin(t, draw, d, slices.Concat(played, result.Line))
		case games.Unwinnable:
			for step, next := range p.moves {
				if solve(next).Verdict == games.Winnable {
					t.Errorf("seed %d: %v is called lost, but %s wins", seed, p, step)
				}
			}
		}
	}
}

func TestFollowingHintsWins(t *testing.T) {
	t.Parallel()
	total := *endGames / slow.Size(300, 60)
	for seed := range uint64(total) {
		p := plain(solver.Deal(1+2*int(seed%2), shuffled(seed)))
		for hints := 0; ; hints++ {
			line := solver.Solve(&patience{t.Context(), 20}, solver.Position(p)).Line
			if len(line) == 0 {
				break
			}
			if hints > 400 {
				t.Errorf("seed %d: the hints go round in circles at %v: %v", seed, p, line[:min(len(line), 12)])
				break
			}
			for step, next := range p.moves {
				if step == line[0] {
					p = next
					break
				}
			}
		}
	}
}
