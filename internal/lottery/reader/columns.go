package reader

import (
	"fmt"
	"strings"

	"github.com/baize/baize/internal/sheet"
)

const (
	columnsExample = "date=2; white=3-8; special=9"
	// none is for special=, where no column of its own holds the special balls.
	none = "none"
)

// parseColumns gives the columns that the user named, as written, under date, white and special.
func parseColumns(text string) (map[string][]string, error) {
	chosen := map[string][]string{}
	for part := range strings.SplitSeq(fmt.Sprintf("%.2000s", text), ";") {
		key, list, _ := strings.Cut(plainCell(part), "=")
		key = strings.TrimSuffix(strings.ToLower(strings.TrimSpace(key)), "s")
		switch {
		case key == "" && list == "":
			continue
		case key != "date" && key != "white" && key != "special":
			return nil, fmt.Errorf("%s does not start with date=, white= or special=: write the columns as %q", sheet.Quote(part), columnsExample)
		case chosen[key] != nil:
			return nil, fmt.Errorf("the columns have %s= twice: put commas between its columns", key)
		}
		for item := range strings.SplitSeq(list, ",") {
			if item = plainCell(item); item == "" {
				return nil, fmt.Errorf("%s lacks a column: write the columns as %q", sheet.Quote(part), columnsExample)
			}
			chosen[key] = append(chosen[key], item)
		}
	}
	return chosen, nil
}

// findColumns gives the columns, from 0, that some numbers, headings or ranges of either name in a table.
func findColumns(items []string, t *table) (columns []int, err error) {
	width := max(len(t.header), len(t.widest()))
	for _, item := range items {
		first, last := t.header.Find(item), t.header.Find(item)
		// Each dash is tried in turn, since a heading may have dashes of its own.
		for i := range item {
			if item[i] == '-' && min(first, last) < 0 {
				first, last = t.header.Find(item[:i]), t.header.Find(item[i+1:])
			}
		}
		if item != none && (first < 0 || last < first || first > width || last > width+1) {
			return nil, fmt.Errorf("there is no column %s: give a heading, a number from 1 to %d, or a range that runs forwards", sheet.Quote(item), width)
		}
		for column := max(first, 0); column <= last; column++ {
			columns = append(columns, column)
		}
	}
	return columns, nil
}
