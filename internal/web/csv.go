package web

import (
	"cmp"
	"encoding/csv"
	"io"
	"reflect"
	"strings"

	jsonv2 "github.com/go-json-experiment/json"

	"github.com/baize/baize/games"
)

// Every route whose answer has a list of structs in a field Items takes format=csv. register sees to that, so no
// route has to.

// CSV is the media type of a list for a spreadsheet.
const CSV = "text/csv"

// sheetWriter writes the items of one list, a page at a time.
type sheetWriter struct {
	out     *csv.Writer
	catalog games.Catalog
	columns []csvColumn
	// kind is the game that the whole list is about, if it is about one.
	kind string
}

func newSheetWriter(w io.Writer, item reflect.Type, catalog games.Catalog) sheetWriter {
	s := sheetWriter{out: csv.NewWriter(w), catalog: catalog, columns: columnsOf(item, catalog)}
	// Without a byte order mark, Excel does not read the file as UTF-8. The errors come again from writeRows.
	_, _ = io.WriteString(w, "\ufeff")
	_ = s.out.Write(headingsOf(s.columns, ""))
	return s
}

func (s sheetWriter) writeRows(items reflect.Value) error {
	for _, item := range items.Seq2() {
		row, err := s.rowOf(item)
		if err == nil {
			err = s.out.Write(row)
		}
		if err != nil {
			return err
		}
	}
	s.out.Flush()
	return s.out.Error()
}

func (s sheetWriter) rowOf(item reflect.Value) ([]string, error) {
	text, err := jsonv2.Marshal(item.Interface(), games.OwnJSON)
	if err != nil {
		return nil, err
	}
	fields, err := fieldsOf(text)
	if err != nil {
		return nil, err
	}
	return fields.appendCells(nil, s.columns, s.scoresCents(cmp.Or(fields.text(kindField), s.kind)))
}

func (s sheetWriter) scoresCents(name string) bool {
	if name == "" {
		return false
	}
	kind, err := s.catalog.Newest(name)
	return err == nil && (kind.Abilities().Chips || kind.About().ScoresCents)
}

// Spreadsheet returns some items as format=csv would send them.
func Spreadsheet[Item any](items []Item, catalog games.Catalog) (string, error) {
	var text strings.Builder
	err := newSheetWriter(&text, reflect.TypeFor[Item](), catalog).writeRows(reflect.ValueOf(items))
	return text.String(), err
}

// takesCSV reports whether an answer is a list of structs, and its route has no format of its own.
func takesCSV(params, answer reflect.Type) bool {
	if _, has := params.FieldByName("Format"); has || answer.Kind() != reflect.Struct {
		return false
	}
	items, has := answer.FieldByName("Items")
	return has && items.Type.Kind() == reflect.Slice && items.Type.Elem().Kind() == reflect.Struct
}
