package web

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"net/http"
	"reflect"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/samber/lo"

	"github.com/baize/baize/games"
)

// FileFormat is a form in which a whole list can be downloaded. Name is its value for the parameter format.
type FileFormat struct {
	Name, Extension, MediaType, Description string
}

var csvFormat = FileFormat{
	Name: "csv", Extension: "csv", MediaType: CSV,
	Description: "With csv, the whole list comes as a file for a spreadsheet, whatever the limit. Its amounts are written as 12.50.",
}

// FileList is a list that has a FileFormat of its own, besides CSV.
type FileList interface {
	FileFormat() FileFormat
	WritePage(io.Writer)
}

func formatsOf[Answer any]() []FileFormat {
	if list, ok := any(new(Answer)).(FileList); ok {
		return []FileFormat{csvFormat, list.FileFormat()}
	}
	return []FileFormat{csvFormat}
}

func formatNames(formats []FileFormat) []string {
	return append([]string{"json"}, lo.Map(formats, func(f FileFormat, _ int) string { return f.Name })...)
}

func formatParam(formats []FileFormat) *huma.Param {
	return &huma.Param{
		Name: "format", In: "query", Schema: &huma.Schema{Type: huma.TypeString, Enum: lo.ToAnySlice(formatNames(formats))},
		Description: strings.Join(lo.Map(formats, func(f FileFormat, _ int) string { return f.Description }), " "),
	}
}

// describeFiles adds the files to the answers of a route that has been registered.
func (s *Site) describeFiles(op huma.Operation, formats []FileFormat) {
	status := fmt.Sprint(cmp.Or(op.DefaultStatus, http.StatusOK))
	for _, format := range formats {
		s.Operation(op.OperationID).Responses[status].Content[format.MediaType] = &huma.MediaType{Schema: &huma.Schema{Type: huma.TypeString}}
	}
}

// sendFile streams a list by asking its handler for one page after another, so only one page is ever in memory.
func sendFile[P, Answer any](c *Call, params *P, handler func(*Call, *P) (Answer, error)) error {
	formats := formatsOf[Answer]()
	asked := slices.IndexFunc(formats, func(f FileFormat) bool { return f.Name == c.Echo.QueryParam("format") })
	if asked < 0 {
		return games.Invalid("invalid_parameter", "The query parameter \"format\" must be %s.", strings.Join(formatNames(formats), " or "))
	}
	page := new(Page)
	if list, isPaged := any(params).(paged); isPaged {
		page = list.page()
	}
	page.Limit = maxPage
	answer, err := handler(c, params)
	if err != nil {
		return err
	}
	format := formats[asked]
	name := fmt.Sprint(strings.ReplaceAll(strings.TrimPrefix(c.Echo.Request().URL.Path, Prefix+"/"), "/", "-"), ".", format.Extension)
	c.Echo.Response().Status = cmp.Or(c.route.Status, http.StatusOK)
	c.send(format.MediaType, c.Download(name, func(w io.Writer) (err error) {
		writePage, next := pageWriter(w, &answer, format, c.site.Catalog), reflect.ValueOf(&answer).Elem().FieldByName("Next")
		for err == nil {
			err = c.Job(writePage)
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

// pageWriter begins a file, and gives the function that adds whatever page answer then points to.
func pageWriter[Answer any](w io.Writer, answer *Answer, format FileFormat, catalog games.Catalog) func() error {
	if format != csvFormat {
		return func() error {
			var text bytes.Buffer
			any(answer).(FileList).WritePage(&text)
			_, err := w.Write(text.Bytes())
			return err
		}
	}
	list := reflect.ValueOf(answer).Elem()
	items := list.FieldByName("Items")
	sheet := newSheetWriter(w, items.Type().Elem(), catalog)
	if kind := list.FieldByName("Kind"); kind.IsValid() {
		sheet.kind = kind.String()
	}
	return func() error { return sheet.writeRows(items) }
}
