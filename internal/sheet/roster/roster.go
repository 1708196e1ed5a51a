// Package roster finds the names and weights in an organiser's list. What a column holds decides what it is, and
// headings only break ties. A row is an entrant, or is told of in the preview, or is asked about.
package roster

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/samber/lo"
	"golang.org/x/text/cases"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/accounts"
	"github.com/baize/baize/internal/sheet"
)

// The limits of a list: the characters in a label, the rows, and the sum of their weights.
const (
	MaxLabel    = 200
	MaxEntrants = 100_000
	MaxWeight   = 4_000_000_000
)

// Entrant is one row of a list.
type Entrant struct {
	Label  string `json:"label"`
	Weight uint32 `json:"weight"`
	// Line is its line in a text, or its place in a JSON list, from 1.
	Line int `json:"line"`
	// Tickets are set for every entrant of a list or for none. The weight is then their count, and the label may be empty.
	Tickets Tickets `json:"-"`
	Sold    string  `json:"tickets,omitzero" example:"101-105,110"`
	// Namesake is set if other rows with this label are other people.
	Namesake bool `json:"-"`
}

// List is entrants, with how they were read.
type List struct {
	Entrants []Entrant

	// soldOn has the line of each ticket.
	soldOn   map[int64]int
	total    uint64
	reading  string
	warnings []string
	excerpt  sheet.Excerpt
	faults   []string
	// ids has the number and the address on each line of a list of members.
	ids map[int]Member
}

// fault notes a bad row. Only the first few are told, since with the wrong column chosen every row is one.
func (l *List) fault(place string, line int, cause string) {
	const told = 5
	if len(l.faults) < told {
		l.faults = append(l.faults, fmt.Sprintf("%s %d: %s.", place, line, cause))
	} else if len(l.faults) == told {
		l.faults = append(l.faults, "More rows cannot be read.")
	}
}

// refusal is nil for a list that has entrants and no bad row.
func (l *List) refusal() error {
	switch {
	case l.faults != nil:
		return games.Invalid("invalid_entrants", "%s", strings.Join(l.faults, " "))
	case len(l.Entrants) == 0:
		return errEmpty
	}
	return nil
}

func (l *List) warn(format string, args ...any) {
	l.warnings = append(l.warnings, fmt.Sprintf(format, args...))
}

func labelFault(label string) string {
	_, unclean := accounts.Clean("label", label, MaxLabel)
	switch size := utf8.RuneCountInString(label); {
	case size == 0:
		return "the name is missing"
	case size > MaxLabel:
		return fmt.Sprintf("%.30q… has %d characters, and a name may have %d", label, size, MaxLabel)
	case unclean != nil:
		return fmt.Sprintf("the name %+.40q has a control character, or nothing that can be seen", label)
	}
	return ""
}

// add takes an entrant as written, or says why not. An empty weight is 1.
func (l *List) add(line int, label, weight string) (cause string) {
	label = sheet.Tidy(label)
	if cause := labelFault(label); cause != "" {
		return cause
	}
	number, cause := weightOf(cmp.Or(weight, "1"))
	switch {
	case cause != "":
		return fmt.Sprintf("the weight %.30q of %.40q %s", weight, label, cause)
	case l.total+uint64(number) > MaxWeight:
		return "here the weights add up to more than 4,000,000,000, which is the limit"
	case len(l.Entrants) == MaxEntrants:
		return "here the list passes 100,000 entrants, which is the limit"
	}
	l.Entrants, l.total = append(l.Entrants, Entrant{Label: label, Weight: number, Line: line}), l.total+uint64(number)
	return ""
}

var errEmpty = games.Invalid("invalid_entrants", "The list has no entrants. To let players enter themselves, give no list.")

// FromJSON reads a list of labels or of {label, weight?} or of {label?, tickets}, one at a time, so that one past the limits costs little.
func FromJSON(ctx context.Context, text []byte) (List, error) {
	list := List{reading: "A JSON list."}
	decoder := jsontext.NewDecoder(bytes.NewReader(text))
	if opening, err := decoder.ReadToken(); err != nil || opening.Kind() != '[' {
		return List{}, games.Invalid("invalid_entrants", `"entrants" must be a list of {"label", "weight"}, or one text with a name on each line.`)
	}
	for n := 1; decoder.PeekKind() != ']' && n <= MaxEntrants+1; n++ {
		var given struct {
			Label   string         `json:"label"`
			Weight  jsontext.Value `json:"weight"`
			Tickets jsontext.Value `json:"tickets"`
		}
		var err error
		if decoder.PeekKind() == '"' {
			err = jsonv2.UnmarshalDecode(decoder, &given.Label)
		} else {
			err = jsonv2.UnmarshalDecode(decoder, &given, jsonv2.RejectUnknownMembers(true))
		}
		if err != nil {
			list.fault("Entrant", n, `it must be a text, or have a "label" that is one and at most a "weight" or "tickets" besides`)
			break
		}
		if cause := list.addGiven(n, given.Label, textOf(given.Weight), textOf(given.Tickets)); cause != "" {
			list.fault("Entrant", n, cause)
		}
		if err := games.Yield(ctx); err != nil {
			return List{}, err
		}
	}
	return list, list.refusal()
}

// textOf gives a JSON text or number as it reads, and nothing for null.
func textOf(value jsontext.Value) string {
	if text, err := jsontext.AppendUnquote(nil, value); err == nil {
		return string(text)
	}
	return strings.TrimPrefix(string(value), "null")
}

func (l *List) addGiven(n int, label, weight, tickets string) (cause string) {
	switch {
	case tickets != "" && weight != "":
		return `it has both "weight" and "tickets"; each ticket is one chance`
	case len(l.Entrants) > 0 && (tickets != "") != (l.Entrants[0].Tickets != nil):
		return `either every entrant has "tickets", or none has`
	case tickets != "":
		return l.addTickets(n, label, tickets)
	}
	return l.add(n, label, weight)
}

// Preview says what a list holds, before anything is logged.
type Preview struct {
	Count         int           `json:"count"`
	TotalWeight   uint64        `json:"total_weight"`
	First         []Entrant     `json:"first" doc:"Up to 10."`
	RepeatedCount int           `json:"repeated_count" doc:"How many labels stand more than once, in any case. The rows of one label are one person, unless columns.repeats is separate."`
	Repeated      []Repeat      `json:"repeated" doc:"The first 50 of them."`
	Reading       string        `json:"reading" doc:"How the list was read."`
	Warnings      []string      `json:"warnings" doc:"What was left out or assumed."`
	Headings      []string      `json:"headings" doc:"One for each column of a text; empty for a column without."`
	Table         sheet.Excerpt `json:"table,omitzero" doc:"The first rows of a text or a file, and what each column is taken for."`
}

// Repeat is a label that stands more than once.
type Repeat struct {
	Label string `json:"label"`
	Times int    `json:"times"`
	Lines []int  `json:"lines" doc:"The first 10."`
}

// Preview sums the list up.
func (l List) Preview() Preview {
	const shownEntrants, shownRepeats, shownLines = 10, 50, 10
	repeats := repeatsIn(l.Entrants)
	return Preview{
		Count: len(l.Entrants), TotalWeight: l.total, First: lo.Slice(l.Entrants, 0, shownEntrants), RepeatedCount: len(repeats),
		Reading: l.reading, Warnings: append([]string{}, l.warnings...), Headings: append([]string{}, l.excerpt.Headings...), Table: l.excerpt,
		Repeated: lo.Map(lo.Slice(repeats, 0, shownRepeats), func(same []Entrant, _ int) Repeat {
			return Repeat{same[0].Label, len(same), lo.Map(lo.Slice(same, 0, shownLines), func(e Entrant, _ int) int { return e.Line })}
		}),
	}
}

// byLabel groups the entrants whose labels are the same in any case, in the order of their first rows.
func byLabel(entrants []Entrant) [][]Entrant {
	fold := cases.Fold()
	return lo.PartitionBy(entrants, func(e Entrant) string { return fold.String(e.Label) })
}

func repeatsIn(entrants []Entrant) [][]Entrant {
	return slices.DeleteFunc(byLabel(entrants), func(same []Entrant) bool { return len(same) == 1 || same[0].Label == "" })
}
