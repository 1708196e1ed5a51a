package api

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/labstack/echo/v4"

	"github.com/baize/baize/games"
)

// describeGames gives types to the parts of the API that are raw JSON in Go. Each may be any
// game's, so the schemas come from the catalog.
func (s server) describeGames() {
	schemas := s.API.OpenAPI().Components.Schemas.Map()
	ref := func(name string) *huma.Schema { return &huma.Schema{Ref: "#/components/schemas/" + name} }
	union := func(name, description string) *huma.Schema {
		// No discriminator is possible: the kind is beside these values, and not in them.
		schemas[name] = &huma.Schema{Description: description + " The game's kind says which:\n"}
		return ref(name)
	}
	options, view := union("Options", "A game's options."), union("View", "The table.")
	move, fact := union("Move", "A move."), union("Fact", "Something that happened.")

	var kinds []any
	for _, kind := range s.Catalog.Current() {
		about, types := kind.About(), kind.Types()
		kinds = append(kinds, about.Kind)
		add := func(union string, t reflect.Type) *huma.Schema {
			name := s.GameSchema(about.Kind, union, t)
			schemas[union].AnyOf = append(schemas[union].AnyOf, ref(name))
			schemas[union].Description += fmt.Sprintf("\n- `%s`: %s", about.Kind, name)
			return schemas[name]
		}
		add("Options", types.Options).Required = nil // every option has a default
		add("View", types.View)
		add("Fact", types.Fact)
		moveType := add("Move", types.Move).Properties["type"]
		for _, m := range about.Moves {
			moveType.Enum = append(moveType.Enum, m.Type)
			moveType.Description += describeMove(m)
		}
	}
	schemas["NewGame"].Properties["kind"].Enum = kinds
	schemas["NewGame"].Properties["options"] = options
	schemas["Game"].Properties["options"] = options
	schemas["Game"].Properties["moves"].Items = move
	schemas["Yours"].Properties["moves"].Items = move
	schemas["Contest"].Properties["options"] = options
	schemas["Table"].Properties["options"] = options
	schemas["Problem"].Properties["moves"].Items = move
	schemas["Frame"].Properties["move"] = move
	schemas["Advice"].Properties["move"] = move
	schemas["Note"].Properties["better"].Items = move
	for _, name := range []string{"Game", "Frame"} {
		schemas[name].Properties["view"] = view
		facts := schemas[name].Properties["facts"]
		facts.Type, facts.Items = huma.TypeArray, fact
	}
	s.Operation("move").RequestBody.Content[echo.MIMEApplicationJSON].Schema = move
}

// describeMove says which fields go with a type of move, since one schema holds those of all types.
func describeMove(m games.MoveType) string {
	line := fmt.Sprintf("- `%s`: %s", m.Type, m.Summary)
	if len(m.Required) > 0 {
		line += " Needs `" + strings.Join(m.Required, "`, `") + "`."
	}
	if len(m.Optional) > 0 {
		line += " May have `" + strings.Join(m.Optional, "`, `") + "`."
	}
	if m.House {
		line += " Only the house plays it."
	}
	return line + "\n"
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
	for id, status := range map[string]string{"start-game": "201", "get-game": "200", "move": "200", "next-game": "200"} {
		header(id, status, "ETag", "The game's version, in quotes, for a move's If-Match.")
	}
	header("start-game", "201", echo.HeaderLocation, "The game's path.")
	header("join", "201", echo.HeaderSetCookie, "The token, as the playerCookie, unless the caller is a player already or is another site.")
	header("sign-in", "201", echo.HeaderSetCookie, "The token, as the playerCookie, unless the caller is another site.")
	s.Operation("join").RequestBody.Required = false
	s.Operation("rename").RequestBody.Required = false
	s.Operation("follow").Responses["200"].Description = "Server-sent events. Each has a Frame as its data, and that frame's version as its id."
	// Null is taken for a field left out, but naming it gives generated clients a third state to handle.
	schemas := s.API.OpenAPI().Components.Schemas.Map()
	schemas["NewGame"].Properties["client_seed"].Nullable = false
	schemas["Profile"].Properties["name"].Nullable = false
}
