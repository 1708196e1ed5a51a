package cmd

import (
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"

	"github.com/baize/baize/cmd/internal/console"
	"github.com/baize/baize/internal/tools/simulate"
)

type simulateCommand struct {
	Kind      string  `arg:"" help:"The kind of game."`
	Options   string  `placeholder:"JSON" help:"The game's options, such as '{\"table\":\"vegas\"}'."`
	Rounds    int64   `default:"100000" help:"How many rounds to play. In a game without rounds, a whole game is one."`
	Seed      *uint64 `placeholder:"N" help:"The same seed gives the same result, on any number of cores. Without it, one is picked."`
	FreshShoe bool    `help:"Shuffle again after every round."`
	console.Output
}

func (s *simulateCommand) Run(c *console.Console) error {
	kind, err := c.Catalog.Newest(s.Kind)
	if err != nil {
		return err
	}
	if s.Seed == nil {
		s.Seed = new(uint64(rand.Uint32()))
	}
	bar := c.Progress("playing", s.Rounds)
	report, err := simulate.Run(c.Ctx, simulate.Plan{
		Kind: kind, Options: json.RawMessage(s.Options), Rounds: s.Rounds, Seed: *s.Seed, FreshShoe: s.FreshShoe, Progress: bar.Add,
	})
	bar.Clear()
	if err != nil {
		return err
	}
	return console.Show(c, s.Output, report, func(w io.Writer, r simulate.Report) {
		fmt.Fprintf(w, "%s (%s): %d rounds, seed %d\n", r.Kind, r.Variant, r.Rounds, r.Seed)
		if r.HouseEdge != nil {
			fmt.Fprintf(w, "house edge  %.4f%% ± %.4f\n", *r.HouseEdge, r.StdError)
		} else {
			fmt.Fprintf(w, "won         %.2f%% ± %.2f\nmean score  %.1f ± %.1f\n", *r.Wins, r.StdError, r.MeanScore, r.ScoreError)
		}
	})
}
