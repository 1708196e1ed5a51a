package entrants

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html/charset"

	"github.com/baize/baize/games"
)

// FromFile reads a list as it was saved. A byte order mark tells its encoding; without one it is the one named, or UTF-8.
func FromFile(ctx context.Context, file []byte, encoding string, columns Columns) (List, error) {
	known, name := charset.Lookup(cmp.Or(encoding, "utf-8"))
	if known == nil {
		return List{}, games.Invalid("invalid_value", "%.30q is not an encoding. Some are utf-8, windows-1252, windows-1251 and shift_jis.", encoding)
	}
	from, _, _ := charset.DetermineEncoding(file, "text/plain; charset="+name)
	text, err := from.NewDecoder().Bytes(file)
	if err != nil {
		return List{}, err
	}
	return FromText(ctx, string(text), columns)
}

var (
	separatorLine = regexp.MustCompile(`(?i)^"?sep=([,;|:\t~^])"?[,;\t]*\n`)
	otherFormat   = regexp.MustCompile(`(?i)^(PK\x03\x04|%PDF|\{\\rtf|\s*<(!doctype|\?xml|html)|\s*\[\s*[{"])`)
	lineEnds      = strings.NewReplacer("\r\n", "\n", "\r", "\n")
)

// FromText reads one name a line, or a spreadsheet's rows.
func FromText(ctx context.Context, text string, columns Columns) (List, error) {
	list := List{place: "Line"}
	// Old programs end a text with padding or Ctrl-Z.
	text = strings.TrimRight(strings.TrimLeft(text, "\ufeff"), "\x00\x1a")
	if strings.Contains(text, "\r") {
		text = lineEnds.Replace(text)
	}
	if err := list.checkText(ctx, text); err != nil {
		return List{}, err
	}
	var separator rune
	if match := separatorLine.FindStringSubmatch(text); match != nil {
		// The line's end stays, so that lines keep their numbers.
		text, separator = text[len(match[0])-1:], rune(match[1][0])
	} else {
		separator = separatorOf(text)
	}
	sample := sampleOf(text, separator)
	l, err := layoutOf(sample, columns)
	if err != nil {
		return List{}, err
	}
	list.describe(l, columns, sample[0])
	if err := list.readRows(ctx, text, separator, l); err != nil {
		return List{}, err
	}
	return list, nil
}

// maxLines leaves room for the million empty rows with which a spreadsheet may end.
const maxLines = 1_100_000

func (l *List) checkText(ctx context.Context, text string) error {
	if otherFormat.MatchString(text[:min(len(text), 100)]) || strings.Contains(text, "\x00") {
		return games.Invalid("invalid_entrants", "This is not a text or CSV file. Save the list as \"CSV UTF-8\", or copy its cells and paste them.")
	}
	number := 0
	for line := range strings.Lines(text) {
		switch number++; {
		case number > maxLines:
			return l.fault(number, "a list has at most 100,000 entrants.")
		case len(line) > maxRowBytes:
			return l.fault(number, "it is longer than 16 KB. Put each entrant on a line of their own.")
		case strings.Contains(line, "\ufffd"):
			return games.Invalid("unknown_encoding", "Line %d: %.40q has a letter that cannot be read, so the file is in another encoding. Choose that, such as windows-1252, or save it as \"CSV UTF-8\".", number, strings.TrimSpace(line))
		case number%5000 == 0:
			if err := games.Yield(ctx); err != nil {
				return err
			}
		}
	}
	return nil
}

// describe says how a text is read, and what of it is not.
func (l *List) describe(layout layout, wish Columns, top row) {
	labels := "Each line is one name."
	if layout.label != nil {
		labels = "Names are from " + layout.names(layout.label) + "."
	}
	weights := "Everyone has the same chance."
	if layout.weight != none {
		weights = "Weights are from " + layout.name(layout.weight) + "."
	}
	l.reading = labels + " " + weights
	if line := layout.header.line; line != 0 {
		l.reading = fmt.Sprintf("Line %d holds headings. %s", line, l.reading)
		if top.line < line {
			l.warn("What stands above the headings is left out, from %.40q on line %d.", tidy(strings.Join(top.cells, " ")), top.line)
		}
	}
	for column := range min(layout.width(), 100) {
		l.headings = append(l.headings, fmt.Sprintf("%.40s", tidy(layout.header.cell(column))))
	}
	_, numbers := layout.contents()
	numbers = slices.DeleteFunc(numbers, func(column int) bool { return slices.Contains(layout.label, column) })
	switch {
	case wish.Weight != "" || wish.Label == "all":
	case layout.label == nil:
		if at := slices.IndexFunc(layout.rows, row.hasLaterDigit); at >= 0 {
			l.warn("The number on line %d is taken as part of the name. If it is a weight, write it in digits alone.", layout.rows[at].line)
		}
	case layout.weight == none && len(numbers) > 0:
		l.warn("The numbers in %s are not taken as weights. If they are, choose that column.", layout.names(numbers))
	case layout.weight != none && roleOf(layout.header.cell(layout.weight)) == unknown:
		l.warn("The numbers in %s are taken as weights. If they are something else, choose no weights.", layout.name(layout.weight))
	}
}

func (l *List) readRows(ctx context.Context, text string, separator rune, layout layout) error {
	var unweighted, headers []int
	var firstUnweighted string
	var last row
	width, joint := layout.width(), strings.NewReplacer("\t", " ", string(noSeparator), " ").Replace(string(separator))
	if len(layout.header.cells) > 1 && layout.weight != none {
		width = len(layout.header.cells)
	}
	take := func(r row) error {
		label := strings.TrimLeft(strings.Join(r.cells, joint), joint)
		if layout.label != nil {
			parts := make([]string, len(layout.label))
			for i, column := range layout.label {
				parts[i] = r.cell(column)
			}
			label = strings.Join(parts, " ")
		}
		switch {
		case strings.Contains(strings.TrimSpace(label), "\n"):
			return l.fault(r.line, "a name in quotes runs over several lines. Put it on one, or take the stray quote out.")
		case layout.label != nil && len(r.cells) > width:
			return l.badRow(r.line, "it has %d cells, and the list has %d columns. Put quotes around a name with %q in it.", len(r.cells), width, separator)
		case layout.weight != none && r.cell(layout.weight) == "":
			unweighted = append(unweighted, r.line)
			firstUnweighted = cmp.Or(firstUnweighted, tidy(label))
		}
		return l.add(ctx, r.line, label, r.cell(layout.weight))
	}
	// Each row waits for the next, since the last may be a total.
	for r := range rowsOf(text, separator) {
		switch {
		case r.line <= layout.header.line:
			continue
		case slices.Equal(r.cells, layout.header.cells):
			headers = append(headers, r.line)
			continue
		case last.line != 0:
			if err := take(last); err != nil {
				return err
			}
		}
		last = r
	}
	var err error
	switch sum, _ := weightOf(last.cell(layout.weight)); {
	case last.line == 0:
		return errEmpty
	case len(l.Entrants)+len(l.faults) == 0 || !isTotal(last, layout):
		err = take(last)
	case layout.weight == none || uint64(sum) == l.weight || l.faults != nil:
		l.warn("Line %d is left out, as the total.", last.line)
	case uint64(sum) == l.weight-uint64(len(unweighted)):
		err = ambiguous("No weight is given on %s. That counts as 1 here, and as 0 in the total on line %d. Give every row a weight.", linesOf(unweighted), last.line)
	default:
		err = ambiguous("Line %d looks like a total, but the weights above it add up to %d. Take it out, or mend the list.", last.line, l.weight)
	}
	if unweighted != nil {
		l.warn("No weight is given on %s, which counts as 1. If %.40q is a title or a note, take it out.", linesOf(unweighted), firstUnweighted)
	}
	if headers != nil {
		l.warn("The headings stand again on %s, and are left out.", linesOf(headers))
	}
	return cmp.Or(err, l.refusal())
}

func isTotal(r row, l layout) bool {
	named := slices.ContainsFunc(l.label, func(column int) bool { return r.cell(column) != "" })
	return l.label != nil && (!named && l.weight != none && len(slices.DeleteFunc(slices.Clone(r.cells), isBlank)) == 1 ||
		slices.ContainsFunc(r.cells[:min(len(r.cells), l.label[0]+1)], func(cell string) bool { return roleOf(cell) == total }))
}

func linesOf(lines []int) string {
	if len(lines) == 1 {
		return "line " + strconv.Itoa(lines[0])
	}
	return fmt.Sprintf("line %d and %d more", lines[0], len(lines)-1)
}
