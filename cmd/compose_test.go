package cmd

import (
	"os"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

func TestComposePassesOnEveryVariableOfServe(t *testing.T) {
	compose, err := os.ReadFile("../compose.yaml")
	if err != nil {
		t.Fatal(err)
	}
	checked := 0
	for _, flag := range kong.Must(&serveCommand{}, kong.DefaultEnvars("BAIZE")).Model.Flags {
		for _, variable := range flag.Envs {
			checked++
			if !strings.Contains(string(compose), "\n    "+variable+":") {
				t.Errorf("compose.yaml would drop %s", variable)
			}
		}
	}
	if checked == 0 {
		t.Error("serve has no variables")
	}
}
