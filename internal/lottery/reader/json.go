package reader

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/lottery/results"
	"github.com/baize/baize/internal/sheet"
)

const (
	maxNesting = 12
	// maxValues bounds the memory of an outermost list or object, which is decoded whole.
	maxValues = 500_000
)

var (
	// A remark is a comment, or the fence around JSON that was copied from a page. No string can span lines, so none has one.
	remark = regexp.MustCompile("(?m)^[ \t]*(//|#|```).*")
	// A portal's description of a data set has sample values in it, which are not draws.
	descriptionKey = regexp.MustCompile(`^(meta|metadata|view|schema|columns|cols|columnnames|fields|headers?)$`)
)

// value is decoded JSON of any shape. It has a key if it is a member of an object. A list of scalars has their text.
type value struct {
	key, text string
	kind      jsontext.Kind
	line      int
	children  []*value
	// flat is set for what fits in a cell. holdsDates is set where an object with a date lies within.
	flat, holdsDates bool
}

// document turns JSON of any shape into one sheet, with a row for each record and a column for each key.
type document struct {
	*reading
	sheet.Sheet
	text    string
	decoder *jsontext.Decoder
	columns []string
	// values counts those within the outermost value that is being decoded. The text up to offset has been counted into line.
	values, offset, line int
}

func (r *reading) fromJSON(text string) (sheet.Book, error) {
	text = remark.ReplaceAllString(text, "")
	// A key that a draw has twice fills its cell twice, which makes the row unread.
	d := &document{reading: r, text: text, line: 1, decoder: jsontext.NewDecoder(strings.NewReader(text), jsontext.AllowDuplicateNames(true))}
	for strings.TrimLeft(text[d.decoder.InputOffset():], " \t\n") != "" {
		d.values = 0
		v, err := d.decode("")
		if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
			err = fmt.Errorf("line %d: the JSON is broken or cut short (%s)", d.line, sheet.Quote(fmt.Sprint(syntax.Err)))
		}
		if err == nil {
			err = d.visit(v)
		}
		if err != nil {
			return sheet.Book{}, err
		}
	}
	var header sheet.Sheet
	err := header.Add(r.ctx, 0, d.columns)
	d.Rows = append(header.Rows, d.Rows...)
	return sheet.Book{Sheets: []sheet.Sheet{d.Sheet}}, err
}

func (d *document) decode(key string) (*value, error) {
	start := len(d.text) - len(strings.TrimLeft(d.text[d.decoder.InputOffset():], " \t\n,:"))
	d.line, d.offset, d.values = d.line+strings.Count(d.text[d.offset:start], "\n"), start, d.values+1
	token, err := d.decoder.ReadToken()
	v := &value{key: key, kind: token.Kind(), line: d.line, flat: token.Kind() != '{'}
	switch {
	case err != nil || v.kind == 'n':
		return v, err
	case d.values > maxValues:
		return v, sheet.TooLarge("500,000 values in a JSON list or object; write one draw to a line")
	case v.kind != '{' && v.kind != '[':
		v.text = sheet.Tidy(token.String())
		return v, nil
	case d.decoder.StackDepth() > maxNesting+1:
		return v, fmt.Errorf("the JSON is nested more than %d deep, which no list of draws is", maxNesting)
	}
	for next := d.decoder.PeekKind(); next != '}' && next != ']'; next = d.decoder.PeekKind() {
		name := jsontext.String("")
		if v.kind == '{' {
			if name, err = d.decoder.ReadToken(); err != nil {
				return v, err
			}
		}
		child, err := d.decode(name.String())
		if err = cmp.Or(err, games.Yield(d.ctx)); err != nil {
			return v, err
		}
		v.children, v.holdsDates = append(v.children, child), v.holdsDates || child.holdsDates || child.isDated()
		v.flat = v.flat && child.kind != '{' && child.kind != '[' && len(v.children) <= sheet.MaxColumns
	}
	if v.flat {
		v.text = v.cells().String()
	}
	_, err = d.decoder.ReadToken()
	return v, err
}

func (v *value) cells() (cells sheet.Cells) {
	for _, child := range v.children {
		cells = append(cells, child.text)
	}
	return cells
}

// isDated holds for an object that has a date in it, or stands under one.
func (v *value) isDated() bool {
	return v.kind == '{' && (isDate(v.key) || slices.ContainsFunc(v.children, func(member *value) bool {
		key := squeeze(member.key)
		return isWrittenDate(member.text) || dateHeading.MatchString(key) && isDate(member.text) || key == "year" && member.flat
	}))
}

// fields gives the cells at any depth within a record, apart from those of prizes and of other records.
func (v *value) fields() (fields []*value) {
	for _, child := range v.children {
		switch {
		case child.flat:
			fields = append(fields, &value{key: cmp.Or(child.key, v.key), text: child.text})
		case !isOther(child.key) && !child.holdsDates && (child.key != "" || !child.isDated()):
			fields = append(fields, child.fields()...)
		}
	}
	return fields
}

func (d *document) visit(v *value) error {
	if v.kind == '[' && len(v.children) <= sheet.MaxColumns && count(v.children, func(c *value) bool { return c.kind != '[' && c.kind != '{' })*3 >= len(v.children) {
		v.flat = true // it is a row
	}
	switch {
	case v.flat && isDate(v.key):
		return d.addRecord(v, []*value{{key: "date", text: v.key}, {key: "numbers", text: v.text}})
	case descriptionKey.MatchString(squeeze(v.key)) && !(v.key == "fields" && v.kind == '{'):
		d.describe(v)
		return nil
	case v.flat && v.kind == '[' && v.key == "":
		return d.Add(d.ctx, v.line, v.cells())
	case v.flat && (v.key == "" || datePattern.MatchString(v.text) && isDrawLike(sheet.Cells{v.text})):
		return d.Add(d.ctx, v.line, []string{v.text})
	case v.flat:
		d.mention(v.text)
		return nil
	}
	record := &value{children: v.fields()}
	if isDate(v.key) {
		record.children = slices.Insert(record.children, 0, &value{key: "date", text: v.key})
	}
	// Under a key, a date without balls may be that of the file. In a list, it is a draw that lacks them.
	isListed := v.key == "" && d.values > len(record.children)+1 || isNumber(v.key) || isDate(v.key)
	hasBalls := v.kind == '{' && len(record.children) <= sheet.MaxColumns && isDrawLike(record.cells())
	isKeyedByDate := slices.ContainsFunc(v.children, func(member *value) bool { return isDate(member.key) })
	isRecord := !isKeyedByDate && (v.isDated() && (hasBalls || isListed && !v.holdsDates) || hasBalls && isListed && !v.holdsDates && !slices.ContainsFunc(v.children, isRows))
	if isRecord {
		if err := d.addRecord(v, record.children); err != nil {
			return err
		}
	}
	d.mention(v.key)
	for _, child := range v.children {
		if !isRecord || child.holdsDates && !isOther(child.key) {
			if err := d.visit(child); err != nil {
				return err
			}
		}
	}
	return nil
}

// isRows holds for a list of lists.
func isRows(v *value) bool { return v.kind == '[' && len(v.children) > 0 && v.children[0].kind == '[' }

func (d *document) mention(text string) {
	if text != "" && len(d.mentions) < sampleRows {
		d.mentions = append(d.mentions, text)
	}
}

// describe takes the names of the columns, and any mention of the lottery, from a description of the rows.
func (d *document) describe(v *value) {
	if v.kind == '[' {
		d.columns = nil
	}
	for _, child := range v.children {
		named := slices.IndexFunc(child.children, func(m *value) bool {
			return slices.Contains([]string{"name", "fieldname", "label", "title"}, fold(m.key))
		})
		switch {
		case v.kind == '[' && named >= 0:
			d.columns = append(d.columns, child.children[named].text)
		case v.kind == '[':
			d.columns = append(d.columns, cmp.Or(child.text, child.cells().At(0)))
		case descriptionKey.MatchString(squeeze(child.key)):
			d.describe(child)
		default:
			d.mention(child.text)
		}
	}
}

func (d *document) addRecord(v *value, fields []*value) error {
	cells := make([]string, len(d.columns))
	for _, field := range fields {
		column := slices.Index(d.columns, field.key)
		if column < 0 {
			// Records may call their balls by different keys.
			column = slices.IndexFunc(d.columns, func(key string) bool {
				isAlike := leaning(key, results.Lottery{}) == leaning(field.key, results.Lottery{}) && leaning(key, results.Lottery{}) != 0
				return isAlike && !slices.ContainsFunc(fields, func(f *value) bool { return f.key == key })
			})
		}
		if column < 0 {
			column, d.columns, cells = len(cells), append(d.columns, field.key), append(cells, "")
		}
		if len(cells) > sheet.MaxColumns {
			return fmt.Errorf("line %d: the records have more than %d different keys", v.line, sheet.MaxColumns)
		}
		cells[column] = sheet.Tidy(cells[column] + " " + field.text)
	}
	return d.Add(d.ctx, v.line, cells)
}
