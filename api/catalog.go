package api

import (
	"encoding/json"
	"reflect"
	"strings"

	jsonv2 "github.com/go-json-experiment/json"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/contests"
	"github.com/baize/baize/internal/web"
)

// GameKind is one game in the catalog.
type GameKind struct {
	Kind         string           `json:"kind"`
	Title        string           `json:"title"`
	Summary      string           `json:"summary"`
	RulesVersion int              `json:"rules_version"`
	Options      []GameOption     `json:"options"`
	Moves        []games.MoveType `json:"moves"`
	Off          bool             `json:"off,omitzero" doc:"Admins have turned it off, so it cannot be started. Its games still finish and replay."`
	games.Abilities
	Contests bool `json:"contests" doc:"It can be a contest: it is for one player, and has chance in it."`
}

// GameOption is one option of a game.
type GameOption struct {
	Name    string            `json:"name"`
	Summary string            `json:"summary,omitzero"`
	Default json.RawMessage   `json:"default"`
	Choices []json.RawMessage `json:"choices" doc:"Empty where any value of the default's type will do."`
}

func (s server) mountCatalog() {
	web.Handle(s.Site, gamesTag.Get(web.Anyone, "/catalog", "catalog", "The kinds of game, with their options and moves"), s.catalog)
	s.Assets.Kinds = func() ([]byte, error) {
		list, err := s.catalog(nil, &web.Page{Limit: len(s.Catalog)})
		if err != nil {
			return nil, err
		}
		return jsonv2.Marshal(list.Items, games.OwnJSON)
	}
}

func (s server) catalog(_ *web.Call, page *web.Page) (web.List[GameKind], error) {
	var kinds []GameKind
	for _, kind := range s.Catalog.Current() {
		options, err := s.optionsOf(kind)
		if err != nil {
			return web.List[GameKind]{}, err
		}
		about := kind.About()
		kinds = append(kinds, GameKind{
			Kind: about.Kind, Title: about.Title, Summary: about.Summary, RulesVersion: about.Version, Options: options, Moves: about.Moves,
			Abilities: kind.Abilities(), Contests: contests.Suits(kind), Off: s.Accounts.Settings().IsOff(about.Kind),
		})
	}
	return web.Slice(*page, kinds), nil
}

// optionsOf describes the options that have a default. The others are the house's to set.
func (s server) optionsOf(kind games.Kind) ([]GameOption, error) {
	table, err := kind.NewTable(nil)
	if err != nil {
		return nil, err
	}
	var defaults map[string]json.RawMessage
	if err := json.Unmarshal(table.Options(), &defaults); err != nil {
		return nil, err
	}
	var options []GameOption
	for field := range kind.Types().Options.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if defaults[name] != nil {
			options = append(options, GameOption{Name: name, Summary: field.Tag.Get("doc"), Default: defaults[name], Choices: choices(field)})
		}
	}
	return options, nil
}

func choices(field reflect.StructField) []json.RawMessage {
	enum, quote := field.Tag.Get("enum"), ""
	switch field.Type.Kind() {
	case reflect.Bool:
		enum = "false,true"
	case reflect.String:
		quote = `"`
	}
	var values []json.RawMessage
	for value := range strings.FieldsFuncSeq(enum, func(r rune) bool { return r == ',' }) {
		values = append(values, json.RawMessage(quote+value+quote))
	}
	return values
}
