// Package entrants reads an organiser's list. It never guesses in silence: a row is an entrant, or is
// told of in the preview, or stops the reading with its line.
package entrants

import (
	"bytes"
	"context"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/unicode/norm"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/raffle"
	"github.com/baize/baize/internal/accounts"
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

	// place is what Entrant.Line counts.
	place    string
	weight   uint64
	reading  string
	warnings []string
	headings []string
	faults   []string
}

// maxFaults is how many bad rows are told at once. With the wrong column chosen, every row is one.
const maxFaults = 5

// fault ends the reading, and tells of the bad rows before it too.
func (l *List) fault(line int, format string, args ...any) error {
	l.faults = append(l.faults, fmt.Sprintf("%s %d: %s", l.place, line, fmt.Sprintf(format, args...)))
	return l.refusal()
}

// badRow lets the reading go on, so that an organiser can mend several rows at once. It must end with refusal.
func (l *List) badRow(line int, format string, args ...any) error {
	if err := l.fault(line, format, args...); len(l.faults) == maxFaults {
		return games.Invalid("invalid_entrants", "%v The rest was not read.", err)
	}
	return nil
}

// refusal is nil for a list without a bad row.
func (l *List) refusal() error {
	if l.faults == nil {
		return nil
	}
	return games.Invalid("invalid_entrants", "%s", strings.Join(l.faults, " "))
}

func (l *List) warn(format string, args ...any) {
	l.warnings = append(l.warnings, fmt.Sprintf(format, args...))
}

// add takes an entrant as written. An empty weight is 1.
func (l *List) add(ctx context.Context, line int, label, weight string) error {
	entrant := Entrant{Label: tidy(label), Weight: 1, Line: line}
	if _, err := accounts.Clean("label", entrant.Label, MaxLabel); err != nil {
		switch size := utf8.RuneCountInString(entrant.Label); {
		case size == 0:
			return l.badRow(line, "the name is missing.")
		case size > MaxLabel:
			return l.badRow(line, "%.30q… has %d characters, and a name may have %d.", entrant.Label, size, MaxLabel)
		}
		return l.badRow(line, "the name %+.40q has a control character, or nothing that can be seen.", entrant.Label)
	}
	if weight != "" {
		number, cause := weightOf(weight)
		if cause != "" {
			return l.badRow(line, "the weight %.30q of %.40q %s.", weight, entrant.Label, cause)
		}
		entrant.Weight = number
	}
	switch l.weight += uint64(entrant.Weight); {
	case l.weight > raffle.MaxWeight:
		return l.fault(line, "here the weights add up to more than 4,000,000,000, which is the limit.")
	case len(l.Entrants) == raffle.MaxEntries:
		return l.fault(line, "here the list passes 100,000 entrants, which is the limit.")
	}
	l.Entrants = append(l.Entrants, entrant)
	if len(l.Entrants)%250 == 0 {
		return games.Yield(ctx)
	}
	return nil
}

var errEmpty = games.Invalid("invalid_entrants", "The list has no entrants. To let players enter themselves, give no list.")

// tidy gives one text for what looks alike: composed, with single spaces, and without the direction marks that address books add.
func tidy(text string) string {
	text = strings.Map(func(r rune) rune {
		if r == '\ufeff' || r > unicode.MaxASCII && unicode.Is(unicode.Bidi_Control, r) {
			return -1
		}
		return r
	}, text)
	return norm.NFC.String(strings.Join(strings.Fields(text), " "))
}

// FromJSON reads a list of labels or of {label, weight?}, one at a time, so that one past the limits costs little.
func FromJSON(ctx context.Context, text []byte) (List, error) {
	list := List{place: "Entrant", reading: "A JSON list."}
	decoder := jsontext.NewDecoder(bytes.NewReader(text))
	if opening, err := decoder.ReadToken(); err != nil || opening.Kind() != '[' {
		return List{}, games.Invalid("invalid_entrants", `"entrants" must be a list of {"label", "weight"}, or one text with a name on each line.`)
	}
	for n := 1; decoder.PeekKind() != ']'; n++ {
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
			return List{}, list.fault(n, `it must be a text, or have a "label" that is one and at most a "weight" besides.`)
		}
		if given.Weight.Kind() == 'n' {
			given.Weight = nil
		}
		if err := list.add(ctx, n, given.Label, strings.Trim(string(given.Weight), `"`)); err != nil {
			return List{}, err
		}
	}
	if err := list.refusal(); err != nil {
		return List{}, err
	}
	if len(list.Entrants) == 0 {
		return List{}, errEmpty
	}
	return list, nil
}
