package api

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/danielgtaylor/huma/v2"
	"github.com/labstack/echo/v4"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/web"
)

// describeGames gives types to the parts of the API that are raw JSON in Go. Each may be any
// game's, so the schemas come from the catalog.
func (s server) describeGames() {
	schemas := s.API.OpenAPI().Components.Schemas.Map()
	union := func(name, description string) *huma.Schema {
		// No discriminator is possible: the kind is beside these values, and not in them.
		schemas[name] = &huma.Schema{Description: description + " The game's kind says which:\n"}
		return web.SchemaRef(name)
	}
	options, view := union("Options", "A game's options."), union("View", "The table.")
	move, fact := union("Move", "A move."), union("Fact", "Something that happened.")

	commonGame := schemas["Game"]
	schemas["Game"] = taggedUnion("kind")
	var kinds []any
	for _, kind := range s.Catalog.Current() {
		about, types := kind.About(), kind.Types()
		kinds = append(kinds, about.Kind)
		add := func(union string, t reflect.Type) string {
			name := s.GameSchema(about.Kind, union, t)
			schemas[union].AnyOf = append(schemas[union].AnyOf, web.SchemaRef(name))
			schemas[union].Description += fmt.Sprintf("\n- `%s`: %s", about.Kind, name)
			return name
		}
		optionsName, moveName := add("Options", types.Options), add("Move", types.Move)
		schemas[optionsName].Required = nil // every option has a default
		schemas[moveName] = s.describeMoves(about, schemas[moveName])

		game := &huma.Schema{Type: huma.TypeObject, Properties: maps.Clone(commonGame.Properties), Required: commonGame.Required}
		game.Properties["options"] = web.SchemaRef(optionsName)
		game.Properties["view"] = web.SchemaRef(add("View", types.View))
		game.Properties["moves"] = listOf(web.SchemaRef(moveName), commonGame.Properties["moves"])
		game.Properties["facts"] = listOf(web.SchemaRef(add("Fact", types.Fact)), commonGame.Properties["facts"])
		addMember(schemas["Game"], about.Kind, s.AddGameSchema(about.Kind, "Game", game), game)
	}
	schemas["NewGame"].Properties["kind"].Enum = kinds
	schemas["NewGame"].Properties["options"] = options
	schemas["Yours"].Properties["moves"].Items = move
	schemas["Contest"].Properties["options"] = options
	schemas["Table"].Properties["options"] = options
	schemas["Problem"].Properties["moves"].Items = move
	schemas["Frame"].Properties["move"] = move
	schemas["Frame"].Properties["view"] = view
	schemas["Frame"].Properties["facts"] = listOf(fact, schemas["Frame"].Properties["facts"])
	schemas["Advice"].Properties["move"] = move
	schemas["Note"].Properties["better"].Items = move
	s.Operation("move").RequestBody.Content[echo.MIMEApplicationJSON].Schema = move
}

// describeMoves splits the schema of a game's Go type for moves, which has the fields of them all,
// into a union with a member for each type of move.
func (s server) describeMoves(about games.About, allFields *huma.Schema) *huma.Schema {
	union := taggedUnion("type")
	for _, m := range about.Moves {
		move := &huma.Schema{
			Type: huma.TypeObject, Description: m.Summary,
			Properties: map[string]*huma.Schema{}, Required: append([]string{"type"}, m.Required...),
		}
		if m.House {
			move.Description += " Only the house plays it."
		}
		for _, field := range slices.Concat(m.Required, m.Optional) {
			move.Properties[field] = cmp.Or(allFields.Properties[field], &huma.Schema{})
		}
		addMember(union, m.Type, s.AddGameSchema(about.Kind, "move_"+m.Type, move), move)
	}
	return union
}

// taggedUnion makes an empty union whose members are told apart by the value of one field.
func taggedUnion(field string) *huma.Schema {
	return &huma.Schema{Discriminator: &huma.Discriminator{PropertyName: field, Mapping: map[string]string{}}}
}

// addMember adds a named schema to a tagged union, and gives the schema its tag.
func addMember(union *huma.Schema, tag, name string, member *huma.Schema) {
	member.Properties[union.Discriminator.PropertyName] = &huma.Schema{Type: huma.TypeString, Enum: []any{tag}}
	ref := web.SchemaRef(name)
	union.OneOf = append(union.OneOf, ref)
	union.Discriminator.Mapping[tag] = ref.Ref
}

// listOf makes the schema of a list, with the description of the untyped field that it replaces.
func listOf(item, untyped *huma.Schema) *huma.Schema {
	return &huma.Schema{Type: huma.TypeArray, Items: item, Description: untyped.Description}
}

// describeHandlers adds what handlers do that their Go types do not show.
func (s server) describeHandlers() {
	header := func(id, status, name, description string) {
		response := s.Operation(id).Responses[status]
		if response.Headers == nil {
			response.Headers = map[string]*huma.Header{}
		}
		response.Headers[name] = &huma.Header{Description: description, Schema: &huma.Schema{Type: huma.TypeString}}
	}
	for id, status := range map[string]string{"start-game": "201", "get-game": "200", "move": "200", "next-game": "200", "seat-bots": "200"} {
		header(id, status, "ETag", "The game's version, in quotes, for a move's If-Match.")
	}
	header("start-game", "201", echo.HeaderLocation, "The game's path.")
	header("join", "201", echo.HeaderSetCookie, "The token, as the playerCookie, unless the caller is a player already or is another site.")
	header("sign-in", "201", echo.HeaderSetCookie, "The token, as the playerCookie, unless the caller is another site.")
	s.Operation("join").RequestBody.Required = false
	s.Operation("rename").RequestBody.Required = false
	s.DescribeEvents("follow", "The frame's version.", web.SchemaRef("Frame"))
	s.describePlayerEvents()
	// Null is taken for a field left out, but naming it gives generated clients a third state to handle.
	schemas := s.API.OpenAPI().Components.Schemas.Map()
	schemas["NewGame"].Properties["client_seed"].Nullable = false
	schemas["Profile"].Properties["name"].Nullable = false
}
