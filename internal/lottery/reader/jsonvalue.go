package reader

import (
	"bytes"
	"cmp"
	"encoding/json"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// value is a piece of a JSON text. It has a key if it is a member of an object.
type value struct {
	key    string
	raw    jsontext.Value
	offset int
}

// decoderOf reads in place: the decoder does not copy from a bytes.Buffer, and keeps no list of the
// keys that it has seen. A key that a draw has twice fills its cell twice, which the table refuses.
func decoderOf(text []byte) *jsontext.Decoder {
	return jsontext.NewDecoder(bytes.NewBuffer(text), jsontext.AllowDuplicateNames(true))
}

// next reads one value from a decoder of v's text.
func (v value) next(values *jsontext.Decoder) (value, error) {
	raw, err := values.ReadValue()
	return value{raw: raw, offset: v.offset + int(values.InputOffset()) - len(raw)}, err
}

// children yields the elements or members of a value, which is known to be well formed.
func (v value) children(yield func(value) bool) {
	values := decoderOf(v.raw)
	for _, err := values.ReadToken(); err == nil; {
		var key, child value
		if v.raw.Kind() == '{' {
			key, _ = v.next(values) // at the end, the next call fails too
		}
		child, err = v.next(values)
		child.key, _ = key.cell()
		if err == nil && !yield(child) {
			return
		}
	}
}

func (v value) isContainer() bool { return v.raw.Kind() == '{' || v.raw.Kind() == '[' }

// cell gives a scalar, or a short list of scalars, as text.
func (v value) cell() (string, bool) {
	const longest = maxColumns * maxCellBytes
	switch kind := v.raw.Kind(); {
	case kind == '{' || len(v.raw) > longest:
		return "", false
	case kind == 'n':
		return "", true
	case kind == '"':
		text, _ := jsontext.AppendUnquote(nil, v.raw)
		return string(text), true
	case kind == '[':
		var items []string
		for item := range v.children {
			if item.isContainer() || len(items) == maxColumns {
				return "", false
			}
			text, _ := item.cell()
			items = append(items, text)
		}
		return strings.Join(items, " "), true
	}
	return string(v.raw), true
}

// cells reads an array as a row, unless it is a list of rows or of records.
func (v value) cells() ([]string, bool) {
	var cells []string
	scalars := 0
	for element := range v.children {
		text, flat := element.cell()
		if !element.isContainer() {
			scalars++
		} else if (!flat && scalars < 2) || (flat && len(cells) == 0 && strings.ContainsAny(text, "/-")) {
			return nil, false
		}
		if cells = append(cells, text); len(cells) > maxColumns {
			return nil, false
		}
	}
	return cells, 2*scalars >= len(cells) || scalars > 0 && len(cells) <= 3
}

func (v value) columnName() string {
	var column struct{ Name, FieldName, Label, Title, ID string }
	// A member of another type, such as a numbered id, is left empty.
	_ = json.Unmarshal(v.raw, &column)
	text, _ := v.cell()
	return cmp.Or(text, column.Name, column.FieldName, column.Label, column.Title, column.ID)
}
