package games

import (
	"context"
	"io"

	jsonv2 "github.com/go-json-experiment/json"
)

// This file is what lets the platform keep one game's work from slowing the others.

// Copier is a game whose state can be copied quickly, however long the game has been. The house
// then renders its views off the writer, and reaches a late frame from a copy kept near it. Any
// other game is read again from its first event.
type Copier[State any] interface {
	// Copy gives a state that evolves apart from this one, perhaps on another goroutine. The two may
	// share whatever Evolve never changes.
	Copy(*State) *State
}

// CopyOf copies a table, if its game is a Copier. Any number of goroutines may read one copy.
func CopyOf(t Table) (Table, bool) {
	if own, ok := t.(interface{ copied() (Table, bool) }); ok {
		return own.copied()
	}
	return nil, false
}

func (t *table[O, S, M, F, V]) copied() (Table, bool) {
	if t.copier == nil {
		return nil, false
	}
	return &table[O, S, M, F, V]{kind: t.kind, options: t.options, state: t.copier.Copy(t.state)}, true
}

// WriteView writes a table's view a little at a time, so that w can pace a large one or stop it.
// Given a chance, it writes the view unveiled.
func WriteView(w io.Writer, t Table, viewer PlayerID, unveil Chance) error {
	if own, ok := t.(interface {
		writeView(io.Writer, PlayerID, Chance) error
	}); ok {
		return own.writeView(w, viewer, unveil)
	}
	view := t.View(viewer)
	if unveil != nil {
		view = t.Unveil(viewer, unveil)
	}
	_, err := w.Write(view)
	return err
}

func (t *table[O, S, M, F, V]) writeView(w io.Writer, viewer PlayerID, unveil Chance) error {
	view := t.view(viewer, unveil)
	if own, ok := any(&view).(jsonAppender); ok {
		_, err := w.Write(own.AppendJSON(make([]byte, 0, 384)))
		return err
	}
	return jsonv2.MarshalWrite(w, &view, OwnJSON)
}

// jsonAppender is a small view that writes just what the encoder would, without its reflection.
type jsonAppender interface{ AppendJSON([]byte) []byte }

type yieldKey struct{}

// WithYield gives a context in which Yield calls wait.
func WithYield(ctx context.Context, wait func()) context.Context {
	return context.WithValue(ctx, yieldKey{}, wait)
}

// Yield is for a long search to call every millisecond or so, on the goroutine that it was given.
// It lets other work have a turn at the processor, and then gives ctx.Err().
func Yield(ctx context.Context) error {
	if wait, ok := ctx.Value(yieldKey{}).(func()); ok {
		wait()
	}
	return ctx.Err()
}
