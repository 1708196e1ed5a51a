package reader

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/baize/baize/games"
)

const (
	maxNesting = 12
	// maxValues bounds the memory of an outermost list or object, which is decoded whole.
	maxValues = 500_000
)

// value is decoded JSON of any shape. It has a key if it is a member of an object.
type value struct {
	key, text string
	kind      jsontext.Kind
	// offset is where the value starts in the text.
	offset int
	// children are pointers so that a long list is quick to copy as it grows: a collection waits for that.
	children []*value
}

// decodeJSON visits each outermost value of a text: the only one, or one to a line.
func (d *document) decodeJSON() error {
	// A key that a draw has twice fills its cell twice, which the table refuses.
	decoder := jsontext.NewDecoder(bytes.NewBuffer(d.text), jsontext.AllowDuplicateNames(true),
		jsontext.AllowInvalidUTF8(true), json.WithUnmarshalers(json.UnmarshalFromFunc(d.decodeValue)))
	for len(bytes.TrimLeft(d.text[decoder.InputOffset():], " \t\n")) > 0 {
		var v value
		d.values = 0
		err := json.UnmarshalDecode(decoder, &v)
		if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
			return d.fault(int(syntax.ByteOffset), fmt.Errorf("the JSON is broken or cut short (%s)", quote(fmt.Sprint(syntax.Err))))
		} else if err != nil {
			return err
		}
		if err := d.visit(&v); err != nil {
			return err
		}
	}
	return nil
}

// decodeValue is called by the library for each value, and notes its place.
func (d *document) decodeValue(decoder *jsontext.Decoder, v *value) error {
	v.offset = len(d.text) - len(bytes.TrimLeft(d.text[decoder.InputOffset():], " \t\n,:"))
	v.kind = decoder.PeekKind()
	d.values++
	switch {
	case d.values > maxValues:
		return d.fault(v.offset, tooLarge("500,000 values in a JSON list or object; write one draw to a line"))
	case v.isContainer() && decoder.StackDepth() > maxNesting:
		return d.fault(v.offset, fmt.Errorf("the JSON is nested more than %d deep, which no list of draws is", maxNesting))
	case d.values%16 == 0:
		if err := games.Yield(d.table.ctx); err != nil {
			return err
		}
	}
	token, err := decoder.ReadToken()
	if err == nil && v.kind != 'n' && !v.isContainer() {
		v.text = token.String()
	}
	if err != nil || !v.isContainer() {
		return err
	}
	// A map would lose the order of the members, which is that of the columns.
	for decoder.PeekKind() != '}' && decoder.PeekKind() != ']' {
		child := new(value)
		if v.kind == '{' {
			name, err := decoder.ReadToken()
			if err != nil {
				return err
			}
			child.key = name.String()
		}
		v.children = append(v.children, child)
		if err := json.UnmarshalDecode(decoder, child); err != nil {
			return err
		}
	}
	_, err = decoder.ReadToken()
	return err
}

func (v *value) isContainer() bool { return v.kind == '{' || v.kind == '[' }

// cell gives a scalar, or a short list of scalars, as text.
func (v *value) cell() (string, bool) {
	if v.kind == '{' || len(v.children) > maxColumns || slices.ContainsFunc(v.children, (*value).isContainer) {
		return "", false
	}
	text := v.text
	if v.kind == '[' {
		items := make([]string, len(v.children))
		for i, item := range v.children {
			items[i] = item.text
		}
		text = strings.Join(items, " ")
	}
	if len(text) > maxColumns*maxCellBytes {
		return "", false
	}
	return text, true
}

// fields gives the members of a small object that are cells.
func (v *value) fields() (fields []field) {
	if v.kind != '{' || len(v.children) > maxColumns {
		return nil
	}
	for _, member := range v.children {
		if text, flat := member.cell(); flat {
			fields = append(fields, field{member.key, text})
		}
	}
	return fields
}

// allText gives the first scalars at any depth, without their keys.
func (v *value) allText() string {
	var text strings.Builder
	text.WriteString(v.text[:min(len(v.text), maxCellBytes)])
	for _, child := range v.children {
		if text.Len() > 4*maxCellBytes {
			break
		}
		text.WriteString(" " + child.allText())
	}
	return strings.TrimSpace(text.String())
}

// cells reads an array as a row, unless it is a list of rows or of records.
func (v *value) cells() ([]string, bool) {
	var cells []string
	scalars := 0
	for _, element := range v.children {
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

// columnName reads a column's description, which is its name or an object with one.
func (v *value) columnName() string {
	for _, key := range []string{"name", "fieldName", "label", "title", "id"} {
		for _, member := range v.children {
			if strings.EqualFold(member.key, key) && member.text != "" {
				return member.text
			}
		}
	}
	return v.text
}
