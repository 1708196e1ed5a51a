package web

import (
	"cmp"
	"encoding"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/samber/lo"

	"github.com/baize/baize/games"
)

// An item's type gives a spreadsheet its headings, and no more. Every cell is cut from the item's JSON, so a
// spreadsheet can hold nothing that the JSON does not. A field may have one of these tags:
//
//	csv:"-"      It has no column.
//	csv:"score"  It is written as money if the item's game, or else the whole list's, scores in cents.
//	csv:"kinds"  It is a list with an element for each kind of game, and each kind gets columns of its own.

// formulaStart matches where a spreadsheet could begin a cell with a formula. That is not only at
// the start of a field: in much of the world, a spreadsheet splits a CSV file at semicolons.
var formulaStart = regexp.MustCompile(`(^|[;\t\r\n])([\s\p{Z}"]*[-=+@－＝＋＠])`)

// AsText puts an apostrophe before anything that a spreadsheet would take for a formula.
func AsText(cell string) string { return formulaStart.ReplaceAllString(cell, "$1'$2") }

// kindField names the game that an item, or an element of one, is about.
const kindField = "kind"

// csvColumn is a field of an item. One with parts is an object, and stands for their columns.
type csvColumn struct {
	name             string
	isMoney, isScore bool
	parts            []csvColumn
}

func columnsOf(item reflect.Type, catalog games.Catalog) (columns []csvColumn) {
	for field := range item.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		tag, inner := field.Tag.Get("csv"), field.Type
		if inner.Kind() == reflect.Pointer {
			inner = inner.Elem()
		}
		column := csvColumn{name: cmp.Or(name, field.Name), isScore: tag == "score"}
		column.isMoney = inner == reflect.TypeFor[games.Cents]() || inner == reflect.TypeFor[[]games.Cents]()
		isObject := inner.Kind() == reflect.Struct && inner != item && !inner.Implements(reflect.TypeFor[encoding.TextMarshaler]())
		switch {
		case name == "-" || tag == "-" || field.Tag.Get("hidden") != "" || !field.IsExported() && !field.Anonymous:
			continue
		case isObject && field.Anonymous && name == "":
			columns = append(columns, columnsOf(inner, catalog)...)
			continue
		case isObject:
			column.parts = columnsOf(inner, catalog)
		case tag == "kinds":
			figures := slices.DeleteFunc(columnsOf(inner.Elem(), catalog), func(part csvColumn) bool { return part.name == kindField })
			for _, kind := range catalog.Current() {
				column.parts = append(column.parts, csvColumn{name: kind.About().Kind, parts: figures})
			}
		}
		columns = append(columns, column)
	}
	return lo.UniqBy(columns, func(column csvColumn) string { return column.name })
}

func headingsOf(columns []csvColumn, prefix string) []string {
	return lo.FlatMap(columns, func(column csvColumn, _ int) []string {
		if column.parts != nil {
			return headingsOf(column.parts, prefix+column.name+".")
		}
		return []string{prefix + column.name}
	})
}

// jsonFields are the fields of a JSON object.
type jsonFields map[string]jsontext.Value

// fieldsOf takes an object apart, or a list by the kinds of its elements. A value that is left out has no fields.
func fieldsOf(value jsontext.Value) (fields jsonFields, err error) {
	switch value.Kind() {
	case '{':
		err = jsonv2.Unmarshal(value, &fields)
	case '[':
		var elements []jsontext.Value
		err, fields = jsonv2.Unmarshal(value, &elements), jsonFields{}
		for _, element := range elements {
			own, failure := fieldsOf(element)
			fields[own.text(kindField)], err = element, cmp.Or(err, failure)
		}
	}
	return fields, err
}

// text gives a string without its quotes, nothing for a field that is null or left out, and any other value as JSON.
func (f jsonFields) text(name string) string {
	if text, err := jsontext.AppendUnquote(nil, f[name]); err == nil {
		return string(text)
	}
	return strings.TrimPrefix(string(f[name]), "null")
}

func (f jsonFields) appendCells(row []string, columns []csvColumn, scoresCents bool) ([]string, error) {
	for _, column := range columns {
		switch text := f.text(column.name); {
		case column.parts != nil:
			inner, err := fieldsOf(f[column.name])
			if err == nil {
				row, err = inner.appendCells(row, column.parts, scoresCents)
			}
			if err != nil {
				return nil, err
			}
		case column.isMoney || column.isScore && scoresCents:
			row = append(row, asMoney(text))
		case f[column.name].Kind() == '0': // a negative number is no formula
			row = append(row, text)
		default:
			row = append(row, AsText(text))
		}
	}
	return row, nil
}

var wholeNumber = regexp.MustCompile(`-?\d+`)

// asMoney writes cents, or each in a list of them, as 12.50.
func asMoney(text string) string {
	return wholeNumber.ReplaceAllStringFunc(text, func(digits string) string {
		cents, _ := strconv.ParseInt(digits, 10, 64) // they were written from an int64
		return strings.ReplaceAll(games.Cents(cents).String(), ",", "")
	})
}
