package games

import (
	"context"
	"encoding/json"
	"fmt"
	"iter"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/samber/lo"
)

// Outlook is whether a game can be won.
type Outlook string

// The outlooks. Inapplicable is for options that the solver does not cover.
const (
	Winnable     Outlook = "winnable"
	Unwinnable   Outlook = "unwinnable"
	Unknown      Outlook = "unknown"
	Inapplicable Outlook = "inapplicable"
)

// Advice is a suggestion.
type Advice[Move any] struct {
	// Move is nil where there is nothing to suggest.
	Move    *Move
	Why     string
	Outlook Outlook // set by a solver
}

// Step is one move of a finished game.
type Step[Move any] struct {
	Version int
	Move    Move
	// Seat has the balance before the move.
	Seat    Seat
	ByHouse bool
}

// Review is a summary of a finished game, with notes on some of its moves.
type Review struct {
	Summary string  `json:"summary"`
	Outlook Outlook `json:"verdict,omitzero" enum:"winnable,unwinnable,unknown,inapplicable" doc:"Whether the deal could be won, in a game with a solver."`
	Notes   []Note  `json:"notes" doc:"In the order of the game."`
	Partial bool    `json:"partial,omitzero" doc:"The solver ran out of time. Asking again may tell more."`
}

// Tone says whether a note praises a move, faults it or only remarks on it.
type Tone string

// The tones.
const (
	Good   Tone = "good"
	Bad    Tone = "bad"
	Remark Tone = "note"
)

// Note is a remark on one move.
type Note struct {
	Version int    `json:"version"`
	Tone    Tone   `json:"tone" enum:"good,bad,note"`
	Text    string `json:"text"`
	// Better is made with Line.
	Better []json.RawMessage `json:"better,omitzero" doc:"What to have played in that move's place: one move, or a whole winning line."`
}

// Line encodes moves as JSON, as Note.Better needs them.
func Line[Move any](moves ...Move) []json.RawMessage {
	return lo.Map(moves, func(move Move, _ int) json.RawMessage { return encode(move) })
}

// Played is an event of a finished game, as Table.Review needs it. Move is empty in the opening and in a void.
type Played struct {
	Step[json.RawMessage]
	Facts json.RawMessage
}

func (t *table[O, S, M, F, V]) Advise(seat Seat) (Advice[json.RawMessage], bool) {
	advised, ok := t.rules.(Advised[M, V])
	if !ok {
		return Advice[json.RawMessage]{}, false
	}
	return inJSON(advised.Advise(t.rules.View(t.state(), seat.Player), t.rules.Moves(t.state(), seat))), true
}

func (t *table[O, S, M, F, V]) Solve(ctx context.Context, chance Chance) (Advice[json.RawMessage], bool) {
	solvable, ok := t.rules.(Solvable[S, M])
	if !ok {
		return Advice[json.RawMessage]{}, false
	}
	return inJSON(solvable.Solve(ctx, t.state(), chance)), true
}

func inJSON[Move any](advice Advice[Move]) Advice[json.RawMessage] {
	encoded := Advice[json.RawMessage]{Why: advice.Why, Outlook: advice.Outlook}
	if advice.Move != nil {
		encoded.Move = new(encode(*advice.Move))
	}
	return encoded
}

// ErrNoReview says that a kind of game has nothing to review.
var ErrNoReview = Refuse("no_review", "This kind of game has no review.")

func (t *table[O, S, M, F, V]) Review(ctx context.Context, history []Played, chance Chance) (Review, error) {
	reviewed, ok := t.rules.(Reviewed[S, M])
	if !ok {
		return Review{}, ErrNoReview
	}
	var err error
	review := reviewed.Review(ctx, t.state(), t.steps(ctx, history, &err), chance)
	if err != nil {
		return Review{}, fmt.Errorf("replaying for a review: %w", err)
	}
	return review, nil
}

// steps gives each move of a finished game, and then applies its facts to the table. A failure ends it, and is stored in err.
func (t *table[O, S, M, F, V]) steps(ctx context.Context, history []Played, err *error) iter.Seq[Step[M]] {
	return func(yield func(Step[M]) bool) {
		for _, played := range history {
			_ = Yield(ctx) // a review that is out of time still goes to the end of the game
			step := Step[M]{Version: played.Version, Seat: played.Seat, ByHouse: played.ByHouse}
			if played.Move != nil {
				*err = jsonv2.Unmarshal(played.Move, &step.Move)
				if *err != nil || !yield(step) {
					return
				}
			}
			if _, *err = t.Apply(played.Facts); *err != nil {
				return
			}
		}
	}
}
