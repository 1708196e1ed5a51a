package reader

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/samber/lo"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/lottery/results"
	"github.com/baize/baize/internal/sheet"
)

var (
	// A remark is a comment, or the fence around JSON that was copied from a page. No string can span lines, so none has one.
	remark = regexp.MustCompile("(?m)^[ \t]*(//|#|```).*")
	// A portal's description of the columns has sample values in it, which are not draws.
	columnsKey = regexp.MustCompile(`^(columns|cols|columnnames|fields|headers?)$`)
)

// record is what is left of a JSON value, as cells under their keys, once the draws within it have become rows.
type record struct {
	line        int
	keys, cells sheet.Cells
}

// document streams JSON of any shape into one sheet. A row is the innermost list or object that has a date and balls.
type document struct {
	*reading
	sheet.Sheet
	text    string
	decoder *jsontext.Decoder
	columns []string
	// The text up to offset has been counted into line. values counts those in the outermost value that is being read.
	offset, line, values int
}

func (r *reading) fromJSON(text string) (sheet.Book, error) {
	text = remark.ReplaceAllString(text, "")
	// A key that a draw has twice fills its cell twice, which makes the row unread.
	d := &document{reading: r, text: text, line: 1, decoder: jsontext.NewDecoder(strings.NewReader(text), jsontext.AllowDuplicateNames(true))}
	for strings.TrimLeft(text[d.decoder.InputOffset():], " \t\n") != "" {
		d.values = 0
		left, err := d.value("", false)
		if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
			err = fmt.Errorf("line %d: the JSON is broken or cut short (%s)", d.line, sheet.Quote(fmt.Sprint(syntax.Err)))
		}
		if err = cmp.Or(err, d.addIfMeant(left, true)); err != nil {
			return sheet.Book{}, err
		}
	}
	var header sheet.Sheet
	err := header.Add(r.ctx, 0, d.columns)
	d.Rows = append(header.Rows, d.Rows...)
	return sheet.Book{Sheets: []sheet.Sheet{d.Sheet}}, err
}

// value reads the next value, which stands under a key or in a list that does. Within an aside, nothing is a draw.
func (d *document) value(key string, isAside bool) (record, error) {
	const maxNesting, maxValues = 12, 500_000
	start := len(d.text) - len(strings.TrimLeft(d.text[d.decoder.InputOffset():], " \t\n,:"))
	d.line, d.offset, d.values = d.line+strings.Count(d.text[d.offset:start], "\n"), start, d.values+1
	token, err := d.decoder.ReadToken()
	whole, kind, date := record{line: d.line}, token.Kind(), ""
	if isDate(key) {
		key, date = "numbers", key
	}
	switch {
	case err != nil:
		return whole, err
	case d.values > maxValues:
		return whole, sheet.TooLarge("500,000 values in a JSON list or object; write one draw to a line")
	case d.decoder.StackDepth() > maxNesting+1:
		return whole, fmt.Errorf("the JSON is nested more than %d deep, which no list of draws is", maxNesting)
	case kind == '{' || kind == '[':
		whole, err = d.container(key, kind == '[', isAside)
	default:
		whole.keys, whole.cells = sheet.Cells{key}, sheet.Cells{lo.Ternary(kind == 'n', "", sheet.Tidy(token.String()))}
	}
	if date != "" && len(whole.cells) > 0 && err == nil {
		return record{}, d.add(record{whole.line, append(whole.keys, "date"), append(whole.cells, date)})
	}
	return whole, cmp.Or(err, games.Yield(d.ctx))
}

func (d *document) container(key string, isList, isAside bool) (whole record, err error) {
	whole.line = d.line
	rowsBefore, isColumns := len(d.Rows), isList && columnsKey.MatchString(sheet.Key(key))
	var parts []record
	for next := d.decoder.PeekKind(); next != '}' && next != ']' && err == nil; next = d.decoder.PeekKind() {
		var part record
		name := jsontext.String(key)
		if !isList {
			name, _ = d.decoder.ReadToken() // the value meets the same fault
		}
		part, err = d.value(name.String(), isAside || isColumns)
		if text := part.cells.String(); err == nil && isList && !isAside && len(part.cells) == 1 && datePattern.MatchString(text) && isDrawLike(part.cells) {
			part, err = record{}, d.Add(d.ctx, part.line, part.cells) // a draw as one line of text
		}
		// Once a list has given a draw, whatever is left of its other elements is meant as one.
		if isList && len(d.Rows) > rowsBefore || len(whole.cells) > 4*sheet.MaxColumns {
			for _, left := range append(parts, part) {
				err = cmp.Or(err, d.addIfMeant(left, isList))
			}
			parts = nil
		} else if len(part.cells) > 0 {
			parts, whole.keys, whole.cells = append(parts, part), append(whole.keys, part.keys...), append(whole.cells, part.cells...)
		}
	}
	if err == nil {
		_, err = d.decoder.ReadToken()
	}
	switch isRow := !isAside && len(whole.cells) <= 4*sheet.MaxColumns && whole.isDated() && isDrawLike(whole.cells); {
	case err != nil || key != "" && isOther(key):
	case isColumns && len(d.Rows) == rowsBefore:
		d.columns = lo.Map(parts, func(part record, _ int) string {
			return part.cells[max(part.keys.Find("name"), part.keys.Find("label"), 0)]
		})
	case isRow && isList && len(d.Rows) == rowsBefore && slices.ContainsFunc(parts, func(part record) bool { return len(part.cells) == 1 }):
		err = d.Add(d.ctx, whole.line, lo.Map(parts, func(part record, _ int) string { return part.cells.String() }))
	case isRow && (len(d.Rows) == rowsBefore || countBalls(whole.cells) > 3 && !isList):
		err = d.add(whole)
	case len(d.Rows) == rowsBefore:
		return whole, nil
	default:
		for _, left := range parts {
			err = cmp.Or(err, d.addIfMeant(left, false))
		}
	}
	return record{}, err
}

func (r record) isDated() bool {
	return lo.SomeBy(lo.Range(len(r.cells)), func(i int) bool { return isWrittenDate(r.cells[i]) || len(r.cells[i]) >= 4 && isDateHeading(r.keys[i]) })
}

// addIfMeant makes a row, which will be unread, of what has a draw's balls or, in a list, its date. The rest may name the lottery.
func (d *document) addIfMeant(left record, isListed bool) error {
	if len(left.cells.String()) > len("1 2 3") && (isDrawLike(left.cells) || left.isDated() && (isListed || slices.Contains(left.cells, ""))) {
		return d.add(left)
	}
	if len(d.mentions) < sampleRows {
		d.mentions = slices.Concat(d.mentions, left.cells, left.keys)
	}
	return nil
}

// add puts a record's cells under the columns of their keys.
func (d *document) add(r record) error {
	cells := make([]string, sheet.MaxColumns)
	for i, key := range r.keys {
		column := slices.Index(d.columns, key)
		if column < 0 && leaning(key, results.Lottery{}) != 0 { // records may call their balls by different keys
			column = slices.IndexFunc(d.columns, func(other string) bool {
				return leaning(other, results.Lottery{}) == leaning(key, results.Lottery{}) && !slices.Contains(r.keys, other)
			})
		}
		if column < 0 {
			column, d.columns = len(d.columns), append(d.columns, key)
		}
		if len(d.columns) > sheet.MaxColumns {
			return fmt.Errorf("line %d: the records have more than %d different keys", r.line, sheet.MaxColumns)
		}
		cells[column] += " " + r.cells[i]
	}
	return d.Add(d.ctx, r.line, cells[:len(d.columns)])
}
