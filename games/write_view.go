package games

import (
	"io"

	jsonv2 "github.com/go-json-experiment/json"
)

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
