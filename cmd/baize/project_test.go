package main

import (
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestImportsRunOneWay(t *testing.T) {
	const module = "github.com/baize/baize/"
	layers := []string{"cmd", "api", "admin", "internal", "projections", "events", "games"}
	listing, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"...").Output()
	if err != nil {
		t.Fatal(err)
	}
	layer := func(path string) int { return slices.Index(layers, strings.Split(path, "/")[0]) }
	isGame := func(path string) bool {
		return strings.HasPrefix(path, "games/") && !slices.Contains([]string{"games/cards", "games/catalog", "games/gametest"}, path)
	}
	sameGame := func(a, b string) bool { return isGame(b) && strings.Split(a, "/")[1] == strings.Split(b, "/")[1] }
	for line := range strings.Lines(string(listing)) {
		paths := strings.Fields(line)
		from := strings.TrimPrefix(paths[0], module)
		if layer(from) < 0 {
			t.Errorf("%s is outside the layout", from)
		}
		for _, path := range paths[1:] {
			to, ours := strings.CutPrefix(path, module)
			switch {
			case ours && layer(to) < layer(from):
				t.Errorf("%s imports %s, which is above it", from, to)
			case isGame(from) && strings.Contains(strings.Split(path, "/")[0], ".") && to != "games" && to != "games/cards" && !sameGame(from, to):
				t.Errorf("the game %s imports %s", from, to)
			case ours && isGame(to) && slices.Contains([]string{"internal/house", "internal/dealer", "internal/replay", "events"}, from):
				t.Errorf("%s names the game %s", from, to)
			}
		}
	}
}

// shellBlocks gives the sh code under one heading of a page.
func shellBlocks(t *testing.T, page, heading string) string {
	text, err := os.ReadFile("../../" + page)
	if err != nil {
		t.Fatal(err)
	}
	_, section, _ := strings.Cut(string(text), "\n## "+heading+"\n")
	section, _, _ = strings.Cut(section, "\n## ")
	var script string
	for _, block := range regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(section, -1) {
		script += block[1]
	}
	return script
}

// runAsWritten runs a script from the docs against a server, in a folder of its own.
func runAsWritten(t *testing.T, server *process, data, script string) string {
	for _, tool := range []string{"bash", "curl", "jq"} {
		needProgram(t, tool)
	}
	const prelude = `set -euo pipefail; baize() { "$0" "$@"; }; go() { baize "${@:3}"; }` + "\n"
	shell := exec.Command("bash", "-c", prelude+strings.ReplaceAll(script, "http://127.0.0.1:8080", server.url), os.Args[0])
	shell.Dir, shell.Env = t.TempDir(), append(os.Environ(), asBaize+"=1", "BAIZE_DATA="+data, "BAIZE_SERVER="+server.url)
	out, err := shell.CombinedOutput()
	if err != nil || regexp.MustCompile(`"status": ?[45]`).Match(out) {
		t.Fatalf("%v\n%s", err, out)
	}
	return string(out)
}

func TestTheReadmesWalkThrough(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	out := runAsWritten(t, startServer(t, data), data, shellBlocks(t, "README.md", "Play with curl"))
	wantText(t, out, "hand settled", "mega drawn", "The game is over", "rules of blackjack: every move was legal", "rules of lotto: every move was legal")
}
