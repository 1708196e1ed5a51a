package standings

import (
	"slices"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/standings/rank"
	"github.com/baize/baize/projections"
)

// board is each player's best game. Whoever holds lock owns all of it but size.
type board struct {
	lock *semaphore.Weighted
	size atomic.Int64
	best map[games.PlayerID]*projections.Score
	// lines are the games of best whose players are not hidden. They are good while inOrder is set.
	lines   []*projections.Score
	inOrder bool
	hidden  func(games.PlayerID) bool
	bans    bans

	// next is the seq from which ended games have yet to be read.
	next int64
	// begun is set once the log has reached the board's period.
	begun bool
	// lastBest is how far the reading of all-time bests has come.
	lastBest games.PlayerID
	hasBests bool
}

// bans changes whenever someone may have been banned, let back or deleted.
type bans struct{ lastAct, deletions int64 }

func newBoard() *board {
	return &board{lock: semaphore.NewWeighted(1), best: map[games.PlayerID]*projections.Score{}}
}

func keyOf(s *projections.Score) rank.Key {
	return rank.Key{Ranked: s.Ranked, Score: s.Score, Started: s.No}
}

func byPlace(a, b *projections.Score) int { return rank.Compare(keyOf(a), keyOf(b)) }

func (b *board) take(score projections.Score) {
	earlier := b.best[score.Player]
	if earlier != nil && earlier.Score >= score.Score {
		return
	}
	b.best[score.Player] = &score
	if !b.inOrder {
		return
	}
	if at, shown := b.find(earlier); shown {
		b.lines = slices.Delete(b.lines, at, at+1)
	}
	if at, _ := b.find(&score); !b.hidden(score.Player) {
		b.lines = slices.Insert(b.lines, at, &score)
	}
}

func (b *board) find(score *projections.Score) (at int, shown bool) {
	if score == nil {
		return 0, false
	}
	return slices.BinarySearchFunc(b.lines, score, byPlace)
}

func (b *board) sort(hidden func(games.PlayerID) bool) {
	b.lines, b.hidden, b.inOrder = b.lines[:0], hidden, true
	for player, score := range b.best {
		if !hidden(player) {
			b.lines = append(b.lines, score)
		}
	}
	slices.SortFunc(b.lines, byPlace)
}

func (b *board) page(w Window, name func(games.PlayerID) string) Page {
	line := func(at int) Standing {
		score := b.lines[at]
		return Standing{Rank: int64(rank.Of(b.lines, at, keyOf)), Name: name(score.Player), Best: score.Best}
	}
	page := Page{Total: len(b.lines)}
	for at := w.Skip; at < min(w.Skip+w.Limit, len(b.lines)); at++ {
		page.Lines = append(page.Lines, line(at))
	}
	if at, shown := b.find(b.best[w.Viewer]); shown {
		page.You = new(line(at))
	}
	return page
}
