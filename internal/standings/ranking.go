package standings

import (
	"cmp"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/accounts"
	"github.com/baize/baize/internal/standings/rank"
	"github.com/baize/baize/projections"
)

// ranking is each player's best game, and the sum of their games. Whoever holds lock owns all of it but size.
type ranking struct {
	lock *semaphore.Weighted
	size atomic.Int64
	// byNet ranks the players by their sums.
	byNet bool
	best  map[games.PlayerID]*projections.Score
	// lines are the games of best whose players are not hidden. They are good while inOrder is set.
	lines   []*projections.Score
	inOrder bool
	hidden  func(games.PlayerID) bool
	hiding  hidingChanges
	// banned is as it stood after the act of staff with the seq lastAct.
	banned  projections.PlayerSet
	lastAct int64

	// next is the seq from which ended games have yet to be read.
	next int64
	// begun is set once the log has reached the ranking's period.
	begun bool
	// lastBest is how far the reading of all-time bests has come.
	lastBest games.PlayerID
	hasBests bool
}

// hidingChanges counts what may hide a player or show them again, besides bans: deletions, and marks as a bot.
type hidingChanges struct{ deletions, markings int64 }

func newRanking(byNet bool) *ranking {
	return &ranking{byNet: byNet, lock: semaphore.NewWeighted(1), best: map[games.PlayerID]*projections.Score{}}
}

func (r *ranking) keyOf(s *projections.Score) rank.Key {
	key := rank.Key{Ranked: s.Ranked && s.Disqualified == "", Score: s.Score, Started: s.No}
	if r.byNet {
		key.Score = s.Net
	}
	return key
}

// byPlace goes by the player last, since those at one table can have the same score in the same game.
func (r *ranking) byPlace(a, b *projections.Score) int {
	return cmp.Or(rank.Compare(r.keyOf(a), r.keyOf(b)), cmp.Compare(a.Player, b.Player))
}

// take adds a game to its player's line, unless the line has it already.
func (r *ranking) take(score projections.Score) {
	earlier := r.best[score.Player]
	if earlier != nil {
		if earlier.EndedSeq >= score.EndedSeq {
			return
		}
		score.Net += earlier.Net
		if earlier.Score >= score.Score {
			score.Best, score.No = earlier.Best, earlier.No
		}
	}
	r.best[score.Player] = &score
	if !r.inOrder {
		return
	}
	if at, shown := r.find(earlier); shown {
		r.lines = slices.Delete(r.lines, at, at+1)
	}
	if at, _ := r.find(&score); !r.hidden(score.Player) {
		r.lines = slices.Insert(r.lines, at, &score)
	}
}

func (r *ranking) find(score *projections.Score) (at int, shown bool) {
	if score == nil {
		return 0, false
	}
	return slices.BinarySearchFunc(r.lines, score, r.byPlace)
}

func (r *ranking) sort(hidden func(games.PlayerID) bool) {
	r.lines, r.hidden, r.inOrder = r.lines[:0], hidden, true
	for player, score := range r.best {
		if !hidden(player) {
			r.lines = append(r.lines, score)
		}
	}
	slices.SortFunc(r.lines, r.byPlace)
}

func (r *ranking) page(w Window, book *accounts.Book) Page {
	line := func(at int) Standing {
		score := r.lines[at]
		line := Standing{Rank: int64(rank.Of(r.lines, at, r.keyOf)), Name: book.Name(score.Player), Bot: book.IsBot(score.Player), Best: score.Best, Ruling: score.Ruling}
		line.Score = r.keyOf(score).Score
		return line
	}
	page := Page{Total: len(r.lines)}
	for at := w.Skip; at < min(w.Skip+w.Limit, len(r.lines)); at++ {
		page.Lines = append(page.Lines, line(at))
	}
	if at, shown := r.find(r.best[w.Viewer]); shown {
		page.You = new(line(at))
	}
	return page
}
