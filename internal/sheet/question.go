package sheet

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/samber/lo"
)

// Excerpt shows a person how their file is read, or would be if they agreed to the proposal.
type Excerpt struct {
	Cause    string     `json:"cause,omitzero" doc:"What is in doubt, or cannot be read."`
	Sheets   []string   `json:"sheets,omitzero" doc:"Those of a workbook."`
	Sheet    string     `json:"sheet,omitzero" doc:"The one that the rows are from."`
	Games    []string   `json:"games,omitzero" doc:"Those of a file of results that has several."`
	Headings []string   `json:"headings" doc:"One for each column; empty for a column without."`
	Roles    []string   `json:"roles" doc:"What each column is taken for: date, white or special; label, weight, tickets or id; or empty for nothing."`
	Rows     []ShownRow `json:"rows" doc:"The first rows, and the first of those that are in doubt."`
	Proposal Proposal   `json:"proposal" doc:"Sent back with the same file, these settle it."`
}

// ShownRow is a row of an excerpt.
type ShownRow struct {
	Line    int      `json:"line"`
	Cells   []string `json:"cells"`
	LeftOut bool     `json:"left_out,omitzero"`
	Doubt   string   `json:"doubt,omitzero" doc:"Why this row is asked about."`
}

// Proposal has the query parameters of an import, or the columns of a list.
type Proposal struct {
	Sheet   string `json:"sheet,omitzero"`
	Skip    string `json:"skip,omitzero"`
	Keep    string `json:"keep,omitzero"`
	Lottery string `json:"lottery,omitzero"`
	Dates   string `json:"dates,omitzero"`
	Columns string `json:"columns,omitzero"`
	Game    string `json:"game,omitzero"`
	Label   string `json:"label,omitzero"`
	Weight  string `json:"weight,omitzero"`
	Tickets string `json:"tickets,omitzero"`
	Repeats string `json:"repeats,omitzero"`
	ID      string `json:"id,omitzero"`
}

// Show adds a row if it is among the first, or among the first in doubt.
func (e *Excerpt) Show(line int, cells Cells, leftOut bool, doubt string) {
	const firstRows, mostRows, mostColumns = 12, 60, 100
	if len(e.Rows) >= mostRows || len(e.Rows) >= firstRows && doubt == "" {
		return
	}
	shortened := lo.Map(lo.Slice(cells, 0, mostColumns), func(cell string, _ int) string { return fmt.Sprintf("%.80s", cell) })
	e.Rows = append(e.Rows, ShownRow{line, shortened, leftOut, doubt})
}

// Describe gives the columns of the rows shown their headings, and those listed under a role that role.
func (e *Excerpt) Describe(header Cells, roles map[string][]int) {
	for _, row := range e.Rows {
		for column := len(e.Headings); column < len(row.Cells); column++ {
			role, _ := lo.FindKeyBy(roles, func(_ string, columns []int) bool { return slices.Contains(columns, column) })
			e.Headings, e.Roles = append(e.Headings, fmt.Sprintf("%.40s", header.At(column))), append(e.Roles, role)
		}
	}
}

// QuestionError is a refusal that comes with the excerpt in which a person can settle it.
type QuestionError struct {
	Refusal error
	Excerpt Excerpt
}

func (q *QuestionError) Error() string { return q.Refusal.Error() }
func (q *QuestionError) Unwrap() error { return q.Refusal }

// Choose gives the sheet with a name, or every sheet for no name.
func (b Book) Choose(name string) ([]Sheet, error) {
	chosen := lo.Filter(b.Sheets, func(s Sheet, _ int) bool { return name == "" || strings.EqualFold(s.Name, Tidy(name)) })
	if name != "" && len(chosen) == 0 {
		return nil, fmt.Errorf("the file has no visible sheet %s with anything in it", Quote(name))
	}
	return chosen, nil
}

// Lines is a set of lines or columns, as runs that are in order and apart.
type Lines [][2]int

// ParseLines reads a text such as "1,4-6", or "all".
func ParseLines(text string) (Lines, error) {
	var given, lines Lines
	for part := range strings.FieldsFuncSeq(strings.Replace(text, "all", "1-99999999", 1), func(c rune) bool { return c == ',' || c == ' ' }) {
		ends := strings.SplitN(part, "-", 2)
		first, _ := strconv.ParseInt(ends[0], 10, 32) // a mistake gives 0
		last, _ := strconv.ParseInt(ends[len(ends)-1], 10, 32)
		if first < 1 || last < first || len(given) == maxRows {
			return nil, fmt.Errorf("%s does not name lines: write them as 1,4-6", Quote(part))
		}
		given = append(given, [2]int{int(first), int(last)})
	}
	slices.SortFunc(given, func(a, b [2]int) int { return a[0] - b[0] })
	for _, run := range given {
		lines.Add(run[0], run[1])
	}
	return lines, nil
}

// Add takes in a run that starts no earlier than the last one does.
func (l *Lines) Add(first, last int) {
	if n := len(*l); n > 0 && first <= (*l)[n-1][1]+1 {
		(*l)[n-1][1] = max((*l)[n-1][1], last)
		return
	}
	*l = append(*l, [2]int{first, last})
}

// Has reports whether a line is in the set.
func (l Lines) Has(line int) bool {
	i, _ := slices.BinarySearchFunc(l, line, func(run [2]int, line int) int { return run[1] - line })
	return i < len(l) && l[i][0] <= line
}

func (l Lines) String() string {
	return strings.Join(lo.Map(l, func(run [2]int, _ int) string {
		return strings.TrimSuffix(fmt.Sprintf("%d-%d", run[0], run[1]), fmt.Sprint("-", run[0]))
	}), ",")
}

// Numbered writes columns, which count from 0, as a person numbers them.
func Numbered(columns []int, between string) string {
	return strings.Join(lo.Map(columns, func(column, _ int) string { return strconv.Itoa(column + 1) }), between)
}

// Name gives some columns as a message calls them: by their headings, if this is a header, or else by their numbers.
func (c Cells) Name(columns ...int) string {
	if lo.SomeBy(columns, func(column int) bool { return c.At(column) == "" }) {
		return "column " + Numbered(columns, ", ")
	}
	return strings.Join(lo.Map(columns, func(column, _ int) string { return Quote(c[column]) }), ", ")
}

// Find gives the column that a number from 1 or a heading names, or -1.
func (c Cells) Find(name string) int {
	if number, err := strconv.Atoi(strings.TrimSpace(name)); err == nil && number <= MaxColumns {
		return max(number, 0) - 1
	}
	return slices.IndexFunc(c, func(heading string) bool { return heading != "" && strings.EqualFold(heading, Tidy(name)) })
}
