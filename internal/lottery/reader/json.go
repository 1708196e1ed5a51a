package reader

import (
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// remark starts a comment, or the fence around JSON that was copied from a page.
const remark = "(//|#|```)"

var (
	jsonStart   = regexp.MustCompile(`^\s*(` + remark + `.*\n\s*)*(\{\s*["}]|\[\s*([\[{"\]]|$))`)
	remarkStart = regexp.MustCompile("^" + remark)
	// A portal's description of a data set has sample values in it, which are not draws.
	descriptionKey = regexp.MustCompile(`^(meta|metadata|schema|columns|cols|columnnames|fields|headers?)$`)
)

func isJSON(text []byte) bool { return jsonStart.Match(text[:min(len(text), 4096)]) }

// document turns JSON of any shape into the rows of one table.
type document struct {
	text  []byte
	table *table
	// columns are the keys of all records so far, so that a key has one column wherever it stands.
	columns []string
	words   vocabulary
	roles   map[string]role
	rows    int
	// values counts those within the outermost value that is being decoded.
	values int
	// The text up to offset has been counted into line.
	offset, line int
}

func readJSON(text []byte, t *table) error {
	if err := blankRemarks(text, t); err != nil {
		return err
	}
	d := &document{text: text, table: t, words: t.words, roles: map[string]role{}, line: 1}
	return d.decodeJSON()
}

// blankRemarks overwrites the lines that are not JSON. No string can span lines, so none is touched.
func blankRemarks(text []byte, t *table) error {
	number := 0
	for line := range bytes.Lines(text) {
		number++
		if line = bytes.TrimSpace(line); len(line) > 0 && remarkStart.Match(line[:min(len(line), 3)]) {
			if err := t.passOver(number, string(line[:min(len(line), maxCellBytes)])); err != nil {
				return err
			}
			copy(line, bytes.Repeat([]byte(" "), len(line)))
		}
	}
	return nil
}

func (d *document) visit(v *value) error {
	switch v.kind {
	case '{':
		return d.visitObject(v)
	case '[':
		if cells, ok := v.cells(); ok {
			return d.add(v, row{cells: cells})
		}
		for _, element := range v.children {
			if err := d.visit(element); err != nil {
				return err
			}
		}
		return nil
	}
	if text, flat := v.cell(); flat {
		return d.add(v, row{cells: []string{text}})
	}
	return d.passOver(v)
}

func (d *document) visitObject(v *value) error {
	record, dated, numbered := d.recordOf(v)
	if numbered {
		if err := d.addRecord(v, record); err != nil {
			return err
		}
		return d.visitDrawsWithin(v)
	}
	// Names come before rows, wherever they stand.
	describes := func(m *value) bool { return descriptionKey.MatchString(squeeze(m.key)) }
	for _, member := range v.children {
		if describes(member) && member.isContainer() {
			if err := d.describe(member); err != nil {
				return err
			}
		}
	}
	before := d.rows
	for _, member := range v.children {
		err := d.table.ctx.Err()
		switch text, flat := member.cell(); {
		case flat && isDate(member.key):
			err = d.addRecord(member, []field{{"date", member.key}, {"numbers", text}})
		case flat && datePattern.MatchString(text[:min(len(text), maxCellBytes)]) && looksLikeDraw(text):
			err = d.visit(member)
		case flat:
			d.table.clues.mention(text)
		case !describes(member) || member.key == "fields" && member.kind == '{':
			d.table.clues.mention(member.key)
			err = d.visit(member)
		}
		if err != nil {
			return err
		}
	}
	if d.rows > before {
		return nil
	}
	// Under a key, a date alone may be that of the file.
	listed := v.key == "" || isNumber(v.key) || isDate(v.key)
	switch text := v.allText(); {
	case dated && listed:
		// It is a draw without its balls, which the table refuses.
		return d.addRecord(v, record)
	case looksLikeDraw(text), listed && v.offset > 0 && datePattern.MatchString(text) && longestRun(datePattern.ReplaceAllString(text, "x")) > 0:
		return d.add(v, row{cells: []string{text}, kind: oddRecordRow})
	case v.key != "":
		return nil
	}
	return d.passOver(v)
}

// visitDrawsWithin finds the draws that a record lists besides its own, such as the earlier ones.
func (d *document) visitDrawsWithin(v *value) error {
	for _, member := range v.children {
		for _, element := range member.children {
			if member.kind != '[' || element.kind != '{' {
				continue
			}
			if _, dated, numbered := d.recordOf(element); dated && numbered {
				if err := d.visitObject(element); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (d *document) passOver(v *value) error {
	text, _, _ := bytes.Cut(d.text[v.offset:min(len(d.text), v.offset+maxCellBytes)], []byte("\n"))
	return d.table.passOver(d.lineAt(v.offset), string(text))
}

// field is a member of a record, as a cell.
type field struct{ name, text string }

// recordOf reads an object as one draw, and says whether it has a draw's date and its balls.
func (d *document) recordOf(v *value) (record []field, dated, numbered bool) {
	var texts []string
	var nested, listed []field
	members := len(v.children)
	if members > maxColumns {
		return nil, false, false
	}
	for _, member := range v.children {
		switch text, flat := member.cell(); {
		case flat:
			record, texts = append(record, field{member.key, text}), append(texts, text)
		case len(member.children) > maxColumns || d.roleOf(member.key) == roleExtra:
		case member.kind == '{':
			nested = append(nested, member.fields()...)
		default:
			listed = append(listed, d.undatedFields(member)...)
		}
	}
	isWhite := func(f field) bool { return d.roleOf(f.name) == roleWhite && strings.ContainsFunc(f.text, isDigit) }
	if !slices.ContainsFunc(record, isWhite) && !slices.ContainsFunc(nested, isWhite) {
		nested = append(nested, listed...)
	}
	dated = slices.ContainsFunc(record, d.isDateField)
	if !dated && isDate(v.key) {
		record, dated = append(record, field{"date", v.key}), true
	}
	// A count, such as "results": 40, stands beside the list that it counts.
	holdsList := len(texts) < members && !dated
	numbered = !holdsList && slices.ContainsFunc(record, isWhite) || dated && slices.ContainsFunc(nested, isWhite) ||
		len(texts) == members && !slices.ContainsFunc(record[:members], func(f field) bool { return isDate(f.name) }) && looksLikeDraw(strings.Join(texts, " "))
	for _, f := range nested {
		if role := d.roleOf(f.name); role == roleWhite || role == roleSpecial {
			record = append(record, field{"." + f.name, f.text})
		}
	}
	return record, dated, numbered
}

func (d *document) isDateField(f field) bool {
	switch d.roleOf(f.name) {
	case roleDate, roleYear:
		return f.name != "data" || isDate(f.text)
	case roleTime:
		_, isInstant := unixTime(f.text)
		return ownDate.MatchString(squeeze(f.name)) && (isInstant || isDate(f.text))
	}
	return false
}

// undatedFields gives the fields of a list's objects, unless they are draws with dates of their own.
func (d *document) undatedFields(list *value) (all []field) {
	for _, element := range list.children {
		fields := element.fields()
		if slices.ContainsFunc(fields, func(f field) bool { return d.isDateField(f) || !isNumber(f.text) && isDate(f.text) }) {
			return nil
		}
		all = append(all, fields...)
	}
	return all
}

// describe takes the column names, and any mention of the lottery, from a description of the rows.
func (d *document) describe(v *value) error {
	var names []string
	for _, child := range v.children {
		switch text, flat := child.cell(); {
		case len(names) > maxColumns:
			return nil
		case v.kind == '[':
			names = append(names, child.columnName())
		case child.isContainer() && (child.key == "view" || descriptionKey.MatchString(squeeze(child.key))):
			if err := d.describe(child); err != nil {
				return err
			}
		case flat:
			d.table.clues.mention(text)
		}
	}
	return d.table.add(row{line: d.lineAt(v.offset), cells: names, kind: namesRow})
}

func (d *document) addRecord(v *value, record []field) error {
	known := len(d.columns)
	texts := make([][]string, known)
	for _, f := range record {
		if column := slices.Index(d.columns, f.name); column >= 0 {
			texts[column] = append(texts[column], f.text)
		} else if d.columns, texts = append(d.columns, f.name), append(texts, []string{f.text}); len(texts) > maxColumns {
			return d.fault(v.offset, fmt.Errorf("the records have more than %d different keys", maxColumns))
		}
	}
	cells := make([]string, len(texts))
	for i := range texts {
		cells[i] = strings.Join(texts[i], " ")
	}
	if len(d.columns) > known {
		if err := d.add(v, row{cells: slices.Clone(d.columns), kind: namesRow}); err != nil {
			return err
		}
	}
	return d.add(v, row{cells: cells, kind: drawRow})
}

func (d *document) add(v *value, r row) error {
	d.rows++
	r.line = d.lineAt(v.offset)
	return d.table.add(r)
}

// roleOf remembers its answers, since every record repeats the keys.
func (d *document) roleOf(key string) role {
	r, known := d.roles[key]
	if !known {
		r = cmp.Or(d.words.chosen.roleOf(key), d.words.roleOf(key))
		if len(d.roles) < maxColumns {
			d.roles[key] = r
		}
	}
	return r
}

func (d *document) lineAt(offset int) int {
	d.line += cmp.Compare(offset, d.offset) * bytes.Count(d.text[min(offset, d.offset):max(offset, d.offset)], []byte("\n"))
	d.offset = offset
	return d.line
}

func (d *document) fault(offset int, cause error) error {
	return &rowError{place{line: d.lineAt(offset)}, cause}
}
