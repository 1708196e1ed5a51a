package games

import (
	"encoding/json"
	"reflect"
)

// readMove is a move that has its type's fields, with the text that the log keeps of it.
type readMove[M any] struct {
	value M
	shape MoveType
	text  json.RawMessage
}

const (
	mostKnownMoves   = 4096
	longestKnownMove = 64
)

func (k *kind[O, S, M, F, V]) read(text json.RawMessage) (*readMove[M], error) {
	if known, ok := k.known.Load(string(text)); ok {
		return known.(*readMove[M]), nil
	}
	shape, err := k.about.typeOfMove(text)
	if err != nil {
		return nil, err
	}
	move := &readMove[M]{shape: shape}
	if err := Decode(text, &move.value); err != nil {
		return nil, err
	}
	if move.text = encode(move.value); len(text) <= longestKnownMove && k.knownCount.Load() < mostKnownMoves {
		k.knownCount.Add(1)
		k.known.Store(string(text), move)
	}
	return move, nil
}

func (k *kind[O, S, M, F, V]) write(move M) json.RawMessage {
	if !k.plainMoves {
		return encode(move)
	}
	if text, ok := k.texts.Load(move); ok {
		return text.(json.RawMessage)
	}
	text := encode(move)
	if k.textCount.Load() < mostKnownMoves {
		k.textCount.Add(1)
		k.texts.Store(move, text)
	}
	return text
}

// isPlain reports whether a type is a struct of strings, whole numbers and booleans.
func isPlain(t reflect.Type) bool {
	if t.Kind() != reflect.Struct {
		return false
	}
	for field := range t.Fields() {
		if kind := field.Type.Kind(); kind != reflect.String && kind > reflect.Uint64 {
			return false
		}
	}
	return true
}
