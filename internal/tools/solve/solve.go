// Package solve runs the Klondike solver over a file of deals, on every core.
package solve

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/cards"
	"github.com/baize/baize/games/klondike/solver"
)

type (
	// Puzzle is a line of the input, and solution its line of the output.
	Puzzle struct {
		id   json.RawMessage
		draw int
		deck [cards.PerDeck]cards.Card
	}
	solution struct {
		ID      json.RawMessage `json:"id"`
		Verdict games.Outlook   `json:"verdict"`
		Moves   []string        `json:"moves"`
	}
)

// All writes each puzzle's solution, in order, and calls progress after each.
func All(ctx context.Context, puzzles []Puzzle, budget time.Duration, w io.Writer, progress func(int64)) error {
	var workers sync.WaitGroup
	defer workers.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	// The answers wait here in the order of the input, so a slow deal holds up only so many others.
	answers := make(chan chan solution, 10_000)
	workers.Go(func() {
		defer close(answers)
		var solvers errgroup.Group
		solvers.SetLimit(runtime.GOMAXPROCS(0))
		defer func() { _ = solvers.Wait() }() // none of them fails
		for _, p := range puzzles {
			answer := make(chan solution, 1)
			select {
			case answers <- answer:
			case <-ctx.Done():
				return
			}
			solvers.Go(func() error { answer <- p.solve(ctx, budget); return nil })
		}
	})

	out := json.NewEncoder(w)
	out.SetEscapeHTML(false) // moves are written with >
	for answer := range answers {
		solved := <-answer
		// An interrupted search has not had its budget, so its unknown is no answer.
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := out.Encode(solved); err != nil {
			return err
		}
		progress(1)
	}
	return ctx.Err()
}

func (p Puzzle) solve(ctx context.Context, budget time.Duration) solution {
	ctx, cancel := context.WithTimeout(ctx, budget)
	defer cancel()
	result := solver.Solve(ctx, solver.Deal(p.draw, p.deck))
	return solution{p.id, result.Verdict, append([]string{}, result.Line...)}
}

// Read reads every line before any is solved, so that a bad one is reported at once.
func Read(r io.Reader) ([]Puzzle, error) {
	const longestLine, mostDeals, mostIDBytes = 1 << 20, 1_000_000, 40 << 20
	idBytes := 0
	var puzzles []Puzzle
	lines := bufio.NewScanner(r)
	lines.Buffer(nil, longestLine)
	number := 1
	for ; lines.Scan(); number++ {
		if len(bytes.TrimSpace(lines.Bytes())) == 0 {
			continue
		}
		p, err := parsePuzzle(lines.Bytes())
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
		idBytes += len(p.id)
		if len(puzzles) == mostDeals || idBytes > mostIDBytes {
			return nil, fmt.Errorf("line %d: the limit is a million deals, with 40 MB of ids in all; split the file", number)
		}
		puzzles = append(puzzles, p)
	}
	if err := lines.Err(); errors.Is(err, bufio.ErrTooLong) {
		return nil, fmt.Errorf("line %d: the limit of a line is 1 MB", number)
	} else if err != nil {
		return nil, fmt.Errorf("line %d: %w", number, err)
	}
	return puzzles, nil
}

func parsePuzzle(line []byte) (Puzzle, error) {
	var given struct {
		ID   json.RawMessage `json:"id"`
		Draw int             `json:"draw"`
		Deck []cards.Card    `json:"deck"`
	}
	if err := json.Unmarshal(line, &given); err != nil {
		return Puzzle{}, fmt.Errorf("not a deal of the form {id, draw, deck}: %w", err)
	}
	switch {
	case len(given.ID) == 0 || !bytes.ContainsAny(given.ID[:1], `"-0123456789`):
		return Puzzle{}, errors.New("id must be a string or a number")
	case given.Draw != 1 && given.Draw != 3:
		return Puzzle{}, errors.New("draw must be 1 or 3")
	case len(given.Deck) != cards.PerDeck:
		return Puzzle{}, fmt.Errorf("the deck has %d cards, not %d", len(given.Deck), cards.PerDeck)
	}
	for i, card := range given.Deck {
		if card == cards.Hidden {
			return Puzzle{}, fmt.Errorf("card %d of the deck is not named", i+1)
		}
		if slices.Contains(given.Deck[:i], card) {
			return Puzzle{}, fmt.Errorf("the deck has %s twice", card)
		}
	}
	return Puzzle{given.ID, given.Draw, [cards.PerDeck]cards.Card(given.Deck)}, nil
}
