// Package simulate measures a game by letting its bot play the real rules with the real shuffle.
package simulate

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"runtime"
	"strconv"

	"golang.org/x/sync/errgroup"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/fair"
)

// Plan says what to simulate.
type Plan struct {
	Kind    games.Kind
	Options json.RawMessage
	// Rounds is how many to play. In a game without rounds, a whole game is one.
	Rounds int64
	Seed   uint64
	// FreshShoe starts a new game after every round.
	FreshShoe bool
	// Progress, if set, is told of rounds as they are played, from several goroutines.
	Progress func(rounds int64)
}

// Report is what a simulation found. A game with chips has an edge, and any other has wins.
type Report struct {
	Kind    string `json:"kind"`
	Variant string `json:"variant"`
	Seed    uint64 `json:"seed"`
	Rounds  int64  `json:"rounds"`
	// HouseEdge is the player's loss in percent of their first stakes.
	HouseEdge *float64 `json:"house_edge_pct,omitempty"`
	Wins      *float64 `json:"win_pct,omitempty"`
	// StdError is that of HouseEdge or Wins.
	StdError float64 `json:"std_error_pct"`
	// MeanScore is for each round, and ScoreError is its standard error.
	MeanScore  float64 `json:"mean_score"`
	ScoreError float64 `json:"mean_score_std_error"`
}

// The rounds are cut into shares that each have a seed of their own, so the result does not depend
// on the number of cores. A share's last shoe is cut short, so shares are kept large.
const (
	minShare   = 1000
	manyShares = 1000
)

// Run plays the rounds on all cores.
func Run(ctx context.Context, plan Plan) (Report, error) {
	if plan.Rounds < 1 {
		return Report{}, errors.New("the number of rounds must be 1 or more")
	}
	play, err := plan.Kind.Autoplay(plan.Options)
	if err != nil {
		return Report{}, err
	}
	size := max(minShare, plan.Rounds/manyShares)
	shares := make([]tally, (plan.Rounds-1)/size+1)
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range shares {
		group.Go(func() (err error) {
			rounds := min(size, plan.Rounds-int64(i)*size)
			if shares[i], err = plan.playShare(ctx, play, i, rounds); err == nil && plan.Progress != nil {
				plan.Progress(rounds)
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return Report{}, err
	}
	var total tally
	for _, share := range shares {
		total.merge(share)
	}
	return total.report(plan), nil
}

func (p Plan) playShare(ctx context.Context, play games.Autoplay, share int, rounds int64) (tally, error) {
	var t tally
	chance := fair.NewChance(sha256.Sum256(fmt.Appendf(nil, "%d/%d", p.Seed, share)), "")
	for game := 0; t.rounds < rounds; game++ {
		if game%256 == 0 && ctx.Err() != nil {
			return t, ctx.Err()
		}
		most := int(rounds - t.rounds)
		if p.FreshShoe {
			most = 1
		}
		chance.Reseed(strconv.Itoa(game))
		status, err := play(chance, most)
		if err != nil {
			return t, err
		}
		t.add(status)
	}
	return t, nil
}

// tally sums finished games.
type tally struct {
	variant           string
	rounds            int64
	edge, wins, score ratio
}

func (t *tally) add(status games.Status) {
	rounds, won := max(status.Rounds, 1), 0.0
	if status.Result == games.Won {
		won = 1
	}
	t.variant = status.Variant
	t.rounds += int64(rounds)
	t.edge.add(-float64(status.Score), float64(status.Wagered))
	t.wins.add(won, 1)
	t.score.add(float64(status.Score), float64(rounds))
}

func (t *tally) merge(other tally) {
	t.variant = other.variant
	t.rounds += other.rounds
	t.edge.merge(other.edge)
	t.wins.merge(other.wins)
	t.score.merge(other.score)
}

func (t *tally) report(plan Plan) Report {
	r := Report{Kind: plan.Kind.About().Kind, Variant: t.variant, Seed: plan.Seed, Rounds: t.rounds}
	r.MeanScore, r.ScoreError = t.score.estimate()
	headline, field := t.wins, &r.Wins
	if t.edge.x > 0 {
		headline, field = t.edge, &r.HouseEdge
	}
	value, spread := headline.estimate()
	*field, r.StdError = new(100*value), 100*spread
	return r
}

// ratio estimates sum(y)/sum(x) from one pair for each game. Games are independent, and the rounds
// of one shoe are not, so the standard error is taken over games.
type ratio struct{ n, x, y, xx, xy, yy float64 }

func (r *ratio) add(y, x float64) { r.merge(ratio{1, x, y, x * x, x * y, y * y}) }

func (r *ratio) merge(o ratio) {
	*r = ratio{r.n + o.n, r.x + o.x, r.y + o.y, r.xx + o.xx, r.xy + o.xy, r.yy + o.yy}
}

func (r *ratio) estimate() (value, stdError float64) {
	value = r.y / r.x
	residuals := max(r.yy-2*value*r.xy+value*value*r.xx, 0)
	return value, math.Sqrt(residuals*r.n/max(r.n-1, 1)) / r.x
}
