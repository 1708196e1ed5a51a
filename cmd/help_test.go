package cmd

import (
	"regexp"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"github.com/baize/baize/cmd/internal/console"
)

func TestEveryCommandHasExamplesThatParse(t *testing.T) {
	for _, command := range kong.Must(&commands{}).Model.Leaves(true) {
		help := said(t, append(strings.Fields(command.Path()), "--help")...)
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
	if out := said(t, "--version"); !strings.Contains(out, "(log format 1)") {
		t.Errorf("the version is %s", out)
	}
}

func said(t *testing.T, args ...string) string {
	var out strings.Builder
	if exit := Run(t.Context(), nil, args, &out, &out); exit != console.ExitFine {
		t.Fatalf("%q gives %d: %s", args, exit, &out)
	}
	return out.String()
}
