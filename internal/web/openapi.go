package web

import (
	"encoding/json"
	"net/http"
	"slices"
	"sync"

	"github.com/danielgtaylor/huma/v2"
	"github.com/labstack/echo/v4"
)

var securitySchemes = map[string]*huma.SecurityScheme{
	"token": {Type: "http", Scheme: "bearer", Description: "A player's token, from joining, or a staff token, from \"baize token\"."},
	"playerCookie": {
		Type: "apiKey", In: "cookie", Name: string(PlayerCookie),
		Description: "Set by joining, for this server's own pages. Not read if there is a bearer token.",
	},
	"staffCookie": {
		Type: "apiKey", In: "cookie", Name: string(StaffCookie),
		Description: "Set by signing in at /admin, for this server's own pages. Not read if there is a bearer token.",
	},
}

// describeAccess says who may use a route, in words and as the credentials that will do.
func describeAccess(access Access) (string, []map[string][]string) {
	token, player, staff := map[string][]string{"token": {}}, map[string][]string{"playerCookie": {}}, map[string][]string{"staffCookie": {}}
	switch access {
	case Insiders:
		return "In a house for members, only for players and staff.", []map[string][]string{token, player, staff, {}}
	case Players:
		return "For players.", []map[string][]string{token, player}
	case Staff:
		return "For admins, organisers and auditors.", []map[string][]string{token, staff}
	case Organisers:
		return "For admins and organisers.", []map[string][]string{token, staff}
	case Admins:
		return "For admins.", []map[string][]string{token, staff}
	case Operators:
		return "For a command that has the keys, and makes its own token.", []map[string][]string{token}
	default:
		return "", []map[string][]string{token, player, staff, {}}
	}
}

// mountDocument serves the document in one form, where huma would serve four. It is finished at
// the first request, because only then are all the routes known.
func (s *Site) mountDocument() {
	document := sync.OnceValues(func() ([]byte, error) {
		spec := s.API.OpenAPI()
		seen := map[*huma.Schema]bool{}
		for _, op := range s.operations() {
			op.Responses["default"].Description = "A problem, as in RFC 9457."
			op.Responses["default"].Headers = map[string]*huma.Header{
				echo.HeaderRetryAfter: {Description: "With 429 and 503: the seconds to wait.", Schema: &huma.Schema{Type: huma.TypeInteger}},
			}
			for _, response := range op.Responses {
				for _, content := range response.Content {
					describeAnswer(spec.Components.Schemas, content.Schema, seen)
				}
			}
		}
		return json.Marshal(spec)
	})
	s.Echo.GET("/openapi.json", func(c echo.Context) error {
		text, err := document()
		if err != nil {
			return err
		}
		return c.JSONBlob(http.StatusOK, text)
	})
}

// describeAnswer corrects two of huma's assumptions. An answer may gain fields, which a strict
// client must not refuse; and a nil pointer that is optional is left out, never written as null.
func describeAnswer(registry huma.Registry, schema *huma.Schema, seen map[*huma.Schema]bool) {
	if schema == nil || seen[schema] {
		return
	}
	seen[schema] = true
	if schema.Ref != "" {
		describeAnswer(registry, registry.SchemaFromRef(schema.Ref), seen)
	}
	if schema.AdditionalProperties == false {
		schema.AdditionalProperties = nil
	}
	for name, field := range schema.Properties {
		field.Nullable = field.Nullable && slices.Contains(schema.Required, name)
		describeAnswer(registry, field, seen)
	}
	describeAnswer(registry, schema.Items, seen)
	for _, form := range slices.Concat(schema.AnyOf, schema.OneOf) {
		describeAnswer(registry, form, seen)
	}
}

func (s *Site) operations() (all []*huma.Operation) {
	for _, item := range s.API.OpenAPI().Paths {
		all = append(all, item.Get, item.Post, item.Put, item.Patch, item.Delete)
	}
	return slices.DeleteFunc(all, func(op *huma.Operation) bool { return op == nil })
}

// Operation finds a route in the OpenAPI document.
func (s *Site) Operation(id string) *huma.Operation {
	for _, op := range s.operations() {
		if op.OperationID == id {
			return op
		}
	}
	panic("no operation " + id)
}

// SchemaRef refers to a named schema of the OpenAPI document.
func SchemaRef(name string) *huma.Schema {
	return &huma.Schema{Ref: "#/components/schemas/" + name}
}

// DescribeEvents gives a route's server-sent events a schema. OpenAPI 3.1 has no form for a stream,
// so it is described as a list of its events, as huma's sse package does.
func (s *Site) DescribeEvents(operationID, idDescription string, data *huma.Schema) {
	response := s.Operation(operationID).Responses["200"]
	response.Description = "Server-sent events. Each item is one event, whose data is JSON."
	response.Content[EventStream].Schema = &huma.Schema{Type: huma.TypeArray, Items: &huma.Schema{
		Type: huma.TypeObject, Required: []string{"id", "data"},
		Properties: map[string]*huma.Schema{"id": {Type: huma.TypeString, Description: idDescription}, "data": data},
	}}
}
