package replay

import (
	"bytes"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/baize/baize/events"
	"github.com/baize/baize/games"
)

// Narrate writes a game for a terminal, move by move. It knows no game: moves, facts and views are
// told in the words of their own JSON.
func Narrate(w io.Writer, game Game, frames []Frame) {
	say := func(format string, args ...any) { fmt.Fprintln(w, Printable(fmt.Sprintf(format, args...))) }
	say("%s %s: %s", game.Kind, game.ID, Words(game.Options))
	say("commitment %s, client seed %s", game.Fairness.Commitment, game.Fairness.ClientSeed)
	var balance games.Cents
	for _, frame := range frames {
		deed := string(frame.Type) + " " + frame.Reason
		if frame.Type == events.Moved {
			deed = Words(frame.Move)
		}
		if frame.By.Player() != game.Player || game.Player == "" {
			deed = string(frame.By) + ": " + deed
		}
		say("")
		say("%4d  %s  %s", frame.Version, frame.At, strings.TrimSpace(deed))
		for _, fact := range members(frame.Facts) {
			say("        %s", Words(fact.value))
		}
		say("        = %s", Words(frame.View))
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

// Words tells a JSON value in one line: {"type":"bet","cents":1000} is "bet 10.00".
func Words(value []byte) string {
	var parts []string
	inList := jsontext.Value(value).Kind() == '['
	for _, m := range members(value) {
		text := strings.Trim(string(m.value), `"`)
		switch kind := m.value.Kind(); {
		case !inList && (text == "[]" || text == "false"):
			continue
		case kind == '[':
			text = "[" + Words(m.value) + "]"
		case kind == '{':
			text = "(" + Words(m.value) + ")"
		}
		switch cents, err := strconv.ParseInt(text, 10, 64); {
		case m.name == "type":
			text = strings.ReplaceAll(text, "_", " ")
		case m.name == "cents" && err == nil:
			text = games.Cents(cents).String()
		case text == "true":
			text = m.name
		case !inList:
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
