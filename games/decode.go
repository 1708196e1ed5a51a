package games

import (
	"encoding/json"
	"errors"
	"io"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/samber/lo"
)

// Decode reads JSON that a user wrote into target. It is strict, so that one text has one meaning:
// names are case-sensitive, and unknown or repeated ones are refused with a sentence.
func Decode[T any](text []byte, target *T) error {
	if err := jsonv2.Unmarshal(text, target, jsonv2.RejectUnknownMembers(true)); err != nil {
		return explain(err)
	}
	return nil
}

// DecodeLogged reads JSON from the log as strictly as Decode. Its error is no Refusal, since whoever
// asked is not at fault, and is io.ErrUnexpectedEOF for a text that is cut short.
func DecodeLogged[T any](text []byte, target *T) error {
	switch err := jsonv2.Unmarshal(text, target, jsonv2.RejectUnknownMembers(true)); {
	case err == nil:
		return nil
	case errors.Is(err, io.ErrUnexpectedEOF):
		return io.ErrUnexpectedEOF
	default:
		return errors.New(explain(err).Error())
	}
}

// explain replaces the JSON library's error with a Refusal. The library's message names Go types, and its words change at random
// from one process to the next, so that two verdicts on one file would differ.
func explain(err error) error {
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		return refusal
	}
	misfit, ok := errors.AsType[*jsonv2.SemanticError](err)
	if !ok {
		return Invalid("invalid_json", "This is not valid JSON: %s.", strings.TrimPrefix(err.Error(), "jsontext: "))
	}
	field := strings.ReplaceAll(strings.TrimPrefix(string(misfit.JSONPointer), "/"), "/", ".")
	switch {
	case errors.Is(err, jsonv2.ErrUnknownName):
		return Invalid("unknown_field", "There is no field %.60q here.", field)
	case field == "":
		return Invalid("invalid_value", "Expected %s.", describe(misfit.GoType))
	}
	return Invalid("invalid_value", "%.60q must be %s.", field, describe(misfit.GoType))
}

func describe(t reflect.Type) string {
	switch {
	case t == nil:
		return "another kind of value"
	case t == reflect.TypeFor[time.Time]():
		return `a date and a time with its zone, such as "2030-01-31T19:00:00Z" or "2030-01-31T19:00:00+01:00"`
	case t.Kind() == reflect.String, reflect.PointerTo(t).Implements(reflect.TypeFor[interface{ UnmarshalText([]byte) error }]()):
		return "a string in the documented form"
	case t.Kind() == reflect.Bool:
		return "true or false"
	case t.Kind() == reflect.Slice, t.Kind() == reflect.Array:
		return "a list"
	case t.Kind() == reflect.Struct, t.Kind() == reflect.Map:
		return "a JSON object"
	}
	return "a whole number of ordinary size"
}

// typeOfMove finds a move's type and checks that the move has that type's fields and no others.
func (a About) typeOfMove(move json.RawMessage) (MoveType, error) {
	var sent struct {
		Type   jsontext.Value            `json:"type"`
		Fields map[string]jsontext.Value `json:",embed"`
	}
	if err := Decode(move, &sent); err != nil {
		return MoveType{}, err
	}
	unquoted, err := jsontext.AppendUnquote(nil, sent.Type)
	name, fields := string(unquoted), sent.Fields
	if err != nil || name == "" {
		return MoveType{}, Invalid("unknown_move", "A move needs a \"type\": one of %s.", a.playerMoves())
	}
	moveType, known := lo.Find(a.Moves, func(m MoveType) bool { return m.Type == name })
	if !known {
		return MoveType{}, Invalid("unknown_move", "%s has no move %.60q. Its moves are %s.", a.Title, name, a.playerMoves())
	}
	if len(fields) > 0 {
		for _, field := range slices.Sorted(maps.Keys(fields)) {
			if !slices.Contains(moveType.Required, field) && !slices.Contains(moveType.Optional, field) {
				return MoveType{}, Invalid("unknown_field", "The move %q has no field %.60q.", name, field)
			}
		}
	}
	for _, field := range moveType.Required {
		// An audit has only the type of a Secret move that was never shown, so JudgeOwn asks for its fields.
		if value, ok := fields[field]; (!ok || value.Kind() == 'n') && !moveType.Secret {
			return MoveType{}, Invalid("missing_field", "The move %q needs %q.", name, field)
		}
	}
	return moveType, nil
}

func (a About) playerMoves() string {
	names := lo.FilterMap(a.Moves, func(m MoveType, _ int) (string, bool) { return m.Type, !m.House })
	return strings.Join(names, ", ")
}

// OwnJSON is the encoder's options for this program's own values, which need no check for repeated names.
var OwnJSON = jsonv2.JoinOptions(jsonv2.Deterministic(true), jsontext.AllowDuplicateNames(true))

// encode writes a game's own value. Those are plain structs, so a failure is a bug in the game.
func encode[T any](value T) json.RawMessage {
	text, err := jsonv2.Marshal(&value, OwnJSON)
	if err != nil {
		panic(err)
	}
	return text
}
