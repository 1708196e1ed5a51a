package api_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "write the served OpenAPI document to "+publishedPath+", unless it breaks a client")

const publishedPath = "../docs/openapi.json"

func published(t *testing.T) string {
	text, err := os.ReadFile(publishedPath)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// direction matters because a client may be given more, and asked for less, but not the reverse.
type direction int

const (
	asked direction = iota
	answered
)

type visit struct {
	was, now *schema
	direction
}

type comparison struct {
	was, now document
	seen     map[visit]bool
	breaks   []string
}

// breaks lists the changes that would trip a client made from the older document.
func breaks(was, now document) []string {
	c := comparison{was: was, now: now, seen: map[visit]bool{}}
	for path, methods := range was.Paths {
		for method, op := range methods {
			c.operation(method+" "+path, op, now.Paths[path][method])
		}
	}
	slices.Sort(c.breaks)
	return slices.Compact(c.breaks)
}

func (c *comparison) broke(where, format string, args ...any) {
	c.breaks = append(c.breaks, where+": "+fmt.Sprintf(format, args...))
}

func (c *comparison) operation(where string, was, now *operation) {
	if now == nil {
		c.broke(where, "the route is gone")
		return
	}
	if was.OperationID != now.OperationID {
		c.broke(where, "the operation was renamed")
	}
	find := func(op *operation, p parameter) int {
		return slices.IndexFunc(op.Parameters, func(q parameter) bool { return p.Name == q.Name && p.In == q.In })
	}
	for _, p := range was.Parameters {
		if at := find(now, p); at < 0 {
			c.broke(where, "the parameter %s is gone", p.Name)
		} else {
			c.schema(where+" "+p.Name, p.Schema, now.Parameters[at].Schema, asked)
		}
	}
	for _, p := range now.Parameters {
		if at := find(was, p); p.Required && (at < 0 || !was.Parameters[at].Required) {
			c.broke(where, "the parameter %s became required", p.Name)
		}
	}
	if now.RequestBody != nil && now.RequestBody.Required && (was.RequestBody == nil || !was.RequestBody.Required) {
		c.broke(where, "the body became required")
	}
	if was.RequestBody != nil {
		c.payload(where+" body", was.RequestBody, now.RequestBody, asked)
	}
	for status, response := range was.Responses {
		c.payload(where+" "+status, response, now.Responses[status], answered)
	}
}

func (c *comparison) payload(where string, was, now *payload, d direction) {
	if now == nil {
		c.broke(where, "it is gone")
		return
	}
	for name, header := range was.Headers {
		c.schema(where+" "+name, header.Schema, now.Headers[name].Schema, d)
	}
	for media, content := range was.Content {
		c.schema(where+" "+media, content.Schema, now.Content[media].Schema, d)
	}
}

func (c *comparison) schema(where string, was, now *schema, d direction) {
	if was == nil || c.seen[visit{was, now, d}] {
		return
	}
	c.seen[visit{was, now, d}] = true
	if now == nil {
		c.broke(where, "it is gone")
		return
	}
	// A schema's name counts as its type, because generated code is written in those names.
	typeOf := func(s *schema) string { return fmt.Sprint(s.Ref, " ", s.Type, " ", s.Format) }
	if typeOf(was) != typeOf(now) {
		c.broke(where, "the type changed from %q to %q", typeOf(was), typeOf(now))
		return
	}
	if name, isRef := strings.CutPrefix(was.Ref, schemaPrefix); isRef {
		c.schema(name, c.was.Components.Schemas[name], c.now.Components.Schemas[name], d)
	}
	if d == asked && was.Enum == nil && now.Enum != nil {
		c.broke(where, "only some values are taken now")
	}
	for _, value := range was.Enum {
		if !slices.Contains(now.Enum, value) {
			c.broke(where, "the value %v is gone", value)
		}
	}
	for _, name := range was.Required {
		if d == answered && !slices.Contains(now.Required, name) {
			c.broke(where, "%s is no longer required", name)
		}
	}
	for _, name := range now.Required {
		if d == asked && !slices.Contains(was.Required, name) {
			c.broke(where, "%s became required", name)
		}
	}
	for name, field := range was.Properties {
		c.schema(where+"."+name, field, now.Properties[name], d)
	}
	c.schema(where+"[]", was.Items, now.Items, d)
	for _, form := range was.AnyOf {
		if at := slices.IndexFunc(now.AnyOf, func(s *schema) bool { return s.Ref == form.Ref }); at < 0 {
			c.broke(where, "the form %s is gone", strings.TrimPrefix(form.Ref, schemaPrefix))
		} else {
			c.schema(where, form, now.AnyOf[at], d)
		}
	}
}

func TestThePublishedOpenAPIStillHolds(t *testing.T) {
	_, stranger := serve(t)
	var served bytes.Buffer
	if err := json.Indent(&served, []byte(servedDocument(stranger)+"\n"), "", "  "); err != nil {
		t.Fatal(err)
	}
	// This comes first so that -update cannot write over a break.
	if found := breaks(parse[document](t, published(t)), parse[document](t, served.String())); len(found) > 0 {
		t.Fatalf("clients made from %s would break:\n%s", publishedPath, strings.Join(found, "\n"))
	}
	if *update {
		if err := os.WriteFile(publishedPath, served.Bytes(), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if published(t) != served.String() {
		t.Errorf("nothing breaks, but %s is out of date. Run: go test ./api -run %s -update", publishedPath, t.Name())
	}
}

func TestBreaksAreToldFromAdditions(t *testing.T) {
	var now document
	op := func(method, path string) *operation { return now.Paths["/api/v1"+path][method] }
	named := func(name string) *schema { return now.Components.Schemas[name] }
	// Each change is under the words that must report it.
	for want, change := range map[string]func(){
		"get /api/v1/me: the route is gone":    func() { delete(now.Paths["/api/v1/me"], "get") },
		"the operation was renamed":            func() { op("get", "/me").OperationID = "me" },
		"the parameter limit is gone":          func() { op("get", "/catalog").Parameters = nil },
		"the parameter limit became required":  func() { op("get", "/catalog").Parameters[0].Required = true },
		"limit: the type changed":              func() { op("get", "/catalog").Parameters[0].Schema.Type = "string" },
		"the body became required":             func() { op("post", "/players").RequestBody.Required = true },
		"201: it is gone":                      func() { delete(op("post", "/games").Responses, "201") },
		"ETag: it is gone":                     func() { delete(op("post", "/games").Responses["201"].Headers, "ETag") },
		"Game.result: it is gone":              func() { delete(named("Game").Properties, "result") },
		"Practice.deck: it is gone":            func() { delete(named("Practice").Properties, "deck") },
		"Practice.deck[]: the type changed":    func() { named("Practice").Properties["deck"].Items.Type = "integer" },
		"Player.balance: the type changed":     func() { named("Player").Properties["balance"].Type = []any{"integer", "null"} },
		"the value betting is gone":            func() { named("BlackjackView").Properties["phase"].Enum = []any{"playing"} },
		"only some values are taken now":       func() { named("Why").Properties["reason"].Enum = []any{"fraud"} },
		"the form BlackjackFact is gone":       func() { named("Fact").AnyOf = named("Fact").AnyOf[1:] },
		"Receipt: seq is no longer required":   func() { named("Receipt").Required = []string{"checkpoint"} },
		"NewGame: client_seed became required": func() { named("NewGame").Required = []string{"kind", "client_seed"} },
	} {
		now = parse[document](t, published(t))
		change()
		if got := strings.Join(breaks(parse[document](t, published(t)), now), "\n"); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}

	now = parse[document](t, published(t))
	now.Paths["/api/v1/me"]["delete"] = &operation{}
	op("get", "/me").Parameters = []parameter{{Name: "brief", In: "query"}}
	named("Game").Properties["table"], named("NewGame").Properties["table"] = &schema{}, &schema{}
	named("Game").Required, named("NewGame").Required = append(named("Game").Required, "table"), nil
	named("NewGame").Properties["kind"].Enum = append(named("NewGame").Properties["kind"].Enum, "poker")
	named("View").AnyOf = append(named("View").AnyOf, &schema{Ref: schemaPrefix + "PokerView"})
	if got := breaks(parse[document](t, published(t)), now); len(got) > 0 {
		t.Errorf("additions were taken for breaks: %q", got)
	}
}
