package entrants

import (
	"bufio"
	"encoding/csv"
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// maxRowBytes keeps a file that is one endless row from becoming millions of cells.
const maxRowBytes = 16 << 10

// noSeparator is for a text of one column. No text that is read has a zero byte, and encoding/csv takes none as its comma.
const noSeparator = '\x1f'

// codeFence is the line that a chat puts above and below a list.
var codeFence = regexp.MustCompile("^```\\w*\\s*$")

// row is a line that has something in it, or several where a quoted cell runs on.
type row struct {
	line  int
	cells []string
}

func isBlank(cell string) bool { return strings.TrimSpace(cell) == "" }

func (r row) cell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return strings.TrimSpace(r.cells[column])
}

// hasLaterDigit finds what may be meant as a weight, as in "Oak, 2 tickets".
func (r row) hasLaterDigit() bool {
	return strings.ContainsFunc(strings.Join(r.cells[1:], ""), unicode.IsDigit)
}

// rowsOf cuts a text whose lines end in LF. Quotes that do not make CSV are part of a name, as in Robert "Bob" Smith.
func rowsOf(text string, separator rune) iter.Seq[row] {
	return func(yield func(row) bool) {
		buffer := bufio.NewReader(nil)
		for line, rest := 1, text; rest != ""; {
			first, _, _ := strings.Cut(rest, "\n")
			size := min(len(first)+1, len(rest))
			var cells []string
			if strings.Contains(first, `"`) {
				buffer.Reset(strings.NewReader(rest[:min(len(rest), maxRowBytes)]))
				quoted := csv.NewReader(buffer)
				// Trimming would take the tab of an empty cell for a space.
				quoted.Comma, quoted.TrimLeadingSpace = separator, separator != '\t'
				if read, err := quoted.Read(); err == nil {
					cells, size = read, int(quoted.InputOffset())
				}
			}
			if cells == nil && strings.Trim(first, string(separator)) != "" {
				cells = strings.Split(first, string(separator))
			}
			for len(cells) > 0 && isBlank(cells[len(cells)-1]) {
				cells = cells[:len(cells)-1]
			}
			if len(cells) > 0 && !codeFence.MatchString(first) && !yield(row{line, cells}) {
				return
			}
			line, rest = line+strings.Count(rest[:size], "\n"), rest[size:]
		}
	}
}

// sampleRows is how many rows decide the layout.
const sampleRows = 500

func sampleOf(text string, separator rune) (sample []row) {
	for r := range rowsOf(text, separator) {
		if sample = append(sample, r); len(sample) == sampleRows {
			break
		}
	}
	return sample
}

// separatorOf finds the separator that lays bare a header of several columns, or else cuts the most lines.
// The comma comes last among equals, since it also stands in names.
func separatorOf(text string) rune {
	best, most := rune(noSeparator), 0
	for _, candidate := range "\t;|," {
		sample, cut := sampleOf(text, candidate), 0
		for _, r := range sample {
			if len(r.cells) > 1 {
				cut += 2
			}
		}
		if at := slices.IndexFunc(sample[:min(len(sample), titleRows+1)], isHeader); at >= 0 && len(sample[at].cells) > 1 {
			cut += 2 * sampleRows
		}
		if first, _, _ := strings.Cut(text, "\n"); strings.HasSuffix(strings.TrimRight(first, " "), string(candidate)) {
			cut++ // one column, with the empty ones of a spreadsheet beside it
		}
		if cut > most {
			best, most = candidate, cut
		}
	}
	return best
}
