package contests

import (
	"context"
	"errors"
	"math"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/contests/contest"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/seasons/season"
	"github.com/baize/baize/internal/standings/rank"
	"github.com/baize/baize/projections"
)

// Prizes move in the same commit as the event that decides them. So a kill, a failover or a restore leaves both or neither.

// errStale says that the ranks may have changed since they were read from the views.
var errStale = errors.New("the contest has changed since it was read")

// recordFunc runs on the writer, with the contest's state before an event. Once it has recorded the event, it calls pay.
type recordFunc func(t *house.Term, state *contest.State, pay func() error) error

// settle has record log an event of a contest, with the prizes that then fall due. The writer keeps neither scores nor
// closed contests, so those are read from the views first, and read again if the writer finds them out of date.
func (c *Contests) settle(ctx context.Context, e *event.Event, record recordFunc) (*event.Event, error) {
	for {
		if err := c.house.AwaitViews(ctx); err != nil {
			return nil, err
		}
		asOf := c.house.Views.Head().Size()
		found, dues, err := c.duesAfter(ctx, e)
		if err != nil {
			return nil, err
		}
		made, err := c.house.DecideEvent(ctx, e.Request, func(t *house.Term) (*event.Event, error) {
			state, isOpen := c.book.All[e.Contest]
			if c.book.revised > asOf || isOpen == found.Over {
				return nil, errStale
			}
			if !isOpen {
				state = &found.State
			}
			if err := t.NeedWallets(dues.Players()); err != nil {
				return nil, err
			}
			return e, record(t, state, func() error { return pay(t, e.Contest, dues) })
		})
		if !errors.Is(err, errStale) {
			return made, err
		}
	}
}

func pay(t *house.Term, id games.ID, dues contest.Dues) error {
	payment := dues.Payment(id, func(player games.PlayerID) games.Cents {
		wallet, _ := t.Wallet(player) // settle has asked for it
		return wallet.Balance
	})
	if payment == nil {
		return nil
	}
	return t.Record(payment)
}

// duesAfter reads an event's contest, and works out what is due once the event is logged.
func (c *Contests) duesAfter(ctx context.Context, e *event.Event) (projections.Contest, contest.Dues, error) {
	found, err := c.Find(e.Contest)
	if err == nil && e.Player != "" {
		err = addEntries(c.house.Views, &found)
	}
	if err != nil || !found.After(e).Settles(e) {
		return found, nil, err
	}
	finished, err := c.finished(ctx, &found)
	if err != nil {
		return found, nil, err
	}
	if len(finished) < found.Entries {
		return found, nil, errors.New("an entry is still being played")
	}
	banned, err := c.house.Views.Banned()
	after := found.After(e)
	return found, after.Dues(after.Standings(finished, banned.Has)), err
}

// finished reads a contest's finished entries, and gives its state their rulings.
func (c *Contests) finished(ctx context.Context, found *projections.Contest) (places []contest.Place, _ error) {
	for in := (projections.Seqs{Before: math.MaxInt64}); ; {
		some, err := c.house.Views.FinishedEntries(found.ID, in)
		for _, entry := range some {
			key := rank.Key{Ranked: entry.Ranked, Score: entry.Score, Started: entry.No}
			places = append(places, contest.Place{Player: entry.Player, Game: entry.Game, Key: key})
			found.SetRuling(entry.Player, entry.Ruling)
			in.From = entry.EndedSeq + 1
		}
		if err == nil {
			err = games.Yield(ctx)
		}
		if err != nil || len(some) < projections.ScoresAtOnce {
			return places, err
		}
	}
}

// ResultsIn is the seasons.Source of contests.
func (c *Contests) ResultsIn(ctx context.Context, id games.ID, banned projections.PlayerSet) (results []season.Result, _ error) {
	all, err := c.house.Views.Contests(projections.ContestFilter{Season: id, Limit: -1})
	for _, found := range all {
		if !found.Counts() {
			continue
		}
		finished, err := c.finished(ctx, &found)
		if err != nil {
			return nil, err
		}
		results = append(results, contest.ResultOf(found.Standings(finished, banned.Has)))
	}
	return results, err
}
