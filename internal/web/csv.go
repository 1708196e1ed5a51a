package web

import (
	"cmp"
	"encoding"
	"encoding/csv"
	"fmt"
	"io"
	"net/http"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	jsonv2 "github.com/go-json-experiment/json"
	"github.com/labstack/echo/v4"

	"github.com/baize/baize/games"
)

// Every route whose answer has a list of structs in a field Items takes format=csv. register sees to that, so no
// route has to. The columns are the items' JSON fields, but for those tagged csv:"-".

// CSV is the media type of a list for a spreadsheet.
const CSV = "text/csv"

// formulaStart matches where a spreadsheet could begin a cell with a formula. That is not only at
// the start of a field: in much of the world, a spreadsheet splits a CSV file at semicolons.
var formulaStart = regexp.MustCompile(`(^|[;\t\r\n])([\s\p{Z}"]*[-=+@－＝＋＠])`)

// AsText puts an apostrophe before anything that a spreadsheet would take for a formula.
func AsText(cell string) string { return formulaStart.ReplaceAllString(cell, "$1'$2") }

// csvColumn is a field of an item, or of a struct within it.
type csvColumn struct {
	heading string
	index   []int
}

func columnsOf(item reflect.Type, prefix string, index []int) (columns []csvColumn) {
	for _, field := range reflect.VisibleFields(item) {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if !field.IsExported() || field.Anonymous && name == "" || name == "-" || field.Tag.Get("csv") == "-" {
			continue
		}
		column, inner := csvColumn{prefix + cmp.Or(name, field.Name), slices.Concat(index, field.Index)}, field.Type
		if inner.Kind() == reflect.Pointer {
			inner = inner.Elem()
		}
		if inner.Kind() == reflect.Struct && inner != item && !inner.Implements(reflect.TypeFor[encoding.TextMarshaler]()) {
			columns = append(columns, columnsOf(inner, column.heading+".", column.index)...)
		} else {
			columns = append(columns, column)
		}
	}
	return columns
}

// cellOf writes money as 12.50, and a list within an item as JSON.
func cellOf(item reflect.Value, column csvColumn) (string, error) {
	field, _ := item.FieldByIndexErr(column.index) // a field behind a nil pointer is not valid
	if !field.IsValid() || slices.Contains([]reflect.Kind{reflect.Pointer, reflect.Slice, reflect.Map, reflect.Interface}, field.Kind()) && field.IsNil() {
		return "", nil
	}
	field = reflect.Indirect(field)
	switch value := field.Interface().(type) {
	case games.Cents:
		return strings.ReplaceAll(value.String(), ",", ""), nil
	case encoding.TextMarshaler:
		if field.IsZero() {
			return "", nil
		}
		text, err := value.MarshalText()
		return AsText(string(text)), err
	}
	if field.Kind() == reflect.String {
		return AsText(field.String()), nil
	}
	text, err := jsonv2.Marshal(field.Interface(), games.OwnJSON)
	if field.CanInt() || field.CanFloat() {
		return string(text), err // a negative number is no formula
	}
	return AsText(string(text)), err
}

// sheetWriter writes the items of one list, a page at a time.
type sheetWriter struct {
	out     *csv.Writer
	columns []csvColumn
}

func newSheetWriter(w io.Writer, item reflect.Type) sheetWriter {
	s := sheetWriter{csv.NewWriter(w), columnsOf(item, "", nil)}
	var headings []string
	for _, column := range s.columns {
		headings = append(headings, column.heading)
	}
	// Without a byte order mark, Excel does not read the file as UTF-8. The errors come again from writeRows.
	_, _ = io.WriteString(w, "\ufeff")
	_ = s.out.Write(headings)
	return s
}

func (s sheetWriter) writeRows(items reflect.Value) (err error) {
	row := make([]string, len(s.columns))
	for _, item := range items.Seq2() {
		for i, column := range s.columns {
			if row[i], err = cellOf(item, column); err != nil {
				return err
			}
		}
		if err := s.out.Write(row); err != nil {
			return err
		}
	}
	s.out.Flush()
	return s.out.Error()
}

// Spreadsheet returns some items as format=csv would send them.
func Spreadsheet[Item any](items []Item) (string, error) {
	var text strings.Builder
	err := newSheetWriter(&text, reflect.TypeFor[Item]()).writeRows(reflect.ValueOf(items))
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

func formatParam() *huma.Param {
	return &huma.Param{
		Name: "format", In: "query", Schema: &huma.Schema{Type: huma.TypeString, Enum: []any{"json", "csv"}},
		Description: "With csv, the whole list comes as a file for a spreadsheet, whatever the limit. Its amounts are written as 12.50.",
	}
}

// describeCSV adds the file to the answers of a route that has been registered.
func (s *Site) describeCSV(op huma.Operation) {
	status := fmt.Sprint(cmp.Or(op.DefaultStatus, http.StatusOK))
	s.Operation(op.OperationID).Responses[status].Content[CSV] = &huma.MediaType{Schema: &huma.Schema{Type: huma.TypeString}}
}

// sendCSV streams a list by asking its handler for one page after another, so only one page is ever in memory.
func sendCSV[P, Answer any](c *Call, params *P, handler func(*Call, *P) (Answer, error)) error {
	if c.Echo.QueryParam("format") != "csv" {
		return games.Invalid("invalid_parameter", "The query parameter \"format\" must be json or csv.")
	}
	page := new(Page)
	if paged, is := any(params).(interface{ page() *Page }); is {
		page = paged.page()
	}
	page.Limit = maxPage
	answer, err := handler(c, params)
	if err != nil {
		return err
	}
	name := fmt.Sprint(strings.ReplaceAll(strings.TrimPrefix(c.Echo.Request().URL.Path, Prefix+"/"), "/", "-"), ".csv")
	c.Echo.Response().Status = cmp.Or(c.route.Status, http.StatusOK)
	c.send(CSV, Download(name, func(w *echo.Response) (err error) {
		list := reflect.ValueOf(&answer).Elem()
		items, next := list.FieldByName("Items"), list.FieldByName("Next")
		sheet := newSheetWriter(w, items.Type().Elem())
		for err == nil {
			err = c.Job(func() error { return sheet.writeRows(items) })
			if err != nil || !next.IsValid() || next.String() == "" {
				break
			}
			page.Cursor = next.String()
			answer, err = handler(c, params)
		}
		return err
	}))
	return nil
}
