package sheet

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// piece is a run of words. A wider gap ends it, unless the gap only pads a comma or a semicolon.
var piece = regexp.MustCompile(`[^ ]+(?:(?: |[,;] +| +[,;\t] *)[^ ]+)*`)

// span is the stretch of a line that a piece covers, in characters.
type span struct{ from, to int }

func (s span) overlap(other span) int { return min(s.to, other.to) - max(s.from, other.from) }

// aligned cuts lines whose cells stand two or more spaces apart.
type aligned struct {
	// headings are those of the last line of several pieces that all start with something other than a digit.
	headings []span
}

// cut puts each piece under the nearest heading. An empty cell leaves no trace in such a line, and padded
// numbers fall into several pieces, so counting pieces is not enough.
func (a *aligned) cut(line string) []string {
	var pieces []string
	var spans []span
	isHeader, end, column := true, 0, 0
	for _, at := range piece.FindAllStringIndex(line, MaxColumns) {
		text := line[at[0]:at[1]]
		from := column + at[0] - end
		end, column = at[1], from+utf8.RuneCountInString(text)
		pieces, spans = append(pieces, text), append(spans, span{from, column})
		isHeader = isHeader && !unicode.IsDigit(rune(text[0]))
	}
	if isHeader && len(pieces) > 1 {
		a.headings = spans
	}
	if isHeader || a.headings == nil {
		return pieces
	}
	cells := make([]string, len(a.headings))
	heading, inOrder := 0, len(pieces) == len(cells)
	for i, s := range spans {
		for heading+1 < len(cells) && s.overlap(a.headings[heading+1]) > s.overlap(a.headings[heading]) {
			heading++
		}
		cells[heading] = strings.TrimSpace(cells[heading] + " " + pieces[i])
		inOrder = inOrder && (s.overlap(a.headings[i]) > 0 || s.overlap(a.headings[heading]) <= 0)
	}
	if inOrder {
		return pieces
	}
	return cells
}
