//go:build !js

package verify

import (
	"context"
	"io"
	"os"

	"github.com/alecthomas/kong"

	"github.com/baize/baize/cmd/internal/console"
	"github.com/baize/baize/games"
)

// alone is the command line of a program that only verifies.
type alone struct {
	Version kong.VersionFlag `env:"-" help:"Print the version."`
	Command
}

// Main verifies the file that the process was given, by the rules in a catalog, and exits.
func Main(catalog games.Catalog) {
	console.TuneRuntime()
	os.Exit(Run(console.UntilSignal(), catalog, os.Args[1:], os.Stdout, os.Stderr))
}

// Run is "baize verify" with these arguments, and gives its exit code. Naming no file is an
// error, so that a script with an empty variable does not seem to have passed.
func Run(ctx context.Context, catalog games.Catalog, args []string, stdout, stderr io.Writer) int {
	program := console.Program{
		Name: "baize-verify", Description: "Check an export or a game's proof, offline.", Grammar: &alone{},
		Examples: map[string][]string{"": {"proof.jsonl --against saved.json", "log.jsonl --key house.pub --against seen.jsonl", "log.jsonl --witnesses policy.txt --report audit.html"}},
	}
	return program.Run(&console.Console{Ctx: ctx, Catalog: catalog, Out: stdout, Err: stderr}, args)
}
