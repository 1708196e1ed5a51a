package main

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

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
	var script string
	for _, heading := range []string{"Play over REST", "Replay a game", "Audit a draw"} {
		script += shellBlocks(t, "README.md", heading)
	}
	out := runAsWritten(t, startServer(t, data), data, script)
	wantText(t, out, "hand settled", "mega_drawn", "Every check passed", "The game is over", "rules of blackjack: every move was legal", "rules of lotto: every move was legal")
}
