package replay

import (
	"encoding/json"
	"reflect"
	"testing"

	jsonv2 "github.com/go-json-experiment/json"
)

// fill sets every field, so that one which AppendJSON does not know is missed.
func fill(v reflect.Value) {
	switch value := v.Addr().Interface().(type) {
	case *json.RawMessage:
		*value = json.RawMessage(`{"a":[1]}`)
	case *[]json.RawMessage:
		*value = []json.RawMessage{[]byte(`{"a":1}`), []byte(`{"b":2}`)}
	default:
		switch v.Kind() {
		case reflect.Struct:
			for _, field := range v.Fields() {
				fill(field)
			}
		case reflect.Pointer:
			v.Set(reflect.New(v.Type().Elem()))
			fill(v.Elem())
		case reflect.Slice:
			v.Set(reflect.MakeSlice(v.Type(), 2, 2))
			fill(v.Index(0))
			fill(v.Index(1))
		case reflect.String:
			v.SetString("\"{<é\n\\")
		case reflect.Bool:
			v.SetBool(true)
		default:
			v.SetInt(-1234)
		}
	}
}

func TestAppendJSONWritesWhatTheEncoderWould(t *testing.T) {
	empty := json.RawMessage("{}")
	var game Game
	var frame Frame
	fill(reflect.ValueOf(&game).Elem())
	fill(reflect.ValueOf(&frame).Elem())
	for _, value := range []interface{ AppendJSON([]byte) []byte }{game, frame, FrameList{}, FrameList{[]Frame{frame, frame}, "2", game.Players}, Game{Options: empty, View: empty, Facts: empty}, Frame{View: empty, Facts: empty}} {
		if want, err := jsonv2.Marshal(value); err != nil || string(value.AppendJSON(nil)) != string(want) {
			t.Errorf("got  %s\nwant %s, %v", value.AppendJSON(nil), want, err)
		}
	}
}
