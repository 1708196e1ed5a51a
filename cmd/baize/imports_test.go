package main

import (
	"go/scanner"
	"go/token"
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
	"github.com/baize/baize/internal/web"
)

const module = "github.com/baize/baize/"

// layers is docs/architecture.md's table. A package is in the layer of the longest path that it is under.
var layers = []string{
	"cmd", "api/browsertest", "api", "admin", "internal/server/housetest", "internal/tools", "internal/server",
	"internal/web", "internal/web/pages", "internal/web/openid", "internal/server/backup", "internal/proof/watch", "internal/proof/witness", "internal/web/client", "internal/standings", "internal/contest", "internal/coach", "internal/lottery", "internal/raffles",
	"internal/house", "internal/proof/report", "internal/proof/evidence", "internal/replay/history", "internal/proof/audit", "internal/proof/policy", "internal/replay", "internal/dealer",
	"internal/lottery/reader", "internal/lottery/results", "internal/sheet", "internal/accounts", "internal/keys", "internal/fair/drand", "internal/fair",
	"internal/server/metrics", "projections", "internal/clock", "internal/limiter", "internal/disk", "internal/slow", "events", "events/event", "games",
}

func under(path, dir string) bool { return path == dir || strings.HasPrefix(path, dir+"/") }

func layerOf(path string) int {
	found := -1
	for i, dir := range layers {
		if under(path, dir) && (found < 0 || len(dir) > len(layers[found])) {
			found = i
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
			t.Errorf("%s is outside the layout", from)
		}
		for _, path := range imports {
			to, ours := strings.CutPrefix(path, module)
			isStandard := !strings.Contains(strings.Split(path, "/")[0], ".")
			switch {
			case gameOf(from) != "" && !isStandard && to != "games" && to != "games/cards" && gameOf(to) != gameOf(from):
				t.Errorf("the game %s imports %s", from, to)
			case ours && layerOf(to) < layerOf(from) && from != "games/gametest":
				t.Errorf("%s imports %s, which is above it", from, to)
			case path == "net/http" && layerOf(from) > layerOf("internal/web/client") && from != "internal/fair/drand" && from != "internal/server/metrics":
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

func TestGenericCodeNamesNoGame(t *testing.T) {
	special := regexp.MustCompile(`^(cmd/baize(-verify)?/|games/catalog/|internal/(lottery|raffles|server/housetest|tools/(solve|bench))/|api/browsertest/|` +
		`(api|admin|projections)/(draws|raffles)\w*\.go|projections/hands\.go|api/pages\.go|admin/pages\.go|internal/web/pages/)`)
	names := []string{`"` + module + `games/catalog"`}
	for _, kind := range catalog.All() {
		names = append(names, `"`+kind.About().Kind+`"`, `"`+module+`games/`+kind.About().Kind+`"`)
	}
	for dir, files := range list(t, "GoFiles") {
		for _, file := range files {
			path := dir + "/" + file
			if gameOf(dir) != "" || special.MatchString(path) {
				continue
			}
			text, err := os.ReadFile(filepath.Join("../..", path))
			must(t, err)
			var source scanner.Scanner
			source.Init(token.NewFileSet().AddFile(path, -1, len(text)), text, nil, 0)
			for _, kind, literal := source.Scan(); kind != token.EOF; _, kind, literal = source.Scan() {
				// "baize lotto" is the name of a command.
				if slices.Contains(names, literal) && path+literal != `cmd/cmd.go"lotto"` {
					t.Errorf("%s names %s", path, literal)
				}
			}
		}
	}
}

// This follows every exported field and every method's results from what handlers are given.
func TestAHandlerCannotReachTheSeedKey(t *testing.T) {
	secrets := []reflect.Type{reflect.TypeFor[fair.MasterKey](), reflect.TypeFor[keys.Keys](), reflect.TypeFor[house.Writer]()}
	seen := map[reflect.Type]bool{}
	var follow func(reflect.Type, string)
	follow = func(from reflect.Type, way string) {
		if seen[from] || from.PkgPath() != "" && !strings.HasPrefix(from.PkgPath(), module) {
			return
		}
		seen[from] = true
		if slices.Contains(secrets, from) {
			t.Errorf("%s is a %v", way, from)
		}
		for method := range from.Methods() {
			follow(method.Type, way+"."+method.Name)
		}
		switch from.Kind() {
		case reflect.Pointer, reflect.Slice, reflect.Map, reflect.Chan:
			follow(from.Elem(), way)
		case reflect.Func:
			for result := range from.Outs() {
				follow(result, way+"()")
			}
		case reflect.Struct:
			for field := range from.Fields() {
				if field.IsExported() || field.Anonymous {
					follow(field.Type, way+"."+field.Name)
				}
			}
		}
	}
	follow(reflect.TypeFor[*web.Site](), "Site")
	if !seen[reflect.TypeFor[house.Config]()] {
		t.Error("the house was not reached")
	}
}
