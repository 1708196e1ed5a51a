package api

import (
	"reflect"

	"github.com/danielgtaylor/huma/v2"
	"github.com/labstack/echo/v4"

	"github.com/baize/baize/games"
)

// describeGames gives types to the parts of the API that are raw JSON in Go. Each may be any
// game's, so the schemas come from the catalog.
func (s server) describeGames() {
	registry := s.API.OpenAPI().Components.Schemas
	schemas := registry.Map()
	union := func(name, description string, part func(games.Types) reflect.Type) *huma.Schema {
		schemas[name] = &huma.Schema{Description: description}
		for _, kind := range s.Catalog.Current() {
			schemas[name].AnyOf = append(schemas[name].AnyOf, registry.Schema(part(kind.Types()), true, ""))
		}
		return &huma.Schema{Ref: "#/components/schemas/" + name}
	}
	options := union("Options", "The options of the game's kind.", func(t games.Types) reflect.Type { return t.Options })
	view := union("View", "The table, in the form of the game's kind.", func(t games.Types) reflect.Type { return t.View })
	move := union("Move", "A move of the game's kind.", func(t games.Types) reflect.Type { return t.Move })
	fact := union("Fact", "Something that happened, in the form of the game's kind.", func(t games.Types) reflect.Type { return t.Fact })

	var kinds []any
	for _, kind := range s.Catalog.Current() {
		kinds = append(kinds, kind.About().Kind)
		moveType := registry.Schema(kind.Types().Move, false, "").Properties["type"]
		for _, m := range kind.About().Moves {
			moveType.Enum = append(moveType.Enum, m.Type)
		}
		// Every option has a default, and so may be left out.
		registry.Schema(kind.Types().Options, false, "").Required = nil
	}
	schemas["NewGame"].Properties["kind"].Enum = kinds
	schemas["NewGame"].Properties["options"] = options
	schemas["Game"].Properties["options"] = options
	schemas["Game"].Properties["moves"].Items = move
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
