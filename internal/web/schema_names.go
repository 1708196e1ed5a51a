package web

import (
	"reflect"
	"regexp"
	"strconv"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/baize/baize/games"
)

// schemaNames puts a game's kind before the names of its types, since every game has a View and a
// Move, and two games may share a package.
type schemaNames struct {
	catalog games.Catalog
	// kind is the game that is being described, if one is.
	kind   string
	byType map[reflect.Type]string
	taken  map[string]bool
}

// GameSchema describes one of a game's four types under a name such as BlackjackMove, and gives that name.
// The schema is the game's alone, so the caller may add to it.
func (s *Site) GameSchema(kind, part string, t reflect.Type) string {
	registry, names := s.API.OpenAPI().Components.Schemas, s.schemaNames
	names.kind = kind
	defer func() { names.kind = "" }()
	name := withKind(kind, part)
	if names.byType[t] == name {
		return name
	}
	name = names.take(name)
	if _, named := names.byType[t]; !named {
		names.byType[t] = name
		registry.Schema(t, true, name)
	}
	if registry.Map()[name] == nil { // the type is shared with another game, or is no struct
		registry.Map()[name] = huma.SchemaFromType(registry, t)
	}
	return name
}

// AddGameSchema adds a schema that has no Go type under a name such as BlackjackMoveBet, and returns that name.
func (s *Site) AddGameSchema(kind, part string, schema *huma.Schema) string {
	name := s.schemaNames.take(strings.Join(capitalisedWords(kind+"_"+part), ""))
	s.API.OpenAPI().Components.Schemas.Map()[name] = schema
	return name
}

func (n *schemaNames) name(t reflect.Type, hint string) string {
	name := huma.DefaultSchemaNamer(t, hint)
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct {
		return name // only a struct is kept under its name
	}
	if known, ok := n.byType[t]; ok {
		return known
	}
	if kind := n.kindOf(t); kind != "" {
		name = withKind(kind, name)
	} else if item, isList := strings.CutPrefix(name, "List"); isList {
		name = item + "List"
	}
	n.byType[t] = n.take(name)
	return n.byType[t]
}

// kindOf returns the kind that is being described. Outside that, as in a route that answers with a
// game's odds, it returns the first kind from the type's package.
func (n *schemaNames) kindOf(t reflect.Type) string {
	if n.kind != "" {
		return n.kind
	}
	for _, kind := range n.catalog {
		if t.PkgPath() != "" && t.PkgPath() == kind.Types().Move.PkgPath() {
			return kind.About().Kind
		}
	}
	return ""
}

// take reserves a name. It adds a number to one that is in use, since huma panics at a duplicate.
func (n *schemaNames) take(wanted string) string {
	name := wanted
	for i := 2; n.taken[name]; i++ {
		name = wanted + strconv.Itoa(i)
	}
	n.taken[name] = true
	return name
}

// withKind puts a kind before a name and repeats no word: deal_tracker and TrackerOffer give DealTrackerOffer.
func withKind(kind, name string) string {
	for _, word := range capitalisedWords(kind) {
		rest, cut := strings.CutPrefix(name, word)
		if cut && rest != "" && 'A' <= rest[0] && rest[0] <= 'Z' {
			name = rest
		}
	}
	return strings.Join(capitalisedWords(kind), "") + name
}

// capitalisedWords splits a name at whatever is not an ASCII letter or digit, which a schema's name may not have.
func capitalisedWords(name string) []string {
	words := schemaWord.FindAllString(name, -1)
	for i, word := range words {
		words[i] = strings.ToUpper(word[:1]) + word[1:]
	}
	return words
}

var schemaWord = regexp.MustCompile(`[A-Za-z0-9]+`)
