package main

import (
	"regexp"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

func TestEveryCommandHasExamplesThatParse(t *testing.T) {
	for _, command := range kong.Must(&commands{}).Model.Leaves(true) {
		help, _ := baize(t, exitFine, append(strings.Fields(command.Path()), "--help")...)
		shown := regexp.MustCompile(`(?m)^  baize ([^>\n]+)`).FindAllStringSubmatch(help, -1)
		if len(shown) == 0 {
			t.Errorf("%s has no example", command.Path())
		}
		for _, example := range shown {
			if _, err := kong.Must(&commands{}).Parse(strings.Fields(example[1])); err != nil {
				t.Errorf("%s: %v", example[1], err)
			}
		}
	}
	out, _ := baize(t, exitFine, "--version")
	wantText(t, out, "baize ", "(log format 1)")
}
