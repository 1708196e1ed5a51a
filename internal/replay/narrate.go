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
	"github.com/samber/lo"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
)

// Narrator writes a game for a terminal, move by move. It knows no game: moves, facts and views are
// told in the words of their own JSON, and the game's types say which numbers are money.
// After "=" comes what changed in the view. A game with sealed decks is told hand by hand, and its view only as each hand begins.
type Narrator struct {
	w     io.Writer
	words amounts
	game  Game
	// names replaces the ids of a table's players with their names.
	names *strings.Replacer

	// balance, view and hand are the last that were told.
	balance games.Cents
	view    []member
	hand    int
}

// NewNarrator makes a Narrator.
func NewNarrator(w io.Writer, types games.Types, game Game) *Narrator {
	var names []string
	for _, sitter := range game.Players {
		names = append(names, string(sitter.Player), strconv.Quote(sitter.Name))
	}
	return &Narrator{w: w, words: amountsIn(types.Options, types.Move, types.Fact, types.View), game: game, names: strings.NewReplacer(names...)}
}

func (n *Narrator) say(format string, args ...any) {
	fmt.Fprintln(n.w, Printable(n.names.Replace(fmt.Sprintf(format, args...))))
}

// Begin writes the game's heading.
func (n *Narrator) Begin() {
	n.say("%s %s: %s", n.game.Kind, n.game.ID, n.words.tell(n.game.Options, false))
	n.say("commitment %s, client seed %s", n.game.Fairness.Commitment, n.game.Fairness.ClientSeed)
	for _, sitter := range n.game.Players {
		fmt.Fprintln(n.w, Printable(fmt.Sprintf("%q is player %s", sitter.Name, sitter.Player)))
	}
}

// Tell writes the next frame.
func (n *Narrator) Tell(frame Frame) {
	action := strings.TrimSuffix(string(frame.Type)+": "+frame.Reason, ": ")
	if frame.Type == event.Moved {
		action = n.words.tell(frame.Move, false)
	}
	if frame.By.Player() != n.game.Player || n.game.Player == "" {
		action = string(frame.By) + ": " + action
	}
	beginsHand := frame.Deal != nil && frame.Deal.Number != n.hand
	if beginsHand {
		n.hand = frame.Deal.Number
		n.say("")
		n.say("Hand %d", n.hand)
	}
	n.say("")
	n.say("%4d  %s  %s", frame.Version, frame.At, action)
	for _, fact := range members(frame.Facts) {
		n.say("        %s", n.words.tell(fact.value, false))
	}
	if frame.Deal == nil || beginsHand {
		n.tellChanges(members(frame.View))
	}
	if frame.Balance != n.balance && n.game.Player != "" {
		n.balance = frame.Balance
		n.say("        balance %v", n.balance)
	}
}

func (n *Narrator) tellChanges(view []member) {
	mark := "="
	for _, line := range wrap(n.words.tellMembers(changed(n.view, view), false, false), 100) {
		n.say("        %s %s", mark, line)
		mark = " "
	}
	n.view = view
}

// End says how the game stands after its last frame.
func (n *Narrator) End(game Game) {
	n.say("")
	switch {
	case !game.Over:
		n.say("The game is still being played.")
	case game.Fairness.ServerSeed == "":
		n.say("The game is over (%s). Its server seed is secret.", game.Result)
	default:
		n.say("The game is over (%s). Its server seed was %s.", game.Result, game.Fairness.ServerSeed)
	}
}

// Printable keeps text from a log or a server from steering a terminal.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return ' '
		}
		return r
	}, text)
}

// changed gives the parts of a view that are not as they were.
func changed(before, after []member) []member {
	return lo.Reject(after, func(m member, _ int) bool {
		return slices.ContainsFunc(before, func(old member) bool { return old.name == m.name && bytes.Equal(old.value, m.value) })
	})
}

func wrap(text string, width int) (lines []string) {
	for len(text) > width && strings.Contains(text[:width], " ") {
		end := strings.LastIndexByte(text[:width], ' ')
		lines, text = append(lines, text[:end]), text[end+1:]
	}
	return append(lines, text)
}

// amounts is the set of JSON names of a game's fields that hold cents.
type amounts map[string]bool

func amountsIn(types ...reflect.Type) amounts {
	names, seen := amounts{}, map[reflect.Type]bool{}
	for len(types) > 0 {
		t := types[0]
		types = types[1:]
		if t == nil || t.Kind() != reflect.Struct || seen[t] {
			continue
		}
		seen[t] = true
		for field := range t.Fields() {
			inner := field.Type
			for inner.Kind() == reflect.Slice || inner.Kind() == reflect.Array || inner.Kind() == reflect.Pointer {
				inner = inner.Elem()
			}
			if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); inner == reflect.TypeFor[games.Cents]() {
				names[name] = true
			} else if field.IsExported() {
				types = append(types, inner)
			}
		}
	}
	return names
}

// tell puts a JSON value in one line: {"type":"bet","cents":1000} is "bet 10.00".
func (a amounts) tell(value []byte, ofMoney bool) string {
	return a.tellMembers(members(value), jsontext.Value(value).Kind() == '[', ofMoney)
}

func (a amounts) tellMembers(all []member, inList, ofMoney bool) string {
	parts := make([]string, 0, len(all))
	for _, m := range all {
		text := strings.Trim(string(m.value), `"`)
		switch kind := m.value.Kind(); {
		case !inList && (text == "[]" || text == "false"):
			continue
		case kind == '[':
			text = "[" + a.tell(m.value, a[m.name]) + "]"
		case kind == '{':
			text = "(" + a.tell(m.value, false) + ")"
		}
		if ofMoney || a[m.name] {
			if cents, err := strconv.ParseInt(text, 10, 64); err == nil {
				text = games.Cents(cents).String()
			}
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

// members splits a JSON object or list, keeping its order. The values are slices of it, not copies.
func members(value []byte) []member {
	var all []member
	decoder := jsontext.NewDecoder(bytes.NewBuffer(value)) // which it reads in place
	opening, err := decoder.ReadToken()
	for inObject := err == nil && opening.Kind() == '{'; err == nil; {
		var m member
		m.value, err = decoder.ReadValue()
		if err == nil && inObject {
			m.name = strings.Trim(string(m.value), `"`)
			m.value, err = decoder.ReadValue()
		}
		if err == nil {
			end := int(decoder.InputOffset())
			m.value = value[end-len(m.value) : end]
			all = append(all, m)
		}
	}
	return all
}
