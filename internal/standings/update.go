package standings

import (
	"context"
	"time"

	"github.com/baize/baize/games"
	"github.com/baize/baize/projections"
)

// scoreCost is the bytes of work that a row from the views counts for.
const scoreCost = 256

// update brings a board up to the views. Taking a game twice changes nothing, so a read that was given
// up goes on from where it stopped.
func (b *Boards) update(ctx context.Context, key boardKey, board *board) error {
	if err := b.readBests(ctx, key, board); err != nil {
		return err
	}
	if err := b.readGames(ctx, key, board); err != nil {
		return err
	}
	lastAct, err := b.views.LastAct()
	if now := (bans{lastAct, b.accounts.Deletions()}); err == nil && (now != board.bans || !board.inOrder) {
		banned, err := b.views.BannedPlayers()
		if err != nil {
			return err
		}
		hidden := make(map[games.PlayerID]bool, len(banned))
		for _, player := range banned {
			hidden[player] = true
		}
		board.bans = now
		board.sort(func(player games.PlayerID) bool {
			return hidden[player] || key.contest == "" && b.accounts.IsDeleted(player)
		})
	}
	return err
}

// readBests begins a board of all time from each player's best, and not from every game ever played.
func (b *Boards) readBests(ctx context.Context, key boardKey, board *board) error {
	if key.contest != "" || !key.from.IsZero() || board.hasBests {
		return nil
	}
	if board.next == 0 {
		board.next = b.views.Head().Size() + 1
	}
	for !board.hasBests {
		some, err := b.views.BestGames(key.kind, key.variant, board.lastBest)
		if err != nil {
			return err
		}
		for _, score := range some {
			board.take(score)
			board.lastBest = score.Player
		}
		board.hasBests = len(some) < projections.ScoresAtOnce
		if err := games.YieldAfter(ctx, len(some)*scoreCost); err != nil {
			return err
		}
	}
	return nil
}

func (b *Boards) readGames(ctx context.Context, key boardKey, board *board) error {
	head := b.views.Head().Size()
	if board.next > head {
		return nil
	}
	if board.begun {
		key.from = time.Time{}
	}
	in, err := b.views.SeqsOf(key.from, key.until)
	if err != nil {
		return err
	}
	board.next, board.begun = max(board.next, min(in.From, head+1)), in.From <= head
	in.Before = min(in.Before, head+1)
	for more := true; more; {
		var some []projections.Score
		in.From = max(in.From, board.next)
		if key.contest != "" {
			some, err = b.views.FinishedEntries(key.contest, in)
		} else {
			some, err = b.views.RankedGames(key.kind, in)
		}
		if err != nil {
			return err
		}
		more = len(some) == projections.ScoresAtOnce
		// Sorting once is cheaper than making room for each of many.
		board.inOrder = board.inOrder && !more
		for _, score := range some {
			if key.variant == "" || key.variant == score.Variant {
				board.take(score)
			}
			board.next = score.EndedSeq + 1
		}
		if err := games.YieldAfter(ctx, len(some)*scoreCost); err != nil {
			return err
		}
	}
	board.next = head + 1
	return nil
}
