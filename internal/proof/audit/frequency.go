package audit

import (
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/cards"
	"github.com/baize/baize/internal/dealer"
	"github.com/baize/baize/internal/lottery/results"
)

const (
	// topCards is how much of each shuffle is counted. A fixed number, since how many cards a game
	// goes on to deal depends on which they are.
	topCards = 13
	// alarmLevel is how often a fair log fails one frequency test. Dealing again proves that the
	// seeds gave the cards; this looks for a house that tried seeds until it liked one.
	alarmLevel = 1e-6
)

// tally counts the cards and balls of real games. Several goroutines may add to it.
type tally struct {
	mu    sync.Mutex
	drums map[string]*drum
}

type drum struct {
	pool   results.Pool
	counts []int
	draws  int
}

func (t *tally) count(game *dealer.Dealer) {
	if game.Mode.FromPurse() { // whose deal was chosen, or is every entrant's
		return
	}
	if size := game.Table.Decks() * cards.PerDeck; size > 0 && !game.KeepsSeed() {
		chance := game.Chance
		if game.Mode == event.ModeSeated {
			chance = game.Table.Roster().Chance(chance)
		}
		top := make([]int, topCards)
		for place := range top {
			top[place] = chance.At(games.DeckLabel, size, place) + 1
		}
		t.add(fmt.Sprintf("top %d cards of %d-card shuffles", topCards, size), size, top)
	}
	for _, sample := range game.Table.Report().Samples {
		t.add(sample.Name, sample.Pool, sample.Values)
	}
}

// add counts one draw of values from 1 to size.
func (t *tally) add(name string, size int, values []int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.drums == nil {
		t.drums = map[string]*drum{}
	}
	d := t.drums[name]
	if d == nil {
		d = &drum{pool: results.Pool{Balls: size, Drawn: len(values)}, counts: make([]int, size)}
		t.drums[name] = d
	}
	d.draws++
	for _, value := range values {
		d.counts[value-1]++
	}
}

func (t *tally) judge(f *findings) {
	for _, name := range slices.Sorted(maps.Keys(t.drums)) {
		d := t.drums[name]
		switch chi2, p := results.Fit(d.counts, d.draws, d.pool); {
		case !results.FitIsReliable(d.draws, d.pool):
			f.doubt("That the %s are evenly spread: a test takes more than %s.", name, plural(d.draws, "game"))
		case p < alarmLevel:
			f.add(failedSomewhere(checkFrequency, "the %s are more uneven than chance allows, over %d games (chi-squared %.1f, p = %.2g)", name, d.draws, chi2, p))
		default:
			f.add(passed(checkFrequency, "The %s are within what chance allows, over %d games (chi-squared %.1f, p = %.2g).", name, d.draws, chi2, p))
		}
	}
}
