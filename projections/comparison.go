package projections

import (
	"fmt"
	"strings"
)

// DifferencesListed is the most that a Comparison describes. The rest are counted.
const DifferencesListed = 20

// Comparison is how the views in use stand to views built afresh from the log.
type Comparison struct {
	// Events is the size of the log at which they were compared. Tables and Rows count what it gives.
	Events       int64
	Tables, Rows int64
	// Differences has the first few, and is empty if the views equal a rebuild.
	Differences []Difference
	// Total counts them all, and Counts does so by table.
	Total  int64
	Counts map[string]int64
}

// add calls describe only for a difference that is listed.
func (c *Comparison) add(table string, describe func() Difference) {
	c.Total++
	c.Counts[table]++
	if len(c.Differences) < DifferencesListed {
		difference := describe()
		difference.Table = table
		c.Differences = append(c.Differences, difference)
	}
}

// Difference is a value that differs, a row that only one side has, or damage.
type Difference struct {
	// Table is "schema" for the definition of a table, index, trigger or view.
	Table string
	// Row names the row by its key. Column is empty where a whole row is missing or extra.
	Row, Column string
	// Views and Log are the values on each side. One is empty if that side lacks the row.
	Views, Log string
	// Damage is what SQLite says of a table that it cannot read, or that its indexes contradict.
	Damage string
}

func (d Difference) String() string {
	switch {
	case d.Damage != "":
		return fmt.Sprintf("In %s, the views' file is damaged: %s.", d.Table, d.Damage)
	case d.Views == "":
		return fmt.Sprintf("In %s, %s: the views lack this row, which the log gives %s.", d.Table, d.Row, d.Log)
	case d.Log == "":
		return fmt.Sprintf("In %s, %s: the views have a row that the log does not give %s.", d.Table, d.Row, d.Views)
	}
	return fmt.Sprintf("In %s, %s: %s is %s in the views, and %s by the log.", d.Table, d.Row, d.Column, d.Views, d.Log)
}

// A long value is shown for excerptBytes, from excerptLead before the place where it differs.
const (
	excerptBytes = 100
	excerptLead  = 30
)

// cell is a value of any column, as a difference shows it.
type cell struct {
	text           string
	isText, isBlob bool
}

// Scan makes a cell an sql.Scanner.
func (c *cell) Scan(value any) error {
	switch value := value.(type) {
	case nil:
		*c = cell{text: "null"}
	case string:
		*c = cell{text: value, isText: true}
	case []byte:
		*c = cell{text: fmt.Sprintf("0x%x", value), isBlob: true}
	default:
		*c = cell{text: fmt.Sprint(value)}
	}
	return nil
}

// contrast shows two values that differ.
func contrast(a, b cell) (string, string) {
	from := 0
	if max(len(a.text), len(b.text)) > excerptBytes {
		for from < min(len(a.text), len(b.text)) && a.text[from] == b.text[from] {
			from++
		}
		from = max(from-excerptLead, 0)
	}
	return a.excerpt(from), b.excerpt(from)
}

func (c cell) excerpt(from int) string {
	if !c.isText && !c.isBlob {
		return c.text
	}
	end := min(from+excerptBytes, len(c.text))
	shown := strings.ToValidUTF8(c.text[from:end], "�")
	if from > 0 {
		shown = "…" + shown
	}
	if end < len(c.text) {
		shown += "…"
	}
	return "“" + shown + "”"
}
