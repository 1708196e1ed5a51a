package reader

import (
	"bytes"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// value is a piece of a JSON text. It has a key if it is a member of an object.
type value struct {
	key    string
	raw    jsontext.Value
	offset int
}

// decoderOf reads in place: the decoder does not copy from a bytes.Buffer.
func decoderOf(text []byte) *jsontext.Decoder { return jsontext.NewDecoder(bytes.NewBuffer(text)) }

// children yields the elements or members of a value, which is known to be well formed.
func (v value) children(yield func(value) bool) {
	if !v.isContainer() {
		return
	}
	values := decoderOf(v.raw)
	_, _ = values.ReadToken()
	for {
		var child value
		if v.raw.Kind() == '{' {
			key, err := values.ReadToken()
			if err != nil || key.Kind() != '"' {
				return
			}
			child.key = key.String()
		} else if values.PeekKind() == ']' {
			return
		}
		raw, err := values.ReadValue()
		end := int(values.InputOffset())
		child.raw, child.offset = v.raw[end-len(raw):end], v.offset+end-len(raw)
		if err != nil || !yield(child) {
			return
		}
	}
}

func (v value) isContainer() bool { return v.raw.Kind() == '{' || v.raw.Kind() == '[' }

// cell gives a scalar, or a short list of scalars, as text.
func (v value) cell() (string, bool) {
	switch v.raw.Kind() {
	case '{':
		return "", false
	case 'n':
		return "", true
	case '"':
		text, _ := jsontext.AppendUnquote(nil, v.raw)
		return string(text), true
	case '[':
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
	if text, flat := v.cell(); flat {
		return text
	}
	for _, key := range []string{"name", "fieldName", "label", "title", "id"} {
		for member := range v.children {
			if text, _ := member.cell(); member.key == key && text != "" {
				return text
			}
		}
	}
	return ""
}
