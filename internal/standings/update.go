package standings

import (
	"context"
	"maps"
	"time"

	"github.com/baize/baize/games"
	"github.com/baize/baize/projections"
)

// scoreCost is the bytes of work that a row from the views counts for.
const scoreCost = 256

// update brings a ranking up to the views. Taking a game twice changes nothing, so a read that was given
// up goes on from where it stopped.
func (all *Rankings) update(ctx context.Context, key rankingKey, ranking *ranking) error {
	if err := all.readBests(ctx, key, ranking); err != nil {
		return err
	}
	if err := all.readGames(ctx, key, ranking); err != nil {
		return err
	}
	lastAct, err := all.views.LastAct()
	changes := hidingChanges{deletions: all.accounts.Deletions(), markings: all.accounts.Markings()}
	isSorted := ranking.inOrder && changes == ranking.hiding
	if err != nil || isSorted && lastAct == ranking.lastAct {
		return err
	}
	banned, err := all.views.Banned()
	if err != nil {
		return err
	}
	// Most acts of staff ban nobody.
	if !isSorted || !maps.Equal(banned, ranking.banned) {
		ranking.sort(func(player games.PlayerID) bool {
			return banned[player] || key.deal == "" && (all.accounts.IsDeleted(player) || all.accounts.IsBot(player))
		})
	}
	ranking.hiding, ranking.banned, ranking.lastAct = changes, banned, lastAct
	return nil
}

// readBests begins a ranking of all time from each player's best, and not from every game ever played.
func (all *Rankings) readBests(ctx context.Context, key rankingKey, ranking *ranking) error {
	if key.deal != "" || !key.From.IsZero() || ranking.hasBests {
		return nil
	}
	if ranking.next == 0 {
		ranking.next = all.views.Head().Size() + 1
	}
	for !ranking.hasBests {
		some, err := all.views.BestGames(key.Kind, key.Variant, ranking.lastBest)
		if err != nil {
			return err
		}
		for _, score := range some {
			ranking.take(score)
			ranking.lastBest = score.Player
		}
		ranking.hasBests = len(some) < projections.ScoresAtOnce
		if err := games.YieldAfter(ctx, len(some)*scoreCost); err != nil {
			return err
		}
	}
	return nil
}

func (all *Rankings) readGames(ctx context.Context, key rankingKey, ranking *ranking) error {
	head := all.views.Head().Size()
	if ranking.next > head {
		return nil
	}
	if ranking.begun {
		key.From = time.Time{}
	}
	in, err := all.views.SeqsOf(key.From, key.Until)
	if err != nil {
		return err
	}
	ranking.next, ranking.begun = max(ranking.next, min(in.From, head+1)), in.From <= head
	in.Before = min(in.Before, head+1)
	for more := true; more; {
		var some []projections.Score
		in.From = max(in.From, ranking.next)
		if key.deal != "" {
			some, err = all.views.FinishedEntries(key.deal, in)
		} else {
			some, err = all.views.RankedGames(key.Kind, in)
		}
		if err != nil {
			return err
		}
		more = len(some) >= projections.ScoresAtOnce
		// Sorting once is cheaper than making room for each of many.
		ranking.inOrder = ranking.inOrder && !more
		for _, score := range some {
			if key.Variant == "" || key.Variant == score.Variant {
				ranking.take(score)
			}
			ranking.next = score.EndedSeq + 1
		}
		if err := games.YieldAfter(ctx, len(some)*scoreCost); err != nil {
			return err
		}
	}
	ranking.next = head + 1
	return nil
}
