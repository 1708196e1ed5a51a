package replay

import (
	"bytes"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/baize/baize/events"
	"github.com/baize/baize/games"
)

// Narrate writes a game for a terminal, move by move. It knows no game: moves, facts and views are
// told in the words of their own JSON, and the game's types say which numbers are money.
// After "=" comes what changed in the view.
func Narrate(w io.Writer, types games.Types, game Game, frames []Frame) {
	words := amountsIn(types.Options, types.Move, types.Fact, types.View)
	say := func(format string, args ...any) { fmt.Fprintln(w, Printable(fmt.Sprintf(format, args...))) }
	say("%s %s: %s", game.Kind, game.ID, words.tell(game.Options, false))
	say("commitment %s, client seed %s", game.Fairness.Commitment, game.Fairness.ClientSeed)
	var balance games.Cents
	var view []byte
	for _, frame := range frames {
		deed := strings.TrimSuffix(string(frame.Type)+": "+frame.Reason, ": ")
		if frame.Type == events.Moved {
			deed = words.tell(frame.Move, false)
		}
		if frame.By.Player() != game.Player || game.Player == "" {
			deed = string(frame.By) + ": " + deed
		}
		say("")
		say("%4d  %s  %s", frame.Version, frame.At, deed)
		for _, fact := range members(frame.Facts) {
			say("        %s", words.tell(fact.value, false))
		}
		for i, line := range wrap(words.tell(changed(view, frame.View), false), 100) {
			say("        %.1s %s", "= "[min(i, 1):], line)
		}
		view = frame.View
		if frame.Balance != balance && game.Player != "" {
			balance = frame.Balance
			say("        balance %v", balance)
		}
	}
	say("")
	if game.Over {
		say("The game is over (%s). Its server seed was %s.", game.Result, game.Fairness.ServerSeed)
	} else {
		say("The game is still being played.")
	}
}

// Printable keeps text from a log or a server from steering a terminal.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cc, unicode.Bidi_Control) {
			return ' '
		}
		return r
	}, text)
}

// changed gives the parts of a view that are not as they were.
func changed(before, after []byte) []byte {
	var parts []string
	old := members(before)
	for _, m := range members(after) {
		if !slices.ContainsFunc(old, func(o member) bool { return o.name == m.name && bytes.Equal(o.value, m.value) }) {
			parts = append(parts, `"`+m.name+`":`+string(m.value))
		}
	}
	return []byte("{" + strings.Join(parts, ",") + "}")
}

func wrap(text string, width int) (lines []string) {
	for len(text) > width && strings.Contains(text[:width], " ") {
		end := strings.LastIndexByte(text[:width], ' ')
		lines, text = append(lines, text[:end]), text[end+1:]
	}
	return append(lines, text)
}

// amounts is the JSON names under which a game has money.
type amounts map[string]bool

func amountsIn(types ...reflect.Type) amounts {
	names := amounts{}
	for len(types) > 0 {
		t := types[0]
		if types = types[1:]; t == nil || t.Kind() != reflect.Struct {
			continue
		}
		for field := range t.Fields() {
			inner := field.Type
			for inner.Kind() == reflect.Slice || inner.Kind() == reflect.Array || inner.Kind() == reflect.Pointer {
				inner = inner.Elem()
			}
			if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); inner == reflect.TypeFor[games.Cents]() {
				names[name] = true
			} else if field.IsExported() && inner != t {
				types = append(types, inner)
			}
		}
	}
	return names
}

// tell puts a JSON value in one line: {"type":"bet","cents":1000} is "bet 10.00".
func (a amounts) tell(value []byte, ofMoney bool) string {
	var parts []string
	inList := jsontext.Value(value).Kind() == '['
	for _, m := range members(value) {
		text := strings.Trim(string(m.value), `"`)
		switch kind := m.value.Kind(); {
		case !inList && (text == "[]" || text == "false"):
			continue
		case kind == '[':
			text = "[" + a.tell(m.value, a[m.name]) + "]"
		case kind == '{':
			text = "(" + a.tell(m.value, false) + ")"
		}
		if cents, err := strconv.ParseInt(text, 10, 64); err == nil && (ofMoney || a[m.name]) {
			text = games.Cents(cents).String()
		}
		switch {
		case m.name == "type":
			text = strings.ReplaceAll(text, "_", " ")
		case text == "true":
			text = m.name
		case !inList && m.name != "cents":
			text = m.name + "=" + text
		}
		parts = append(parts, text)
	}
	return strings.Join(parts, " ")
}

type member struct {
	name  string // empty in a list
	value jsontext.Value
}

// members splits a JSON object or list, keeping its order.
func members(value []byte) []member {
	var all []member
	decoder := jsontext.NewDecoder(bytes.NewReader(value))
	opening, err := decoder.ReadToken()
	for inObject := err == nil && opening.Kind() == '{'; err == nil; {
		var m member
		if m.value, err = decoder.ReadValue(); err == nil && inObject {
			m.name = strings.Trim(string(m.value), `"`)
			m.value, err = decoder.ReadValue()
		}
		if err == nil {
			m.value = m.value.Clone()
			all = append(all, m)
		}
	}
	return all
}
