package cmd

import (
	"errors"
	"fmt"
	"time"

	"github.com/baize/baize/cmd/internal/console"
	"github.com/baize/baize/internal/tools/solve"
)

type solveCommand struct {
	File   string        `arg:"" help:"Lines of {id, draw, deck}, the deck in dealing order. - is standard input."`
	Budget time.Duration `default:"1s" help:"How long to search each deal before answering unknown."`
	// The answers are JSON already. The flag is taken so that a script can give it to every command.
	JSON bool `hidden:""`
}

func (s *solveCommand) Run(c *console.Console) error {
	if s.Budget <= 0 {
		return errors.New("--budget must be more than 0, such as 1s")
	}
	file, _, err := console.OpenInput(s.File)
	if err != nil {
		return err
	}
	defer file.Close()
	puzzles, err := solve.Read(file)
	if err != nil {
		return fmt.Errorf("%s: %w", s.File, err)
	}

	bar := c.Progress("solving", int64(len(puzzles)))
	defer bar.Clear()
	return solve.All(c.Ctx, puzzles, s.Budget, c.Out, bar.Add)
}
