package web

import (
	"cmp"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/baize/baize/games"
)

// checkQuery refuses a query of which a route would ignore some part, since the answer would pass for a filtered one.
func checkQuery(query string, op *huma.Operation) error {
	if query == "" {
		return nil
	}
	given, err := url.ParseQuery(query)
	if err != nil {
		return games.Invalid("invalid_parameter", "The query cannot be read: %.100s.", err.Error())
	}
	var known []string
	for _, param := range op.Parameters {
		if param.In != "query" {
			continue
		}
		if len(given[param.Name]) > 1 && param.Schema.Type != huma.TypeArray {
			return games.Invalid("invalid_parameter", "The query parameter %q can be given only once.", param.Name)
		}
		known = append(known, param.Name)
		delete(given, param.Name)
	}
	if len(given) == 0 {
		return nil
	}
	unknown := slices.Min(slices.Collect(maps.Keys(given)))
	return games.Invalid("invalid_parameter", "This route has no query parameter %.40q. It takes %s.", unknown, cmp.Or(strings.Join(known, ", "), "none"))
}
