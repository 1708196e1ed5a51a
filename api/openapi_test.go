package api_test

import (
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"math/rand/v2"
	"mime"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/baize/baize/api"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/internal/server"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/projections"
)

// document is as much of OpenAPI as a client depends on.
type document struct {
	Paths      map[string]map[string]*operation
	Components struct{ Schemas map[string]*schema }
}

type operation struct {
	OperationID string
	Parameters  []parameter
	RequestBody *payload
	Responses   map[string]*payload
}

type parameter struct {
	Name, In string
	Required bool
	Schema   *schema
}

// payload is a request's body or a response.
type payload struct {
	Required bool
	Headers  map[string]parameter
	Content  map[string]struct{ Schema *schema }
}

type schema struct {
	Ref                  string `json:"$ref"`
	Type                 any    // a name, or a list of them
	Format               string
	Enum                 []any
	Required             []string
	Properties           map[string]*schema
	Items                *schema
	AnyOf, OneOf         []*schema
	AdditionalProperties any
}

func servedDocument(c ht.Caller) string {
	c.URL = strings.TrimSuffix(c.URL, web.Prefix)
	return c.Get("/openapi.json").Want(200).Body
}

func parse[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatal(err)
	}
	return value
}

// strictly gives the document as a validator should hold this server to it: no object has a field
// that is not named, and each union has only the form of the catalog's nth kind.
func strictly(t *testing.T, text string, nth int) *jsonschema.Compiler {
	whole := parse[map[string]any](t, text)
	for _, each := range whole["components"].(map[string]any)["schemas"].(map[string]any) {
		s := each.(map[string]any)
		if forms, isUnion := s["anyOf"].([]any); isUnion {
			s["anyOf"] = forms[nth : nth+1]
		} else if s["oneOf"] == nil {
			s["additionalProperties"] = false
		}
	}
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	if err := compiler.AddResource("urn:baize", whole); err != nil {
		t.Fatal(err)
	}
	return compiler
}

// inspector makes calls, and holds each to the document.
type inspector struct {
	t        *testing.T
	routes   *http.ServeMux
	ops      map[string]*operation // by the pattern of the route
	answered map[*operation]bool
	named    map[string]*schema
	// schemas are those of the kind of game in play.
	schemas *jsonschema.Compiler
}

func inspect(t *testing.T, doc document) *inspector {
	in := &inspector{t: t, routes: http.NewServeMux(), ops: map[string]*operation{}, answered: map[*operation]bool{}, named: doc.Components.Schemas}
	for path, methods := range doc.Paths {
		for method, op := range methods {
			pattern := strings.ToUpper(method) + " " + path
			in.routes.Handle(pattern, http.NotFoundHandler())
			in.ops[pattern] = op
		}
	}
	return in
}

func (in *inspector) validate(what string, s *schema, body string) {
	in.t.Helper()
	compiled, err := in.schemas.Compile("urn:baize" + s.Ref)
	if err != nil || s.Ref == "" {
		in.t.Fatalf("%s has no named schema: %v", what, err)
	}
	if err := compiled.Validate(parse[any](in.t, body)); err != nil {
		in.t.Fatalf("%s: %v\n%s", what, err, body)
	}
}

// call sends a request such as "GET /me".
func (in *inspector) call(c ht.Caller, status int, request, body string) ht.Reply {
	in.t.Helper()
	method, path, _ := strings.Cut(request, " ")
	reply := c.Do(method, path, body).Want(status)
	_, pattern := in.routes.Handler(httptest.NewRequest(method, web.Prefix+path, nil))
	op := in.ops[pattern]
	if op == nil {
		in.t.Fatalf("%s is not in the document", request)
	}
	response := op.Responses["default"]
	if status < http.StatusBadRequest {
		response, in.answered[op] = op.Responses[strconv.Itoa(status)], true
		if sent := op.RequestBody; sent != nil && sent.Content["application/json"].Schema != nil && (sent.Required || body != "") {
			in.validate("the body of "+request, sent.Content["application/json"].Schema, body)
		}
	}
	media, _, _ := mime.ParseMediaType(reply.Header.Get("Content-Type"))
	if response == nil || response.Content[media].Schema == nil {
		in.t.Fatalf("%s: %d in %s is not in the document", request, status, media)
	}
	for _, name := range []string{"ETag", "Location", "Set-Cookie"} {
		if _, named := response.Headers[name]; named != (reply.Header.Get(name) != "") {
			in.t.Errorf("%s: %s is %q, and in the document: %t", request, name, reply.Header.Get(name), named)
		}
	}
	if !strings.HasPrefix(media, "text/") && !strings.HasPrefix(media, "image/") {
		in.validate(request, response.Content[media].Schema, reply.Body)
	}
	if method == http.MethodGet && media == "application/json" && response.Content[web.CSV].Schema != nil {
		in.checkSpreadsheet(c, path, response.Content[media].Schema, reply.Body)
	}
	return reply
}

// play takes a game to its end by random moves, which reach more shapes than good ones do.
func (in *inspector) play(player ht.Caller, kind games.Kind, practice string) {
	name := kind.About().Kind
	game := ht.As[replay.Game](in.call(player, 201, "POST /games", fmt.Sprintf(`{"kind":%q%s}`, name, practice)))
	path := "/games/" + string(game.ID)
	in.call(player, 422, "POST "+path+"/moves", `{"type":"juggle"}`)
	in.call(player, 200, "GET "+path+"/audit", "")
	if kind.Abilities().Advice && practice == "" { // in practice it would wait for the solver
		in.call(player, 200, "GET "+path+"/advice", "")
	}
	for !game.Over {
		move := `{"type":"leave"}`
		others := slices.DeleteFunc(game.Moves, func(m json.RawMessage) bool { return string(m) == move })
		if len(others) > 0 && game.Version < 50 {
			move = string(others[rand.IntN(len(others))])
		}
		game = ht.As[replay.Game](in.call(player, 200, "POST "+path+"/moves", move))
	}
	in.call(player, 409, "POST "+path+"/moves", `{"type":"leave"}`)
	for _, part := range []string{"", "/replay?limit=2", "/replay?unveil=true&raw=true", "/audit"} {
		in.call(player, 200, "GET "+path+part, "")
	}
	if kind.Abilities().Review && practice == "" {
		in.call(player, 200, "GET "+path+"/review", "")
	}
	for _, list := range []string{"/games", "/me/stats", "/me/draws", "/leaderboards/" + name} {
		in.call(player, 200, "GET "+list, "")
	}
}

func TestEveryAnswerFitsTheDocument(t *testing.T) {
	t.Parallel()
	h, stranger := serve(t)
	text := servedDocument(stranger)
	in, byKind := inspect(t, parse[document](t, text)), map[string]*jsonschema.Compiler{}
	for i, kind := range h.Catalog.Current() {
		in.schemas = strictly(t, text, i)
		byKind[kind.About().Kind] = in.schemas
		if !kind.Abilities().HouseOnly {
			in.play(stranger.Join(), kind, "")
		}
		if kind.Abilities().Alone() {
			in.play(stranger.Join(), kind, `,"practice":{"server_seed":"`+strings.Repeat("ab", 32)+`"}`)
		}
	}

	player, boss := stranger, staff(h, stranger, keys.Admin)
	joined := ht.As[api.NewPlayer](in.call(stranger, 201, "POST /players", ""))
	player.Token = joined.Token
	account := "/admin/players/" + string(joined.ID)
	in.call(player, 200, "PATCH /me", `{"name":"Ace"}`)
	in.call(player, 200, "GET /me", "")
	in.call(player, 409, "POST /me/refill", "")

	in.schemas = byKind["blackjack"]
	live := begin(player, stackedBlackjack)
	in.call(player, 409, "POST "+live+"/moves", `{"type":"hit"}`)
	in.call(player, 400, "POST "+live+"/moves", `{`)
	in.call(boss, 200, "POST /admin"+live+"/void", `{"reason":"a test"}`)
	in.call(player, 200, "GET "+live+"/replay", "")

	in.schemas = byKind["blackjack_table"]
	table := begin(player, `{"kind":"blackjack_table","options":{"listed":true}}`)
	in.call(stranger, 200, "GET /tables", "")
	in.call(boss, 200, "POST /admin"+table+"/end", `{"reason":"a test"}`)
	in.call(player, 200, "POST "+table+"/next", `{"client_seed":"again"}`)

	in.schemas = byKind["blackjack"]
	contest := string(ht.As[projections.Contest](in.call(boss, 201, "POST /admin/contests", `{"title":"Daily","kind":"blackjack","closes_in":"1h","repeat":true}`)).ID)
	entry := "/games/" + string(ht.As[replay.Game](in.call(player, 201, "POST /games", `{"kind":"blackjack","contest":"`+contest+`"}`)).ID)
	in.call(player, 200, "POST "+entry+"/moves", `{"type":"leave"}`)
	ruling := `{"reason":"a test","player":"` + string(ht.As[api.Player](player.Get("/me")).ID) + `"}`
	in.call(boss, 200, "POST /admin/contests/"+contest+"/disqualify", ruling)
	in.call(boss, 200, "POST /admin/contests/"+contest+"/reinstate", ruling)
	season := string(ht.As[projections.Season](in.call(boss, 201, "POST /admin/seasons", `{"title":"Spring","best":3}`)).ID)
	in.schemas = byKind["holdem"]
	playHoldem(h, in, player, boss, season)
	in.schemas = byKind["blackjack"]
	in.call(boss, 200, "POST /admin/contests/"+contest+"/stop", `{"reason":"a test"}`)
	in.call(boss, 200, "POST /admin/contests/"+contest+"/void", `{"reason":"a test"}`)
	h.Check(h.Contests.Close(t.Context(), games.ID(contest)))
	in.call(boss, 200, "GET /admin/contests/"+contest+"/unlikely", "")
	for _, path := range []string{"/seasons", "/seasons/" + season, "/seasons/" + season + "/standings", "/contests", "/contests/" + contest, "/contests/" + contest + "/standings", "/leaderboards/blackjack?period=week"} {
		in.call(player, 200, "GET "+path, "")
	}

	in.schemas = byKind["raffle"]
	const raffleTerms = `{"title":"Spring","prizes":["A mug"],"closes_in":"1m"`
	in.call(boss, 200, "POST /admin/raffles/preview", `{"entrants":"a\nb\na"}`)
	listed := string(ht.As[replay.Game](in.call(boss, 201, "POST /admin/raffles", raffleTerms+`,"entrants":["a",{"label":"b","weight":2}]}`)).ID)
	open := string(ht.As[replay.Game](in.call(boss, 201, "POST /admin/raffles", raffleTerms+`}`)).ID)
	in.call(player, 200, "POST /games/"+open+"/moves", `{"type":"enter"}`)
	in.call(boss, 200, "POST /admin/raffles/"+open+"/void", `{"reason":"a test"}`)
	h.Wait(time.Minute)
	in.call(boss, 201, "POST /admin/raffles/"+listed+"/redraw", `{"prize":1,"reason":"a test"}`)
	h.Wait(time.Minute)
	for _, path := range []string{"/raffles", "/raffles/ID", "/raffles/ID/entries", "/admin/raffles/ID", "/admin/raffles/ID/entrants.csv",
		"/admin/raffles/ID/entrants", "/admin/raffles/defaults", "/raffles/ID/qr.png", "/games/ID", "/games/ID/replay", "/games/ID/assurance"} {
		in.call(boss, 200, "GET "+strings.Replace(path, "ID", listed, 1), "")
	}
	in.call(boss, 200, "DELETE /admin/raffles/"+listed+"/entrants", "")
	const dice = `{"dice":"3166254126"}`
	sold := string(ht.As[replay.Game](in.call(boss, 201, "POST /admin/raffles", raffleTerms+`,"chance":"room","entrants":"1-9"}`)).ID)
	h.Wait(time.Minute)
	in.call(boss, 200, "POST /admin/raffles/"+sold+"/roll", dice)

	in.schemas = byKind["lotto"]
	rolled := string(ht.As[replay.Game](in.call(boss, 201, "POST /admin/draws", `{"closes_in":"1s","chance":"room"}`)).ID)
	h.Wait(time.Second)
	in.call(boss, 200, "POST /admin/draws/"+rolled+"/roll", dice)
	draw := "/games/" + string(ht.As[replay.Game](in.call(boss, 201, "POST /admin/draws", `{"closes_in":"1m"}`)).ID)
	in.call(player, 200, "POST "+draw+"/moves", `{"type":"buy","quick_picks":100}`)
	in.call(stranger, 200, "GET /draws?open=true", "")
	h.Advance(time.Hour)
	in.call(stranger, 200, "GET /draws/stats", "") // while the draw is overdue
	for range 3 {                                  // to seal, to draw and to pay
		h.Wait(time.Hour)
		in.call(player, 200, "GET "+draw, "")
	}
	in.call(player, 200, "GET "+draw+"/replay", "")
	// Tickets may win, so the way to an empty wallet is to buy until it is one.
	for ht.As[api.Player](player.Get("/me")).Balance >= 10_00 {
		game := begin(player, `{"kind":"lotto"}`)
		picks := min(100, ht.As[api.Player](player.Get("/me")).Balance/2_00)
		player.Post(game+"/moves", fmt.Sprintf(`{"type":"buy","quick_picks":%d}`, picks)).Want(200)
		player.Post(game+"/moves", `{"type":"leave"}`).Want(200)
	}
	in.call(player, 200, "POST /me/refill", "")
	h.Leap(time.Hour)
	in.call(boss, 200, "GET /admin/clock", "")
	in.call(boss, 200, "POST /admin/clock/confirm", `{"leap_seconds":3600}`)

	in.call(boss, 200, "POST /admin/imports?lottery=megamillions", "Draw Date,Winning Numbers,Mega Ball\n2020-09-25,20 36 37 48 67,16\n")
	in.call(boss, 200, "POST /admin/imports?lottery=megamillions&preview=true", "Date,Numbers\n2020-09-25,1 2 3 4 5 6\n2020-10-02,1 2 3 4 5 7\n")
	in.call(boss, 200, "POST /admin/results/correct", `{"lottery":"megamillions","date":"2020-09-25","white":[20,36,37,48,68],"specials":[16],"reason":"a test"}`)
	in.call(boss, 200, "POST /admin/results/correct", `{"lottery":"megamillions","date":"2020-09-29","reason":"a test"}`)
	in.call(boss, 200, "POST "+account+"/credit", `{"cents":100,"reason":"a test"}`)
	in.call(boss, 200, "POST "+account+"/ban", `{"reason":"a test"}`)
	in.call(player, 200, "GET /me", "")
	in.call(boss, 200, "POST "+account+"/unban", `{"reason":"a test"}`)
	in.call(boss, 200, "POST "+account+"/debit", `{"cents":100,"reason":"a test"}`)
	in.call(boss, 200, "POST /admin"+begin(player, `{"kind":"lotto"}`)+"/end", `{"reason":"a test"}`)
	in.call(boss, 201, "POST "+account+"/links", "")
	in.call(boss, 201, "PUT /admin/members/42", "")
	in.call(player, 201, "POST /me/links", "")
	code := in.call(player, 201, "POST /me/recovery-code", "").Body
	in.call(stranger, 200, "POST /sessions/preview", code)
	in.call(stranger, 201, "POST /sessions", code)
	in.call(player, 200, "GET /me/sign-ins", "")
	in.call(player, 200, "GET /me/ledger", "")
	in.call(player, 200, "GET /me/notices", "")
	in.schemas = byKind["blackjack"]
	in.call(player, 200, "GET /lobby", "")
	in.schemas = byKind["lotto"]
	in.call(player, 200, "GET /me/export", "")
	in.call(boss, 200, "DELETE "+account+"/name", "")
	in.call(boss, 200, "PATCH /admin/settings", `{"name":"The Oak"}`)
	in.call(boss, 200, "PATCH "+account, `{"name_locked":true}`)
	var logo strings.Builder
	h.Check(png.Encode(&logo, image.NewGray(image.Rect(0, 0, 1, 1))))
	in.call(boss, 200, "PUT /admin/settings/logo", logo.String())
	in.call(boss, 200, "DELETE /admin/settings/logo", "")
	in.call(boss, 200, "POST /admin/members/preview", `{"entrants":"Ash"}`)
	in.call(boss, 201, "POST /admin/members", `{"entrants":"Ash"}`)
	in.call(boss, 201, "POST /admin/members/invitations", "")
	in.call(boss, 200, "GET /admin/reports", "")
	in.call(boss, 200, "GET /admin/reports/players", "")
	in.call(boss, 201, "POST /admin/staff", `{"name":"Rowan","role":"organiser"}`)
	in.call(boss, 200, "POST /admin/first-steps", `{"step":"members"}`)
	in.call(boss, 200, "POST /admin/revocations", `{"name":"another"}`)
	h.Keeper.Dir = t.TempDir()
	in.call(boss, 201, "POST /admin/backups", "")
	in.call(boss, 202, "POST /admin/audit", "")
	for _, path := range []string{
		"/catalog", "/draws", "/draws?lottery=megamillions", "/draws/stats", "/draws/stats?lottery=megamillions", "/draws/odds",
		"/log/consistency?from=1&to=5", "/admin/games", "/admin/games/" + string(h.Begin(h.Join(), "deal", "").ID), "/admin/overview", account, account + "/ledger", "/admin/audit", "/admin/rebuild",
		"/lotteries", "/draws/check?lottery=megamillions&white=1,2,3,4,20", "/draws/check?lottery=powerball&white=1,2,3,4,5",
		"/house", "/admin/players", "/admin/acts", "/admin/backups", "/admin/settings", "/admin/staff", "/admin/checkup",
	} {
		in.call(boss, 200, "GET "+path, "")
	}
	exported := strings.Split(strings.TrimSpace(boss.Get("/admin/log").Want(200).Body), "\n")
	for _, line := range exported[:len(exported)-1] { // the last line is the checkpoint
		in.validate("a line of the log", &schema{Ref: "#/components/schemas/LogEvent"}, line)
	}
	in.call(stranger, 401, "GET /me", "")
	in.call(player, 403, "GET /admin/log", "")
	in.call(stranger, 404, "GET /games/g_none/events", "")
	in.call(stranger, 422, "GET /catalog?limit=0", "")
	in.call(boss, 202, "POST /admin/rebuild", "")

	for pattern, op := range in.ops {
		for _, response := range op.Responses {
			if response.Content["application/json"].Schema != nil && !in.answered[op] {
				t.Errorf("no answer of %s was checked", pattern)
			}
		}
	}
}

func TestOnlyRequestsAreClosedToNewFields(t *testing.T) {
	t.Parallel()
	_, stranger := serve(t)
	requests := []string{"Credit", "Membership", "SignOut", "WhyLink", "NewContest", "NewSeason", "TableBots", "TournamentChange", "EntryAct", "NewDraw", "NewGame", "Practice", "Profile", "ResultCorrection", "Revocation", "Seeds", "Why",
		"NewRaffle", "NewRedraw", "Roll", "EntrantPreview", "ClockConfirmation", "Columns", "SettingsChange", "PlayerChange", "MemberList", "Decision", "NewStaff", "NoticesRead"}
	for name, s := range parse[document](t, servedDocument(stranger)).Components.Schemas {
		if closed := s.AdditionalProperties == false; closed != slices.Contains(requests, name) {
			t.Errorf("%s is closed: %t", name, closed)
		}
	}
}

// renamed is another game with the same package and types.
type renamed struct {
	faulty
	kind string
}

func (r renamed) About() games.About {
	about := r.faulty.About()
	about.Kind = r.kind
	return about
}

func TestSchemasAreNamedForTheKind(t *testing.T) {
	t.Parallel()
	_, stranger := serve(t, func(c *server.Config) {
		// NewGame is the name of one of the platform's schemas.
		c.Catalog = append(c.Catalog, games.KindOf(renamed{kind: "two_up"}), games.KindOf(renamed{kind: "draw"}), games.KindOf(renamed{kind: "new"}))
	})
	schemas := parse[document](t, servedDocument(stranger)).Components.Schemas
	for _, name := range []string{"TwoUpOptions", "TwoUpMove", "TwoUpFact", "TwoUpView", "DrawMove", "DrawOptions", "NewGame", "NewGame2"} {
		if schemas[name] == nil {
			t.Fatalf("there is no %s", name)
		}
	}
	if types := schemas["DrawMove"].OneOf; len(types) != len(faulty{}.About().Moves) {
		t.Errorf("DrawMove has the types %v", types)
	}
}

// playHoldem calls the routes that only a table with sealed decks, bots or places has answers for.
func playHoldem(h *ht.House, in *inspector, player, boss ht.Caller, season string) {
	tournament := begin(player, `{"kind":"holdem","options":{"tournament":true}}`)
	in.call(boss, 200, "PATCH /admin"+tournament, `{"season":"`+season+`"}`)
	in.call(player, 200, "GET /seasons/"+season+"/tournaments", "")
	table := begin(player, `{"kind":"holdem","options":{"buy_in":1000}}`)
	in.call(player, 200, "PUT "+table+"/bots", `{"count":1}`)
	h.Wait(4 * time.Second)
	in.call(player, 200, "POST "+table+"/moves", `{"type":"fold","client_seed":"mine"}`)
	for _, path := range []string{"", "/hands", "/replay", "/audit"} {
		in.call(player, 200, "GET "+table+path, "")
	}
	in.call(boss, 200, "GET /admin/losses", "")
	in.call(boss, 200, "GET /admin/tournaments", "")
	player.Post(table+"/moves", `{"type":"leave"}`).Want(200)
}
