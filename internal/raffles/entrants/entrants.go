// Package entrants finds the names and weights in an organiser's list. What a column holds decides what it is, and
// headings only break ties. A row is an entrant, or is told of in the preview, or is asked about.
package entrants

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"strings"
	"unicode/utf8"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/raffle"
	"github.com/baize/baize/internal/accounts"
	"github.com/baize/baize/internal/sheet"
)

// MaxLabel is the most characters in a label.
const MaxLabel = 200

// Entrant is one row of a list.
type Entrant struct {
	Label  string `json:"label"`
	Weight uint32 `json:"weight"`
	// Line is its line in a text, or its place in a JSON list, from 1.
	Line int `json:"line"`
}

// List is entrants, with how they were read.
type List struct {
	Entrants []Entrant

	total    uint64
	reading  string
	warnings []string
	excerpt  sheet.Excerpt
	faults   []string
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

// add takes an entrant as written, or says why not. An empty weight is 1.
func (l *List) add(line int, label, weight string) (cause string) {
	label = sheet.Tidy(label)
	number, cause := weightOf(cmp.Or(weight, "1"))
	_, unclean := accounts.Clean("label", label, MaxLabel)
	switch size := utf8.RuneCountInString(label); {
	case size == 0:
		return "the name is missing"
	case size > MaxLabel:
		return fmt.Sprintf("%.30q… has %d characters, and a name may have %d", label, size, MaxLabel)
	case unclean != nil:
		return fmt.Sprintf("the name %+.40q has a control character, or nothing that can be seen", label)
	case cause != "":
		return fmt.Sprintf("the weight %.30q of %.40q %s", weight, label, cause)
	case l.total+uint64(number) > raffle.MaxWeight:
		return "here the weights add up to more than 4,000,000,000, which is the limit"
	case len(l.Entrants) == raffle.MaxEntries:
		return "here the list passes 100,000 entrants, which is the limit"
	}
	l.Entrants, l.total = append(l.Entrants, Entrant{label, number, line}), l.total+uint64(number)
	return ""
}

var errEmpty = games.Invalid("invalid_entrants", "The list has no entrants. To let players enter themselves, give no list.")

// FromJSON reads a list of labels or of {label, weight?}, one at a time, so that one past the limits costs little.
func FromJSON(ctx context.Context, text []byte) (List, error) {
	list := List{reading: "A JSON list."}
	decoder := jsontext.NewDecoder(bytes.NewReader(text))
	if opening, err := decoder.ReadToken(); err != nil || opening.Kind() != '[' {
		return List{}, games.Invalid("invalid_entrants", `"entrants" must be a list of {"label", "weight"}, or one text with a name on each line.`)
	}
	for n := 1; decoder.PeekKind() != ']' && n <= raffle.MaxEntries+1; n++ {
		var given struct {
			Label  string         `json:"label"`
			Weight jsontext.Value `json:"weight"`
		}
		var err error
		if decoder.PeekKind() == '"' {
			err = jsonv2.UnmarshalDecode(decoder, &given.Label)
		} else {
			err = jsonv2.UnmarshalDecode(decoder, &given, jsonv2.RejectUnknownMembers(true))
		}
		if err != nil {
			list.fault("Entrant", n, `it must be a text, or have a "label" that is one and at most a "weight" besides`)
			break
		}
		if cause := list.add(n, given.Label, strings.Trim(strings.TrimPrefix(string(given.Weight), "null"), `"`)); cause != "" {
			list.fault("Entrant", n, cause)
		}
		if err := games.Yield(ctx); err != nil {
			return List{}, err
		}
	}
	return list, list.refusal()
}
