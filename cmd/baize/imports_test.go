package main

import (
	"go/scanner"
	"go/token"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/baize/baize/games/catalog"
	"github.com/baize/baize/internal/fair"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/server"
	"github.com/baize/baize/internal/web"
)

const module = "github.com/baize/baize/"

// layer is a row of the table in docs/architecture.md.
type layer struct {
	name     string
	folders  string
	usesHTTP bool
}

// layers run from the top down. A package is in the layer of the longest folder that it is under.
var layers = []layer{
	{"commands", "cmd internal/tools internal/server/housetest api/browsertest", true},
	{"routes", "api admin internal/server", true},
	{"features", "internal/contests internal/draws internal/grants internal/lottery internal/members internal/raffles internal/seasons internal/tables", false},
	{"HTTP", "internal/web internal/proof/watch internal/proof/witness", true},
	{"services", "internal/coach internal/standings internal/proof/evidence internal/server/backup internal/sheet/roster", false},
	{"writer", "internal/house", false},
	{"outside", "internal/fair/drand internal/server/metrics internal/https internal/version", true},
	{"storage", "events projections internal/accounts internal/replay/history internal/keys internal/jobs internal/clock internal/limiter internal/disk internal/slow", false},
	{"rules", "games events/event internal/dealer internal/fair internal/replay internal/proof internal/sheet " +
		"internal/contests/contest internal/grants/grant internal/seasons/season internal/standings/rank internal/lottery/results", false},
}

func layerOf(path string) int {
	found, longest := -1, ""
	for i, layer := range layers {
		for folder := range strings.FieldsSeq(layer.folders) {
			if strings.HasPrefix(path+"/", folder+"/") && len(folder) > len(longest) {
				found, longest = i, folder
			}
		}
	}
	return found
}

// gameOf gives the folder of the game that a package is part of, if any.
func gameOf(path string) string {
	parts := strings.Split(path, "/")
	if parts[0] != "games" || len(parts) == 1 || slices.Contains([]string{"cards", "catalog", "gametest"}, parts[1]) {
		return ""
	}
	return parts[1]
}

// list gives one of go list's fields for each of our packages.
func list(t *testing.T, field string) map[string][]string {
	listing, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .`+field+` " "}}`, module+"...").Output()
	must(t, err)
	all := map[string][]string{}
	for line := range strings.Lines(string(listing)) {
		words := strings.Fields(line)
		all[strings.TrimPrefix(words[0], module)] = words[1:]
	}
	return all
}

func TestImportsRunOneWay(t *testing.T) {
	for from, imports := range list(t, "Imports") {
		if layerOf(from) < 0 {
			t.Fatalf("%s is outside the layout", from)
		}
		for _, path := range imports {
			to, ours := strings.CutPrefix(path, module)
			isStandard := !strings.Contains(strings.Split(path, "/")[0], ".")
			switch {
			case gameOf(from) != "" && !isStandard && to != "games" && to != "games/cards" && gameOf(to) != gameOf(from):
				t.Errorf("the game %s imports %s", from, to)
			case ours && layerOf(to) < layerOf(from):
				t.Errorf("%s imports %s, which is above it", from, to)
			case path == "net/http" && !layers[layerOf(from)].usesHTTP:
				t.Errorf("%s knows of HTTP", from)
			}
		}
	}
}

func TestTheAuditNeedsNoServer(t *testing.T) {
	needs := list(t, "Deps")["internal/proof/audit"]
	for _, path := range needs {
		if regexp.MustCompile(`nats|sql|^net/http$`).MatchString(path) {
			t.Errorf("the audit needs %s", path)
		}
	}
	if !slices.Contains(needs, module+"internal/dealer") {
		t.Errorf("these are not the audit's needs: %q", needs)
	}
}

// sources gives the text of every Go file that is not a test, by its path.
func sources(t *testing.T) map[string][]byte {
	all := map[string][]byte{}
	for dir, files := range list(t, "GoFiles") {
		for _, file := range files {
			text, err := os.ReadFile(filepath.Join("../..", dir, file))
			must(t, err)
			all[dir+"/"+file] = text
		}
	}
	return all
}

// Code is generic unless its path says which subject it is for, or it is listed here with its reason.
func TestGenericCodeNamesNoGame(t *testing.T) {
	subject := regexp.MustCompile(`^games/\w+/|/(draws|lottery|raffles|hands)`)
	allowed := map[string]string{
		"cmd/baize/main.go":                    `"` + module + `games/catalog"`, // a program chooses its games
		"cmd/baize-verify/main.go":             `"` + module + `games/catalog"`,
		"internal/server/housetest/house.go":   `"` + module + `games/catalog"`,
		"cmd/cmd.go":                           `"lotto"`, // the name of a command
		"internal/proof/audit/sealed_decks.go": `"deal"`,  // the common noun
	}
	names := []string{`"` + module + `games/catalog"`}
	for _, kind := range catalog.All() {
		names = append(names, `"`+kind.About().Kind+`"`, `"`+module+`games/`+kind.About().Kind+`"`)
	}
	for path, text := range sources(t) {
		if subject.MatchString(path) {
			continue
		}
		var source scanner.Scanner
		source.Init(token.NewFileSet().AddFile(path, -1, len(text)), text, nil, 0)
		for _, kind, literal := source.Scan(); kind != token.EOF; _, kind, literal = source.Scan() {
			if slices.Contains(names, literal) && literal != allowed[path] {
				t.Errorf("%s names %s", path, literal)
			}
		}
	}
}

func TestTheCoresNameNoFeature(t *testing.T) {
	core := regexp.MustCompile(`^(internal/(house|jobs|web)/|projections/(projector|game_rows|boards|events|follow|listeners|query|seeds|scores|stats|stretch|tables|totals|views|wallets)\.go|internal/proof/audit/(books|export|findings|game|proof|verdict)\.go)`)
	feature := regexp.MustCompile(`(?i)contest|raffle|lotter`)
	for path, text := range sources(t) {
		if word := feature.Find(text); word != nil && core.MatchString(path) {
			t.Errorf("%s says %q", path, word)
		}
	}
	schema, err := os.ReadFile("../../projections/schema.sql")
	must(t, err)
	if word := feature.Find(schema); word != nil {
		t.Errorf("the views' core schema says %q", word)
	}
}

// This follows every field, and the results of every method and function, from what handlers are given.
// A service may keep a way to the seeds in an unexported field. Each that does is listed here, so that a new one is a decision.
func TestAHandlerCannotReachTheSeedKey(t *testing.T) {
	secrets := []reflect.Type{
		reflect.TypeFor[fair.MasterKey](), reflect.TypeFor[fair.Seed](), reflect.TypeFor[keys.Keys](),
		reflect.TypeFor[house.Seeds](), reflect.TypeFor[house.Writer](), reflect.TypeFor[house.Term](),
	}
	type step struct {
		to reflect.Type
		// keeper is the type whose unexported field was passed last, if any was.
		keeper string
	}
	seen, keepers := map[step]bool{}, map[string]bool{}
	var follow func(from reflect.Type, way, keeper string)
	follow = func(from reflect.Type, way, keeper string) {
		if seen[step{from, keeper}] || from.PkgPath() != "" && !strings.HasPrefix(from.PkgPath(), module) {
			return
		}
		seen[step{from, keeper}] = true
		if from == reflect.TypeFor[fair.Chain]() {
			return // its Seed is the beacon's randomness, which is public
		}
		if from.Kind() == reflect.Pointer && slices.Contains(secrets, from.Elem()) || slices.Contains(secrets, from) {
			if keeper == "" {
				t.Errorf("%s is a %v", way, from)
			}
			keepers[keeper] = true
			return
		}
		for method := range from.Methods() {
			follow(method.Type, way+"."+method.Name, keeper)
		}
		switch from.Kind() {
		case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map, reflect.Chan:
			follow(from.Elem(), way, keeper)
		case reflect.Func:
			if slices.Contains(slices.Collect(from.Ins()), reflect.TypeFor[fair.MasterKey]()) {
				return // only someone who has the key already can call it
			}
			for result := range from.Outs() {
				follow(result, way+"()", keeper)
			}
		case reflect.Struct:
			for field := range from.Fields() {
				if field.IsExported() || field.Anonymous {
					follow(field.Type, way+"."+field.Name, keeper)
				} else {
					follow(field.Type, way+"."+field.Name, from.String())
				}
			}
		}
	}
	follow(reflect.TypeFor[*web.Site](), "Site", "")
	follow(reflect.TypeFor[server.Features](), "Features", "")
	want := []string{"coach.Coach", "contests.Contests", "draws.Draws", "grants.Grants", "history.Reader", "history.hands", "house.House", "lottery.History", "seasons.Seasons", "tables.Tables"}
	if got := slices.Sorted(maps.Keys(keepers)); !slices.Equal(got, want) {
		t.Errorf("these keep a way to the seeds: %q, want %q", got, want)
	}
}
