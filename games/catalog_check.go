package games

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"reflect"
	"regexp"
	"slices"
	"strings"
)

// Check finds the mistakes that the compiler lets through, and reports each as a sentence on its own line.
func (c Catalog) Check() error {
	var found []error
	for i, k := range c {
		about := k.About()
		mistake := func(format string, args ...any) {
			found = append(found, fmt.Errorf("the game %q %s", about.Kind, fmt.Sprintf(format, args...)))
		}
		if _, err := c[:i].Find(about.Kind, about.Version); err == nil {
			mistake("is in the catalog twice at version %d; give one of them another kind or version", about.Version)
		}
		checkAbout(about, mistake)
		checkTypes(about, k.Types(), mistake)
		k.checkAbilities(mistake)
		if _, err := k.NewTable(nil); err != nil {
			mistake("refuses its own default options: %v", err)
		}
	}
	return errors.Join(found...)
}

// mistakeFunc is given the rest of a sentence that starts with the game's name.
type mistakeFunc func(format string, args ...any)

// A kind is part of paths and of the names of schemas.
var kindPattern = regexp.MustCompile(`^[a-z][a-z0-9_-]*$`)

func checkAbout(about About, mistake mistakeFunc) {
	if !kindPattern.MatchString(about.Kind) {
		mistake("needs a kind of small letters, digits, _ and -, with a letter first")
	}
	if about.Version < 1 {
		mistake("has the version %d, and versions start at 1", about.Version)
	}
	if about.Title == "" {
		mistake("has no title")
	}
	listed := map[string]bool{}
	for _, move := range about.Moves {
		if listed[move.Type] {
			mistake("lists the move %q twice", move.Type)
		}
		listed[move.Type] = true
		if move.Secret && (move.House || move.Type == Sit || move.Type == Leave) {
			mistake("makes the move %q Secret, which only a player's move of the game's own can be", move.Type)
		}
	}
	if !listed[Leave] && !about.HouseOnly {
		mistake("does not list the move %q, which the house plays for a player who has gone away", Leave)
	}
}

func checkTypes(about About, types Types, mistake mistakeFunc) {
	if types.Options.Kind() != reflect.Struct || types.Move.Kind() != reflect.Struct {
		mistake("needs structs for its options and its move, and has %v and %v", types.Options, types.Move)
		return
	}
	for _, t := range []reflect.Type{types.Options, types.Fact, types.View} {
		jsonFields(t, mistake)
	}
	fields := jsonFields(types.Move, mistake)
	if fields["type"] == "" {
		mistake(`has no field with the JSON name "type" in %v`, types.Move)
	}
	for _, move := range about.Moves {
		for _, name := range slices.Concat(move.Required, move.Optional) {
			if fields[name] == "" {
				mistake("gives the move %q the field %q, and %v has none with that JSON name", move.Type, name, types.Move)
			}
		}
	}
}

// jsonFields gives the Go names of a struct's fields by their JSON names, and reports a JSON name that two fields share.
func jsonFields(t reflect.Type, mistake mistakeFunc) map[string]string {
	fields := map[string]string{}
	if t.Kind() != reflect.Struct {
		return fields
	}
	for _, field := range reflect.VisibleFields(t) {
		name := taggedName(field)
		nested := len(field.Index) > 1 && taggedName(t.Field(field.Index[0])) != ""
		if nested || !field.IsExported() || name == "-" || field.Anonymous && name == "" {
			continue
		}
		name = cmp.Or(name, field.Name)
		if fields[name] != "" {
			mistake("gives the JSON name %q to both %s and %s in %v", name, fields[name], field.Name, t)
		}
		fields[name] = field.Name
	}
	return fields
}

func taggedName(field reflect.StructField) string {
	name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
	return name
}

func (k *kind[O, S, M, F, V]) checkAbilities(mistake mistakeFunc) {
	rules, voiding := reflect.ValueOf(k.rules), reflect.TypeFor[Voidable[S, F]]()
	for _, ofChips := range []string{"Transfer", "AtStake"} {
		if rules.MethodByName(ofChips).IsValid() || reflect.New(rules.Type()).MethodByName(ofChips).IsValid() {
			voiding = reflect.TypeFor[Banked[S, F]]()
		}
	}
	for _, ability := range []reflect.Type{
		reflect.TypeFor[Opener[S, F]](), voiding, reflect.TypeFor[Hosted[S, M]](),
		reflect.TypeFor[Dealt[S]](), reflect.TypeFor[Boarded](), reflect.TypeFor[Botted[M, V]](),
		reflect.TypeFor[Secretive[S, V]](), reflect.TypeFor[Sprinter[S]](), reflect.TypeFor[Copier[S]](),
		reflect.TypeFor[Audited[S]](), reflect.TypeFor[Advised[M, V]](), reflect.TypeFor[Solvable[S, M]](),
		reflect.TypeFor[Reviewed[S, M]](), reflect.TypeFor[Seated[S]](), reflect.TypeFor[Private[S, V]](),
		reflect.TypeFor[SealedDraw[O, S]](), reflect.TypeFor[Screened[S, M]](), reflect.TypeFor[SealedDecks[S]](), reflect.TypeFor[HandJudged[M, V]](),
	} {
		checkAbility(rules, ability, mistake)
	}
	k.checkSeats(mistake)
	_, hosted := k.rules.(Hosted[S, M])
	_, voidable := k.rules.(Voidable[S, F])
	if k.draw != nil && (!hosted || !voidable || !k.about.hasHouseMove(Seal) || !k.about.hasHouseMove(Draw)) {
		mistake("is a SealedDraw, and so must be Hosted and Voidable, and list the house's moves %q and %q", Seal, Draw)
	}
	if boarded, ok := k.rules.(Boarded); ok {
		if board := boarded.Board(); board == nil {
			mistake("has a Board that is nil")
		} else if _, err := fs.Stat(board, "board.js"); err != nil {
			mistake("has no board.js at the root of its Board; fs.Sub takes off the folder that go:embed keeps")
		}
	}
}

func (k *kind[O, S, M, F, V]) checkSeats(mistake mistakeFunc) {
	_, opens := k.rules.(Opener[S, F])
	_, hosted := k.rules.(Hosted[S, M])
	_, secretive := k.rules.(Secretive[S, V])
	switch {
	case k.private == nil && (k.sealed != nil || k.judged != nil || k.about.hasSecretMoves()):
		mistake("has SealedDecks, is HandJudged or has a Secret move, and so must be Private")
	case k.sealed != nil && (k.seated == nil || secretive):
		mistake("has SealedDecks, and so must be Seated, and cannot be Secretive: its seed is never revealed")
	case k.sealed == nil && k.private != nil && (k.seated == nil || !secretive):
		mistake("is Private, and so must be Seated and Secretive too")
	}
	if k.seated == nil {
		return
	}
	if !opens {
		mistake("is Seated, and needs an Open that seats the player who starts it")
	}
	if !slices.ContainsFunc(k.about.Moves, func(m MoveType) bool { return m.Type == Sit && slices.Contains(m.Optional, "client_seed") }) {
		mistake(`is Seated, and does not list the move %q with an optional "client_seed"`, Sit)
	}
	if hosted && !k.about.hasHouseMove(Resume) {
		mistake("has a turn clock, and does not list the house's move %q, which starts it afresh after the house was down", Resume)
	}
}

func (a About) hasSecretMoves() bool {
	return slices.ContainsFunc(a.Moves, func(m MoveType) bool { return m.Secret })
}

func (a About) hasHouseMove(name string) bool {
	return slices.ContainsFunc(a.Moves, func(m MoveType) bool { return m.Type == name && m.House })
}

// checkAbility reports rules that have a method with one of an ability's names, and yet lack the ability.
func checkAbility(rules reflect.Value, ability reflect.Type, mistake mistakeFunc) {
	name, _, _ := strings.Cut(ability.String(), "[")
	var missing []string
	for want := range ability.Methods() {
		got := rules.MethodByName(want.Name)
		switch {
		case got.IsValid() && got.Type() != want.Type:
			mistake("has a method %s that is %v, and %s needs %v", want.Name, got.Type(), name, want.Type)
		case got.IsValid():
		case reflect.New(rules.Type()).MethodByName(want.Name).IsValid():
			mistake("has the method %s of %s only on a pointer; give KindOf a *%v", want.Name, name, rules.Type())
		default:
			missing = append(missing, want.Name)
		}
	}
	if len(missing) > 0 && len(missing) < ability.NumMethod() {
		mistake("has only part of %s: it lacks %s", name, strings.Join(missing, " and "))
	}
}
